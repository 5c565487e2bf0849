const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|[\p{L}\p{M}]+/gu;

/** Splits camelCase, snake_case and prose alike: `parseHTTPHeader_v2` gives parse, http, header, v, 2. */
export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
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
