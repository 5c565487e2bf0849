// Fits the replies of every toolset to one size, and says what was left out.

import { clip } from "../model/words.js";
import type { Paging, Status } from "../query/replies.js";

export const MAX_REPLY_LENGTH = 16_000;
export const MAX_NOTE_LENGTH = 2000;
/** A try can cost a whole query. Most replies grow evenly, so the first few interpolate, and only the rest bisect. */
const GUESSES = 6;

/**
 * The largest size up to `most` at which a reply fits, or 0. A size is whatever the reply grows by, such as the entries
 * in each list. The reply is written anew at each size, and not cut, so that its totals and offsets stay true.
 */
export function largestFit(most: number, lengthAt: (size: number) => number, room = MAX_REPLY_LENGTH): number {
  let fits = { size: 0, length: 0 };
  let overflows = { size: most, length: lengthAt(most) };
  if (overflows.length <= room) return most;
  for (let tries = 0; overflows.size - fits.size > 1; tries++) {
    const share = tries < GUESSES ? (room - fits.length) / (overflows.length - fits.length) : 0.5;
    const size = fits.size + Math.max(1, Math.floor(share * (overflows.size - fits.size)));
    const tried = { size, length: lengthAt(size) };
    if (tried.length <= room) fits = tried;
    else overflows = tried;
  }
  return fits.size;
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

/** `3`, or `15 of 22`. */
export const shownOf = (shown: number, total: number): string =>
  shown === total ? `${total}` : `${shown} of ${total}`;

/** `callers 3:`, or `callers 15 of 22 (rest: offset=16):`. A list that cannot be paged has no `paging`. */
export function heading(title: string, shown: number, total: number, paging?: Pick<Paging, "offset">): string {
  if (!paging || shown === total) return `${title} ${shownOf(shown, total)}:`;
  const next = paging.offset + shown;
  const from = paging.offset > 1 ? ` from ${paging.offset}` : "";
  return `${title} ${shown} of ${total}${from}${shown > 0 && next <= total ? ` (rest: offset=${next})` : ""}:`;
}

/** The forge tools' wording: `comments 15 of 22 (offset: 16 gives the rest):`. */
export function forgeHeading(title: string, shown: number, total: number, offset: number): string {
  const next = offset + shown <= total ? ` (offset: ${offset + shown} gives the rest)` : "";
  return `${title} ${shownOf(shown, total)}${next}:`;
}

/** The last lines of a text reply: its note, then `resolver_status: ok, indexing: false, truncated: false`. */
export function renderStatus(reply: Partial<Status>): string[] {
  const fields = (["resolver_status", "indexing", "truncated"] as const).filter((field) => field in reply);
  return [
    ...(reply.note ? [`note: ${reply.note}`] : []),
    fields.map((field) => `${field}: ${reply[field]}`).join(", "),
  ];
}

/** A window on numbered lines, as `info` shows them. */
export function numberedWindow(lines: readonly string[], offset: number, limit: number, room: number): string[] {
  const shown = leading(lines.slice(offset - 1, offset - 1 + limit), room, ({ length }) => length + 6);
  return shown.map((line, at) => `${offset + at}\t${excerpt(line, room)}`);
}
