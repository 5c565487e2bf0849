import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { Language, Parser } from "web-tree-sitter";

/** Maps each file's absolute path to `{ file, path, text, tree }`, where `tree` is the root node. */
export async function parseFiles(language, root, files) {
  await Parser.init();
  const grammar = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${language}.wasm`);
  const parser = new Parser().setLanguage(await Language.load(grammar));
  return new Map(
    files.map((file) => {
      const absolutePath = path.join(root, file);
      const text = readFileSync(absolutePath, "utf8");
      return [absolutePath, { file, path: absolutePath, text, tree: parser.parse(text).rootNode }];
    }),
  );
}

export const lineOf = (node) => node.startPosition.row + 1;

export const nodeAt = ({ tree }, { row, column }) =>
  tree.descendantForPosition({ row, column }, { row, column: column + 1 });

export function closest(node, ...types) {
  return !node || types.includes(node.type) ? node : closest(node.parent, ...types);
}

export const targetAt = ({ file }, name, optional = false) => ({
  file,
  name: name.text,
  lines: [lineOf(name)],
  optional,
});

/** The part of an outline's declaration that the syntax alone gives. */
export function declarationAt(node, { kind, owner, around, isNested }) {
  const name = node.childForFieldName("name");
  const lines = { start: lineOf(node), line: lineOf(name), end: node.endPosition.row + 1 };
  const scope = around ? lineOf(around.childForFieldName("name") ?? around) : 0;
  return { name: name.text, kind, owner, scope, isNested, ...lines, bases: [] };
}
