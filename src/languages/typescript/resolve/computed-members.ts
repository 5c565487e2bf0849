import { SyntaxKind as Kind } from "typescript/ast";
import { TypeFlags } from "typescript/sync";
import type { SyntaxNode } from "../syntax/nodes.js";
import type { Declared } from "../syntax/outline.js";
import type { ComputedSite } from "../syntax/sites.js";
import type { EngineSymbol, Questions, Type } from "./questions.js";
import type { LostName, TargetFinder, Targets } from "./targets.js";

export interface ComputedTargets {
  readonly site: ComputedSite;
  readonly found: readonly Targets[];
  readonly lost: readonly LostName[];
}

const ANY_NAME = TypeFlags.Any | TypeFlags.String | TypeFlags.TemplateLiteral | TypeFlags.StringMapping;
const ONE_NAME = TypeFlags.StringLiteral | TypeFlags.NumberLiteral;
const CALLABLE = /^(function|method|class|field|variable)$/;

/**
 * Resolves `table[key]` to every member that the key's type allows, as a call on a union goes to every part. `open` are
 * the sites whose key may be any name.
 */
export function resolveComputed(
  sites: readonly ComputedSite[],
  keyTypes: readonly Type[],
  questions: Questions,
  finder: TargetFinder,
): { resolved: ComputedTargets[]; open: ComputedSite[] } {
  const open: ComputedSite[] = [];
  const telling = sites.flatMap((site, at) => {
    const keys = partsOf(keyTypes[at], questions);
    const isAnyName = keys.some(({ flags }) => flags & ANY_NAME);
    const isOpen = site.isCall && isAnyName;
    const literals = keys.filter(({ flags }) => flags & (ONE_NAME | TypeFlags.UniqueESSymbol));
    // `keyof this` leaves out what subclasses add.
    if (isAnyName || (literals.length > 1 && site.access.expression?.kind === Kind.ThisKeyword)) open.push(site);
    return isOpen || literals.length > 0 ? [{ site, literals, isOpen }] : [];
  });
  const receivers = questions.typesAt(telling.map(({ site }) => site.access.expression as SyntaxNode));
  const resolved = telling.map(({ site, literals, isOpen }, at) => {
    const type = receivers[at];
    const resolve = (member: EngineSymbol): Targets =>
      finder.ofSymbol(member, "value", site.isCall ? "final" : "first");
    const symbolKeys = literals
      .filter(({ flags }) => flags & TypeFlags.UniqueESSymbol)
      .map(({ escapedName }) => escapedName);
    const all =
      isOpen || symbolKeys.length > 0 ? partsOf(type, questions).flatMap((part) => questions.allMembersOf(part)) : [];
    const names = literals.filter(({ flags }) => flags & ONE_NAME).map(({ value }) => String(value));
    const named = questions.membersOf(names.map((name) => ({ type, name })));
    const found = [...named.flat(), ...all.filter(({ escapedName }) => symbolKeys.includes(escapedName))].map(resolve);
    if (!site.isCall) return { site, found, lost: [] };
    // A key that can be any string gives no edge, but no member of the receiver is then known to be uncalled.
    const possible = isOpen
      ? all.flatMap((member) => resolve(member).targets).filter(({ kind }) => CALLABLE.test(kind))
      : [];
    const missing = names
      .filter((_, position) => named[position]?.length === 0)
      .map((name) => ({ name, member: true }));
    return { site, found, lost: [...missing, ...found.flatMap(({ lost }) => lost), ...possible.map(asLost)] };
  });
  return { resolved, open };
}

const asLost = ({ name, kind }: Declared): LostName => ({ name, member: kind === "method" || kind === "field" });

/** The parts of a union; a generic type counts as what it is constrained to. */
export function partsOf(type: Type | undefined, questions: Questions): readonly Type[] {
  const known = type && type.flags & TypeFlags.Instantiable ? (questions.checker.constraintOf(type)() ?? type) : type;
  return known === undefined ? [] : questions.askParts(known)();
}
