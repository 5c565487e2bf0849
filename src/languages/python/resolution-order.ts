import { getOrCreate } from "../../model/collections.js";
import { type Declaration, isNamed } from "../../syntax/parsed-file.js";
import { onlyDeclarationOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";

/** A class of the project, or the name of one whose members are not known. */
type Ancestor = Declaration | string;

const WITHOUT_MEMBERS = /^(object|Generic|Protocol|ABC)$/;
const keyOf = (ancestor: Ancestor): string => (typeof ancestor === "string" ? ancestor : ancestor.id);
const known = new WeakMap<Resolver, Map<Declaration, readonly Ancestor[]>>();

/** The order in which Python searches a class and its bases: the C3 linearisation. */
export function resolutionOrder(type: Declaration, resolver: Resolver): readonly Ancestor[] {
  const orders = getOrCreate(known, resolver, () => new Map<Declaration, readonly Ancestor[]>());
  const found = orders.get(type);
  if (found) return found;
  orders.set(type, [type]);
  const bases = type.bases.flatMap(({ type: written }): Ancestor[] => {
    const meaning = resolver.typeNamedBy(written);
    const name = isNamed(written) ? written.name : "?";
    const base = meaning.sure ? onlyDeclarationOf(meaning) : undefined;
    return base ? [base] : WITHOUT_MEMBERS.test(name) ? [] : [name];
  });
  const above = bases.map((base) => (typeof base === "string" ? [base] : resolutionOrder(base, resolver)));
  const order = [type, ...(above.length === 1 ? (above[0] as Ancestor[]) : merge([...above, bases]))];
  orders.set(type, order);
  return order;
}

/** Whether a class has a base outside the project whose name fits. */
export const hasForeignBase = (type: Declaration, name: RegExp, resolver: Resolver): boolean =>
  resolutionOrder(type, resolver).some((each) => typeof each === "string" && name.test(each));

function merge(given: readonly (readonly Ancestor[])[]): Ancestor[] {
  const merged: Ancestor[] = [];
  for (let lists = given.filter((list) => list.length > 0); lists.length > 0; ) {
    const heads = lists.map((list) => list[0] as Ancestor);
    const isLater = (head: Ancestor): boolean =>
      lists.some((list) => list.slice(1).some((each) => keyOf(each) === keyOf(head)));
    // Python refuses bases that have no consistent order, and any will do for such a class.
    const next = heads.find((head) => !isLater(head)) ?? (heads[0] as Ancestor);
    merged.push(next);
    lists = lists.map((list) => list.filter((each) => keyOf(each) !== keyOf(next))).filter((list) => list.length > 0);
  }
  return merged;
}
