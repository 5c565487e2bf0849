import { isBlankOrComment } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { memoized } from "../../model/collections.js";
import { type EdgeKind, symbolId } from "../../model/graph.js";
import { isWithin } from "../../model/paths.js";
import type { QueryContext } from "../../query/context.js";
import { classesRunning, declarationTwin, membersAbove, sameSlotAs } from "../../query/dispatch.js";
import type { Use } from "../../store/dependents-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { TestFile } from "../select-tests/runnable-tests.js";
import { type Cause, further, guessed, Trails } from "../trails/trails.js";
import type { Routers } from "./routes/routers.js";
import type { Sources } from "./sources.js";

export interface AffectedNode {
  readonly row: NodeRow;
  readonly cause: Cause;
}

/** What every step of one answer works with. */
export interface Walking {
  readonly context: QueryContext;
  readonly sources: Sources;
  readonly routers: Routers;
  readonly walk: Walk;
  readonly tests: ReadonlyMap<string, TestFile>;
}

/** Finds the dependents that no edge leads to. `unused` are those among the nodes that have no edge at all. */
export interface Guesser {
  afterReaching(nodes: readonly AffectedNode[], unused: ReadonlySet<number>): void;
  afterLoading(file: AffectedNode, isImported: boolean): void;
  afterRendering(template: AffectedNode, isRendered: boolean): void;
  /** For code that only runs when its file is the program. */
  afterStarting(file: AffectedNode): void;
}

export interface Place {
  readonly file: { readonly path: string };
  readonly line: number;
}

interface Arrival {
  readonly ref: number;
  readonly cause: Cause;
  /** For a file: whether all that loads it is affected, or the site by which to tell. */
  readonly spreads?: boolean | Pick<Use, "line" | "isCall">;
}

const USES: readonly EdgeKind[] = ["calls", "references", "extends", "implements", "communicates_with"];

const along = (use: Use, cause: Cause, isGuess = false): Cause => ({
  ...further(cause, isGuess || use.inferred === 1),
  ...(use.isRemote ? { way: "request" } : {}),
});

/**
 * Spreads a change to all that depends on it. It goes from symbol to symbol, and from file to importer only where code
 * that runs on loading is affected. What is certain is followed first, so nothing is marked a guess that need not be.
 */
export class Walk {
  readonly reached = new Map<number, AffectedNode>();
  /** The files whose loading is affected, by path. */
  readonly loaded = new Map<string, AffectedNode>();
  /** The symbols among those reached that have no edge to them. */
  readonly unused = new Set<number>();
  readonly trails = new Trails();
  /** Starts of walks that only find who runs something. They wait until all that is affected is known. */
  readonly postponed: (() => void)[] = [];
  private readonly certain: Arrival[] = [];
  private readonly inferred: Arrival[] = [];
  private readonly isNameOfField = memoized((name: string) =>
    this.context.graph.named(name).some(({ kind }) => kind === "field"),
  );

  constructor(
    private readonly context: QueryContext,
    private readonly sources: Sources,
    private readonly routers: Routers,
    private readonly tests: Walking["tests"],
  ) {}

  reach(ref: number, cause: Cause, spreads: Arrival["spreads"] = false): void {
    const known = this.reached.get(ref);
    if (known && known.row.kind !== "file") this.join(cause, known);
    else (cause.inferred ? this.inferred : this.certain).push({ ref, cause, spreads });
  }

  load(path: string, cause: Cause): void {
    const file = this.sources.node(path);
    if (file) this.reach(file.ref, cause, true);
  }

  /** Selects all tests in a folder, or all of one family there. */
  selectFolder(folder: string, family: string | undefined, cause: Cause): void {
    this.trails.once(`folder ${family} ${folder}`, { ...cause, way: "folder" }, (onward) => {
      for (const [path, test] of this.tests)
        if (isWithin(folder, path) && (family ?? test.family) === test.family) this.trails.select(path, onward);
    });
  }

  reachSymbolsIn(path: string, cause: Cause): void {
    for (const { ref } of this.context.graph.symbolsIn(path)) this.reach(ref, cause);
  }

  reachMention({ file, line }: Place, cause: Cause): void {
    const row = this.sources.around(file.path, line);
    if (row) this.reach(row.ref, { way: "mention", ...cause }, row.kind === "file" && { line, isCall: 1 });
  }

