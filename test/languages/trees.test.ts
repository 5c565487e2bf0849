// Flat trees and their matcher stand in for tree-sitter's own nodes and queries, so they must say the same.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Language, Parser as TheirParser, Query as TheirQuery } from "web-tree-sitter";
import { packTree, unpackTree } from "../../src/syntax/tree/packed-tree.js";
import { Parser } from "../../src/syntax/tree/parser.js";
import { Query } from "../../src/syntax/tree/query.js";

const runtime = () => readFileSync("node_modules/web-tree-sitter/tree-sitter.wasm");
const EXTENSIONS = {
  cpp: "c|h|cc|cpp|hpp",
  csharp: "cs",
  go: "go",
  java: "java",
  kotlin: "kt",
  php: "php",
  python: "py",
  ruby: "rb",
  rust: "rs",
  swift: "swift",
  tsx: "tsx",
  typescript: "ts",
};
const MOST_SAMPLES = 6;

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const exists = (path) => existsSync(new URL(`../../${path}`, import.meta.url));

/** The files of the projects that the other tests write. */
const FIXTURES = readdirSync(new URL("..", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.ts"))
  .sort()
  .flatMap((path) => [...String(read(`test/${path}`)).matchAll(/-- (\S+) --\n((?:(?!^-- )(?:[^`\\]|\\.))*)/gm)])
  .map(([, path, text]) => ({ path, text: text.replace(/\\([\\`$])/g, "$1") }));

/** The longest fixtures, and each again with a piece cut out and with letters that take two units. */
function samplesOf(name) {
  const texts = FIXTURES.filter(({ path }) => new RegExp(`\\.(${EXTENSIONS[name]})$`).test(path))
    .map(({ text }) => text)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_SAMPLES);
  expect(texts.length).toBeGreaterThan(0);
  const broken = (text) => `${text.slice(0, text.length / 2)}𝒳é${text.slice(text.length / 2 + 9)}`;
  return ["", ...texts, ...texts.map(broken)];
}

function wasmOf(name) {
  const newer = `node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name.replace("csharp", "c-sharp")}.wasm`;
  return read(exists(newer) ? newer : `node_modules/tree-sitter-wasms/out/tree-sitter-${name}.wasm`);
}

const labelOf = (node) => node && `${node.type} ${node.startIndex}-${node.endIndex}`;
const VALUES = ["startPosition", "endPosition", "isNamed", "isExtra", "isMissing", "isError", "hasError"];
const NEIGHBOURS = ["firstChild", "firstNamedChild", "lastChild", "lastNamedChild"];
const SIBLINGS = ["parent", "previousSibling", "previousNamedSibling", "nextSibling"];

function describeTree(node, fields) {
  // tree-sitter finds a node's siblings by their offsets, and so passes over those that hold no text.
  const isPlain = node.parent?.children.every(({ startIndex, endIndex }) => startIndex < endIndex);
  const inFields = node.childCount === 0 || node.hasError ? [] : fields;
  const line = JSON.stringify([
    labelOf(node),
    VALUES.map((name) => node[name]),
    [...NEIGHBOURS, ...(isPlain ? SIBLINGS : [])].map((name) => labelOf(node[name])),
    node.namedChildren.map(labelOf),
    inFields.flatMap((field) => {
      const found = node.childForFieldName(field);
      const all = found ? node.childrenForFieldName(field) : [];
      // Under a node that has an alias, tree-sitter may find a grandchild.
      const first = !found || found.parent.id === node.id ? found : all[0];
      return first ? [field, labelOf(first), all.map(labelOf)] : [];
    }),
  ]);
  return [line, ...node.children.flatMap((child) => describeTree(child, fields))];
}

test.each(Object.keys(EXTENSIONS))("the nodes and the matches of %s are those of tree-sitter", async (name) => {
  const parser = await Parser.load(wasmOf(name), runtime);
  const language = await Language.load(wasmOf(name));
  const theirParser = new TheirParser().setLanguage(language);
  const source = exists(`grammars/${name}`) ? String(read(`grammars/${name}/facts.scm`)) : "(identifier) @name";
  const [query, theirQuery] = [new Query(parser.vocabulary, source), new TheirQuery(language, source)];
  const fields = [...parser.vocabulary.fields.keys()];
  for (const text of samplesOf(name)) {
    const [tree, theirs] = [parser.parse(text), theirParser.parse(text).rootNode];
    expect.soft(describeTree(tree.rootNode, fields)).toEqual(describeTree(theirs, fields));
    expect(unpackTree(packTree(tree)).rows.join()).toBe(tree.rows.join());
    const matches = new Set();
    const found = [...query.match(tree)];
    while (found.length > 0) {
      const { index, captures, properties } = query.patterns[found.shift()];
      const nodes = found
        .splice(0, captures.length)
        .flatMap((id, slot) => (id < 0 ? [] : `${captures[slot]} ${labelOf(tree.node(id))}`));
      matches.add(`${index} ${nodes} ${properties}`);
    }
    const theirMatches = theirQuery.matches(theirs).map(({ patternIndex, captures, setProperties = {} }) => {
      const nodes = captures.map(({ name, node }) => `${name} ${labelOf(node)}`);
      return `${patternIndex} ${nodes} ${Object.keys(setProperties)}`;
    });
    expect.soft([...matches].sort()).toEqual([...new Set(theirMatches)].sort());
  }
});

test.each([
  ["(call (identifier)* @name)", "line 1 of the query has * where"],
  ["(call)\n((comment) (call))", "line 2 of the query has ( where"],
  ["(call", "has its end where"],
  ["(cal) @call", 'names "cal"'],
  ['((call) @call (#any-of? @call "a"))', "uses #any-of?"],
  ['((call) @call (#eq? @name "a"))', "tests @name"],
])("the query %j is refused", async (source, message) => {
  const { vocabulary } = await Parser.load(wasmOf("python"), runtime);
  expect(() => new Query(vocabulary, source)).toThrow(message);
});
