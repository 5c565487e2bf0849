// Where the walk starts for a changed file that the graph cannot speak for. Each gives the reason to doubt the outcome.

import { extname } from "node:path";
import { settingsFamilyOf } from "../../languages/registry.js";
import { roleOf } from "../../languages/roles.js";
import { folderOf, isWithin, nameOf } from "../../model/paths.js";
import { further } from "../trails/trails.js";
import { causedBy, type Tracing } from "./code-changes.js";
import { isForPeople } from "./prose-files.js";

export const inWords = (folder: string): string => (folder === "" ? "of the project" : `under ${folder}/`);

export function traceSettings(tracing: Tracing, path: string, family: string): string {
  const { context, walk, unlinked } = tracing;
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
    return `${decides} ${inWords(unlinked.readers.selectNearestTests(path, family, cause))} are included`;
  walk.selectFolder(folder, family, cause);
  for (const file of governed) walk.load(file.path, cause);
  return `${decides} ${inWords(folder)} are included, and those that import from there`;
}

/** For a file that is read and not imported: a fixture, a template, a snapshot. */
export function traceData(tracing: Tracing, path: string): string | undefined {
  const { context, walk, tests } = tracing;
  const { readers } = tracing.unlinked;
  const cause = further(causedBy(path), true);
  const snapshotOf = path.replace(/__snapshots__\/([^/]+)\.snap$/, "$1");
  if (tests.has(snapshotOf)) return void walk.load(snapshotOf, cause);
  const isOfTests = roleOf(path, "") === "test";
  const isProse = isForPeople(path);
  // Prose has stock names, such as README.md, which code mostly writes for other reasons than to read this one.
  const isNear = (reader: string): boolean => !isProse || isWithin(folderOf(path), reader);
  if (isProse && nameOf(path).startsWith(".")) return undefined;
  const isNamed = readers.reachAll(path, causedBy(path), isNear);
  const template = context.graph.byId(path);
  if (template && !template.family) {
    walk.reach(template.ref, causedBy(path));
    walk.reachSymbolsIn(path, further(causedBy(path)));
    if (context.dependents.usesOf([template.ref], ["calls", "imports"]).length > 0) return undefined;
  }
  if (isNamed) return isProse ? undefined : "the graph does not cover it, so the code that names it stands for it";
  if (isProse) return undefined;
  const folder = readers.selectNearestTests(path, undefined, cause);
  // Code that lists a folder, or adds the extension itself, names only a part of the path.
  for (const part of [nameOf(path).slice(0, -extname(path).length), nameOf(folderOf(path))])
    if (isOfTests && part.length > 2) readers.reachByPart(path, part, cause, (reader) => roleOf(reader, "") === "test");
  return `no code names it, so all tests ${inWords(folder)} are included`;
}
