import { dottedName, isExportsObject, namingToken, type SyntaxNode, unwrap } from "../syntax/nodes.js";
import type { IndexedDeclaration, Questions } from "./questions.js";

/**
 * What the file of a member such as `{ cb: real }` assigns to it besides: one entry for each assignment, which is
 * empty where the value is not written out, as in destructuring.
 */
export function laterValuesOf(member: IndexedDeclaration, questions: Questions): (SyntaxNode | undefined)[] {
  const { path, index, outline } = member;
  const targets = outline.rivalWrites.get(index)?.map((rival) => questions.nodeAt({ path, index: rival }));
  if (!targets) return [];
  const node = questions.nodeAt(member);
  const holder = node.left
    ? holderName(node.left.expression)
    : holderName(node.parent.parent.left ?? node.parent.parent.name);
  const symbols = questions.symbolsAt(targets.map((target) => namingToken(target) ?? target));
  return targets
    .filter((target, at) => {
      const symbol = symbols[at];
      const places = symbol ? questions.placesOf(symbol) : [];
      if (places.some((place) => place.path === path && place.index === index)) return true;
      // The compiler loses the member behind a cast to `any`, and on a prototype.
      return holder !== undefined && holderName(target.expression) === holder && places.length === 0;
    })
    .map((target) => (target.parent.left === target ? target.parent.right : undefined));
}

function holderName(holder: SyntaxNode | undefined): string | undefined {
  return isExportsObject(holder) ? "exports" : dottedName(unwrap(holder));
}
