// Shares some room among the sources of several nodes, and cuts a long one around the lines that matter.
import { partitionPoint } from "../../model/collections.js";
import { clip } from "../../model/words.js";
import type { QueryContext } from "../context.js";
import type { Node } from "../replies.js";

/** A node whose source a reply should show. */
export interface Wanted {
  /** The entry of the reply that gets the source. */
  readonly entry: object;
  readonly node: Pick<Node, "id" | "kind" | "file_path" | "line" | "end_line">;
  /** The lines that matter, such as those of a call. */
  readonly focus: readonly number[];
  /** How many shares of the room it gets. */
  readonly weight: number;
}

/** A node is left out rather than given less than this for each of its shares. */
const LEAST_SHARE = 500;
const MAX_LINE_LENGTH = 240;
const MAX_NODES = 40;
/** A whole file is no body, so only the lines around those that matter are shown of it. */
const FILE_CONTEXT = 8;
/** What a heading takes besides the id. */
const HEADING = 8;

interface Excerpt {
  readonly wanted: Wanted;
  /** How many lines it has to show. */
  readonly size: number;
  /** The numbered text of the lines that matter most. */
  textOf(size: number): string;
}

/** The source for each entry that gets one. `all` has the best first, and a node's first entry stands for the rest. */
export function sourcesFor(context: QueryContext, all: readonly Wanted[], room: number): Map<object, string> {
  const chosen: (Excerpt & { readonly length: number })[] = [];
  const needOf = (share: number): number =>
    chosen.reduce((sum, { wanted, length }) => {
      return sum + wanted.node.id.length + HEADING + Math.min(length, share * wanted.weight);
    }, 0);
  for (const wanted of merged(all).slice(0, MAX_NODES)) {
    const { file_path, line, end_line } = wanted.node;
    const isShown = chosen.some(
      ({ wanted: { node, weight }, length }) =>
        node.kind !== "file" &&
        node.file_path === file_path &&
        node.line <= line &&
        end_line <= node.end_line &&
        length <= weight * LEAST_SHARE,
    );
    if (isShown) continue;
    const excerpt = excerptOf(context, wanted);
    if (excerpt.size === 0) continue;
    chosen.push({ ...excerpt, length: excerpt.textOf(excerpt.size).length });
    if (needOf(LEAST_SHARE) <= room) continue;
    chosen.pop();
    break;
  }
  const share = partitionPoint(room + 1, (tried) => needOf(tried) <= room) - 1;
  return new Map(
    chosen.map(({ wanted, size, length, textOf }) => {
      const own = share * wanted.weight;
      return [wanted.entry, textOf(length <= own ? size : partitionPoint(size, (at) => textOf(at + 1).length <= own))];
    }),
  );
}

function merged(all: readonly Wanted[]): Wanted[] {
  const byId = new Map<string, Wanted>();
  for (const wanted of all) {
    const first = byId.get(wanted.node.id);
    byId.set(wanted.node.id, first ? { ...first, focus: [...first.focus, ...wanted.focus] } : wanted);
  }
  return [...byId.values()];
}

function excerptOf(context: QueryContext, wanted: Wanted): Excerpt {
  const { kind, file_path, line: first, end_line } = wanted.node;
  const lines = context.linesOf(file_path);
  const isFile = kind === "file";
  const count = lines.length - Number(lines.at(-1) === "");
  const last = isFile ? count : Math.min(end_line, count);
  const focus = [...new Set(wanted.focus)].filter((line) => first <= line && line <= last).sort((a, b) => a - b);
  const distanceOf = (line: number): number => {
    const next = partitionPoint(focus.length, (at) => (focus[at] as number) < line);
    const nearest = Math.min((focus[next] ?? Infinity) - line, line - (focus[next - 1] ?? -Infinity));
    // The signature comes along, and the lines after it count for less than those around a call.
    return isFile && focus.length > 0 ? nearest : Math.min(nearest, (line - first) * (isFile ? 0.25 : 3));
  };
  const ranked = Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at)
    .map((line) => ({ line, distance: distanceOf(line) }))
    .filter(({ distance }) => !isFile || distance <= FILE_CONTEXT)
    .sort((a, b) => a.distance - b.distance)
    .map(({ line }) => line);
  const gap = (from: number, to: number): string[] => (from > to ? [] : [`… ${from === to ? from : `${from}-${to}`}`]);
  const textOf = (size: number): string => {
    const kept = ranked.slice(0, size).sort((a, b) => a - b);
    const numbered = kept.flatMap((line, at) => [
      ...gap((kept[at - 1] ?? first - 1) + 1, line - 1),
      `${line}\t${clip(lines[line - 1] ?? "", MAX_LINE_LENGTH)}`,
    ]);
    return [...numbered, ...gap((kept.at(-1) ?? first - 1) + 1, last)].join("\n");
  };
  return { wanted, size: ranked.length, textOf };
}
