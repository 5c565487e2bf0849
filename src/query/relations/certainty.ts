// `callers_certain` is true only if the account of a name leaves no mention that could be a use, and nothing can reach
// the symbol without naming it. This file gives the reasons why that is not so.

import { extname } from "node:path";
import { conventionsOf } from "../../languages/registry.js";
import { counted, holdsWord } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { some, where } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { classesRunning, closure, membersAbove, partsOf } from "../dispatch.js";
import { dynamicUsesOf } from "../dynamic-uses.js";
import { accountOfSymbol, type Unexplained } from "../mentions.js";
import { reachedByReflection } from "../reflected-members.js";
import { calledFromOutside, type Doubt, type Subject } from "./outside-users.js";

/** Past so many subclasses, none is looked into, and the answer is in doubt. */
const MAX_HEIRS = 20;
const CALLABLE = /^(function|method|class|macro)$/;

/** Empty if the lists of callers and references are known to be complete. For a constructor, `row` is its class. */
export function doubtsAboutCallers(context: QueryContext, row: NodeRow, mentions: readonly Unexplained[]): string[] {
  const subject = { context, row, owner: context.graph.ownerOf(row) };
  const possible = mentions.filter(({ mayBeUse }) => mayBeUse);
  const [first] = possible;
  const lookups = dynamicUsesOf(context, row).map(where);
  const unread = context.catalog
    .skipped()
    .filter(({ path, reason }) => extname(path) === extname(row.path) && /^(too large|unreadable)/.test(reason))
    .map(({ path }) => path);
  return [
    first &&
      `${counted(possible.length, "mention")} may be ${possible.length === 1 ? `a use: ${first.file.path}:${first.line}` : "uses"}.`,
    lookups.length > 0 && `It can be reached without its name at ${some([...new Set(lookups)])}.`,
    handedOn(subject),
    calledFromOutside(subject) || reachedByReflection(context, row, subject.owner),
    context.accounts.templateNamesOf(row.id).length > 0 &&
      "It is registered for templates, which may also come from a dependency or a database.",
    row.kind === "class" && (constructedByBase(subject) || foundByBase(subject)),
    constructedImplicitly(subject),
    row.kind === "method" && calledAsAnotherType(subject),
    unread.length > 0 && `Not searched: ${some(unread)}.`,
  ].filter((doubt) => typeof doubt === "string");
}

/** Whoever gets a function as a value, from a table or as a callback, calls it by another name. */
function handedOn({ context, row }: Subject): Doubt {
  const { graph, accounts } = context;
  if (!CALLABLE.test(row.kind) || conventionsOf(row).calls.isProperty?.(row, graph.decoratorsOf(row.ref))) return false;
  const places = accounts.handOvers([...partsOf(graph, row), ...membersAbove(graph, [row.ref])]).map(where);
  return (
    places.length > 0 && `It is handed on as a value at ${some([...new Set(places)])}, and may be called from there.`
  );
}

function constructedImplicitly({ context: { graph }, row }: Subject): Doubt {
  if (!conventionsOf(row).calls.constructsImplicitly || !/^(class|struct)$/.test(row.kind)) return false;
  const isPlainData = row.kind === "struct" && graph.withoutConstructor([row.ref]).length > 0;
  return !isPlainData && "A conversion, a container or an object that holds it may construct it without naming it.";
}

/** `cls()` and `new static` in a base's method construct whichever subclass that is called on. */
function constructedByBase({ context, row }: Subject): Doubt {
  const { graph, dependents } = context;
  if (!conventionsOf(row).calls.constructsSubclasses) return false;
  const bases = basesOf(context, row);
  const methods = new Set(graph.ownedBy(bases));
  const makers = dependents.usesOf(bases, ["calls"]).flatMap(({ source }) => (methods.has(source) ? source : []));
  const ids = [...graph.byRefs(makers).values()].map(({ id }) => id).sort();
  return ids.length > 0 && `A base class may construct it without naming it, in ${some(ids)}.`;
}

/** A base can learn of its subclasses, and so use one that no code names. */
function foundByBase({ context, row }: Subject): Doubt {
  const { graph } = context;
  const finding = conventionsOf(row).calls.findsSubclasses;
  const bases = finding ? [...graph.byRefs(basesOf(context, row)).values()] : [];
  if (!finding || bases.length === 0) return false;
  const listers = context.catalog
    .filesThatMayHold(finding.lister)
    .filter(({ family, path }) => family === row.family && context.textOf(path).includes(finding.lister));
  const finder = bases.find(
    ({ id, name, signature }) =>
      finding.signature?.test(signature) ||
      (finding.hook && graph.byId(`${id}.${finding.hook}`)) ||
      listers.some(({ path }) => holdsWord(context.textOf(path), name)),
  );
  return finder && `Its base ${finder.id} may find it by itself.`;
}

const basesOf = ({ graph }: QueryContext, { ref }: NodeRow): Set<number> =>
  closure([ref], (refs) => graph.adjacent(refs, { direction: "out", kinds: ["extends", "implements"] }));

/** A class can satisfy an interface or a protocol without saying so, and then no edge ties their members together. */
function calledAsAnotherType({ context: { graph, dependents }, row }: Subject): Doubt {
  const { isStructural } = conventionsOf(row).calls;
  if (!isStructural) return false;
  const above = membersAbove(graph, [row.ref]).add(row.ref);
  const members = dependents
    .membersNamed([row.name])
    .filter((member) => !above.has(member.ref) && member.family === row.family && isStructural(member));
  const called = dependents
    .usesOf(
      members.map(({ ref }) => ref),
      ["calls"],
    )
    .map(({ target }) => target);
  const ids = [...graph.byRefs(new Set(called)).values()].map(({ id }) => id).sort();
  return ids.length > 0 && `If it is used as another type, calls may arrive through ${some(ids)}.`;
}

/** Whatever is found in the project, a route or a topic is open to others. */
export function doubtAboutClients(possible: number, areLinkedShown: boolean): string {
  const inside = possible > 0 ? `${counted(possible, "place")} with no link could mean it, and ` : "";
  const linked = areLinkedShown ? "" : " kinds=remote lists those that are linked.";
  return `Its clients are not all known: ${inside}a client may build its address at run time, or be outside this project.${linked}`;
}

export function doubtsAboutCallees(context: QueryContext, row: NodeRow): string[] {
  const calls = context.graph.unresolvedIn(row);
  const names = calls.map(({ name, line }) => `${name} L${line}`);
  return calls.length === 0
    ? []
    : [`${counted(calls.length, "call")} in it could not be resolved: ${some([...new Set(names)])}.`];
}

/** A subclass that declares no constructor runs its base's, wherever it is constructed. */
export function doubtsAboutHeirs(context: QueryContext, row: NodeRow): string[] {
  const { graph } = context;
  const heirs = graph.byRefs(classesRunning(graph, [row.ref]).filter((ref) => ref !== row.owner));
  const isUnsure = (heir: NodeRow, at: number): boolean =>
    at >= MAX_HEIRS || doubtsAboutCallers(context, heir, accountOfSymbol(context, heir).mentions).length > 0;
  const heir = [...heirs.values()].find(isUnsure);
  return heir ? [`It also runs for ${heir.id}, whose callers are not certain.`] : [];
}
