// Reads Django's template language.
import type { TemplateSyntax, TemplateUse } from "./engine.js";
import { isOneOf, placeOf, type Token, tokenizerOf } from "./tokens.js";

/** None of these goes on past the end of its line. */
const TAG = /\{%.{0,2000}?%\}|\{\{.{0,2000}?\}\}|\{#.{0,2000}?#\}/g;
const NAMING = new Map<string, "route" | "include" | "extends">([
  ["url", "route"],
  ["include", "include"],
  ["extends", "extends"],
]);

export const djangoSyntax: TemplateSyntax = {
  language: "django",
  loadsLibraries: true,
  outlineOf(text) {
    const tokensIn = tokenizerOf(text);
    const uses: TemplateUse[] = [];
    let skippedUntil: string | undefined;
    for (const { 0: tag, index } of text.matchAll(TAG)) {
      if (tag.startsWith("{#")) continue;
      const tokens = tokensIn(index + 2, index + tag.length - 2);
      const content = tag.startsWith("{%") ? tag.slice(2, -2).trim() : undefined;
      if (skippedUntil !== undefined) {
        if (content === skippedUntil) skippedUntil = undefined;
      } else if (content === undefined) uses.push(...filtersIn(tokens));
      else if (isOneOf(tokens[0], "comment")) skippedUntil = "endcomment";
      else if (isOneOf(tokens[0], "verbatim")) skippedUntil = `end${content}`;
      else uses.push(...(isOneOf(tokens[0], "load") ? loadsIn(tokens.slice(1)) : usesInTag(tokens)));
    }
    return { macros: [], uses };
  },
};

function filtersIn(tokens: readonly Token[]): TemplateUse[] {
  return tokens.flatMap((token, at) =>
    token.is === "word" && isOneOf(tokens[at - 1], "|") ? { ...placeOf(token), is: "filter" } : [],
  );
}

function usesInTag(tokens: readonly Token[]): TemplateUse[] {
  const [tag, first, second] = tokens;
  if (tag?.is !== "word") return [];
  const uses: TemplateUse[] = [{ ...placeOf(tag), is: "tag" }, ...filtersIn(tokens)];
  if (tag.name === "filter" && first?.is === "word") uses.push({ ...placeOf(first), is: "filter" });
  const is = NAMING.get(tag.name);
  if (is && first?.is === "string" && !isOneOf(second, "|")) uses.push({ ...placeOf(first), is });
  // `{% extends layout|default:"base.html" %}`
  const [fallback, , given] = tokens.slice(3);
  if (is && isOneOf(second, "|") && isOneOf(fallback, "default") && given?.is === "string")
    uses.push({ ...placeOf(given), is, isGuess: true });
  return uses;
}

/** `{% load prices shop.extras %}` or `{% load money percent from prices %}`. */
function loadsIn(tokens: readonly Token[]): TemplateUse[] {
  const names: Token[] = [];
  for (const token of tokens) {
    const last = names.at(-1);
    if (!last || last.at + last.length < token.at) names.push(token);
    else names.splice(-1, 1, { ...last, name: last.name + token.name, length: last.length + token.length });
  }
  const only = names.length > 2 && isOneOf(names.at(-2), "from") && names.slice(0, -2).map(({ name }) => name);
  return names.slice(only ? -1 : 0).map((token) => ({ ...placeOf(token), is: "load", ...(only ? { only } : {}) }));
}
