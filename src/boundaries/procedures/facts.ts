// What a scan finds of named procedures. A `holder` is the router or the file that a name is looked up in.
import type { Framework } from "../frameworks/framework.js";
import type { EdgeOrigin, FactSource, Handler } from "../places.js";

export interface ProcedureSource extends FactSource {
  readonly protocol: string;
}

/** The protocol and the name together are the label: `trpc user.byId`. */
interface Named extends ProcedureSource {
  readonly name: string;
}

export interface OfferFact extends Named {
  readonly is: "offers";
  readonly holder: string;
  readonly handler: Handler;
  /** No server is seen to take it. */
  readonly isGuess?: boolean;
}

/** All that `child` offers, the holder offers too, behind the name. */
export interface InclusionFact extends Named {
  readonly is: "includes";
  readonly holder: string;
  readonly child: string;
}

export interface InvocationFact extends Named {
  readonly is: "invokes";
  /** Without one, any holder will do. */
  readonly holder?: string | undefined;
  /** What the name is, if not a procedure's: that of a GraphQL operation, a file of those, or a path with holes. */
  readonly names?: "operation" | "file" | "path";
  readonly isGuess?: boolean;
  /** It is made only if something offers the name. */
  readonly isOptional?: true;
  readonly origin: EdgeOrigin;
}

/** A GraphQL operation, with the root fields that it selects. */
export interface OperationFact extends Named {
  readonly is: "defines";
  readonly fields: readonly string[];
}

export type ProcedureFact = OfferFact | InclusionFact | InvocationFact | OperationFact;

export const protocolOf = ({ role }: Framework): string => (typeof role === "string" ? role : role.name);
