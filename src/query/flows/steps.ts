// Whether control can really pass along an edge, in which way, and how sure that is.

import { conventionsOf } from "../../languages/registry.js";
import { memoized } from "../../model/collections.js";
import { escapeRegExp, holdsWord } from "../../model/words.js";
import type { Delegate, FlowEdge } from "../../store/flow-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import type { PathFilter } from "../path-filter.js";
import { mayServeForeignType } from "../relations/outside-users.js";
import type { End } from "./ends.js";
import { Receivers } from "./receivers.js";

/** How a hop is made, where that is no plain call. */
export type HopKind = "callback" | "construction" | "hook" | "message" | "read" | "use";

/** A node as a path arrives at it. */
export interface Arrival {
  readonly ref: number;
  /** The class of the object, if the path has shown it to be a subclass of the node's own. */
  readonly receiver?: number | undefined;
  readonly by?: HopKind | undefined;
}

/** Equal for two arrivals from which the same steps lead on. */
export const stateOf = ({ ref, receiver, by }: Arrival): number | string =>
  receiver === undefined && by !== "read" ? ref : `${ref} ${receiver} ${by === "read"}`;

export interface FlowStep extends Arrival {
  readonly edge: FlowEdge;
  /** Set if it arrives at another node than the edge's target. */
  readonly delegate: Delegate | undefined;
  readonly inferred: boolean;
  readonly cost: number;
}

/**
 * What a step costs. A path with an `unlikely` step, such as a table that is read, comes after all others, and one
 * that leads into tests after that.
 */
export const COST = { hop: 2, callback: 1, inferred: 6, unlikely: 40, test: 80 } as const;

const CALLABLE = /^(function|method|constructor|macro)$/;
const RUNNABLE = /^(function|method|constructor|macro|file)$/;
const VALUE = /^(variable|field)$/;
const CLASS = /^(class|struct)$/;
const INLINE_FUNCTION = /=>|->|\|\w*\||\b(function|func|fn|lambda)\b/;

type Way = { readonly by?: HopKind | undefined; readonly doubt?: "inferred" | "unlikely" | undefined };

export class Steps {
  readonly rowOf = memoized((ref: number) => this.context.graph.byRefs([ref]).get(ref) as NodeRow);
  private readonly receivers: Receivers;
  /** Whether the goal has no code to run, as a field or a type has none. */
  private readonly isGoalData: boolean;

  constructor(
    private readonly context: QueryContext,
    private readonly goals: ReadonlySet<number>,
    private readonly isAllowed: PathFilter,
    private readonly start: Pick<End, "mayRunHook">,
  ) {
    this.receivers = new Receivers(context, this.rowOf);
    this.isGoalData = ![...goals].some((ref) => RUNNABLE.test(this.rowOf(ref).kind));
  }

  idsOf(refs: readonly number[]): Map<number, string> {
    return new Map([...this.context.graph.whereabouts(refs)].map(([ref, { id }]) => [ref, id]));
  }

  /** The step along an edge to its target, or to a delegate of that. Nothing if it cannot happen. */
  take(from: Arrival, edge: FlowEdge, delegate: Delegate | undefined): FlowStep | undefined {
    const [source, row] = [this.rowOf(from.ref), this.rowOf(delegate?.ref ?? edge.target)];
    const isGoal = this.goals.has(row.ref);
    const isUse = isGoal && this.isGoalData && edge.kind === "references";
    const first = isUse ? this.mereUse(edge) : this.wayAlong(from, edge);
    const way = first && (delegate ? this.wayOn(first, edge, delegate) : first);
    // To construct a class that is a goal is to reach it, whichever of its parts then run.
    if (delegate && delegate.role !== "override" && this.goals.has(edge.target)) return undefined;
    if (!way || !(isGoal || this.isAllowed(row.path))) return undefined;
    const receiver = edge.kind === "sends" ? undefined : this.receivers.at(edge, from.receiver);
    const isChosen = delegate ? delegate.role !== "constructor" : !edge.direct && !isGoal;
    if (isChosen && !CLASS.test(row.kind) && !this.receivers.canRun(receiver, row)) return undefined;
    const inferred = edge.inferred || delegate?.inferred === true || way.doubt !== undefined;
    const entersTests = row.role === "test" && source.role !== "test";
    const cost =
      COST.hop +
      (way.by === "callback" ? COST.callback : 0) +
      (way.doubt === "unlikely" ? COST.unlikely : inferred ? COST.inferred : 0) +
      (entersTests ? COST.test : 0);
    return { ref: row.ref, receiver: this.receivers.inside(receiver, row), by: way.by, edge, delegate, inferred, cost };
  }

