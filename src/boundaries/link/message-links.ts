// Links what is sent to a topic, a queue, a service's method or an activity to what receives it.

import { groupBy } from "../../model/collections.js";
import type { Endpoint, Link } from "../../store/boundary-tables.js";
import { type Fact, hasHole } from "../facts.js";
import type { Broker, Protocol } from "../frameworks/message-rules.js";
import { FRAMEWORKS } from "../frameworks/registry.js";
import type { MessageFact, Receiver } from "../message-facts.js";
import type { Handler } from "../places.js";
import { fitsSource, isNamed, setUpWith, shown, sourceOfGlob } from "../topics.js";
import { chosenAmong, withinReach } from "./peers.js";
import type { Programs } from "./repositories/programs.js";

interface Delivery {
  readonly handler: Handler;
  readonly isGuess: boolean;
}

const PROTOCOLS: ReadonlyMap<string, Protocol> = new Map(
  FRAMEWORKS.flatMap(({ role }) => (typeof role === "string" ? [] : [[role.name, role]])),
);
const protocolOf = ({ protocol }: MessageFact): Protocol => PROTOCOLS.get(protocol) ?? { name: protocol };

const addressOf = (fact: MessageFact): string =>
  `${fact.protocol} ${protocolOf(fact).addressOf?.(fact) ?? shown(fact.topic)}`;

/** What is declared by decorators has no object: its handlers are those in its file. */
const holderOf = ({ protocol, object, origin }: MessageFact): string => object ?? `${protocol} ${origin.path}`;

const startAlike = (a: readonly string[], b: readonly string[]): boolean =>
  a.every((part, at) => at >= b.length || part === b[at]);

function reaches(sent: MessageFact, receiver: Receiver): boolean | "maybe" {
  const [from, to] = [sent.carrier, receiver.carrier];
  const isSame = from && to ? startAlike(from.kinds, to.kinds) && startAlike(from.origins, to.origins) : from === to;
  const verdict = isSame && (protocolOf(sent).reaches?.(sent, receiver) ?? true);
  return verdict && (sent.isGuess || receiver.isGuess || from?.isAssumed ? "maybe" : verdict);
}

export class MessageLinker {
  private readonly sent: MessageFact[];
  private readonly receivers: Receiver[];
  private readonly byAddress: Map<string, Receiver[]>;
  private readonly subscriptions: Receiver[];
  private readonly bindings: Map<string, MessageFact[]>;
  private readonly declared: Map<string, MessageFact[]>;

  constructor(
    facts: readonly Fact[],
    private readonly programs: Programs,
  ) {
    const found = facts.filter((fact): fact is MessageFact => "protocol" in fact);
    const derived = [...PROTOCOLS.values()].flatMap(({ derive }) => derive?.(found) ?? []);
    const byKind = groupBy([...found, ...derived], ({ is }) => is);
    const all = (is: MessageFact["is"]): MessageFact[] => byKind.get(is) ?? [];
    const handlers = groupBy(all("handles"), holderOf);
    this.receivers = all("receives")
      .filter(({ topic }) => isNamed(topic))
      .flatMap((fact) => {
        const { symbol: id, path, line } = fact.origin;
        const shared = fact.handler ? [] : setUpWith(fact, handlers.get(holderOf(fact)) ?? []);
        return (shared.length > 0 ? shared : [fact]).map(({ handler = { id, path, line }, key = fact.key }) => ({
          ...fact,
          handler,
          key,
        }));
      });
    this.byAddress = groupBy(this.receivers, addressOf);
    const byHandler = groupBy(this.receivers, ({ protocol, handler }) => `${protocol} ${handler.id}`);
    this.sent = all("sends")
      .filter(({ topic, key, handler }) => handler || isNamed(topic) || isNamed(key ?? ""))
      .map((sent) => this.asRegistered(sent, byHandler.get(`${sent.protocol} ${sent.handler?.id}`) ?? []));
    this.subscriptions = this.receivers.filter((fact) => fact.isPattern || protocolOf(fact).isPattern?.(fact.topic));
    this.bindings = groupBy(all("binds"), ({ topic }) => shown(topic));
    this.declared = groupBy(all("declares"), addressOf);
  }

