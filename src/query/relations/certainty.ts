// `callers_certain` is true only if the account of a name leaves no mention that could be a use, and nothing can reach
// the symbol without naming it. This file gives the reasons why that is not so.

import { extname } from "node:path";
import { namesBase } from "../../languages/conventions.js";
import { conventionsOf, settingsFamilyOf } from "../../languages/registry.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import { counted, holdsWord } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { some, where } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { closure, membersAbove } from "../dispatch.js";
import { dynamicUsesOf, kinOf } from "../dynamic-uses.js";
import { accountOfSymbol, type Unexplained } from "../mentions.js";

interface Subject {
  readonly context: QueryContext;
  readonly row: NodeRow;
  readonly owner: NodeRow | undefined;
}

type Doubt = string | false | undefined;

const CALLABLE = /^(function|method|class)$/;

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
    calledFromOutside(subject),
    row.kind === "class" && (constructedByBase(subject) || foundByBase(subject)),
    row.kind === "method" && calledAsAnotherType(subject),
    unread.length > 0 && `Not searched: ${some(unread)}.`,
  ].filter((doubt) => typeof doubt === "string");
}

/** Whoever gets a function as a value, from a table or as a callback, calls it by another name. */
function handedOn({ context, row }: Subject): Doubt {
  const { graph, accounts } = context;
  if (!CALLABLE.test(row.kind) || conventionsOf(row).calls.isProperty?.(row, graph.decoratorsOf(row.ref))) return false;
  const places = accounts.handOvers([row.ref, ...membersAbove(graph, [row.ref])]).map(where);
  return (
    places.length > 0 && `It is handed on as a value at ${some([...new Set(places)])}, and may be called from there.`
  );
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
      finding.signature.test(signature) ||
      graph.byId(`${id}.${finding.hook}`) ||
      listers.some(({ path }) => holdsWord(context.textOf(path), name)),
  );
  return finder && `Its base ${finder.id} may find it by itself.`;
}

const basesOf = ({ graph }: QueryContext, { ref }: NodeRow): Set<number> =>
  closure([ref], (refs) => graph.adjacent(refs, { direction: "out", kinds: ["extends"] }));

/** The first way in which the language, a test runner or a dependency may use it. */
function calledFromOutside(subject: Subject): Doubt {
  const { context, row, owner } = subject;
  const { calls, tests } = conventionsOf(row);
  const { kind, name } = row;
  if (context.boundaries.labelsServedBy(row.id).length > 0)
    return "It is called from outside. Under remote are the clients in this project whose address could be worked out.";
  const implicit =
    kind === "method" ? [calls.implicitMethods, calls.hooks] : kind === "function" ? [calls.implicitFunctions] : [];
  if (implicit.some((names) => names?.test(name))) return "The language calls it without naming it.";
  if (row.role === "test" && tests.collected?.test(name)) return "A test runner finds it by its name.";
  if (mayBeRegistered(context, row)) return "It has a decorator or an attribute, through which a framework may use it.";
  if (owner && !/^(function|method|constructor|namespace)$/.test(owner.kind)) return usedWithOwner(subject, owner);
  if (kind === "method" && conventionsOf(row).calls.isStructural)
    return "It is a method of an object that has no name, and whoever gets that may call it.";
  if (owner) return false;
  if (calls.isFrameworkHook?.(row)) return "A framework may call it as a hook, by a name that it puts together.";
  if (kind === "class" && !hasUsers(context, row) && foreignBasesOf(context, row).length > 0)
    return "It extends a class of a dependency, which may find it by itself.";
  return loadedByPath(subject);
}

function usedWithOwner({ context, row }: Subject, owner: NodeRow): Doubt {
  if (mayServeForeignType(context, row, owner))
    return "It may be used through a type of a dependency or the standard library.";
  const isUsed = hasUsers(context, row);
  const isHandedOn = context.accounts.handOvers([owner.ref]).length > 0;
  if (
    owner.kind === "variable" || owner.kind === "field"
      ? isHandedOn || !isUsed
      : isHandedOn && (!isUsed || owner.kind === "enum")
  )
    return `Whoever is given ${owner.name} may use it.`;
  let outermost = owner;
  for (let at: NodeRow | undefined = owner; at; at = context.graph.ownerOf(at)) outermost = at;
  if (isUsed || outermost.kind === "interface" || outermost.kind === "type") return false;
  if (mayBeRegistered(context, outermost)) return "A framework is given its class.";
  return outermost.kind === "class" && hasNamers(context, outermost)
    ? "A string or a config names its class, which a framework may load."
    : loadedByPath({ context, row: outermost, owner: undefined });
}

