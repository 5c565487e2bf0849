// What can run the handler of a topic, besides the senders that are linked to it.
import type { Protocol } from "../../../boundaries/frameworks/message-rules.js";
import { FRAMEWORKS } from "../../../boundaries/frameworks/registry.js";
import { groupBy } from "../../../model/collections.js";
import type { QueryContext } from "../../../query/context.js";
import type { NodeRow } from "../../../store/graph-reader.js";
import type { Registration } from "../../../store/link-reader.js";
import { type Cause, guessed } from "../../trails/trails.js";
import type { AffectedNode, Walking } from "../walk.js";

const PROTOCOLS: ReadonlyMap<string | null, Protocol> = new Map(
  FRAMEWORKS.flatMap(({ role }) => (typeof role === "string" ? [] : [[role.name, role]])),
);

export class Subscriptions {
  private readonly byHandler: ReadonlyMap<string | null, readonly Registration[]>;

  constructor(private readonly walking: Walking) {
    const all = walking.context.links.registrations().filter(({ protocol }) => protocol !== null);
    this.byHandler = groupBy(all, ({ handler }) => handler);
  }

  /** Says whether all that can run it is known now. */
  reachTriggers({ row, cause }: AffectedNode): boolean {
    const guess = guessed(cause, "request");
    const outcomes = (this.byHandler.get(row.id) ?? []).map((subscription) => {
      const { isCall, namesFunctions } = PROTOCOLS.get(subscription.protocol) ?? {};
      // Whoever queues a job names its function.
      if (isCall) return !!namesFunctions;
      if (this.isSentByDependency(subscription) && this.reachSenderOf(subscription, row, guess)) return true;
      // Whoever sets a listener up may also get its topic sent in a way that makes no link.
      for (const path of [row.path, subscription.file]) this.walking.walk.load(path, guess);
      return false;
    });
    return outcomes.length > 0 && !outcomes.includes(false);
  }

  /** A topic that is imported from a dependency is sent by it, as by an ORM when a row is saved. */
  private isSentByDependency({ protocol, file, pieces }: Registration): boolean {
    if (!PROTOCOLS.get(protocol)?.topicOfImport) return false;
    const imported = this.walking.context.dependencies.inFile(file).flatMap(({ path }) => path.split("/"));
    return pieces.some((topic) => imported.includes(topic));
  }

  /** Says whether it is a class of the project. */
  private reachSenderOf({ sender }: Registration, handler: NodeRow, cause: Cause): boolean {
    const { context, walk } = this.walking;
    const classes = context.graph
      .named(sender?.split(".").at(-1) ?? "")
      .filter(({ kind, family }) => kind === "class" && family === handler.family);
    for (const { ref } of [...classes, ...classesRelatedTo(context, classes)]) walk.reach(ref, cause);
    // Any sender may do, and a framework loads the handler by its settings, for any test.
    if (classes.length === 0) walk.selectFolder("", handler.family, cause);
    return classes.length > 0;
  }
}

/** Those that some classes' fields name. To delete a customer deletes its orders too, and `customer.orders` loads them. */
export function classesRelatedTo({ graph }: QueryContext, classes: readonly NodeRow[]): NodeRow[] {
  const own = classes.map(({ ref }) => ref);
  const fields = [...graph.byRefs(graph.ownedBy(own)).values()].flatMap(({ kind, ref }) =>
    kind === "field" ? ref : [],
  );
  const named = graph.adjacent([...own, ...fields], { direction: "out", kinds: ["references"] });
  return [...graph.byRefs(named).values()].filter(({ kind }) => kind === "class");
}
