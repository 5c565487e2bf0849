// A framework's config is code, which is never run. What it spells out is read, and the rest counts as not set.
import { SyntaxKind as Kind } from "typescript/ast";
import { joinPaths } from "../../../model/paths.js";
import { declaredName, isExportsObject, isStringLike, namingToken, type SyntaxNode, unwrap } from "../syntax/nodes.js";

export type Data = string | number | boolean | undefined | readonly Data[] | DataObject;
export interface DataObject {
  readonly [key: string]: Data;
}

/** Starts a path that the config builds from its own folder, as `resolve(__dirname, "lib")` does. */
export const HERE = "\0";
const BUILDS_PATH = /^(resolve|join|fileURLToPath|URL)$/;
/** Constants can form a cycle. */
const MAX_DEPTH = 12;

export const asObject = (data: Data): DataObject =>
  typeof data === "object" && !Array.isArray(data) ? (data as DataObject) : {};
export const asList = (data: Data): readonly Data[] => (Array.isArray(data) ? data : data === undefined ? [] : [data]);
export const asText = (data: Data): string | undefined => (typeof data === "string" ? data : undefined);

/** The project path that a config in `folder` means. */
export const pathFrom = (folder: string, written: string): string =>
  joinPaths(folder, `./${written.replace(HERE, "")}`);

/** What a file exports by default, also through a call such as `defineConfig({ … })`. */
export function exportedData(file: SyntaxNode): DataObject {
  const constants = new Map<string | undefined, SyntaxNode | undefined>();
  let exported: SyntaxNode | undefined;
  file.forEachChild(({ kind, declarationList, expression }) => {
    for (const { name, initializer } of declarationList?.declarations ?? []) constants.set(name?.text, initializer);
    if (kind === Kind.ExportAssignment) exported = expression;
    else if (isExportsObject(expression?.left)) exported = expression?.right;
  });

  function dataOf(written: SyntaxNode | undefined, depth: number): Data {
    const node = unwrap(written);
    if (!node || depth > MAX_DEPTH) return undefined;
    const inner = (each: SyntaxNode | undefined): Data => dataOf(each, depth + 1);
    if (isStringLike(node)) return node.text;
    switch (node.kind) {
      case Kind.TrueKeyword:
      case Kind.FalseKeyword:
        return node.kind === Kind.TrueKeyword;
      case Kind.NumericLiteral:
        return Number(node.text);
      case Kind.Identifier:
        return inner(constants.get(node.text));
      case Kind.ArrayLiteralExpression:
        return [...(node.elements ?? [])].flatMap((each) =>
          each.kind === Kind.SpreadElement ? asList(inner(each.expression)) : [inner(each)],
        );
      case Kind.ObjectLiteralExpression:
        return Object.fromEntries(
          [...(node.properties ?? [])].flatMap((entry) =>
            entry.kind === Kind.SpreadAssignment
              ? Object.entries(asObject(inner(entry.expression)))
              : [[declaredName(entry.name), inner(entry.initializer ?? entry.name)]],
          ),
        );
      case Kind.CallExpression:
      case Kind.NewExpression: {
        const name = namingToken(node.expression)?.text ?? "";
        const given = [...(node.arguments ?? [])].map(inner);
        if (name.startsWith("define")) return given[0];
        const parts = given.flatMap((each) => asText(each)?.replace(HERE, "") ?? []);
        return BUILDS_PATH.test(name) && parts.length > 0 ? HERE + parts.join("/") : undefined;
      }
      default:
        return undefined;
    }
  }
  return asObject(dataOf(exported, 0));
}
