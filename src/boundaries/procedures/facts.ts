// What a scan finds of named procedures. A `holder` is the router that a name is looked up in.
import type { ProcedureProtocol } from "../frameworks/procedure-rules.js";
import type { EdgeOrigin, FactSource, Handler } from "../places.js";

interface Named extends FactSource {
  readonly protocol: ProcedureProtocol;
  readonly name: string;
}

export interface OfferFact extends Named {
  readonly is: "offers";
  readonly holder: string;
  readonly handler: Handler;
}

/** All that `child` offers, the holder offers too, behind the name. */
export interface InclusionFact extends Named {
  readonly is: "includes";
  readonly holder: string;
  readonly child: string;
}

export interface InvocationFact extends Named {
  readonly is: "invokes";
  /** Absent if it is not known. */
  readonly holder: string | undefined;
  readonly origin: EdgeOrigin;
}

export type ProcedureFact = OfferFact | InclusionFact | InvocationFact;
