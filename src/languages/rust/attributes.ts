import type { Node } from "../../syntax/tree/tree.js";

function attributesOf(item: Node): Node[] {
  const attributes: Node[] = [];
  for (let before = item.previousNamedSibling; before; before = before.previousNamedSibling) {
    if (before.type === "attribute_item" && before.firstNamedChild) attributes.push(before.firstNamedChild);
    else if (!before.isExtra) break;
  }
  return attributes;
}

/** The file or folder that `#[path]` gives a module. */
export function pathAttributeOf(definition: Node): string | undefined {
  if (definition.type !== "mod_item") return undefined;
  return attributesOf(definition).flatMap(({ text }) => text.match(/^path\s*=\s*"([^"]*)"/)?.[1] ?? [])[0];
}

/** Whether a `#[cfg]` turns an item off when every feature and `cfg(test)` are on, whatever the platform. */
export function isDormant(item: Node): boolean {
  return attributesOf(item).some((attribute) => {
    const condition = attribute.firstNamedChild?.text === "cfg" && attribute.childForFieldName("arguments");
    return condition && truthsIn(condition)[0] === false;
  });
}

/** The value of each predicate in a list, or nothing for one that depends on the platform. */
function truthsIn(list: Node): (boolean | undefined)[] {
  return list.namedChildren
    .flatMap((each) => (each?.type === "identifier" ? [each] : []))
    .map(({ text, nextSibling }) => {
      if (nextSibling?.type !== "token_tree") return /^(feature|test|debug_assertions)$/.test(text) || undefined;
      const truths = truthsIn(nextSibling);
      if (text === "not") return truths[0] === undefined ? undefined : !truths[0];
      const decisive = text === "any";
      return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
    });
}
