// What a reader must know before trusting an answer.
import { counted } from "../model/words.js";
import type { FaultRow } from "../store/catalog.js";
import type { NodeRow, Site } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";

export interface Caveats {
  readonly degraded: boolean;
  readonly notes: readonly string[];
}

const SHOWN = 4;
/** Files that hold script which no engine reads. */
const EMBEDS_CODE = /\.(vue|svelte|astro|mdx)$/;

function some(items: readonly string[]): string {
  return items.slice(0, SHOWN).join(", ") + (items.length > SHOWN ? ", …" : "");
}

const where = ({ path, line }: Site): string => `${path}:${line}`;

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** An answer is degraded only by the files that could affect it: those it shows, and those that hold its name. */
export function degradation(
  context: QueryContext,
  shown: readonly string[],
  name: string | undefined,
  isMember = false,
): Caveats {
  const { catalog } = context;
  const [outage] = catalog.outages().values();
  if (outage !== undefined)
    return {
      degraded: true,
      notes: [`Symbols and edges are missing or old, because ${outage}. See truegraph status.`],
    };
  const faults = new Map(catalog.faults().map((fault) => [fault.path, fault]));
  const naming = name
    ? [
        ...(faults.size > 0 ? filesNaming(context, name, (path) => faults.has(path)) : []),
        // Markup and styles are full of plain words, so there a member must stand after a dot.
        ...filesNaming(context, isMember ? `.${name}` : name, (path) => EMBEDS_CODE.test(path)),
      ]
    : [];
  const relevant = [...new Set([...shown, ...naming])].flatMap((path): FaultRow[] =>
    faults.has(path) ? [faults.get(path) as FaultRow] : [],
  );
  const unread = naming.filter((path) => !faults.has(path));
  const notes = [
    relevant.length > 0 && `May be incomplete: ${some(relevant.map((fault) => `${where(fault)} (${fault.message})`))}.`,
    unread.length > 0 &&
      `"${name}" also occurs in ${counted(unread.length, "file")} whose code is not analysed: ${some(unread)}.`,
  ].filter((note) => note !== false);
  return { degraded: notes.length > 0, notes };
}

function filesNaming(context: QueryContext, name: string, isOfInterest: (path: string) => boolean): string[] {
  const word = new RegExp(`${name.startsWith(".") ? "" : "(?<![\\w$])"}${escapeRegExp(name)}(?![\\w$])`);
  const paths = context.catalog.filesThatMayHold(name).map(({ path }) => path);
  return paths.filter((path) => isOfInterest(path) && word.test(context.textOf(path))).sort();
}

/** The calls of this name that lead nowhere known. While there are any, a list of callers may be short. */
export function doubtsAboutCallers(
  context: QueryContext,
  row: NodeRow,
  owner: NodeRow | undefined,
  hasNone: boolean,
): string[] {
  const { graph } = context;
  const isLocal = row.kind === "function" && owner !== undefined && owner.kind !== "namespace";
  if (isLocal || row.kind === "type" || row.kind === "interface" || row.kind === "file") return [];
  const name = row.kind === "constructor" ? (owner?.name ?? "") : row.name;
  const calls = graph.unresolvedNamed(name, row.kind === "method" || row.kind === "field");
  const notes =
    calls.length === 0
      ? []
      : [
          `${counted(calls.length, "call")} named "${name}" could not be resolved, and may reach it: ${some([...new Set(calls.map(where))])}.`,
        ];
  if (!hasNone) return notes;
  const lookalikes = row.kind === "method" ? calledInterfaceMembers(context, row) : [];
  if (lookalikes.length > 0) notes.push(`If it is used as another type, calls may arrive through ${some(lookalikes)}.`);
  const unread = context.catalog
    .skipped()
    .filter(({ path, reason }) => /\.[cm]?[jt]sx?$/.test(path) && /^(too large|unreadable)/.test(reason));
  if (unread.length > 0) notes.push(`Not searched for callers: ${some(unread.map(({ path }) => path))}.`);
  return notes;
}

/** A class can satisfy an interface without saying so, and then no edge ties their members together. */
function calledInterfaceMembers({ graph }: QueryContext, row: NodeRow): string[] {
  const namesakes = graph.named(row.name).filter(({ ref }) => ref !== row.ref);
  const owners = graph.byRefs(namesakes.flatMap(({ owner }) => owner ?? []));
  return namesakes
    .filter(({ owner }) => /^(interface|type)$/.test(owners.get(owner ?? -1)?.kind ?? ""))
    .filter(({ ref }) => graph.adjacent([ref], { direction: "in", kinds: ["calls"] }).length > 0)
    .map(({ id }) => id)
    .sort();
}

export function doubtsAboutCallees(context: QueryContext, row: NodeRow): string[] {
  const calls = context.graph.unresolvedIn(row);
  const names = calls.map(({ name, line }) => `${name} L${line}`);
  return calls.length === 0
    ? []
    : [`${counted(calls.length, "call")} in it could not be resolved: ${some([...new Set(names)])}.`];
}
