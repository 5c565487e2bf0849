// The occurrences of a name that nothing explains: what `grep -w` finds, less the edges and what is something else.

import { conventionsOf } from "../languages/registry.js";
import { getOrCreate, groupBy } from "../model/collections.js";
import { compareText } from "../model/graph.js";
import { KIND_RANK, mayBeUse, type OccurrenceKind } from "../model/occurrences/kinds.js";
import { accountOfText } from "../model/occurrences/other-files.js";
import { hashOfWord, PackedWords, WORD } from "../model/occurrences/packing.js";
import { folderOf, foldersUpFrom, isWithin } from "../model/paths.js";
import type { AccountRow } from "../store/account-reader.js";
import type { NodeRow } from "../store/graph-reader.js";
import { fileHoldsAny } from "../workspace/word-search.js";
import type { QueryContext } from "./context.js";
import { declaredWith } from "./dispatch.js";
import { usesByUndeclaredImport, usesByUnknownRoot } from "./mistaken-dependencies.js";
import { ROLE_RANK } from "./ranking.js";
import type { Mention } from "./replies.js";

export interface Unexplained {
  readonly file: AccountRow;
  readonly line: number;
  readonly kind: OccurrenceKind;
  readonly name: string;
  readonly mayBeUse: boolean;
}

export interface NameAccount {
  /** The likeliest first. */
  readonly mentions: readonly Unexplained[];
  readonly imports: readonly Unexplained[];
}

const WHY: Readonly<Record<OccurrenceKind, Mention["why"]>> = {
  name: "unresolved",
  member: "unresolved",
  key: "unresolved",
  import: "unresolved",
  unread: "unread",
  string: "string",
  "string text": "string",
  config: "config",
  "config text": "config",
  prose: "prose",
};
const IN_CODE: ReadonlySet<OccurrenceKind> = new Set(["name", "member", "key", "import"]);
const FUNCTIONS = /^(function|method|constructor)$/;
export const isMember = ({ kind }: NodeRow): boolean => /^(method|field|enum_member)$/.test(kind);

/** A file whose present text is not analysed yet counts as one that no engine reads. */
export const wordsOf = (context: QueryContext, { path, words }: AccountRow): PackedWords =>
  new PackedWords(words ?? accountOfText(path, context.textOf(path)).pack());

/** The word by which a name is stored: `total` for `$total`, `#total` and `total?`. */
export const keyWordOf = (name: string): string | undefined =>
  /\s/.test(name) ? undefined : name.match(WORD)?.reduce((a, b) => (b.length > a.length ? b : a));

/** The function outside which nothing can name a symbol: the one that declares it, unless it lets the symbol out. */
export function confinementOf(
  { graph, accounts }: QueryContext,
  row: NodeRow,
  owner: NodeRow | undefined,
): NodeRow | undefined {
  if (!owner || !FUNCTIONS.test(owner.kind) || isMember(row)) return undefined;
  return accounts.handOvers([row.ref]).length > 0 || graph.decoratorsOf(row.ref).length > 0 ? undefined : owner;
}

/** Whether an occurrence of a symbol's name can mean that symbol, as far as its kind and its place tell. */
export function mayMean(
  row: NodeRow,
  confinedTo: NodeRow | undefined,
  { file, line, kind }: Pick<Unexplained, "file" | "line" | "kind">,
): boolean {
  if (confinedTo) return file.path === confinedTo.path && line >= confinedTo.line && line <= confinedTo.endLine;
  if (!IN_CODE.has(kind)) return kind === "unread" || !conventionsOf(row).calls.hasBorrowedName?.(row);
  if (file.family !== row.family) return false;
  // Without an engine, a bare name may be a member of the class around it.
  const mayBeBare = !isMember(row) || file.hasFault === 1 || conventionsOf(row).calls.hasImplicitSelf === true;
  return kind === "member" || (kind === "key" ? isMember(row) : mayBeBare);
}

