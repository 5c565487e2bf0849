// How each file is compiled, as far as data tells: by a compilation database, or else by the build files.
import { join } from "node:path";
import { groupBy, memoized } from "../../../model/collections.js";
import { codeOf } from "../../../model/errors.js";
import { childOf, folderOf, foldersUpFrom, nameOf } from "../../../model/paths.js";
import { stampAt } from "../../../workspace/stamps.js";
import { hashOf, readTextIfPossible } from "../../../workspace/text.js";
import type { WorkspaceView } from "../../analysis.js";
import { readCMakeLists } from "./cmake.js";
import { databasePlaces, readDatabase, readFlagsFile } from "./compile-database.js";
import type { Flags } from "./flags.js";
import { entriesOf, isAbsolute, isFile } from "./folders.js";

/** Each is looked at before every query. */
const MAX_WATCHED_HEADERS = 500;
const FLAGS_FILE = "compile_flags.txt";

export interface BuildSettings {
  flagsOf(path: string): Flags;
  /** Whether the include folders are the build's own, and so complete. */
  readonly hasDatabase: boolean;
  /** The project's folders that any file has among its include paths. */
  readonly includeFolders: ReadonlySet<string>;
  /** The headers in those that the index does not hold, since a build made them. */
  readonly generated: readonly string[];
  /** The project's files that are only ever included, such as `opcodes.def`. They have no symbols. */
  readonly fragments: readonly string[];
  /** Changes whenever an answer of the compiler may. A file that is added to a target does not change it. */
  readonly basis: unknown;
  readonly inputs: Readonly<Record<string, string>>;
  readonly warnings: readonly string[];
}

export function readBuildSettings(root: string, view: WorkspaceView): BuildSettings {
  const inputs: Record<string, string> = {};
  const warnings: string[] = [];
  const watch = (path: string): void => {
    inputs[join(root, path)] = stampAt(join(root, path));
  };
  let commands = new Map<string, Flags>();
  for (const path of view.sources.size > 0 ? databasePlaces(root) : []) {
    watch(path);
    try {
      if (isFile(join(root, path))) commands = readDatabase(root, path, (each) => view.sources.has(each));
    } catch (error) {
      const cause = error instanceof SyntaxError ? "it is no list of commands in JSON" : codeOf(error);
      warnings.push(`${path}:1: it cannot be read (${cause}), so include paths are guessed`);
    }
    if (commands.size > 0) break;
  }
  // It is often ignored by git.
  watch(FLAGS_FILE);
  const hasDatabase = commands.size > 0;
  const { byFolder, byFile } = hasDatabase ? byCommonest(commands) : fromBuildFiles(root, view);
  const includeFolders = new Set(
    [...byFolder.values(), ...byFile.values()]
      .flatMap((flags) => flags.includeFolders)
      .filter((folder) => !isAbsolute(folder) && !folder.startsWith("..")),
  );
  const generated = hasDatabase ? generatedIn(root, includeFolders, view, watch) : [];
  const fragments = [...view.configs.keys()].filter((path) => !path.endsWith(".txt")).sort();
  const contents = [
    generated.map((path) => [path, hashOf(readTextIfPossible(join(root, path)) ?? "")]),
    fragments.map((path) => [path, view.configs.get(path)]),
  ];
  const around = memoized(
    (folder: string): Flags =>
      foldersUpFrom(folder).flatMap((each) => byFolder.get(each) ?? [])[0] ?? { includeFolders: [], defines: [] },
  );
  const flagsOf = (path: string): Flags => byFile.get(path) ?? around(folderOf(path));
  const basis = [[...byFolder], [...byFile], contents];
  return { flagsOf, hasDatabase, includeFolders, generated, fragments, basis, inputs, warnings };
}

interface FlagsByPlace {
  /** They hold below the folder too. */
  readonly byFolder: ReadonlyMap<string, Flags>;
  readonly byFile: ReadonlyMap<string, Flags>;
}

/** A file that the database lacks, such as one for another platform, is compiled as most of its neighbours are. */
function byCommonest(commands: ReadonlyMap<string, Flags>): FlagsByPlace {
  const entries = [...commands.keys()].sort().map((path) => {
    const flags = commands.get(path) as Flags;
    return { path, flags, text: JSON.stringify(flags) };
  });
  const [byFolder, byFile] = [new Map<string, Flags>(), new Map<string, Flags>()];
  for (const [folder, inFolder] of groupBy(entries, ({ path }) => folderOf(path))) {
    const [usual = inFolder, ...others] = [...groupBy(inFolder, ({ text }) => text).values()].sort(
      (a, b) => b.length - a.length,
    );
    for (const above of foldersUpFrom(folder))
      if (above === folder || !byFolder.has(above)) byFolder.set(above, usual[0].flags);
    for (const { path, flags } of others.flat()) byFile.set(path, flags);
  }
  return { byFolder, byFile };
}

/** A `CMakeLists.txt` adds to those above it, and a `compile_flags.txt` says all. */
function fromBuildFiles(root: string, { configs }: WorkspaceView): FlagsByPlace {
  const byFolder = new Map<string, Flags>();
  const projects = new Set([""]);
  const paths = [...configs.keys()].filter((path) => path.endsWith(".txt")).sort();
  if (!configs.has(FLAGS_FILE) && isFile(join(root, FLAGS_FILE))) paths.push(FLAGS_FILE);
  for (const path of paths.sort((a, b) => a.split("/").length - b.split("/").length)) {
    const [text, folder] = [readTextIfPossible(join(root, path)) ?? "", folderOf(path)];
    if (nameOf(path) === FLAGS_FILE) {
      byFolder.set(folder, readFlagsFile(text, folder));
      continue;
    }
    if (/^\s*project\s*\(/im.test(text)) projects.add(folder);
    const above = foldersUpFrom(folder);
    const own = readCMakeLists(text, folder, above.find((each) => projects.has(each)) ?? "");
    const [outer] = above.flatMap((each) => byFolder.get(each) ?? []);
    byFolder.set(folder, {
      includeFolders: [...new Set([...own.includeFolders, ...(outer?.includeFolders ?? [])])],
      defines: [...(outer?.defines ?? []), ...own.defines],
      standard: own.standard ?? outer?.standard,
    });
  }
  return { byFolder, byFile: new Map() };
}

/** Those nearest to an include folder. A folder with no sources is watched too, for the headers that are yet to come. */
function generatedIn(
  root: string,
  includeFolders: ReadonlySet<string>,
  { sources }: WorkspaceView,
  watch: (path: string) => void,
): string[] {
  const holdsSources = new Set([...sources.keys()].flatMap((path) => foldersUpFrom(folderOf(path))));
  const found = new Set<string>();
  let folders = [...includeFolders].sort();
  for (const folder of folders) if (!holdsSources.has(folder)) watch(folder);
  for (let depth = 0; depth < 3; depth++)
    folders = folders.flatMap((folder) =>
      entriesOf(join(root, folder)).flatMap((entry) => {
        const path = childOf(folder, entry.name);
        if (entry.isDirectory()) return /^(\.|CMakeFiles$|node_modules$)/.test(entry.name) ? [] : path;
        if (/\.h(h|pp|xx)?$/.test(path) && !sources.has(path) && found.size < MAX_WATCHED_HEADERS) found.add(path);
        return [];
      }),
    );
  for (const path of found) watch(path);
  return [...found].sort();
}
