// The HTTP requests that a call makes.

import { appendUrl, isAbsolute, resolveUrl } from "../../evaluate/libraries/urls.js";
import { asText, EMPTY, type FrameworkObject, isKnown, type Text } from "../../evaluate/values.js";
import type { RequestRule } from "../../frameworks/framework.js";
import type { MatchedCall } from "../matched-call.js";
import { type Effects, foundAt } from "./effects.js";

export function addRequests(
  effects: Effects,
  matched: MatchedCall,
  rule: RequestRule,
  subject: FrameworkObject | undefined,
): void {
  const { framework, rule: whole } = matched.match;
  const overrides = matched.items(rule.base).filter(isKnown).map(asText);
  const unknownBase = asText({ is: "unknown", hint: "" });
  const bases =
    overrides.length > 0
      ? overrides
      : [(whole.isRelayed || rule.mayGetBase) && !subject?.base.text ? unknownBase : (subject?.base ?? EMPTY)];
  const methods = effects.methodsOf(matched, rule.method);
  const urls = matched
    .texts(rule.url)
    .map((url) => (rule.hasDots ? { ...url, text: url.text.replaceAll(".", "/") } : url))
    .filter((url) => !whole.isRelayed || (/^(⟦[^⟧]*⟧)?\//.test(url.text) && methods[0] !== ""));
  // A base URL by itself says nothing of where an unknown path leads.
  const isBlank = (path: Text): boolean => path.text !== "" && !isKnown(path);
  const join = framework.resolvesUrls ? resolveUrl : appendUrl;
  for (const [path, url] of urls.flatMap((each) =>
    (isBlank(each) ? [each] : bases.map((base) => join(base, each))).map((whole) => [each, whole] as const),
  )) {
    const hasOpenBase = isKnown(url) && /^([a-z]+:\/\/)?⟦/.test(url.text);
    const beforeQuery = url.needs.slice(0, (url.text.split("?")[0] ?? "").split("⟦").length - 1);
    effects.need(beforeQuery.slice(0, hasOpenBase ? 1 : 0));
    effects.need(beforeQuery, effects.pathNeeds);
    const hasOwnStart = isAbsolute(path.text) || (framework.injected && /^(⟦|\$\{)/.test(url.text) && url === path);
    const hasClient = subject && overrides.length === 0 && isKnown(url) && !hasOwnStart;
    const client = hasClient
      ? { id: subject.id, via: subject.via, base: subject.base.text, path: path.text }
      : undefined;
    for (const method of url.text === "" ? [] : methods)
      effects.facts.push({
        is: "request",
        ...foundAt(matched, subject),
        client,
        resolvesUrls: framework.resolvesUrls,
        url: url.text,
        method,
        origin: effects.origin(),
      });
  }
}
