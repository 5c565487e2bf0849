// Links what is sent to a topic, a queue, a service's method or an activity to what receives it.
import type { Endpoint, Link } from "../store/boundary-tables.js";
import { type Fact, type Handler, HOLE, hasHole, type MessageFact } from "./facts.js";
import type { Protocol } from "./framework.js";
import { chosenAmong, withinReach } from "./peers.js";

type Receiver = MessageFact & { readonly handler: Handler };

/** In these, one receiver gets each call. In the others, every receiver of a topic may. */
const CALLS: ReadonlySet<Protocol> = new Set(["grpc", "temporal", "celery"]);
/** What the wildcards of a subscription stand for. */
const WILDCARDS: Partial<Record<Protocol, Readonly<Record<string, string>>>> = {
  nats: { "*": "[^.]+", ">": ".+" },
  rabbitmq: { "*": "[^.]+", "#": ".*" },
  redis: { "*": ".*", "?": "." },
};

/** Each language spells a service and its methods in its own way. */
const plain = (name = ""): string => name.toLowerCase().replaceAll("_", "");
/** A name that an environment variable gives is the same wherever that variable is read. */
const isNamed = (topic: string): boolean =>
  topic.replace(/⟦(?!\$)[^⟧]*⟧/g, "").replace(/\W/g, "") !== "" || /\p{L}/u.test(topic.replace(HOLE, ""));
const shown = (topic: string): string => topic.replace(/⟦(\$\w+)[^⟧]*⟧/g, "$1").replace(HOLE, "…");

function addressOf({ protocol, topic, key }: Pick<MessageFact, "protocol" | "topic" | "key">): string {
  if (protocol === "grpc") return `grpc ${plain(topic).replace(/(service)+$/, "")}/${plain(key)}`;
  return `${protocol} ${protocol === "celery" ? topic.slice(topic.lastIndexOf(".") + 1) : shown(topic)}`;
}

