import { ANY, isLiteral, OPTIONAL, patternOf, REST, segmentsOf, takes } from "../../model/route-paths.js";
import { hasHole } from "../facts.js";
import type { Handler } from "../places.js";

export interface ServedRoute {
  /** Empty for any. */
  readonly method: string;
  /** As it is written, with its prefixes. */
  readonly path: string;
  readonly hasUnknownPrefix: boolean;
  readonly servesSubtree: boolean;
  readonly isOfFrontEnd: boolean;
  readonly ignoresCase: boolean;
  readonly handler: Handler;
  /** Where it is registered, if the first route that fits wins. */
  readonly order: { readonly file: string; readonly at: number } | undefined;
  /** What code and templates may call it, such as `shop:cart`. */
  readonly names: readonly string[];
}

export interface RouteFit {
  readonly route: ServedRoute;
  /** Orders fits: a digit for each of the request's segments, higher for a literal than for a parameter, and 0 for the rest. */
  readonly precision: string;
  /** How much had to be guessed: 0 nothing, 1 a prefix of the request or the route, 2 more than that. */
  readonly doubt: number;
}

interface RouteEntry {
  readonly route: ServedRoute;
  readonly segments: readonly string[];
}

/** Routes by their segments from the last, since it is the start of a path that is often unknown. */
class RouteNode {
  readonly literals = new Map<string, RouteNode>();
  readonly parameters = new Map<string, RouteNode>();
  readonly entries: RouteEntry[] = [];
}

/** A path that ends more routes than this could be any of them. */
const MAX_LONGER_ROUTES = 16;

export class RouteTable {
  private readonly root = new RouteNode();
  /** Those that take all the rest of a path, by the last literal before that. */
  private readonly openEnded = new Map<string, RouteEntry[]>();

  constructor(
    routes: readonly ServedRoute[],
    private readonly ignoresCase = false,
  ) {
    for (const route of routes) {
      const all = this.folded(segmentsOf(route.path));
      const rest = all.findIndex((segment) => segment.includes(REST));
      const segments = rest < 0 ? all : all.slice(0, rest);
      const last = segments.findLast(isLiteral);
      // A route of parameters alone would take any request that nothing else does.
      if (last === undefined && (all.length > 0 || route.hasUnknownPrefix)) continue;
      if (
        last !== undefined &&
        (rest >= 0 || route.servesSubtree) &&
        !this.openEnded.get(last)?.push({ route, segments })
      )
        this.openEnded.set(last, [{ route, segments }]);
      for (let length = segments.length; rest < 0; length--) {
        this.add({
          route,
          segments: segments.slice(0, length).map((segment) => (segment === OPTIONAL ? ANY : segment)),
        });
        if (segments[length - 1] !== OPTIONAL) break;
      }
    }
  }

  /** With `hasOpenBase`, the request's unknown start may hold segments of the route. */
  fitting(written: readonly string[], hasOpenBase: boolean): RouteFit[] {
    const asked = this.folded(written);
    const fits = this.fitsOf(asked, hasOpenBase);
    if (fits.length > 0 || !this.ignoresCase || !asked.some((segment) => segment.includes("-"))) return fits;
    // Many applications have their framework write `MyAccount` as `my-account`.
    const joined = asked.map((segment) => segment.replaceAll("-", ""));
    return this.fitsOf(joined, hasOpenBase).map((fit) => ({ ...fit, doubt: Math.max(1, fit.doubt) }));
  }

  private fitsOf(asked: readonly string[], hasOpenBase: boolean): RouteFit[] {
    const fits: RouteFit[] = [];
    const add = ({ route, segments }: RouteEntry, doubt: number, end = ""): void => {
      const digits = segments
        .slice(-asked.length)
        .map((segment) => (isLiteral(segment) ? 3 : /^⟦[^⟧]*⟧$/.test(segment) ? 1 : 2));
      const precision = end ? digits.join("") + end : digits.join("").padStart(asked.length, "1");
      fits.push({ route, precision, doubt: Math.max(doubt, Number(hasHole(route.path))) });
    };
    const walk = (branch: RouteNode, left: number, literals: number, doubt: number): void => {
      for (const entry of branch.entries)
        if (left === 0 || entry.route.hasUnknownPrefix)
          add(entry, Math.max(doubt, Number(entry.route.hasUnknownPrefix)));
      const segment = asked[left - 1];
      if (segment === undefined) {
        for (const entry of hasOpenBase && literals > 0 ? longerThan(branch) : []) add(entry, Math.max(doubt, 1));
        return;
      }
      const next = branch.literals.get(segment);
      if (next) walk(next, left - 1, literals + 1, doubt);
      for (const [served, below] of branch.parameters)
        if (takes(served, segment)) walk(below, left - 1, literals, doubt);
      if (isLiteral(segment) || segment.replace(/⟦[^⟧]*⟧/g, "") === "") return;
      const pattern = patternOf(segment);
      for (const [served, below] of branch.literals) if (pattern.test(served)) walk(below, left - 1, literals + 1, 2);
    };
    walk(this.root, asked.length, 0, 0);
    for (const entry of [...new Set(asked)].flatMap((segment) => this.openEnded.get(segment) ?? [])) {
      const isUnder = entry.segments.every((served, at) => at < asked.length && takes(served, asked[at] ?? ""));
      if (isUnder && asked.length > entry.segments.length) add(entry, Number(entry.route.hasUnknownPrefix), "0");
    }
    return fits;
  }

  /** Where case is ignored, so is the way in which a version is written: `V1.0` is `v1`. */
  private folded(segments: readonly string[]): readonly string[] {
    return this.ignoresCase ? segments.map((each) => each.toLowerCase().replace(/^(v\d+)\.0$/, "$1")) : segments;
  }

  private add(entry: RouteEntry): void {
    let branch = this.root;
    for (const segment of entry.segments.toReversed()) {
      const branches = isLiteral(segment) ? branch.literals : branch.parameters;
      branch = branches.get(segment) ?? new RouteNode();
      branches.set(segment, branch);
    }
    branch.entries.push(entry);
  }
}

/** The routes with more literal segments in front, which an unknown base URL could supply. */
function longerThan(start: RouteNode): RouteEntry[] {
  const found: RouteEntry[] = [];
  const branches = [start];
  for (const branch of branches) {
    if (found.length > MAX_LONGER_ROUTES || branch.literals.size > MAX_LONGER_ROUTES) return [];
    if (branch !== start) found.push(...branch.entries);
    branches.push(...branch.literals.values());
  }
  return found;
}