  endpoints(): Endpoint[] {
    const calledMethods = new Set(this.sent.map(addressOf));
    const isReal = (fact: MessageFact): boolean =>
      !protocolOf(fact).needsBothEnds ||
      this.declared.has(addressOf(fact)) ||
      (calledMethods.has(addressOf(fact)) && this.byAddress.has(addressOf(fact)));
    return [
      ...this.receivers
        .filter(isReal)
        .map((fact) => ({ node: fact.handler.id, label: this.labelOf(fact), serves: true })),
      // A worker serves each job that it is sent, by that job's name too.
      ...this.sent
        .filter((sent) => sent.key && protocolOf(sent).hasJobs)
        .flatMap((sent) =>
          this.deliveriesOf(sent).map(({ handler }) => ({ node: handler.id, label: this.labelOf(sent), serves: true })),
        ),
      ...this.sent
        .filter(isReal)
        .map((fact) => ({ node: fact.origin.symbol, label: this.labelOf(fact), serves: false })),
    ];
  }

  links(): Link[] {
    const remote = this.sent.flatMap((sent) => {
      const { symbol: from, path, line } = sent.origin;
      const common = { kind: "communicates_with", from, path, line, label: this.labelOf(sent) } as const;
      return this.deliveriesOf(sent).map(
        ({ handler, isGuess }): Link => ({ ...common, to: handler.id, isInferred: isGuess }),
      );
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
    const isDeclaration = protocolOf(sent).hasInterfaces && /#.*\./.test(sent.handler?.id ?? "");
    return isDeclaration && this.byAddress.has(addressOf(sent)) ? { ...sent, handler: undefined } : sent;
  }

  private labelOf(fact: MessageFact): string {
    const { protocol, topic, key } = this.declared.get(addressOf(fact))?.[0] ?? fact;
    return `${protocol} ${[topic, key]
      .filter(Boolean)
      .map((part) => shown(part ?? ""))
      .join("/")}`;
  }

  private deliveriesOf(sent: MessageFact): Delivery[] {
    const { topic, key = "", scope, handler, origin, methods = {} } = sent;
    if (handler) return [{ handler, isGuess: false }];
    const { isCall, staysInProcess } = protocolOf(sent);
    const reachable = withinReach(
      origin.path,
      this.addressedBy(sent).filter((each) => (isCall || !each.scope || each.scope === scope) && reaches(sent, each)),
    ).filter((each) => !staysInProcess || this.programs.areTogether(origin.path, each.handler.path));
    const inScope = reachable.filter((each) => scope && each.scope === scope);
    const { chosen, isGuess } = isCall
      ? chosenAmong(origin.path, inScope.length > 0 ? inScope : reachable)
      : { chosen: reachable, isGuess: hasHole(protocolOf(sent).route ? topic + key : topic) };
    return chosen.flatMap((each) => {
      const worker = { handler: each.handler, isGuess: isGuess || reaches(sent, each) === "maybe" };
      // That the worker finds the class by the name in the job is not proved.
      const method = each.calls && Object.hasOwn(methods, each.calls) ? methods[each.calls] : undefined;
      return method ? [worker, { handler: method, isGuess: true }] : worker;
    });
  }

  private addressedBy(sent: MessageFact): readonly Receiver[] {
    const { name, route, fits, guessesHoles } = protocolOf(sent);
    if (guessesHoles && hasHole(sent.topic)) {
      const source = sourceOfGlob(sent.topic, { "*": ".*" });
      return this.receivers.filter((each) => each.protocol === name && fitsSource(source, each.topic));
    }
    const broker: Broker = {
      receiversOf: (topic) => this.byAddress.get(addressOf({ ...sent, topic })) ?? [],
      bindingsOf: (exchange) => this.bindings.get(shown(exchange)) ?? [],
    };
    const matching = this.subscriptions.filter((each) => each.protocol === name && fits?.(each.topic, sent.topic));
    return [...(route?.(sent, broker) ?? broker.receiversOf(sent.topic)), ...matching];
  }
}
