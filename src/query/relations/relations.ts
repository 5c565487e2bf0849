import { conventionsOf } from "../../languages/registry.js";
import { UsageError } from "../../model/errors.js";
import { compareText } from "../../model/graph.js";
import type { GraphReader, NodeRow } from "../../store/graph-reader.js";
import { degradation, some } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { type Dependencies, dependenciesOf } from "../dependencies/used-by.js";
import { closure, declarationTwin } from "../dispatch.js";
import { type LookupResult, withoutSingleMatch } from "../lookup.js";
import { accountOfSymbol, describeMention, mentionsOfName, type Unexplained } from "../mentions.js";
import { normalizeName } from "../names.js";
import { pathFilter } from "../path-filter.js";
import {
  type Finding,
  hasMore,
  type Mentions,
  type Node,
  type NoSingleMatch,
  type Paging,
  pageOf,
  type RelatedNode,
  toNode,
} from "../replies.js";
import { doubtsAboutCallees, doubtsAboutCallers } from "./certainty.js";
import { type Impact, impactOf } from "./impact-summary.js";
import { RELATIONS, type Relation } from "./names.js";
import { rankRelated } from "./order.js";
import { isRemote, type Reached, walkRelation } from "./walk.js";

export interface RelationsRequest extends Paging {
  readonly symbol: string;
  readonly file?: string | undefined;
  readonly depth: number;
  readonly kinds?: readonly (Relation | "dependencies" | "mentions" | "impact")[] | undefined;
  readonly path_glob?: string | undefined;
  readonly query?: string | undefined;
}

/** A list that was not asked for is absent, so that it cannot be mistaken for an empty one. */
export type Relations = Mentions &
  Dependencies & {
    readonly node: Node;
    readonly impact: Impact;
    readonly callers_certain?: boolean;
    /** The lines that only import it, as `PATH:LINE`. */
    readonly imported_at?: readonly string[];
    /** For a dependency: how many sites each name within it has, by id. */
    readonly used_names?: Readonly<Record<string, number>>;
    readonly serves?: readonly string[];
  } & {
    readonly [Name in Relation]?: readonly RelatedNode[];
  } & { readonly [Name in Relation as `${Name}_total`]?: number };

const HOLDS_MEMBERS: ReadonlySet<string> = new Set([
  "class",
  "interface",
  "struct",
  "trait",
  "enum",
  "namespace",
  "variable",
  "type",
]);
const EVERY_DEPTH = 100;

