// The language in which frameworks are described. docs/boundaries.md explains it with examples.

import type { Family } from "../../languages/registry.js";
import type { AnnotationRules } from "./annotations.js";
import type { MessageRules, Protocol } from "./message-rules.js";
import type { ProcedureConventions, ProcedureProtocol, ProcedureRules } from "./procedure-rules.js";
import type { Selector } from "./selector.js";

export interface Rule extends MessageRules, ProcedureRules {
  /** The kinds of object that the call is made on, as a pattern. Without it, the callee is something imported. */
  readonly on?: string;
  /** A pattern for the callee's whole path, such as `express.Router`; with `on`, for the member. A dot is a dot. */
  readonly call?: string;
  /** Instead of a call: a pattern for a base class or trait, or for a member or a variable that is assigned to. */
  readonly extends?: string;
  readonly assigns?: string;
  /** By selector, patterns that the call's strings must match for it to do anything. */
  readonly when?: Readonly<Record<Selector, string>>;
  /** The callee is not the framework's, but code that leads to an HTTP client. `call` is for its last name. */
  readonly isRelayed?: true;

  /** The call returns a new object of this kind, as `express()` returns an app. */
  readonly makes?: string;
  /** The call returns its receiver as this kind, with more prefix or settings, as `router.Group("/v1")` does. */
  readonly derives?: string;
  /** The call returns this argument. With `makes`, the new object inherits from it. */
  readonly gives?: Selector;
  /** The path, or for a client the base URL, of the object that the call gives. */
  readonly prefix?: Selector;
  /** Unless a mount is found, the object is served at `/`. Without this, an unmounted object has an unknown prefix. */
  readonly isRoot?: true;
  /** The objects that are made for one class or one name are the same, as a named client is wherever it is asked for. */
  readonly sharedBy?: Selector;
  readonly sets?: Readonly<Record<string, Selector>>;
  /** A function that is called with the object, or the path of a file of routes that is loaded under it. */
  readonly enters?: Selector;
  /** That function gets the object as its last argument, as `(services, client) => …` does. */
  readonly isGivenLast?: true;

  /** What the call does. It applies to the object that the call gives, or else to its receiver. */
  readonly route?: RouteRule;
  readonly mount?: MountRule;
  readonly request?: RequestRule;
}

export interface RequestRule {
  readonly url: Selector;
  readonly method: Selector;
  readonly base?: Selector;
  /** Code that is not followed, such as an interceptor, may put a base before the URL. */
  readonly mayGetBase?: true;
  /** The path is a chain of members, as in `client.orders[":id"]`. */
  readonly hasDots?: true;
}

export interface RouteRule {
  readonly path?: Selector;
  /** Without one, any method will do. */
  readonly method?: Selector;
  readonly handler: Selector;
  /** What code and templates call the route. A function or a class stands for its own name. */
  readonly name?: Selector;
  readonly namespace?: Selector;
  /** The class's decorator makes a `controller`, whose settings `prefix` and `version` apply. So does the method's `version`. */
  readonly isInController?: true;
  /** For a class that serves a resource: its members, each with its method and what follows the path. */
  readonly actions?: Readonly<Record<string, string>>;
  /** The actions that are kept, and those that are left out. */
  readonly only?: Selector;
  readonly except?: Selector;
  /** The resource `albums.photos` lies at `albums/{id}/photos`. */
  readonly nestsByDots?: true;
  /** The routes of the resource `photos` have names such as `photos.show`. */
  readonly namesByAction?: true;
  /** The framework supplies the actions that the class leaves out. */
  readonly inheritsActions?: true;
  /** A path that ends in a slash also serves all below it. */
  readonly servesSubtree?: true;
}

export interface MountRule {
  readonly prefix?: Selector;
  /** Without one, the framework's shared object is what is mounted. */
  readonly child?: Selector;
  /** What the child is mounted on, if that is not the receiver. */
  readonly parent?: Selector;
  /** A prefix that is given here takes the place of the child's own. */
  readonly replaces?: true;
  readonly namespace?: Selector;
  /** The call gives its receiver a prefix, as `router.prefix("/v1")` does, and mounts it nowhere. */
  readonly isOwnPrefix?: true;
  /** The call mounts nothing, but gives a version to the routes that name none. */
  readonly defaultVersion?: Selector;
  /** For a client: `prefix` is the new path of its requests, and ends with the old one. */
  readonly isRewrite?: true;
  /** The paths of the routes that do not get the prefix. */
  readonly except?: Selector;
  /** Nested tables that put classes under prefixes. All but `roots` are steps from one table. */
  readonly tree?: {
    readonly roots: Selector;
    readonly prefix: string;
    readonly children: string;
    readonly classes: readonly string[];
  };
}

