import { execFileSync } from "node:child_process";
import { Project } from "../support/project.js";
import { serve } from "../support/server.js";

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** A project with a real repository, whose branch is `main`. */
export class GitProject extends Project {
  constructor(files = {}) {
    super(files);
    this.env.TZ = "UTC";
    this.plain("init", "--quiet", "--initial-branch=main");
  }

  /** What git itself says. */
  plain(...args) {
    return this.plainWith({}, ...args);
  }

  plainWith(env, ...args) {
    const identity = ["-c", "user.name=Author A", "-c", "user.email=a@example.com", "-c", "core.quotePath=false"];
    const options = { cwd: this.root, env: { ...this.env, ...env }, encoding: "utf8", stdio: "pipe" };
    return execFileSync("git", [...identity, ...args], options).trimEnd();
  }

  lines(...args) {
    return this.plain(...args)
      .split("\n")
      .filter(Boolean);
  }

  /** `by` is a letter, or a whole `Name <address>`. */
  commit(message, files = {}, { by = "A", date = daysAgo(1) } = {}) {
    this.write(files);
    this.plain("add", "--all");
    const author = by.length === 1 ? `Author ${by} <${by.toLowerCase()}@example.com>` : by;
    const dates = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    this.plainWith(dates, "commit", "--quiet", "--allow-empty", "--author", author, "--message", message);
    return this.plain("rev-parse", "HEAD");
  }

  edit(path, from, to) {
    if (!this.read(path).includes(from)) throw new Error(`${path} does not hold ${from}`);
    this.write({ [path]: this.read(path).replace(from, to) });
  }

  discardChanges() {
    this.plain("reset", "--quiet", "--hard");
    this.plain("clean", "--quiet", "--force", "-d");
  }

  serve(format = "json") {
    return serve(this, ["--toolsets", "git", "--format", format]);
  }
}

/** The message of a call that must fail. */
export async function refusal(server, tool, args) {
  const { isError, content } = await server.call(tool, args);
  return isError ? content[0].text : `not refused: ${content[0].text}`;
}
