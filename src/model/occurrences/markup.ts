// HTML with any template language in it. Only what is plainly a page's own text or HTML is explained, so the syntax of
// a language that is not known here stays `unread`.
import type { Account } from "./account.js";
import { isBareWord } from "./sentences.js";

const TAG = /<\/?([a-zA-Z][\w.:-]*)((?:"[^"]{0,5000}"|'[^']{0,5000}'|[^<>"']){0,5000})>/g;
const ATTRIBUTE = /(?<=\s)([a-z][a-z-]*)(?:=("[^"]*"|'[^']*')|(?=[\s/]|$))/g;
/** Attributes whose values are for the browser or the reader. */
const INERT =
  /^(class|style|id|for|type|rel|lang|role|title|alt|placeholder|target|content|width|height|d|fill|xmlns|aria-.*)$/;
const SCRIPT = /<script\b[^>]*>([\s\S]*?)<\/script>/dgi;
const STYLE = /<style\b[^>]*>([\s\S]*?)<\/style>/dgi;
export const TEMPLATE_EXPRESSION =
  /\{\{[\s\S]{0,2000}?\}\}|\{%[\s\S]{0,2000}?%\}|<%[\s\S]{0,5000}?%>|<\?[\s\S]{0,5000}?\?>|\[\[.{0,500}?\]\]|\[%[\s\S]{0,2000}?%\]/g;
/** `{total}`, `${total}`, `{#if ready}`, and a directive such as `@if (ready)`. */
const OTHER_EXPRESSION = /\{[^{}]{0,2000}(?:\}|(?=\{))|(?<=\})[^{}<]{0,500}\}|(?<!\w)@\w+ ?\(.*\)/g;
const COMMENT =
  /<!--(?! *ko )[\s\S]*?-->|\{#\s[^\n]*?#\}|\{\{--[\s\S]*?--\}\}|\{\{![\s\S]*?\}\}|\{\{-? *\/\*[\s\S]*?\*\/ *-?\}\}/g;

/** Marks a range of an account's text. With `readsScripts`, someone else accounts for the `<script>` elements. */
export function markMarkup(account: Account, start: number, end: number, readsScripts = false): void {
  const text = account.text.slice(start, end);
  const each = (pattern: RegExp, marking: Parameters<Account["mark"]>[2]): void => {
    for (const match of text.matchAll(pattern)) {
      const [from, to] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
      account.mark(start + from, start + to, marking);
    }
  };
  account.mark(start, end, "unread");
  for (const { 0: chunk, index } of text.matchAll(/[^\s<>]+/g))
    if (isBareWord(chunk)) account.mark(start + index, start + index + chunk.length, "explained");
  for (const { 0: tag, 1: name = "", 2: attributes = "", index } of text.matchAll(TAG)) {
    const attributesAt = start + index + tag.length - attributes.length - 1;
    const isComponent = /[A-Z.:-]/.test(name);
    account.mark(start + index, attributesAt, isComponent && !tag.startsWith("</") ? "unread" : "explained");
    account.mark(attributesAt, attributesAt + attributes.length, "unread");
    for (const { 0: whole, 1: key = "", index: at } of isComponent ? [] : attributes.matchAll(ATTRIBUTE))
      account.mark(attributesAt + at, attributesAt + at + (INERT.test(key) ? whole : key).length, "string text");
  }
  each(OTHER_EXPRESSION, "unread");
  each(STYLE, "config text");
  each(/v-bind\([^)]*\)/g, "unread");
  each(TEMPLATE_EXPRESSION, "unread");
  each(SCRIPT, "unread");
  each(/^[ \t]*\/\/ [^{}<\n]*$/gm, "prose");
  if (readsScripts) each(SCRIPT, "explained");
  for (const { 0: comment, index } of text.matchAll(COMMENT)) {
    // A server still runs the expressions in an HTML comment.
    const isRun = comment.startsWith("<") && comment.search(TEMPLATE_EXPRESSION) >= 0;
    if (!isRun) account.mark(start + index, start + index + comment.length, "prose");
  }
}
