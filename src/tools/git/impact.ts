import * as z from "zod";
import { findChangeSet, type Revisions } from "../../git/change-set.js";
import { describeChanges } from "../../impact/compare/changed-symbols.js";
import { supposedChanges } from "../../impact/compare/supposed-changes.js";
import { type DiffImpact, type Doubt, diffImpact } from "../../impact/diff-impact.js";
import { findProjectChange, type RepositoryChange } from "../../impact/project/project-change.js";
import { groupBy } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import { counted } from "../../model/words.js";
import { some } from "../../query/caveats.js";
import type { QueryContext } from "../../query/context.js";
import { lookUp } from "../../query/lookup.js";
import { hasMore, type Paging, pageOf, type Status } from "../../query/replies.js";
import { mismatchesBetween, notesOnVersions, type VersionMismatch } from "../../query/versions.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { heading } from "../reply.js";
import { byFile, localId } from "../text.js";
import { limit, offset } from "../tool.js";
import { type ChangedSymbol, changedSymbolsOf, renderChangedSymbols } from "./changed-symbols.js";
import { describeFile, type FileEntry, toFileEntry } from "./diff-view.js";
import { describeEnds, type Ends, endsOf } from "./ends.js";
import {
  ending,
  type Findings,
  type GitTool,
  inline,
  repositoryFolder,
  revision,
  textList,
  type Workplace,
} from "./git-tool.js";
import { notOneSymbol } from "./symbol-range.js";

const schema = z.strictObject({
  base: revision.describe("Count all since the history parted from this revision; default: uncommitted changes only"),
  head: revision.describe("The end of the change; default: the working tree"),
  symbol: textList.optional().describe("In place of a diff: symbols or files that you are about to change"),
  tests: z.boolean().default(false).describe("List only the tests"),
  limit: limit(200).describe("Entries in each list"),
  offset,
  repository: repositoryFolder,
});

/** A diff, or the names of what is about to change. */
type Subject = Revisions & { readonly symbol?: readonly string[] | undefined };

/** Every list in full. */
export interface ChangeImpact extends DiffImpact {
  readonly ends: Ends;
  readonly files: readonly FileEntry[];
  readonly symbols: readonly ChangedSymbol[];
  readonly mismatches: readonly VersionMismatch[];
  readonly indexing: boolean;
  /** What else the reader must know before trusting the list of tests. */
  readonly notes: readonly string[];
}

export interface ImpactReply extends Status, Ends {
  readonly changed_files: readonly FileEntry[];
  readonly changed_files_total: number;
  readonly changed_symbols: readonly ChangedSymbol[];
  readonly changed_symbols_total: number;
  readonly affected: DiffImpact["affected"];
  readonly affected_total: number;
  readonly affected_files_total: number;
  readonly routes: DiffImpact["routes"];
  readonly routes_total: number;
  readonly tests: DiffImpact["tests"];
  readonly tests_total: number;
  readonly tests_in_project: number;
  readonly uncertain: readonly Doubt[];
  readonly uncertain_total: number;
  readonly version_mismatches?: readonly VersionMismatch[];
}

/** What the change between two revisions affects. Its symbols come from git, and their dependents from the graph. */
export async function findImpact(
  { repositories, graph, signal }: Workplace,
  { symbol: names = [], ...revisions }: Subject,
): Promise<ChangeImpact> {
  if (names.length > 0 && (revisions.base ?? revisions.head) !== undefined)
    throw new UserError("symbol stands in place of a diff. Pass it without base and head.");
  const { parts, files, notes } =
    names.length > 0 ? { parts: [], files: [], notes: [] } : await findProjectChange(repositories, revisions);
  const otherState = (await Promise.all(parts.map(endsElsewhere))).includes(true);
  return (await graph()).read(
    describeChanges(repositories.root, files),
    (context, made, { indexing, notes: troubles }) => {
      const targets = names.map((name) => nodeNamed(context, name, indexing));
      const changes = [...made, ...supposedChanges(context, targets)];
      const impact = diffImpact(context, changes);
      const symbols = changedSymbolsOf(changes);
      const mismatches = mismatchesBetween(
        context.catalog,
        changes.map(({ path }) => path),
        () => impact.affected.map(({ file_path }) => file_path),
      );
      const isUntested = impact.tests.length === 0 && changes.some(({ family }) => family);
      const remarks = [
        indexing && "The index is catching up, so dependents and tests may be missing; ask again shortly.",
        otherState &&
          "The graph is of the working tree, which is not in the state of head, so dependents that only head has are missing. Check it out for an exact answer.",
        isUntested && "No test was found to reach the change.",
        ...notesOnVersions(mismatches),
      ];
      return {
        ...impact,
        ends: endsOf(parts),
        files: files.map(toFileEntry),
        symbols,
        mismatches,
        indexing,
        notes: [...notes, ...troubles, ...remarks.filter((remark) => typeof remark === "string")],
      };
    },
    signal,
  );
}

function nodeNamed(context: QueryContext, name: string, indexing: boolean): NodeRow {
  const found = lookUp(context, name, undefined, false);
  if (found.type === "several" || found.type === "none")
    throw notOneSymbol(name, found, indexing, { none: "Search for it, and pass its id." });
  const row = found.type === "symbol" ? found.row : found.type === "file" && context.graph.byId(found.file.path);
  if (!row) throw new UserError(`"${inline(name)}" is no symbol or source file. Edit it, and ask without symbol.`);
  return row;
}

