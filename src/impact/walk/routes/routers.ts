// Where a project's routes are registered, and on what.
import { append, groupBy, memoized } from "../../../model/collections.js";
import type { QueryContext } from "../../../query/context.js";
import { closure } from "../../../query/dispatch.js";
import type { NodeRow } from "../../../store/graph-reader.js";
import type { Registration } from "../../../store/link-reader.js";
import type { Sources } from "../sources.js";

type OnRouter = Registration & { readonly router: string };

/** What stands before and after the brackets of a call that has its lines to itself. */
const CALLEE = /^\s*[\w$.:>-]+$/;
const CALL_END = /^[\s,;]*$/;
/** Such a call may let a request go on to later routes. */
const PASSES_ON = /\b(use|all|any|pre)$/i;

export class Routers {
  private readonly all: readonly OnRouter[];
  private readonly byFile: ReadonlyMap<string, readonly OnRouter[]>;
  private readonly byRouter: ReadonlyMap<string, readonly OnRouter[]>;
  private readonly byChild: ReadonlyMap<string | null, readonly OnRouter[]>;
  /** By handler, and by the class of a handler that is a method. */
  private readonly byHandler: ReadonlyMap<string, readonly OnRouter[]>;
  /** The symbol or the file around `PATH:OFFSET`. */
  private readonly nodeAt = memoized((place: string): NodeRow[] => {
    const [, path, offset] = place.match(/^(.*):(\d+)$/s) ?? [];
    if (path === undefined || !this.sources.node(path)) return [];
    const line = this.sources.text(path).slice(0, Number(offset)).split("\n").length;
    let row = this.sources.around(path, line);
    // A call ends on the last line of its inline handler.
    while (row && this.byHandler.has(row.id) && row.kind !== "class") row = this.context.graph.ownerOf(row);
    return row ? [row] : [];
  });
  /** By ref: the files and symbols that register or mount a route. */
  private readonly registrars: ReadonlyMap<number, NodeRow>;
  /** The lines that hold nothing but the call that adds a route. */
  private readonly linesOf = memoized(({ file, at, pieces }: OnRouter): { first: number; last: number } | undefined => {
    const text = this.sources.text(file);
    let open = at - 1;
    for (let depth = 0; open >= 0; open--) {
      depth += Number(text[open] === ")") - Number(text[open] === "(");
      if (depth <= 0) break;
    }
    const before = text.slice(0, Math.max(0, open)).split("\n");
    const [callee = "", rest = ""] = [before.at(-1), text.slice(at).split("\n", 1)[0]];
    const isAlone = text[open] === "(" && CALLEE.test(callee) && CALL_END.test(rest);
    if (!isAlone || PASSES_ON.test(callee) || pieces.some((piece) => piece.includes("*"))) return undefined;
    return { first: before.length, last: before.length + text.slice(open, at).split("\n").length - 1 };
  });

  constructor(
    private readonly context: QueryContext,
    private readonly sources: Sources,
  ) {
    this.all = context.links
      .registrations()
      .flatMap(({ router, ...rest }) => (router === null ? [] : { ...rest, router }));
    this.byFile = groupBy(this.all, ({ file }) => file);
    this.byRouter = groupBy(this.all, ({ router }) => router);
    this.byChild = groupBy(this.all, ({ child }) => child);
    const handlers = context.graph.byIds([...new Set(this.all.flatMap(({ handler }) => handler ?? []))]);
    const owners = context.graph.byRefs(handlers.flatMap(({ kind, owner }) => (kind === "method" && owner) || []));
    const classes = new Map(handlers.map(({ id, owner }) => [id, owners.get(owner ?? -1)]));
    const byHandler = new Map<string, OnRouter[]>();
    for (const each of this.all) {
      const owner = classes.get(each.handler ?? "");
      for (const id of [each.handler, owner?.kind === "class" && owner.id]) if (id) append(byHandler, id, each);
    }
    this.byHandler = byHandler;
    const registrars = this.all.flatMap(({ file, at }) => [...this.nodeAt(`${file}:${at}`), sources.node(file) ?? []]);
    this.registrars = new Map(registrars.flat().map((row) => [row.ref, row]));
  }