const hasNamers = (context: QueryContext, row: NodeRow): boolean =>
  accountOfSymbol(context, row).mentions.some(
    ({ mayBeUse, kind }) => mayBeUse && (kind === "string" || kind === "config"),
  );

/** A framework loads files by where they lie, and takes their exports by names that it has fixed. */
function loadedByPath({ context, row }: Subject): Doubt {
  const { graph, accounts } = context;
  const { modules } = conventionsOf(row);
  const file = graph.byId(row.path);
  if (!file || !modules.needsImports || row.kind === "type" || row.kind === "interface") return false;
  if (!(modules.isExported?.(row) ?? accounts.isExported(row))) return false;
  if (modules.loadedByFrameworks?.(row)) return "A framework loads its file by its path, and may use its exports.";
  // The file's own reference to it is the statement that exports it.
  const isUsed = context.dependents
    .usesOf([row.ref], ["calls", "references", "extends", "implements"])
    .some(({ source, isCall }) => source !== row.ref && (isCall || source !== file.ref));
  return (
    !isUsed &&
    graph.adjacent([file.ref], { direction: "in", kinds: ["imports"] }).length === 0 &&
    hasDependencies(context, row) &&
    "Nothing imports its file, so a framework or a tool may load that by its path."
  );
}

/** Loose scripts with no manifest have no framework around them. */
function hasDependencies({ catalog, accounts }: QueryContext, { path, family }: NodeRow): boolean {
  const around = foldersUpFrom(folderOf(path)).flatMap((folder) => catalog.pathsRightIn(folder));
  return around.some((each) => settingsFamilyOf(each) === family) && accounts.importsPackages(family);
}

/** A test that calls what only a framework calls otherwise does not count. */
function hasUsers({ graph }: QueryContext, row: NodeRow): boolean {
  const refs = [row.ref, ...membersAbove(graph, [row.ref])];
  const users = graph.adjacent(refs, { direction: "in", kinds: ["calls", "references", "extends"] });
  return graph
    .countByFile(users.filter((user) => user !== row.ref))
    .some(({ role }) => role !== "test" || row.role === "test");
}

/** Whether it has a decorator or an attribute, other than those that only describe. */
export function mayBeRegistered({ graph }: QueryContext, row: NodeRow): boolean {
  const { describingDecorators } = conventionsOf(row).calls;
  return graph.decoratorsOf(row.ref).some((decorator) => !describingDecorators?.test(decorator));
}

/** Whether a member may override or implement something that is declared outside the project. */
export function mayServeForeignType(context: QueryContext, row: NodeRow, owner: NodeRow | undefined): boolean {
  if (/\bprivate\b/.test(row.signature) || /^#|^__.*[^_]$/.test(row.name) || !owner) return false;
  const { servesForeignType } = conventionsOf(row).calls;
  if (servesForeignType) return row.kind === "method" && servesForeignType(row, owner);
  return foreignBasesOf(context, owner).length > 0;
}

/** The bases outside the project of any class that has this one's members, other than those that call nothing. */
function foreignBasesOf(context: QueryContext, type: NodeRow): string[] {
  const { graph, dependents } = context;
  const conventions = conventionsOf(type);
  const kin = kinOf(context, type.ref);
  const named = dependents.dynamicUses("foreign base", kin);
  // A base that is computed, as in `extends mixin(Base)`, has no name.
  const isComputed =
    named.length === 0 &&
    namesBase(type.signature, conventions) &&
    graph.adjacent([type.ref], { direction: "out", kinds: ["extends", "implements"] }).length === 0;
  return isComputed
    ? [""]
    : named.map(({ prefix }) => prefix).filter((name) => !conventions.calls.inertBases?.test(name));
}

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

export function doubtsAboutCallees(context: QueryContext, row: NodeRow): string[] {
  const calls = context.graph.unresolvedIn(row);
  const names = calls.map(({ name, line }) => `${name} L${line}`);
  return calls.length === 0
    ? []
    : [`${counted(calls.length, "call")} in it could not be resolved: ${some([...new Set(names)])}.`];
}