/** How a test runner fills the parameters of tests. */
export interface FixtureRules {
  /** A pattern for the decorator that marks a fixture. */
  readonly decorator: string;
  /** The names of tests, and of their files. */
  readonly takers: RegExp;
  /** The name of the files whose fixtures serve all the tests below them. */
  readonly sharedIn: string;
  /** The types of those that a project need not declare, by name. */
  readonly builtIn: Readonly<Record<string, string>>;
}

export interface Framework extends ProcedureConventions {
  readonly name: string;
  readonly family: Family;
  readonly role: "server" | "client" | Protocol | ProcedureProtocol;
  /**
   * Matches any file that makes one of its objects; other files are reached from those. In a list, every pattern must
   * match.
   */
  readonly cue: RegExp | readonly RegExp[];
  /**
   * For a cue that fits much other code, such as `def test`. It counts only in a project that imports one of these
   * `packages`, which are globs, or in a file that `unless` matches.
   */
  readonly needs?: { readonly packages: readonly string[]; readonly unless?: RegExp };
  /** By kind: a pattern for something imported that is itself such an object, as `axios` is a client. */
  readonly shared?: Readonly<Record<string, string>>;
  /** By kind: a pattern for the declared types of such an object. The patterns of rules that make one count too. */
  readonly types?: Readonly<Record<string, string>>;
  /** For a client: a leading slash makes a path replace that of the base URL, as in a browser. */
  readonly resolvesUrls?: true;
  /** Routes belong to the enclosing group, or else to their file. These give such a file its prefix, by its path. */
  readonly filePrefixes?: readonly (readonly [path: RegExp, prefix: string])[];
  /** Routing by file: `path` has the groups `path` and, if the name gives it, `method`. `exports` matches the handlers' names. */
  readonly files?: readonly (readonly [path: RegExp, exports: RegExp])[];
  /** A handler can be given by name, as `[Orders::class, 'show']` or `'Orders@show'`. */
  readonly namesActions?: true;
  /** A class can be given as a handler, and then its method `get` serves GET. */
  readonly hasViewClasses?: true;
  /** The first route that fits wins, and not the most exact. */
  readonly isOrdered?: true;
  /** `/Orders` takes a request for `/orders`. */
  readonly ignoresCase?: true;
  /** What stands before all its routes, as placeholders of the application's settings. */
  readonly basePath?: string;
  /** Which object a declared type stands for: that which is `sharedBy` the class around it, or the framework's shared one. */
  readonly injected?: "byClass" | "shared";
  /** Its rules are only for annotations, and these say what they add up to. */
  readonly annotations?: AnnotationRules;
  /** The route `/` of a router at `/orders` is `/orders/`, and not `/orders`. */
  readonly keepsRootSlash?: true;
  /** What stands between a namespace and the name of a route. */
  readonly namespaceSign?: string;
  /** Any parameter or unknown member of this name holds the framework's shared object. */
  readonly injects?: string;
  /** The method of a client that its others call, as `get` calls `request("GET", …)`. A subclass may override it. */
  readonly sendsThrough?: string;
  readonly fixtures?: FixtureRules;
  /** The methods in its files are those of services, which other languages call and implement. */
  readonly declaresServices?: true;
  /** Where routes need no leading slash: the text before the string of one. It finds them in a file's past. */
  readonly beforeRoute?: RegExp;
  /** For each call, the first that matches applies. */
  readonly rules: readonly Rule[];
}

/** For something that has a library in several languages. */
export function forEachFamily(
  name: string,
  role: Protocol,
  families: Readonly<Partial<Record<Family, Omit<Framework, "name" | "role" | "family">>>>,
): Framework[] {
  return Object.entries(families).map(([family, own]) => ({ name, role, family: family as Family, ...own }));
}

export const VERB = "(?<method>get|post|put|patch|delete|head|options)";
/** Also a member whose name is not known, as in `client[method]`. */
export const ANY_VERB = `(?:${VERB}|each)`;
export const UPPER_VERB = "(?<method>GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)";
export const TITLE_VERB = "(?<method>Get|Post|Put|Patch|Delete|Head|Options)";
