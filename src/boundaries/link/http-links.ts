import { append, getOrCreate, memoized } from "../../model/collections.js";
import { ANY, isLiteral, segmentsOf } from "../../model/route-paths.js";
import type { Endpoint, Link } from "../../store/boundary-tables.js";
import { hashOf } from "../../workspace/text.js";
import { type Fact, HOLE, type RequestFact, ROUTE_NAME } from "../facts.js";
import type { EdgeOrigin } from "../places.js";
import { addressOf, isElsewhere } from "./addresses.js";
import { urlsOf } from "./client-bases.js";
import { bestOf, beyondFrontEnd, isCatchAll, leastDoubtful, takesMethod, withinFrontEnd } from "./fits.js";
import { joinRoute, Mounts } from "./mounts.js";
import { chosenAmong, integrates, namedBy, withinReach } from "./peers.js";
import type { ProxyRewrite } from "./proxies.js";
import type { Programs } from "./repositories/programs.js";
import { Services } from "./repositories/services.js";
import { type RouteFit, RouteTable, type ServedRoute } from "./route-table.js";
import type { SpringSettings } from "./spring-settings.js";

const MAX_ROUTES_UNDER_CATCH_ALL = 15;
const MAX_KNOWN_FITS = 50_000;
const FORWARDED = /⟦[^⟧]*\b(params|pathname|url)\b[^⟧]*⟧/;
const IDENTIFIER = /(id|Id|ID|pk|[sS]lug|[tT]oken|[nN]ame)⟧$/;
export const labelOf = ({ method, path, hasUnknownPrefix }: ServedRoute): string =>
  `${method || "ANY"} ${hasUnknownPrefix ? "…" : ""}${path.replace(HOLE, "…")}`;

const linkTo = (route: ServedRoute, method: string, origin: EdgeOrigin, isInferred: boolean): Link => ({
  kind: "communicates_with",
  from: origin.symbol,
  to: route.handler.id,
  path: origin.path,
  line: origin.line,
  label: labelOf({ ...route, method: route.method || method }),
  isInferred,
});

/** A request for which no handler was found. */
export type UnlinkedRequest = Pick<RequestFact, "method" | "url" | "origin">;

/** Matches requests to routes. */
export class HttpLinker {
  /** Stands for all that a scan's findings depend on. */
  readonly digest: string;
  private readonly table: RouteTable;
  private readonly caselessTable: RouteTable;
  private readonly byName = new Map<string, ServedRoute[]>();
  private readonly knownFits = new Map<string, RouteFit[]>();
  private readonly shadowsOf = memoized((route: ServedRoute) => this.findShadows(route));
  private readonly segmentsOf = memoized(segmentsOf);
  private readonly countUnder = memoized(
    (start: string) => this.routes.filter(({ path }) => path.startsWith(start)).length,
  );
  private readonly services: Services;

  constructor(
    readonly routes: readonly ServedRoute[],
    private readonly proxies: readonly ProxyRewrite[],
    private readonly settings: SpringSettings,
    private readonly programs: Programs,
  ) {
    this.digest = hashOf(
      JSON.stringify([
        proxies,
        settings.digest,
        programs.digest,
        routes.map(({ handler, order, ...route }) => [route, handler.path]),
      ]),
    );
    this.services = new Services(routes, programs);
    this.table = new RouteTable(routes.filter(({ ignoresCase }) => !ignoresCase));
    this.caselessTable = new RouteTable(
      routes.filter(({ ignoresCase }) => ignoresCase),
      true,
    );
    for (const route of routes) for (const name of route.names) append(this.byName, name, route);
  }

  /** Whether no more need be known of a request's path. */
  isRouted({ url, method, origin }: RequestFact, isStrict: boolean): boolean {
    return this.fitsOf(url, method, origin.path).some((fit) => fit.doubt < (isStrict ? 1 : 2) && !isCatchAll(fit));
  }

