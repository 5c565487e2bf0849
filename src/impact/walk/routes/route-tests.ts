// A test that imports a whole application depends only on the routes that it requests. Its links say which those are,
// and this finds the tests whose links do not say all.
import { conventionsOf } from "../../../languages/registry.js";
import { groupBy, memoized } from "../../../model/collections.js";
import { isLiteral, segmentsOf } from "../../../model/route-paths.js";
import { escapeRegExp } from "../../../model/words.js";
import {
  addressIn,
  fitOfUnlinked,
  fixedPartOf,
  isTopic,
  pathsFitting,
  spellingsOf,
} from "../../../query/boundaries/addresses.js";
import { stringsMeaning } from "../../../query/boundaries/possible-clients.js";
import { closure } from "../../../query/dispatch.js";
import { endpointsNamed } from "../../../query/endpoints.js";
import type { FileRow } from "../../../store/catalog.js";
import type { NodeRow } from "../../../store/graph-reader.js";
import type { LinkedRow, UnlinkedRow } from "../../../store/link-reader.js";
import { type Cause, guessed } from "../../trails/trails.js";
import { fixtureUsers } from "../fixtures.js";
import type { Mention } from "../sources.js";
import type { AffectedNode, Place, Walking } from "../walk.js";

const REDIRECT = /redirect/i;
const FOLLOWS = /\bfollow\w* *[=:] *true/i;

