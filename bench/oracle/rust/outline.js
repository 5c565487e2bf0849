/**
 * Types, traits, functions and methods, with the `impl` blocks as rust-analyzer reads them.
 *
 * - A type's bases are the traits that an `impl` gives it, and a method's base is that trait's method of its name.
 * - A supertrait is an optional base, and so is the trait of an `impl` for a reference to a type.
 * - An `impl` that a macro writes is not seen.
 */
import { closest, declarationAt, lineOf } from "../lsp/syntax-trees.js";
import { withRustAnalyzer } from "./engine.js";

const TYPES = ["struct_item", "enum_item", "union_item", "trait_item"];
const FUNCTIONS = ["function_item", "function_signature_item"];

export const findOutline = (root) =>
  withRustAnalyzer(root, [], async (client, sources) => {
    const outline = Object.fromEntries([...sources.values()].map(({ file, tree }) => [file, declarationsIn(tree)]));
    for (const source of sources.values()) {
      const typeNamed = async (written) => {
        const name = finalName(written);
        const [place] = name ? await client.definitions(source.path, name.startPosition) : [];
        const file = sources.get(place?.path)?.file;
        const declaration = outline[file]?.find(({ kind, line }) => kind === "type" && line === place.position.row + 1);
        return declaration && { file, declaration };
      };
      await addSupertraits(source, typeNamed);
      await addImplementations(source, outline, typeNamed);
    }
    return outline;
  });

const baseAt = (file, { name, line }, optional) => ({ file, name, line, optional });

async function addSupertraits({ tree }, typeNamed) {
  for (const trait of tree.descendantsOfType("trait_item")) {
    for (const bound of trait.childForFieldName("bounds")?.namedChildren ?? []) {
      const [below, above] = [await typeNamed(trait.childForFieldName("name")), await typeNamed(bound)];
      if (below && above) below.declaration.bases.push(baseAt(above.file, above.declaration, true));
    }
  }
}

async function addImplementations({ file, tree }, outline, typeNamed) {
  for (const block of tree.descendantsOfType("impl_item")) {
    const trait = await typeNamed(block.childForFieldName("trait"));
    if (!trait) continue;
    const written = block.childForFieldName("type");
    const type = await typeNamed(written);
    type?.declaration.bases.push(baseAt(trait.file, trait.declaration, written.type === "reference_type"));
    const wanted = outline[trait.file].filter(({ scope }) => scope === trait.declaration.line);
    for (const method of outline[file].filter(({ scope }) => scope === lineOf(block))) {
      method.bases = wanted.filter(({ name }) => name === method.name).map((one) => baseAt(trait.file, one, false));
    }
  }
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
    return declarationAt(node, { kind, owner: ownerName?.text, around, isNested });
  });
}

/** Returns the `C` of `C`, `b::C`, `C<T>` or `&C`. */
function finalName(type) {
  if (!type || type.type === "type_identifier") return type;
  return finalName(type.childForFieldName("name") ?? type.childForFieldName("type"));
}
