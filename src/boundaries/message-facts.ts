import type { EdgeOrigin, FactSource, Handler } from "./places.js";

/** An emitter or a signal. Each list goes from the general to the particular, as far as that is known. */
export interface Carrier {
  /** The call that makes it, or its class with the bases of that. */
  readonly kinds: readonly string[];
  /** The call that constructed its owner, and the call of the factory that made it. */
  readonly origins: readonly string[];
  readonly isAssumed: boolean;
}

export interface MessageFact extends FactSource {
  readonly is: "sends" | "receives" | "handles" | "binds" | "declares";
  readonly protocol: string;
  readonly object: string | undefined;
  /** For `binds`, the exchange. */
  readonly topic: string;
  readonly key?: string | undefined;
  readonly scope?: string | undefined;
  readonly queue?: string | undefined;
  readonly isPattern?: boolean | undefined;
  readonly handler?: Handler | undefined;
  readonly carrier?: Carrier | undefined;
  readonly group?: string | undefined;
  readonly isGuess?: boolean | undefined;
  /** The methods of the class that a job names, and the one of them that a worker calls. */
  readonly methods?: Readonly<Record<string, Handler>> | undefined;
  readonly calls?: string | undefined;
  readonly forwarded?: { readonly names: readonly string[]; readonly callbacks: readonly Handler[] } | undefined;
  readonly origin: EdgeOrigin;
}

export type Receiver = MessageFact & { readonly handler: Handler };
