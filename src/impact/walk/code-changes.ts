// Where the walk starts for a changed source file.
import { namesBase } from "../../languages/conventions.js";
import { conventionsOf, settingsFamilyOf, supportFor } from "../../languages/registry.js";
import { roleOf } from "../../languages/roles.js";
import { memoized } from "../../model/collections.js";
import { symbolId } from "../../model/graph.js";
import { folderOf, foldersUpFrom, nameOf, topicOf, withoutExtension } from "../../model/paths.js";
import { escapeRegExp, wordPattern, wordsOf } from "../../model/words.js";
import type { QueryContext } from "../../query/context.js";
import { closure, membersAbove } from "../../query/dispatch.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { FileChange, OuterChange, SymbolChange } from "../compare/changes.js";
import { type Cause, further } from "../trails/trails.js";
import { reachFixtureUsers } from "./fixtures.js";
import { traceInitializers } from "./initializers.js";
import type { UnlinkedDependents } from "./unlinked-dependents.js";
import type { AffectedNode, Walking } from "./walk.js";

export interface Tracing extends Walking {
  readonly unlinked: UnlinkedDependents;
}

type LostSymbol = Omit<SymbolChange, "change">;

/** Files that could see what a changed file declared. */
type Audience = (file: Pick<FileRow, "path" | "family" | "role">) => boolean;

/** `package shop` says where a file belongs, and uses nothing that an import of `shop/cart` gives. */
const HOME = /^(package|namespace) [\w.\\]+;?\s*$/;

const MIGRATION = /(^|\/)(migrations|alembic\/versions|db\/migrate)\/[^/]*\d[^/]*$/i;

export const causedBy = (origin: string, inferred = false): Cause => ({ origin, depth: 0, inferred });

export function traceCodeChange(tracing: Tracing, file: FileChange, outer: OuterChange): void {
  const { context, walk } = tracing;
  const audience = audienceOf(tracing, file);
  const changed: AffectedNode[] = [];
  for (const symbol of file.symbols) {
    const { id, change, previous } = symbol;
    // The graph has the old symbol when the change is not checked out.
    const rows = context.graph.byIds(previous ? [id, previous.id] : [id]);
    changed.push(...rows.map((row) => ({ row, cause: causedBy(id) })));
    const gone = previous ?? (change === "deleted" ? symbol : undefined);
    if (gone && !rows.some((row) => row.id === gone.id))
      traceLostSymbol(tracing, gone, file.family, causedBy(id), audience);
  }
  for (const { row, cause } of changed) walk.reach(row.ref, cause);
  traceInitializers(tracing, changed);
  const cause = causedBy(file.path);
  if (outer.topLevel !== "none") walk.reachSymbolsIn(file.path, further(cause, true));
  if (outer.topLevel === "code") walk.load(file.path, cause);
  if (MIGRATION.test(file.path) && (file.symbols.length > 0 || outer.topLevel !== "none"))
    traceMigration(tracing, file);
  traceReboundNames(tracing, file, outer, audience);
  traceUnlistedNames(tracing, file, outer.unlistedNames);
  if (outer.changesExports) tracing.unlinked.reachExportListUsers(file.path, cause);
  if (file.status !== "modified") tracing.unlinked.reachMockUsers(file.previousPath ?? file.path, cause);
  if (file.status === "deleted" || file.status === "renamed")
    traceLostFile(tracing, file.previousPath ?? file.path, cause);
}

/** A runner builds the database of a project's tests from all its migrations, and no code names them. */
function traceMigration({ context, walk }: Tracing, { path, family }: FileChange): void {
  const isProject = (folder: string): boolean =>
    context.catalog.pathsRightIn(folder).some((each) => settingsFamilyOf(each) === family);
  const project = foldersUpFrom(folderOf(path)).find(isProject) ?? "";
  if (roleOf(path, "") !== "test") walk.selectFolder(project, family, further(causedBy(path), true));
}

