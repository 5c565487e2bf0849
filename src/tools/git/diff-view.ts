// A bounded diff with the symbols that it changed, for a commit and for any two revisions.

import type { FileStatus } from "../../git/differences.js";
import { type ChangedFile, type Comparison, changedFiles } from "../../git/differences.js";
import { readPatches } from "../../git/patches.js";
import type { Repository } from "../../git/repository.js";
import { describeChanges } from "../../impact/compare/changed-symbols.js";
import { roleOf } from "../../languages/roles.js";
import { groupBy } from "../../model/collections.js";
import { clip, counted } from "../../model/words.js";
import { pageOf } from "../../query/replies.js";
import { heading } from "../reply.js";
import { offset, text } from "../tool.js";
import { type ChangedSymbol, changedSymbolsOf, renderChangedSymbols } from "./changed-symbols.js";
import { type Ending, ending, type Findings, inline } from "./git-tool.js";

const FILES_SHOWN = 100;
const SYMBOLS_SHOWN = 100;
/** Hunks are measured in steps of this many characters, so that a reply can be fitted by one number. */
const STEP = 50;
const STEPS = 300;
/** A smaller share of a file's diff is of no use, so fewer files get one. */
const LEAST_SHARE = 600;
const LINE_LENGTH = 400;

export const diffParameters = {
  path: text.optional().describe("Only this file or folder, to see more of it"),
  offset: offset.describe("The first file to show"),
};

export interface FileEntry {
  readonly file_path: string;
  readonly status: FileStatus;
  readonly previous_path?: string;
}

interface DiffEntry extends FileEntry {
  /** Null for a binary file. */
  readonly additions: number | null;
  readonly deletions: number | null;
  readonly patch?: string;
  readonly patch_truncated?: true;
  readonly withheld?: string;
}

export interface DiffView extends Ending {
  readonly files: readonly DiffEntry[];
  readonly files_total: number;
  readonly additions: number;
  readonly deletions: number;
  /** Those of this page of files. */
  readonly changed_symbols: readonly ChangedSymbol[];
  readonly changed_symbols_total: number;
}

export function toFileEntry({
  path,
  status,
  previousPath,
}: Pick<ChangedFile, "path" | "status" | "previousPath">): FileEntry {
  return { file_path: path, status, ...(previousPath ? { previous_path: previousPath } : {}) };
}

export function describeFile({ file_path, status, previous_path }: FileEntry): string {
  return ` ${inline(file_path)} ${status}${previous_path ? ` from ${inline(previous_path)}` : ""}`;
}

