// The ways in which code runs that leave no edge. A test that is left out does more harm than one too many, so each of
// these is followed, and marked as inferred.
import type { Mock } from "../../languages/conventions.js";
import { conventionsOf, supportFor } from "../../languages/registry.js";
import { groupBy, memoized } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import { isTopic } from "../../query/boundaries/addresses.js";
import type { QueryContext } from "../../query/context.js";
import { closure } from "../../query/dispatch.js";
import { dynamicUsesOf } from "../../query/dynamic-uses.js";
import { mayBeRegistered } from "../../query/relations/outside-users.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeEndpoint } from "../../store/dependents-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { type Cause, further, guessed } from "../trails/trails.js";
import { reachFixtureUsers } from "./fixtures.js";
import { Loaders } from "./mentions/loaders.js";
import { Mentioners } from "./mentions/mentioners.js";
import { Readers } from "./mentions/readers.js";
import { reachUnresolvedConstructions, runsWithOwner } from "./owners.js";
import { Programs } from "./programs.js";
import { ASIDE, isForPeople } from "./prose-files.js";
import { RouteTests } from "./routes/route-tests.js";
import type { Routers } from "./routes/routers.js";
import { Subscriptions } from "./routes/subscriptions.js";
import { reachReadersOfSetting } from "./settings.js";
import type { Mention, Sources } from "./sources.js";
import { Typings } from "./typings.js";
import type { AffectedNode, Guesser, Walk, Walking } from "./walk.js";

const FUNCTIONS = /^(function|method|constructor)$/;
const MEMBERS = /^(method|field|enum_member)$/;

/** Go's `init` runs as its file loads, and a Python module's `__getattr__` for any name that an importer misses. */
function servesImporters({ row, cause }: AffectedNode): boolean {
  const { calls, modules } = conventionsOf(row);
  // What it only refers to, it gives to the code that asks for that name.
  const isOfModule = cause.depth === 0 && row.kind === "function" && row.owner === null && modules.runsOnLoading;
  return !!calls.onLoading?.test(row.name) || (isOfModule && !!calls.implicitFunctions?.test(row.name));
}

export class UnlinkedDependents implements Guesser {
  /** By path: a changed symbol that nothing is known to use. */
  readonly withoutUsers = new Map<string, string>();
  readonly readers: Readers;
  readonly mentioners: Mentioners;
  private readonly programs: Programs;
  private readonly loaders: Loaders;
  private readonly context: QueryContext;
  private readonly sources: Sources;
  private readonly walk: Walk;
  private readonly routers: Routers;
  private readonly routeTests: RouteTests;
  private readonly subscriptions: Subscriptions;
  private readonly typings: Typings;
  private readonly mentionsOfPart = memoized((part: string): Mention[] =>
    this.sources
      .mentions(part, new RegExp(`${escapeRegExp(part)}(?!\\.?[\\w-])`), (file) => !!file.family)
      .filter(({ isImport }) => !isImport),
  );
  /** By family. */
  private readonly structuralMembersNamed = memoized((name: string) =>
    groupBy(
      this.context.dependents
        .membersNamed([name])
        .filter((member) => conventionsOf(member).calls.isStructural?.(member)),
      ({ family }) => family,
    ),
  );

  constructor(private readonly walking: Walking) {
    ({ context: this.context, sources: this.sources, walk: this.walk, routers: this.routers } = walking);
    this.routeTests = new RouteTests(walking);
    this.subscriptions = new Subscriptions(walking);
    this.typings = new Typings(walking);
    this.readers = new Readers(walking);
    this.mentioners = new Mentioners(walking, this.readers);
    this.programs = new Programs(walking, this.readers);
    this.loaders = new Loaders(walking, this.readers);
  }

