import { namesBase } from "../../languages/conventions.js";
import { conventionsOf, settingsFamilyOf } from "../../languages/registry.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import { repositoryOf } from "../../model/siblings.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { membersAbove } from "../dispatch.js";
import { kinOf } from "../dynamic-uses.js";
import { accountOfSymbol } from "../mentions.js";

export interface Subject {
  readonly context: QueryContext;
  readonly row: NodeRow;
  readonly owner: NodeRow | undefined;
}

/** A reason, in words. */
export type Doubt = string | false | undefined;

/** The first way in which the language, a test runner or a dependency may use it. */
export function calledFromOutside(subject: Subject): Doubt {
  const { context, row, owner } = subject;
  const { calls, tests } = conventionsOf(row);
  const { kind, name } = row;
  if (context.boundaries.labelsServedBy(row.id).length > 0)
    return "It is called from outside, so it can be in use without a caller.";
  const implicit =
    kind === "method" ? [calls.implicitMethods, calls.hooks] : kind === "function" ? [calls.implicitFunctions] : [];
  if (implicit.some((names) => names?.test(name))) return "The language calls it without naming it.";
  if (calls.hasUnwrittenUses?.(row)) return "Its language can use it in ways that no index lists.";
  if (row.role === "test" && tests.collected?.test(name)) return "A test runner finds it by its name.";
  if (mayBeRegistered(context, row)) return "It has a decorator or an attribute, through which a framework may use it.";
  if (owner && !/^(function|method|constructor|namespace)$/.test(owner.kind)) return usedWithOwner(subject, owner);
  if (kind === "method" && conventionsOf(row).calls.isStructural)
    return "It is a method of an object that has no name, and whoever gets that may call it.";
  if (kind === "interface") return !hasUsers(context, row) && mergedElsewhere(context, row);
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
  if (isUsed) return false;
  let outermost = owner;
  for (let at = context.graph.ownerOf(owner); at; at = context.graph.ownerOf(at)) {
    // As Django reads the fields of a `class Meta` in a model.
    if (mayServeForeignType(context, outermost, at)) return `A dependency may read ${outermost.name}.`;
    outermost = at;
  }
  if (outermost.kind === "interface" || outermost.kind === "type") return mergedElsewhere(context, outermost);
  if (mayBeRegistered(context, outermost)) return "A framework is given its class.";
  return outermost.kind === "class" && hasNamers(context, outermost)
    ? "A string or a config names its class, which a framework may load."
    : loadedByPath({ context, row: outermost, owner: undefined });
}

/** An interface that no module exports may add to one of the same name, as `declare global { interface Window }` does. */
function mergedElsewhere({ accounts, graph }: QueryContext, row: NodeRow): Doubt {
  const { modules } = conventionsOf(row);
  const isAmbient = modules.declarationFiles?.test(row.path) || !accounts.isExported(row);
  const isUnused =
    graph.adjacent([row.ref], { direction: "in", kinds: ["references", "extends", "implements"] }).length === 0;
  return (
    modules.mergesInterfaces &&
    row.kind === "interface" &&
    isAmbient &&
    isUnused &&
    "It may add to an interface of a dependency."
  );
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
  const top = repositoryOf(row.path, context.catalog.repositories());
  if (modules.loadedByFrameworks?.({ ...row, path: row.path.slice(top.length && top.length + 1) }))
    return "A framework loads its file by its path, and may use its exports.";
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
export function hasUsers({ graph }: QueryContext, row: NodeRow): boolean {
  const refs = [row.ref, ...membersAbove(graph, [row.ref])];
  const users = graph.adjacent(refs, { direction: "in", kinds: ["calls", "references", "extends"] });
  return graph
    .countByFile(users.filter((user) => user !== row.ref))
    .some(({ role }) => role !== "test" || row.role === "test");
}

/** Whether it has a decorator or an attribute, other than those that only describe, or name it for templates. */
export function mayBeRegistered({ graph, accounts }: QueryContext, row: NodeRow): boolean {
  const { describingDecorators } = conventionsOf(row).calls;
  const { length } = graph.decoratorsOf(row.ref).filter((decorator) => !describingDecorators?.test(decorator));
  return length > 0 && length > accounts.templateNamesOf(row.id).filter(({ isDecorator }) => isDecorator).length;
}

/** Whether a member may override or implement something that is declared outside the project. */
export function mayServeForeignType(context: QueryContext, row: NodeRow, owner: NodeRow | undefined): boolean {
  if (/\bprivate\b/.test(row.signature) || /^#|^__.*[^_]$/.test(row.name) || !owner) return false;
  const { servesForeignType } = conventionsOf(row).calls;
  if (servesForeignType) return row.kind === "method" && servesForeignType(row, owner);
  return foreignBasesOf(context, owner).length > 0;
}

/** The bases outside the project of any class that has this one's members, other than those that call nothing. */
export function foreignBasesOf(context: QueryContext, type: NodeRow): string[] {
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
