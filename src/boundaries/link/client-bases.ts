import { ANY } from "../../model/route-paths.js";
import { resolveUrl } from "../evaluate/libraries/urls.js";
import { EMPTY } from "../evaluate/values.js";
import type { MountFact, RequestFact } from "../facts.js";

/** The URLs of a request once all that was done to its client is known: without its interceptors' rewrites, and with. */
export function urlsOf(
  { url, client, resolvesUrls }: RequestFact,
  mounts: readonly MountFact[],
): { plain: string[]; rewritten: string[] } {
  if (!client || mounts.length === 0) return { plain: [url], rewritten: [] };
  const prefixes = mounts.flatMap(({ isRewrite, prefix }) => (isRewrite ? [] : prefix));
  const known = prefixes.filter((prefix) => prefix !== ANY);
  const isOpen = prefixes.length > 0 && client.base === "" && !url.startsWith("⟦");
  const bases = known.length > 0 ? known : isOpen ? [ANY] : [];
  const under = (base: string, middle: string): string =>
    [base, middle, client.path]
      .map((part, at) => (at > 0 ? part.replace(/^\//, "") : part))
      .filter((part, at) => at !== 1 || part)
      .join("/");
  const resolved = (base: string): string => resolveUrl({ ...EMPTY, text: base }, { ...EMPTY, text: client.path }).text;
  const middles = mounts.flatMap(({ isRewrite, prefix }) => (isRewrite ? prefix.replace(/\/?⟦[^⟧]*⟧$/, "") || [] : []));
  return {
    plain: bases.length > 0 ? bases.map((base) => (resolvesUrls ? resolved(base) : under(base, ""))) : [url],
    rewritten: (bases.length > 0 ? bases : [client.base]).flatMap((base) =>
      middles.map((middle) => under(base, middle)),
    ),
  };
}
