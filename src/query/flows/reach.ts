// All that may run after some nodes do. It is read in bulk and as plain numbers, and holds too much: `steps.ts` judges
// the few steps that a path would take.

import { append } from "../../model/collections.js";
import type { Delegate, FlowEdge } from "../../store/flow-reader.js";
import type { QueryContext } from "../context.js";
import { Messages } from "./messages.js";
import { overridesOf } from "./overrides.js";

export class Reach {
  private readonly edges = new Map<number, FlowEdge[]>();
  private readonly delegates = new Map<number, Delegate[]>();
  private readonly called = new Set<number>();
  private readonly seen: Set<number>;
  private readonly messages: Messages;
  private frontier: number[] = [];
  private hasGoal = false;

  constructor(
    private readonly context: QueryContext,
    readonly starts: ReadonlySet<number>,
    readonly goals: ReadonlySet<number>,
    /** Steps from the starts that are no stored edges. */
    extra: readonly FlowEdge[],
  ) {
    this.seen = new Set(starts);
    this.messages = new Messages(context);
    this.add([...this.read([...starts]), ...extra]);
  }

  get isComplete(): boolean {
    return this.frontier.length === 0;
  }

  get size(): number {
    return this.seen.size;
  }

  edgesFrom(ref: number): readonly FlowEdge[] {
    return this.edges.get(ref) ?? [];
  }

  isCalled(ref: number): boolean {
    return this.called.has(ref);
  }

  delegatesOf(called: number): readonly Delegate[] {
    return this.delegates.get(called) ?? [];
  }

  /** Goes on, level by level, until it holds a goal and more than `size` nodes, or all that there is. */
  grow(size: number): void {
    while (!this.isComplete && !(this.hasGoal && this.size > size)) this.add(this.read(this.frontier.splice(0)));
  }

  /** The least number of hops to a goal: from each node, and from a call of each. Those with none are left out. */
  distances(): { readonly fromNode: Map<number, number>; readonly fromCall: Map<number, number> } {
    const [fromNode, fromCall] = [new Map<number, number>(), new Map<number, number>()];
    if (!this.hasGoal) return { fromNode, fromCall };
    const [callers, standsFor] = [new Map<number, number[]>(), new Map<number, number[]>()];
    for (const [source, edges] of this.edges)
      for (const { target, isAddress } of edges) if (!isAddress) append(callers, target, source);
    for (const [called, delegates] of this.delegates) for (const { ref } of delegates) append(standsFor, ref, called);
    for (const goal of this.goals) fromNode.set(goal, 0);
    // A map also visits what is added to it meanwhile.
    for (const [ref, hops] of fromNode) {
      for (const called of [ref, ...(standsFor.get(ref) ?? [])]) {
        if (fromCall.has(called)) continue;
        fromCall.set(called, hops);
        for (const source of callers.get(called) ?? []) if (!fromNode.has(source)) fromNode.set(source, hops + 1);
      }
    }
    return { fromNode, fromCall };
  }

  private read(refs: readonly number[]): FlowEdge[] {
    const { flows } = this.context;
    return flows.edgesFrom(refs, this.goals).concat(flows.heldBy(refs), this.messages.sentBy(refs));
  }

  private add(edges: readonly FlowEdge[]): void {
    const [members, classes]: [number[], number[]] = [[], []];
    for (const edge of edges) {
      const { source, target, targetKind } = edge;
      append(this.edges, source, edge);
      if (edge.isAddress || this.called.has(target)) continue;
      this.called.add(target);
      this.visit(target);
      if (targetKind === "method" || targetKind === "field") members.push(target);
      else if (targetKind === "class" || targetKind === "struct") classes.push(target);
    }
    for (const delegate of overridesOf(this.context, members).concat(this.context.flows.partsOf(classes))) {
      append(this.delegates, delegate.called, delegate);
      this.visit(delegate.ref);
    }
  }

  private visit(ref: number): void {
    if (this.goals.has(ref)) this.hasGoal = true;
    else if (this.seen.size < this.seen.add(ref).size) this.frontier.push(ref);
  }
}
