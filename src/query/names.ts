import type { GraphReader, NodeRow } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";
import { filesNamed } from "./paths.js";

/** `Cart::total()`, `cart->total` and `Cart.prototype.total` are all ways to write `Cart.total`. */
export function normalizeName(text: string): string {
  return text.replace(/::|->|\.prototype\./g, ".").replace(/\(\)$/, "");
}

/** The symbols declared with a name, which may be qualified by owners or by a path. */
export function symbolsNamed(context: QueryContext, text: string): NodeRow[] {
  const direct = withQualifiedName(context, text);
  if (direct.length > 0) return direct;
  // What is left may be an id with a shortened path or name, or none; any `#` could be the one that divides it.
  return [...text.matchAll(/#/g)].flatMap(({ index }) => {
    const rows = withQualifiedName(context, text.slice(index + 1));
    if (rows.length === 0 || index === 0) return rows;
    const paths = new Set(filesNamed(context, text.slice(0, index)).map(({ path }) => path));
    return paths.size > 0
      ? rows.filter(({ path }) => paths.has(path))
      : withQualifiedName(context, text.replace("#", "."));
  });
}

/** The declarations in code that no grammar reads, by the id or the name that `search` gave. */
export function sectionsNamed({ searchable }: QueryContext, text: string): NodeRow[] {
  const name = text.trim();
  return searchable
    .sectionsLike(name)
    .filter(({ id, qualifiedName }) => id === name || `.${qualifiedName}`.endsWith(`.${name}`));
}

function withQualifiedName(context: QueryContext, text: string): NodeRow[] {
  const whole = context.graph.named(text);
  if (whole.length > 0) return whole;
  const [, qualified = "", suffix = ""] = normalizeName(text).match(/^(.*?)((?:~\w+)*)$/s) ?? [];
  const segments = qualified.split(".").slice(-8);
  return segments
    .flatMap((_, at) => context.graph.named(segments.slice(at).join(".")))
    .filter((row) => `.${row.qualifiedName}`.endsWith(`.${qualified}`) && row.id.endsWith(suffix));
}

/** The symbols that a name stands for although they are not declared with it: aliases, and inherited members. */
export function symbolsKnownAs(context: QueryContext, text: string, file: string | undefined): NodeRow[] {
  const { graph } = context;
  const hash = text.lastIndexOf("#");
  const name = normalizeName(text.slice(hash + 1));
  const scope = hash > 0 ? text.slice(0, hash) : file;
  const dot = name.lastIndexOf(".");
  if (dot < 0)
    return scope
      ? filesNamed(context, scope).flatMap(({ path }) => graph.alsoNamed(name, path))
      : graph.alsoNamed(name);
  const ownerText = text.slice(0, hash + 1) + name.slice(0, dot);
  const declared = symbolsNamed(context, ownerText);
  const owners = declared.length > 0 ? declared : symbolsKnownAs(context, ownerText, file);
  const members = graph.named(name.slice(dot + 1));
  return [...new Set(owners.flatMap((owner) => nearestMembers(graph, owner, members)))];
}

function nearestMembers(graph: GraphReader, owner: NodeRow, members: readonly NodeRow[]): NodeRow[] {
  const seen = new Set<number>();
  for (let level = [owner.ref]; level.length > 0; ) {
    const found = members.filter((member) => level.includes(member.owner ?? -1));
    if (found.length > 0) return found;
    for (const ref of level) seen.add(ref);
    level = graph.adjacent(level, { direction: "out", kinds: ["extends"] }).filter((ref) => !seen.has(ref));
  }
  return [];
}