/** `path` is one that the path rule has admitted. */
export async function viewDiff(
  root: string,
  comparisons: ReadonlyMap<Repository, Comparison>,
  input: { readonly path: string; readonly offset: number },
  notes: readonly (string | false | undefined)[],
): Promise<Findings<DiffView>> {
  const inEach = async <Item>(ask: (...part: [Repository, Comparison]) => Promise<Iterable<Item>>): Promise<Item[]> =>
    (await Promise.all([...comparisons].map((part) => ask(...part)))).flatMap((items) => [...items]);
  const all = await inEach((repository, comparison) => changedFiles(repository, comparison, input.path));
  const page = pageOf(all, { offset: input.offset, limit: FILES_SHOWN });
  const filesOf = groupBy(page, ({ repository }) => repository);
  const [read, changes] = await Promise.all([
    inEach((repository, comparison) => readPatches(repository, comparison, filesOf.get(repository) ?? [])),
    describeChanges(root, page),
  ]);
  const patches = new Map(read);
  const symbols = changedSymbolsOf(changes);
  const sum = (side: "added" | "removed"): number => all.reduce((total, { lines }) => total + (lines?.[side] ?? 0), 0);
  const hunks = new Map<ChangedFile, string>();
  for (const [file, patch] of patches) if ("hunks" in patch) hunks.set(file, clipHunks(patch.hunks));
  return {
    size: STEPS,
    showing(steps) {
      const files = page.slice(0, Math.ceil(steps / 2));
      const shares = shareOut(new Map([...hunks].filter(([file]) => files.includes(file))), steps * STEP);
      const entries = files.map((file): DiffEntry => {
        const [patch, share] = [patches.get(file), shares.get(file)];
        return {
          ...toFileEntry(file),
          additions: file.lines?.added ?? null,
          deletions: file.lines?.removed ?? null,
          ...(share ? { patch: share } : {}),
          ...(patch && "hunks" in patch && share !== patch.hunks ? { patch_truncated: true } : {}),
          ...(patch && "withheld" in patch ? patch : {}),
        };
      });
      const shown = symbols.slice(0, Math.min(SYMBOLS_SHOWN, Math.ceil(steps / 2)));
      const isCut = entries.some((entry) => entry.patch_truncated) || shown.length < symbols.length;
      return {
        files: entries,
        files_total: all.length,
        additions: sum("added"),
        deletions: sum("removed"),
        changed_symbols: shown,
        changed_symbols_total: symbols.length,
        ...ending(isCut || input.offset - 1 + files.length < all.length, [
          ...notes,
          isCut && (all.length > 1 ? "The diff is cut; pass path to see more of one file." : "The diff is cut."),
          page.length < all.length &&
            `Symbols are counted in ${counted(page.length, "file")} from offset ${input.offset} on.`,
        ]),
      };
    },
  };
}

function clipHunks(hunks: string): string {
  const lines = hunks.split("\n", STEP * STEPS);
  return lines.map((line) => clip(line, LINE_LENGTH)).join("\n");
}

/** Gives each file an equal share of the room, and what a short one leaves to the others. Code comes before lock files. */
function shareOut(hunks: ReadonlyMap<ChangedFile, string>, room: number): Map<ChangedFile, string> {
  const isGenerated = ({ path }: ChangedFile): number => Number(roleOf(path, "") === "generated");
  let reserved = 0;
  const sharing = [...hunks]
    .sort(([a], [b]) => isGenerated(a) - isGenerated(b))
    .filter(([, whole]) => {
      reserved += Math.min(whole.length, LEAST_SHARE);
      return reserved <= room;
    })
    .sort(([, a], [, b]) => a.length - b.length);
  const shares = new Map<ChangedFile, string>();
  let left = room;
  for (const [file, whole] of sharing) {
    const allowed = left / (sharing.length - shares.size);
    const share = whole.length <= allowed ? whole : whole.slice(0, Math.max(0, whole.lastIndexOf("\n", allowed)));
    shares.set(file, share);
    left -= share.length;
  }
  return shares;
}

export function renderDiff(view: DiffView, paging: { readonly offset: number }): string[] {
  const { files, files_total, changed_symbols, changed_symbols_total } = view;
  if (files_total === 0) return ["No files changed."];
  const sizeOf = ({ additions, deletions }: Pick<DiffEntry, "additions" | "deletions">): string =>
    additions === null ? "binary" : `+${additions} -${deletions}`;
  const remarkOn = ({ withheld, patch, patch_truncated }: DiffEntry): string =>
    withheld ? ` (not shown: it ${withheld})` : patch_truncated && !patch ? " (no room for its diff)" : "";

  return [
    `${heading("files", files.length, files_total, paging)} ${sizeOf(view)}`,
    ...files.map((file) => `${describeFile(file)} ${sizeOf(file)}${remarkOn(file)}`),
    ...(changed_symbols_total > 0 ? [heading("changed symbols", changed_symbols.length, changed_symbols_total)] : []),
    ...renderChangedSymbols(changed_symbols),
    ...files.flatMap(({ file_path, patch, patch_truncated }) =>
      patch
        ? [
            `diff ${inline(file_path)}${patch_truncated ? " (cut)" : ""}`,
            ...patch.split("\n").map((line) => inline(line, LINE_LENGTH)),
          ]
        : [],
    ),
  ];
}
