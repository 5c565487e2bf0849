import * as z from "zod";
import { identityOf, type Person } from "../../git/authorship.js";
import { listBranches } from "../../git/branches.js";
import type { Repository } from "../../git/repository.js";
import { trackedFiles } from "../../git/working-tree.js";
import { groupBy, tally } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { counted } from "../../model/words.js";
import { hasMore, pageOf } from "../../query/replies.js";
import { heading } from "../reply.js";
import { limit, offset } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import {
  type Ending,
  ending,
  type GitTool,
  inline,
  noteOnShallow,
  noteOnUnborn,
  repositoryFolder,
} from "./git-tool.js";

const schema = z.strictObject({
  limit: limit(20).describe("Contributors to show"),
  offset,
  repository: repositoryFolder,
});

interface Contributor extends Person {
  readonly commits: number;
}

interface Stats extends Ending {
  readonly files_total: number;
  readonly commits_total: number;
  readonly first_commit_date: string | null;
  readonly last_commit_date: string | null;
  readonly local_branches: number;
  readonly languages: readonly { readonly language: string; readonly files: number }[];
  readonly contributors: readonly Contributor[];
  readonly contributors_total: number;
  readonly untrusted: string;
}

export const statsTool: GitTool<z.infer<typeof schema>, Stats> = {
  name: "git_stats",
  description: "The repository in figures: tracked files, their languages, commits and contributors.",
  schema,
  async find({ repositories }, input) {
    const [files, commits, branches, { languageNamer }] = await Promise.all([
      repositories.flatMap(trackedFiles),
      repositories.flatMap(allCommits),
      repositories.flatMap(listBranches),
      import("./file-languages.js"),
    ]);
    const filesByLanguage = tally(files.map(languageNamer()).map((language) => language ?? "Other"));
    const people = [...groupBy(commits, identityOf).values()]
      .map((own): Contributor => ({ name: own[0].name, email: own[0].email, commits: own.length }))
      .sort((a, b) => b.commits - a.commits || compareText(a.name, b.name));
    const page = pageOf(people, input);
    const dates = commits.toSorted((a, b) => a.seconds - b.seconds);
    return {
      size: page.length,
      showing: (shown) => ({
        files_total: files.length,
        commits_total: commits.length,
        first_commit_date: dates[0]?.date ?? null,
        last_commit_date: dates.at(-1)?.date ?? null,
        local_branches: branches.filter(({ remote }) => !remote).length,
        languages: [...filesByLanguage]
          .map(([language, count]) => ({ language, files: count }))
          .sort((a, b) => b.files - a.files || compareText(a.language, b.language)),
        contributors: page.slice(0, shown),
        contributors_total: people.length,
        ...untrustedFields("name", "email"),
        ...ending(hasMore(people.length, { offset: input.offset, limit: shown }), [
          repositories.areNamed && `The figures are of ${repositories.listed()}.`,
          noteOnUnborn(repositories),
          noteOnShallow(repositories),
        ]),
      }),
    };
  },
  render(stats, input) {
    const { first_commit_date: first, last_commit_date: last, languages, contributors } = stats;
    const people = contributors.map(
      ({ name, email, commits }) => ` ${commits} ${inline(name, 100)} <${inline(email, 100)}>`,
    );
    return [
      `${counted(stats.files_total, "tracked file")}, ${counted(stats.commits_total, "commit")}${first && last ? ` from ${first.slice(0, 10)} to ${last.slice(0, 10)}` : ""}, local branches: ${stats.local_branches}`,
      ...(languages.length > 0
        ? [`languages (files): ${languages.map(({ language, files }) => `${language} ${files}`).join(", ")}`]
        : []),
      heading("contributors (by commits)", contributors.length, stats.contributors_total, input),
      ...(people.length > 0 ? untrustedBlock("commit authors", people) : []),
    ];
  },
};

async function allCommits(
  repository: Repository,
): Promise<{ name: string; email: string; date: string; seconds: number }[]> {
  if (!repository.head) return [];
  const scope = repository.prefix ? repository.pathspec("") : ["--"];
  const entries = await repository.fields(["log", "-z", "--format=%aN%n%aE%n%aI%n%at", repository.head, ...scope]);
  return entries.map((entry) => {
    const [name = "", email = "", date = "", seconds] = entry.split("\n");
    return { name, email, date, seconds: Number(seconds) };
  });
}
