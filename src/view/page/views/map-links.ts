// Nearly everything uses everything, so the map draws only some links, and one line for each two parts.
import { groupBy } from "../../../model/collections.js";
import type { MapLink } from "../../answers/map.js";
import type { Link } from "../diagram/model.js";
import { counted } from "../words.js";

/** The links between two parts, the strongest first. */
type Pair = readonly [MapLink, ...MapLink[]];

const MAX_BOUNDARY_LINES = 4;
const MAX_LINES = 13;

/** `links` has the strongest first. `covered` is how many of them the lines stand for. */
export function linksToDraw(
  links: readonly MapLink[],
  labels: ReadonlyMap<string, string>,
): { drawn: Link[]; covered: number } {
  const pairs: Pair[] = [...groupBy(links, ({ from, to }) => [from, to].sort().join("\0")).values()];
  const crossing = pairs.filter((pair) => pair.some(({ crosses }) => crosses)).slice(0, MAX_BOUNDARY_LINES);
  const chosen = new Set([...crossing, ...spanningTree([...crossing, ...pairs])]);
  // Where there are few, all are drawn. Otherwise a further line must be nearly as strong as the best.
  const most = links[0]?.uses ?? 1;
  for (const pair of pairs)
    if (chosen.size < MAX_LINES && (pairs.length <= labels.size + 2 || pair[0].uses * 10 >= most)) chosen.add(pair);
  const drawn = [...chosen].map((pair): Link => {
    const { from, to, crosses, uses } = pair.find((link) => link.crosses) ?? pair[0];
    const alike = pair.filter((link) => link.crosses === crosses);
    return {
      from,
      to,
      crosses,
      inferred: alike.every(({ inferred }) => inferred),
      heads: alike.length > 1 && alike.every((link) => link.uses * 8 >= uses) ? "both" : undefined,
      strength: Math.sqrt(uses / most),
      title: pair.map((link) => describe(link, labels)).join("\n"),
    };
  });
  return { drawn, covered: [...chosen].flat().length };
}

/** Kruskal's: each pair that joins two parts which the earlier ones have not joined. */
function spanningTree(pairs: readonly Pair[]): Pair[] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => (parents.has(id) ? rootOf(parents.get(id) as string) : id);
  return pairs.filter(([{ from, to }]) => rootOf(from) !== rootOf(to) && parents.set(rootOf(from), rootOf(to)));
}

function describe({ from, to, files, crosses }: MapLink, labels: ReadonlyMap<string, string>): string {
  return `${labels.get(from)} → ${labels.get(to)}: from ${counted(files, "file")}${crosses ? ", across a boundary" : ""}`;
}
