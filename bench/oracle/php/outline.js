/** Classes, functions and methods, with bases by PHP's rules for names. To use a trait is optionally to extend it. */
import { closest, declarationAt, parseFiles } from "../lsp/syntax-trees.js";
import { withOverridesByName } from "../overrides-by-name.js";
import { listSourceFiles } from "../repository-files.js";
import { createClassLookup } from "./class-names.js";
import { isSourcePath } from "./expected-calls.js";

const TYPES = ["class_declaration", "interface_declaration", "trait_declaration", "enum_declaration"];
const FUNCTIONS = ["function_definition", "method_declaration"];

export async function findOutline(root) {
  const sources = await parseFiles("php", root, listSourceFiles(root, isSourcePath));
  const classesNamed = createClassLookup(sources, TYPES);
  const outlineOf = (source) =>
    source.tree.descendantsOfType([...TYPES, ...FUNCTIONS]).map((node) => {
      const around = closest(node.parent, ...TYPES, ...FUNCTIONS, "anonymous_class");
      const owner = node.type === "method_declaration" ? around?.childForFieldName("name")?.text : undefined;
      const isNested = Boolean(closest(node.parent, ...FUNCTIONS));
      return {
        ...declarationAt(node, { kind: kindOf(node, owner), owner, around, isNested }),
        isApart: node.children.some(({ text }) => text === "private"),
        bases: basesOf(node, (name) => classesNamed(source, name)),
      };
    });
  return withOverridesByName(Object.fromEntries([...sources.values()].map((one) => [one.file, outlineOf(one)])));
}

function kindOf(node, owner) {
  if (TYPES.includes(node.type)) return "type";
  if (node.type === "function_definition") return "function";
  return owner && node.childForFieldName("name").text !== "__construct" ? "method" : "other";
}

function basesOf(node, classesNamed) {
  const clauses = [...node.namedChildren, ...(node.childForFieldName("body")?.namedChildren ?? [])];
  return clauses
    .filter(({ type }) => ["base_clause", "class_interface_clause", "use_declaration"].includes(type))
    .flatMap((clause) =>
      clause.namedChildren
        .filter(({ type }) => type.endsWith("name"))
        .flatMap((written) =>
          classesNamed(written).map(({ file, name, lines }, _, namesakes) => ({
            file,
            name,
            line: lines[0],
            optional: clause.type === "use_declaration" || namesakes.length > 1,
          })),
        ),
    );
}
