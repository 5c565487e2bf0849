import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../model/errors.js";
import { childOf, isWithin } from "../model/paths.js";
import { type GitOptions, type GitResult, gitText, runGit, succeeded } from "../workspace/git.js";
import { PathRule } from "./path-rule.js";

/** A git repository that holds a project or lies in it, as it is when one request starts. */
export class Repository {
  /** Judges the project's paths that are in this repository. */
  readonly rule: PathRule;
  /** Where git runs. */
  readonly directory: string;

  private constructor(
    /** The project's root. */
    readonly root: string,
    /** Its folder in the project, which is empty for the repository that holds the root. */
    readonly folder: string,
    readonly top: string,
    /** The way from `top` to a root below it: empty, or ending in a slash. */
    readonly prefix: string,
    /** The commit that is checked out. A branch without commits has none. */
    readonly head: string | undefined,
    readonly isShallow: boolean,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.rule = new PathRule(root, [folder]);
    this.directory = join(root, folder);
  }

  /** Gives nothing for a root that is in no repository. */
  static find(root: string, signal?: AbortSignal): Promise<Repository | undefined> {
    return Repository.around(root, "", signal);
  }

  static async open(root: string, signal?: AbortSignal): Promise<Repository> {
    const repository = await Repository.find(root, signal);
    if (repository) return repository;
    throw new UserError(`${root} is not a git repository, nor inside one. Run git init there, or pass another --root.`);
  }

  /** The one whose top is a folder of the project. Nothing if it is not checked out, or if a link stands for it. */
  static async below(root: string, folder: string, signal?: AbortSignal): Promise<Repository | undefined> {
    const top = join(root, folder);
    const isThere = existsSync(join(top, ".git")) && realpathSync.native(top) === top;
    const found = isThere ? await Repository.around(root, folder, signal) : undefined;
    return found?.prefix === "" ? found : undefined;
  }

  private static async around(root: string, folder: string, signal?: AbortSignal): Promise<Repository | undefined> {
    const args = ["rev-parse", "--show-toplevel", "--show-prefix", "--is-shallow-repository", "--verify", "-q", "HEAD"];
    const result = await runGit(join(root, folder), args, { signal });
    if (/not a git repository/i.test(result.stderr)) return undefined;
    // Status 1 only says that there is no commit yet.
    if (result.status !== 1) succeeded(args, result);
    const [top = root, prefix = "", shallow, head] = result.stdout.toString().split("\n");
    return new Repository(root, folder, top, prefix, head || undefined, shallow === "true", signal);
  }

  submoduleAt(path: string): Promise<Repository | undefined> {
    return Repository.below(this.root, path, this.signal);
  }

  /** A path that git gave, as one from the project's root. */
  toProject(path: string): string {
    return childOf(this.folder, path);
  }

  /** A path of the project as git knows it here. A folder that holds the whole repository is the empty path. */
  toOwn(path: string): string {
    return this.folder === "" ? path : isWithin(path, this.folder) ? "" : path.slice(this.folder.length + 1);
  }

  /** The arguments that limit a command to some paths of the project. */
  pathspec(...paths: readonly string[]): string[] {
    return ["--", ...paths.map((path) => this.toOwn(path) || ".")];
  }

  run(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    return runGit(this.directory, args, { signal: this.signal, ...options });
  }

  text(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return gitText(this.directory, args, { signal: this.signal, ...options });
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
