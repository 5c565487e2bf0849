import { wordsOf } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { normalizeName } from "../names.js";
import { relevance } from "../ranking.js";

export interface NameMatch {
  readonly row: NodeRow;
  /** 0 for the exact name, 1 for it in another case, and more for prefixes and for names with a part for each word. */
  readonly tier: number;
}

/** What could be a name, or words from one. A query with other signs is code or prose. */
const NAME_LIKE = /^[\p{L}\p{M}\p{N}_$#.\- ]+$/u;
const MAX_WORDS_OF_A_NAME = 5;

export function nameMatches(context: QueryContext, query: string): NameMatch[] {
  const { graph } = context;
  const name = normalizeName(query);
  const words = wordsOf(name);
  const joined = words.join("");
  const byId = graph.byId(query);
  const aliased = graph.alsoNamed(name);
  const found = [
    ...aliased,
    ...(byId && byId.kind !== "file" ? [byId] : []),
    ...graph.named(query),
    ...graph.named(name),
    ...(NAME_LIKE.test(name) && name.split(" ").length <= MAX_WORDS_OF_A_NAME ? graph.withWords(words) : []),
  ];
  const tierOf = (row: NodeRow): number | undefined => {
    if (row.id === query || row.name === query || `.${row.qualifiedName}`.endsWith(`.${name}`)) return 0;
    if (aliased.some(({ ref }) => ref === row.ref)) return 1;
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