  /** Whether a hole that fits a parameter could as well be another route's word, as in `/reports/${kind}`. */
  hasRivals({ url, method, origin }: RequestFact): boolean {
    const open = url.replace(/\?.*/s, "").match(/\/⟦[^⟧]*⟧(?=\/|$)/g) ?? [];
    if (open.every((hole) => IDENTIFIER.test(hole))) return false;
    return this.fitsOf(url, method, origin.path).some(({ route }) => {
      const own = segmentsOf(route.path);
      return this.routes.some((other) => {
        const its = other.path === route.path || !takesMethod(other, method) ? [] : this.segmentsOf(other.path);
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
    const defaults = new Mounts(
      facts.filter((fact) => fact.is === "mount"),
      this.programs.reaches,
    );
    const requests = facts
      .filter((fact) => fact.is === "request")
      .flatMap((request) => {
        const { client, method, origin } = request;
        const urls = urlsOf(request, client ? defaults.of(client, origin.path) : []);
        // An interceptor may leave some requests as they are.
        const fitting = urls.rewritten.filter((url) => this.fitsOf(url, method, origin.path).length > 0);
        return (fitting.length > 0 ? fitting : urls.plain).map((url) => ({
          method,
          url: this.settings.filled(url, origin.path),
          origin,
          isGuess: fitting.length > 0,
        }));
      });
    // A catch-all route that sends the rest of its path on is a proxy, and handles nothing.
    const proxies = new Set(requests.flatMap(({ url, origin }) => (FORWARDED.test(url) ? origin.symbol : [])));
    const links = requests.flatMap((request) => {
      const found = this.linksOf(request, proxies);
      const earlier = found.length === 1 ? this.shadowingLinksOf(request) : [];
      return [...found, ...earlier].map((link) =>
        request.isGuess || earlier.length > 0 ? { ...link, isInferred: true } : link,
      );
    });
    const linked = new Set(links.map(({ path, line }) => `${line} ${path}`));
    const unlinked = requests.filter(
      ({ url, origin }) => !linked.has(`${origin.line} ${origin.path}`) && !isElsewhere(addressOf(url)),
    );
    // The URLs of one call that differ only in their host or their query are listed once.
    const keyOf = ({ method, url, origin }: UnlinkedRequest): string => {
      const address = addressOf(url);
      const path = typeof address === "string" ? "" : address.path.replace(HOLE, ANY).replace(/(\/|⟦⟧)+$/, "");
      return JSON.stringify([method, path, origin]);
    };
    return { links, unlinked: [...new Map(unlinked.map((request) => [keyOf(request), request])).values()] };
  }

  private linksOf({ url, method, origin }: UnlinkedRequest, proxies?: ReadonlySet<string>): Link[] {
    const fits = this.fitsOf(url, method, origin.path)
      .filter((fit) => !(isCatchAll(fit) && (proxies?.has(fit.route.handler.id) || this.isFallback(fit.route))))
      .map((fit) => ({ ...fit, handler: fit.route.handler }));
    const { chosen, isGuess } = chosenAmong(origin.path, fits);
    return chosen.map(({ route, doubt }) => linkTo(route, method, origin, isGuess || doubt > 0));
  }

  /** Where the first route that fits wins, `/p/:slug` takes `/p/new` if it is registered before it. */
  private shadowingLinksOf({ url, method, origin }: UnlinkedRequest): Link[] {
    const [fit] = this.fitsOf(url, method, origin.path);
    return (fit ? this.shadowsOf(fit.route) : []).flatMap((route) =>
      takesMethod(route, method) ? linkTo(route, method, origin, true) : [],
    );
  }

  private findShadows({ order, path, handler }: ServedRoute): ServedRoute[] {
    if (!order) return [];
    return this.table.fitting(segmentsOf(path), false).flatMap((fit) => {
      const { route } = fit;
      const isEarlier =
        route.order?.file === order.file && route.order.at < order.at && route.handler.id !== handler.id;
      // A parameter with a pattern of its own may not take the word.
      const isPlain =
        fit.doubt === 0 &&
        !isCatchAll(fit) &&
        !route.path.includes("(") &&
        segmentsOf(route.path).join() !== segmentsOf(path).join();
      return isEarlier && isPlain ? route : [];
    });
  }

  /** A catch-all above many routes is what answers "not found". */
  private isFallback({ path }: ServedRoute): boolean {
    const start = path.slice(0, path.lastIndexOf("/") + 1);
    return this.countUnder(start) > MAX_ROUTES_UNDER_CATCH_ALL;
  }

  /** In `/api${path}`, the hole is the route and no query string. */
  private isBase(path: string): boolean {
    const start = `${joinRoute(path)}/`;
    return start.split("/").length < 5 && this.countUnder(start) > this.routes.length / 2 + 2;
  }

  /** `rest` is what the URL has after the route's own path. */
  private fitsByName(name: string, rest: string, method: string, from: string): RouteFit[] {
    const routes = (this.byName.get(name) ?? []).filter(({ handler }) => this.programs.areTogether(from, handler.path));
    if (!/^([?#]|⟦[^⟧]*⟧$|$)/.test(rest))
      return routes.flatMap(({ path }) => this.fitsOf(`/${segmentsOf(path).join("/")}/${rest}`, method, from));
    const fitting = routes.filter((route) => takesMethod(route, method));
    return bestOf(
      fitting.map((route) => ({ route, precision: "3", doubt: 0 })),
      method,
    );
  }

  /** A request is asked about several times: as its callers are tried, and again when it is linked. */
  private fitsOf(url: string, method: string, from: string): RouteFit[] {
    if (this.knownFits.size > MAX_KNOWN_FITS) this.knownFits.clear();
    return getOrCreate(this.knownFits, `${method} ${from}\0${url}`, () =>
      this.findFits(this.settings.filled(url, from), method, from),
    );
  }

  private findFits(url: string, method: string, from: string): RouteFit[] {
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
      // A request for `/` may as well be for the first page of a server whose prefix is not known.
      const hasRival =
        segments.length === 0 && this.routes.some((route) => route.hasUnknownPrefix && route.path === "/");
      const least = Math.max(attempt.doubt, Number(hasRival));
      const fitting = [this.table, this.caselessTable]
        .flatMap((table) => table.fitting(segments, hasOpenBase))
        .filter(({ route }) => takesMethod(route, method) && !(isPublic && integrates(hint, from, route.handler.path)))
        .map((fit) => ({ ...fit, handler: fit.route.handler, doubt: Math.max(fit.doubt, least) }));
      const near = hint
        ? beyondFrontEnd(from, fitting)
        : this.services.ownAmong(from, withinFrontEnd(from, fitting), attempt.hint !== "");
      const named = namedBy(
        fitting.every(({ route }) => route.hasUnknownPrefix)
          ? `${attempt.hint} ${attempt.path.replace(HOLE, "")}`
          : attempt.hint,
        leastDoubtful(withinReach(from, near)),
      );
      const best = bestOf(this.services.ownAmong(from, named, true), method);
      if (best.length > 0) return this.services.doubtingStrangers(attempt.hint, from, best);
    }
    return [];
  }
}
