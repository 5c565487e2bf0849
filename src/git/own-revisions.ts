// One revision that a user gave for several repositories, each with a history of its own.
import { UserError } from "../model/errors.js";
import { clip } from "../model/words.js";
import { defaultBranch } from "./branches.js";
import type { Revisions } from "./change-set.js";
import { Repositories } from "./repositories.js";
import type { Repository } from "./repository.js";
import { findCommit } from "./revisions.js";

export interface OwnRevisions {
  /** Those that take part. */
  readonly repositories: Repositories;
  of(repository: Repository): Revisions;
  readonly notes: readonly string[];
}

/**
 * A repository that lacks the base is compared with its HEAD. With a head, one that lacks either end takes no part.
 * One default branch stands for another, so `main` is `master` where that is the default.
 */
export async function ownRevisions(repositories: Repositories, given: Revisions): Promise<OwnRevisions> {
  if (repositories.all.length === 1) return { repositories, of: () => given, notes: [] };
  const [bases, heads] = await Promise.all(
    [given.base, given.head].map((revision) => (revision === undefined ? undefined : namesOf(repositories, revision))),
  );
  const takesPart = (repository: Repository): boolean =>
    !heads || (heads.has(repository) && bases?.has(repository) !== false);
  const taking = repositories.all.filter(takesPart);
  if (taking.length === 0) throw new UserError("No repository has both revisions. Pass two of one repository.");
  const lacksBase = (repository: Repository): boolean => !heads && bases?.has(repository) === false;
  const substitutes = (revision: string | undefined, names: typeof bases): (string | undefined)[] =>
    [...new Set(names?.values())]
      .filter((name) => name !== revision)
      .map((name) => repositories.note((each) => names?.get(each) === name, `${name} stands for ${revision}.`));
  const notes = [
    repositories.note((each) => !takesPart(each), "left out, for lack of that revision."),
    repositories.note(lacksBase, `there is no ${clip(given.base ?? "", 100)}, so only uncommitted changes count.`),
    ...substitutes(given.base, bases),
    ...substitutes(given.head, heads),
  ];
  return {
    repositories: new Repositories(repositories.root, taking, repositories.looseFiles),
    of: (repository) => ({ base: bases?.get(repository), head: heads?.get(repository) }),
    notes: notes.filter((note) => note !== undefined),
  };
}

/** What a revision is called in each repository that has it. */
async function namesOf(repositories: Repositories, revision: string): Promise<Map<Repository, string>> {
  const having = await repositories.flatMap(async (each) => ((await findCommit(each, revision)) ? [each] : []));
  if (having.length === 0)
    throw new UserError(
      `Unknown revision "${clip(revision, 200)}": it names no single commit in any of ${repositories.listed()}. Pass a branch, a tag or a commit hash.`,
    );
  const names = new Map(having.map((repository) => [repository, revision]));
  if (having.length === repositories.all.length) return names;
  const local = (branch: string | undefined): string | undefined => branch?.replace(/^origin\//, "");
  const defaults = new Map(await repositories.map(async (each) => [each, await defaultBranch(each)] as const));
  if (!having.some((repository) => local(defaults.get(repository)) === local(revision))) return names;
  for (const [repository, branch] of defaults) {
    if (names.has(repository) || branch === undefined) continue;
    const remote = `origin/${local(branch)}`;
    names.set(repository, local(revision) !== revision && (await findCommit(repository, remote)) ? remote : branch);
  }
  return names;
}
