// Links what is sent to a topic, a queue, a service's method or an activity to what receives it.

import { groupBy } from "../../model/collections.js";
import type { Endpoint, Link } from "../../store/boundary-tables.js";
import { type Fact, HOLE, hasHole } from "../facts.js";
import type { Protocol } from "../frameworks/message-rules.js";
import { namesTask } from "../frameworks/messages/celery.js";
import type { MessageFact } from "../message-facts.js";
import type { Handler } from "../places.js";
import { chosenAmong, withinReach } from "./peers.js";

type Receiver = MessageFact & { readonly handler: Handler };

/** In these, one receiver gets each call. In the others, every receiver of a topic may. */
const CALLS: ReadonlySet<Protocol> = new Set(["grpc", "temporal", "celery"]);
/** What the wildcards of a subscription stand for. */
const WILDCARDS: Partial<Record<Protocol, Readonly<Record<string, string>>>> = {
  kafka: { "*": ".*" },
  nats: { "*": "[^.]+", ">": ".+" },
  rabbitmq: { "*": "[^.]+", "#": ".*" },
  redis: { "*": ".*", "?": "." },
};

/** Each language spells a service and its methods in its own way. */
const plain = (name = ""): string => name.toLowerCase().replaceAll("_", "");
/** Whether enough of a topic is known to match it: some letters, or the name of an environment variable. */
const isNamed = (topic: string): boolean =>
  topic.replace(/⟦(?!\$)[^⟧]*⟧/g, "").replace(/\W/g, "") !== "" || /\p{L}/u.test(topic.replace(HOLE, ""));
const shown = (topic: string): string => topic.replace(/⟦(\$\w+)[^⟧]*⟧/g, "$1").replace(HOLE, "…");

function addressOf({ protocol, topic, key }: Pick<MessageFact, "protocol" | "topic" | "key">): string {
  if (protocol === "grpc") return `grpc ${plain(topic).replace(/(service)+$/, "")}/${plain(key)}`;
  return `${protocol} ${protocol === "celery" ? topic.slice(topic.lastIndexOf(".") + 1) : shown(topic)}`;
}

function fitsPattern(protocol: Protocol, pattern: string, topic: string): boolean {
  const name = topic.replace(HOLE, "x");
  // Kafka's patterns are regular expressions. Only their plain parts are read, so that none can take long.
  const glob =
    protocol === "kafka" ? pattern.replace(/^\^|\$$|\\|\[(?=\.\])|(?<=\[\.)\]/g, "").replace(/\.[*+]/g, "*") : pattern;
  const source = glob
    .replace(HOLE, "*")
    .replace(/\W/g, (sign) => WILDCARDS[protocol]?.[sign] ?? `\\${sign}`)
    .replace(/(\.\*)+/g, ".*");
  // RabbitMQ's # may stand for no word at all, and then takes a dot with it.
  const loose =
    protocol === "rabbitmq" ? source.replaceAll("\\..*", "(\\..*)?").replace(/^\.\*\\\./, "(.*\\.)?") : source;
  return new RegExp(`^${loose}$`).test(name);
}

/** A Nest processor has no object: its handlers are those in its file. */
const holderOf = ({ protocol, object, origin }: MessageFact): string =>
  object ?? (protocol === "bullmq" ? origin.path : "");

/** Objects made inside one wrapper share an id, so prefer the items that come from the same call of the wrapper. */
function setUpWith<Item extends MessageFact>({ origin }: MessageFact, items: readonly Item[]): readonly Item[] {
  const own = items.filter((item) => item.origin.path === origin.path && item.origin.line === origin.line);
  return own.length > 0 ? own : items;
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
    const handlers = groupBy(all("handles"), holderOf);
    this.receivers = all("receives")
      .filter(({ topic }) => isNamed(topic))
      .flatMap((fact) => {
        const { symbol: id, path, line } = fact.origin;
        const shared = setUpWith(fact, handlers.get(holderOf(fact)) ?? []).flatMap(({ handler }) => handler ?? []);
        const found = fact.handler ? [fact.handler] : shared.length > 0 ? shared : [{ id, path, line }];
        return found.map((handler) => ({ ...fact, handler }));
      });
    this.byAddress = groupBy(this.receivers, addressOf);
    const byHandler = groupBy(this.receivers, ({ protocol, handler }) => `${protocol} ${handler.id}`);
    this.sent = all("sends")
      .filter(({ topic, key, handler }) => handler || isNamed(topic) || isNamed(key ?? ""))
      .map((sent) => this.asRegistered(sent, byHandler.get(`${sent.protocol} ${sent.handler?.id}`) ?? []));
    this.subscriptions = this.receivers.filter(
      ({ protocol, topic, isPattern }) =>
        isPattern || (protocol === "nats" && /[*>]/.test(topic)) || (protocol === "kafka" && /\.[*+]/.test(topic)),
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

  /** A function that is sent to goes by the name that it is registered under. */
  private asRegistered(sent: MessageFact, registrations: readonly Receiver[]): MessageFact {
    const [first] = registrations;
    if (first) return registrations.some(({ topic }) => topic === sent.topic) ? sent : { ...sent, topic: first.topic };
    // A method that no worker registers is an interface's, so the activity is matched by name.
    const isDeclaration = sent.protocol === "temporal" && /#.*\./.test(sent.handler?.id ?? "");
    return isDeclaration && this.byAddress.has(addressOf(sent)) ? { ...sent, handler: undefined } : sent;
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
    const direct =
      protocol === "rabbitmq" ? this.consumersFor(topic, key) : (this.byAddress.get(addressOf(sent)) ?? []);
    if (!CALLS.has(protocol)) {
      const matching = this.subscriptions.filter(
        (each) => each.protocol === protocol && fitsPattern(protocol, each.topic, topic),
      );
      const alike = [...direct, ...matching].filter((each) => !each.scope || each.scope === scope);
      return { chosen: withinReach(origin.path, alike), isGuess: hasHole(topic + key) };
    }
    const isMeant = (each: Receiver): boolean =>
      protocol !== "celery" || namesTask(topic, each.topic, each.handler.path);
    const reachable = withinReach(origin.path, direct.filter(isMeant));
    const inScope = reachable.filter((each) => scope && each.scope === scope);
    return chosenAmong(origin.path, inScope.length > 0 ? inScope : reachable);
  }

  /** The default exchange delivers to the queue that the key names. Any other goes by its bindings. */
  private consumersFor(exchange: string, key: string): readonly Receiver[] {
    const consumersOf = (topic: string): Receiver[] =>
      this.byAddress.get(addressOf({ protocol: "rabbitmq", topic })) ?? [];
    if (exchange === "") return consumersOf(key);
    const bindings = this.bindings.get(shown(exchange)) ?? [];
    const isFanout = bindings.some(({ queue }) => queue === "");
    const takesIt = ({ key: wanted = "" }: MessageFact): boolean =>
      isFanout ||
      !isNamed(wanted.replace(/[*#]/g, "x")) ||
      shown(wanted) === shown(key) ||
      fitsPattern("rabbitmq", wanted, key);
    return bindings.filter(takesIt).flatMap((binding) => {
      const { queue = "" } = binding;
      return queue.startsWith("unnamed ") ? setUpWith(binding, consumersOf(queue)) : consumersOf(queue);
    });
  }
}
