import { nearestTo } from "../../languages/parsed/meaning.js";
import { append } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { ANY, isLiteral, segmentsOf } from "../../model/route-paths.js";
import { wordsOf } from "../../model/words.js";
import type { Endpoint, Link } from "../../store/boundary-tables.js";
import { type Fact, HOLE, type RequestFact, ROUTE_NAME } from "../facts.js";
import type { Handler } from "../places.js";
import { joinRoute, Mounts, pathAt } from "./mounts.js";
import { chosenAmong, integrates, namedBy, withinReach } from "./peers.js";
import type { ProxyRewrite } from "./proxies.js";
import { type RouteFit, RouteTable, type ServedRoute } from "./route-table.js";

/** Services that many programs call, with paths as plain as the programs' own. */
const THIRD_PARTIES: ReadonlySet<string> = new Set(
  `github githubusercontent gitlab bitbucket stripe paypal google googleapis amazonaws azure microsoft microsoftonline slack discord
  twitter facebook linkedin openai anthropic twilio sendgrid mailgun mailchimp shopify spotify dropbox atlassian auth0 okta cloudflare
  sentry npmjs pypi telegram typicode httpbin wikipedia reddit youtube hubspot salesforce zendesk notion airtable algolia`.split(
    /\s+/,
  ),
);
const PRIVATE_HOST =
  /^([^.]*|[\d.]+|.*\.(localhost|local|internal|svc|test|example|lan)|(.*\.)?example\.(com|org|net))$/;
const IDENTIFIER = /(id|Id|ID|pk|[sS]lug|[tT]oken|[nN]ame)⟧$/;
const QUERY_HOLE = /(?<=[^/⟧])⟦[^⟧]*(quer|qs|search|param|filter)[^⟧]*⟧$/i;

export const labelOf = ({ method, path, hasUnknownPrefix }: ServedRoute): string =>
  `${method || "ANY"} ${hasUnknownPrefix ? "…" : ""}${path.replace(HOLE, "…")}`;

export function routesIn(facts: readonly Fact[]): ServedRoute[] {
  const mounts = new Mounts(facts.filter((fact) => fact.is === "mount"));
  return facts
    .filter((fact) => fact.is === "route")
    .flatMap((fact) => {
      const { on, file, path, method, handler, servesSubtree = false, isOfFrontEnd = false, name } = fact;
      return mounts.mountPointsOf(on, file).flatMap((place) =>
        mounts.versioned(pathAt(place, path), fact).map((whole) => {
          const known = whole.replace(/^(\/?⟦[^⟧]*⟧)+/, "");
          const hasUnknownPrefix = place.hasUnknownPrefix || known !== whole;
          const names = name ? place.namespaces.map((namespace) => namespace + name) : [];
          return { method, path: joinRoute(known), hasUnknownPrefix, servesSubtree, isOfFrontEnd, handler, names };
        }),
      );
    });
}

interface Address {
  readonly path: string;
  /** Words that may name the service. */
  readonly hint: string;
  readonly hasOpenBase: boolean;
  readonly isPublic: boolean;
}

