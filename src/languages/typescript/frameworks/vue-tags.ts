import { SyntaxKind as Kind } from "typescript/ast";
import { spellingsOfTag } from "../components/template-scope.js";
import type { SyntaxNode } from "../syntax/nodes.js";
import type { Additions, SourceFile } from "./framework.js";

export interface Export {
  readonly path: string;
  readonly name: string;
}

/** Renders what a framework gives for each tag that the component's own script does not declare. */
export function renderTags(
  file: SourceFile,
  additions: Additions,
  exportsFor: (tag: string) => readonly Export[],
): void {
  let declared: ReadonlySet<string | undefined> | undefined;
  for (const tag of file.script().addendum?.tags ?? []) {
    const found = additions.settledTags.has(tag) ? [] : exportsFor(tag.text);
    if (found.length === 0) continue;
    declared ??= valuesDeclaredIn(file.syntax());
    if (spellingsOfTag(tag.text).some((name) => declared?.has(name))) continue;
    for (const { path, name } of found) {
      if (path !== file.path && !additions.modules.has(path))
        additions.addImport("", additions.specifierOf(path), tag.offset);
      additions.writer.write(`void ${additions.moduleAt(path)}.${name}();`, tag.offset, "guess");
    }
    additions.writer.explain(tag);
    additions.settledTags.add(tag);
  }
}

function valuesDeclaredIn(file: SyntaxNode): Set<string | undefined> {
  const names = new Set<string | undefined>();
  const visit = (node: SyntaxNode): void => {
    if (node.name?.kind === Kind.Identifier) names.add(node.name.text);
    if (node.name?.kind !== Kind.Identifier || node.kind === Kind.ImportClause)
      node.forEachChild((child) => void (child === node.initializer || visit(child)));
  };
  file.forEachChild((statement) => {
    const isValue = statement.importClause?.phaseModifier !== Kind.TypeKeyword;
    if (DECLARES_VALUES.has(statement.kind) && isValue) visit(statement);
  });
  return names;
}

const DECLARES_VALUES: ReadonlySet<Kind> = new Set([
  Kind.ImportDeclaration,
  Kind.VariableStatement,
  Kind.FunctionDeclaration,
  Kind.ClassDeclaration,
]);
