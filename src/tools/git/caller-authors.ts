import { blameRanges, identityOf, type Person } from "../../git/authorship.js";
import { describeChanges } from "../../impact/compare/changed-symbols.js";
import { type Caller, directCallers } from "../../impact/direct-callers.js";
import { getOrCreate } from "../../model/collections.js";
import type { Workplace } from "./git-tool.js";
import type { ReviewSubject } from "./review-subject.js";

/** Blame reads a file's whole history, so it is the slow part. */
const MAX_BLAMED_FILES = 20;

export interface CallerAuthor extends Person {
  callers_authored: number;
}

export interface CallerAuthors {
  /** Those who wrote the most callers first. */
  readonly authors: readonly CallerAuthor[];
  readonly callersTotal: number;
  readonly notes: readonly string[];
}

/** Who wrote the code that calls what is changed, and that the change itself leaves alone. */
export async function findCallerAuthors(
  { repositories, graph, signal }: Workplace,
  subjects: readonly ReviewSubject[],
): Promise<CallerAuthors> {
  const changed = subjects.flatMap((subject) => subject.changed ?? []);
  const wholeFiles = subjects.flatMap((subject) => (subject.changed ? [] : subject.files));
  const { callers, indexing } = await (await graph()).read(
    describeChanges(repositories.root, changed),
    (context, changes, freshness) => {
      const ids = [
        ...changes.flatMap(({ symbols }) => symbols.flatMap(({ id, previous }) => [id, previous?.id ?? id])),
        ...wholeFiles.flatMap((path) => context.graph.symbolsIn(path).map(({ id }) => id)),
      ];
      return { callers: directCallers(context, ids), indexing: freshness.indexing };
    },
    signal,
  );
  const paths = [...new Set(callers.map(({ row }) => row.path))];
  const linesIn = (path: string): Caller["lines"] =>
    callers.flatMap(({ row, lines }) => (row.path === path ? lines : []));
  const blamed = new Map(
    await repositories.flatMap(async (each) => {
      const own = paths.slice(0, MAX_BLAMED_FILES).filter((path) => repositories.holding(path) === each);
      return own.length === 0 ? [] : [...(await blameRanges(each, new Map(own.map((path) => [path, linesIn(path)]))))];
    }),
  );
  const authors = new Map<string, CallerAuthor>();
  for (const { row, lines } of callers) {
    const writers = [...(blamed.get(row.path) ?? [])].filter(([line]) =>
      lines.some(([first, last]) => first <= line && line <= last),
    );
    for (const [identity, person] of new Map(writers.map(([, writer]) => [identityOf(writer), writer]))) {
      const author = getOrCreate(authors, identity, () => ({ ...person, callers_authored: 0 }));
      author.callers_authored++;
    }
  }
  return {
    authors: [...authors.values()].sort((a, b) => b.callers_authored - a.callers_authored),
    callersTotal: callers.length,
    notes: [
      ...(indexing ? ["The index is catching up, so callers may be missing."] : []),
      ...(paths.length > MAX_BLAMED_FILES
        ? [`The authors of callers are from ${MAX_BLAMED_FILES} of ${paths.length} files.`]
        : []),
    ],
  };
}
