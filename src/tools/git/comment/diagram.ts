// A small Mermaid flowchart of how a change spreads: changed symbols, their nearest users, routes and tests.
import { groupBy } from "../../../model/collections.js";
import { counted } from "../../../model/words.js";
import type { Node } from "../../../query/replies.js";
import { inline } from "../git-tool.js";
import type { ChangeImpact } from "../impact.js";

const MAX_CHANGED = 3;
const MAX_USERS = 4;
const MAX_ROUTES = 3;

/** Nothing if the change reaches nothing. Ids are our own, so that a name is only ever part of a label. */
export function diagramOf({ symbols, affected: code, routes, tests }: ChangeImpact): string[] {
  const reachOf = groupBy([...code, ...tests], ({ from }) => from);
  const served = routes.filter(({ side }) => side === "handler");
  const isServing = new Set(served.map(({ node_id }) => node_id));
  const changed = symbols.filter(({ id }) => isServing.has(id) || reachOf.has(id));
  const origins = [...new Set([...changed.map(({ id }) => id), ...reachOf.keys()])]
    .sort((a, b) => (reachOf.get(b)?.length ?? 0) - (reachOf.get(a)?.length ?? 0))
    .slice(0, MAX_CHANGED);
  if (origins.length === 0) return [];

  const chart = new Flowchart();
  const drawn = new Map<string, string>();
  for (const id of origins) {
    const symbol = changed.find((each) => each.id === id);
    const origin = chart.box(symbol ? captionOf(symbol) : [tail(id)], "changed");
    drawn.set(id, origin);
    const users = code.filter(({ from }) => from === id);
    const nearest = users.filter(({ depth }) => depth === 1).slice(0, Math.ceil(MAX_USERS / origins.length));
    for (const user of nearest) drawn.set(user.id, chart.arrow(origin, chart.box(captionOf(user)), user));
    const rest = users.filter((user) => !nearest.includes(user));
    if (rest.length > 0) chart.arrow(origin, chart.box([`${rest.length} more affected`], "many"), allOf(rest));
    const own = tests.filter(({ from }) => from === id);
    if (own.length > 0) chart.arrow(origin, chart.box([counted(own.length, "test file")], "many"), allOf(own));
  }
  const ways = served.flatMap((route) => {
    const handler = code.find(({ id }) => id === route.node_id);
    const start = drawn.get(route.node_id) ?? (handler && drawn.get(handler.from));
    return start ? { route, start, steps: drawn.has(route.node_id) ? undefined : handler?.depth } : [];
  });
  ways.sort((a, b) => (a.steps ?? 0) - (b.steps ?? 0));
  for (const { route, start, steps } of ways.slice(0, MAX_ROUTES))
    chart.arrow(start, chart.box([route.label], "route"), route, steps ? counted(steps, "step") : undefined);
  return chart.lines();
}

const SHAPES = { changed: ["[", "]:::changed"], user: ["(", ")"], many: ["[[", "]]"], route: ["([", "])"] } as const;

class Flowchart {
  private readonly boxes: string[] = [];
  private readonly arrows: string[] = [];

  box(caption: readonly string[], shape: keyof typeof SHAPES = "user"): string {
    const [id, [open, close]] = [`n${this.boxes.length}`, SHAPES[shape]];
    this.boxes.push(`  ${id}${open}"${caption.map(label).join("<br>")}"${close}`);
    return id;
  }

  /** A guess is dashed. Gives the box that it leads to. */
  arrow(from: string, to: string, { inferred }: { readonly inferred?: boolean }, caption?: string): string {
    this.arrows.push(`  ${from} ${inferred ? "-.->" : "-->"}${caption ? `|${caption}|` : ""} ${to}`);
    return to;
  }

  lines(): string[] {
    return ["```mermaid", "flowchart LR", ...this.boxes, ...this.arrows, "  classDef changed stroke-width:3px", "```"];
  }
}

const allOf = (items: readonly { readonly inferred?: true }[]): { inferred: boolean } => ({
  inferred: items.every(({ inferred }) => inferred),
});

const tail = (path: string): string => (path.length > 40 ? `…${path.slice(-39).toWellFormed()}` : path);

const captionOf = ({ kind, qualified_name, file_path }: Node): string[] =>
  kind === "file" ? [tail(file_path)] : [qualified_name, tail(file_path)];

/**
 * Mermaid reads a label as HTML and as Markdown, and finds `direction LR` anywhere in a line. So all but letters, digits
 * and what stands harmlessly between two of them is written by its number, as `#60;` for `<`. Even so `$$` would
 * start a formula, so a tag parts the two.
 */
function label(text: string): string {
  return inline(text, 60)
    .replace(
      /(?<=^|[^\p{L}\p{N}])[._-]|[._-](?![\p{L}\p{N}])|(?<=www)\.|(?<=direction) |[^\p{L}\p{N} /…._-]/gu,
      (character) => `#${character.codePointAt(0)};`,
    )
    .replace(/#36;(?=#36;)/g, "$&<wbr>");
}
