// Go has no `implements` keyword, so the edges are derived from method sets.

import { append, getOrCreate } from "../../model/collections.js";
import type { EdgeFact } from "../../model/facts.js";
import type { Resolution } from "../../model/graph.js";
import { type Declaration, isNamed, type ParsedFile, TYPE_KINDS } from "../../syntax/parsed-file.js";
import { hashOf } from "../../workspace/text.js";
import type { Resolver } from "../parsed/resolver.js";
import { type MethodSet, MethodSets, membersWrittenIn, methodNameOf, PARAMETER_MARK } from "./method-sets.js";
import type { Packages } from "./packages.js";
import type { GoDetail } from "./shapes.js";
import { STANDARD_INTERFACES, type Type } from "./standard-interfaces.js";

const needKey = (name: string): string => `interface with ${name}`;

/** An interface, with the methods that it spells out. */
interface Candidate {
  readonly declaration: Declaration;
  readonly names: readonly string[];
}

const candidatesByFile = new WeakMap<ParsedFile, ReadonlyMap<string, readonly Candidate[]>>();
const STANDARD_NEEDS = Object.entries(STANDARD_INTERFACES)
  .map(([name, methods]) => ({ name, methods: Object.keys(methods) }))
  .filter(({ methods }) => methods.length > 0);

/** A file's interfaces, by one thing that a type must have to satisfy each: a method, or else all of an embedded interface. */
function candidatesIn(file: ParsedFile): ReadonlyMap<string, readonly Candidate[]> {
  return getOrCreate(candidatesByFile, file, () => {
    const byNeed = new Map<string, Candidate[]>();
    for (const declaration of file.declarations) {
      if (declaration.kind !== "interface" || (declaration.detail as GoDetail).listsTypes) continue;
      const members = membersWrittenIn(declaration);
      const need = members[0]?.name ?? declaration.bases.map(({ type }) => type).find(isNamed)?.name;
      const names = members.filter(({ kind }) => kind === "method").map(methodNameOf);
      if (need !== undefined) append(byNeed, need, { declaration, names });
    }
    return byNeed;
  });
}

/** A type need look only at the interfaces whose first need it meets, and the digest says which of those it can pass over. */
export function interfaceKeysOf(file: ParsedFile): [key: string, digest: string][] {
  return [...candidatesIn(file)].map(([need, all]) => [
    needKey(need),
    hashOf(JSON.stringify(all.map(({ names }) => names))).slice(0, 8),
  ]);
}

/** `mayMeet` says whether any program holds both this file and another, in which an interface lies. */
export function satisfactionEdges(
  file: ParsedFile,
  resolver: Resolver,
  packages: Packages,
  mayMeet: (path: string) => boolean,
): EdgeFact[] {
  const sets = new MethodSets(resolver, packages);
  const known = new Map<string, Map<Declaration, Resolution>>();
  const satisfiedBy = (type: Declaration): Map<Declaration, Resolution> =>
    getOrCreate(known, type.id, () => interfacesSatisfiedBy(sets.of(type), sets, resolver, mayMeet));

  const edges: EdgeFact[] = [];
  for (const declaration of file.declarations) {
    const isType =
      TYPE_KINDS.has(declaration.kind) && declaration.kind !== "interface" && !declaration.flags.has("alias");
    const type = isType ? declaration : packages.receiverOf(declaration);
    const { id, line } = declaration;
    for (const [wanted, resolution] of type ? satisfiedBy(type) : []) {
      if (isType) edges.push({ kind: "implements", from: id, to: wanted.id, line, resolution });
      for (const [name, { declaration: to }] of sets.of(wanted).methods) {
        const from = isType ? sets.of(declaration).methods.get(name)?.declaration : declaration;
        const receiver = to && from?.name === to.name ? packages.receiverOf(from) : undefined;
        if (!to || !from || !receiver) continue;
        // A method's own file links it, unless it meets the interface only once it is promoted.
        if (isType && (receiver.id === id || satisfiedBy(receiver).has(wanted))) continue;
        edges.push({ kind: "overrides", from: from.id, to: to.id, line, resolution });
      }
    }
  }
  return edges;
}

function interfacesSatisfiedBy(
  has: MethodSet,
  sets: MethodSets,
  { reader }: Resolver,
  mayMeet: (path: string) => boolean,
): Map<Declaration, Resolution> {
  const satisfied = new Map<Declaration, Resolution>();
  const standard = STANDARD_NEEDS.filter(({ methods }) => methods.every((name) => has.methods.has(name))).map(
    ({ name }) => name,
  );
  const needs = new Set([
    ...[...has.methods.keys()].map((name) => name.replace(/ .*/, "")),
    ...[...standard, ...has.foreign].map((name) => name.replace(/.*\./, "")),
  ]);
  for (const need of needs) {
    const candidates = reader
      .filesProviding(needKey(need), false)
      .flatMap((file) => candidatesIn(file).get(need) ?? []);
    for (const { declaration: wanted, names } of candidates) {
      if (!names.every((name) => has.methods.has(name)) || !mayMeet(wanted.path)) continue;
      // From here on, all of the interface's file counts.
      reader.file(wanted.path);
      const resolution = compare(has, sets.of(wanted), sets);
      if (!resolution) continue;
      satisfied.set(wanted, resolution);
      needs.add(wanted.name);
    }
  }
  return satisfied;
}

function compare(has: MethodSet, wanted: MethodSet, sets: MethodSets): Resolution | undefined {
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
  for (const [name, asked] of wanted.methods) {
    const given = has.methods.get(name);
    if (!given || !matches(sets.typeOf(given), sets.typeOf(asked))) return undefined;
  }
  if ([...wanted.foreign].every((name) => has.foreign.has(name))) return isPartial ? "inferred" : "exact";
  return wanted.methods.size > 0 ? "inferred" : undefined;
}