  afterReaching(reached: readonly AffectedNode[], unused: ReadonlySet<number>): void {
    const owners = this.context.graph.byRefs(reached.flatMap(({ row }) => row.owner ?? []));
    const ownerOf = ({ owner }: NodeRow): NodeRow | undefined => owners.get(owner ?? -1);
    for (const node of reached) {
      const { row, cause } = node;
      const owner = ownerOf(row);
      if (owner && runsWithOwner(this.walking, node, owner, unused.has(row.ref)))
        this.walk.reach(owner.ref, further(cause, !FUNCTIONS.test(owner.kind)));
      else if (owner && row.kind === "constructor") reachUnresolvedConstructions(this.walking, owner, cause);
      this.routeTests.reachAllUnder(node);
      if (row.role === "test") reachFixtureUsers(this.walking, row, this.context.graph.decoratorsOf(row.ref), cause);
    }
    // Only a runner calls a test, and tests are most of what a wide walk comes to.
    const nodes = reached.filter(({ row }) => !(unused.has(row.ref) && this.isTest(row)));
    for (const node of nodes) {
      const { row, cause } = node;
      const owner = ownerOf(row);
      const isUnused = unused.has(row.ref);
      if (row.kind === "class" && this.routers.serves(row.id))
        for (const { ref } of this.routers.handlersOf(row)) this.walk.reach(ref, further(cause, true));
      if (servesImporters(node)) this.walk.load(row.path, further(cause, true));
      if (row.kind === "variable" && cause.depth > 0) this.reachRepeaters(node);
      this.reachMockUsers(row.path, cause);
      this.typings.reachUsersOf(node);
      this.reachDynamicUsers(node, isUnused);
      if ((row.name === "main" && row.kind === "function") || (!owner && this.programs.isCommand(row)))
        this.afterStarting(node);
      if (!owner) this.loaders.reachLoadersOf(row, cause);
      reachReadersOfSetting(this.walking, this.readers, node);
      if (isUnused && row.role !== "test") this.reachByRegistration(node, owner);
    }
    const visible = nodes.filter(({ row }) => !FUNCTIONS.test(ownerOf(row)?.kind ?? "") || MEMBERS.test(row.kind));
    const endpoints = this.context.dependents.endpointsOf(nodes.map(({ row }) => row.id));
    const served = endpoints.filter(({ serves }) => serves);
    const handlers = new Set(served.map(({ ref }) => ref));
    this.mentioners.reachAll(
      visible.map((node) => ({
        ...node,
        owner: ownerOf(node.row),
        isUnused: unused.has(node.row.ref),
        servesRoute: handlers.has(node.row.ref),
      })),
    );
    this.reachStructuralCallers(visible, ownerOf);
    this.reachRouteUsers(nodes, served);
  }

  afterLoading(file: AffectedNode, isImported: boolean): void {
    const { path, family, role } = file.row;
    const cause = further(file.cause, true);
    const folder = folderOf(path);
    const { tests, modules } = conventionsOf(file.row);
    if (tests.sharedSetUp?.test(path)) this.walk.selectFolder(folder, family, cause);
    if (tests.appliesToAll?.(file.row)) this.readers.selectNearestTests(folder, family, cause);
    this.routeTests.reachAllUnder(file);
    const isLoadedToo = modules.loadedWith?.(path);
    if (isLoadedToo)
      this.walk.trails.once(`package ${folder}`, guessed(file.cause, "import"), (onward) => {
        for (const other of this.context.catalog.filesUnder(folder && `${folder}/`))
          if (other.family === family && isLoadedToo(other.path)) this.walk.load(other.path, onward);
      });
    this.reachMockUsers(path, file.cause);
    this.typings.reachUsersOf(file);
    this.loaders.reachLoadersOf(file.row, file.cause);
    const mayBeProgram = !isImported && (role !== "test" || /setup|teardown|bootstrap|helper/i.test(path));
    // A framework that loads it may serve what it registers, on routes of its own.
    if (!isImported && role === "main" && modules.needsImports && !ASIDE.test(path))
      this.routeTests.reachDoubtful(family, guessed(file.cause, "request"));
    if (mayBeProgram || this.programs.isCommand(file.row)) this.afterStarting(file);
  }

  /** Code can also name a template in ways that make no edge. */
  afterRendering({ row, cause }: AffectedNode, isRendered: boolean): void {
    if (cause.depth > 0) this.readers.reachThrough(row.path, cause, !isRendered && cause.depth === 1);
  }

  afterStarting({ row, cause }: AffectedNode): void {
    this.programs.reachStarters(row, cause);
  }

  /**
   * Code can build an address in ways that make no link, but it seldom does without the route's last fixed part. Gives
   * nothing for a route that has none.
   */
  mentionsOfRoute(label: string, isWanted: (file: FileRow) => boolean): Mention[] | undefined {
    const part = label.includes("/") ? label.match(/\/[\w.-]+(?=\/|$)/g)?.at(-1) : label.split(" ").at(-1);
    if (part === undefined || part.length < 3) return undefined;
    return this.mentionsOfPart(part).filter(({ file }) => isWanted(file));
  }

  reachExportListUsers(path: string, cause: Cause): void {
    const { graph, dependents } = this.context;
    const file = graph.byId(path)?.ref ?? -1;
    const modules = [file, ...closure([file], (files) => dependents.reexportersOf(files))];
    for (const { source, line } of dependents.dynamicUses("export list", modules))
      this.walk.reach(source, further(cause, true), { line, isCall: 1 });
  }

  reachMockUsers(path: string, cause: Cause): void {
    const support = supportFor(path);
    const mock = support?.conventions.tests.mockAt?.(path);
    if (support && mock)
      this.walk.trails.once(`mock ${path}`, guessed(cause, "mock"), (onward) =>
        this.loadMockers(mock, support.id, onward),
      );
  }

