import { closest, nodeAt, targetAt } from "../lsp/syntax-trees.js";
import { declaresItem } from "./macro-tokens.js";

const DECLARATIONS = /_item$|^(enum_variant|field_declaration|macro_definition)$/;

export async function resolveTargets(client, sources, source, name) {
  const places = await client.definitions(source.path, name.startPosition);
  const answers = places.map(async (place) => {
    const home = sources.get(place.path);
    if (!home) return [];
    const node = nodeAt(home, place.position);
    // `Self(...)` leads to the type in the head of the impl, and from there to the struct.
    const implemented = name.text === "Self" && closest(node, "impl_item")?.childForFieldName("type");
    if (implemented) return (await resolveTargets(client, sources, home, implemented)).targets;
    const standing = standingOf(node);
    return standing ? [targetAt(home, node, standing === "optional")] : [];
  });
  // A file that belongs to several crates is answered once for each.
  const targets = new Map((await Promise.all(answers)).flat().map((target) => [JSON.stringify(target), target]));
  return { answered: places.length > 0, targets: [...targets.values()] };
}

function standingOf(name) {
  const { parent } = name;
  // A derived method leads to the attribute that derives it.
  if (!parent || !/^[\p{L}_][\p{L}\d_#]*$/u.test(name.text) || closest(name, "attribute")) return undefined;
  if (parent.type.startsWith("token_")) return declaresItem(name) ? "symbol" : "optional";
  if (DECLARATIONS.test(parent.type) && parent.childForFieldName("name")?.equals(name)) return "symbol";
  return parent.childForFieldName("value")?.type === "closure_expression" ? "optional" : undefined;
}
