import { closest, lineOf, nodeAt, targetAt } from "../lsp/syntax-trees.js";
import { createClassLookup } from "./class-names.js";

const DECLARATIONS = [
  "function_definition",
  "method_declaration",
  "class_declaration",
  "property_element",
  "property_promotion_parameter",
];

export function createTargetResolver(client, sources) {
  const classesNamed = createClassLookup(sources);

  return async (source, { name, callee, isConstruction, isVariable }) => {
    if (!name) return { answered: false, targets: [] };
    if (isVariable) return { answered: true, targets: closureHeldBy(source, callee) };
    const places = await client.definitions(source.path, name.startPosition);
    if (isConstruction && callee.type !== "parenthesized_expression") {
      // Classes that share a full name, as fixtures do, leave a choice.
      const [first, ...alternatives] = classesNamed(source, callee);
      return { answered: true, targets: first ? [{ ...first, alternatives }] : [] };
    }
    const targets = places
      .filter((place) => sources.has(place.path))
      .flatMap((place) => declaredAt(sources.get(place.path), place.position, name));
    return { answered: places.length > 0, targets };
  };
}

function declaredAt(home, position, calledName) {
  const node = nodeAt(home, position);
  if (node.type === "comment") {
    return [{ file: home.file, name: calledName.text, lines: [position.row + 1], optional: true }];
  }
  const name = closest(node, ...DECLARATIONS)?.childForFieldName("name");
  if (!name) return [];
  const target = targetAt(home, name);
  return [name.type === "variable_name" ? withOptionalSigil(target) : target];
}

/** The contract does not say whether a variable's name keeps its `$`. */
const withOptionalSigil = (target) => ({ ...target, name: target.name.slice(1), alternatives: [target] });

function closureHeldBy(source, variable) {
  const scope = closest(variable, "function_definition", "method_declaration") ?? source.tree;
  const lines = scope
    .descendantsOfType(["anonymous_function", "arrow_function"])
    .filter(({ parent }) => parent.childForFieldName("left")?.text === variable.text)
    .map(({ parent }) => lineOf(parent));
  return lines.length > 0 ? [withOptionalSigil({ ...targetAt(source, variable, true), lines })] : [];
}