/** Whether a change ends in another state than the working tree's. */
async function endsElsewhere({ repository, head }: RepositoryChange): Promise<boolean> {
  if (head === undefined) return false;
  return head !== repository.head || (await findChangeSet(repository, { base: head })).files.length > 0;
}

/** A page of each list. The tests are what a reader acts on, so they get several times the room of the others. */
export function impactFindings(impact: ChangeImpact, paging: Paging, onlyTests = false): Findings<ImpactReply> {
  const { files, symbols, affected, routes, tests, doubts } = impact;
  const testRoom = 3;
  return {
    size: paging.limit * testRoom,
    showing(count) {
      const page = { offset: paging.offset, limit: onlyTests ? 0 : Math.ceil(count / testRoom) };
      const testPage = { offset: paging.offset, limit: Math.min(count, paging.limit) };
      const longest = onlyTests ? 0 : Math.max(files.length, symbols.length, affected.length, routes.length);
      return {
        ...impact.ends,
        changed_files: pageOf(files, page),
        changed_files_total: files.length,
        changed_symbols: pageOf(symbols, page),
        changed_symbols_total: symbols.length,
        affected: pageOf(affected, page),
        affected_total: affected.length,
        affected_files_total: new Set(affected.map(({ file_path }) => file_path)).size,
        routes: pageOf(routes, page),
        routes_total: routes.length,
        tests: pageOf(tests, testPage),
        tests_total: tests.length,
        tests_in_project: impact.testsInProject,
        uncertain: doubts.slice(0, Math.ceil(count / testRoom)),
        uncertain_total: doubts.length,
        ...(impact.mismatches.length > 0 ? { version_mismatches: impact.mismatches } : {}),
        resolver_status: impact.isDegraded ? "degraded" : "ok",
        indexing: impact.indexing,
        ...ending(hasMore(longest, page) || hasMore(tests.length, testPage), impact.notes),
      };
    },
  };
}

/** One line for each reason, with the files that it holds for. */
export function describeDoubts(doubts: readonly Doubt[]): string[] {
  return [...groupBy(doubts, ({ reason }) => reason)].map(([reason, group]) =>
    inline(`${some(group.map(({ file_path }) => file_path))}: ${reason}`, 1000),
  );
}

export function renderImpact(reply: ImpactReply, paging?: Pick<Paging, "offset"> & Pick<Subject, "symbol">): string[] {
  const [range, count] = [describeEnds(reply), counted(reply.changed_symbols_total, "symbol")];
  const isSupposed = !!paging?.symbol?.length;
  if (!isSupposed && reply.changed_files_total === 0) return [`No changes ${range}. Pass base to include commits.`];
  const change = isSupposed
    ? `if ${count} changed`
    : `${range}: ${count} changed in ${counted(reply.changed_files_total, "file")}`;
  const section = (title: string, shown: readonly unknown[], total: number, lines: readonly string[]): string[] =>
    shown.length === 0 ? [] : [heading(title, shown.length, total, paging), ...lines];
  const guess = ({ inferred }: { readonly inferred?: true }): string => (inferred ? " [inferred]" : "");
  const { changed_files: files, changed_symbols: symbols, affected, routes, tests, uncertain } = reply;
  const users = byFile(affected, (node) => {
    const place = node.kind === "file" ? "(top level)" : `${localId(node.id, node.file_path)} L${node.line}`;
    return `${place}${node.depth > 1 ? ` depth ${node.depth}` : ""}${guess(node)}`;
  }).map((line) => inline(line));
  const routeLine = (route: ImpactReply["routes"][number]): string =>
    inline(` ${route.label} ${route.side === "handler" ? "served" : "called"} by ${route.node_id}${guess(route)}`);
  const testLine = (test: ImpactReply["tests"][number]): string =>
    inline(` ${test.file_path}: ${test.reason}${guess(test)}`);
  return [
    `${change}; ${reply.affected_total} affected in ${counted(reply.affected_files_total, "file")}; ${reply.tests_total} of ${counted(reply.tests_in_project, "test file")} to run`,
    ...section("changed files", files, reply.changed_files_total, files.map(describeFile)),
    ...section("changed symbols", symbols, reply.changed_symbols_total, renderChangedSymbols(symbols)),
    ...section("affected", affected, reply.affected_total, users),
    ...section("routes", routes, reply.routes_total, routes.map(routeLine)),
    ...section("tests", tests, reply.tests_total, tests.map(testLine)),
    ...(uncertain.length > 0 ? [`could not tell for ${counted(reply.uncertain_total, "file")}:`] : []),
    ...describeDoubts(uncertain).map((line) => ` ${line}`),
  ];
}

export const impactTool: GitTool<z.infer<typeof schema>, ImpactReply> = {
  name: "impact",
  description:
    "What a diff affects: its changed symbols (deleted and renamed ones too), all that depends on them across files and languages, the routes they reach, and the tests to run. Ask before you commit, or with symbol before you edit.",
  schema,
  withClones: true,
  find: async (workplace, input) =>
    impactFindings(
      await findImpact(workplace, {
        base: input.base || undefined,
        head: input.head || undefined,
        symbol: input.symbol,
      }),
      input,
      input.tests,
    ),
  render: renderImpact,
};
