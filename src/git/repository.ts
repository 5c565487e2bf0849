import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../model/errors.js";
import { type GitOptions, type GitResult, gitText, runGit, succeeded } from "../workspace/git.js";

/** The git repository that holds a project, as it is when one request starts. */
export class Repository {
  private constructor(
    /** The project's root, where git runs. It may lie below `top`. */
    readonly root: string,
    readonly top: string,
    /** The way from `top` to `root`: empty, or ending in a slash. */
    readonly prefix: string,
    /** The commit that is checked out. A branch without commits has none. */
    readonly head: string | undefined,
    readonly isShallow: boolean,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Gives nothing for a folder that is in no repository. */
  static async find(root: string, signal?: AbortSignal): Promise<Repository | undefined> {
    const args = ["rev-parse", "--show-toplevel", "--show-prefix", "--is-shallow-repository", "--verify", "-q", "HEAD"];
    const result = await runGit(root, args, { signal });
    if (/not a git repository/i.test(result.stderr)) return undefined;
    // Status 1 only says that there is no commit yet.
    if (result.status !== 1) succeeded(args, result);
    const [top = root, prefix = "", shallow, head] = result.stdout.toString().split("\n");
    return new Repository(root, top, prefix, head || undefined, shallow === "true", signal);
  }

  static async open(root: string, signal?: AbortSignal): Promise<Repository> {
    const repository = await Repository.find(root, signal);
    if (repository) return repository;
    throw new UserError(`${root} is not a git repository, nor inside one. Run git init there, or pass another --root.`);
  }

  /** Nothing for one that is not checked out, or that a link stands for. */
  async submoduleAt(path: string): Promise<Repository | undefined> {
    const folder = join(this.root, path);
    const isThere = existsSync(join(folder, ".git")) && realpathSync.native(folder) === folder;
    const found = isThere ? await Repository.find(folder, this.signal) : undefined;
    return found?.prefix === "" ? found : undefined;
  }

  run(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    return runGit(this.root, args, { signal: this.signal, ...options });
  }

  text(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return gitText(this.root, args, { signal: this.signal, ...options });
  }

  /** The trimmed output of a command that fails when it has no answer, as `merge-base` and `config` do. */
  async valueIfAny(args: readonly string[]): Promise<string | undefined> {
    const { status, stdout } = await this.run(args);
    return status === 0 ? stdout.toString().trim() : undefined;
  }

  /** The fields of output that `-z` has ended with NULs. */
  async fields(args: readonly string[], options: GitOptions = {}): Promise<string[]> {
    return (await this.text(args, options)).split("\0").slice(0, -1);
  }

  /** Nothing when HEAD is detached. */
  async currentBranch(): Promise<string | undefined> {
    return (await this.text(["branch", "--show-current"])).trim() || undefined;
  }
}
