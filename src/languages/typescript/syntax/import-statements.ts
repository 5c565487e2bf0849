// The statements that only hand names from file to file, in ES modules and in CommonJS.

import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import { partitionPoint } from "../../../model/collections.js";
import type { ClauseFact, FileFacts, FileOutline, SymbolFact } from "../../../model/facts.js";
import { lineFinder, linesFilledBy } from "../../../workspace/text.js";
import { isAssignment, isExportsObject, loadedSpecifier, type SyntaxFile, type SyntaxNode } from "./nodes.js";

interface Clause extends ClauseFact {
  /** What it adds to the module as a value. A type adds nothing. */
  readonly exported: string | undefined;
}

export function importLinesOf(file: SyntaxFile): number[] {
  const spans = statementsOf(file)
    .filter(hasClauses)
    .map((statement) => ({ start: statement.getStart(), end: statement.end }));
  return linesFilledBy(file.text, spans, (offset) => file.text.startsWith("//", offset));
}

export function importsAndExportsOf(file: SyntaxFile, symbols: readonly SymbolFact[]): Omit<FileOutline, "symbols"> {
  const lineAt = lineFinder(file.text);
  const statements = statementsOf(file);
  const clauses = statements.flatMap(clausesOf);
  const exporting = statements
    .filter(isExporting)
    .map((each) => [lineAt(each.getStart()), lineAt(each.end - 1)] as const);
  const declared = symbols
    .filter(({ owner, kind }) => owner === undefined && kind !== "type" && kind !== "interface")
    .filter(({ line }) => exporting.some(([first, last]) => first <= line && line <= last));
  return {
    importLines: importLinesOf(file),
    clauses,
    exports: [...declared.map(({ name }) => name), ...clauses.flatMap(({ exported }) => exported ?? [])],
  };
}

/** The ids of the top-level symbols that a statement exports, by declaring them or by naming them. */
export function exportedIn(
  file: SyntaxFile,
  { path, symbols, edges }: Pick<FileFacts, "path" | "symbols" | "edges">,
  lineAt: (offset: number) => number,
): string[] {
  const ranges = statementsOf(file)
    .filter((statement) => isExporting(statement) || statement.kind === Kind.ExportDeclaration)
    .map((each) => [lineAt(each.getStart()), lineAt(each.end - 1)] as const);
  const isInExport = ({ line }: { readonly line: number }): boolean =>
    line <= (ranges[partitionPoint(ranges.length, (at) => (ranges[at]?.[0] ?? 0) <= line) - 1]?.[1] ?? 0);
  const named = new Set(
    edges
      .filter((edge) => edge.kind === "references" && !edge.handsOn && edge.from === path && isInExport(edge))
      .map(({ to }) => to),
  );
  return symbols
    .filter((each) => each.owner === undefined && (named.has(each.id) || isInExport(each)))
    .map(({ id }) => id);
}

function childrenOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  node?.forEachChild((child) => void children.push(child));
  return children;
}

/** With those in `declare module "cart" { … }`. */
function statementsOf(block: SyntaxNode | undefined, found: SyntaxNode[] = []): SyntaxNode[] {
  block?.forEachChild((node) => {
    found.push(node);
    if (node.kind === Kind.ModuleDeclaration) statementsOf(node.body, found);
  });
  return found;
}

function isExporting({ kind, modifierFlags, expression }: SyntaxNode): boolean {
  if (kind === Kind.ExportAssignment || modifierFlags & ModifierFlags.Export) return true;
  return isAssignment(expression) && [expression?.left, expression?.left?.expression].some(isExportsObject);
}

/** Most statements are imports of names, whose clauses need not be described for this. */
const hasClauses = (statement: SyntaxNode): boolean =>
  statement.kind === Kind.ImportDeclaration
    ? statement.importClause?.forEachChild((part) => part.elements?.length !== 0) === true
    : clausesOf(statement).length > 0;

/** Gives none for a statement that does more than to hand on names, as `import "./polyfill"` does. */
function clausesOf(statement: SyntaxNode): Clause[] {
  const { expression, moduleSpecifier, exportClause, importClause } = statement;
  const source = moduleSpecifier?.text ?? "";
  switch (statement.kind) {
    case Kind.ImportDeclaration:
      return childrenOf(importClause)
        .flatMap((part) => (part.kind === Kind.NamedImports ? childrenOf(part) : part))
        .map((part) => clause(`import ${source}`, part, false));
    case Kind.ExportDeclaration: {
      if (!exportClause) return [{ ...clause(`export ${source}`, statement, true), exportsUnnamed: true }];
      const parts = exportClause.kind === Kind.NamedExports ? childrenOf(exportClause) : [exportClause];
      return parts.map((part) => clause(`export ${source}`, part, true));
    }
    case Kind.ExportAssignment:
      return plainParts(expression).map((part) => ({ ...clause("export default", part, true), exportsUnnamed: true }));
    case Kind.VariableStatement: {
      const [only, ...others] = statement.declarationList?.declarations ?? [];
      const value = only?.initializer;
      const member = value?.kind === Kind.PropertyAccessExpression ? value.name?.text : undefined;
      const required = loadedSpecifier(member ? value?.expression : value);
      if (!required || others.length > 0 || isExporting(statement)) return [];
      return plainParts(only?.name).map((part) => clause(`require ${required.text} ${member}`, part, false));
    }
    case Kind.ExpressionStatement: {
      if (!isExporting(statement)) return [];
      const { left, right } = expression as SyntaxNode;
      const isName = right?.kind === Kind.Identifier;
      if (isExportsObject(left))
        return plainParts(right).map((part) => ({ ...clause("module.exports", part, true), exportsUnnamed: isName }));
      return isName && left?.name ? [clause("exports", left, true, [left.name, right])] : [];
    }
    default:
      return [];
  }
}

/** The parts of `a` or of `{ a, b: c }`. Gives none if there is more to it than names. */
function plainParts(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.kind === Kind.Identifier) return [node];
  if (node?.kind !== Kind.ObjectLiteralExpression && node?.kind !== Kind.ObjectBindingPattern) return [];
  const parts = childrenOf(node);
  const isPlain = (part: SyntaxNode): boolean =>
    part.name !== undefined && childrenOf(part).every(({ kind }) => kind === Kind.Identifier);
  return parts.every(isPlain) ? parts : [];
}

function clause(
  statement: string,
  part: SyntaxNode,
  isExport: boolean,
  tokens = part.kind === Kind.Identifier ? [part] : childrenOf(part),
): Clause {
  const names = tokens.flatMap(({ kind, text }) =>
    kind === Kind.Identifier || kind === Kind.StringLiteral ? (text ?? []) : [],
  );
  const isType = isTypeOnly(part);
  const key = [statement, part.kind, isType, ...names].join(" ");
  const outer = part.name?.text ?? key;
  return {
    key,
    names: part.moduleSpecifier ? [] : names.filter((name) => name !== "default"),
    isExport,
    importsUnnamed: false,
    exportsUnnamed: isExport && outer === "default",
    exported: isExport && !isType ? outer : undefined,
  };
}

/** On other kinds of node, the bit behind `isTypeOnly` means something else. */
const MARKED_AS_TYPE = [Kind.ImportSpecifier, Kind.ExportSpecifier, Kind.ExportDeclaration];

function isTypeOnly(node: SyntaxNode | undefined): boolean {
  if (!node) return false;
  const isMarked = MARKED_AS_TYPE.includes(node.kind) ? node.isTypeOnly : node.phaseModifier === Kind.TypeKeyword;
  return isMarked || isTypeOnly(node.parent);
}
