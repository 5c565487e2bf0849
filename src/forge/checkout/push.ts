import { resolve } from "node:path";
import type { Repository } from "../../git/repository.js";
import { UserError } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { type GitOptions, type GitResult, gitText, runGit } from "../../workspace/git.js";
import { projectPathOf, withoutLinks } from "../../workspace/location.js";
import { inScratchFolder } from "../../workspace/runtime/scratch.js";
import type { Operation, RepoChoice } from "../operation.js";
import { type Remote, readOrigin, withoutCredentials } from "../remotes.js";
import { fullNameOf, isSameRepo } from "../scope.js";
import { branchTip, requireAgentBranch } from "./branches.js";
import { newLfsFiles } from "./lfs.js";
import { sessionVariables } from "./trusted-programs.js";

export interface Push {
  readonly branch: string;
  readonly commit: string;
  readonly destination: string;
  readonly pushed: boolean;
}

const TIMEOUT_MS = 5 * 60_000;
/** Reads the answer from a pipe, so that the token is in no argument, no environment and no file. */
const PIPE_HELPER = '!f() { if [ "$1" = get ]; then cat <&3; fi; }; f';

export async function pushBranch(
  operation: Operation,
  repository: Repository,
  choice: RepoChoice,
  named: string | undefined,
): Promise<Push> {
  const branch = named ?? (await repository.currentBranch());
  operation.target = branch ?? "HEAD";
  requireAgentBranch(operation, branch, "pushed");
  const remote = await checkedDestination(operation, repository, choice, branch);
  const commit = await branchTip(repository, branch);
  if (!commit) throw new UserError(`There is no local branch ${branch} with a commit. Use create_branch and commit.`);
  operation.commit = commit;
  await requireNoNewLfsFiles(operation, repository, remote, commit, branch);
  const pushed = await operation.write(() => send(operation, repository, remote, commit, branch));

  // These only keep `git status` true, as after a push from the shell.
  await repository.run(["update-ref", "--no-deref", `refs/remotes/origin/${branch}`, commit]);
  await repository.run(["branch", `--set-upstream-to=refs/remotes/origin/${branch}`, branch]);
  return { branch, commit, destination: withoutCredentials(remote.url), pushed };
}

async function checkedDestination(
  operation: Operation,
  repository: Repository,
  choice: RepoChoice,
  branch: string,
): Promise<Remote> {
  const { scope, origin: atStart, root } = operation.forge;
  const origin = await readOrigin(repository);
  const [remote, ...others] = origin?.pushesTo ?? [];
  if (!origin || !remote) throw new UserError("This checkout has no remote named origin. Add one with git remote add.");
  const shown = clip(withoutCredentials(remote.url), 300);
  const mend = "A person must mend origin's url, pushurl or insteadOf";
  operation.require("one_destination", others.length === 0, `origin pushes to several places. ${mend}.`);
  const named = choice.owner !== undefined || choice.repo !== undefined;

  if (remote.protocol !== "file") {
    operation.require(
      "destination_on_github",
      remote.protocol !== "unknown" && scope.isOnGitHub(remote),
      `origin pushes to ${shown}, which is not on this GitHub. ${mend}, or list the host in the policy's git_hosts.`,
    );
    const repo = fullNameOf(operation.repo(named ? choice : { repo: remote.repo }, `:${branch}`));
    operation.require(
      "destination_is_repo",
      isSameRepo(repo, remote.repo),
      `origin pushes to ${shown}, not to ${repo}.`,
    );
    return remote;
  }

  // A folder has no name that `repos` could judge, so it must be the one that the server was started with.
  operation.require(
    "destination_unchanged",
    atStart?.pushesTo[0]?.url === remote.url && projectPathOf(root, withoutLinks(remote.url)) === undefined,
    `origin pushes to the folder ${shown}, which is inside the project, or was not its destination when the server started. ${mend}, or restart the server.`,
  );
  if (origin.declared.protocol !== "file")
    operation.repo(named ? choice : { repo: origin.declared.repo }, `:${branch}`);
  else if (named || scope.home) operation.repo(choice, `:${branch}`);
  return remote;
}