export class RouteTests {
  private readonly unlinked: readonly UnlinkedRow[];
  private readonly linkedIn: ReadonlyMap<string, readonly LinkedRow[]>;
  /** The links of tests that are guesses, by path. */
  private readonly guessedTo: ReadonlyMap<string, readonly LinkedRow[]>;
  /** The code of tests that makes a request, linked or not, by itself or through a helper. */
  private readonly requesters: ReadonlySet<number>;
  private readonly requestingFiles: ReadonlySet<string>;
  private readonly redirects = memoized((path: string) => REDIRECT.test(this.walking.sources.text(path)));
  /** The lines of a file that hold a string, and no request that has a link. */
  private readonly openLinesIn = memoized((path: string): string[] => {
    const linked = new Set(this.linkedIn.get(path)?.flatMap(({ line, inferred }) => (inferred ? [] : line)));
    return this.walking.sources
      .lines(path)
      .filter((text, at) => !linked.has(at + 1) && /[/.]/.test(text) && /["'`]/.test(text));
  });

  constructor(private readonly walking: Walking) {
    const { links, graph } = walking.context;
    this.unlinked = links.unlinked();
    const linked = links.linked().filter(({ role, label }) => role === "test" && !isTopic(label));
    this.linkedIn = groupBy(linked, ({ path }) => path);
    this.guessedTo = groupBy(
      linked.filter(({ inferred }) => inferred),
      ({ label }) => addressIn(label),
    );
    const start = [
      ...linked.map(({ source }) => source),
      ...this.unlinked.flatMap(
        ({ role, method, node }) => (role === "test" && !isTopic(method) && this.walking.sources.node(node)?.ref) || [],
      ),
    ];
    const callers = closure(start, (refs) => graph.adjacent(refs, { direction: "in", kinds: ["calls"] }));
    this.requesters = new Set([...start, ...callers]);
    this.requestingFiles = new Set(graph.countByFile([...this.requesters]).map(({ path }) => path));
  }

  /** For a route or a topic: what is sent to an address that could be this one. */
  reachUnlinked(label: string, cause: Cause): void {
    for (const each of this.unlinked) {
      // A test of a method that is not allowed may still run the handler's guards.
      const isTest = each.role === "test";
      const fit = fitOfUnlinked(isTest && !isTopic(each.method) ? { ...each, method: "" } : each, label);
      if (fit !== undefined && (fit > 0 || isTest)) this.reachSender(each, cause);
    }
  }

  /** `mentions` are the lines of tests that hold the route's last fixed part. */
  reachOtherUsers({ row, cause }: AffectedNode, label: string, mentions: readonly Mention[]): void {
    const { context, walk, routers } = this.walking;
    const guess = guessed(cause, "request");
    const mayWriteIt = ({ path, family, role }: FileRow): boolean =>
      (role === "test" ? !!family : family === row.family && this.redirects(path)) &&
      this.openLinesIn(path).some((text) =>
        spellings.some(([each, word]) => text.includes(word) && pathsFitting(text, each).length > 0),
      );
    const spellings = spellingsOf(label).map((each) => [each, fixedPartOf(each) ?? ""] as const);
    const strings = stringsMeaning(context, [label], mayWriteIt);
    const written = strings.flatMap(({ path, line, why }) => (why === "string" ? { file: { path }, line } : []));
    const named = this.namingLinesOf(row);
    this.reachDoubtful(row.family, guess);
    const naming = this.around([...mentions, ...named]).filter(({ role }) => role === "test");
    this.reachSilentUsers(naming, guess);
    for (const place of written) if (this.isUnaccounted(place, label)) walk.reachMention(place, guess);
    // A request whose method is not known has a link to one of the handlers of its path.
    for (const { source } of this.guessedTo.get(addressIn(label)) ?? []) walk.reach(source, guess);
    // A test that takes a router by itself leaves out its prefix, so the test's links may be wrong.
    const mounted = routers.mountedRoutersOf(row.id).map(({ ref }) => ref);
    for (const user of this.usersOf(mounted)) if (user.role === "test") walk.reach(user.ref, guess);
    this.reachRequestersOf(this.redirectingAmong([...written, ...named]), cause);
  }

  /** A test can request a route and import nothing of its router, as one of a framework that finds its routes does. */
  reachAllUnder({ row, cause }: AffectedNode): void {
    const { sources, routers } = this.walking;
    const handlers = routers.handlersUnder(row).flatMap((id) => sources.node(id)?.ref ?? []);
    if (handlers.length === 0) return;
    this.reachRequestersOf(handlers, cause);
    this.reachDoubtful(row.family, guessed(cause, "request"));
  }

  private reachRequestersOf(handlers: Iterable<number>, cause: Cause): void {
    const uses = this.walking.context.dependents.usesOf(handlers, ["communicates_with"]);
    this.walking.walk.reachUses(
      uses.filter(({ source }) => this.requesters.has(source)),
      () => cause,
      true,
    );
  }

  /** The code that writes a route and may send a client on to it, and its callers. Test clients follow redirects. */
  private redirectingAmong(places: readonly Place[]): Set<number> {
    const { context, sources, routers } = this.walking;
    const start = this.around(places)
      .filter((row) => row.role !== "test" && row.kind !== "file" && REDIRECT.test(sources.of(row)))
      .flatMap((row) => (routers.registersAny(row) ? [] : row.ref));
    const callers = closure(start, (refs) => context.graph.adjacent(refs, { direction: "in", kinds: ["calls"] }));
    return new Set([...start, ...callers]);
  }

  /** Those that write the name of one of a handler's routes. */
  private namingLinesOf({ id, family }: NodeRow): Mention[] {
    return this.walking.routers.routeNamesOf(id).flatMap((name) => {
      const quoted = new RegExp(`["'](\\w*[:.])*${escapeRegExp(name)}["']`);
      return this.walking.sources.mentions(name, quoted, (file) => file.family === family);
    });
  }

  /** The tests that could reach any route: by a request with no link, or by using an application in some other way. */
  reachDoubtful(family: string | null, cause: Cause): void {
    this.walking.walk.trails.once(`doubtful ${family}`, cause, (onward) =>
      this.findDoubtful(family, { ...onward, way: "request" }),
    );
  }

  private findDoubtful(family: string | null, cause: Cause): void {
    for (const each of this.unlinked)
      if (each.role === "test" && this.walking.sources.node(each.node)?.family === family && this.mayGoAnywhere(each))
        this.reachSender(each, cause);
    const { context, routers, walk } = this.walking;
    // A view that only a framework implements, such as that of a login, may redirect to any route.
    for (const { source, path, line } of [...this.linkedIn.values()].flat()) {
      if (!FOLLOWS.test(this.walking.sources.line(path, line))) continue;
      const handlers = context.graph.adjacent([source], { direction: "out", kinds: ["communicates_with"] });
      const isInherited = (row: NodeRow): boolean => row.kind === "class" && row.family === family;
      if ([...context.graph.byRefs(handlers).values()].some(isInherited)) walk.reach(source, cause);
    }
    const applications = routers.applicationsIn(family);
    this.reachSilentUsers(
      applications.filter(({ kind }) => kind !== "file"),
      cause,
    );
    // To import a file and use nothing of it is to start its server.
    for (const path of new Set(applications.map((row) => row.path))) {
      const file = this.walking.sources.node(path)?.ref ?? -1;
      const own = context.graph.symbolsIn(path).map(({ ref }) => ref);
      const users = new Set(this.usersOf(own).map((user) => user.path));
      const importers = context.graph.adjacent([file], { direction: "in", kinds: ["imports"] });
      for (const importer of context.graph.byRefs(importers).values())
        if (importer.role === "test" && !users.has(importer.path) && !this.requestingFiles.has(importer.path))
          walk.reach(importer.ref, cause);
    }
  }

  /** Follows the users of some nodes as far as the code that makes requests, and reaches the tests that make none. */
  private reachSilentUsers(start: readonly NodeRow[], cause: Cause): void {
    const { walk, routers } = this.walking;
    for (const row of new Set(start))
      if (!this.requesters.has(row.ref) && !routers.isHandler(row.id))
        walk.trails.once(`silent ${row.ref}`, cause, (onward) => this.followSilent(row, { ...onward, way: "request" }));
  }

  private followSilent(start: NodeRow, cause: Cause): void {
    const { context, walk, routers, tests } = this.walking;
    const followed = new Set<number>();
    for (let frontier = [start]; frontier.length > 0; ) {
      const rows = frontier.filter(
        ({ ref, id }) => followed.size < followed.add(ref).size && !this.requesters.has(ref) && !routers.isHandler(id),
      );
      const inTests = rows.filter(({ role, path }) => role === "test" || tests.has(path));
      for (const row of inTests) {
        const isTest = /^test/i.test(row.name) && /^(function|method)$/.test(row.kind);
        if (tests.has(row.path) && (isTest || !this.requestingFiles.has(row.path))) walk.reach(row.ref, cause);
      }
      const takers = this.around(
        inTests.flatMap((row) => fixtureUsers(this.walking, row, context.graph.decoratorsOf(row.ref))),
      );
      // What a helper's method holds, its class hands to its subclasses.
      const owners = inTests.flatMap((row) =>
        tests.has(row.path) || this.isReadField(row) ? [] : (context.graph.ownerOf(row) ?? []),
      );
      const symbols = rows.flatMap(({ kind, ref }) => (kind === "file" ? [] : ref));
      frontier = [...this.usersOf(symbols), ...takers, ...owners];
    }
  }

  private isReadField({ kind, ref }: NodeRow): boolean {
    return kind === "field" && this.usersOf([ref]).length > 0;
  }

  /** Whether a line writes a route, and its file has no link that the line could be for. */
  private isUnaccounted({ file, line }: Place, label: string): boolean {
    const text = this.walking.sources.line(file.path, line);
    const bestFor = (each: string): number => Math.max(0, ...pathsFitting(text, each).map(({ fit }) => fit));
    const fit = bestFor(label);
    const labels = new Set(this.linkedIn.get(file.path)?.map((each) => each.label));
    return fit > 0 && this.walking.tests.has(file.path) && ![...labels].some((each) => bestFor(each) >= fit);
  }

  private around(places: readonly Place[]): NodeRow[] {
    return places.flatMap(({ file, line }) => this.walking.sources.around(file.path, line) ?? []);
  }

  private usersOf(refs: readonly number[]): NodeRow[] {
    const { context, sources } = this.walking;
    const uses = context.dependents.usesOf(refs, ["calls", "references", "extends"]);
    const rows = context.graph.byRefs(uses.map(({ source }) => source));
    return uses.flatMap(({ source, line }) => {
      const row = rows.get(source);
      return row && !sources.isImportLine(row.path, line) ? row : [];
    });
  }

  /** False for a message, and for the whole path of a route that only lacks the method or a parameter of the right form. */
  private mayGoAnywhere({ method, address }: UnlinkedRow): boolean {
    const path = address.replace(/^\w+:\/\/[^/]*|[?#].*/gs, "").replace(/⟦[^⟧]*⟧/g, "{x}");
    const isWhole = path.startsWith("/") && !path.includes("//");
    if (isTopic(method) || !isWhole) return !isTopic(method);
    const { context } = this.walking;
    const segments = segmentsOf(path);
    const hasShapeOf = (label: string): boolean => {
      const served = segmentsOf(addressIn(label).replace(/^…/, ""));
      const fits = served.every((each, at) => !isLiteral(each) || each === segments[at]);
      return fits && served.length === segments.length && served.some(isLiteral);
    };
    return endpointsNamed(context, path).length === 0 && !context.links.servedLabels().some(hasShapeOf);
  }

  private reachSender({ node, line }: UnlinkedRow, cause: Cause): void {
    const { walk, sources, tests } = this.walking;
    const row = this.walking.sources.node(node);
    if (!row) return;
    const isHelper = row.kind === "method" && row.role === "test" && !tests.has(row.path);
    if (isHelper && !conventionsOf(row).tests.collected?.test(row.name) && this.usersOf([row.ref]).length === 0) {
      // An idle method of a helper stands for the tests that may call it, and not for all that have its class.
      for (const each of sources.unexplained([row.name]).get(row.name) ?? [])
        if (each.kind === "member" && each.file.role === "test") walk.reachMention(each, cause);
    } else walk.reach(row.ref, cause, row.kind === "file" && { line, isCall: 1 });
  }
}
