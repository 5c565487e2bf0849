import { SyntaxKind as Kind } from "typescript/ast";
import type { SourceFile } from "./framework.js";

/** Where a name comes from. `target` is unset unless that is a source. */
export interface ImportedName {
  readonly name: string;
  readonly target: string | undefined;
  readonly isDependency: boolean;
}

export function moduleOf({ path, repository }: SourceFile, specifier: string): Omit<ImportedName, "name"> {
  const answer = repository.modules.resolve([{ path, specifier, mode: "import" }])[0]?.answer;
  return {
    target: answer?.outcome === "file" ? answer.target : undefined,
    isDependency: answer?.outcome === "external",
  };
}

/** The import that gives a file one of its names. */
export function importOf(file: SourceFile, local: string | undefined): ImportedName | undefined {
  return file.syntax().forEachChild(({ kind, importClause, moduleSpecifier }) => {
    if (kind !== Kind.ImportDeclaration || local === undefined) return undefined;
    const listed = importClause?.forEachChild((part) =>
      [...(part.elements ?? [])].find(({ name }) => name?.text === local),
    );
    const name = listed ? (listed.propertyName?.text ?? local) : importClause?.name?.text === local && "default";
    return name ? { name, ...moduleOf(file, moduleSpecifier?.text ?? "") } : undefined;
  });
}
