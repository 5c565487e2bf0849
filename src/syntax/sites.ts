import type { Captures } from "./captures.js";
import type { SyntaxRules } from "./grammar.js";
import { type Expression, isNamed, type Site } from "./parsed-file.js";
import { Regions } from "./regions.js";
import { spanOf } from "./source-text.js";
import type { Structure } from "./structure.js";
import type { Node } from "./tree/tree.js";

/** Every use of a name in a file. On the way it tells each type and extension its bases. */
export function readSites(structure: Structure, captures: Captures, rules: SyntaxRules): Site[] {
  const { expressions, regions } = structure;
  const sites: Site[] = [];
  const taken = new Set(structure.bindingNodes);
  const receivers = new Set(
    [...captures.all("member"), ...captures.all("call")].map(({ receiver }) => receiver?.endIndex),
  );
  const inspected = new Regions(structure.scope);
  for (const { node } of captures.all("inspected"))
    if (!inspected.at(node.startIndex).isIgnored) inspected.add(spanOf(node), { isIgnored: true });
  /** A name is one site, of the first kind that claims it. */
  const add = (kind: Site["kind"], node: Node | undefined, expression: Expression, argumentCount?: number): void => {
    if (!node || !isNamed(expression) || (taken.has(node.id) && (kind === "calls" || kind === "references"))) return;
    taken.add(node.id);
    const { owner, isIgnored } = regions.at(node.startIndex);
    const { row, column } = node.startPosition;
    const isValue =
      kind === "references" &&
      expression.space !== "type" &&
      !receivers.has(node.endIndex) &&
      !inspected.at(node.startIndex).isIgnored;
    if (!isIgnored) sites.push({ kind, expression, from: owner, line: row + 1, column, argumentCount, isValue });
  };

  for (const kind of ["extends", "implements"] as const) {
    for (const { node } of captures.all(kind)) {
      const { owner, scope } = regions.at(node.startIndex);
      const type = expressions.of(node);
      if (node.isExtra) continue;
      // The base of a class without a name is a plain reference.
      const heir = scope.extension ?? (scope.kind === "type" && !scope.declaration ? undefined : owner);
      heir?.bases.push({ kind, type });
      if (heir) add(kind, expressions.nameNodeOf(node), type);
    }
  }
  for (const call of captures.all("call")) {
    const count = call.arguments?.namedChildren.filter((child) => child && !child.isExtra);
    const isSpread = count?.some((child) => child && captures.at("spread", child));
    const name = call.name ?? expressions.nameNodeOf(call.callee);
    add("calls", name, expressions.calleeOf(call), isSpread ? undefined : count?.length);
  }
  for (const member of captures.all("member")) {
    // A shorthand such as `Point { x }` names a field, and a variable besides.
    const id = member.flags.has("shorthand") ? member.name?.id : undefined;
    const wasTaken = id !== undefined && taken.delete(id);
    add("references", member.name, expressions.member(member));
    if (id !== undefined && !wasTaken) taken.delete(id);
  }
  const bare = new Regions(structure.scope);
  for (const { node } of captures.all("tokens")) {
    const { scope, owner, isIgnored } = regions.at(node.startIndex);
    bare.add(spanOf(node), { isIgnored: true });
    for (const site of isIgnored ? [] : (rules.sitesIn?.(node, scope) ?? [])) {
      const isOwnName = owner?.places.some(({ line, column }) => line === site.line && column === site.column);
      if (!isOwnName) sites.push({ ...site, from: owner });
    }
  }
  for (const { node } of captures.all("identifier")) {
    if (!captures.at("label", node) && !bare.at(node.startIndex).isIgnored)
      add("references", node, expressions.of(node));
  }
  return sites.sort((a, b) => a.line - b.line || a.column - b.column);
}
