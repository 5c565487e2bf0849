// Serializers, mappers and templates read and write an object's properties without naming them.
import { conventionsOf } from "../languages/registry.js";
import type { NodeRow } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";
import { kinOf } from "./dynamic-uses.js";
import { accountOfSymbol } from "./mentions.js";

/** Past so many classes that hold one another, one of them is taken to be given away. */
const MAX_HOLDERS = 200;

/** Why a library may reach this member by reflection, in words. */
export function reachedByReflection(context: QueryContext, row: NodeRow, owner: NodeRow | undefined): string | false {
  const { graph, dependents } = context;
  const { reflection } = conventionsOf(row).calls;
  if (!reflection?.isProperty(row) || !owner) return false;
  const reason = (where: string): string => `A serializer or a framework may use it without naming it: see ${where}.`;
  const hasUsers = dependents.usesOf([row.ref], ["calls", "references"]).some(({ source }) => source !== row.ref);
  if (!hasUsers && reflection.isKeptForLibraries(row))
    return "A serializer or a framework may use it without naming it.";
  const textOf = ({ path, line, endLine }: NodeRow): string =>
    context
      .linesOf(path)
      .slice(line - 1, endLine)
      .join("\n");
  const types = new Set(kinOf(context, owner.ref));
  // What is given away takes along the objects that it holds.
  for (const ref of types) {
    const type = graph.byRefs([ref]).get(ref);
    const decorators = graph.decoratorsOf(ref).join(" ");
    if (!type || reflection.services.test(decorators)) continue;
    if (types.size > MAX_HOLDERS || reflection.givesAway(row, decorators)) return reason(type.id);
    const namer = accountOfSymbol(context, type).mentions.find(({ kind, mayBeUse }) => mayBeUse && kind === "config");
    if (namer) return reason(`${namer.file.path}:${namer.line}`);
    const users = graph.byRefs([
      ...graph.adjacent([ref], { direction: "in", kinds: ["calls", "references"] }),
      ...graph.ownedBy([ref]),
    ]);
    for (const user of users.values()) {
      if (user.role === "test" && row.role !== "test") continue;
      if (/^(method|field|constructor)$/.test(user.kind) && reflection.givesAway(row, textOf(user)))
        return reason(user.id);
      if (user.owner !== null && user.kind === "field" && reflection.isProperty(user)) types.add(user.owner);
    }
  }
  return false;
}
