// Which files that were not analysed in full bear on an answer.
import { groupBy } from "../model/collections.js";
import type { Fault } from "../model/facts.js";
import { holdsWord } from "../model/words.js";
import type { FileLine } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";

export interface Caveats {
  readonly degraded: boolean;
  readonly notes: readonly string[];
}

const SHOWN = 4;

/** What an answer is about, for finding the files that could add to it. */
export interface AnswerSubject {
  readonly name: string;
  /** Only files of this family can refer to it. Not known for a name that was not found. */
  readonly family?: string | null | undefined;
}

export function some(items: readonly string[]): string {
  return items.slice(0, SHOWN).join(", ") + (items.length > SHOWN ? ", …" : "");
}

export const where = ({ path, line }: FileLine): string => `${path}:${line}`;

const lacksEngine = ({ cause }: Pick<Fault, "cause">): boolean => cause === "no engine" || cause === "draft";

/** An answer is degraded only by the files that could affect it: those it shows, and those that hold its name. */
export function degradation(context: QueryContext, shown: readonly string[], subject?: AnswerSubject): Caveats {
  const { catalog } = context;
  const isKin = (family: string | null): boolean => !subject?.family || subject.family === family;
  const [, outage] = [...catalog.outages()].find(([family]) => isKin(family)) ?? [];
  if (outage !== undefined) {
    return {
      degraded: true,
      notes: [`Symbols and edges are missing or old, because ${outage}. See truegraph status.`],
    };
  }
  const holders = subject?.name ? catalog.faultyFilesThatMayHold(subject.name) : [];
  const { name = "" } = subject ?? {};
  const faults = catalog.faultsIn(shown);
  const withoutEngine = new Set(faults.filter(lacksEngine).map(({ message }) => message));
  for (const fault of catalog.faultsIn(holders.filter(({ family }) => isKin(family)).map(({ path }) => path))) {
    const isSaid = withoutEngine.has(fault.message) || shown.includes(fault.path);
    if (isSaid || !holdsWord(context.textOf(fault.path), name)) continue;
    if (lacksEngine(fault)) withoutEngine.add(fault.message);
    else faults.push(fault);
  }
  const outdated = groupBy(
    faults.filter(({ cause }) => cause === "outdated"),
    ({ message }) => message,
  );
  const partial = faults.filter((fault) => !lacksEngine(fault) && fault.cause !== "outdated");
  const notes = [
    ...[...withoutEngine].map(
      (message) => `${message}, so calls may be missing, and those marked inferred are guesses.`,
    ),
    ...[...outdated].map(([message, files]) => `${some(files.map(({ path }) => path))} ${message}.`),
    partial.length > 0 && `May be incomplete: ${some(partial.map((fault) => `${where(fault)} (${fault.message})`))}.`,
  ].filter((note) => note !== false);
  return { degraded: notes.length > 0, notes: [...notes, ...catalog.scipProblems(shown)] };
}
