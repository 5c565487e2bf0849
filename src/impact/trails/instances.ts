// A call of `handler.write()` may arrive at `SlackHandler.write`, but only in a test that comes by a `SlackHandler`.
// This walks on from each such class, so that the trails show which tests do.
import { conventionsOf, settingsFamilyOf } from "../../languages/registry.js";
import { memoized } from "../../model/collections.js";
import { mayBeUse } from "../../model/occurrences/kinds.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import { closure } from "../../query/dispatch.js";
import { calledFromOutside, foreignBasesOf, mayBeRegistered } from "../../query/relations/outside-users.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Tracing } from "../walk/code-changes.js";
import { ASIDE, isForPeople } from "../walk/prose-files.js";
import type { AffectedNode } from "../walk/walk.js";
import type { Cause, Point, Step } from "./trails.js";

const CLASSES = /^(class|struct|enum|type|trait)$/;
const MEMBERS = /^(method|field)$/;

const isIndirect = ({ cause }: Step): boolean => cause.way === "dispatch" || !!cause.isGuess;

export class Instances {
  /** Its steps lead to the code that makes an object of a class which it does not name. */
  readonly anyClass: Point = { row: undefined, depth: 0, steps: [] };
  /** The points that a framework may run for any test, with no step to show it. */
  readonly runUnseen: Point[] = [];
  /** By a member's point: the ref of its class. */
  private readonly classes = new Map<Point, number>();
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
    for (let seen = 0; seen < points.length; walk.run(unlinked)) {
      const fresh = points.slice(seen);
      seen = points.length;
      this.reachClassesOf(fresh);
    }
    if (this.classes.size > 0) this.findUnseen();
  }

  /** The point of the class of which a test must have an instance to take a step. */
  neededFor(from: Point, step: Step): Point | undefined {
    const type = this.classes.get(from);
    return type !== undefined && isIndirect(step) ? this.tracing.walk.reached.get(type)?.cause.from : undefined;
  }

  private reachClassesOf(points: readonly Point[]): void {
    const { context, routers, walk } = this.tracing;
    const members = points.filter(({ row, steps }) => row && MEMBERS.test(row.kind) && steps.some(isIndirect));
    const owners = context.graph.byRefs(members.flatMap(({ row }) => row?.owner ?? []));
    const nowhere = asideFrom({ row: undefined, depth: 0, steps: [] });
    for (const point of members) {
      const type = owners.get(point.row?.owner ?? -1);
      if (!type || !this.isClass(type) || routers.serves(type.id) || !this.isTraceable(type.family)) continue;
      this.classes.set(point, type.ref);
      walk.reach(type.ref, nowhere);
    }
  }

  /** `const plugin = { run() {} }` counts as one. A type that objects fit without naming it does not. */
  private isClass(type: NodeRow): boolean {
    if (type.kind === "variable") return /^[^(]*= \{\s*$/.test(this.tracing.sources.line(type.path, type.line));
    return CLASSES.test(type.kind) && !conventionsOf(type).calls.isStructural?.(type);
  }

  private findUnseen(): void {
    const { context, sources, walk } = this.tracing;
    const needed = new Set(this.classes.values());
    const nodes = [...walk.reached.values()].filter(({ row }) => row.role !== "test" && !ASIDE.test(row.path));
    const written = sources.unexplained(nodes.flatMap(({ row }) => (row.kind === "class" ? row.name : [])));
    const isConfigured = ({ name }: NodeRow): boolean =>
      !!written.get(name)?.some(({ file, kind }) => !file.family && mayBeUse(kind) && !isForPeople(file.path));
    for (const node of nodes) {
      const { row, cause } = node;
      const type = row.kind === "constructor" ? context.graph.ownerOf(row) : row;
      const mayRun =
        (needed.has(row.ref) && this.isOnlyExported(node)) ||
        (type?.kind === "class" && (isConfigured(type) || this.isKnownToFramework(type))) ||
        (walk.unused.has(row.ref) && row.owner === null && this.runsUnused(row));
      if (mayRun && cause.from) this.runUnseen.push(cause.from);
    }
    for (const { row, cause } of walk.loaded.values()) {
      if (row.role === "test" || ASIDE.test(row.path) || !conventionsOf(row).modules.needsImports) continue;
      const isImported = context.dependents.usesOf([row.ref], ["imports"]).length > 0;
      if (!isImported && !this.isEntry(row) && cause.from) this.runUnseen.push(cause.from);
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
    if (mayBeRegistered(context, type) || foreignBasesOf(context, type).length > 0) return true;
    const finding = conventionsOf(type).calls.findsSubclasses;
    if (!finding) return false;
    const bases = closure([type.ref], (refs) => graph.adjacent(refs, { direction: "out", kinds: ["extends"] }));
    return [type, ...graph.byRefs(bases).values()].some(
      ({ id, ref, signature }) =>
        finding.signature?.test(signature) || (finding.hook && ref !== type.ref && graph.byId(`${id}.${finding.hook}`)),
    );
  }

  /** A test gets to a program by starting it, and to a handler by a request. The walk follows both. */
  private isEntry(row: NodeRow): boolean {
    const { kind, name, path, id } = row;
    if (kind !== "file") return name === "main" || this.tracing.routers.serves(id);
    const tails = foldersUpFrom(folderOf(path)).map((folder) => (folder === "" ? path : path.slice(folder.length + 1)));
    return !!conventionsOf(row).project.entryFiles?.some(([paths]) => tails.some((tail) => paths.test(tail)));
  }
}

/** A cause that no change leads to. It is too deep for the rules that hold only beside a change. */
const asideFrom = (from: Point): Cause => ({ origin: "", depth: 2, inferred: true, from });
