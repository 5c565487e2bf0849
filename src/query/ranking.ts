import type { FileRole } from "../model/graph.js";
import { compareText } from "../model/graph.js";
import { wordsOf } from "../model/words.js";
import type { NodeRow } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";

export const ROLE_RANK: Readonly<Record<FileRole, number>> = { main: 0, generated: 1, test: 2 };

const SIDE_FOLDER =
  /(^|\/)_?(examples?|samples?|demos?|docs(_src)?|bench(es|marks?)?|playgrounds?|sandbox|third[_-]party|vendor(ed)?|stories|template-[^/]+)\//i;

const SIDE_FILE = /[._](bench(marks?)?|fuzz(er)?|stories)\.\w+$/;

/** Whether a file stands beside the code that the project is about: tests, generated code, examples and the like. */
export function isAside(path: string, role: FileRole): boolean {
  // On the JVM, folders below the source root spell a package, such as com/example.
  return role !== "main" || SIDE_FILE.test(path) || SIDE_FOLDER.test(path.replace(/\/(java|kotlin)\/.*/, "/"));
}

/** Whether a map of a folder is about this file. A folder of tests or scripts is about those. */
export function isMainIn(prefix: string, { path, role }: { readonly path: string; readonly role: FileRole }): boolean {
  const inside = path.slice(prefix.length);
  return !isAside(inside, role) && !isTooling(inside);
}

/** Scripts that help to build or release a project. */
export const isTooling = (path: string): boolean => /(^|\/)(scripts?|xtask|hack|\.[^/]+)\//.test(path);

/** How many of the query's words begin a word of the text. */
export function relevance(queryWords: readonly string[], text: string): number {
  if (queryWords.length === 0) return 0;
  const words = wordsOf(text);
  return queryWords.filter((wanted) => words.some((word) => word.startsWith(wanted))).length;
}

/** Orders by `tier`, lowest first; within it code before tests, and the most used first. */
export function rankNodes(
  context: QueryContext,
  rows: readonly NodeRow[],
  tier: (row: NodeRow) => number = () => 0,
): NodeRow[] {
  const uses = context.graph.usesOf(rows.map(({ ref }) => ref));
  return rows
    .map((row) => ({ row, tier: tier(row), weight: (uses.get(row.ref) ?? 0) * (row.kind === "field" ? 0.2 : 1) }))
    .sort(
      (a, b) =>
        a.tier - b.tier ||
        ROLE_RANK[a.row.role] - ROLE_RANK[b.row.role] ||
        b.weight - a.weight ||
        a.row.qualifiedName.length - b.row.qualifiedName.length ||
        compareText(a.row.path, b.row.path) ||
        a.row.line - b.row.line ||
        compareText(a.row.id, b.row.id),
    )
    .map(({ row }) => row);
}