/** An import or export that changed gives its name another meaning, here and wherever it was passed on. */
function traceReboundNames(tracing: Tracing, change: FileChange, outer: OuterChange, audience: Audience): void {
  const { context, sources, walk } = tracing;
  const cause = further(causedBy(change.path), true);
  const file = context.catalog.file(change.path);
  for (const name of change.status === "modified" ? outer.reboundNames : []) {
    // A declaration of the name is not a use of it, as in `export { total }`.
    if (!file || context.graph.symbolsIn(file.path).some((row) => row.qualifiedName === name)) continue;
    // A comment of several lines may stand between the symbols.
    const isProse = (line: number): boolean =>
      sources.around(file.path, line)?.kind === "file" &&
      !!sources
        .unexplained([name])
        .get(name)
        ?.some((each) => each.file.path === file.path && each.line === line && each.kind === "prose") &&
      sources.line(file.path, line).split(wordPattern(name)).length === 2;
    for (const mention of sources.mentionsIn(file, wordPattern(name)))
      if (!mention.isImport && !HOME.test(sources.line(file.path, mention.line)) && !isProse(mention.line))
        walk.reachMention(mention, cause);
  }
  for (const name of outer.withdrawnNames) {
    const { takesImportedName } = conventionsOf(change).modules;
    const isUser: Audience = (other) =>
      other.path !== change.path &&
      audience(other) &&
      (takesImportedName?.(sources.text(other.path), change.path, name) ?? true);
    for (const mention of sources.mentions(name, wordPattern(name), isUser)) walk.reachMention(mention, cause);
    const named = { name, path: change.path, family: change.family, ownerName: undefined };
    tracing.unlinked.mentioners.reachLost(named, cause, () => false);
  }
}

/** A name that leaves a file's list of exports is lost to the files that import it with a wildcard, and to those that import them. */
function traceUnlistedNames(tracing: Tracing, change: FileChange, names: readonly string[]): void {
  const { context, sources, walk } = tracing;
  if (names.length === 0) return;
  const audiences = context.dependents
    .wildcardImportersOf(change.path)
    .map((path) => audienceOf(tracing, { path, previousPath: undefined, family: change.family }));
  const isUser: Audience = (file) => file.path !== change.path && audiences.some((audience) => audience(file));
  const cause = further(causedBy(change.path), true);
  const { importsDirectly } = conventionsOf(change).modules;
  for (const name of names)
    for (const mention of sources.mentions(name, wordPattern(name), isUser)) {
      const { file, line, isImport } = mention;
      // An import of the name fails, unless it is from the file that declares it.
      if (isImport && !importsDirectly?.(sources.lines(file.path)[line - 1] ?? "", change.path))
        walk.load(file.path, cause);
      else walk.reachMention(mention, cause);
    }
}

/** No edge leads to a symbol that is gone, so its users are those that still write its name and reach no other. */
function traceLostSymbol(
  tracing: Tracing,
  symbol: LostSymbol,
  family: string | undefined,
  cause: Cause,
  audience: Audience,
): void {
  const { context, sources, walk } = tracing;
  const { name, kind, path } = symbol;
  const guess = further(cause, true);
  const isMember = /^(method|field|enum_member)$/.test(kind);
  const owner = presentOwnerOf(context, symbol);
  if (owner && owner.kind !== "namespace") traceLostMember(tracing, symbol, owner, cause);
  if (conventionsOf({ family }).calls.onLoading?.test(name)) walk.load(path, guess);
  if (family && roleOf(path, "") === "test")
    reachFixtureUsers(tracing, { ...symbol, family }, symbol.decorators ?? [], cause);
  // Nothing outside a function names what was inside it, and a constructor goes by its class.
  if (!isMember && symbol.owner !== undefined && owner?.kind !== "namespace") return;
  const ownerName = isMember ? symbol.qualifiedName.split(".").at(-2) : undefined;
  // A value reaches files that never import its type, as a fixture or an argument does. Outside tests, it takes a name
  // such as `table_names`, which nothing else bears, to tell.
  const isTelling = wordsOf(name).length > 1 && !context.graph.named(name).some((each) => each.family === family);
  tracing.unlinked.mentioners.reachLost(
    { name, path, family, ownerName },
    guess,
    ({ file, kind }) =>
      isMember && kind === "member" && file.family === family && (file.role === "test" || isTelling || audience(file)),
  );
  // The account takes a bare name that leads nowhere for the language's own, if another file declares it.
  const means = memoized(
    (user: string): boolean =>
      context.dependents.linesResolving(user, name).length === 0 &&
      !context.graph.symbolsIn(user).some((each) => each.qualifiedName === name),
  );
  for (const mention of isMember ? [] : sources.mentions(name, wordPattern(name), audience)) {
    if (!means(mention.file.path)) continue;
    // An import of a name that is gone fails, and with it the whole file.
    if (mention.isImport) walk.load(mention.file.path, guess);
    else walk.reachMention(mention, guess);
  }
}

