import pLimit from "p-limit";
import { UsageError, UserError } from "../model/errors.js";
import { isWithin } from "../model/paths.js";
import { clip } from "../model/words.js";
import { PathRule } from "./path-rule.js";
import type { Repository } from "./repository.js";

export const AT_ONCE = 8;

/** The repositories of a project: the one that holds its root, or else those that lie side by side under it. */
export class Repositories {
  readonly rule: PathRule;

  constructor(
    readonly root: string,
    /** In the order of their folders. */
    readonly all: readonly Repository[],
    /** The files that are in none of them, and so have no history. */
    readonly looseFiles: readonly string[] = [],
  ) {
    this.rule = new PathRule(
      root,
      all.map(({ folder }) => folder),
    );
  }

  /** Whether replies must say which repository they speak of. */
  get areNamed(): boolean {
    return this.all.some(({ folder }) => folder !== "");
  }

  /** The innermost one that holds a path. */
  holding(path: string): Repository | undefined {
    return this.all.findLast(({ folder }) => isWithin(folder, path));
  }

  /** Those in which a path has files: the one that holds it, and those below it. */
  at(path: string): Repositories {
    const holder = this.holding(path);
    const all = this.all.filter((each) => each === holder || isWithin(path, each.folder));
    if (all.length > 0) return new Repositories(this.root, all);
    throw new UserError(`${clip(path, 200)} is in no repository here. Pass a path in ${this.listed()}.`);
  }

  /** Asks each, a few at a time. An error says whose it is. */
  map<Result>(ask: (repository: Repository) => Promise<Result>): Promise<Result[]> {
    return pLimit(AT_ONCE).map(this.all, (repository) =>
      ask(repository).catch((error: unknown) => {
        if (error instanceof UserError && !(error instanceof UsageError))
          error.message = noteOn(repository, error.message);
        throw error;
      }),
    );
  }

  async flatMap<Item>(ask: (repository: Repository) => Promise<readonly Item[]>): Promise<Item[]> {
    return (await this.map(ask)).flat();
  }

  /** A note for those of which something is true, such as "app, lib: This clone is shallow." */
  note(isTrue: (repository: Repository) => boolean, note: string): string | undefined {
    const some = new Repositories(this.root, this.all.filter(isTrue));
    return some.all.length === 0 ? undefined : this.areNamed ? `${some.listed()}: ${note}` : note;
  }

  listed(): string {
    const names = this.all.map(labelOf);
    return names.slice(0, 10).join(", ") + (names.length > 10 ? ` and ${names.length - 10} more` : "");
  }

  /** The one at a folder that a user named, or all that lie in it. */
  only(given: string): Repositories {
    const path = this.rule.admit(given);
    const exact = this.all.filter(({ folder }) => folder === path);
    const all = exact.length > 0 ? exact : this.all.filter(({ folder }) => isWithin(path, folder));
    if (all.length > 0) return new Repositories(this.root, all);
    throw new UserError(
      `${clip(given, 200)} is not the folder of a repository. ${this.areNamed ? `There are: ${this.listed()}.` : "This project has only its own, so leave repository out."}`,
    );
  }
}

export const labelOf = ({ folder }: Repository): string => folder || ".";

export const noteOn = ({ folder }: Repository, note: string): string => (folder ? `${folder}: ${note}` : note);

/** For public JSON: which repository an entry is of, unless it is of the root's own. */
export const originOf = ({ folder }: Repository): { repository?: string } => (folder ? { repository: folder } : {});