  private isTest(row: NodeRow): boolean {
    return this.walking.tests.get(row.path)?.isInline === false && !!conventionsOf(row).tests.collected?.test(row.name);
  }

  private loadMockers(mock: Mock, family: string, cause: Cause): void {
    const { catalog, dependents } = this.context;
    const users = [
      ...catalog
        .filesThatMayHold(mock.literal)
        .filter((file) => file.family === family && mock.isAskedForIn(file.path, this.sources.text(file.path))),
      ...dependents.strayImports(mock.packageName).filter(({ specifier }) => specifier === mock.packageName),
    ];
    for (const user of users) this.walk.load(user.path, cause);
    // A test that turns on mocking for all modules gets it unasked. Settings do that for every importer of the original.
    for (const { file } of this.sources.mentions(mock.automatic.literal, mock.automatic.pattern, () => true)) {
      const paths = file.role === "test" ? [file.path] : mock.originals;
      if (!isForPeople(file.path)) for (const each of paths) this.walk.load(each, cause);
    }
  }

  /** A constant without a value repeats the expression above it, and so uses what that does. */
  private reachRepeaters({ row, cause }: AffectedNode): void {
    const count = conventionsOf(row).calls.repeatingLines?.(row, this.sources.lines(row.path)) ?? 0;
    for (const { ref, line } of count > 0 ? this.context.graph.symbolsIn(row.path) : [])
      if (line > row.endLine && line <= row.endLine + count) this.walk.reach(ref, further(cause));
  }

  private reachDynamicUsers({ row, cause }: AffectedNode, isUnused: boolean): void {
    const uses = dynamicUsesOf(this.context, row, { skipsBlindCalls: true });
    for (const { source, line, reaches, prefix, isCall } of uses) {
      // Without a prefix, a lookup that is not called at once mostly reads data.
      const isLikely = prefix !== "" || isCall || isUnused;
      if (reaches === "symbol" || (isLikely && row.role !== "test"))
        this.walk.reach(source, further(cause, true), { line, isCall: 1 });
    }
  }

  /** What has no user may have been handed to a framework by a decorator. */
  private reachByRegistration({ row, cause }: AffectedNode, owner: NodeRow | undefined): void {
    const guess = further(cause, true);
    const isHandler = (): boolean => this.context.boundaries.labelsServedBy(row.id).length > 0;
    if (!owner && conventionsOf(row).calls.registersOnLoading && mayBeRegistered(this.context, row) && !isHandler())
      this.walk.load(row.path, guess);
    // A framework can serve a class on routes of its own, as it does the pages of an admin.
    if (row.kind === "class" && !owner && mayBeRegistered(this.context, row))
      this.routeTests.reachDoubtful(row.family, guessed(cause, "request"));
    if (cause.depth === 0) this.withoutUsers.set(row.path, row.id);
  }

  /** A call through an interface that is satisfied without saying so may arrive at any method of its name. */
  private reachStructuralCallers(nodes: readonly AffectedNode[], ownerOf: (row: NodeRow) => NodeRow | undefined): void {
    const { dependents } = this.context;
    const methods = nodes.filter(
      ({ row }) => row.kind === "method" && row.role !== "test" && !/^(interface|type)$/.test(ownerOf(row)?.kind ?? ""),
    );
    for (const { row, cause } of methods) {
      const refs = this.structuralMembersNamed(row.name)
        .get(row.family)
        ?.map(({ ref }) => ref);
      if (refs)
        this.walk.trails.once(`method ${row.family} ${row.name}`, { ...cause, way: "dispatch" }, (onward) =>
          this.walk.reachUses(dependents.usesOf(refs, ["calls"]), () => ({ ...onward, way: "dispatch" }), true),
        );
    }
  }

  private reachRouteUsers(nodes: readonly AffectedNode[], served: readonly NodeEndpoint[]): void {
    const { dependents } = this.context;
    const byRef = new Map(nodes.map((node) => [node.row.ref, node]));
    for (const { ref, label } of served) {
      const { row, cause } = byRef.get(ref) as AffectedNode;
      if (row.role === "test") continue;
      const mentions = this.mentionsOfRoute(label, ({ role }) => role === "test");
      this.routeTests.reachUnlinked(label, guessed(cause, "request"));
      if (this.routers.isHandler(row.id) && !isTopic(label)) {
        this.routeTests.reachOtherUsers({ row, cause }, label, mentions ?? []);
        continue;
      }
      const areSendersKnown = this.subscriptions.reachTriggers({ row, cause });
      for (const mention of mentions ?? []) this.walk.reachMention(mention, guessed(cause, "request"));
      if (areSendersKnown || (mentions && dependents.usesOf([ref], ["communicates_with"]).length > 0)) continue;
      // No client is known, so any test that loads the application may be one.
      this.walk.load(row.path, guessed(cause, "request"));
    }
  }
}