export function relations(
  context: QueryContext,
  request: RelationsRequest,
  found: LookupResult,
): Finding<Relations | NoSingleMatch> {
  const { graph } = context;
  if (found.type === "several") return withoutSingleMatch(context, request.symbol, found, request);
  if (found.type === "none") {
    const finding = withoutSingleMatch(context, request.symbol, found, request);
    // After a rename, what still writes the old name is what is left to do.
    const name =
      normalizeName(request.symbol.trim().replace(/^.*#(?=.)/, ""))
        .split(".")
        .at(-1) ?? "";
    const isName = !request.symbol.includes("/") || request.symbol.includes("#");
    const { truncated, ...mentions } = pageOfMentions(context, isName ? mentionsOfName(context, name) : [], request);
    return { ...finding, body: { ...finding.body, ...mentions }, truncated };
  }
  const row = found.type === "symbol" ? found.row : found.type === "file" ? graph.byId(found.file.path) : undefined;
  if (!row) throw new UsageError(`${request.symbol} is not a symbol or a source file. Use info to see what is in it.`);

  const isFile = row.kind === "file";
  const inside = isFile || HOLDS_MEMBERS.has(row.kind) ? partsOf(graph, row) : [];
  const start = isFile ? [row.ref, ...inside] : [row.ref];
  const twin = declarationTwin(graph, row);
  const standIns = twin ? [twin.ref] : [];
  const isShown = pathFilter(request.path_glob);
  const own = new Set(isFile ? start : []);
  const walk = (relation: Relation, depth: number): Reached[] =>
    walkRelation(graph, relation, start, standIns, relation === "references" ? 1 : depth).filter(
      ({ ref }) => !own.has(ref),
    );

  const serves = context.boundaries.labelsServedBy(row.id);
  const lists: Record<string, unknown> = serves.length > 0 ? { serves } : {};
  const notes = found.type === "symbol" && found.note ? [found.note] : [];
  const shownPaths = [row.path];
  let truncated = false;
  const owner = graph.byRefs([row.owner ?? -1]).get(row.owner ?? -1);
  const isAsked = (kind: Relation | "dependencies" | "mentions"): boolean =>
    !request.kinds?.length || request.kinds.includes(kind);
  for (const relation of RELATIONS.filter(isAsked)) {
    const all = walk(relation, request.depth);
    const places = graph.whereabouts(request.path_glob ? all.map(({ ref }) => ref) : []);
    const kept = request.path_glob ? all.filter(({ ref }) => isShown(places.get(ref)?.path ?? "")) : all;
    const page = pageOf(rankRelated(context, row, kept, request), request);
    lists[relation] = describe(context, page, row.name);
    lists[`${relation}_total`] = kept.length;
    truncated ||= hasMore(kept.length, request);
    shownPaths.push(...page.map(({ path }) => path));
    if (kept.length < all.length)
      notes.push(`path_glob hides ${all.length - kept.length} of ${all.length} ${relation}.`);
    if (relation === "callees") notes.push(...doubtsAboutCallees(context, row));
    if (relation === "implementors" && all.length > 0) {
      const deeper = walk(relation, EVERY_DEPTH).filter(({ depth }) => depth > request.depth);
      const needed = Math.min(
        5,
        deeper.reduce((most, { depth }) => Math.max(most, depth), 0),
      );
      if (deeper.length > 0) notes.push(`Indirect implementors: ${deeper.length} more, shown with depth=${needed}.`);
    }
  }

  if (isAsked("dependencies")) {
    const used = dependenciesOf(context, row, request);
    Object.assign(lists, used);
    truncated ||= hasMore(used.dependencies_total, request);
  }

  // A constructor is used by the name of its class.
  const [named, around] =
    row.kind === "constructor" && owner
      ? [owner, graph.byRefs([owner.owner ?? -1]).get(owner.owner ?? -1)]
      : [row, owner];
  const asksForUses = isAsked("callers") || isAsked("references") || isAsked("mentions");
  const account = isFile || !asksForUses ? undefined : accountOfSymbol(context, named, around);
  if (account) {
    // Whoever asks for callers alone gets the mentions that make them uncertain.
    const listed = account.mentions.filter(({ mayBeUse }) => mayBeUse || isAsked("mentions"));
    const { truncated: isCut, ...mentions } = pageOfMentions(context, listed, request);
    const imports = account.imports
      .filter(({ file }) => isShown(file.path))
      .map(({ file, line }) => `${file.path}:${line}`);
    Object.assign(lists, mentions, imports.length > 0 ? { imported_at: imports } : {});
    truncated ||= isCut;
  }
  if (isAsked("callers")) {
    const doubts = account
      ? doubtsAboutCallers(context, named, around, account.mentions)
      : ["Ask about one symbol to learn if its callers are certain."];
    if (
      row !== named &&
      conventionsOf(row).calls.constructsSubclasses &&
      graph.adjacent([named.ref], { direction: "out", kinds: ["extends"] }).length > 0
    )
      doubts.push("A base class may construct it without naming it, as in cls() or new static.");
    if (lists.callers_total === 0 && !isAsked("references") && walk("references", 1).length > 0)
      doubts.push("It is used as a value or type, which kinds=references lists.");
    notes.push(...doubts);
    lists.callers_certain = doubts.length === 0;
  }

  const importers = isFile ? graph.adjacent([row.ref], { direction: "in", kinds: ["imports"] }) : [];
  const impact = impactOf(graph, [row.ref, ...inside, ...standIns], importers);
  const name = isFile ? row.name.replace(/\..*/, "") : row.kind === "constructor" ? owner?.name : row.name;
  const caveats = degradation(context, shownPaths, {
    name: name ?? "",
    family: row.family,
  });
  // A component or a Blade view is a source file, though its template is read only in part.
  const templates = [
    ...new Set(account?.mentions.flatMap(({ kind, file }) => (kind === "unread" && file.family ? file.path : []))),
  ];
  if (caveats.degraded && lists.callers_certain) lists.callers_certain = false;
  return {
    body: { node: toNode(row), ...lists, impact },
    truncated,
    degraded: caveats.degraded || templates.length > 0,
    notes: [...caveats.notes, ...(templates.length > 0 ? [`Not fully analysed: ${some(templates)}.`] : []), ...notes],
  };
}

export function pageOfMentions(
  context: QueryContext,
  all: readonly Unexplained[],
  request: RelationsRequest,
): Mentions & { truncated: boolean } {
  const isShown = pathFilter(request.path_glob);
  const kept = all.filter(({ file }) => isShown(file.path));
  return {
    mentions: pageOf(kept, request).map((mention) => describeMention(context, mention)),
    mentions_total: kept.length,
    possible_uses: kept.filter(({ mayBeUse }) => mayBeUse).length,
    truncated: hasMore(kept.length, request),
  };
}

/** The symbols in a file, or those that a symbol owns at any depth. */
function partsOf(graph: GraphReader, row: NodeRow): number[] {
  if (row.kind === "file") return graph.symbolsIn(row.path).map(({ ref }) => ref);
  return [...closure([row.ref], (frontier) => graph.ownedBy(frontier))];
}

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
