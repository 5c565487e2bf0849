import type { Captures } from "./captures.js";
import type { SyntaxRules } from "./grammar.js";
import { type Base, type Expression, isNamed, type Site } from "./parsed-file.js";
import { Regions } from "./regions.js";
import { spanOf } from "./source-text.js";
import type { Structure } from "./structure.js";
import type { Node } from "./tree/tree.js";

/** A type that is written as a base. */
export interface BaseUse {
  readonly kind: Base["kind"];
  readonly node: Node;
}

/** Tells each type and extension its bases. */
export function readBases({ expressions, regions }: Structure, captures: Captures): BaseUse[] {
  const uses: BaseUse[] = [];
  for (const kind of ["extends", "implements"] as const) {
    for (const { node } of captures.all(kind)) {
      const { owner, scope } = regions.at(node.startIndex);
      // The base of a class without a name is a plain reference.
      const heir = scope.extension ?? (scope.kind === "type" && !scope.declaration ? undefined : owner);
      if (!heir || node.isExtra) continue;
      heir.bases.push({ kind, type: expressions.of(node) });
      uses.push({ kind, node });
    }
  }
  return uses;
}

/** Every use of a name in a file. */
export function readSites(
  structure: Structure,
  captures: Captures,
  rules: SyntaxRules,
  bases: readonly BaseUse[],
): Site[] {
  const { expressions, regions } = structure;
  const sites: Site[] = [];
  const taken = structure.binds.slice();
  const endsReceiver = new Uint8Array(captures.tree.text.length + 1);
  for (const role of ["member", "call"])
    for (const { receiver } of captures.all(role)) if (receiver) endsReceiver[receiver.endIndex] = 1;
  const inspected = new Regions(structure.scope);
  for (const { node } of captures.all("inspected"))
    if (!inspected.at(node.startIndex).isIgnored) inspected.add(spanOf(node), { isIgnored: true });
  /** A name is one site, of the first kind that claims it. */
  const add = (kind: Site["kind"], node: Node | undefined, expression: Expression, argumentCount?: number): void => {
    if (!node || !isNamed(expression) || (taken[node.id] && (kind === "calls" || kind === "references"))) return;
    taken[node.id] = 1;
    const { owner, isIgnored } = regions.at(node.startIndex);
    const { row, column } = node.startPosition;
    const isValue =
      kind === "references" &&
      expression.space !== "type" &&
      !endsReceiver[node.endIndex] &&
      !inspected.at(node.startIndex).isIgnored;
    if (!isIgnored) sites.push({ kind, expression, from: owner, line: row + 1, column, argumentCount, isValue });
  };

  for (const { kind, node } of bases) add(kind, expressions.nameNodeOf(node), expressions.of(node));
  for (const call of captures.all("call")) {
    const count = call.arguments?.parts;
    const isSpread = count?.some((child) => captures.at("spread", child));
    const name = call.name ?? expressions.nameNodeOf(call.callee);
    add("calls", name, expressions.calleeOf(call), isSpread ? undefined : count?.length);
  }
  for (const member of captures.all("member")) {
    // A shorthand such as `Point { x }` names a field, and a variable besides.
    const { name, flags } = member;
    if (!name) continue;
    const wasTaken = taken[name.id] as number;
    const isShorthand = flags.has("shorthand");
    if (isShorthand) taken[name.id] = 0;
    if (!taken[name.id]) add("references", name, expressions.memberSite(member));
    if (isShorthand && !wasTaken) taken[name.id] = 0;
  }
  const bare = new Regions(structure.scope);
  for (const { node } of captures.all("tokens")) {
    const { scope, owner, isIgnored } = regions.at(node.startIndex);
    bare.add(spanOf(node), { isIgnored: true });
    for (const site of isIgnored ? [] : (rules.sitesIn?.(node, scope) ?? [])) {
      const { kind, expression, line, column, argumentCount, isValue } = site;
      const isOwnName = owner?.places.some((place) => place.line === line && place.column === column);
      if (!isOwnName) sites.push({ kind, expression, from: owner, line, column, argumentCount, isValue });
    }
  }
  for (const { node } of captures.all("identifier")) {
    if (!taken[node.id] && !captures.at("label", node) && !bare.at(node.startIndex).isIgnored)
      add("references", node, expressions.of(node));
  }
  return sites.sort((a, b) => a.line - b.line || a.column - b.column);
}