/** A key such as `save` in `{ save: true }` can set a field, and cannot call a method. */
export const mayUse = (row: NodeRow, kind: OccurrenceKind): boolean =>
  mayBeUse(kind) && (kind !== "key" || row.kind === "field");

/** For a constructor, pass its class. */
export function accountOfSymbol(context: QueryContext, row: NodeRow): NameAccount {
  const confinedTo = confinementOf(context, row, context.graph.ownerOf(row));
  const ownNames = row.name === conventionsOf(row).modules.defaultExport ? [] : [row.name];
  const aliases = context.accounts.aliasesOf(row.id);
  const all = [...new Set([...ownNames, ...aliases.map(({ name }) => name)])].flatMap((name) => {
    const users = new Set(aliases.flatMap((alias) => (alias.name === name ? alias.file : [])));
    // What other files merely write of an alias is about something else.
    return occurrencesOf(context, name).filter(
      (each) =>
        mayMean(row, confinedTo, each) &&
        (name === row.name || mayBeUse(each.kind) || each.kind === "import" || users.has(each.file.id)),
    );
  });
  all.push(...takenForForeign(context, row));
  const property = conventionsOf(row).calls.nameInTemplates?.(row);
  if (property) all.push(...occurrencesOf(context, property).filter(({ kind }) => kind === "unread"));
  for (const name of conventionsOf(row).calls.accessorsOf?.(row) ?? [])
    if (!context.graph.named(name).some(({ owner }) => owner === row.owner))
      all.push(
        ...occurrencesOf(context, name).filter(
          ({ kind, file }) => kind !== "import" && IN_CODE.has(kind) && file.family === row.family,
        ),
      );
  const given = context.accounts.templateNamesOf(row.id);
  for (const name of new Set(given.flatMap(({ name }) => (name === row.name ? [] : name))))
    all.push(...occurrencesOf(context, name).filter(({ kind }) => !IN_CODE.has(kind) && mayBeUse(kind)));
  if (all.length === 0) return { mentions: [], imports: [] };
  const edges = context.accounts.linesUsing([row.ref, ...declaredWith(context.graph, row)]);
  const isShown = among(edges);
  const fileRef = context.graph.byId(row.path)?.ref ?? -1;
  const importers = new Set([...edges, ...context.accounts.linesUsing([fileRef])].map(([file]) => file));
  // A reader that knows no declarations, as that of a `.proto` file, leaves the symbol's own.
  const isOwn = ({ file, line, kind }: Unexplained): boolean =>
    kind === "unread" && file.path === row.path && line === row.line;
  // As in `class Slack { name = "Slack" }`.
  const isOwnLabel = ({ file, line, kind }: Unexplained): boolean =>
    kind === "string" && file.path === row.path && line >= row.line && line <= row.endLine && !isMember(row);
  // As in `@register.filter(name="money")`.
  const isNaming = ({ file, line, kind }: Unexplained): boolean =>
    kind === "string" && given.some((each) => each.path === file.path && each.line === line);
  // An import may lead here through any number of files that pass the name on.
  const isOnlyOne = !context.graph
    .named(row.name)
    .some(({ ref, owner, family }) => ref !== row.ref && owner === null && family === row.family);
  const left = all
    .filter((each) => !isShown(each) && !isOwn(each) && !isNaming(each))
    .map((each) =>
      each.mayBeUse && (!mayUse(row, each.kind) || isOwnLabel(each)) ? { ...each, mayBeUse: false } : each,
    );
  return {
    mentions: ranked(
      left.filter(({ kind }) => kind !== "import"),
      row.path,
      importers,
    ),
    imports: ranked(
      left.filter(
        ({ kind, file }) => kind === "import" && (isOnlyOne || importers.has(file.id) || file.path === row.path),
      ),
      row.path,
      importers,
    ),
  };
}

