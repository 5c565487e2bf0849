// `relations` for a package, or for a name in one.

import { groupBy } from "../../model/collections.js";
import { type DependencyName, isPackageId, lastNameOf } from "../../model/dependencies.js";
import { compareText } from "../../model/graph.js";
import type { DependencySite } from "../../store/dependency-table.js";
import { degradation } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { lookUp, withoutSingleMatch } from "../lookup.js";
import { pathFilter } from "../path-filter.js";
import { impactOf } from "../relations/impact-summary.js";
import { rankRelated } from "../relations/order.js";
import { pageOfMentions } from "../relations/other-uses.js";
import { describe } from "../relations/related-nodes.js";
import { type Relations, type RelationsRequest, relations } from "../relations/relations.js";
import { type Reached, walkRelation } from "../relations/walk.js";
import { type Finding, hasMore, type NoSingleMatch, pageOf, toNode } from "../replies.js";
import { doubtsAboutDependency, mentionsOfDependency } from "./mentions.js";
import { dependenciesNamed, dependencyNode, isDependencyId, sitesOf, topPackageOf, unusedNameIn } from "./naming.js";
import { withSites } from "./used-by.js";

const LISTS = ["callers", "implementors", "references"] as const;
type List = (typeof LISTS)[number];

/** A name that the project declares wins over a dependency's. */
export function relationsOfSymbolOrDependency(
  context: QueryContext,
  request: RelationsRequest,
): Finding<Relations | NoSingleMatch> {
  const { symbol, file } = request;
  const found = isDependencyId(symbol) ? undefined : lookUp(context, symbol, file, false);
  if (found && found.type !== "none") return relations(context, request, found);
  const isInFile = ({ filePath }: DependencySite): boolean =>
    `/${filePath}/`.includes(`/${file?.replace(/^\.\/|\/$/g, "")}/`);
  const [only, ...others] = dependenciesNamed(context, symbol).filter(
    (each) => !file || sitesOf(context, each).some(isInFile),
  );
  if (only && others.length > 0)
    return withoutSingleMatch(
      context,
      symbol,
      { type: "several", candidates: [only, ...others].map(dependencyNode) },
      request,
    );
  const subject = only ?? unusedNameIn(context, symbol);
  const finding = subject && usersOf(context, subject, request);
  // A name that is never imported may still be called on an instance.
  if (finding && (only || finding.body.possible_uses)) {
    const isBare = /^\w+$/.test(symbol) && !isPackageId(subject.id);
    return isBare ? { ...finding, notes: [`The project declares no ${symbol}.`, ...finding.notes] } : finding;
  }
  const note = "The project imports no such package or name.";
  return relations(context, request, found ?? { type: "none", suggestions: [], note });
}

function usersOf(context: QueryContext, subject: DependencyName, request: RelationsRequest): Finding<Relations> {
  const { graph, dependencies } = context;
  const isPackage = isPackageId(subject.id);
  const sites = sitesOf(context, subject);
  const isShown = pathFilter(request.path_glob);
  const isAsked = (kind: List | "mentions"): boolean => !request.kinds?.length || request.kinds.includes(kind);
  // `User.objects.filter()` only refers to `User`.
  const byList = groupBy(sites, ({ kind, path }): List | "imports" => {
    if (kind === "imports") return kind;
    if (kind === "references" || (!isPackage && path !== subject.path)) return "references";
    return kind === "calls" ? "callers" : "implementors";
  });
  const lists: Record<string, unknown> = {};
  const notes: string[] = [];
  const shownPaths: string[] = [];
  let truncated = false;
  for (const list of LISTS.filter(isAsked)) {
    const bySource = groupBy(byList.get(list) ?? [], ({ source }) => source);
    const all = reachedFrom(context, list, bySource, request.depth);
    const places = graph.whereabouts(request.path_glob ? all.map(({ ref }) => ref) : []);
    const kept = all.filter(({ ref }) => isShown(places.get(ref)?.path ?? "") || !request.path_glob);
    const page = pageOf(rankRelated(context, { passage: null }, kept, request), request);
    const rows = graph.byRefs(page.map(({ ref }) => ref));
    lists[list] = page.flatMap((entry) => {
      const [row, own] = [rows.get(entry.ref), bySource.get(entry.ref)];
      return row && own ? withSites(context, toNode(row), own) : describe(context, [entry], "");
    });
    lists[`${list}_total`] = kept.length;
    truncated ||= hasMore(kept.length, request);
    shownPaths.push(...page.map(({ path }) => path));
    if (kept.length < all.length) notes.push(`path_glob hides ${all.length - kept.length} of ${all.length} ${list}.`);
  }

  const kin = dependencies.filesUsing(topPackageOf(subject.path));
  const mentions = mentionsOfDependency(context, subject, sites, kin);
  const listed = mentions.filter(({ mayBeUse }) => mayBeUse || isAsked("mentions"));
  const { truncated: isCut, ...mentioned } = pageOfMentions(context, listed, request);
  const imports = (byList.get("imports") ?? [])
    .filter(({ filePath }) => isShown(filePath))
    .sort((a, b) => compareText(a.filePath, b.filePath) || a.line - b.line)
    .map(({ filePath, line }) => `${filePath}:${line}`);
  const [family, ...otherFamilies] = new Set(kin.map((user) => user.family));
  const caveats = degradation(context, shownPaths, {
    name: lastNameOf(subject.path),
    family: otherFamilies.length > 0 ? undefined : family,
  });
  if (isAsked("callers")) {
    const doubts = doubtsAboutDependency(context, subject, kin, mentions);
    notes.push(...doubts);
    lists.callers_certain = doubts.length === 0 && !caveats.degraded;
  }
  const uses = sites.filter(({ kind }) => kind !== "imports");
  const users = [...new Set(uses.map(({ source }) => source))];
  const body = {
    node: dependencyNode(subject),
    ...(uses.some(({ path }) => path !== subject.path) ? { used_names: namesAmong(context, uses) } : {}),
    ...lists,
    ...mentioned,
    ...(imports.length > 0 ? { imported_at: [...new Set(imports)] } : {}),
    impact: impactOf(graph, users, [], users),
  };
  return { body, truncated: truncated || isCut, degraded: caveats.degraded, notes: [...caveats.notes, ...notes] };
}

/** The nodes that hold the sites, and past depth 1 their own callers or subtypes. */
function reachedFrom(
  { graph }: QueryContext,
  list: List,
  bySource: ReadonlyMap<number, readonly DependencySite[]>,
  depth: number,
): Reached[] {
  const direct = [...bySource].map(([ref, sites]): Reached => {
    return { ref, depth: 1, isIndirect: false, sites: sites.length, inferred: false, links: [] };
  });
  const further =
    depth > 1 && list !== "references" ? walkRelation(graph, list, [...bySource.keys()], [], depth - 1) : [];
  return [...direct, ...further.flatMap((each) => (bySource.has(each.ref) ? [] : { ...each, depth: each.depth + 1 }))];
}

/** How many sites each name has, the most used first. */
function namesAmong({ dependencies }: QueryContext, uses: readonly DependencySite[]): Record<string, number> {
  const counts = [...groupBy(uses, ({ path }) => path).values()].map(
    (group) => [dependencies.idOf(group[0]), group.length] as const,
  );
  return Object.fromEntries(counts.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}