function addressOf(url: string): Address | "elsewhere" | "unknown" {
  const bare = url
    .trim()
    .replace(/[?#].*$/s, "")
    .replace(QUERY_HOLE, "");
  if (/^(data|blob|file|mailto):/.test(bare)) return "elsewhere";
  const [start = "", scheme, host = ""] =
    bare.match(/^(?:(?:([a-z]+):|⟦[^⟧]*⟧:|⟦[^⟧]*[pP]rotocol⟧)?\/\/([^/]*)|(?:⟦[^⟧]*⟧(?::\d*)?)+)/) ?? [];
  if ((scheme && !/^(http|ws)s?$/.test(scheme)) || wordsOf(start).some((word) => THIRD_PARTIES.has(word)))
    return "elsewhere";
  const path = bare.slice(start.length).replace(/^(\.\.?\/)+/, "");
  // In `https://host${path}`, the hole is the whole path, so nothing can be matched.
  if (path === "" && start.endsWith("⟧")) return "unknown";
  const isPublic = host !== "" && !PRIVATE_HOST.test(host.replace(/:[^.]*$/, "").replace(HOLE, "x"));
  return { path, hint: start, hasOpenBase: start.endsWith("⟧") || (start === "" && !path.startsWith("/")), isPublic };
}

const isElsewhere = (address: ReturnType<typeof addressOf>): boolean =>
  address === "elsewhere" || (address !== "unknown" && address.isPublic);

/** A request for which no handler was found. */
export type UnlinkedRequest = Pick<RequestFact, "method" | "url" | "origin">;

/** Matches requests to routes. */
export class HttpLinker {
  private readonly table: RouteTable;
  private readonly byName = new Map<string, ServedRoute[]>();

  constructor(
    readonly routes: readonly ServedRoute[],
    private readonly proxies: readonly ProxyRewrite[],
  ) {
    this.table = new RouteTable(routes);
    for (const route of routes) for (const name of route.names) append(this.byName, name, route);
  }

  /** Whether no more need be known of a request's path. */
  isRouted({ url, method, origin }: RequestFact, isStrict: boolean): boolean {
    return this.fitsOf(url, method, origin.path).some(
      ({ doubt, precision }) => doubt < (isStrict ? 1 : 2) && !precision.endsWith("0"),
    );
  }

  /** Whether a hole that fits a parameter could as well be another route's word, as in `/reports/${kind}`. */
  hasRivals({ url, method, origin }: RequestFact): boolean {
    const open = url.replace(/\?.*/s, "").match(/\/⟦[^⟧]*⟧(?=\/|$)/g) ?? [];
    if (open.every((hole) => IDENTIFIER.test(hole))) return false;
    return this.fitsOf(url, method, origin.path).some(({ route }) => {
      const own = segmentsOf(route.path);
      return this.routes.some((other) => {
        const its = other.path === route.path || !takesMethod(other, method) ? [] : segmentsOf(other.path);
        return its.length === own.length && own.every((segment, at) => segment === its[at] || !isLiteral(segment));
      });
    });
  }

  /** The handlers of a request, as one string. */
  reachedBy(request: RequestFact): string {
    return this.linksOf(request)
      .map(({ to }) => to)
      .join();
  }

  endpoints(): Endpoint[] {
    return this.routes.map((route) => ({ node: route.handler.id, label: labelOf(route), serves: true }));
  }

  /** A call may have several URLs, and is unlinked if none has a handler. A call of a public host is not. */
  match(facts: readonly Fact[]): { readonly links: Link[]; readonly unlinked: UnlinkedRequest[] } {
    const defaults = new Mounts(facts.filter((fact) => fact.is === "mount"));
    const requests = facts
      .filter((fact) => fact.is === "request")
      .flatMap(({ client, url, method, origin }) => {
        const bases = client && !url.includes("://") ? defaults.of(client, origin.path) : [];
        const urls = bases.length > 0 ? bases.map(({ prefix }) => `${prefix}/${url.replace(/^\//, "")}`) : [url];
        return urls.map((whole) => ({ method, url: whole, origin }));
      });
    const links = requests.flatMap((request) => this.linksOf(request));
    const linked = new Set(links.map(({ path, line }) => `${line} ${path}`));
    const unlinked = requests.filter(
      ({ url, origin }) => !linked.has(`${origin.line} ${origin.path}`) && !isElsewhere(addressOf(url)),
    );
    const keyOf = ({ method, url, origin }: UnlinkedRequest): string =>
      JSON.stringify([method, url.replace(HOLE, ANY), origin]);
    return { links, unlinked: [...new Map(unlinked.map((request) => [keyOf(request), request])).values()] };
  }

  private linksOf({ url, method, origin }: UnlinkedRequest): Link[] {
    const fits = this.fitsOf(url, method, origin.path).map((fit) => ({ ...fit, handler: fit.route.handler }));
    const { chosen, isGuess } = chosenAmong(origin.path, fits);
    return chosen.map(({ route, doubt }) => ({
      kind: "communicates_with",
      from: origin.symbol,
      to: route.handler.id,
      path: origin.path,
      line: origin.line,
      label: labelOf({ ...route, method: route.method || method }),
      isInferred: isGuess || doubt > 0,
    }));
  }

  /** In `/api${path}`, the hole is the route and no query string. */
  private isBase(path: string): boolean {
    const start = `${joinRoute(path)}/`;
    return (
      start.split("/").length < 5 &&
      this.routes.filter((route) => route.path.startsWith(start)).length > this.routes.length / 2 + 2
    );
  }

  /** `rest` is what the URL has after the route's own path. */
  private fitsByName(name: string, rest: string, method: string, from: string): RouteFit[] {
    const routes = this.byName.get(name) ?? [];
    if (!/^([?#]|⟦[^⟧]*⟧$|$)/.test(rest))
      return routes.flatMap(({ path }) => this.fitsOf(`/${segmentsOf(path).join("/")}/${rest}`, method, from));
    const fitting = routes.filter((route) => takesMethod(route, method));
    return bestOf(
      fitting.map((route) => ({ route, precision: "3", doubt: 0 })),
      method,
    );
  }

  private fitsOf(url: string, method: string, from: string): RouteFit[] {
    const [, name, rest = ""] = url.split(ROUTE_NAME);
    if (name !== undefined) return this.fitsByName(name, rest, method, from);
    const address = addressOf(url);
    if (typeof address === "string") return [];
    const { path, hint, hasOpenBase, isPublic } = address;
    const rewritten = this.proxies
      .filter(({ from: prefix }) => `${joinRoute(path)}/`.startsWith(`${prefix}/`))
      .sort((a, b) => b.from.length - a.from.length)
      .map(({ from: prefix, to, host }) => ({
        path: to + joinRoute(path).slice(prefix.length),
        hint: `${host} ${prefix}`,
        doubt: 1,
      }));
    const attempts = [{ path, hint, doubt: Number(isPublic) }, ...rewritten].flatMap((attempt) => {
      // In `/orders${rest}`, the hole may be a query string, so the path is also tried without it.
      const cut = attempt.path.replace(/(?<=[^/⟧])(⟦[^⟧]*⟧)+$/, "");
      if (cut === attempt.path) return [attempt];
      return this.isBase(cut)
        ? []
        : [
            { ...attempt, path: cut, doubt: 2 },
            { ...attempt, doubt: 2 },
          ];
    });
    for (const attempt of attempts) {
      const segments = attempt.path
        .replace(/(⟦[^⟧]*⟧|\{\w+\}|(?<=\/):\w+)+/g, ANY)
        .split("/")
        .filter(Boolean);
      if (!segments.some(isLiteral) && (segments.length > 0 || hasOpenBase || isPublic)) continue;
      const fitting = this.table
        .fitting(segments, hasOpenBase)
        .filter(({ route }) => takesMethod(route, method) && !(isPublic && integrates(hint, from, route.handler.path)))
        .map((fit) => ({ ...fit, handler: fit.route.handler, doubt: Math.max(fit.doubt, attempt.doubt) }));
      const best = bestOf(
        namedBy(
          attempt.hint,
          leastDoubtful(withinReach(from, hint ? beyondFrontEnd(from, fitting) : withinFrontEnd(from, fitting))),
        ),
        method,
      );
      if (best.length > 0) return best;
    }
    return [];
  }
}

const takesMethod = (route: ServedRoute, method: string): boolean =>
  route.method === "" || method === "" || route.method === method;

/** A front end's own routes need no host. A request that has one goes on to another server, if any fits. */
function beyondFrontEnd<Each extends RouteFit>(from: string, fits: readonly Each[]): Each[] {
  const others = fits.filter(({ route, precision }) => !route.isOfFrontEnd && !precision.endsWith("0"));
  const isOwn = ({ route }: Each): boolean => route.isOfFrontEnd && route.handler.path === from;
  return others.some(({ doubt }) => doubt === 0) ? others : fits.filter((fit) => !isOwn(fit));
}

/** A request with no host goes to the front end that it is part of, if that has such a route. */
function withinFrontEnd<Each extends RouteFit & { readonly handler: Handler }>(
  from: string,
  fits: readonly Each[],
): readonly Each[] {
  const nearest = nearestTo(
    from,
    fits.map((fit) => ({ fit, path: fit.handler.path })),
  ).map(({ fit }) => fit);
  const isOwn = ({ route, precision, doubt }: Each): boolean =>
    route.isOfFrontEnd && doubt === 0 && !precision.endsWith("0");
  return nearest.some(isOwn) ? fits.filter(({ route }) => route.isOfFrontEnd) : fits;
}

function leastDoubtful<Each extends RouteFit>(fits: readonly Each[]): Each[] {
  // A catch-all route ranks below one that fits with an unknown prefix.
  const rankOf = ({ doubt, precision }: RouteFit): number => doubt + (precision.endsWith("0") ? 1.5 : 0);
  const least = fits.reduce((lowest, fit) => Math.min(lowest, rankOf(fit)), Number.POSITIVE_INFINITY);
  return fits.filter((fit) => rankOf(fit) === least);
}

/** A literal beats a parameter, and a route for the method beats one for any. An unknown method is likeliest GET. */
function bestOf(fits: readonly RouteFit[], method: string): RouteFit[] {
  const keyOf = ({ route, precision }: RouteFit): string =>
    `${precision} ${Number(route.method === (method || "GET"))}`;
  const best = fits.map(keyOf).sort(compareText).at(-1);
  const kept = fits.filter((fit) => keyOf(fit) === best);
  return kept.map((fit) =>
    method === "" && fit.route.method !== "" ? { ...fit, doubt: Math.max(1, fit.doubt) } : fit,
  );
}
