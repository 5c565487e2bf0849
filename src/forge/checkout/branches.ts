import slugify from "@sindresorhus/slugify";
import { Repository } from "../../git/repository.js";
import { findCommit, resolveCommit } from "../../git/revisions.js";
import { UsageError, UserError } from "../../model/errors.js";
import type { GitHub } from "../client.js";
import type { Operation } from "../operation.js";
import { matchesAny } from "../policy.js";
import { fullNameOf, isSameRepo, type Repo } from "../scope.js";
import { trustedPrograms } from "./trusted-programs.js";

const PREFIX = "ai/";
const MAX_SLUG = 60;
/** What `git check-ref-format` turns down. A ref also goes into URLs, where `..` would lead to another repository. */
const BAD_REF = /^$|^[-/]|^@$|[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|[/.]$/u;

export function isRefName(name: string): boolean {
  return !BAD_REF.test(name);
}

export function agentBranchName(name: string): string {
  const slug = name
    .trim()
    .replace(/^(refs\/heads\/)?(ai\/)+/i, "")
    .normalize("NFC")
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    // A word with no Latin spelling stays as it is, or all names in its script would come to the same branch.
    .map((word) => slugify(word, { decamelize: false }) || word)
    .filter(Boolean)
    .join("-");
  if (slug === "") throw new UsageError("name needs a letter or a digit. Pass a few words, such as fix-tax-rounding.");
  return PREFIX + [...slug.toLowerCase()].slice(0, MAX_SLUG).join("").replace(/-$/, "");
}

export function isProtected(operation: Operation, branch: string): boolean {
  return matchesAny(operation.forge.policy.protected_branches, branch);
}

export function requireUnprotected(operation: Operation, branch: string): void {
  operation.require("branch_unprotected", !isProtected(operation, branch), `${branch} is a protected branch.`);
}

/** `action` completes "Only an ai/* branch can be …". No branch stands for a detached HEAD. */
export function requireAgentBranch(
  operation: Operation,
  branch: string | null | undefined,
  action: string,
): asserts branch is string {
  const subject = branch
    ? `${branch} is ${isProtected(operation, branch) ? "protected" : "not one"}`
    : "this is no branch";
  operation.require(
    "agent_branch",
    !!branch && branch.startsWith(PREFIX) && isRefName(branch),
    `Only an ai/* branch can be ${action}, and ${subject}. create_branch makes one.`,
  );
  requireUnprotected(operation, branch ?? "");
}

/** Anybody can call a branch of a fork ai/something. A fork that has been deleted is null. */
export function requireOwnBranch(
  operation: Operation,
  repo: Repo,
  source?: { readonly full_name: string } | null,
): void {
  const isOwn = source === undefined || isSameRepo(fullNameOf(repo), source?.full_name);
  operation.require("own_branch", isOwn, `That branch belongs to a fork, not to ${fullNameOf(repo)}.`);
}

export async function currentBranchOf(root: string): Promise<string | undefined> {
  return (await Repository.find(root))?.currentBranch();
}

export async function readDefaultBranch(github: GitHub, repo: Repo): Promise<string> {
  return (await github.request("GET /repos/{owner}/{repo}", repo)).data.default_branch;
}

export function branchTip(repository: Repository, branch: string): Promise<string | undefined> {
  return findCommit(repository, `refs/heads/${branch}`);
}

export interface BranchState {
  readonly branch: string;
  readonly commit: string | null;
  readonly created: boolean;
}

/** Creates the branch, or finds it, and checks it out. Git itself refuses a switch that would lose work. */
export async function switchToAgentBranch(
  operation: Operation,
  repository: Repository,
  branch: string,
  base: string | undefined,
): Promise<BranchState> {
  requireUnprotected(operation, branch);
  const existing = await branchTip(repository, branch);
  const start = base === undefined ? repository.head : await resolveBase(repository, base);
  const commit = existing ?? start;
  operation.commit = commit ?? null;
  if (existing && start && base !== undefined && !(await contains(repository, existing, start)))
    operation.notes.push(`${branch} was left where it is, and lacks the latest of ${base}.`);
  if ((await repository.currentBranch()) === branch) return { branch, commit: repository.head ?? null, created: false };

  const config = await trustedPrograms(repository, operation.notes);
  const destination = existing ? [branch] : ["--no-track", "--create", branch, ...(start ? [start] : [])];
  await operation.write(async () => {
    const args = ["switch", "--no-guess", "--no-overwrite-ignore", ...destination];
    const { status, stderr } = await repository.run(args, { config });
    if (status !== 0)
      throw new UserError(`${branch} was not checked out, and your work is untouched. ${stderr.trim()}`);
  });
  return { branch, commit: commit ?? null, created: !existing };
}

export async function contains(repository: Repository, tip: string, ancestor: string): Promise<boolean> {
  return (await repository.run(["merge-base", "--is-ancestor", ancestor, tip])).status === 0;
}

async function resolveBase(repository: Repository, base: string): Promise<string> {
  return (
    (await findCommit(repository, base)) ??
    (await findCommit(repository, `refs/remotes/origin/${base}`)) ??
    resolveCommit(repository, base)
  );
}