  registrar(ref: number): NodeRow | undefined {
    return this.registrars.get(ref);
  }

  /** The handlers of the route that a line of a node adds, if the line does nothing else. */
  handlersAddedAt(row: NodeRow, line: number): NodeRow[] {
    const here = (this.registrars.has(row.ref) ? this.registeredBy(row) : []).filter((each) => {
      const lines = this.linesOf(each);
      return lines && lines.first <= line && line <= lines.last;
    });
    const handlers = here.flatMap(
      ({ handler }) => (handler !== null && handler !== row.id && this.sources.node(handler)) || [],
    );
    return handlers.length === here.length ? handlers : [];
  }

  /** Whether a symbol handles a route, or is a class with a method that does. */
  serves(id: string): boolean {
    return this.byHandler.has(id);
  }

  isHandler(id: string): boolean {
    return this.byHandler.get(id)?.some(({ handler }) => handler === id) ?? false;
  }

  /** Whether a node is the file or the symbol that registers a handler, or a class of handlers. */
  isRegistering({ kind, path, ref }: NodeRow, id: string): boolean {
    return (this.byHandler.get(id) ?? []).some(
      ({ file, at }) => file === path && (kind === "file" || this.nodeAt(`${file}:${at}`)[0]?.ref === ref),
    );
  }

  /** Whether a node is a file or a symbol that registers or mounts any route. */
  registersAny(row: NodeRow): boolean {
    return this.registeredBy(row).length > 0;
  }

  routeNamesOf(id: string): string[] {
    return [...new Set(this.byHandler.get(id)?.flatMap(({ name }) => name ?? []))];
  }

  /** The handlers among the methods of a class and of its bases. */
  handlersOf(type: NodeRow): NodeRow[] {
    const { graph } = this.context;
    const bases = closure([type.ref], (refs) => graph.adjacent(refs, { direction: "out", kinds: ["extends"] }));
    return [...graph.byRefs(graph.ownedBy([type.ref, ...bases])).values()].filter(({ id }) => this.isHandler(id));
  }

  /** The handlers that a file or a symbol registers, and those of the routers that it mounts. */
  handlersUnder(row: NodeRow): string[] {
    const found = new Set(this.registeredBy(row));
    for (const { child } of found) for (const below of this.byRouter.get(child ?? "\0") ?? []) found.add(below);
    return [...new Set([...found].flatMap(({ handler }) => handler ?? []))];
  }

  /** What holds or builds the applications of a family: variables, functions, and classes that decorators mount. */
  applicationsIn(family: string | null): NodeRow[] {
    return this.all.flatMap((each) => this.holdersOf(each)).filter((row) => row.family === family);
  }

  /** What holds a router that serves a handler, and that is itself mounted under a prefix of another. */
  mountedRoutersOf(id: string): NodeRow[] {
    const chain = new Set(this.byHandler.get(id)?.map(({ router }) => router));
    for (const each of chain) for (const { router } of this.byChild.get(each) ?? []) chain.add(router);
    return [...chain].flatMap((router) => {
      const mounters = (this.byChild.get(router) ?? []).flatMap(({ file, at }) => this.nodeAt(`${file}:${at}`));
      // A function that both makes and mounts a router gives the whole application.
      const isApart = ({ ref, kind }: NodeRow): boolean => kind !== "file" && mounters.every((row) => row.ref !== ref);
      return mounters.length > 0 ? this.nodeAt(router).filter(isApart) : [];
    });
  }

  private registeredBy({ kind, path, ref }: NodeRow): OnRouter[] {
    return (this.byFile.get(path) ?? []).filter(
      (each) => kind === "file" || this.holdersOf(each).some((row) => row.ref === ref),
    );
  }

  private holdersOf({ file, at, router }: OnRouter): NodeRow[] {
    return [...this.nodeAt(router), ...this.nodeAt(`${file}:${at}`)];
  }
}
