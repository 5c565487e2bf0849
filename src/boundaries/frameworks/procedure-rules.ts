// The part of a rule that says which named procedures a call offers or invokes.
import type { Selector } from "./selector.js";

export type ProcedureProtocol = "trpc" | "graphql" | "action" | "load";

export interface ProcedureRules {
  /** The procedures of a router, the fields of a schema, or a document from which a generator may make code. */
  readonly offers?: RouterRule | FieldRule | "document";
  /**
   * A procedure of a router; the GraphQL document that the call is given; or the operation after which a generator
   * named the callee.
   */
  readonly invokes?: ClientRule | "document" | { readonly operation: Selector };
}

export interface RouterRule {
  /**
   * Tables or routers, whose entries the new router offers under their keys. An entry is a further table or router, an
   * object with a `handler` setting, or one whose `loader` setting is a function that gives a router.
   */
  readonly entries: Selector;
}

export interface ClientRule {
  readonly name: Selector;
  /** The router that is asked, or its type. */
  readonly router: Selector;
}

/** The fields of a GraphQL schema's root types, and what resolves them. */
export interface FieldRule {
  /** Tables that hold, under the name of a type, the resolvers of its fields. */
  readonly maps?: Selector;
  /** By root type, the table or the class of its fields. */
  readonly roots?: Readonly<Record<string, Selector>>;
  /** The root type that `fields` or `name` belongs to, whatever its case. */
  readonly type?: Selector;
  /** A table of fields, or a function that gives one. */
  readonly fields?: Selector;
  /** One field, with its `resolver` or with a `config` that holds it. A function may give the config. */
  readonly name?: Selector;
  readonly resolver?: Selector;
  readonly config?: Selector;
  /** In a class, the methods that resolve fields: those with this prefix, or else those with a decorator. */
  readonly prefix?: string;
  /** In `add = AddUser.Field()`, the methods of the class that may resolve it. */
  readonly methods?: readonly string[];
}

/** Functions that a directive puts on the server, from where a browser's code can call them. */
export interface Directives {
  readonly server: string;
  readonly client: string;
}

/** Pages whose data comes from files beside them, and whose forms are posted to those. */
export interface PageFiles {
  /** Its groups are the folder of all `routes`, the `route`, the file's `kind`, and the layout that it `resets` to. */
  readonly path: RegExp;
  /** The kind of file that wraps every page below it, and the ending of the files that hold markup. */
  readonly layout: string;
  readonly ending: string;
  /** What follows the kind in the names of the files that load its data. */
  readonly loaders: readonly string[];
  /** The names that those files export. */
  readonly load: string;
  readonly actions: string;
}

/** What a framework makes of whole files. */
export interface ProcedureConventions {
  /** Only files whose path matches can have the cue. */
  readonly paths?: RegExp;
  readonly directives?: Directives;
  readonly pages?: PageFiles;
  /** Matches the qualified names of methods that resolve fields. Its groups are the root type and the field. */
  readonly resolverMethods?: RegExp;
  /** An exported table with a root type among its keys may be a map of resolvers that is loaded by a glob. */
  readonly exportsResolvers?: true;
}
