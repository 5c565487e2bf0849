// The part of a rule that says what a call sends or receives, and the protocols that deliver it.
import type { MessageFact, Receiver } from "../message-facts.js";
import type { Selector } from "./selector.js";

export interface MessageRules {
  readonly sends?: SendRule;
  readonly receives?: ReceiveRule;
  /** The handler for all that the object receives, or for the jobs of one name. */
  readonly handles?: { readonly handler: Selector; readonly key?: Selector };
  /** Has a queue take what is sent to an exchange with a key. */
  readonly binds?: { readonly queue: Selector; readonly exchange: Selector; readonly key: Selector };
}

/** What says, beside the topic, where a message goes. */
export interface Addressing {
  /** Tells namesakes apart, as the package of a service does. */
  readonly scope?: Selector;
  /** The topic belongs to the object that the call is made on, as an emitter's events do. */
  readonly isOwn?: true;
  /** Instead of a topic: objects or classes that each are one. A function stands for its parameter's class. */
  readonly signal?: Selector;
  /** A namespace or a sender, which the protocol compares in `reaches`. */
  readonly group?: Selector;
  /** The name of a job within its queue. The name of a class among the arguments counts too. */
  readonly job?: Selector;
  readonly isGuess?: true;
}

export interface SendRule extends Addressing {
  readonly topic?: Selector;
  readonly key?: Selector;
  readonly handler?: Selector;
  /** Instead of a topic: the function that is to run, or the dotted path to it. */
  readonly task?: Selector;
  /** The receiver may use the first argument as a topic, and the last as its handler. */
  readonly forwards?: true;
}

export interface ReceiveRule extends Addressing {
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
  /** A list of signals, each paired with its handlers. */
  readonly pairs?: Selector;
  /** Where a class is given as the handler: its method that is meant, unless a string beside it names one. */
  readonly method?: string;
  /** Only the members that start with this count, without it. */
  readonly prefix?: string;
  /** How many levels of objects may hold the members. */
  readonly depth?: number;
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
  /** A topic of which a part is not known, as in `order.${state}`, may be any that fits. */
  readonly guessesHoles?: true;
  /** The program that hosts the application carries it. Any of its objects will do, and a test only has mocks of them. */
  readonly isHosted?: true;
  /** It never leaves its process, and so reaches no unrelated repository. */
  readonly staysInProcess?: true;
  /** The key of a message is the name of a job. */
  readonly hasJobs?: true;
  /** Its rules also match other code, so a topic is listed only if it is declared, or both sent to and received. */
  readonly needsBothEnds?: true;
  /** Further facts that follow from those of all files. */
  derive?(facts: readonly MessageFact[]): MessageFact[];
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

export const isHosted = (role: string | Protocol): boolean => typeof role !== "string" && role.isHosted === true;