  /** As `reachMention`, for a string. In the call that adds a route, it bears on that route alone. */
  reachString(place: Place, cause: Cause): void {
    const row = this.sources.around(place.file.path, place.line);
    if (!row || !this.reachRouteAt(row, place.line, { way: "mention", ...cause })) this.reachMention(place, cause);
  }

  reachUses(uses: readonly Use[], causeOf: (target: number) => Cause | undefined, isGuess = false): void {
    for (const use of uses) {
      const cause = causeOf(use.target);
      if (cause) this.reach(use.source, along(use, cause, isGuess), use);
    }
  }

  run(guesser: Guesser): void {
    while (this.certain.length + this.inferred.length > 0) {
      const arrivals = (this.certain.length > 0 ? this.certain : this.inferred).splice(0);
      const rows = this.context.graph.byRefs(
        new Set(arrivals.flatMap(({ ref }) => (this.reached.has(ref) ? [] : ref))),
      );
      const symbols: AffectedNode[] = [];
      for (const { ref, cause, spreads } of arrivals.sort((a, b) => a.cause.depth - b.cause.depth)) {
        const known = this.reached.get(ref);
        const row = known?.row ?? rows.get(ref);
        if (!row) continue;
        if (known) this.join(cause, known);
        const node = known ?? this.enter(row, cause, guesser);
        if (!known && row.kind !== "file") symbols.push(node);
        const runs = row.kind === "file" && row.family && this.whenItRuns(row, spreads);
        if (runs === "starting") guesser.afterStarting(node);
        if (runs !== "loading") continue;
        const [holder, loaded] = [this.holderAt(row, spreads), this.loaded.get(row.path)];
        if (holder) this.reach(holder.ref, cause);
        else if (loaded) this.join(cause, loaded);
        else this.spreadToImporters(row, cause, guesser);
      }
      if (symbols.length === 0) continue;
      for (const ref of this.spreadToUsers(symbols)) this.unused.add(ref);
      guesser.afterReaching(symbols, this.unused);
    }
  }

  private enter(row: NodeRow, cause: Cause, guesser: Guesser): AffectedNode {
    const node = { row, cause: this.trails.open(row, cause) };
    this.reached.set(row.ref, node);
    if (row.kind === "file" && !row.family) guesser.afterRendering(node, this.spreadToRenderers(node));
    const twin = declarationTwin(this.context.graph, row);
    if (twin) this.reach(twin.ref, further(node.cause));
    return node;
  }

  /** Says whether a line of a node only adds a route. */
  private reachRouteAt(row: NodeRow, line: number, cause: Cause): boolean {
    const handlers = this.routers.handlersAddedAt(row, line);
    for (const { ref } of handlers) this.reach(ref, cause);
    return handlers.length > 0;
  }

  /** Notes one more way to a node from which the walk has gone on already. */
  private join(cause: Cause, known: AffectedNode): void {
    if (known.cause.from) this.trails.step(cause, known.cause.from);
  }

