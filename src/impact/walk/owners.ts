// Some members run with no site that names them, for whoever uses the class or the function that declares them.

import { conventionsOf } from "../../languages/registry.js";
import { escapeRegExp } from "../../model/words.js";
import { closure, membersAbove } from "../../query/dispatch.js";
import { accountOfSymbol } from "../../query/mentions.js";
import { hasUsers, mayBeRegistered, mayServeForeignType } from "../../query/relations/outside-users.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { type Cause, further } from "../trails/trails.js";
import type { AffectedNode, Walking } from "./walk.js";

const FUNCTIONS = /^(function|method|constructor)$/;
/** What a runner calls. `setup_order` is an ordinary helper. */
const SET_UP =
  /^test|^(a|async_?)?(set_?up|tear_?down)_?(class|method|module|test_?data|test|suite|(before|after)\w*)?$|^(before|after)|^(run|init|boot|create_?app)/i;

export function runsWithOwner(
  walking: Walking,
  { row, cause }: AffectedNode,
  owner: NodeRow,
  isUnused: boolean,
): boolean {
  const { context, routers } = walking;
  // A handler runs for its requests, and not with the function or the class that declares it.
  if (routers.isHandler(row.id)) return false;
  if (FUNCTIONS.test(owner.kind)) return true;
  if (owner.kind === "namespace") return false;
  if (row.role === "test") return isUnused || !isPlainHelper(walking, row, owner);
  if (row.kind === "field" || row.kind === "enum_member") return cause.depth === 0 || isUnused;
  // Whoever is given a class can construct it, and call what no code here does.
  const mayRunUnseen = row.kind === "constructor" || (isUnused && owner.kind === "class");
  if (mayRunUnseen && context.accounts.handOvers([owner.ref]).length > 0) return true;
  if (row.kind === "constructor") return false;
  const { calls } = conventionsOf(row);
  if (calls.implicitMethods?.test(row.name) || calls.hooks?.test(row.name)) return true;
  const isOwn = !isUnused && !calls.alwaysServesForeignTypes && hasUsers(context, row);
  if (isOwn && !mayBeHook(walking, row, owner)) return false;
  return (
    owner.kind === "variable" || mayServeForeignType(context, row, owner) || (isUnused && mayBeRegistered(context, row))
  );
}

/** A call that nothing resolved may construct a class, also by another name, as after `import Client as cls`. */
export function reachUnresolvedConstructions({ context, walk }: Walking, owner: NodeRow, cause: Cause): void {
  for (const mention of accountOfSymbol(context, owner).mentions)
    if (mention.mayBeUse && mention.kind === "name") walk.reachMention(mention, further(cause, true));
}

/** A framework calls the hooks of a view and of its bases, and a method that passes the call on to the framework's own. */
function mayBeHook({ context, routers, sources }: Walking, row: NodeRow, owner: NodeRow): boolean {
  const { graph } = context;
  const subclasses = closure([owner.ref], (refs) => graph.adjacent(refs, { direction: "in", kinds: ["extends"] }));
  if ([owner, ...graph.byRefs(subclasses).values()].some(({ id }) => routers.isHandler(id))) return true;
  const passesOn = new RegExp(`\\b(super(\\(.*\\))?\\.|base\\.|parent::)${escapeRegExp(row.name)}\\(`);
  return passesOn.test(sources.of(row)) && membersAbove(graph, [row.ref]).size === 0;
}

/** A method of a base class of tests that runs only where a test calls it, unlike `setUp` or a test that is inherited. */
function isPlainHelper({ context, tests }: Walking, row: NodeRow, owner: NodeRow): boolean {
  const { graph } = context;
  const { calls } = conventionsOf(row);
  if (row.kind !== "method" || owner.kind !== "class" || mayBeRegistered(context, row)) return false;
  if ([SET_UP, calls.implicitMethods, calls.hooks].some((names) => names?.test(row.name))) return false;
  // Laravel sets a trait up by a method that bears its name.
  if (row.name.endsWith(owner.name)) return false;
  // A hook may be called by its overrides alone, as in `super().get_app()`.
  const callers = graph.byRefs(graph.adjacent([row.ref], { direction: "in", kinds: ["calls"] }));
  return [...callers.values()].some(({ name, path }) => name !== row.name && tests.has(path));
}
