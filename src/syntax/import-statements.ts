// The statements that only hand names from file to file.
import type { ClauseFact } from "../model/facts.js";
import { linesFilledBy } from "../workspace/text.js";
import type { Captures } from "./captures.js";
import type { ParsedFile } from "./parsed-file.js";
import { spanOf } from "./source-text.js";

export function readImportStatements(
  text: string,
  captures: Captures,
): Pick<ParsedFile, "importStatements" | "importLines"> {
  const statements = captures.all("importStatement");
  const comments = new Set(captures.all("comment").map(({ node }) => node.startIndex));
  const spans = statements.map(({ node }) => spanOf(node));
  return {
    importLines: linesFilledBy(text, spans, (offset) => comments.has(offset)),
    importStatements: statements.map(({ node, variant }) => ({
      line: node.startPosition.row + 1,
      endLine: node.endPosition.row + 1,
      keyword: node.firstChild?.text ?? "",
      isExport: variant === "public",
    })),
  };
}

export function clausesOf({ imports, importStatements }: ParsedFile): ClauseFact[] {
  return imports.flatMap(({ path, member, alias, flags, line }) => {
    const statement = importStatements.find((each) => each.line <= line && line <= each.endLine);
    if (!statement) return [];
    const { keyword, isExport } = statement;
    const isUnnamed = flags.has("wildcard") || flags.has("unnamed") || alias === "_";
    // Code may know `os.path` or `gopkg.in/yaml.v3` by any of its words, and `a::b` or `A\B` only by the last.
    const taken = member ?? path.split(/::|\\/).at(-1);
    return {
      key: [keyword, path, member, alias, ...flags].join(" "),
      names: flags.has("wildcard") ? [] : (`${taken} ${alias ?? ""}`.match(/(?!_\b)[\p{L}_][\p{L}\p{N}_]*/gu) ?? []),
      isExport,
      importsUnnamed: isUnnamed,
      exportsUnnamed: isUnnamed && isExport,
    };
  });
}
