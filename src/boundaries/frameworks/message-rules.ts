// The part of a rule that says what a call sends or receives.
import type { Selector } from "./selector.js";

export type Protocol = "grpc" | "kafka" | "rabbitmq" | "nats" | "redis" | "bullmq" | "celery" | "temporal" | "nest";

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
