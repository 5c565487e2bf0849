const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|[\p{L}\p{M}]+/gu;

/** The same for most texts, and much quicker. */
const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;

/** Splits camelCase, snake_case and prose alike: `parseHTTPHeader_v2` gives parse, http, header, v, 2. */
export function wordsOf(text: string): string[] {
  return (text.match(BEYOND_ASCII.test(text) ? WORD : ASCII_WORD) ?? []).map((word) => word.toLowerCase());
}

export function identifiersIn(text: string): string[] {
  return text.match(/[\p{ID_Continue}$]+/gu) ?? [];
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

export function wordPattern(name: string): RegExp {
  return new RegExp(`${name.startsWith(".") ? "" : "(?<![\\w$])"}${escapeRegExp(name)}(?![\\w$])`);
}

export const holdsWord = (text: string, name: string): boolean => wordPattern(name).test(text);

const EXCERPT_LENGTH = 160;

/** A line of code for a reply, trimmed. A long one is cut so that a column stays in sight. */
export function excerptAround(line: string, column: number): string {
  const start = line.trim().length > EXCERPT_LENGTH && column > EXCERPT_LENGTH / 2 ? column - EXCERPT_LENGTH / 4 : 0;
  const rest = line.slice(start).trim();
  return `${start > 0 ? "…" : ""}${rest.slice(0, EXCERPT_LENGTH)}${rest.length > EXCERPT_LENGTH ? "…" : ""}`.toWellFormed();
}
