import { topicOf } from "../../model/paths.js";
import { wordsOf } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { normalizeName } from "../names.js";
import { relevance } from "../ranking.js";
import { isDetail, TYPES } from "./node-kinds.js";
import { WordScores } from "./word-scores.js";

export interface NameMatch {
  readonly row: NodeRow;
  /** 0 for the exact name, 1 for it in another case, and more for prefixes and for names with a part for each word. */
  readonly tier: number;
}

/** What could be a name, or words from one. A query with other signs is code or prose. */
const NAME_LIKE = /^[\p{L}\p{M}\p{N}_$#.\- ]+$/u;
const MAX_WORDS_OF_A_NAME = 5;
const FILES_TRIED = 40;

export function nameMatches(context: QueryContext, query: string): NameMatch[] {
  const { graph } = context;
  const name = normalizeName(query).replace(/(?<=\w)\\(?=\p{Lu}\w)/gu, ".");
  const words = wordsOf(name);
  const joined = words.join("");
  const byId = graph.byId(query);
  const aliased = graph.alsoNamed(name);
  const imported = importedAs(context, name);
  const found = [
    ...imported,
    ...aliased,
    ...(byId && byId.kind !== "file" ? [byId] : []),
    ...graph.named(query),
    ...graph.named(name),
    ...(NAME_LIKE.test(name) && name.split(" ").length <= MAX_WORDS_OF_A_NAME ? graph.withWords(words) : []),
    ...context.searchable
      .sectionsLike(name)
      .filter(({ id, qualifiedName }) => id === name || relevance(words, qualifiedName) === words.length),
  ];
  const tierOf = (row: NodeRow): number | undefined => {
    if (row.id === query || row.name === query || `.${row.qualifiedName}`.endsWith(`.${name}`)) return 0;
    if ([...aliased, ...imported].some(({ ref }) => ref === row.ref)) return 1;
    const own = wordsOf(row.name);
    if (own.join("") === joined || wordsOf(row.qualifiedName).join("") === joined) return 1;
    const inOwnName = relevance(words, row.name);
    const loose = row.role === "main" ? 2 : 6;
    if (own.join("").startsWith(joined)) return words.every((word) => own.includes(word)) ? loose : loose + 1;
    if (inOwnName === words.length) return words.every((word) => own.includes(word)) ? loose + 1 : loose + 2;
    // A member is no match merely because its owner is.
    return relevance(words, row.qualifiedName.slice(0, -row.name.length)) === words.length ? undefined : loose + 3;
  };
  return [...new Map(found.map((row) => [row.ref, row])).values()].flatMap((row) => {
    const tier = tierOf(row);
    return tier === undefined ? [] : [{ row, tier }];
  });
}

/** `shop::Cart` or `shop.Cart` may mean a `Cart` whose package is no part of its name. `Shop.Cart` of a class does not. */
export function importedAs({ searchable }: QueryContext, name: string): NodeRow[] {
  const last = name.match(/^(?:\w+\.)+(\w+)$/)?.[1];
  const bearers = last === undefined ? [] : searchable.named(last);
  if (bearers.some(({ qualifiedName }) => `.${qualifiedName}`.endsWith(`.${name}`))) return [];
  return bearers.filter(({ qualifiedName }) => {
    if (!name.endsWith(`.${qualifiedName}`)) return false;
    const qualifier = name.slice(0, -qualifiedName.length - 1).replace(/.*\./, "");
    return !searchable.named(qualifier).some(({ kind }) => TYPES.has(kind));
  });
}

/** A module may be known by its file alone, as `OrderedMap` is by `ordered_map.lua`. A symbol of that name says more. */
export function filesCalled(context: QueryContext, query: string, names: readonly NameMatch[]): NameMatch[] {
  if (!/^\w+$/.test(query) || names.some(({ row, tier }) => tier <= 1 && !isDetail(row))) return [];
  const joined = wordsOf(query).join("");
  const files = context.searchable.byRefs(new WordScores(context.terms, query).best("file", FILES_TRIED));
  const isCalled = ({ path }: NodeRow): boolean =>
    wordsOf(topicOf(path)).join("") === joined && !names.some(({ row, tier }) => tier <= 1 && row.path === path);
  return files.filter(isCalled).map((row) => ({ row, tier: 1 }));
}