/** Git LFS uploads from a hook, to a server that the checkout may name. Neither has a say in our push. */
async function requireNoNewLfsFiles(
  operation: Operation,
  repository: Repository,
  remote: Remote,
  commit: string,
  branch: string,
): Promise<void> {
  let files = await newLfsFiles(repository, commit);
  if (files.length > 0) {
    // origin may have more than its remote-tracking branches show, as in a clone of a single branch.
    const { status, stdout, stderr } = await runIsolated(operation, repository, remote, (url) => [
      "ls-remote",
      "--heads",
      "--",
      url,
    ]);
    if (status !== 0) throw new UserError(`git ls-remote failed: ${withoutCredentials(stderr).trim()}`);
    files = await newLfsFiles(repository, commit, stdout.toString().match(/^\w+/gm) ?? []);
  }
  operation.require(
    "no_new_lfs_objects",
    files.length === 0,
    `${branch} adds or changes files in Git LFS (${clip(files.join(", "), 300)}), and push cannot upload their content. A person must run git push origin ${branch}, with Git LFS installed; later commits can be pushed from here.`,
  );
}

/** Gives whether the remote branch moved. */
async function send(
  operation: Operation,
  repository: Repository,
  remote: Remote,
  commit: string,
  branch: string,
): Promise<boolean> {
  const { status, stdout, stderr } = await runIsolated(operation, repository, remote, (url) => [
    "push",
    "--porcelain",
    "--no-verify",
    "--no-follow-tags",
    "--",
    url,
    `${commit}:refs/heads/${branch}`,
  ]);
  const report = stdout.toString();
  if (status === 0) return !/^=\t/m.test(report);
  if (/^!\t.*\[rejected\]/m.test(report)) {
    throw new UserError(
      `The push was rejected as non-fast-forward: origin's ${branch} has commits that yours lacks, and a push is never forced. Fetch and merge them, or use a new branch.`,
    );
  }
  throw new UserError(`git push failed: ${withoutCredentials(`${report}${stderr}`).trim()}`);
}

/**
 * Reaches the remote from an empty repository that borrows the checkout's objects. So the checkout's config has no
 * say: not its proxy, ssh command, credential helpers, hooks, refspecs or tags.
 */
async function runIsolated(
  operation: Operation,
  repository: Repository,
  remote: Remote,
  argumentsFor: (url: string) => readonly string[],
): Promise<GitResult> {
  const { root } = repository;
  const facts = await repository.text(["rev-parse", "--git-common-dir", "--show-object-format"]);
  const [gitFolder = "", objectFormat = ""] = facts.split("\n");
  return inScratchFolder(async (scratch) => {
    await gitText(root, ["init", "--bare", "--template=", `--object-format=${objectFormat}`, scratch]);
    const { url, ...credentials } = authenticated(operation, remote);
    return await runGit(root, argumentsFor(url), {
      ...credentials,
      env: {
        ...sessionVariables(),
        GIT_DIR: scratch,
        GIT_OBJECT_DIRECTORY: resolve(root, gitFolder, "objects"),
        ...(repository.isShallow ? { GIT_SHALLOW_FILE: resolve(root, gitFolder, "shallow") } : {}),
      },
      protocols: [remote.protocol],
      timeoutMs: TIMEOUT_MS,
    });
  });
}

/** The token goes only to the GitHub that the API belongs to. Elsewhere git uses the user's own keys and helpers. */
function authenticated(operation: Operation, remote: Remote): GitOptions & { readonly url: string } {
  const { token, web } = operation.forge.access;
  const config = { "http.followRedirects": "false" };
  if (!token || !remote.protocol.startsWith("http")) return { url: remote.url, config };
  const url = withoutCredentials(remote.url);
  if (new URL(url).origin !== web.origin) return { url, config };
  return {
    url,
    // The empty helper drops the user's own, which would be handed the token to store.
    config: { ...config, "credential.helper": "", [`credential.${web.origin}.helper`]: PIPE_HELPER },
    secretInput: `username=x-access-token\npassword=${token}\n`,
  };
}
