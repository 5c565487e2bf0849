// The part of a rule that says what a call sends or receives, and the protocols that deliver it.
import type { MessageFact, Receiver } from "../message-facts.js";
import type { Selector } from "./selector.js";

export interface MessageRules {
  readonly sends?: {
    readonly topic: Selector;
    readonly key?: Selector;
    readonly handler?: Selector;
    readonly scope?: Selector;
  };
  readonly receives?: ReceiveRule;
  /** The handler for all that the object receives. */
  readonly handles?: Selector;
  /** Has a queue take what is sent to an exchange with a key. */
  readonly binds?: { readonly queue: Selector; readonly exchange: Selector; readonly key: Selector };
}

export interface ReceiveRule {
  /** With `members`, the service that they are the methods of. */
  readonly topic?: Selector;
  /** The method of a service. */
  readonly key?: Selector;
  /** A table of further topics, each with its handler. */
  readonly table?: Selector;
  /** Without one, what the object `handles`, or else the function that makes the call. */
  readonly handler?: Selector;
  /** An object, class or module, each of whose functions receives what is sent to its name. */
  readonly members?: Selector;
  /** Tells namesakes apart, as the package of a service does. */
  readonly scope?: Selector;
  /** The topic is a glob. */
  readonly isPattern?: true;
}

/** What a protocol that routes its messages can look up. */
export interface Broker {
  receiversOf(topic: string): readonly Receiver[];
  bindingsOf(exchange: string): readonly MessageFact[];
}

/** How what is sent finds its receivers. Each is described beside the rules of its libraries. */
export interface Protocol {
  /** The first word of its labels. */
  readonly name: string;
  /** One receiver gets each call. Otherwise every receiver of a topic may. */
  readonly isCall?: true;
  /** A function that is given as a topic stands for its own name. In `subscribe("orders", callback)` it does not. */
  readonly namesFunctions?: true;
  /** A method that is sent to, and that nothing registers, is an interface's. It is matched by its name. */
  readonly hasInterfaces?: true;
  /** Its rules also match other code, so a topic is listed only if it is declared, or both sent to and received. */
  readonly needsBothEnds?: true;
  /** The topic that something imported stands for, by its path. */
  topicOfImport?(path: string): string;
  /** What a sender and its receiver agree on. By default that is the topic. */
  addressOf?(fact: MessageFact): string;
  /** Whether a subscription is a pattern although its rule does not say so, and whether a topic fits a pattern. */
  isPattern?(topic: string): boolean;
  fits?(pattern: string, topic: string): boolean;
  /** The receivers of a message, if they are not simply those of its address. */
  route?(sent: MessageFact, broker: Broker): readonly Receiver[];
  /** Whether a message reaches a receiver of its address. */
  reaches?(sent: MessageFact, receiver: Receiver): boolean | "maybe";
}