  private wayAlong(from: Arrival, edge: FlowEdge): Way | undefined {
    const [source, target] = [this.rowOf(edge.source), this.rowOf(edge.target)];
    if (edge.isAddress) return undefined;
    if (edge.kind === "sends") return from.by === "read" ? undefined : { by: "message" };
    if (edge.kind === "holds") return this.handOver(source, target);
    if (edge.kind !== "references" || edge.label !== null) {
      // To read `const limit = compute()` does not run `compute`, but the value may be a function that calls it.
      if (from.by === "read" && !INLINE_FUNCTION.test(this.textOf(source, source.line, edge.line))) return undefined;
      return CLASS.test(target.kind) ? { by: "construction" } : {};
    }
    if (CLASS.test(target.kind)) return edge.handsOn ? { by: "callback", doubt: "unlikely" } : undefined;
    if (VALUE.test(target.kind)) return this.picksEntry(edge) ? undefined : { by: "read", doubt: "unlikely" };
    if (!CALLABLE.test(target.kind)) return undefined;
    if (conventionsOf(target).calls.isProperty?.(target, this.context.graph.decoratorsOf(target.ref))) return {};
    return edge.handsOn || this.isArgument(edge) ? this.handOver(source, target) : undefined;
  }

  /** From the node that an edge names to one that runs in its place, or with it. */
  private wayOn(way: Way, edge: FlowEdge, { role, ref }: Delegate): Way | undefined {
    const row = this.rowOf(ref);
    const { calls } = conventionsOf(row);
    const owner = row.owner === null ? undefined : this.rowOf(row.owner);
    switch (role) {
      case "override": {
        if (edge.direct) return undefined;
        // `options.onDone()` runs what its own caller gave it, and every caller gives another.
        const isCallback = edge.targetKind === "field" && owner !== undefined && CALLABLE.test(owner.kind);
        return isCallback ? { ...way, doubt: way.doubt ?? "inferred" } : way;
      }
      case "constructor":
        return way;
      case "initializer":
        if (calls.setsFieldsOnce || /\bstatic\b/.test(row.signature)) return { by: "read", doubt: "unlikely" };
        return way;
      case "hook": {
        const isCalled = calls.implicitMethods?.test(row.name) || mayServeForeignType(this.context, row, owner);
        return isCalled && this.start.mayRunHook?.(edge.source, row) !== false
          ? { by: "hook", doubt: "unlikely" }
          : undefined;
      }
    }
  }

  /** A function that returns `{ save, remove }` runs neither, and whoever calls one has an edge of its own. */
  private handOver(source: NodeRow, target: NodeRow): Way {
    const { graph } = this.context;
    const isOutside = ({ path, line }: NodeRow): boolean =>
      path !== source.path || line < source.line || line > source.endLine;
    const users =
      target.owner === source.ref && CALLABLE.test(source.kind)
        ? graph.byRefs(graph.adjacent([target.ref], { direction: "in", kinds: ["calls", "references"] }))
        : [];
    return { by: "callback", doubt: [...users.values()].some(isOutside) ? "unlikely" : undefined };
  }

  /** An import is no use. */
  private mereUse({ source, line, isAddress }: FlowEdge): Way | undefined {
    const { kind, path } = this.rowOf(source);
    const isImport = kind === "file" && this.context.dependents.importLinesOf(path).includes(line);
    return isAddress || isImport ? undefined : { by: "use" };
  }

  /** `api.save()` takes one entry of `api`, and has an edge to it. `table[key]` and `table.get(key)` may take any. */
  private picksEntry({ source, target, line }: FlowEdge): boolean {
    const value = this.rowOf(target);
    const access = new RegExp(String.raw`(?<![\w$])${escapeRegExp(value.name)}\s*[?!]?\.([\w$]+)`);
    const [, member] = this.textOf(this.rowOf(source), line, line + 1).match(access) ?? [];
    return member !== undefined && holdsWord(this.textOf(value, value.line, value.endLine), member);
  }

  /** In a type, as in `Annotated[User, Depends(current_user)]`, a function is handed on with no edge that says so. */
  private isArgument({ source, target, line }: FlowEdge): boolean {
    const argument = new RegExp(String.raw`\w\(([\w.]+\.)?${escapeRegExp(this.rowOf(target).name)}[,)]`);
    return argument.test(this.textOf(this.rowOf(source), line, line));
  }

  private textOf({ path }: NodeRow, first: number, last: number): string {
    return this.context
      .linesOf(path)
      .slice(first - 1, last)
      .join("\n");
  }
}
