// Compares two versions of a source file symbol by symbol. Unlike a diff of lines, this cannot be misled by how hunks
// happen to align, and a symbol that only moved within its file has not changed.
import { isBlankOrComment, type Version } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { getOrCreate } from "../../model/collections.js";
import type { ClauseFact, FileOutline, SymbolFact } from "../../model/facts.js";
import type { OuterChange } from "./changes.js";
import { routeLiterals } from "./route-literals.js";

export interface SymbolText extends SymbolFact {
  readonly path: string;
  /** Its text without that of the symbols inside it. */
  readonly body: string;
}

export interface Dissection {
  /** By the part of the id after the path. */
  readonly symbols: ReadonlyMap<string, SymbolText>;
  /** The lines that are in no symbol, without comments, imports and exports. */
  readonly code: readonly string[];
  /** By key. */
  readonly clauses: ReadonlyMap<string, ClauseFact>;
  readonly routes: ReadonlyMap<string, string>;
  readonly exports: ReadonlySet<string>;
  readonly version: Version;
}

const CONTAINERS = /^(class|interface|trait|struct|enum|namespace)$/;
/** The order of these can decide a value or a layout. */
const DATA = /^(field|enum_member|variable)$/;
const BLOCK_COMMENT = /^[ \t]*\/\*(?:(?!\*\/)[\s\S])*\*\/[ \t]*$/gm;
const CLOSERS = /^\s*[)}\];]*$/;

export function dissect(path: string, text: string, outline: FileOutline, family: string): Dissection {
  const { symbols, clauses = [], exports } = outline;
  const conventions = conventionsOf({ family });
  const { docstring, blockOpener, impliedValues } = conventions.text;
  const isComment = (line: string): boolean => isBlankOrComment(line, conventions);
  const lines = text.split("\n");
  const importLines = new Set(outline.importLines);
  const plain = text
    .replace(BLOCK_COMMENT, (comment) => (isComment(comment) ? comment.replace(/[^\n]+/g, "") : comment))
    .split("\n")
    .map((line, at) => (importLines.has(at + 1) || isComment(line) ? "" : line));
  const children = new Map<string | undefined, SymbolFact[]>();
  for (const symbol of symbols) {
    const siblings = getOrCreate(children, symbol.owner, () => []);
    siblings.push(symbol);
  }
  const linesOutside = (inner: readonly SymbolFact[], first: number, last: number): number[] => {
    const taken = new Uint8Array(Math.max(0, last - first + 1));
    for (const { line, endLine } of inner) taken.fill(1, Math.max(0, line - first), Math.max(0, endLine - first + 1));
    return [...taken.keys()].filter((at) => !taken[at]).map((at) => first + at - 1);
  };
  const withoutComments = (numbers: readonly number[], from: readonly string[]): string[] =>
    numbers.map((at) => (from[at] ?? "").trimEnd()).filter((line) => !isComment(line));
  const implied = impliedValues?.(lines);
  const bodyOf = ({ id, kind, line, endLine }: SymbolFact): string => {
    const members = children.get(id) ?? [];
    const own = [...new Set([line - 1, ...linesOutside(members, line, endLine)])];
    if (!CONTAINERS.test(kind)) return own.map((at) => lines[at]?.trimEnd()).join("\n") + (implied?.get(line) ?? "");
    const layout = members.filter((member) => DATA.test(member.kind)).map(({ name }) => name);
    // A module's imports are compared as the file's are, and what it declares has no layout.
    return (kind === "namespace" ? withoutComments(own, plain) : [...withoutComments(own, lines), ...layout]).join(
      "\n",
    );
  };
  const code = withoutComments(linesOutside(symbols, 1, lines.length), plain).join("\n");
  return {
    symbols: new Map(
      symbols.map((symbol) => [symbol.id.slice(path.length), { ...symbol, path, body: bodyOf(symbol) }]),
    ),
    code: (docstring ? code.replace(docstring, "") : code)
      .split("\n")
      .filter((line) => !CLOSERS.test(line) && !blockOpener?.test(line)),
    clauses: new Map(clauses.map((clause) => [clause.key, clause])),
    routes: routeLiterals(plain, family),
    exports: new Set(exports),
    version: { lines, symbols },
  };
}

export function compareOutsideSymbols(before: Dissection, after: Dissection, family: string): OuterChange {
  const { text, modules, tests } = conventionsOf({ family });
  const examplesIn = ({ version: { lines } }: Dissection): string | undefined =>
    tests.examples
      ?.linesIn(lines, false)
      .map((line) => lines[line - 1])
      .join("\n");
  const only = ({ clauses }: Dissection, other: Dissection): ClauseFact[] =>
    [...clauses.values()].filter(({ key }) => !other.clauses.has(key));
  const dropped = only(before, after);
  const changed = [...dropped, ...only(after, before)];
  const namesIn = (clauses: readonly ClauseFact[]): string[] => [...new Set(clauses.flatMap(({ names }) => names))];
  // Nobody can tell by a name who used what a wildcard or a default export gave.
  const losesUnnamed = dropped.some(({ exportsUnnamed }) => exportsUnnamed);
  const order = ({ symbols }: Dissection, other: Dissection): string =>
    [...symbols].flatMap(([id, { kind }]) => (kind === "variable" && other.symbols.has(id) ? [id] : [])).join();
  const [oldLines, newLines] = [new Set(before.code), new Set(after.code)];
  const changedLines = [...oldLines, ...newLines].filter((line) => oldLines.has(line) !== newLines.has(line));
  const isCodeChanged = before.code.join("\n") !== after.code.join("\n");
  // What a macro declares has no symbols, so only the file's importers show who uses it.
  const runs = modules.runsOnLoading || !changedLines.every((line) => text.header?.test(line));
  const shiftsNames =
    changed.some(({ importsUnnamed }) => importsUnnamed) || order(before, after) !== order(after, before);
  return {
    topLevel: losesUnnamed || (isCodeChanged && runs) ? "code" : isCodeChanged || shiftsNames ? "declarations" : "none",
    reboundNames: namesIn(changed),
    withdrawnNames: namesIn(dropped.filter(({ isExport }) => isExport)),
    withdrawnRoutes: [...before.routes.keys()].filter((route) => !after.routes.has(route)),
    changedRoutes: [...after.routes].flatMap(([route, text]) => (before.routes.get(route) === text ? [] : route)),
    changesExports:
      before.exports.size !== after.exports.size || [...before.exports].some((name) => !after.exports.has(name)),
    losesExports: losesUnnamed || [...before.exports].some((name) => !after.exports.has(name)),
    changesExamples: examplesIn(before) !== examplesIn(after),
    unlistedNames: modules.unlistedNames?.(before.version, after.version) ?? [],
  };
}
