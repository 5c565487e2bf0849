/** The engine answers `new X` with a constructor, perhaps an inherited one, so PHP's name rules must find X itself. */
import { closest, targetAt } from "../lsp/syntax-trees.js";

/** Returns a function from a class's name as written to the repository's classes of that name. */
export function createClassLookup(sources, declarationTypes = ["class_declaration"]) {
  const classes = new Map();
  for (const source of sources.values()) {
    for (const declaration of source.tree.descendantsOfType(declarationTypes)) {
      const name = declaration.childForFieldName("name");
      const key = qualify(namespaceOf(name), name.text);
      classes.set(key, [...(classes.get(key) ?? []), targetAt(source, name)]);
    }
  }
  return function classesNamed(source, written) {
    const word = written.text.toLowerCase();
    if (!["self", "static", "parent"].includes(word)) return classes.get(fullName(written)) ?? [];
    const owner = closest(written, "declaration_list", "enum_declaration_list")?.parent;
    if (word === "parent") {
      const base = owner?.children.find(({ type }) => type === "base_clause");
      return base ? classesNamed(source, base.firstNamedChild) : [];
    }
    const name = owner?.childForFieldName("name");
    // In a trait, `self` is whichever class uses the trait.
    return name ? [targetAt(source, name, owner.type === "trait_declaration")] : [];
  };
}

const namespaceOf = (node) =>
  node.tree.rootNode.children.findLast(
    ({ type, startIndex }) => type === "namespace_definition" && startIndex < node.startIndex,
  );

const normalize = (...parts) => parts.filter(Boolean).join("\\").replace(/^\\/, "").toLowerCase();

const qualify = (namespace, ...parts) => normalize(namespace?.childForFieldName("name")?.text, ...parts);

function fullName(written) {
  const [head, ...rest] = written.text.toLowerCase().split("\\");
  if (head === "") return normalize(...rest);
  const namespace = namespaceOf(written);
  if (head === "namespace") return qualify(namespace, ...rest);
  const imported = written.tree.rootNode
    .descendantsOfType("namespace_use_clause")
    .filter((clause) => namespaceOf(clause)?.id === namespace?.id)
    .map(readImport)
    .find(({ alias, isClass }) => isClass && alias === head);
  return imported ? normalize(imported.name, ...rest) : qualify(namespace, head, ...rest);
}

function readImport(clause) {
  const statement = closest(clause, "namespace_use_declaration");
  const prefix = clause.parent.type === "namespace_use_group" && statement.firstNamedChild.text;
  const name = normalize(prefix, clause.firstNamedChild.text);
  return {
    name,
    alias: clause.childForFieldName("alias")?.text.toLowerCase() ?? name.split("\\").at(-1),
    isClass: !clause.childForFieldName("type") && !statement.childForFieldName("type"),
  };
}
