import type { EdgeOrigin, FactSource, Handler } from "./places.js";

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
  readonly origin: EdgeOrigin;
}

export type Receiver = MessageFact & { readonly handler: Handler };
