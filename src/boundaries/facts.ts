// What a scan finds. It is stored as JSON.
// The unknown part of a text is a hole, with a hint in it: `/orders/${id}` is stored as `/orders/⟦id⟧`.
import { getOrCreate } from "../model/collections.js";
import type { MessageFact } from "./message-facts.js";
import type { EdgeOrigin, FactSource, Handler } from "./places.js";
import type { ProcedureFact } from "./procedures/facts.js";
import type { TemplateFact } from "./templates/facts.js";

/** Tells objects apart: `id` is the call that made one, and `via` the call of the factory function around that. */
export interface ObjectIdentity {
  readonly id: string;
  readonly via?: string | undefined;
}

/**
 * An object with its prefixes. In `Router({ prefix: "/v1" }).group("/admin")`, `base` is `/v1` and `path` is `/admin`.
 */
export interface ObjectPath extends ObjectIdentity {
  readonly base: string;
  readonly path: string;
  readonly isRoot: boolean;
  /** The object that it is served under if nothing mounts it. */
  readonly usualParent?: string;
}

export const ROOT_PATH: ObjectPath = { id: "", base: "", path: "", isRoot: true };

export interface RouteFact extends FactSource {
  readonly is: "route";
  readonly on: ObjectPath;
  readonly path: string;
  /** Empty for any. */
  readonly method: string;
  readonly handler: Handler;
  readonly servesSubtree?: boolean | undefined;
  /** `2` is served at `v2`, after the prefix of `on.usualParent`. Empty for all versions, and absent for the default. */
  readonly version?: string | undefined;
  readonly isOrdered?: boolean | undefined;
  readonly ignoresCase?: boolean | undefined;
  readonly basePath?: string | undefined;
  /** What fills the parameters of the template that it is mounted at, such as `{controller}/{action}`. */
  readonly values?: Readonly<Record<string, string>> | undefined;
  /** It is served by the front end's own server, by where its file lies. */
  readonly isOfFrontEnd?: boolean;
  /** What code and templates call it, less the namespaces of its mounts. */
  readonly name?: string | undefined;
}

export interface MountFact extends FactSource {
  readonly is: "mount";
  readonly on: ObjectPath;
  readonly prefix: string;
  readonly child: ObjectIdentity;
  readonly replaces: boolean;
  /** For a client: the prefix is what an interceptor puts between the base and the path. */
  readonly isRewrite?: boolean | undefined;
  /** The prefix is the child's own, wherever that is mounted. */
  readonly isOwnPrefix?: boolean | undefined;
  /** It mounts nothing, but gives these versions to the routes that name none. */
  readonly defaultVersions?: readonly string[] | undefined;
  /** The paths of the routes that do not get the prefix. */
  readonly except?: readonly string[] | undefined;
  /** What is put before the names of the child's routes, such as `shop:`. Any one of these will do. */
  readonly namespaces?: readonly string[] | undefined;
}

export interface RequestFact extends FactSource {
  readonly is: "request";
  /** The client, whose base URL may be set anew elsewhere, and the part of `url` that follows its `base`. */
  readonly client: (ObjectIdentity & { readonly base: string; readonly path: string }) | undefined;
  /** A path that starts with a slash takes the place of the base URL's. */
  readonly resolvesUrls?: boolean | undefined;
  readonly url: string;
  /** Empty if it is not known. */
  readonly method: string;
  readonly origin: EdgeOrigin;
}

export type Fact = RouteFact | MountFact | RequestFact | MessageFact | ProcedureFact | TemplateFact;

export interface Scan {
  readonly facts: readonly Fact[];
  /** The files that use this one's objects, and so must be scanned too. */
  readonly spreadsTo: readonly string[];
}

/** In a URL, `⟨shop:cart⟩` stands for the path of the route of that name. */
export const ROUTE_NAME = /⟨([^⟩]*)⟩/;
export const HOLE = /⟦[^⟧]*⟧/g;
export const hasHole = (text: string): boolean => text.includes("⟦");
export const holeFor = (hint: string): string =>
  `⟦${hint
    .replace(/[^\w$]+/g, " ")
    .trim()
    .slice(-80)}⟧`;

const jsons = new WeakMap<Fact, string>();
export const jsonOf = (fact: Fact): string => getOrCreate(jsons, fact, () => JSON.stringify(fact));

/** Drops repeats, and the assumed facts of a call that also has certain ones. */
export function bestFindings(facts: readonly Fact[]): Fact[] {
  const callOf = (fact: Fact): string => `${fact.at} ${fact.file} ${"origin" in fact ? fact.origin.symbol : ""}`;
  const doubtful = new Set(facts.filter(({ isAssumed }) => isAssumed).map(({ at }) => at));
  const known = new Set(facts.filter(({ isAssumed, at }) => !isAssumed && doubtful.has(at)).map(callOf));
  // A group's router is known by its type alone, and also as what the group's call hands in, with its prefix.
  const hasPrefix = (fact: Fact): boolean => fact.is === "route" && fact.on.path !== "";
  const grouped = new Set(facts.filter(hasPrefix).map(callOf));
  const kept = facts.filter(
    (fact) =>
      !fact.isAssumed ||
      !(known.has(callOf(fact)) || (fact.is === "route" && !hasPrefix(fact) && grouped.has(callOf(fact)))),
  );
  return [...new Map(kept.map((fact) => [jsonOf(fact), fact])).values()];
}
