import { groupBy } from "../../model/collections.js";
import { lastNameOf } from "../../model/dependencies.js";
import { compareText } from "../../model/graph.js";
import type { DependencySite } from "../../store/dependency-table.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { type Node, type Paging, pageOf, type RelatedNode } from "../replies.js";
import { dependencyNode } from "./naming.js";

export interface Dependencies {
  readonly dependencies?: readonly RelatedNode[];
  readonly dependencies_total?: number;
}

/** What a symbol uses of dependencies, in the order of its lines. A file stands for all of its code and its imports. */
export function dependenciesOf(context: QueryContext, row: NodeRow, paging: Paging): Required<Dependencies> {
  const sites = context.dependencies
    .inFile(row.path)
    .filter(({ source, kind }) => row.kind === "file" || (source === row.ref && kind !== "imports"))
    .sort((a, b) => a.line - b.line || compareText(a.id, b.id));
  const groups = [...groupBy(sites, ({ path }) => path).values()];
  return {
    dependencies: pageOf(groups, paging).map((group) =>
      withSites(context, dependencyNode({ ...group[0], id: context.dependencies.idOf(group[0]) }), group),
    ),
    dependencies_total: groups.length,
  };
}

/** The sites must all be in one file. */
export function withSites(context: QueryContext, node: Node, sites: readonly DependencySite[]): RelatedNode {
  const byLine = [...new Map(sites.map((site) => [site.line, site])).values()].sort((a, b) => a.line - b.line);
  return {
    ...node,
    lines: byLine.map(({ line }) => line),
    line_texts: byLine.map(({ filePath, line, path }) => context.lineText(filePath, line, lastNameOf(path))),
    depth: 1,
    ...(sites.every(({ inferred }) => inferred) ? { inferred: true as const } : {}),
  };
}
