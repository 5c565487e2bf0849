import type { Endpoints } from "@octokit/types";
import { GitHubError, orNote } from "../client.js";
import type { Operation } from "../operation.js";
import { isFullName, isSameRepo, parseRepo } from "../scope.js";

export type ListedRepo = Pick<
  Endpoints["GET /user/repos"]["response"]["data"][number],
  "full_name" | "description" | "default_branch" | "private" | "archived" | "language"
> & { readonly owner: { readonly login: string; readonly type: string } };

/** The repositories that the policy names outright, and those of the token's that its globs match. */
export async function allowedRepos(operation: Operation): Promise<ListedRepo[]> {
  const { scope } = operation.forge;
  operation.require("repo_allowed", scope.globs.length > 0, scope.describe());
  const repos = scope.globs.every(isFullName) ? [] : await reachableRepos(operation);
  for (const name of scope.globs.filter(isFullName)) {
    if (repos.some(({ full_name }) => isSameRepo(full_name, name))) continue;
    const request = operation.github.request("GET /repos/{owner}/{repo}", parseRepo(name));
    const found = scope.globs.length === 1 ? await request : await orNote(operation.notes, name, request);
    if (found && !scope.allows(found.data.full_name)) operation.notes.push(`${name} is now ${found.data.full_name}.`);
    if (found) repos.push(found.data);
  }
  return repos
    .filter(({ full_name }) => scope.allows(full_name))
    .sort((one, other) => one.full_name.localeCompare(other.full_name, "en"));
}

/** Every repository that the token is a member's or an app's token for, allowed or not. */
export async function reachableRepos({ github }: Operation): Promise<ListedRepo[]> {
  try {
    return await github.paginate("GET /user/repos", { per_page: 100 });
  } catch (error) {
    // An app's token has no user, and a list of its own.
    if (!(error instanceof GitHubError) || error.httpStatus !== 403 || error.waitMs !== undefined) throw error;
    return github.paginate("GET /installation/repositories", { per_page: 100 });
  }
}
