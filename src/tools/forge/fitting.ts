import { redactSecrets } from "../../forge/redaction.js";
import { clip } from "../../model/words.js";

export interface Reply {
  readonly data: object;
  readonly lines: readonly string[];
}

/** A reply in which each part takes at most about `room` characters. */
export type View = (room: number) => Reply;

export const MAX_REPLY_LENGTH = 16_000;

/** The fullest form of a view that fits. Short parts stay whole, and long ones share what is left. */
export function fullest(view: View, length: number): Reply {
  const fits = (room: number): boolean => view(room).lines.join("\n").length <= length;
  let low = 0;
  // Some parts take only a fraction of the room, and may yet be all there is to show.
  let high = 8 * length;
  if (fits(high)) return view(high);
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return view(low);
}

/** The first items that fit, and always one. */
export function leading<Item>(items: readonly Item[], room: number, lengthOf: (item: Item) => number): Item[] {
  let used = 0;
  const end = items.findIndex((item) => {
    used += lengthOf(item) + 1;
    return used > room;
  });
  return items.slice(0, end < 0 ? items.length : Math.max(1, end));
}

/** The length to which texts must be cut to fit together, if the short ones stay whole. */
export function fairLength(texts: readonly string[], room: number): number {
  const lengths = texts.map(({ length }) => length).sort((one, other) => one - other);
  let left = room;
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return Math.max(0, share);
    left -= length;
  }
  return Number.POSITIVE_INFINITY;
}

/** Says how much was cut, so that a part is never taken for the whole. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = clip(text, Math.max(1, Math.floor(length)));
  return `${kept} [truncated: ${text.length - kept.length + 1} more characters]`;
}

export function oneLine(text: string, length = 200): string {
  return clip(text.replace(/\s+/g, " ").trim(), length);
}

/** For what CI calls things: a step with no name goes by its command, and a job by the values of its matrix. */
export function redactedLine(text: string): string {
  return oneLine(redactSecrets(text));
}

/** Such as "comments 15 of 22 (offset: 16 gives the rest):". With no `offset`, there is no way to page. */
export function countedHeading(noun: string, shown: number, total: number, offset?: number): string {
  if (shown === total) return `${noun} ${total}:`;
  const next = offset !== undefined && offset + shown <= total ? ` (offset: ${offset + shown} gives the rest)` : "";
  return `${noun} ${shown} of ${total}${next}:`;
}

/** A window on numbered lines, as `info` shows them. */
export function numberedWindow(lines: readonly string[], offset: number, limit: number, room: number): string[] {
  const shown = leading(lines.slice(offset - 1, offset - 1 + limit), room, ({ length }) => length + 6);
  return shown.map((line, at) => `${offset + at}\t${excerpt(line, room)}`);
}
