// A call of `handler.write()` may arrive at `SlackHandler.write`, but only in a test that comes by a `SlackHandler`.
// This walks on from each such class, so that the trails show which tests do.
import { conventionsOf, settingsFamilyOf } from "../../languages/registry.js";
import { getOrCreate, memoized } from "../../model/collections.js";
import { mayBeUse } from "../../model/occurrences/kinds.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import { closure } from "../../query/dispatch.js";
import { calledFromOutside, foreignBasesOf, mayBeRegistered } from "../../query/relations/outside-users.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Tracing } from "../walk/code-changes.js";
import { ASIDE, isForPeople } from "../walk/prose-files.js";
import { classesRelatedTo } from "../walk/routes/subscriptions.js";
import type { AffectedNode } from "../walk/walk.js";
import { asideFrom, newPoint, type Point, type Step } from "./trails.js";

const CLASSES = /^(class|struct|enum|type|trait)$/;
const MEMBERS = /^(method|field)$/;

/** A framework finds the classes in these by itself, but runs one only when it is asked to. */
const ON_DEMAND = /(^|\/)((management|Console)\/commands|tests?_\w+|\w+_tests?)\//i;

const isIndirect = ({ cause }: Step): boolean => cause.way === "dispatch" || !!cause.isGuess;

export class Instances {
  /** Its steps lead to the code that makes an object of a class which it does not name. */
  readonly anyClass = newPoint();
  /** The points that a framework may run for any test, with no step to show it. */
  readonly runUnseen: Point[] = [];
  /** Those that may run as a server starts. What they make is there for every request. */
  readonly runAtStart: Point[] = [];
  /** By a member's point: one whose steps lead to the classes by which a test may get an object that has it. */
  private readonly classes = new Map<Point, Point>();
  /** The same, by the ref of the member's class. */
  private readonly makers = new Map<number, Point>();
  /** Whether the classes of a family have instances only where code names them, or at the steps of `anyClass`. */
  private readonly isTraceable = memoized((family: string): boolean => {
    const { sources, walk } = this.tracing;
    const making = conventionsOf({ family }).calls.unnamedConstruction;
    const lines = (making ?? []).flatMap(({ literal, pattern }) =>
      sources.mentions(literal, pattern, (file) => (file.family ?? settingsFamilyOf(file.path)) === family),
    );
    if (!making || lines.some(({ file }) => settingsFamilyOf(file.path))) return false;
    for (const line of lines) walk.reachMention(line, asideFrom(this.anyClass));
    return true;
  });

  /** The walk from the change must have ended. */
  constructor(private readonly tracing: Tracing) {
    const { walk, unlinked } = tracing;
    const { points } = walk.trails;
    for (let seen = 0; seen < points.length || walk.postponed.length > 0; walk.run(unlinked)) {
      for (const start of walk.postponed.splice(0)) start();
      const fresh = points.slice(seen);
      seen = points.length;
      this.reachClassesOf(fresh);
    }
    if (this.classes.size > 0) this.findUnseen();
  }

  /** The point that a test must run to have the object which a step needs. */
  neededFor(from: Point, step: Step): Point | undefined {
    return isIndirect(step) ? this.classes.get(from) : undefined;
  }

  private reachClassesOf(points: readonly Point[]): void {
    const { context, routers } = this.tracing;
    const members = points.filter(({ row, steps }) => row && MEMBERS.test(row.kind) && steps.some(isIndirect));
    const owners = context.graph.byRefs(members.flatMap(({ row }) => row?.owner ?? []));
    for (const point of members) {
      const type = owners.get(point.row?.owner ?? -1);
      if (!type || !this.isClass(type) || routers.serves(type.id) || !this.isTraceable(type.family)) continue;
      this.classes.set(
        point,
        getOrCreate(this.makers, type.ref, () => this.reachMakersOf(type)),
      );
    }
  }

  /** An ORM makes the orders of a customer, though no code names their class. */
  private reachMakersOf(type: NodeRow): Point {
    const { context, walk } = this.tracing;
    const cause = walk.trails.open(undefined, asideFrom(newPoint()));
    const bases = foreignBasesOf(context, type);
    const isAlike = (other: NodeRow): boolean => foreignBasesOf(context, other).some((base) => bases.includes(base));
    const related = bases.length > 0 ? classesRelatedTo(context, [type]).filter(isAlike) : [];
    for (const { ref } of [type, ...related]) walk.reach(ref, cause);
    return cause.from;
  }

