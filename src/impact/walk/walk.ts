import { isBlankOrComment } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import type { EdgeKind } from "../../model/graph.js";
import type { QueryContext } from "../../query/context.js";
import { classesRunning, declarationTwin, membersAbove } from "../../query/dispatch.js";
import type { Use } from "../../store/dependents-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { TestFile } from "../select-tests/runnable-tests.js";
import type { Routers } from "./routers.js";
import type { Sources } from "./sources.js";

/** Why something is affected. */
export interface Cause {
  /** The changed symbol or file. */
  readonly origin: string;
  readonly depth: number;
  readonly inferred: boolean;
}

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

interface Arrival {
  readonly ref: number;
  readonly cause: Cause;
  /** For a file: whether all that loads it is affected, or the site by which to tell. */
  readonly spreads?: boolean | Pick<Use, "line" | "isCall">;
}

const USES: readonly EdgeKind[] = ["calls", "references", "extends", "implements", "overrides", "communicates_with"];

export const further = ({ origin, depth, inferred }: Cause, isGuess = false): Cause => ({
  origin,
  depth: depth + 1,
  inferred: inferred || isGuess,
});

/**
 * Spreads a change to all that depends on it. It goes from symbol to symbol, and from file to importer only where code
 * that runs on loading is affected. What is certain is followed first, so nothing is marked a guess that need not be.
 */
export class Walk {
  readonly reached = new Map<number, AffectedNode>();
  /** The files whose loading is affected, by path. */
  readonly loaded = new Map<string, Cause>();
  /** Folders whose tests are all affected, with the family that they must be of, if any. */
  readonly wholeFolders: { readonly folder: string; readonly family: string | undefined; readonly cause: Cause }[] = [];
  private readonly certain: Arrival[] = [];
  private readonly guessed: Arrival[] = [];

  constructor(
    private readonly context: QueryContext,
    private readonly sources: Sources,
    private readonly routers: Routers,
  ) {}

  reach(ref: number, cause: Cause, spreads: Arrival["spreads"] = false): void {
    if (spreads || !this.reached.has(ref)) (cause.inferred ? this.guessed : this.certain).push({ ref, cause, spreads });
  }

  load(path: string, cause: Cause): void {
    const file = this.loaded.has(path) ? undefined : this.context.graph.byId(path);
    if (file) this.reach(file.ref, cause, true);
  }

  reachSymbolsIn(path: string, cause: Cause): void {
    for (const { ref } of this.context.graph.symbolsIn(path)) this.reach(ref, cause);
  }

  reachMention(
    { file, line }: { readonly file: { readonly path: string }; readonly line: number },
    cause: Cause,
  ): void {
    const row = this.context.graph.around(file.path, line);
    if (row) this.reach(row.ref, cause, row.kind === "file" && { line, isCall: 1 });
  }

  reachUses(uses: readonly Use[], causeOf: (target: number) => Cause | undefined, isGuess = false): void {
    for (const use of uses) {
      const cause = causeOf(use.target);
      if (cause) this.reach(use.source, further(cause, isGuess || use.inferred === 1), use);
    }
  }

  run(guesser: Guesser): void {
    while (this.certain.length + this.guessed.length > 0) {
      const arrivals = (this.certain.length > 0 ? this.certain : this.guessed).splice(0);
      const unseen = arrivals.filter(({ ref }) => (this.reached.get(ref)?.row.kind ?? "file") === "file");
      const rows = this.context.graph.byRefs(new Set(unseen.map(({ ref }) => ref)));
      const symbols: AffectedNode[] = [];
      for (const { ref, cause, spreads } of unseen.sort((a, b) => a.cause.depth - b.cause.depth)) {
        const row = rows.get(ref);
        if (!row || (row.kind === "file" ? this.loaded.has(row.path) : this.reached.has(ref))) continue;
        const twin = declarationTwin(this.context.graph, row);
        if (!this.reached.has(ref)) {
          this.reached.set(ref, { row, cause });
          if (row.kind !== "file") symbols.push({ row, cause });
          else if (!row.family) guesser.afterRendering({ row, cause }, this.spreadToRenderers({ row, cause }));
          if (twin) this.reach(twin.ref, further(cause));
        }
        const runs = row.kind === "file" && row.family && this.whenItRuns(row, spreads);
        if (runs === "starting") guesser.afterStarting({ row, cause });
        if (runs === "loading") {
          this.spreadToImporters({ row, cause }, guesser);
          if (twin) this.load(twin.path, further(cause));
        }
      }
      if (symbols.length > 0) guesser.afterReaching(symbols, this.spreadToUsers(symbols));
    }
  }

  private whenItRuns({ path, family }: NodeRow, site: Arrival["spreads"]): "loading" | "starting" | "never" {
    if (typeof site !== "object") return site ? "loading" : "never";
    const conventions = conventionsOf({ family });
    const { modules } = conventions;
    if (!modules.runsOnLoading) return site.isCall ? "loading" : "never";
    const lines = this.sources.lines(path);
    // A type in a doc comment is a site too.
    if (this.sources.isImportLine(path, site.line) || isBlankOrComment(lines[site.line - 1] ?? "", conventions))
      return "never";
    return modules.isOnlyForProgram?.(lines, site.line) ? "starting" : "loading";
  }

  private spreadToImporters(file: AffectedNode, guesser: Guesser): void {
    this.loaded.set(file.row.path, file.cause);
    const imports = this.context.dependents.usesOf([file.row.ref], ["imports"]);
    for (const { source } of imports) this.reach(source, further(file.cause, true), true);
    guesser.afterLoading(file, imports.length > 0);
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

  /** Gives the symbols that nothing uses. */
  private spreadToUsers(symbols: readonly AffectedNode[]): Set<number> {
    const { graph, dependents } = this.context;
    const causes = new Map(symbols.map(({ row, cause }) => [row.ref, cause]));
    const handlers = new Set(
      dependents.endpointsOf(symbols.map(({ row }) => row.id)).flatMap(({ ref, serves }) => (serves ? ref : [])),
    );
    const unused = new Set(causes.keys());
    const all = dependents.usesOf(causes.keys(), USES);
    const routed = new Map(symbols.flatMap(({ row }) => (this.routers.serves(row.id) ? [[row.ref, row.id]] : [])));
    const users = graph.byRefs(
      all.flatMap(({ source, target, isCall }) => (!isCall && routed.has(target) ? source : [])),
    );
    for (const use of all) {
      if (use.isByRouteName && handlers.has(use.target)) continue;
      const cause = further(causes.get(use.target) as Cause, use.inferred === 1);
      const user = use.isCall ? undefined : users.get(use.source);
      // To register a handler is not to run it; its links say who does.
      if (!user || !this.routers.isRegistering(user, routed.get(use.target) ?? ""))
        this.reach(use.source, cause, !use.isCall && handlers.has(use.target) ? false : use);
      else if (user.kind === "file") this.reach(use.source, cause);
      if (use.source !== use.target) unused.delete(use.target);
    }
    const overriding = new Set<number>();
    graph.edges.forEach(causes.keys(), { direction: "out", kinds: ["overrides"] }, (near) => overriding.add(near));
    for (const ref of overriding) {
      const uses = dependents.usesOf(membersAbove(graph, [ref]), ["calls", "references", "communicates_with"], true);
      this.reachUses(uses, () => causes.get(ref));
      if (uses.length > 0) unused.delete(ref);
    }
    for (const { row, cause } of symbols.filter((each) => each.row.kind === "constructor"))
      this.reachUses(dependents.usesOf(classesRunning(graph, [row.ref]), ["calls"]), () => cause);
    return unused;
  }
}
