// Messages that a library hands to a handler by their class. After `mediator.Send(new PlaceOrder())` it runs the
// `Handle(PlaceOrder order)` that no code calls. The graph has no edge for that, so these steps are guesses.
import { groupBy, memoized } from "../../model/collections.js";
import { escapeRegExp, holdsWord } from "../../model/words.js";
import type { FlowEdge } from "../../store/flow-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { membersAbove } from "../dispatch.js";

const HANDLES = /^(?:[hH]andle|[cC]onsume|[oO]n[A-Z_]|__invoke$)/;
/** A class of such a name has its handler in `execute`, and a method with such a decorator may have any name. */
const LISTENS = /(?:Handler|Listener|Subscriber|Consumer)\b/;
const SENDS = /(?<![a-z])(?:send|publish|dispatch|emit|raise|fire|execute|invoke)\w*(?:<.*>)?\(/i;
/** Services that share a broker each declare such a class for themselves, so it goes by its name. */
const TRAVELS = /\w(?:Event|Message)$/;
/** A class that more methods take is no message, but the likes of a request or a context. */
const MAX_HANDLERS = 12;

const firstParameterOf = ({ signature, name }: NodeRow): string =>
  signature.slice(signature.indexOf(name)).match(/\(([^,)]*)/)?.[1] ?? "";

export class Messages {
  private readonly handlersOf = memoized((type: number): NodeRow[] => {
    const { graph, flows } = this.context;
    const name = graph.byRefs([type]).get(type)?.name ?? "";
    const types = TRAVELS.test(name) ? graph.named(name).map(({ ref }) => ref) : [type];
    const takers = graph.byRefs(flows.uncalledUsersOf(types));
    const handlers = [...takers.values()].filter((row) => this.handles(row, name));
    return handlers.length > MAX_HANDLERS ? [] : handlers;
  });

  constructor(private readonly context: QueryContext) {}

  /** The steps from some nodes to the handlers of the messages that they construct, or hold and send on. */
  sentBy(refs: readonly number[]): FlowEdge[] {
    const uses = this.context.flows.classesUsedBy(refs).filter(({ target }) => this.handlersOf(target).length > 0);
    return [...groupBy(uses, ({ source, target }) => `${source} ${target}`).values()].flatMap((sites) => {
      const [{ source, target }] = sites;
      const handlers = this.handlersOf(target);
      const made = sites.flatMap(({ isConstruction, line }) => (isConstruction ? line : []));
      const isHandler = handlers.some(({ ref }) => ref === source);
      const lines = made.length > 0 || isHandler ? made : this.linesSendingOn(source, target);
      const plain = { kind: "sends", inferred: true, direct: true, handsOn: false, isAddress: false } as const;
      return handlers.flatMap(({ ref, kind }) =>
        lines.map((line): FlowEdge => ({ ...plain, source, target: ref, targetKind: kind, line, label: null })),
      );
    });
  }

  private handles(row: NodeRow, type: string): boolean {
    const { graph, boundaries } = this.context;
    const takesIt = (method: NodeRow): boolean => holdsWord(firstParameterOf(method), type);
    if (!takesIt(row)) return false;
    const isMarked =
      HANDLES.test(row.name) ||
      (/^execute/i.test(row.name) && LISTENS.test(row.qualifiedName)) ||
      graph.decoratorsOf(row.ref).some((decorator) => LISTENS.test(decorator));
    // If the member that it overrides names the class too, the calls of that member are known.
    return (
      isMarked &&
      boundaries.labelsServedBy(row.id).length === 0 &&
      ![...graph.byRefs(membersAbove(graph, [row.ref])).values()].some(takesIt)
    );
  }

  /** For a message that a function is given, declares, or has a mapper make, as in `request.Adapt<PlaceOrder>()`. */
  private linesSendingOn(source: number, type: number): number[] {
    const rows = this.context.graph.byRefs([source, type]);
    const [row, name] = [rows.get(source), rows.get(type)?.name];
    if (!row || !name || !/^(function|method|constructor)$/.test(row.kind)) return [];
    const lines = this.context.linesOf(row.path).slice(row.line - 1, row.endLine);
    const word = escapeRegExp(name);
    const holdsOne = new RegExp(String.raw`<${word}>\(|\b${word}(?:(?:\.|::)class\b| \$?\w+ *[=,)])|: ${word} *[=,)]`);
    if (!lines.some((text) => holdsOne.test(text))) return [];
    return lines.flatMap((text, at) => (SENDS.test(text.replace(row.name, "")) ? row.line + at : []));
  }
}