  /** `const plugin = { run() {} }` counts as one. A type that objects fit without naming it does not. */
  private isClass(type: NodeRow): boolean {
    if (type.kind === "variable") return /^[^(]*= \{\s*$/.test(this.tracing.sources.line(type.path, type.line));
    return CLASSES.test(type.kind) && !conventionsOf(type).calls.isStructural?.(type);
  }

  private findUnseen(): void {
    const { context, sources, routers, tests, walk } = this.tracing;
    const nodes = [...walk.reached.values()].filter(({ row }) => row.role !== "test" && !ASIDE.test(row.path));
    const written = sources.unexplained(nodes.flatMap(({ row }) => (row.kind === "class" ? row.name : [])));
    const isConfigured = ({ name }: NodeRow): boolean =>
      !!written.get(name)?.some(({ file, kind }) => !file.family && mayBeUse(kind) && !isForPeople(file.path));
    for (const node of nodes) {
      const { row, cause } = node;
      const type = row.kind === "constructor" ? context.graph.ownerOf(row) : row;
      const isUnused = walk.unused.has(row.ref) && row.owner === null;
      const mayRun =
        (this.makers.has(row.ref) && this.isOnlyExported(node)) ||
        (type?.kind === "class" && (isConfigured(type) || this.isKnownToFramework(type))) ||
        (isUnused && this.runsUnused(row));
      const mayStart = routers.registrar(row.ref) || row.kind === "variable" || (isUnused && !routers.serves(row.id));
      if (cause.from && !ON_DEMAND.test(row.path) && mayRun) this.runUnseen.push(cause.from);
      if (cause.from && row.kind !== "file" && mayStart) this.runAtStart.push(cause.from);
    }
    // A runner may call a function of a set-up file to start the server.
    for (const { row, cause } of walk.reached.values())
      if (row.role === "test" && !tests.has(row.path) && walk.unused.has(row.ref) && cause.from)
        this.runAtStart.push(cause.from);
    for (const { row, cause } of walk.loaded.values()) {
      if (cause.from) this.runAtStart.push(cause.from);
      if (row.role === "test" || ASIDE.test(row.path) || !conventionsOf(row).modules.needsImports) continue;
      const isImported = context.dependents.usesOf([row.ref], ["imports"]).length > 0;
      if (!isImported && !this.isEntry(row) && !routers.registrar(row.ref) && cause.from)
        this.runUnseen.push(cause.from);
    }
  }

  /** Whether nothing uses a class but its own members and the statements that export it. */
  private isOnlyExported({ row, cause }: AffectedNode): boolean {
    const { loaded } = this.tracing.walk;
    const isExport = (point: Point, { kind, role, path }: NodeRow): boolean =>
      kind === "file" && role !== "test" && loaded.get(path)?.cause.from !== point;
    return !!cause.from?.steps.every(({ to }) =>
      to.row ? to.row.owner === row.ref || to.row.ref === row.ref || isExport(to, to.row) : to.steps.length === 0,
    );
  }

  /** `const ready = register(new Plugin())` does its work though nothing reads it. */
  private runsUnused(row: NodeRow): boolean {
    const { context, sources } = this.tracing;
    if (row.kind === "variable" && /\w\(/.test(sources.of(row))) return true;
    return !this.isEntry(row) && !!calledFromOutside({ context, row, owner: undefined });
  }

  /** By a decorator, by a base of a dependency, or by a base that learns of its subclasses. */
  private isKnownToFramework(type: NodeRow): boolean {
    const { context } = this.tracing;
    const { graph } = context;
    if (this.tracing.routers.serves(type.id)) return false;
    if (mayBeRegistered(context, type)) return true;
    if (foreignBasesOf(context, type).length > 0 && !this.isUsedByCode(type)) return true;
    const finding = conventionsOf(type).calls.findsSubclasses;
    if (!finding) return false;
    const bases = closure([type.ref], (refs) => graph.adjacent(refs, { direction: "out", kinds: ["extends"] }));
    return [type, ...graph.byRefs(bases).values()].some(
      ({ id, ref, signature }) =>
        finding.signature?.test(signature) || (finding.hook && ref !== type.ref && graph.byId(`${id}.${finding.hook}`)),
    );
  }

  private isUsedByCode({ ref }: NodeRow): boolean {
    const { graph } = this.tracing.context;
    const users = graph.byRefs(graph.adjacent([ref], { direction: "in", kinds: ["calls", "references", "extends"] }));
    return [...users.values()].some((user) => user.role !== "test" && user.kind !== "file" && user.owner !== ref);
  }

  /** A test gets to a program by starting it, and to a handler by a request. The walk follows both. */
  private isEntry(row: NodeRow): boolean {
    const { kind, name, path, id } = row;
    if (kind !== "file") return name === "main" || this.tracing.routers.serves(id);
    const tails = foldersUpFrom(folderOf(path)).map((folder) => (folder === "" ? path : path.slice(folder.length + 1)));
    return !!conventionsOf(row).project.entryFiles?.some(([paths]) => tails.some((tail) => paths.test(tail)));
  }
}
