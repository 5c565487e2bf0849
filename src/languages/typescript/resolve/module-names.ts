// What a file's imports take and its exports give, as far as its own sites show. The compiler is asked nothing more.
import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import { groupBy } from "../../../model/collections.js";
import type { ImportFact } from "../../../model/facts.js";
import { ALL_NAMES, type ModuleNames } from "../../../model/positions.js";
import {
  declaredName,
  finalValueOf,
  isAssignment,
  isExportsObject,
  loadedSpecifier,
  namingToken,
  type SyntaxNode,
} from "../syntax/nodes.js";
import { placeOfName } from "../syntax/places.js";
import type { Reading } from "./reading.js";
import type { SiteEdges } from "./site-edges.js";

/** A name, and the declaration, the expression or the specifier that it is given. */
type Given = readonly [name: string, node: SyntaxNode | undefined];

export function moduleNamesOf(reading: Reading, imports: readonly ImportFact[], sites: SiteEdges): ModuleNames {
  const { file, full, placeAt } = reading;
  const files = new Map(
    imports.map(({ specifier, answer }) => [specifier, answer.outcome === "file" && answer.target]),
  );
  const modules = new Map(reading.sites.bindings.flatMap(({ node }) => moduleBoundBy(node)));
  const references = groupBy(
    sites.edges.filter(({ kind, resolution }) => kind === "references" && resolution === "exact"),
    ({ line }) => line,
  );
  const targetsOf = (node: SyntaxNode): string[] => {
    const [own, token] = [full.outline.declared.get(node.index), namingToken(node)];
    if (own) return [own.id];
    const specifier = node.kind === Kind.Identifier ? modules.get(node.text) : (loadedSpecifier(node) ?? node).text;
    const { line = 0, column } = token ? placeOfName(token, placeAt) : {};
    const named = (references.get(line) ?? []).flatMap((edge) => (edge.column === column ? edge.to : []));
    return named.length > 0 ? named : [files.get(specifier ?? "") || []].flat();
  };

  const exported: ModuleNames["exported"][number][] = [];
  file.forEachChild((statement) => {
    for (const [name, node] of givenBy(statement, (each) => full.outline.declared.has(each.index)))
      for (const target of node ? targetsOf(node) : []) exported.push({ name, target });
  });
  const names = reading.sites.imported.flatMap(({ token }) =>
    (sites.importedAs.get(token.parent.name?.text ?? "") ?? []).map(({ id }) => ({
      ...placeOfName(token, placeAt),
      target: id,
    })),
  );
  const specifiers = reading.sites.modules.flatMap(({ specifier, offset }) => {
    const [target, start] = [files.get(specifier), offset - specifier.length];
    return target && file.text.startsWith(specifier, start) ? { ...placeAt(start), target } : [];
  });
  return { hidesOthers: true, imported: [...names, ...specifiers], exported };
}

/** For `import * as cart from "./cart"` and `const cart = require("./cart")`: the name and the specifier. */
function moduleBoundBy({ kind, name, parent, initializer }: SyntaxNode): [string | undefined, string | undefined][] {
  const specifier = kind === Kind.NamespaceImport ? parent.parent.moduleSpecifier : loadedSpecifier(initializer);
  return specifier ? [[name?.text, specifier.text]] : [];
}

function givenBy(statement: SyntaxNode, isSymbol: (node: SyntaxNode) => boolean): Given[] {
  const { kind, modifierFlags, exportClause, moduleSpecifier, expression } = statement;
  const held = (holder: SyntaxNode, value: SyntaxNode | undefined): SyntaxNode | undefined =>
    isSymbol(holder) ? holder : finalValueOf(value);
  if (kind === Kind.ExportAssignment) return [["default", held(statement, expression)]];
  if (kind === Kind.ExportDeclaration) {
    if (!exportClause?.elements) return [[exportClause?.name?.text ?? ALL_NAMES, moduleSpecifier]];
    return exportClause.elements.map(({ name, propertyName }) => [name?.text ?? "", propertyName ?? name]);
  }
  if (modifierFlags & ModifierFlags.Export) {
    if (modifierFlags & ModifierFlags.Default) return [["default", statement]];
    return (statement.declarationList?.declarations ?? [statement]).flatMap(declaredIn);
  }
  if (kind !== Kind.ExpressionStatement || !expression || !isAssignment(expression)) return [];
  const { left, right } = expression;
  if (isExportsObject(left?.expression)) return [[namingToken(left)?.text ?? "", held(expression, right)]];
  const value = isExportsObject(left) ? finalValueOf(right) : undefined;
  if (value?.kind !== Kind.ObjectLiteralExpression)
    return value ? [[loadedSpecifier(value) ? ALL_NAMES : "default", held(expression, value)]] : [];
  return (value.properties ?? []).map((entry) =>
    entry.kind === Kind.SpreadAssignment
      ? [ALL_NAMES, finalValueOf(entry.expression)]
      : [declaredName(entry.name) ?? "", held(entry, entry.initializer ?? entry.name)],
  );
}

/** `export const { a, b: [c] } = …` declares several. */
function declaredIn(node: SyntaxNode): Given[] {
  return node.name?.elements?.flatMap(declaredIn) ?? [[node.name?.text ?? "", node]];
}
