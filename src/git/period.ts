import type { Duration } from "date-fns";
import { endOfDay } from "date-fns/endOfDay";
import { formatISO } from "date-fns/formatISO";
import { parseISO } from "date-fns/parseISO";
import { startOfDay } from "date-fns/startOfDay";
import { sub } from "date-fns/sub";
import { UsageError } from "../model/errors.js";
import { clip } from "../model/words.js";

/** Both ends count. An end that is not set is open. */
export interface Period {
  readonly since: Date | undefined;
  readonly until: Date | undefined;
}

const UNITS: readonly (readonly [RegExp, keyof Duration])[] = [
  [/^(min|minutes?)$/, "minutes"],
  [/^(h|hours?)$/, "hours"],
  [/^(d|days?)$/, "days"],
  [/^(w|weeks?)$/, "weeks"],
  [/^(m|mo|months?)$/, "months"],
  [/^(y|years?)$/, "years"],
];

/** Git takes any text for some date and says nothing, so dates are read here. */
export function parsePeriod(given: {
  readonly since?: string | undefined;
  readonly until?: string | undefined;
}): Period {
  const [since, until] = [parseMoment("since", given.since), parseMoment("until", given.until)];
  if (since && until && since > until)
    throw new UsageError(`since (${given.since}) is later than until (${given.until}). Pass an earlier since.`);
  return { since, until };
}

export function isInPeriod(seconds: number, { since, until }: Period): boolean {
  return !(since && seconds * 1000 < since.getTime()) && !(until && seconds * 1000 > until.getTime());
}

/** The day of a moment in the local time zone, in which the dates of a period were read. */
export const dayOf = (moment: string): string => formatISO(moment, { representation: "date" });

function parseMoment(end: "since" | "until", given: string | undefined): Date | undefined {
  const text = given?.trim().toLowerCase() ?? "";
  if (text === "" || text === "all") return undefined;
  const moment = momentOf(end, text);
  if (moment && !Number.isNaN(moment.getTime())) return moment;
  throw new UsageError(
    `${end}: "${clip(given ?? "", 100)}" is not a date. Pass one such as 2024-01-31 or 2024-01-31T12:00:00Z, an age such as 30d, 2w, 6m or 1y, or all.`,
  );
}

function momentOf(end: "since" | "until", text: string): Date | undefined {
  if (text === "now") return new Date();
  if (text === "today" || text === "yesterday") {
    const day = sub(new Date(), { days: text === "today" ? 0 : 1 });
    return end === "until" ? endOfDay(day) : startOfDay(day);
  }
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return end === "until" ? endOfDay(parseISO(text)) : parseISO(text);
  if (/^\d{4}-\d\d-\d\d[t ]\d\d:\d\d(:\d\d(\.\d+)?)? ?(z|[+-]\d\d(:?\d\d)?)?$/.test(text))
    return parseISO(text.toUpperCase().replace(/ (?=[Z+-])/, ""));
  const [, count, word = ""] = text.match(/^(\d{1,6})[ .]?([a-z]+)(?:[ .]ago)?$/) ?? [];
  const [, unit] = UNITS.find(([pattern]) => pattern.test(word)) ?? [];
  return unit && sub(new Date(), { [unit]: Number(count) });
}
