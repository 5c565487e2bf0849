// Where the walk starts for a changed source file.
import type { FileChange, OuterChange, SymbolChange } from "../../model/changes.js";
import { symbolId } from "../../model/graph.js";
import { folderOf, nameOf, topicOf } from "../../model/paths.js";
import { roleOf } from "../../model/roles.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { closure, membersAbove } from "../dispatch.js";
import { IMPLICITLY_CALLED } from "../doubts.js";
import { escapeRegExp, wordPattern } from "../mentions.js";
import type { Sources } from "./sources.js";
import { GO_STARTERS, type UnlinkedDependents } from "./unlinked-dependents.js";
import { type Cause, further, type Walk } from "./walk.js";

export interface Tracing {
  readonly context: QueryContext;
  readonly sources: Sources;
  readonly walk: Walk;
  readonly unlinked: UnlinkedDependents;
}

type LostSymbol = Omit<SymbolChange, "change">;

/** Files that could see what a changed file declared. */
type Audience = (file: FileRow) => boolean;

export const causedBy = (origin: string, inferred = false): Cause => ({ origin, depth: 0, inferred });

export function traceCodeChange(tracing: Tracing, file: FileChange, outer: OuterChange): void {
  const { context, walk } = tracing;
  const audience = audienceOf(tracing, file);
  for (const symbol of file.symbols) {
    const { id, change, previous } = symbol;
    // The graph has the old symbol when the change is not checked out.
    const rows = context.graph.byIds(previous ? [id, previous.id] : [id]);
    for (const { ref } of rows) walk.reach(ref, causedBy(id));
    const gone = previous ?? (change === "deleted" ? symbol : undefined);
    if (gone && !rows.some((row) => row.id === gone.id)) traceLostSymbol(tracing, gone, causedBy(id), audience);
  }
  const cause = causedBy(file.path);
  if (outer.topLevel !== "none") walk.reachSymbolsIn(file.path, further(cause, true));
  if (outer.topLevel === "code") walk.load(file.path, cause);
  traceReboundNames(tracing, file, outer, audience);
  traceLostRoutes(tracing, file, outer.withdrawnRoutes);
  if (file.status === "deleted" || file.status === "renamed")
    traceLostFile(tracing, file.previousPath ?? file.path, cause);
}

/** An import or export that changed gives its name another meaning, here and wherever it was passed on. */
function traceReboundNames(tracing: Tracing, change: FileChange, outer: OuterChange, audience: Audience): void {
  const { context, sources, walk } = tracing;
  const cause = further(causedBy(change.path), true);
  const file = context.catalog.file(change.path);
  for (const name of change.status === "modified" ? outer.reboundNames : []) {
    // A declaration of the name is not a use of it, as in `export { total }`.
    if (!file || context.graph.symbolsIn(file.path).some((row) => row.qualifiedName === name)) continue;
    for (const mention of sources.mentionsIn(file, wordPattern(name)))
      if (!mention.isLinking) walk.reachMention(mention, cause);
  }
  for (const name of outer.withdrawnNames) {
    // In Python every import can be imported again, and few are.
    const takesIt = new RegExp(
      `\\b${escapeRegExp(topicOf(change.path))}(\\.| +import +(\\([^)]*|.*)\\b)${escapeRegExp(name)}\\b`,
    );
    const isPassedOn = change.family !== "python" || nameOf(change.path) === "__init__.py";
    const isUser: Audience = (other) =>
      other.path !== change.path && audience(other) && (isPassedOn || takesIt.test(sources.text(other.path)));
    for (const mention of sources.mentions(name, wordPattern(name), isUser)) walk.reachMention(mention, cause);
  }
}

/** No edge leads to a symbol that is gone, so its users are those that still write its name and reach no other. */
function traceLostSymbol(tracing: Tracing, symbol: LostSymbol, cause: Cause, audience: Audience): void {
  const { context, sources, walk } = tracing;
  const { name, kind, path } = symbol;
  const guess = further(cause, true);
  const isMember = /^(method|field|enum_member)$/.test(kind);
  const owner = presentOwnerOf(context, symbol);
  if (owner && owner.kind !== "namespace") traceLostMember(tracing, symbol, owner, cause);
  if (nameOf(path) === "conftest.py" || (path.endsWith(".go") && GO_STARTERS.test(name))) walk.load(path, guess);
  // Nothing outside a function names what was inside it, and a constructor goes by its class.
  if (!isMember && symbol.owner !== undefined && owner?.kind !== "namespace") return;
  const pattern = isMember ? new RegExp(`(\\.|->|::)${escapeRegExp(name)}(?![\\w$])`) : wordPattern(name);
  const family = context.catalog.file(path)?.family;
  // A value reaches files that never import its type, as a fixture does.
  const isUser: Audience = (file) => audience(file) || (isMember && file.family === family && file.role === "test");
  const resolved = new Map<string, readonly number[]>();
  for (const mention of sources.mentions(name, pattern, isUser)) {
    const { file, line, isLinking } = mention;
    const lines = resolved.get(file.path) ?? context.dependents.linesResolving(file.path, name);
    resolved.set(file.path, lines);
    const row = context.graph.around(file.path, line);
    const meansAnother = isMember
      ? lines.includes(line)
      : lines.length > 0 || context.graph.symbolsIn(file.path).some((each) => each.qualifiedName === name);
    if (meansAnother || !row) continue;
    // An import of a name that is gone fails, and with it the whole file.
    if (isLinking) walk.load(file.path, guess);
    else walk.reachMention(mention, guess);
  }
}

