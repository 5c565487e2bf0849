// What reviewers are wanted for: some paths, or a change.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { authorsBetween, currentUser, type Person } from "../../git/authorship.js";
import { defaultBranch } from "../../git/branches.js";
import { findChangeSet, type Revisions } from "../../git/change-set.js";
import type { ChangedFile } from "../../git/differences.js";
import { findCommits } from "../../git/history.js";
import { ownRevisions } from "../../git/own-revisions.js";
import { noteOn, Repositories } from "../../git/repositories.js";
import type { Repository } from "../../git/repository.js";
import { resolveCommit } from "../../git/revisions.js";
import { trackedFiles } from "../../git/working-tree.js";
import { UserError } from "../../model/errors.js";
import { isWithin } from "../../model/paths.js";
import { inline } from "./git-tool.js";

export interface SubjectRequest extends Revisions {
  readonly paths?: readonly string[] | undefined;
}

export interface ReviewSubject {
  readonly repository: Repository;
  /** The commit whose history counts. */
  readonly tip: string | undefined;
  /** The commit whose CODEOWNERS counts; without one, the working tree's does. */
  readonly ownersAt: string | undefined;
  readonly files: readonly string[];
  /** The paths to look for in the history, each with the name that it counts under. */
  readonly pastNames: ReadonlyMap<string, string>;
  /** Set for a change, as opposed to whole files. */
  readonly changed: readonly ChangedFile[] | undefined;
  readonly authors: readonly Person[];
  readonly notes: readonly string[];
}

/** One for each repository that the paths or the change are in. */
export async function findReviewSubjects(
  all: Repositories,
  request: SubjectRequest,
): Promise<{ subjects: ReviewSubject[]; notes: string[] }> {
  const paths = (request.paths ?? []).map((path) => all.rule.admit(path));
  const holders = new Map(paths.map((path) => [path, all.at(path).all]));
  const pathsIn = (repository: Repository): string[] => paths.filter((path) => holders.get(path)?.includes(repository));
  const involved = all.all.filter((repository) => paths.length === 0 || pathsIn(repository).length > 0);
  const own = await ownRevisions(new Repositories(all.root, involved), request);
  const subjects = await own.repositories.map((each) => subjectIn(each, own.of(each), pathsIn(each)));
  const notes = subjects.flatMap(({ repository, notes }) => notes.map((note) => noteOn(repository, note)));
  return { subjects, notes: [...own.notes, ...notes] };
}

async function subjectIn(repository: Repository, request: Revisions, paths: readonly string[]): Promise<ReviewSubject> {
  if (paths.length > 0 && !request.base && !request.head) return wholePaths(repository, paths, repository.head);
  if (request.base) return change(repository, request, paths);
  const usual = await defaultBranch(repository);
  if (!request.head) {
    // With nothing uncommitted, the current branch is the change.
    const uncommitted = await change(repository, {}, paths);
    return uncommitted.files.length > 0 || !usual || !repository.head
      ? uncommitted
      : change(repository, { base: usual }, paths);
  }
  if (!usual)
    throw new UserError("The default branch is not known. Pass base: the branch that this one is to be merged into.");
  const subject = await change(repository, { base: usual, head: request.head }, paths);
  if (subject.files.length > 0) return subject;
  const tip = await resolveCommit(repository, request.head);
  const whole = await wholePaths(repository, paths.length > 0 ? paths : [""], tip);
  const scope = paths.length > 0 ? "those paths" : "the whole project";
  return {
    ...whole,
    notes: [
      `That branch adds nothing to ${usual}${paths.length > 0 ? " there" : ""}, so this ranks all work on ${scope} in it.`,
    ],
  };
}

async function wholePaths(
  repository: Repository,
  paths: readonly string[],
  tip: string | undefined,
): Promise<ReviewSubject> {
  const tracked = await trackedFiles(repository);
  const files = new Set<string>();
  for (const path of paths) {
    const inside = tracked.filter((file) => isWithin(path, file));
    const isKnown = async (): Promise<boolean> =>
      existsSync(join(repository.root, path)) ||
      (!!tip && (await findCommits(repository, { revisions: [tip], path }, 1)).length > 0);
    if (inside.length === 0 && !(await isKnown()))
      throw new UserError(
        `${inline(path)} is neither in the project nor in its history. Pass a path that git_structure lists.`,
      );
    for (const file of inside.length > 0 ? inside : [path]) files.add(file);
  }
  const pastNames = new Map(paths.map((path) => [path, path]));
  return {
    repository,
    tip,
    ownersAt: undefined,
    files: [...files],
    pastNames,
    changed: undefined,
    authors: [],
    notes: [],
  };
}

async function change(repository: Repository, revisions: Revisions, paths: readonly string[]): Promise<ReviewSubject> {
  const { target, head, files, notes } = await findChangeSet(repository, revisions);
  const changed = files.filter((file) => paths.length === 0 || paths.some((path) => isWithin(path, file.path)));
  const end = head ?? repository.head;
  const hasUncommitted = !head && (target === end ? files : (await findChangeSet(repository, {})).files).length > 0;
  return {
    repository,
    tip: target,
    ownersAt: revisions.base === undefined ? undefined : target,
    files: changed.map(({ path }) => path),
    pastNames: new Map(changed.map(({ path, previousPath }) => [previousPath ?? path, path])),
    changed,
    authors: [
      ...(target && end ? await authorsBetween(repository, target, end) : []),
      ...(hasUncommitted ? await currentUser(repository) : []),
    ],
    notes,
  };
}
