import { findChangeSet, type Revisions } from "../../git/change-set.js";
import type { ChangedFile, Comparison } from "../../git/differences.js";
import { type OwnRevisions, ownRevisions } from "../../git/own-revisions.js";
import { noteOn, type Repositories } from "../../git/repositories.js";
import type { Repository } from "../../git/repository.js";
import { withSubmoduleFiles } from "../../git/submodules.js";
import { supportFor } from "../../languages/registry.js";
import { shownPath } from "../../model/paths.js";
import { counted } from "../../model/words.js";

export interface RepositoryChange extends Comparison {
  readonly repository: Repository;
  readonly files: readonly ChangedFile[];
}

export interface ProjectChange {
  readonly parts: readonly RepositoryChange[];
  readonly files: readonly ChangedFile[];
  readonly notes: readonly string[];
}

/** All that changed in a project: in each repository since its own base, and in their submodules. */
export async function findProjectChange(all: Repositories, revisions: Revisions): Promise<ProjectChange> {
  return findChangeSince(all, await ownRevisions(all, revisions));
}

/** The same, where each repository's revisions are known. */
export async function findChangeSince(all: Repositories, own: OwnRevisions): Promise<ProjectChange> {
  const parts = await own.repositories.map(async (repository) => {
    const change = await findChangeSet(repository, own.of(repository));
    const files = await withSubmoduleFiles(repository, change, change.files);
    return { ...change, repository, files, notes: change.notes.map((note) => noteOn(repository, note)) };
  });
  return {
    parts,
    files: parts.flatMap(({ files }) => files),
    notes: [...own.notes, ...parts.flatMap(({ notes }) => notes), ...noteOnLooseCode(all)],
  };
}

function noteOnLooseCode({ looseFiles, rule }: Repositories): string[] {
  const [first, ...more] = looseFiles.filter((path) => supportFor(path) && !rule.reasonToWithhold(path));
  const others = more.length > 0 ? ` and ${counted(more.length, "other source file")}` : "";
  return first ? [`Changes to ${shownPath(first)}${others} are not seen, for lack of a repository.`] : [];
}