/** Go and Rust can declare a type's methods in the files beside it. */
function presentOwnerOf({ graph }: QueryContext, { path, name, qualifiedName }: LostSymbol): NodeRow | undefined {
  const ownerName = qualifiedName.slice(0, -name.length - 1);
  const isBeside = (row: NodeRow): boolean => /^(go|rust)$/.test(row.family) && folderOf(row.path) === folderOf(path);
  return graph.byId(symbolId(path, ownerName)) ?? graph.named(ownerName).find(isBeside);
}

/** Calls of a lost member now arrive at what it overrode, at the language's default, or at a dependency's. */
function traceLostMember(
  { context, walk }: Tracing,
  { id, name, kind, path }: LostSymbol,
  owner: NodeRow,
  cause: Cause,
): void {
  const { graph, dependents } = context;
  const bases = closure([owner.ref], (refs) =>
    graph.adjacent(refs, { direction: "out", kinds: ["extends", "implements"] }),
  );
  const inherited = [...graph.byRefs(graph.ownedBy(bases)).values()].flatMap((row) =>
    row.name === name ? row.ref : [],
  );
  walk.reachUses(
    dependents.usesOf([...inherited, ...membersAbove(graph, inherited)], ["calls", "references"]),
    () => cause,
    true,
  );
  const hasForeignBase = bases.size === 0 && /\b(extends|implements)\b|^class \w+\(/.test(owner.signature);
  // A Go type may have stopped satisfying an interface, and a Rust type implementing a trait.
  const wasContract = owner.family === "go" || /~\D/.test(id.slice(path.length));
  if (kind !== "method" || IMPLICITLY_CALLED[owner.family]?.test(name) || hasForeignBase || wasContract)
    walk.reach(owner.ref, further(cause, true));
}

/** A client of a route that was moved or removed has lost its link. */
function traceLostRoutes(
  { context, walk, unlinked }: Tracing,
  { path, symbols }: FileChange,
  routes: readonly string[],
): void {
  const { graph, dependents } = context;
  if (routes.length === 0 || roleOf(path, "") === "test") return;
  const serves = dependents.endpointsOf(graph.symbolsIn(path).map(({ id }) => id)).some((each) => each.serves);
  if (!serves && !symbols.some(({ change }) => change === "deleted")) return;
  for (const route of routes)
    for (const mention of unlinked.mentionsOfRoute(route, (file) => file.path !== path) ?? [])
      walk.reachMention(mention, further(causedBy(path), true));
}

function traceLostFile(tracing: Tracing, path: string, cause: Cause): void {
  const { context, walk } = tracing;
  // The graph still has the file when the change is not checked out.
  walk.load(path, cause);
  for (const importer of strandedImporters(context, path)) {
    walk.load(importer, further(cause, true));
    walk.reachSymbolsIn(importer, further(cause, true));
  }
  if (nameOf(path) === "conftest.py")
    walk.wholeFolders.push({ folder: folderOf(path), family: "python", cause: further(cause, true) });
}

/** The files with an import that leads nowhere, and that may have led to a path. */
function strandedImporters({ dependents }: QueryContext, path: string): string[] {
  const stem = nameOf(path).replace(/(\.d)?\.[^.]*$/, "");
  const names = [...new Set([stem, topicOf(path)])];
  return names.flatMap((name) => {
    const pattern = new RegExp(`(^|[/.:\\\\])${escapeRegExp(name)}(\\.\\w+|/|::.*)?$`);
    return dependents
      .strayImports(name)
      .filter(
        ({ specifier, outcome }) =>
          pattern.test(specifier) || (outcome === "missing" && name !== stem && /^[./]+$/.test(specifier)),
      )
      .map((stray) => stray.path);
  });
}

function audienceOf({ context }: Tracing, { path, previousPath = path, family }: FileChange): Audience {
  const { graph } = context;
  // Elsewhere a name can be used without importing its file.
  if (family !== "typescript" && family !== "python") return (file) => file.family === family;
  let importers: Set<string> | undefined;
  const findImporters = (): Set<string> => {
    const stranded = graph.byId(previousPath) ? [] : strandedImporters(context, previousPath);
    const start = graph.byIds([path, ...stranded]).map(({ ref }) => ref);
    const refs = closure(start, (frontier) => graph.adjacent(frontier, { direction: "in", kinds: ["imports"] }));
    return new Set(graph.countByFile([...start, ...refs]).map((file) => file.path));
  };
  return (file) => {
    importers ??= findImporters();
    return importers.has(file.path);
  };
}
