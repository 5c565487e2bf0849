import { compareText } from "../../model/graph.js";
import { ANY, isLiteral } from "../../model/route-paths.js";
import { wordsOf } from "../../model/words.js";
import type { Endpoint, Link } from "../../store/boundary-tables.js";
import { type Fact, HOLE, type RequestFact } from "../facts.js";
import { joinRoute, Mounts } from "./mounts.js";
import { chosenAmong, namedBy, withinReach } from "./peers.js";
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
const QUERY_HOLE = /(?<=[^/⟧])⟦[^⟧]*(quer|qs|search|param|filter)[^⟧]*⟧$/i;

export const labelOf = ({ method, path, hasUnknownPrefix }: ServedRoute): string =>
  `${method || "ANY"} ${hasUnknownPrefix ? "…" : ""}${path.replace(HOLE, "…")}`;

export function routesIn(facts: readonly Fact[]): ServedRoute[] {
  const mounts = new Mounts(facts.filter((fact) => fact.is === "mount"));
  return facts
    .filter((fact) => fact.is === "route")
    .flatMap(({ on, file, path, method, handler, servesSubtree = false }) =>
      mounts.mountPointsOf(on, file).map((place) => {
        const whole = joinRoute(place.path, path);
        const known = whole.replace(/^(\/?⟦[^⟧]*⟧)+/, "");
        return {
          method,
          path: joinRoute(known),
          hasUnknownPrefix: place.hasUnknownPrefix || known !== whole,
          servesSubtree,
          handler,
        };
      }),
    );
}

interface Address {
  readonly path: string;
  /** Words that may name the service. */
  readonly hint: string;
  readonly hasOpenBase: boolean;
  readonly isPublic: boolean;
}

function addressOf(url: string): Address | undefined {
  const bare = url
    .trim()
    .replace(/[?#].*$/s, "")
    .replace(QUERY_HOLE, "");
  const [start = "", scheme, host = ""] =
    bare.match(/^(?:(?:([a-z]+):|⟦[^⟧]*⟧:|⟦[^⟧]*[pP]rotocol⟧)?\/\/([^/]*)|(?:⟦[^⟧]*⟧(?::\d*)?)+)/) ?? [];
  if ((scheme && !/^(http|ws)s?$/.test(scheme)) || wordsOf(start).some((word) => THIRD_PARTIES.has(word)))
    return undefined;
  const path = bare.slice(start.length).replace(/^(\.\.?\/)+/, "");
  // In `https://host${path}`, the hole is the whole path, so nothing can be matched.
  if (path === "" && start.endsWith("⟧")) return undefined;
  const isPublic = host !== "" && !PRIVATE_HOST.test(host.replace(/:[^.]*$/, "").replace(HOLE, "x"));
  return { path, hint: start, hasOpenBase: start.endsWith("⟧") || (start === "" && !path.startsWith("/")), isPublic };
}

/** Matches requests to routes. */
export class HttpLinker {
  private readonly table: RouteTable;

  constructor(
    readonly routes: readonly ServedRoute[],
    private readonly proxies: readonly ProxyRewrite[],
  ) {
    this.table = new RouteTable(routes);
  }

  /** Whether no more need be known of a request's path. */
  isRouted({ url, method, origin }: RequestFact): boolean {
    return this.fitsOf(url, method, origin.path).some(({ doubt, precision }) => doubt < 2 && !precision.endsWith("0"));
  }

  endpoints(): Endpoint[] {
    return this.routes.map((route) => ({ node: route.handler.id, label: labelOf(route), serves: true }));
  }

  links(facts: readonly Fact[]): Link[] {
    const defaults = new Mounts(facts.filter((fact) => fact.is === "mount"));
    return facts
      .filter((fact) => fact.is === "request")
      .flatMap(({ client, url, method, origin }) => {
        const bases =
          client && !url.includes("://") ? defaults.of(client, origin.path).map(({ prefix }) => `${prefix}/`) : [];
        return (bases.length > 0 ? bases : [""]).flatMap((base) => {
          const fits = this.fitsOf(base + (base ? url.replace(/^\//, "") : url), method, origin.path);
          const { chosen, isGuess } = chosenAmong(
            origin.path,
            fits.map((fit) => ({ ...fit, handler: fit.route.handler })),
          );
          return chosen.map(
            ({ route, doubt }): Link => ({
              kind: "communicates_with",
              from: origin.symbol,
              to: route.handler.id,
              path: origin.path,
              line: origin.line,
              label: labelOf({ ...route, method: route.method || method }),
              isInferred: isGuess || doubt > 0,
            }),
          );
        });
      });
  }

  private fitsOf(url: string, method: string, from: string): RouteFit[] {
    const address = addressOf(url);
    if (!address) return [];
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
      return cut === attempt.path
        ? [attempt]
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
        .filter(({ route }) => route.method === "" || method === "" || route.method === method)
        .map((fit) => ({ ...fit, handler: fit.route.handler, doubt: Math.max(fit.doubt, attempt.doubt) }));
      const best = bestOf(namedBy(attempt.hint, leastDoubtful(withinReach(from, fitting))), method);
      if (best.length > 0) return best;
    }
    return [];
  }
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
