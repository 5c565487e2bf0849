// The part of a rule that says which named procedures a call offers or invokes.
import type { Selector } from "./selector.js";

export type ProcedureProtocol = "trpc";

export interface ProcedureRules {
  readonly offers?: OfferRule;
  readonly invokes?: InvokeRule;
}

export interface OfferRule {
  /**
   * Tables or routers, whose entries the new router offers under their keys. An entry is a further table or router, an
   * object with a `handler` setting, or one whose `loader` setting is a function that gives a router.
   */
  readonly entries: Selector;
}

export interface InvokeRule {
  readonly name: Selector;
  /** The router that is asked, or its type. */
  readonly router: Selector;
}

/** What a framework makes of whole files. */
export interface ProcedureConventions {
  /** Only files whose path matches can have the cue. */
  readonly paths?: RegExp;
}