  private whenItRuns({ path, family }: NodeRow, site: Arrival["spreads"]): "loading" | "starting" | "never" {
    if (typeof site !== "object") return site ? "loading" : "never";
    const conventions = conventionsOf({ family });
    const { modules } = conventions;
    const lines = this.sources.lines(path);
    if (!modules.runsOnLoading) {
      // `var _ = register(plugin{})` hands its arguments on as the file loads.
      const statement = lines.findLast((text, at) => at < site.line && /^\S/.test(text)) ?? "";
      return site.isCall || /= [\w.]+\(/.test(statement) ? "loading" : "never";
    }
    // A type in a doc comment is a site too.
    if (this.sources.isImportLine(path, site.line) || isBlankOrComment(lines[site.line - 1] ?? "", conventions))
      return "never";
    return modules.isOnlyForProgram?.(lines, site.line) ? "starting" : "loading";
  }

  /** `Card.Header = Header` runs nothing of `Header` as the file loads, and bears only on the users of `Card`. */
  private holderAt({ path }: NodeRow, site: Arrival["spreads"]): NodeRow | undefined {
    if (typeof site !== "object" || site.isCall) return undefined;
    const name = this.sources.line(path, site.line).match(/^(\w+)(\.\w+)+ = ([\w$]+|"[^"]*"|'[^']*');?\s*$/)?.[1];
    return name === undefined ? undefined : this.context.graph.byId(symbolId(path, name));
  }

  private spreadToImporters(row: NodeRow, arrival: Cause, guesser: Guesser): void {
    const cause = this.trails.open(row, arrival);
    this.loaded.set(row.path, { row, cause });
    const imports = this.context.dependents.usesOf([row.ref], ["imports"]);
    for (const { source } of imports) this.reach(source, guessed(cause, "import"), true);
    guesser.afterLoading({ row, cause }, imports.length > 0);
    const twin = declarationTwin(this.context.graph, row);
    if (twin) this.load(twin.path, further(cause));
  }

  /** Says whether anything is known to render a template. A class that names one renders it in any of its methods. */
  private spreadToRenderers({ row, cause }: AffectedNode): boolean {
    const { graph, dependents } = this.context;
    const uses = dependents.usesOf([row.ref], ["calls"]);
    this.reachUses(uses, () => cause);
    const classes = [...graph.byRefs(uses.map(({ source }) => source)).values()].filter(({ kind }) => kind === "class");
    for (const { ref, kind } of graph.byRefs(graph.ownedBy(classes.map((each) => each.ref))).values())
      if (kind === "method") this.reach(ref, further(cause, true));
    return uses.length > 0;
  }

  /** To register a handler, or a guard before it, is not to run it. The route's links say who does. */
  private onlyRegisters(use: Use, target: NodeRow, cause: Cause): boolean {
    const user = this.routers.registrar(use.source);
    const serves = this.routers.serves(target.id);
    // In `path("feed", Feed())` the object is the handler. Its constructor has steps of its own.
    if (!user || use.isRemote || (use.isCall && !(serves && target.kind === "class" && cause.depth > 1))) return false;
    const registers =
      (serves && this.routers.isRegistering(user, target.id)) ||
      (/^(function|method|class)$/.test(target.kind) && this.reachRouteAt(user, use.line, cause));
    if (registers && user.kind === "file") this.reach(user.ref, cause);
    return registers;
  }

  /** Gives the symbols that nothing uses. */
  private spreadToUsers(symbols: readonly AffectedNode[]): Set<number> {
    const { graph, dependents } = this.context;
    const causes = new Map(symbols.map(({ row, cause }) => [row.ref, cause]));
    const handlers = new Set(
      dependents.endpointsOf(symbols.map(({ row }) => row.id)).flatMap(({ ref, serves }) => (serves ? ref : [])),
    );
    const unused = new Set(causes.keys());
    const all = dependents.usesOf(causes.keys(), USES);
    const rows = new Map(symbols.map(({ row }) => [row.ref, row]));
    for (const use of all) {
      if (use.isByRouteName && handlers.has(use.target)) continue;
      const cause = along(use, causes.get(use.target) as Cause);
      if (!this.onlyRegisters(use, rows.get(use.target) as NodeRow, cause))
        this.reach(use.source, cause, !use.isCall && handlers.has(use.target) ? false : use);
      if (use.source !== use.target) unused.delete(use.target);
    }
    // An override must fit a member that changed. It runs nothing of one that is only affected, unless it calls it.
    const changed = symbols.flatMap(({ row, cause }) => (cause.depth === 0 ? row.ref : []));
    this.reachUses(dependents.usesOf(changed, ["overrides"]), (target) => causes.get(target));
    const overriding = new Set<number>();
    graph.edges.forEach(causes.keys(), { direction: "out", kinds: ["overrides"] }, (near) => overriding.add(near));
    for (const ref of overriding) {
      const uses = dependents.usesOf(membersAbove(graph, [ref]), ["calls", "references", "communicates_with"], true);
      this.reachUses(uses, () => ({ ...(causes.get(ref) as Cause), way: "dispatch" }));
      if (uses.length > 0) unused.delete(ref);
    }
    // A getter can take the place of a base's field.
    for (const { row, cause } of symbols) {
      if (row.kind !== "method" || !this.isNameOfField(row.name)) continue;
      const uses = dependents.usesOf(sameSlotAs(graph, row), ["calls", "references"]);
      this.reachUses(uses, () => ({ ...cause, way: "dispatch" }));
    }
    for (const { row, cause } of symbols.filter((each) => each.row.kind === "constructor"))
      this.reachUses(dependents.usesOf(classesRunning(graph, [row.ref]), ["calls"]), () => cause);
    return unused;
  }
}
