/**
 * Types, traits, functions and methods, with the `impl` blocks as rust-analyzer reads them.
 *
 * - A type's bases are the traits that an `impl` gives it, and a method's base is that trait's method of its name.
 * - Optional bases are a supertrait, a trait that is derived, the trait of an `impl` for a reference, and any trait
 *   of the written name where the engine has no answer.
 * - An `impl` that a macro writes is not seen.
 */
import { closest, declarationAt, lineOf } from "../lsp/syntax-trees.js";
import { withRustAnalyzer } from "./engine.js";

const TYPES = ["struct_item", "enum_item", "union_item", "trait_item"];
const FUNCTIONS = ["function_item", "function_signature_item"];

export const findOutline = (root) =>
  withRustAnalyzer(root, [], async (client, sources) => {
    const outline = Object.fromEntries([...sources.values()].map(({ file, tree }) => [file, declarationsIn(tree)]));
    const types = Object.entries(outline).flatMap(([file, declarations]) =>
      declarations.filter(({ kind }) => kind === "type").map((declaration) => ({ file, declaration })),
    );
    const guessesAt = (name) =>
      types.filter(({ declaration }) => declaration.name === name?.text).map((type) => ({ ...type, isGuess: true }));
    for (const source of sources.values()) {
      const typesNamed = async (written) => {
        const name = finalName(written);
        const [place] = name ? await client.definitions(source.path, name.startPosition) : [];
        if (!place) return guessesAt(name);
        const home = sources.get(place.path)?.file;
        return types.filter(({ file, declaration }) => file === home && declaration.line === place.position.row + 1);
      };
      await addOptionalBases(source, outline, typesNamed, guessesAt);
      await addImplementations(source, outline, typesNamed);
    }
    return outline;
  });

const baseAt = (file, { name, line }, optional) => ({ file, name, line, optional: Boolean(optional) });

async function addOptionalBases({ file, tree }, outline, typesNamed, guessesAt) {
  for (const node of tree.descendantsOfType(TYPES)) {
    const derives = leadInOf(node).filter(({ text }) => /^#\[.*\bderive\(/s.test(text));
    const bases = derives.flatMap((derive) => derive.descendantsOfType("identifier")).flatMap(guessesAt);
    for (const bound of node.childForFieldName("bounds")?.namedChildren ?? []) bases.push(...(await typesNamed(bound)));
    const type = outline[file].find(({ line }) => line === lineOf(node.childForFieldName("name")));
    type.bases.push(...bases.map((base) => baseAt(base.file, base.declaration, true)));
  }
}

async function addImplementations({ file, tree }, outline, typesNamed) {
  for (const block of tree.descendantsOfType("impl_item")) {
    const written = block.childForFieldName("type");
    for (const trait of await typesNamed(block.childForFieldName("trait"))) {
      for (const { declaration, isGuess } of await typesNamed(written)) {
        const optional = trait.isGuess || isGuess || written.type === "reference_type";
        declaration.bases.push(baseAt(trait.file, trait.declaration, optional));
      }
      const wanted = outline[trait.file].filter(({ scope }) => scope === trait.declaration.line);
      for (const method of outline[file].filter(({ scope }) => scope === lineOf(block))) {
        const namesakes = wanted.filter(({ name }) => name === method.name);
        method.bases.push(...namesakes.map((one) => baseAt(trait.file, one, trait.isGuess)));
      }
    }
  }
}

/** An item's attributes and doc comments come before it in the tree, and not inside it. */
function leadInOf({ previousNamedSibling: before }) {
  const isLeadIn = before?.type === "attribute_item" || before?.childForFieldName("doc");
  return isLeadIn ? [...leadInOf(before), before] : [];
}

function declarationsIn(tree) {
  return tree.descendantsOfType([...TYPES, ...FUNCTIONS]).map((node) => {
    const around = closest(node.parent, ...FUNCTIONS, "impl_item", "trait_item", "mod_item");
    const isMember = ["impl_item", "trait_item"].includes(around?.type);
    const ownerType = isMember ? (around.childForFieldName("type") ?? around.childForFieldName("name")) : undefined;
    const ownerName = finalName(ownerType);
    const kind = TYPES.includes(node.type) ? "type" : isMember ? "method" : "function";
    // A method of a tuple or a slice has no `Owner.name` to be asked by.
    const isNested = Boolean(closest(node.parent, ...FUNCTIONS, "mod_item")) || (isMember && !ownerName);
    const start = lineOf(leadInOf(node)[0] ?? node);
    return { ...declarationAt(node, { kind, owner: ownerName?.text, around, isNested }), start };
  });
}

/** Returns the `C` of `C`, `b::C`, `C<T>` or `&C`. */
function finalName(type) {
  if (!type || type.type === "type_identifier") return type;
  return finalName(type.childForFieldName("name") ?? type.childForFieldName("type"));
}
