// Go has no `implements` keyword, so the edges are derived from method sets.

import { getOrCreate } from "../../model/collections.js";
import type { EdgeFact } from "../../model/facts.js";
import type { Resolution } from "../../model/graph.js";
import { type Declaration, isNamed, type ParsedFile, TYPE_KINDS } from "../../syntax/parsed-file.js";
import { onlyDeclarationOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { type MethodSet, MethodSets, PARAMETER_MARK } from "./method-sets.js";
import type { GoDetail } from "./shapes.js";
import { STANDARD_INTERFACES, type Type } from "./standard-interfaces.js";

const needKey = (name: string): string => `interface with ${name}`;

/** One thing that a type must have to satisfy an interface: a method, or else all of an embedded interface. */
function firstNeedOf({ inner, bases }: Declaration): string | undefined {
  const method = [...(inner?.bindings.values() ?? [])].flat().find((each) => each.is === "declaration");
  const embedded = bases.map(({ type }) => type).find(isNamed)?.name;
  return method ? method.name : embedded;
}

/** A type need look only at the interfaces whose first need it meets. */
export function interfaceKeysOf({ declarations }: ParsedFile): string[] {
  return declarations.flatMap((each) => (each.kind === "interface" ? (firstNeedOf(each) ?? []) : [])).map(needKey);
}

export function satisfactionEdges(file: ParsedFile, resolver: Resolver): EdgeFact[] {
  const sets = new MethodSets(resolver);
  const known = new Map<string, Map<Declaration, Resolution>>();
  const satisfiedBy = (type: Declaration): Map<Declaration, Resolution> =>
    getOrCreate(known, type.id, () => interfacesSatisfiedBy(sets.of(type), sets, resolver));
  const receiverOf = ({ extension }: Declaration): Declaration | undefined =>
    extension && onlyDeclarationOf(resolver.typeNamedBy(extension.type));

  const edges: EdgeFact[] = [];
  for (const declaration of file.declarations) {
    const isType =
      TYPE_KINDS.has(declaration.kind) && declaration.kind !== "interface" && !declaration.flags.has("alias");
    const type = isType ? declaration : receiverOf(declaration);
    const { id, line } = declaration;
    for (const [wanted, resolution] of type ? satisfiedBy(type) : []) {
      if (isType) edges.push({ kind: "implements", from: id, to: wanted.id, line, resolution });
      for (const [name, { declaration: to }] of sets.of(wanted).methods) {
        const from = isType ? sets.of(declaration).methods.get(name)?.declaration : declaration;
        const receiver = from && receiverOf(from);
        if (!to || !receiver || from.name !== to.name) continue;
        // A method's own file links it, unless it meets the interface only once it is promoted.
        if (isType && (receiver.id === id || satisfiedBy(receiver).has(wanted))) continue;
        edges.push({ kind: "overrides", from: from.id, to: to.id, line, resolution });
      }
    }
  }
  return edges;
}

function interfacesSatisfiedBy(has: MethodSet, sets: MethodSets, { reader }: Resolver): Map<Declaration, Resolution> {
  const satisfied = new Map<Declaration, Resolution>();
  const standard = Object.entries(STANDARD_INTERFACES)
    .filter(
      ([, methods]) => Object.keys(methods).length > 0 && Object.keys(methods).every((name) => has.methods.has(name)),
    )
    .map(([name]) => name);
  const needs = new Set([
    ...[...has.methods.keys()].map((name) => name.replace(/ .*/, "")),
    ...[...standard, ...has.foreign].map((name) => name.replace(/.*\./, "")),
  ]);
  for (const need of needs) {
    for (const wanted of reader.filesProviding(needKey(need)).flatMap(({ declarations }) => declarations)) {
      if (wanted.kind !== "interface" || firstNeedOf(wanted) !== need || (wanted.detail as GoDetail).listsTypes)
        continue;
      const resolution = compare(has, sets.of(wanted));
      if (!resolution) continue;
      satisfied.set(wanted, resolution);
      needs.add(wanted.name);
    }
  }
  return satisfied;
}

function compare(has: MethodSet, wanted: MethodSet): Resolution | undefined {
  let isPartial = false;
  const chosen = new Map<string, string>();
  const matches = (given: Type | undefined, asked: Type): boolean => {
    if (given === undefined) return false;
    // A generic type satisfies it for some type arguments only.
    if (typeof given === "string" && given.startsWith(PARAMETER_MARK) && !String(asked).startsWith(PARAMETER_MARK)) {
      isPartial = true;
      return true;
    }
    if (typeof asked !== "string")
      return (
        typeof given !== "string" &&
        given.length === asked.length &&
        asked.every((each, at) => matches(given[at], each))
      );
    if (!asked.startsWith(PARAMETER_MARK)) return given === asked;
    if (!chosen.has(asked)) chosen.set(asked, JSON.stringify(given));
    return chosen.get(asked) === JSON.stringify(given);
  };
  if (![...wanted.methods].every(([name, { type }]) => matches(has.methods.get(name)?.type, type))) return undefined;
  if ([...wanted.foreign].every((name) => has.foreign.has(name))) return isPartial ? "inferred" : "exact";
  return wanted.methods.size > 0 ? "inferred" : undefined;
}
