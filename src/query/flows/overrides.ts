// The members that can run in place of one that is called.
import { conventionsOf } from "../../languages/registry.js";
import { groupBy } from "../../model/collections.js";
import type { Delegate, EmptyMethod } from "../../store/flow-reader.js";
import type { QueryContext } from "../context.js";
import { bodiesOf, closure, prototypesOf } from "../dispatch.js";

/** With more namesakes than this, a type such as `{ close(): void }` says too little to guess by. */
const MAX_NAMESAKES = 40;

/** The overrides of some members. One of a structural type that has none gets those of the classes that fit. */
export function overridesOf(context: QueryContext, members: readonly number[]): Delegate[] {
  const declared = context.flows.overridesOf(members).concat(overridesOfPrototypes(context, members));
  const overridden = new Set(declared.map(({ called }) => called));
  const open = structuralAmong(
    context,
    members.filter((ref) => !overridden.has(ref)),
  );
  return declared.concat(open.flatMap((member) => fittingMembers(context, member)));
}

/** A call leads to the body of a virtual method, and what overrides that method leads to its prototype. */
function overridesOfPrototypes({ graph, flows }: QueryContext, members: readonly number[]): Delegate[] {
  const asked = new Set(members);
  return flows
    .overridesOf(prototypesOf(graph, members))
    .flatMap((each) =>
      bodiesOf(graph, [each.called]).flatMap((called) =>
        asked.has(called) && called !== each.ref ? { ...each, called } : [],
      ),
    );
}

/** Those whose type a class can stand for without saying so, as it can for a `Protocol`. */
export function structuralAmong({ flows }: QueryContext, members: readonly number[]): EmptyMethod[] {
  return flows.emptyMethodsAmong(members).filter((member) => conventionsOf(member).calls.isStructural?.(member));
}

/** The namesakes of a member in the classes that have all the methods of its type. */
function fittingMembers({ graph }: QueryContext, { ref, name, owner, family }: EmptyMethod): Delegate[] {
  const namesIn = (type: number, isCounted: (kind: string) => boolean): string[] => {
    const types = closure([type], (refs) => graph.adjacent(refs, { direction: "out", kinds: ["extends"] })).add(type);
    return [...graph.byRefs(graph.ownedBy(types)).values()].flatMap((row) => (isCounted(row.kind) ? row.name : []));
  };
  const namesakes = graph
    .named(name)
    .filter((row) => row.kind === "method" && row.family === family && row.ref !== ref && row.role !== "test");
  if (namesakes.length === 0 || namesakes.length > MAX_NAMESAKES) return [];
  const needed = namesIn(owner, (kind) => kind === "method");
  const byOwner = groupBy(namesakes, (row) => row.owner ?? 0);
  const fitting = [...graph.byRefs(byOwner.keys()).values()].filter((type) => {
    if (type.kind !== "class" || conventionsOf(type).calls.isStructural?.(type)) return false;
    const own = namesIn(type.ref, () => true);
    return needed.every((each) => own.includes(each));
  });
  return fitting
    .flatMap((type) => byOwner.get(type.ref) ?? [])
    .map((row) => ({ called: ref, ref: row.ref, role: "override", inferred: true }));
}
