import { UsageError } from "../model/errors.js";
import { clip } from "../model/words.js";
import type { Access } from "./access.js";
import { matchesAny, type Policy } from "./policy.js";
import type { Origin, Remote } from "./remotes.js";

/** A repository on GitHub, in the shape that Octokit's routes take. */
export type Repo = { readonly owner: string; readonly repo: string };

const FULL_NAME = /^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/;

export function fullNameOf({ owner, repo }: Repo): string {
  return `${owner}/${repo}`;
}

export function isFullName(text: string): boolean {
  return FULL_NAME.test(text);
}

export function parseRepo(fullName: string): Repo {
  const [owner = "", repo = ""] = fullName.split("/");
  if (isFullName(fullName)) return { owner, repo };
  throw new UsageError(`${JSON.stringify(clip(fullName, 200))} is not a repository's name. Pass owner/name.`);
}

export function isSameRepo(one: string, other: string | undefined): boolean {
  return one.toLowerCase() === other?.toLowerCase();
}

/** The repositories that a server may touch. It is fixed at the start, as the agent can point `origin` anywhere. */
export class RepositoryScope {
  readonly globs: readonly string[];
  /** The repository of a call that names none. */
  readonly home: string | undefined;
  private readonly hosts: readonly string[];

  constructor(policy: Policy, { web, isLoopback }: Access, origin: Origin | undefined) {
    const declared = origin?.declared;
    this.hosts = [
      web.host,
      web.hostname,
      `ssh.${web.hostname}`,
      `www.${web.hostname}`,
      ...policy.git_hosts,
      ...(isLoopback && declared ? [declared.host] : []),
    ];
    // A namesake on another host is another project.
    const own = [declared, origin?.fetchesFrom].find(
      (remote) => remote && this.isOnGitHub(remote) && isFullName(remote.repo),
    )?.repo;
    this.globs = policy.repos ?? (own ? [own] : []);
    const [only = "", ...others] = this.globs;
    const named = others.length === 0 && isFullName(only) ? only : undefined;
    // The last parts of a folder's path are only a guess at a name.
    this.home = declared?.protocol === "file" && !this.allows(declared.repo) ? named : (own ?? named);
  }

  allows(fullName: string): boolean {
    return matchesAny(this.globs, fullName);
  }

  /** Whether a glob could match any allowed repository, as far as its owner tells. */
  allowsOwnerOf(glob: string): boolean {
    const ownerOf = (pattern: string): string => pattern.replace(/\/.*/, "");
    return /[*?{[]/.test(ownerOf(glob)) || matchesAny(this.globs.map(ownerOf), ownerOf(glob));
  }

  isOnGitHub(remote: Remote): boolean {
    return this.hosts.includes(remote.host);
  }

  describe(): string {
    return this.globs.length > 0
      ? `The policy allows ${clip(this.globs.join(", "), 500)}.`
      : "No repository is allowed: a person must set repos in the policy, or give the checkout an origin on this GitHub, and restart the server.";
  }
}
