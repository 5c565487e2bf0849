import { joinTexts, type Text, text } from "../values.js";

const ORIGIN = /^([a-z+]+:)?\/\/[^/]*/;

export const isAbsolute = (url: string): boolean => ORIGIN.test(url);

/** Puts a path after a base, as axios and httpx do. */
export function appendUrl(base: Text, path: Text): Text {
  if (base.text === "" || isAbsolute(path.text)) return path;
  // If the base is wholly unknown and the path starts with a hole or a setting, that is probably the host.
  if (base.text === "⟦⟧" && !base.needs[0] && /^(⟦|\$\{)/.test(path.text)) return path;
  return path.text === ""
    ? base
    : joinTexts({ ...base, text: base.text.replace(/\/$/, "") }, text(/^[/?]/.test(path.text) ? "" : "/"), path);
}

/** Resolves a path against a base, as a browser does. */
export function resolveUrl(base: Text, path: Text): Text {
  // In `new URL(`${base}/orders`, location.href)`, the path has a start of its own.
  if (base.text.endsWith("⟧") && /^⟦[^⟧]*⟧\//.test(path.text)) return path;
  // A base that ends in a hole is kept whole, since the hole may hold a path.
  if (base.text === "" || base.text.endsWith("⟧")) return appendUrl(base, path);
  const origin = base.text.match(ORIGIN)?.[0] ?? base.text.match(/^⟦[^⟧]*⟧/)?.[0] ?? "";
  const kept = path.text.startsWith("/") ? origin : origin + base.text.slice(origin.length).replace(/[^/]*$/, "");
  return appendUrl({ ...base, text: kept, needs: base.needs.slice(0, kept.split("⟦").length - 1) }, path);
}
