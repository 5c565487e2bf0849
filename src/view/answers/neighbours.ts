// What is drawn around a symbol: a page of the lists of `relations` on each side, and of each neighbour that is open.
import { memoized } from "../../model/collections.js";
import type { QueryContext } from "../../query/context.js";
import { isDependencyId } from "../../query/dependencies/naming.js";
import { lookUp } from "../../query/lookup.js";
import { rankRelated } from "../../query/relations/order.js";
import { describe } from "../../query/relations/related-nodes.js";
import { testClientsAmong, walkerFrom } from "../../query/relations/relations.js";
import type { Reached } from "../../query/relations/walk.js";
import { type Finding, type Node, type RelatedNode, toNode } from "../../query/replies.js";
import type { GraphReader, NodeRow } from "../../store/graph-reader.js";
import { countByFolder, countByRepository, type FolderCount, isIn, repositoryOf } from "./folders.js";
import { inTurns, type Page, pageAt } from "./paging.js";

export type Side = "in" | "out";
export type List =
  "callers" | "clients" | "implementors" | "references" | "test clients" | "callees" | "handlers" | "bases";

/** One side of one node, and which part of it is wanted. The subject's own sides have no `id`. */
export interface Opening {
  readonly side: Side;
  readonly id?: string | undefined;
  readonly page?: number | undefined;
  readonly list?: string | undefined;
  readonly folder?: string | undefined;
}

export interface Neighbour extends RelatedNode {
  readonly list: List;
  readonly test: boolean;
  /** For a handler that is only named after its method, as `POST` is: its route. */
  readonly route: string | undefined;
  /** How many lie beyond it on the same side. */
  readonly further: number;
}

export interface Branch extends Page<Neighbour> {
  readonly side: Side;
  readonly id: string;
  readonly file_path: string;
  /** The size of each list that is not empty, before any narrowing. */
  readonly lists: readonly (readonly [List, number])[];
  /** Where the entries are, if they are many or in several repositories. */
  readonly folders: readonly FolderCount[];
}

export interface Neighbourhood {
  readonly subject?: Node & { readonly serves: readonly string[] };
  /** Each comes after the one that holds its node. There are none if the name leads to no single node. */
  readonly branches: readonly Branch[];
}

type Lists = readonly (readonly [List, readonly Reached[]])[];

interface Reading {
  readonly context: QueryContext;
  readonly repositories: readonly string[];
  /** The lists of a node, on the side that is being read. */
  listsAt(id: string): Lists;
}

const PAGE_SIZE = { subject: 7, neighbour: 5 };
const FOLDERS = 4;
const PAGES_WITHOUT_FOLDERS = 3;

/** `repositories` are the folders of those that lie side by side, if any do. */
export function neighbourhood(
  context: QueryContext,
  name: string,
  open: readonly Opening[],
  repositories: readonly string[],
): Finding<Neighbourhood> {
  const { graph } = context;
  const found = isDependencyId(name) ? undefined : lookUp(context, name, undefined, false);
  const subject =
    found?.type === "symbol" ? found.row : found?.type === "file" ? graph.byId(found.file.path) : undefined;
  const branchesOn = (side: Side, row: NodeRow): Branch[] => {
    const listsAt = memoized((id: string) => listsOf(graph, graph.byId(id) as NodeRow, side));
    const reading = { context, repositories, listsAt };
    const openingAt = (id?: string): Opening | undefined => open.find((each) => each.side === side && each.id === id);
    const branches = [branchOf(reading, row, openingAt() ?? { side })];
    // The list grows while it is read, so what is open within an open neighbour is found too.
    for (const { items } of branches)
      for (const { id } of items) {
        const opening = branches.some((branch) => branch.id === id) ? undefined : openingAt(id);
        if (opening) branches.push(branchOf(reading, graph.byId(id) as NodeRow, opening));
      }
    return branches;
  };
  const branches = subject ? [...branchesOn("in", subject), ...branchesOn("out", subject)] : [];
  const drawn = subject && { subject: { ...toNode(subject), serves: context.boundaries.labelsServedBy(subject.id) } };
  return { body: { ...drawn, branches }, truncated: false, degraded: false, notes: [] };
}

function listsOf(graph: GraphReader, row: NodeRow, side: Side): Lists {
  const { walk } = walkerFrom(graph, row);
  const peers = walk("remote", 1).filter(({ links }) => links[0]?.step.direction === side);
  if (side === "out")
    return [
      ["handlers", peers],
      ["callees", walk("callees", 1)],
      ["bases", walk("bases", 1)],
    ];
  const tests = testClientsAmong(graph, peers);
  return [
    ["clients", peers.filter((peer) => !tests.has(peer))],
    ["callers", walk("callers", 1)],
    ["implementors", walk("implementors", 1)],
    ["references", walk("references", 1)],
    ["test clients", [...tests]],
  ];
}

function branchOf({ context, repositories, listsAt }: Reading, row: NodeRow, opening: Opening): Branch {
  const size = opening.id === undefined ? PAGE_SIZE.subject : PAGE_SIZE.neighbour;
  const lists = listsAt(row.id);
  const seen = new Set<number>();
  const ranked = lists
    .filter(([list]) => !opening.list || list === opening.list)
    .flatMap(([list, all]) =>
      rankRelated(context, row, all, { offset: 1, limit: size }).map((entry) => ({ list, entry })),
    )
    // A caller that also refers to it is drawn once.
    .filter(({ entry }) => seen.size < seen.add(entry.ref).size && isIn(opening.folder ?? "", entry.path))
    .sort((a, b) => Number(a.entry.role === "test") - Number(b.entry.role === "test"));
  const entries = inTurns(ranked, ({ entry }) => repositoryOf(repositories, entry.path));
  const page = pageAt(entries, opening.page ?? 1, size);
  const items = page.items.flatMap(({ list, entry }) =>
    describe(context, [entry], row.name).map((node): Neighbour => {
      const further = new Set(listsAt(node.id).flatMap(([, all]) => all.map(({ ref }) => ref))).size;
      const route = context.boundaries.labelsServedBy(node.id).find((label) => label.startsWith(`${node.name} `));
      return { ...node, list, route, test: entry.role === "test", further };
    }),
  );
  const paths = opening.id === undefined ? entries.map(({ entry }) => entry.path) : [];
  const byRepository = countByRepository(paths, repositories);
  return {
    ...page,
    items,
    side: opening.side,
    id: row.id,
    file_path: row.path,
    lists: lists.flatMap(([list, all]) => (all.length > 0 ? [[list, all.length] as const] : [])),
    folders:
      byRepository.length > 1
        ? byRepository
        : countByFolder(paths.length > PAGES_WITHOUT_FOLDERS * size ? paths : [], FOLDERS),
  };
}
