import { statSync } from "node:fs";
import { chooseModel } from "../embedding/model-choice.js";
import { type EmbeddingState, embeddingState } from "../embedding/state.js";
import { altersContent, inspect, openTree, sweep } from "../indexer/changes.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import { shownPath } from "../model/paths.js";
import { clip } from "../model/words.js";
import { type LinkCounts, linkCounts, type UnlinkedEntry, unlinkedEntries } from "../query/boundaries/link-counts.js";
import { describeMismatch, type VersionMismatch, versionMismatches } from "../query/versions.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";
import { FileTable } from "../store/file-table.js";
import { LinkReader } from "../store/link-reader.js";
import { Backlog, backlogLevel } from "../store/work/backlog.js";
import { renderLinkCounts } from "../tools/graph/boundaries.js";
import type { FileTree } from "../workspace/files/file-tree.js";
import type { Location } from "../workspace/location.js";
import { isAlive } from "../workspace/runtime/processes.js";
import { describeEmbeddings } from "./embedding.js";
import { describeOffers } from "./engine-offers.js";
import { readIndex } from "./indexing.js";
import { EXIT, type ExitStatus, print } from "./output.js";
import {
  describeGraph,
  describeIndexes,
  describeLanguages,
  describeProblem,
  type Summary,
  summarize,
} from "./summary.js";

interface ProjectStatus extends Summary {
  readonly root: string;
  readonly db: string;
  readonly indexed: true;
  readonly db_bytes: number;
  /** Whether stored work is waiting or under way. */
  readonly indexing: boolean;
  readonly changed_files: readonly string[];
  /** The folders of the repositories below the root. */
  readonly repositories: readonly string[];
  readonly version_mismatches: readonly VersionMismatch[];
  readonly config_warnings: readonly string[];
  readonly engine_crashes: readonly string[];
  readonly watcher_problem: string | null;
  readonly embeddings: EmbeddingState;
  readonly boundaries: LinkCounts;
  readonly unlinked: readonly UnlinkedEntry[];
}

const SHOWN = 20;
const EXAMPLES = 3;

export async function status(location: Location, options: { readonly json?: boolean }): Promise<ExitStatus> {
  const tree = await openTree(location);
  const found = await readIndex(location, (index) => statusOf(location, tree, index));
  if (options.json) print(JSON.stringify(found ?? { ...location, indexed: false, languages: [] }));
  else print(found ? describe(found) : `${location.root} has no index yet. Run truegraph init.`);
  return EXIT.done;
}

function statusOf(location: Location, tree: FileTree, index: Connection): ProjectStatus {
  const files = new FileTable(index);
  const changed = sweep(location.root, tree, files).filter((suspect) =>
    altersContent(inspect(location.root, suspect, files.at(suspect.path))),
  );
  const watcher = index.meta("watcher");
  const links = new LinkReader(index);
  return {
    ...location,
    indexed: true,
    ...summarize(index),
    db_bytes: statSync(location.db).size,
    indexing: backlogLevel(index) !== "none",
    changed_files: changed.map(({ path }) => path).sort(),
    repositories: tree.repositories,
    version_mismatches: versionMismatches(new Catalog(index)),
    config_warnings: LANGUAGE_SUPPORTS.flatMap(({ id }) => new Backlog(index, id).layout?.warnings ?? []),
    engine_crashes: index.meta("incidents") ?? [],
    watcher_problem: watcher && isAlive(watcher.pid) ? watcher.problem : null,
    embeddings: embeddingState(chooseModel(location.db), index),
    boundaries: linkCounts(links),
    unlinked: unlinkedEntries(links),
  };
}

function describe(found: ProjectStatus): string[] {
  const listed = (items: readonly string[], indent: string): string[] => [
    ...items.slice(0, SHOWN).map((item) => indent + item),
    ...(items.length > SHOWN ? [`${indent}and ${items.length - SHOWN} more (--json lists all)`] : []),
  ];
  const section = (title: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [`${title} (${items.length}):`, ...listed(items, "  ")];
  const reasons = [...new Set(found.skipped.map(({ reason }) => reason))].sort();
  return [
    `Project: ${found.root}`,
    ...(found.repositories.length > 0
      ? [`Repositories: ${clip(found.repositories.map(shownPath).join(", "), 300)}`]
      : []),
    `Graph: ${describeGraph(found)} (${(found.db_bytes / 1e6).toFixed(1)} MB)${found.indexing ? "; indexing is unfinished" : ""}`,
    ...describeLanguages(found),
    ...describeIndexes(found),
    ...describeOffers(found.root, found.languages),
    ...renderLinkCounts(found.boundaries).map((line, at) => `${at === 0 ? "Boundaries:" : " "} ${line}`),
    describeEmbeddings(found.embeddings),
    ...(found.watcher_problem
      ? [`Watcher: not watching (${found.watcher_problem}); each query sweeps the disk instead`]
      : []),
    ...(found.changed_files.length === 0
      ? ["Changed since the last sync: none"]
      : section("Changed since the last sync", found.changed_files.map(shownPath))),
    ...found.scip.flatMap(({ index, exact_files, changed_files }) => [
      ...section(`Exact by ${shownPath(index)}`, exact_files.map(shownPath)),
      ...section(`Changed since ${shownPath(index)} was made, so read by name rules`, changed_files.map(shownPath)),
    ]),
    ...section("Analysed only in part", found.degraded_files.map(describeProblem)),
    ...section(
      "Sent to no known handler, outside tests",
      found.unlinked.flatMap(({ file_path, line, label, test }) =>
        test ? [] : `${shownPath(file_path)}:${line}: ${clip(label, 160)}`,
      ),
    ),
    ...section("Required in another version than the one on disk", found.version_mismatches.map(describeMismatch)),
    ...section("Config warnings", found.config_warnings),
    ...section("Engine crashes survived", found.engine_crashes),
    ...(reasons.length > 0 ? [`Skipped (${found.skipped.length}; --json lists all):`] : []),
    ...reasons.map((reason) => describeSkipped(found, reason)),
  ];
}

/** Folders come first, as each stands for many files. */
function describeSkipped({ skipped }: ProjectStatus, reason: string): string {
  const paths = skipped
    .flatMap((file) => (file.reason === reason ? [file.file_path] : []))
    .sort((a, b) => Number(b.endsWith("/")) - Number(a.endsWith("/")));
  const rest = paths.length > EXAMPLES ? ` and ${paths.length - EXAMPLES} more` : "";
  return `  ${reason}: ${paths.slice(0, EXAMPLES).map(shownPath).join(", ")}${rest}`;
}