function fitsPattern(protocol: Protocol, pattern: string, topic: string): boolean {
  const source = pattern.replace(/\W/g, (sign) => WILDCARDS[protocol]?.[sign] ?? `\\${sign}`).replace(/(\.\*)+/g, ".*");
  return new RegExp(`^${source}$`).test(topic.replace(HOLE, "x"));
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

export class MessageLinker {
  private readonly sent: MessageFact[];
  private readonly receivers: Receiver[];
  private readonly byAddress: Map<string, Receiver[]>;
  private readonly subscriptions: Receiver[];
  private readonly bindings: Map<string, MessageFact[]>;
  private readonly declared: Map<string, MessageFact[]>;

  constructor(facts: readonly Fact[]) {
    const all = (is: MessageFact["is"]): MessageFact[] => facts.filter((fact): fact is MessageFact => fact.is === is);
    const handlers = groupBy(all("handles"), ({ object }) => object ?? "");
    this.sent = all("sends").filter(({ topic, key, handler }) => handler || isNamed(topic) || isNamed(key ?? ""));
    this.receivers = all("receives")
      .filter(({ topic }) => isNamed(topic))
      .flatMap((fact) => {
        const { symbol: id, path, line } = fact.origin;
        const shared = (fact.object && handlers.get(fact.object)?.flatMap(({ handler }) => handler ?? [])) || [
          { id, path, line },
        ];
        return (fact.handler ? [fact.handler] : shared).map((handler) => ({ ...fact, handler }));
      });
    this.byAddress = groupBy(this.receivers, addressOf);
    this.subscriptions = this.receivers.filter(
      ({ protocol, topic, isPattern }) => isPattern || (protocol === "nats" && /[*>]/.test(topic)),
    );
    this.bindings = groupBy(all("binds"), ({ topic }) => shown(topic));
    this.declared = groupBy(all("declares"), addressOf);
  }

  endpoints(): Endpoint[] {
    const calledMethods = new Set(this.sent.map(addressOf));
    // Without a .proto file, any member of a server's class might be taken for a method.
    const isReal = (fact: MessageFact): boolean =>
      fact.protocol !== "grpc" ||
      this.declared.has(addressOf(fact)) ||
      (calledMethods.has(addressOf(fact)) && this.byAddress.has(addressOf(fact)));
    return [
      ...this.receivers
        .filter(isReal)
        .map((fact) => ({ node: fact.handler.id, label: this.labelOf(fact), serves: true })),
      ...this.sent
        .filter(isReal)
        .map((fact) => ({ node: fact.origin.symbol, label: this.labelOf(fact), serves: false })),
    ];
  }

  links(): Link[] {
    const remote = this.sent.flatMap((sent) => {
      const { symbol: from, path, line } = sent.origin;
      const { chosen, isGuess } = this.receiversOf(sent);
      const common = {
        kind: "communicates_with",
        from,
        path,
        line,
        label: this.labelOf(sent),
        isInferred: isGuess,
      } as const;
      return chosen.map(({ handler }): Link => ({ ...common, to: handler.id }));
    });
    // A method of a .proto file is used by those who call it, and implemented by those who serve it.
    const toDeclarations = [...this.sent, ...this.receivers].flatMap((fact) => {
      const declarations = this.declared.get(addressOf(fact)) ?? [];
      const { chosen, isGuess } = chosenAmong(
        fact.file,
        declarations.map(({ origin }) => ({ handler: { id: origin.symbol, path: origin.path, line: origin.line } })),
      );
      const start =
        fact.is === "sends" || !fact.handler
          ? ({ kind: "references", from: fact.origin.symbol, path: fact.origin.path, line: fact.origin.line } as const)
          : ({ kind: "overrides", from: fact.handler.id, path: fact.handler.path, line: fact.handler.line } as const);
      return chosen.map(
        ({ handler }): Link => ({ ...start, to: handler.id, label: this.labelOf(fact), isInferred: isGuess }),
      );
    });
    return [...remote, ...toDeclarations];
  }

  private labelOf(fact: MessageFact): string {
    const { protocol, topic, key } = this.declared.get(addressOf(fact))?.[0] ?? fact;
    return `${protocol} ${[topic, key]
      .filter(Boolean)
      .map((part) => shown(part ?? ""))
      .join("/")}`;
  }

  private receiversOf(sent: MessageFact): {
    readonly chosen: readonly { readonly handler: Handler }[];
    readonly isGuess: boolean;
  } {
    const { protocol, topic, key = "", scope, handler, origin } = sent;
    if (handler) return { chosen: [{ handler }], isGuess: false };
    const topics = protocol === "rabbitmq" ? this.queuesFor(topic, key) : [topic];
    const direct = topics.flatMap((each) => this.byAddress.get(addressOf({ protocol, topic: each, key })) ?? []);
    if (!CALLS.has(protocol)) {
      const matching = this.subscriptions.filter(
        (each) => each.protocol === protocol && fitsPattern(protocol, each.topic, topic),
      );
      return { chosen: withinReach(origin.path, [...direct, ...matching]), isGuess: hasHole(topic + key) };
    }
    const isMeant = (each: Receiver): boolean =>
      protocol !== "celery" ||
      each.topic === topic ||
      `.${each.handler.path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".")}.${each.topic}`.endsWith(
        `.${topic}`,
      );
    const reachable = withinReach(origin.path, direct.filter(isMeant));
    const inScope = reachable.filter((each) => scope && each.scope === scope);
    return chosenAmong(origin.path, inScope.length > 0 ? inScope : reachable);
  }

  /** The default exchange delivers to the queue that the key names. Any other goes by its bindings. */
  private queuesFor(exchange: string, key: string): string[] {
    if (exchange === "") return [key];
    return (this.bindings.get(shown(exchange)) ?? []).flatMap(({ key: wanted = "", queue = "" }) =>
      wanted === "" ||
      !isNamed(wanted.replace(/[*#]/g, "x")) ||
      shown(wanted) === shown(key) ||
      fitsPattern("rabbitmq", wanted, key)
        ? queue
        : [],
    );
  }
}
