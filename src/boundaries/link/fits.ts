// Choosing among the routes that fit a request.
import { nearestTo } from "../../languages/parsed/meaning.js";
import { compareText } from "../../model/graph.js";
import type { RouteFit, ServedRoute } from "./route-table.js";

export const isCatchAll = ({ precision }: RouteFit): boolean => precision.endsWith("0");

export const takesMethod = (route: ServedRoute, method: string): boolean =>
  route.method === "" || method === "" || route.method === method;

/**
 * For a request with a host. A front end's own routes need none, so it goes on to another server if any fits. Nor does
 * a server guess that it calls itself.
 */
export function beyondFrontEnd<Each extends RouteFit>(from: string, fits: readonly Each[]): Each[] {
  const others = fits.filter((fit) => !fit.route.isOfFrontEnd && !isCatchAll(fit));
  if (others.some(({ doubt }) => doubt === 0) && others.length < fits.length) return others;
  return fits.filter((fit) => {
    const { isOfFrontEnd, handler } = fit.route;
    return handler.path === from ? !isOfFrontEnd && fit.doubt === 0 : !(isOfFrontEnd && isCatchAll(fit));
  });
}

/** A request with no host goes to the front end that it is part of, if that has such a route. */
export function withinFrontEnd<Each extends RouteFit>(from: string, fits: readonly Each[]): readonly Each[] {
  const nearest = nearestTo(
    from,
    fits.map((fit) => ({ fit, path: fit.route.handler.path })),
  ).map(({ fit }) => fit);
  const isOwn = (fit: Each): boolean => fit.route.isOfFrontEnd && fit.doubt === 0 && !isCatchAll(fit);
  return nearest.some(isOwn) ? fits.filter(({ route }) => route.isOfFrontEnd) : fits;
}

export function leastDoubtful<Each extends RouteFit>(fits: readonly Each[]): Each[] {
  // A catch-all route ranks below one that fits with an unknown prefix.
  const rankOf = (fit: RouteFit): number => fit.doubt + (isCatchAll(fit) ? 1.5 : 0);
  const least = fits.reduce((lowest, fit) => Math.min(lowest, rankOf(fit)), Number.POSITIVE_INFINITY);
  return fits.filter((fit) => rankOf(fit) === least);
}

/** A literal beats a parameter, and a route for the method beats one for any. An unknown method is likeliest GET. */
export function bestOf(fits: readonly RouteFit[], method: string): RouteFit[] {
  const keyOf = ({ route, precision }: RouteFit): string =>
    `${precision} ${Number(route.method === (method || "GET"))}`;
  const best = fits.map(keyOf).sort(compareText).at(-1);
  const kept = fits.filter((fit) => keyOf(fit) === best);
  return kept.map((fit) =>
    method === "" && fit.route.method !== "" ? { ...fit, doubt: Math.max(1, fit.doubt) } : fit,
  );
}
