import { append, getOrCreate, groupBy } from "../../model/collections.js";
import { READ } from "../../store/boundary-tables.js";
import type { SourceReader, SourceRow, SymbolRow, TargetRow } from "../../store/source-reader.js";
import type { ClassShape, Flow, FlowCall, FlowExpression, Member, Name, Routine } from "../../syntax/flow/flow.js";
import { takesArgumentsOf } from "../../syntax/flow/overloads.js";
import { hashOf, readProjectFile } from "../../workspace/text.js";
import { NEAR_CUES } from "../cues.js";
import { readFlow } from "./read-flow.js";

const MAX_POSSIBLE_CALLERS = 300;
const MAX_HEIRS_DEPTH = 5;
/** Flows outlast an update, so that an edit reads one file again. They are dropped, oldest first, past this many. */
export const KEPT_FLOWS = 1500;
const flows = new Map<string, { readonly hash: string; readonly flow: Flow }>();

/** A file, a node or a name, with what has been asked about it. */
interface Subject {
  /** The key under which a scan records that it asked. */
  readonly key: string;
  readonly answers: Map<unknown, unknown>;
}

/**
 * A scan's only access to the graph and the sources. Each read is recorded, so that a change redoes the right scans.
 */
export class ScanInputs {
  reads = new Set<string>();
  /** Files whose text on disk is not what the index holds. */
  readonly drifted = new Set<string>();
  private readonly subjects = new Map<string, Map<string, Subject>>(
    Object.values(READ).map((kind) => [kind, new Map()]),
  );

  constructor(
    private readonly root: string,
    private readonly store: SourceReader,
  ) {
    for (const path of [...flows.keys()].slice(0, -KEPT_FLOWS)) flows.delete(path);
  }

  /** A file's family, role and cues. Most edits leave them as they are, so they have a key of their own. */
  source(path: string): Omit<SourceRow, "hash"> | undefined {
    return this.about(READ.kind, path, "source", () => this.store.source(path));
  }

  /** Recorded as a read of the file's text, since an edit can add or remove the mark of a generator. */
  isGenerated(path: string): boolean {
    return this.about(READ.file, path, "generated", () => this.source(path)?.role === "generated");
  }

  flow(path: string): Flow {
    return this.about(READ.file, path, "flow", () => {
      const { hash = "" } = this.store.source(path) ?? {};
      const kept = flows.get(path);
      if (kept?.hash === hash) return kept.flow;
      const text = readProjectFile(this.root, path);
      const flow = readFlow(path, text);
      if (hashOf(text) === hash) flows.set(path, { hash, flow });
      else this.drifted.add(path);
      return flow;
    });
  }

  /** For what a flow does not hold, such as markup. */
  text(path: string): string {
    return this.about(READ.file, path, "text", () => {
      const text = readProjectFile(this.root, path);
      if (hashOf(text) !== this.store.source(path)?.hash) this.drifted.add(path);
      return text;
    });
  }

  /** Whether a file has one of some cues, or uses a file that has. Only such a file can hold a framework's object. */
  isNear(path: string, cues: number): boolean {
    if ((this.source(path)?.cues ?? 0) & cues) return true;
    const uses = (cue: number): boolean =>
      this.about(READ.far, `${cue} ${path}`, "near", () => this.store.usesFileWith(path, cue));
    // While a file is far, no edit to it matters but one that brings it near.
    if (!NEAR_CUES.some((cue) => cues & cue && uses(cue))) return false;
    this.subjectOf(READ.file, path);
    return true;
  }

