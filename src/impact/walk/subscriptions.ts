// What can run the handler of a topic, besides the senders that are linked to it.
import type { Protocol } from "../../boundaries/frameworks/message-rules.js";
import { FRAMEWORKS } from "../../boundaries/frameworks/registry.js";
import { groupBy } from "../../model/collections.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Registration } from "../../store/link-reader.js";
import { type Cause, guessed } from "../trails/trails.js";
import type { AffectedNode, Walking } from "./walk.js";

const PROTOCOLS: ReadonlyMap<string | null, Protocol> = new Map(
  FRAMEWORKS.flatMap(({ role }) => (typeof role === "string" ? [] : [[role.name, role]])),
);

export class Subscriptions {
  private readonly byHandler: ReadonlyMap<string | null, readonly Registration[]>;

  constructor(private readonly walking: Walking) {
    const all = walking.context.links
      .registrations()
      .filter(({ protocol }) => protocol !== null && !PROTOCOLS.get(protocol)?.isCall);
    this.byHandler = groupBy(all, ({ handler }) => handler);
  }

  reachTriggers({ row, cause }: AffectedNode): void {
    const guess = guessed(cause, "request");
    for (const subscription of this.byHandler.get(row.id) ?? []) {
      // Whoever sets a listener up may also get its topic sent in a way that makes no link.
      for (const path of [row.path, subscription.file]) this.walking.walk.load(path, guess);
      if (this.isSentByDependency(subscription)) this.reachSenderOf(subscription, row, guess);
    }
  }

  /** A topic that is imported from a dependency is sent by it, as by an ORM when a row is saved. */
  private isSentByDependency({ protocol, file, pieces }: Registration): boolean {
    if (!PROTOCOLS.get(protocol)?.topicOfImport) return false;
    const imported = this.walking.context.dependencies.inFile(file).flatMap(({ path }) => path.split("/"));
    return pieces.some((topic) => imported.includes(topic));
  }

  private reachSenderOf({ sender }: Registration, handler: NodeRow, cause: Cause): void {
    const { context, walk } = this.walking;
    const classes = context.graph
      .named(sender?.split(".").at(-1) ?? "")
      .filter(({ kind, family }) => kind === "class" && family === handler.family);
    for (const { ref } of [...classes, ...this.classesRelatedTo(classes)]) walk.reach(ref, cause);
    // Any sender may do, and a framework loads the handler by its settings, for any test.
    if (classes.length === 0) walk.selectFolder("", handler.family, cause);
  }

  /** Those that a class's fields name. To delete a customer deletes its orders too. */
  private classesRelatedTo(classes: readonly NodeRow[]): NodeRow[] {
    const { graph } = this.walking.context;
    const own = classes.map(({ ref }) => ref);
    const fields = [...graph.byRefs(graph.ownedBy(own)).values()].flatMap(({ kind, ref }) =>
      kind === "field" ? ref : [],
    );
    const named = graph.adjacent([...own, ...fields], { direction: "out", kinds: ["references"] });
    return [...graph.byRefs(named).values()].filter(({ kind }) => kind === "class");
  }
}
