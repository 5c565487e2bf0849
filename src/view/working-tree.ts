import { findRepositories } from "../impact/project/find-repositories.js";
import { findProjectChange } from "../impact/project/project-change.js";
import { UserError } from "../model/errors.js";
import { type ChangeImpact, findImpact } from "../tools/git/impact.js";
import type { ToolRunner } from "../tools/runner.js";

/** What git says of the project. */
export class WorkingTree {
  private folders: readonly string[] | undefined;
  private last: { readonly stamp: string; readonly impact: ChangeImpact } | undefined;

  constructor(
    private readonly root: string,
    private readonly graph: () => Promise<ToolRunner>,
  ) {}

  /** As they were last found. */
  async repositoryFolders(): Promise<readonly string[]> {
    return this.folders ?? this.findRepositoryFolders();
  }

  /** Those of the repositories that lie under the root. Each ends in a slash. */
  async findRepositoryFolders(): Promise<readonly string[]> {
    try {
      const { all } = await findRepositories(this.root, { withClones: true });
      this.folders = all.flatMap(({ folder }) => (folder ? `${folder}/` : []));
    } catch (error) {
      // Only the changes need git, and their view gives the reason.
      if (!(error instanceof UserError)) throw error;
      this.folders = [];
    }
    return this.folders;
  }

  /** The page asks again and again, so the impact is kept until git or the index has something new. */
  async impactSince(base: string | undefined, signal: AbortSignal): Promise<ChangeImpact> {
    const { root, graph } = this;
    const repositories = await findRepositories(root, { withClones: true, signal });
    const stamp = await (await graph()).read(
      findProjectChange(repositories, { base }),
      ({ version }, { parts, files, notes }, freshness) =>
        JSON.stringify([version, freshness, notes, parts.map((part) => part.base), files.map(({ path }) => path)]),
      signal,
    );
    if (this.last?.stamp !== stamp)
      this.last = { stamp, impact: await findImpact({ repositories, graph, signal }, { base }) };
    return this.last.impact;
  }
}