function presentOwnerOf({ graph }: QueryContext, { path, name, qualifiedName }: LostSymbol): NodeRow | undefined {
  const ownerName = qualifiedName.slice(0, -name.length - 1);
  const isBeside = (row: NodeRow): boolean =>
    !!conventionsOf(row).calls.hasMethodsBesideTypes && folderOf(row.path) === folderOf(path);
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
  const hasForeignBase = bases.size === 0 && namesBase(owner.signature, conventionsOf(owner));
  const { calls } = conventionsOf(owner);
  if (kind !== "method" || calls.implicitMethods?.test(name) || hasForeignBase || calls.isContract?.({ id, path }))
    walk.reach(owner.ref, further(cause, true));
}

/**
 * A client of a route whose registration changed may have lost its link, or have one to a handler that is as it was.
 * Gives the reason why such clients cannot be found, if there is one.
 */
export function traceRoutes(
  { context, walk, unlinked }: Tracing,
  change: FileChange,
  outer: OuterChange,
): string | undefined {
  const { graph, dependents } = context;
  const { path, symbols, status } = change;
  if (outer.withdrawnRoutes.length + outer.changedRoutes.length === 0 || roleOf(path, "") === "test") return undefined;
  const { hasFramework, hasRoutes } = dependents.servingIn(path);
  const mayHaveServed = hasFramework || status === "deleted" || symbols.some((each) => each.change === "deleted");
  const cause = further(causedBy(path), true);
  const reachClients = (route: string): boolean => {
    const mentions = unlinked.mentionsOfRoute(route, (file) => file.path !== path);
    for (const mention of mentions ?? []) walk.reachMention(mention, { ...cause, way: "request" });
    return mentions !== undefined;
  };
  const routes = [...(mayHaveServed ? outer.withdrawnRoutes : []), ...(hasRoutes ? outer.changedRoutes : [])];
  const [bare] = routes.filter((route) => !reachClients(route));
  if (bare === undefined || !hasRoutes || status === "added") return undefined;
  // A route such as `/{id}` gets its fixed part from a prefix, which the labels of the file's handlers show.
  const served = dependents
    .endpointsOf([path, ...graph.symbolsIn(path).map(({ id }) => id)])
    .filter((each) => each.serves);
  if (served.length > 0 && served.filter(({ label }) => !reachClients(label)).length === 0) return undefined;
  walk.load(path, cause);
  return `the route ${bare} has no fixed part to find its clients by, so all tests that import the file are included`;
}

function traceLostFile(tracing: Tracing, path: string, cause: Cause): void {
  const { context, walk } = tracing;
  // The graph still has the file when the change is not checked out.
  walk.load(path, cause);
  for (const importer of strandedImporters(context, path)) {
    walk.load(importer, further(cause, true));
    walk.reachSymbolsIn(importer, further(cause, true));
  }
  const support = supportFor(path);
  if (support?.conventions.tests.sharedSetUp?.test(path))
    walk.selectFolder(folderOf(path), support.id, further(cause, true));
}

/** The files with an import that leads nowhere, and that may have led to a path. */
function strandedImporters({ dependents }: QueryContext, path: string): string[] {
  const stem = withoutExtension(nameOf(path));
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

function audienceOf(
  { context }: Tracing,
  { path, previousPath = path, family }: Pick<FileChange, "path" | "previousPath" | "family">,
): Audience {
  const { graph } = context;
  const { needsImports } = conventionsOf({ family }).modules;
  if (!needsImports) return (file) => file.family === family;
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