  /** What the graph says that a name stands for. */
  targetsOf(expression: Name | Member): readonly SymbolRow[] {
    const { path } = expression.is === "name" ? expression.scope.flow : expression.flow;
    const rows = this.targetsIn(path).get(expression.name);
    if (!rows) return [];
    const found = rows.filter(([, lines]) => lines.includes(expression.line)).map(([symbol]) => symbol);
    if (found.length < 2) return found;
    // In `a.router, b.router` both edges have one name and line, so the receiver's name picks between them.
    const before =
      expression.is === "member" && "name" in expression.of ? expression.of.name?.toLowerCase() : undefined;
    const nearer = found.filter(({ id }) => before && id.toLowerCase().split(/[/#.]/).includes(before));
    return nearer.length > 0 ? nearer : found;
  }

  /** The file that an import leads to; `null` for a dependency, and nothing if the index does not say. */
  importTarget(path: string, specifier: string): string | null | undefined {
    return this.importsIn(path).find((entry) => entry.specifier === specifier)?.target;
  }

  importsIn(path: string): { specifier: string; target: string | null }[] {
    return this.about(READ.file, path, "imports", () => this.store.importsIn(path));
  }

  symbolsIn(path: string): SymbolRow[] {
    return this.about(READ.file, path, "symbols", () => this.store.symbolsIn(path));
  }

  named(name: string): SymbolRow[] {
    return this.withFiles(this.about(READ.name, name, "named", () => this.store.named(name)));
  }

  /** A type's own members. In Go and Rust they may lie in any file. */
  membersOf(owner: SymbolRow, name?: string): SymbolRow[] {
    this.subjectOf(READ.file, owner.path);
    const all = this.about(READ.members, owner.id, "members", () => this.store.membersOf(owner.id));
    if (name === undefined) return this.withFiles(all);
    const byName = this.about(READ.members, owner.id, "members by name", () => groupBy(all, (member) => member.name));
    return this.withFiles(byName.get(name) ?? []);
  }

  above(symbol: SymbolRow, kind: "extends" | "overrides"): SymbolRow[] {
    const known = this.about(READ.file, symbol.path, kind, () => new Map<string, SymbolRow[]>());
    return getOrCreate(known, symbol.id, () => this.store.above(symbol.id, kind));
  }

  subclassesOf(id: string): SymbolRow[] {
    return this.withFiles(this.about(READ.heirs, id, "subclasses", () => this.store.subclassesOf(id)));
  }

  sitesUsing(id: string): { path: string; line: number; isCall: 0 | 1 }[] {
    return this.withFiles(this.about(READ.users, id, "sites", () => this.store.sitesUsing(id)));
  }

  /** Only a "no" is recorded, for a caller that needs no more than to learn of the first use. */
  isUsedElsewhere({ id, path }: SymbolRow): boolean {
    if (this.store.isUsedOutside(id, path)) return true;
    this.subjectOf(READ.users, id);
    return false;
  }

  definitionsOf(symbol: SymbolRow): FlowExpression[] {
    const { path, name, line, endLine } = symbol;
    return this.about(READ.file, path, symbol, () => {
      const all = this.flow(path).definitions.get(name) ?? [];
      return all
        .filter((definition) => definition.line >= line && definition.line <= endLine)
        .map(({ value }) => value);
    });
  }

  callsAt(path: string, line: number): FlowCall[] {
    const byLine = this.about(READ.file, path, "calls", () => groupBy(this.flow(path).calls, (call) => call.line));
    return byLine.get(line) ?? [];
  }

  /** The symbol that a function or a class is, if it is one. */
  symbolOf(definition: Routine | ClassShape): SymbolRow | undefined {
    const { path } = definition.is === "shape" ? definition.flow : definition.scope.flow;
    const name = definition.name ?? "default";
    return this.symbolsAt(path, definition.line).find((symbol) => symbol.name === name);
  }

  /** The symbol that owns some code: the named function around it, or else the innermost on its line. */
  ownerAt(path: string, line: number, routine: Routine | undefined): SymbolRow | undefined {
    const around = this.symbolsAt(path, line);
    for (let at = routine; at; at = at.scope.routine) {
      const { name, line: start } = at;
      const found = around.find((symbol) =>
        name ? symbol.name === name : isInlineHandler(symbol) && symbol.line === start,
      );
      if (found) return found;
    }
    return around[0];
  }

  /** The calls of a function, also through what it overrides, and for a constructor those of its class. */
  callersOf(routine: Routine, inTestsToo: boolean): FlowCall[] {
    const own = this.symbolOf(routine);
    const shape = routine.scope.flow.shapes.find(({ initializer }) => initializer === routine);
    const symbols = [
      own,
      ...this.constructedBy(shape && this.symbolOf(shape), 0),
      ...(own ? this.above(own, "overrides") : []),
    ];
    const calls = symbols.flatMap((symbol) =>
      symbol
        ? this.callsWhereCalled(symbol, inTestsToo).filter((call) =>
            call.callee.is === "name" || call.callee.is === "member"
              ? this.targetsOf(call.callee).some(({ id }) => id === symbol.id)
              : call.scope.flow.shapes.some(({ superCall }) => superCall === call),
          )
        : [],
    );
    return [...new Set(calls)].filter((call) => takesArgumentsOf(routine, call));
  }

  /** All the calls on the lines where the graph has a call of a symbol. */
  callsWhereCalled({ id }: SymbolRow, inTestsToo: boolean): FlowCall[] {
    const sites = inTestsToo
      ? this.sitesUsing(id).filter(({ isCall }) => isCall)
      : this.about(READ.callers, id, "sites", () => this.store.callsOf(id));
    return sites.flatMap(({ path, line }) => this.callsAt(path, line));
  }

  /** A class, and its subclasses that have no constructor of their own. */
  private constructedBy(symbol: SymbolRow | undefined, depth: number): SymbolRow[] {
    if (!symbol || depth > MAX_HEIRS_DEPTH) return [];
    const heirs = this.subclassesOf(symbol.id).filter(
      (each) => !this.definitionsOf(each).some((shape) => shape.is === "shape" && shape.initializer),
    );
    return [symbol, ...heirs.flatMap((each) => this.constructedBy(each, depth + 1))];
  }

  /** The unresolved calls of a method's name outside tests; none if there are too many. */
  possibleCallersOf({ name = "", scope }: Routine): FlowCall[] {
    const { family = "" } = this.source(scope.flow.path) ?? {};
    const matches = this.withFiles(
      this.about(READ.unresolved, `${family} ${name}`, "sites", () => this.store.unresolvedCalls(family, name)),
    );
    return (matches.length > MAX_POSSIBLE_CALLERS ? [] : matches).flatMap(({ path, line }) =>
      this.callsAt(path, line).filter(({ callee }) => callee.is === "member" && callee.name === name),
    );
  }

  /** Innermost first. */
  symbolsAt(path: string, line: number): SymbolRow[] {
    const byLine = this.about(READ.file, path, "lines", () => {
      const lines: SymbolRow[][] = [];
      for (const symbol of this.symbolsIn(path).toSorted((a, b) => b.line - a.line || a.endLine - b.endLine))
        for (let at = symbol.line; at <= symbol.endLine; at++) if (!lines[at]?.push(symbol)) lines[at] = [symbol];
      return lines;
    });
    return byLine[line] ?? [];
  }

  /** By each name that they may be written with. */
  private targetsIn(path: string): Map<string, TargetRow[]> {
    return this.about(READ.file, path, "targets", () => {
      const byName = new Map<string, TargetRow[]>();
      for (const row of this.store.targetsIn(path)) {
        const [{ name }, , aliases] = row;
        append(byName, name, row);
        for (const alias of aliases) if (byName.get(alias)?.at(-1) !== row) append(byName, alias, row);
      }
      return byName;
    });
  }

  /** Records a read of each row's file, since an edit there can remove the row. */
  private withFiles<Row extends { readonly path: string }>(rows: Row[]): Row[] {
    for (const { path } of rows) this.subjectOf(READ.file, path);
    return rows;
  }

  private about<Result>(kind: string, name: string, question: unknown, read: () => Result): Result {
    return getOrCreate(this.subjectOf(kind, name).answers, question, read) as Result;
  }

  /** Records the read. */
  private subjectOf(kind: string, name: string): Subject {
    const byName = this.subjects.get(kind);
    let subject = byName?.get(name);
    if (!subject) {
      subject = { key: kind + name, answers: new Map() };
      byName?.set(name, subject);
    }
    this.reads.add(subject.key);
    return subject;
  }
}

/** The symbol of an inline handler is named for its route or its event, as `GET /orders` and `on login` are. */
const isInlineHandler = ({ name }: SymbolRow): boolean => /^(\w+ |\/)/.test(name);
