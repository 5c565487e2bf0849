// The names of topics, which may have holes and wildcards.
import { HOLE } from "./facts.js";
import type { MessageFact } from "./message-facts.js";

/** Whether enough of a topic is known to match it: some letters, or the name of an environment variable. */
export const isNamed = (topic: string): boolean =>
  topic.replace(/⟦(?!\$)[^⟧]*⟧/g, "").replace(/\W/g, "") !== "" || /\p{L}/u.test(topic.replace(HOLE, ""));

export const shown = (topic: string): string => topic.replace(/⟦(\$\w+)[^⟧]*⟧/g, "$1").replace(HOLE, "…");

/** A subscription's glob as the source of a regular expression, given what each wildcard stands for. */
export const sourceOfGlob = (glob: string, wildcards: Readonly<Record<string, string>>): string =>
  glob
    .replace(HOLE, "*")
    .replace(/\W/g, (sign) => wildcards[sign] ?? `\\${sign}`)
    .replace(/(\.\*)+/g, ".*");

export const fitsSource = (source: string, topic: string): boolean =>
  new RegExp(`^${source}$`).test(topic.replace(HOLE, "x"));

/** Objects made inside one wrapper share an id, so prefer the items that come from the same call of the wrapper. */
export function setUpWith<Item extends MessageFact>({ origin }: MessageFact, items: readonly Item[]): readonly Item[] {
  const own = items.filter((item) => item.origin.path === origin.path && item.origin.line === origin.line);
  return own.length > 0 ? own : items;
}
