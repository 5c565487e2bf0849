import { increment } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { folderOf, topicOf } from "../../model/paths.js";
import { termOf } from "../../model/terms.js";
import { wordsOf } from "../../model/words.js";
import type { FolderFile } from "../../store/folder-reader.js";

const LABEL_WORDS = 3;
/** Words that any part of any program may use. */
const BLAND: ReadonlySet<string> = new Set(
  "get set new create make add has src lib index main util helper common internal pkg package type impl base core default props"
    .split(" ")
    .map(termOf),
);

/** Names each group by the words of its paths and symbols that the other groups use least. */
export function labelsOf(groups: readonly (readonly FolderFile[])[], prefix: string): string[] {
  const spellings = new Map<string, string>();
  const counts = groups.map((files) => {
    const weights = new Map<string, number>();
    const add = (text: string, weight: (uses: number) => number): void => {
      const uses = new Map<string, number>();
      for (const word of wordsOf(text)) {
        const term = termOf(word);
        if (term === "" || BLAND.has(term) || /^\d/.test(word)) continue;
        if (word.length < (spellings.get(term)?.length ?? Number.POSITIVE_INFINITY)) spellings.set(term, word);
        increment(uses, term);
      }
      for (const [term, count] of uses) increment(weights, term, weight(count));
    };
    for (const { path, names } of files) {
      add(topicOf(path), () => 2);
      add(folderOf(path.slice(prefix.length)), () => 1);
      add(names, (uses) => Math.log1p(uses) * 0.6);
    }
    return weights;
  });
  const everywhere = new Map<string, number>();
  for (const [term, weight] of counts.flatMap((weights) => [...weights])) increment(everywhere, term, weight);
  return counts.map((weights, at) => {
    const words = [...weights]
      .map(([term, weight]) => ({ term, worth: (weight * weight) / (everywhere.get(term) ?? 1) }))
      .sort((a, b) => b.worth - a.worth || compareText(a.term, b.term))
      .slice(0, LABEL_WORDS)
      .map(({ term }) => spellings.get(term));
    return words.join(", ") || topicOf(groups[at]?.[0]?.path ?? "");
  });
}
