// Where the walk starts for a changed file that the graph cannot speak for. Each gives the reason to doubt the outcome.

import { extname } from "node:path";
import { LANGUAGE_SUPPORTS, settingsFamilyOf } from "../../languages/registry.js";
import { roleOf } from "../../languages/roles.js";
import { folderOf, foldersUpFrom, isWithin, nameOf } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import type { TestFile } from "../select-tests/runnable-tests.js";
import { causedBy, type Tracing } from "./code-changes.js";
import { isForPeople } from "./prose-files.js";
import { further } from "./walk.js";

type Tests = ReadonlyMap<string, TestFile>;

const EMBEDDING = LANGUAGE_SUPPORTS.flatMap(({ conventions }) => conventions.modules.embedding ?? []).join("|");
const inWords = (folder: string): string => (folder === "" ? "of the project" : `under ${folder}/`);

export function traceSettings(tracing: Tracing, path: string, family: string, tests: Tests): string {
  const { context, walk } = tracing;
  const folder = folderOf(path);
  const cause = further(causedBy(path), true);
  const governed =
    folder === ""
      ? []
      : context.catalog
          .filesUnder(`${folder}/`)
          .filter((file) => file.family === family && !settingsFamilyOf(file.path));
  const decides = `it decides how code is built or tested, so all ${family} tests`;
  // Settings in a folder without code are for the code around it, and those among tests are some test's input.
  if (governed.length === 0 || roleOf(path, "") === "test")
    return `${decides} ${inWords(selectNearestTests(tracing, path, tests, family))} are included`;
  walk.wholeFolders.push({ folder, family, cause });
  for (const file of governed) walk.load(file.path, cause);
  return `${decides} ${inWords(folder)} are included, and those that import from there`;
}

/** For a file that is read and not imported: a fixture, a template, a snapshot. */
export function traceData(tracing: Tracing, path: string, tests: Tests): string | undefined {
  const { walk } = tracing;
  const cause = further(causedBy(path), true);
  const snapshotOf = path.replace(/__snapshots__\/([^/]+)\.snap$/, "$1");
  if (tests.has(snapshotOf)) return void walk.load(snapshotOf, cause);
  const isOfTests = roleOf(path, "") === "test";
  const isProse = isForPeople(path);
  // Prose has stock names, such as README.md, which code mostly writes for other reasons than to read this one.
  const isNear = (reader: string): boolean => !isProse || isWithin(folderOf(path), reader);
  if (isProse && nameOf(path).startsWith(".")) return undefined;
  if (reachReaders(tracing, path, nameOf(path), isNear))
    return isProse ? undefined : "the graph does not cover it, so the code that names it stands for it";
  if (isProse) return undefined;
  const folder = selectNearestTests(tracing, path, tests, undefined);
  // Code that lists a folder, or adds the extension itself, names only a part of the path.
  for (const part of [nameOf(path).slice(0, -extname(path).length), nameOf(folderOf(path))])
    if (isOfTests && part.length > 2) reachReaders(tracing, path, part, (reader) => roleOf(reader, "") === "test");
  return `no code names it, so all tests ${inWords(folder)} are included`;
}

/** Selects the tests of the nearest folder above a path that has any, and gives that folder. */
export function selectNearestTests({ walk }: Tracing, path: string, tests: Tests, family: string | undefined): string {
  const kin = [...tests].filter(([, test]) => !family || test.family === family);
  const folder = foldersUpFrom(folderOf(path)).find((each) => kin.some(([test]) => isWithin(each, test))) ?? "";
  walk.wholeFolders.push({ folder, family, cause: further(causedBy(path), true) });
  return folder;
}

function reachReaders(
  { context, sources, walk }: Tracing,
  path: string,
  name: string,
  isWanted: (reader: string) => boolean,
): boolean {
  const pattern = new RegExp(`(["'\`/\\\\]|(${EMBEDDING}) .*)${escapeRegExp(name)}(["'\`/?\\s]|$)`);
  const cause = further(causedBy(path), true);
  const mentions = sources.mentions(
    name,
    pattern,
    (file) => !!file.family && file.path !== path && isWanted(file.path),
  );
  for (const mention of mentions) {
    walk.reachMention(mention, cause);
    // What an import or a directive reads, any symbol of the file may use.
    if (context.graph.around(mention.file.path, mention.line)?.kind !== "file") continue;
    walk.reachSymbolsIn(mention.file.path, cause);
    walk.load(mention.file.path, cause);
  }
  return mentions.length > 0;
}