/** For a name that is declared nowhere, whose imports lead nowhere too. */
export function mentionsOfName(context: QueryContext, name: string): Unexplained[] {
  const all = occurrencesOf(context, name).map((each) =>
    each.kind === "import" ? { ...each, kind: "name" as const, mayBeUse: true } : each,
  );
  return ranked(all, "", new Set());
}

export function describeMention(context: QueryContext, { file, line, kind, name }: Unexplained): Mention {
  return {
    file_path: file.path,
    line,
    text: context.lineText(file.path, line, name),
    node_id: (file.family && context.graph.around(file.path, line)?.id) || file.path,
    why: WHY[kind],
  };
}

function takenForForeign(context: QueryContext, row: NodeRow): Unexplained[] {
  return [...usesByUnknownRoot(context, row), ...usesByUndeclaredImport(context, row)].map(
    ({ file: id, filePath: path, role, family, line }) => {
      const file = { id, path, role, family, hasFault: 0, words: null } as const;
      return { file, line, kind: "name", name: row.name, mayBeUse: true };
    },
  );
}

export function occurrencesOf(context: QueryContext, name: string): Unexplained[] {
  const word = keyWordOf(name);
  const found: Unexplained[] = [];
  if (word === undefined) return found;
  const [hash, written] = [hashOfWord(word), name.replace(/^\$|=$/, "")];
  for (const file of context.accounts.thatMayHold(word)) {
    // Reading the words of every waiting file would take longer than resolving those that hold this one.
    if (!file.words && !fileHoldsAny(context.root, file.path, [word])) continue;
    for (const { line, kind } of wordsOf(context, file).of(hash))
      if (word === name || context.linesOf(file.path)[line - 1]?.includes(written))
        found.push({ file, line, kind, name, mayBeUse: mayBeUse(kind) });
  }
  return found;
}

/**
 * One for each line. Possible uses come first: those in files that know the symbol, then by kind, then the nearest. A
 * word such as `id` can stand on 100,000 lines, so they are sorted in runs: one for each file and kind.
 */
export function ranked(all: readonly Unexplained[], home: string, importers: ReadonlySet<number>): Unexplained[] {
  const places = [home, ...foldersUpFrom(folderOf(home))];
  const runs = [...groupBy(all, ({ file }) => file.id).values()].flatMap((inFile) => {
    const { id, path, role } = inFile[0].file;
    const knowsIt = path === home || importers.has(id);
    const distance = places.findIndex((place) => isWithin(place, path));
    const best = inFile
      .sort((a, b) => a.line - b.line || likelihoodOf(a) - likelihoodOf(b))
      .filter(({ line }, at) => line !== inFile[at - 1]?.line);
    return [...groupBy(best, likelihoodOf)].map(([likelihood, items]) => {
      const digits = [likelihood >> 4, Number(!knowsIt), ROLE_RANK[role], likelihood & 15, distance];
      return { rank: digits.reduce((rank, digit) => rank * 100 + digit), path, items };
    });
  });
  const sorted: Unexplained[] = [];
  for (const { items } of runs.sort((a, b) => a.rank - b.rank || compareText(a.path, b.path)))
    for (const item of items) sorted.push(item);
  return sorted;
}

/** Lower is likelier. Above its four lowest bits: 0 for a possible use, 2 for prose, and 1 for the rest. */
function likelihoodOf({ kind, mayBeUse }: Unexplained): number {
  return (mayBeUse ? 0 : kind === "prose" ? 32 : 16) + Math.max(KIND_RANK.key, KIND_RANK[kind]);
}

/** A test of whether a line of a file is among some. */
export function among(lines: Iterable<readonly [file: number, line: number]>): (each: Unexplained) => boolean {
  const byFile = new Map<number, Set<number>>();
  for (const [file, line] of lines) getOrCreate(byFile, file, () => new Set()).add(line);
  return ({ file, line }) => byFile.get(file.id)?.has(line) ?? false;
}
