// The HTTP requests that a call makes.

import { appendUrl, resolveUrl } from "../evaluate/urls.js";
import { asText, EMPTY, isKnown, type Text, type Thing } from "../evaluate/values.js";
import type { Rule } from "../frameworks/framework.js";
import { type Effects, foundAt } from "./effects.js";
import type { Site } from "./matched-call.js";

export function addRequests(
  effects: Effects,
  site: Site,
  rule: NonNullable<Rule["request"]>,
  subject: Thing | undefined,
): void {
  const { framework, rule: whole } = site.match;
  const overrides = site.items(rule.base).filter(isKnown).map(asText);
  const unknownBase = asText({ is: "unknown", hint: "" });
  const bases = overrides.length > 0 ? overrides : [subject?.base ?? (whole.isRelayed ? unknownBase : EMPTY)];
  const methods = effects.methodsOf(site, rule.method);
  const urls = site.texts(rule.url).filter((url) => !whole.isRelayed || (/^[/⟦]/.test(url.text) && methods[0] !== ""));
  // A base URL by itself says nothing of where an unknown path leads.
  const isBlank = (path: Text): boolean => path.text !== "" && !isKnown(path);
  for (const path of urls.filter(isBlank)) effects.need(path.needs, effects.pathNeeds);
  const join = framework.resolvesUrls ? resolveUrl : appendUrl;
  for (const url of urls.flatMap((path) => (isBlank(path) ? [] : bases.map((base) => join(base, path))))) {
    const hasOpenBase = /^([a-z]+:\/\/)?⟦/.test(url.text);
    const beforeQuery = url.needs.slice(0, (url.text.split("?")[0] ?? "").split("⟦").length - 1);
    effects.need(beforeQuery.slice(0, hasOpenBase ? 1 : 0));
    effects.need(beforeQuery, effects.pathNeeds);
    const client = subject?.base.text === "" ? { id: subject.id, via: subject.via } : undefined;
    for (const method of methods)
      effects.facts.push({
        is: "request",
        ...foundAt(site, subject),
        client,
        url: url.text,
        method,
        origin: effects.origin(),
      });
  }
}
