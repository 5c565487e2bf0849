// Compares two versions of a source file symbol by symbol. Unlike a diff of lines, this cannot be misled by how hunks
// happen to align, and a symbol that only moved within its file has not changed.
import { conventionsOf } from "../../languages/registry.js";
import type { SymbolFact } from "../../model/facts.js";
import { isRemark, linkingStatements, withoutLinking } from "../../model/linking-statements.js";
import type { OuterChange } from "./changes.js";
import { routeLiterals } from "./route-literals.js";

export interface Version {
  readonly path: string;
  readonly text: string;
  readonly symbols: readonly SymbolFact[];
}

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
  readonly bindings: ReadonlyMap<string, { readonly frame: string; readonly clause: string }>;
  readonly routes: ReadonlyMap<string, string>;
  /** The names that it exports to code that takes all of them. */
  readonly exports: ReadonlySet<string>;
}

const CONTAINERS = /^(class|interface|trait|struct|enum|namespace)$/;
/** The order of these can decide a value or a layout. */
const DATA = /^(field|enum_member|variable)$/;
const LEADING_COMMENT = /^[ \t]*\/\*(?:(?!\*\/)[\s\S])*\*\/[ \t]*$/gm;
const MODULE_DOCSTRING = /^[ru]?("""|''')[\s\S]*?\1/i;
/** Lines that only open or close a block of declarations. */
const SCAFFOLDING = /^\s*([)}\];]*|<\?php|(var|const|type) \(|if (\w+\.)?TYPE_CHECKING:|#\[cfg\(test\)\])\s*$/;
const KEYWORDS = /^(as|type|self|super|crate|default|_)$/;

export function dissect({ path, text, symbols }: Version, family: string): Dissection {
  const lines = text.split("\n");
  const blanked = (comment: string): string => (isRemark(comment, family) ? comment.replace(/[^\n]+/g, "") : comment);
  const plain = withoutLinking(text, family).replace(LEADING_COMMENT, blanked).split("\n");
  const children = new Map<string | undefined, SymbolFact[]>();
  for (const symbol of symbols) {
    const siblings = children.get(symbol.owner) ?? [];
    children.set(symbol.owner, siblings);
    siblings.push(symbol);
  }
  const linesOutside = (inner: readonly SymbolFact[], first: number, last: number): number[] => {
    const taken = new Uint8Array(Math.max(0, last - first + 1));
    for (const { line, endLine } of inner) taken.fill(1, Math.max(0, line - first), Math.max(0, endLine - first + 1));
    return [...taken.keys()].filter((at) => !taken[at]).map((at) => first + at - 1);
  };
  const withoutRemarks = (numbers: readonly number[], from: readonly string[]): string[] =>
    numbers.map((at) => (from[at] ?? "").trimEnd()).filter((line) => !isRemark(line, family));
  const implied = family === "go" ? impliedValues(lines) : new Map<number, string>();
  const bodyOf = ({ id, kind, line, endLine }: SymbolFact): string => {
    const members = children.get(id) ?? [];
    const own = [...new Set([line - 1, ...linesOutside(members, line, endLine)])];
    if (!CONTAINERS.test(kind)) return own.map((at) => lines[at]?.trimEnd()).join("\n") + (implied.get(line) ?? "");
    const layout = members.filter((member) => DATA.test(member.kind)).map(({ name }) => name);
    // A module's imports are compared as the file's are, and what it declares has no layout.
    return (kind === "namespace" ? withoutRemarks(own, plain) : [...withoutRemarks(own, lines), ...layout]).join("\n");
  };
  const code = withoutRemarks(linesOutside(symbols, 1, lines.length), plain).join("\n");
  return {
    symbols: new Map(
      symbols.map((symbol) => [symbol.id.slice(path.length), { ...symbol, path, body: bodyOf(symbol) }]),
    ),
    code: (family === "python" ? code.replace(MODULE_DOCSTRING, "") : code)
      .split("\n")
      .filter((line) => !SCAFFOLDING.test(line)),
    bindings: new Map(
      linkingStatements(text, family).flatMap(({ frame, clauses }) =>
        clauses.map((clause) => [`${frame} ${clause}`, { frame, clause }] as const),
      ),
    ),
    routes: routeLiterals(plain.map((line) => (isRemark(line, family) ? "" : line))),
    exports: new Set(exportedNames({ path, text, symbols }, lines, family)),
  };
}

/** What decides the value of a grouped Go constant besides its own text, by line: the expression it repeats, and iota. */
function impliedValues(lines: readonly string[]): Map<number, string> {
  const implied = new Map<number, string>();
  let group: { iota: number; expression: string } | undefined;
  for (const [at, line] of lines.entries()) {
    if (/^(const *\(|\))/.test(line)) group = /^const[^)]*$/.test(line) ? { iota: 0, expression: "" } : undefined;
    const [, rest] = line.replace(/\/\/.*/, "").match(/^\s+[\p{L}\d_]+(?:, *[\p{L}\d_]+)*(.*=.*|\s*)$/u) ?? [];
    if (!group || rest === undefined) continue;
    group.expression = rest.replace(/\s/g, "") || group.expression;
    implied.set(at + 1, `\n${group.expression.replace(/\biota\b/g, String(group.iota++))}`);
  }
  return implied;
}

function exportedNames({ text, symbols }: Version, lines: readonly string[], family: string): string[] {
  const topLevel = symbols.filter(({ owner, kind }) => owner === undefined && kind !== "type" && kind !== "interface");
  if (family === "python") {
    const list = topLevel.find(({ name }) => name === "__all__");
    if (!list) return topLevel.flatMap(({ name }) => (name.startsWith("_") ? [] : name));
    const entries = lines.slice(list.line - 1, list.endLine).join("\n");
    return entries.replace(/#.*/g, "").match(/(?<=["'])\w+(?=["'])/g) ?? [];
  }
  const linked = linkingStatements(text, family).filter(({ frame }) =>
    /^(export|module\.exports)(?! type)/.test(frame),
  );
  return [
    ...topLevel.flatMap(({ name, line }) => (/^(export|module\.exports|@)/.test(lines[line - 1] ?? "") ? name : [])),
    ...linked.flatMap(({ frame, clauses }) => clauses.map((clause) => (clause === "*" ? frame : clause))),
  ];
}

export function compareOutsideSymbols(before: Dissection, after: Dissection, family: string): OuterChange {
  const only = ({ bindings }: Dissection, other: Dissection): { frame: string; clause: string }[] =>
    [...bindings].flatMap(([key, binding]) => (other.bindings.has(key) ? [] : [binding]));
  const [dropped, added] = [only(before, after), only(after, before)];
  const namesIn = (bindings: readonly { clause: string }[]): string[] =>
    [...new Set(bindings.flatMap(({ clause }) => clause.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []))].filter(
      (name) => !KEYWORDS.test(name),
    );
  const isExport = ({ frame }: { frame: string }): boolean =>
    family === "python" || /^(export|module\.exports|pub\b)/.test(frame);
  const isWildcard = ({ clause }: { clause: string }): boolean => /\*$|^[._] | as _$/.test(clause);
  // Nobody can tell by a name who used what a wildcard, a default export or an import for its effects gave.
  const losesUnnamed = dropped.some(
    (binding) =>
      (isExport(binding) && isWildcard(binding)) ||
      /^export (default|=)/.test(binding.frame) ||
      /\bdefault$/.test(binding.clause) ||
      (binding.frame === "module.exports =" && added.some(isExport)),
  );
  const order = ({ symbols }: Dissection, other: Dissection): string =>
    [...symbols].flatMap(([id, { kind }]) => (kind === "variable" && other.symbols.has(id) ? [id] : [])).join();
  const [oldLines, newLines] = [new Set(before.code), new Set(after.code)];
  const changedLines = [...oldLines, ...newLines].filter((line) => oldLines.has(line) !== newLines.has(line));
  const isCodeChanged = before.code.join("\n") !== after.code.join("\n");
  // What a macro declares has no symbols, so only the file's importers show who uses it.
  const runs =
    conventionsOf({ family }).modules.runsOnLoading ||
    !changedLines.every((line) => /^\s*(unsafe )?impl\b|^package /.test(line));
  const shiftsNames =
    [...dropped, ...added].some((binding) => isWildcard(binding) && !/^(export|pub)\b/.test(binding.frame)) ||
    order(before, after) !== order(after, before);
  const unexported = [...before.exports].filter((name) => !after.exports.has(name));
  const hasList = ({ symbols }: Dissection): boolean => symbols.has("#__all__");
  return {
    topLevel: losesUnnamed || (isCodeChanged && runs) ? "code" : isCodeChanged || shiftsNames ? "declarations" : "none",
    reboundNames: namesIn([...dropped, ...added]),
    withdrawnNames: namesIn(dropped.filter(isExport)),
    withdrawnRoutes: [...before.routes.keys()].filter((route) => !after.routes.has(route)),
    changedRoutes: [...after.routes].flatMap(([route, text]) => (before.routes.get(route) === text ? [] : route)),
    changesExports: unexported.length > 0 || before.exports.size !== after.exports.size,
    unlistedNames: hasList(before) || hasList(after) ? unexported : [],
  };
}
