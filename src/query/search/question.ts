import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { normalizeName } from "../names.js";
import { importedAs, type NameMatch } from "./name-matches.js";
import { WordScores } from "./word-scores.js";

/** A query, as the ranking of answers reads it. */
export interface Question {
  readonly words: WordScores;
  /** The symbols that it names: `mergeConfig` for "merge config", and for "when is mergeConfig called". */
  readonly named: ReadonlyMap<number, NodeRow>;
  /** Whether it asks for tests or examples. */
  readonly wantsAsides: boolean;
  readonly hasVectors: boolean;
}

const ASKS_FOR_ASIDES =
  /^(tests?|examples?)\b|\b(tests?|specs?|examples?|benchmarks?) (for|of|that|covers?)\b|\b(tested|fixtures?|(unit|integration|e2e) tests?)\b/i;

const WORD_OR_NAME = /[\p{L}\p{N}_$]+(?:(?:\.|::)[\p{L}\p{N}_$]+)*/gu;
/** What prose does not write: `mergeConfig`, `HTTPAdapter`, `from_fn`, `app.set` or `Router::nest`. */
const WRITTEN_AS_CODE = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[_.:]/u;
/** A name that more symbols bear says little about any of them. */
const MOST_NAMESAKES = 5;

export function questionOf(context: QueryContext, query: string, names: readonly NameMatch[]): Question {
  const { terms, meaning } = context;
  const spelled = names.filter(({ tier }) => tier <= 1).map(({ row }) => row);
  return {
    words: new WordScores(terms, query),
    named: new Map([...spelled, ...symbolsNamedIn(context, query)].map((row) => [row.ref, row])),
    wantsAsides: ASKS_FOR_ASIDES.test(query),
    hasVectors: meaning.space !== undefined && meaning.vector !== undefined,
  };
}

function symbolsNamedIn(context: QueryContext, query: string): NodeRow[] {
  const names = new Set(query.match(WORD_OR_NAME)?.filter((word) => WRITTEN_AS_CODE.test(word)));
  return [...names].map(normalizeName).flatMap((name) => {
    const bearers = context.searchable
      .named(name.slice(name.lastIndexOf(".") + 1))
      .filter(({ qualifiedName }) => `.${qualifiedName}`.endsWith(`.${name}`))
      .concat(importedAs(context, name));
    return bearers.length > MOST_NAMESAKES ? [] : bearers;
  });
}
