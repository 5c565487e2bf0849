// Which files that were not analysed in full bear on an answer.
import { extname } from "node:path";
import { counted } from "../model/words.js";
import type { Site } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";

export interface Caveats {
  readonly degraded: boolean;
  readonly notes: readonly string[];
}

const SHOWN = 4;
/** Files that hold JavaScript which no engine reads, and the parts of them that are analysed or call nothing. */
const NOT_UNREAD_CODE: Readonly<Record<string, RegExp>> = {
  ".vue": /<(script|style)\b.*?<\/\1>/gs,
  ".svelte": /<(script|style)\b.*?<\/\1>/gs,
  ".astro": /<style\b.*?<\/style>/gs,
  ".mdx": /^\s*(`{3,}|~{3,}).*?^\s*\1|`[^`\n]*`/gms,
};

/** What an answer is about, for finding the files that could add to it. */
export interface Subject {
  readonly name: string;
  /** Only files of this family can refer to it. Not known for a name that was not found. */
  readonly family?: string | null | undefined;
  readonly isMember?: boolean;
}

export function some(items: readonly string[]): string {
  return items.slice(0, SHOWN).join(", ") + (items.length > SHOWN ? ", …" : "");
}

export const where = ({ path, line }: Site): string => `${path}:${line}`;

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** An answer is degraded only by the files that could affect it: those it shows, and those that hold its name. */
export function degradation(context: QueryContext, shown: readonly string[], subject?: Subject): Caveats {
  const { catalog } = context;
  const isKin = (family: string | null): boolean => !subject?.family || subject.family === family;
  const [, outage] = [...catalog.outages()].find(([family]) => isKin(family)) ?? [];
  if (outage !== undefined) {
    return {
      degraded: true,
      notes: [`Symbols and edges are missing or old, because ${outage}. See truegraph status.`],
    };
  }
  const holders = subject?.name ? catalog.filesThatMayHold(subject.name) : [];
  const holds = (text: string, name: string): boolean =>
    new RegExp(`${name.startsWith(".") ? "" : "(?<![\\w$])"}${escapeRegExp(name)}(?![\\w$])`).test(text);
  const { name = "", isMember = false } = subject ?? {};
  const faults = catalog.faultsIn(shown);
  const unaided = new Set(faults.filter(({ cause }) => cause === "unaided").map(({ message }) => message));
  for (const fault of catalog.faultsIn(holders.filter(({ family }) => isKin(family)).map(({ path }) => path))) {
    const isSaid = unaided.has(fault.message) || shown.includes(fault.path);
    if (isSaid || !holds(context.textOf(fault.path), name)) continue;
    if (fault.cause === "unaided") unaided.add(fault.message);
    else faults.push(fault);
  }
  const partial = faults.filter(({ cause }) => cause !== "unaided");
  const unread = holders
    .map(({ path }) => path)
    .filter((path) => isKin("typescript") && extname(path) in NOT_UNREAD_CODE)
    // Markup is full of plain words, so there a member must stand after a dot.
    .filter((path) =>
      holds(context.textOf(path).replace(NOT_UNREAD_CODE[extname(path)] as RegExp, ""), isMember ? `.${name}` : name),
    )
    .sort();
  const notes = [
    ...[...unaided].map((message) => `${message}, so calls may be missing, and those marked inferred are guesses.`),
    partial.length > 0 && `May be incomplete: ${some(partial.map((fault) => `${where(fault)} (${fault.message})`))}.`,
    unread.length > 0 &&
      `"${name}" also occurs in ${counted(unread.length, "file")} whose code is not analysed: ${some(unread)}.`,
  ].filter((note) => note !== false);
  return { degraded: notes.length > 0, notes };
}
