import { compareText } from "../../model/graph.js";
import type { QueryContext } from "../context.js";
import { type RelatedNode, toNode } from "../replies.js";
import { isRemote, type Reached } from "./walk.js";

/** The entries of one page of a list. A long line is cut around `name`. */
export function describe(context: QueryContext, page: readonly Reached[], name: string): RelatedNode[] {
  const { graph } = context;
  const rows = graph.byRefs(page.flatMap(({ ref, links }) => [ref, ...links.map(({ near }) => near)]));
  return page.flatMap(({ ref, depth, isIndirect, inferred, links }) => {
    const row = rows.get(ref);
    const idOf = ({ near }: Reached["links"][number]): string => rows.get(near)?.id ?? "";
    const [first] = links.filter(({ step }) => step === links[0]?.step).sort((a, b) => compareText(idOf(a), idOf(b)));
    if (!row || !first) return [];
    // Lines must all be in one file, and going outwards each near node has its own.
    const counted = first.step.direction === "out" && depth > 1 ? [first] : links;
    const lines = [...new Set(counted.flatMap(({ near, step }) => graph.linesBetween([near], ref, step)))].sort(
      (a, b) => a - b,
    );
    const [path, word] =
      first.step.direction === "in" ? [row.path, name] : [rows.get(first.near)?.path ?? "", row.name];
    return {
      ...toNode(row),
      lines,
      line_texts: lines.map((line) => context.lineText(path, line, word)),
      depth,
      ...(isIndirect ? { via: idOf(first) } : depth > 1 ? { parent: idOf(first) } : {}),
      ...(isRemote(first)
        ? {
            label: graph
              .labelsBetween(
                counted.filter(isRemote).map(({ near }) => near),
                ref,
                first.step,
              )
              .join(", "),
            side: first.step.direction === "in" ? ("client" as const) : ("handler" as const),
          }
        : {}),
      ...(inferred ? { inferred: true as const } : {}),
    };
  });
}
