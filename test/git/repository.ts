import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { expect } from "vitest";
import { testWith } from "../support/engines.js";
import { Project } from "../support/project.js";
import { serve } from "../support/server.js";

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** A project with a real repository, whose branch is `main`. */
export class GitProject extends Project {
  /** With `at`, it lies in a folder of another project. */
  constructor(files = {}, { at, branch = "main" } = {}) {
    super();
    this.root = at ?? this.root;
    mkdirSync(this.root, { recursive: true });
    this.write(files);
    this.env.TZ = "UTC";
    this.plain("init", "--quiet", `--initial-branch=${branch}`);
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

/** Each case is a title, a file, a text in it that changes, and the tests that must be selected. */
export function selects(title, engine, files, cases) {
  testWith(engine)(title, async () => {
    const project = new GitProject(files);
    project.commit("Start");
    const server = await project.serve();
    for (const [what, path, text, expected] of cases) {
      project.discardChanges();
      project.edit(path, text, "0");
      const { tests } = await server.settled("impact", {});
      const names = tests.map(({ file_path }) => file_path.replace(/^.*\/(test_)?|\..*/g, "")).sort();
      expect.soft(names.join(" "), what).toBe(expected);
    }
  });
}

/** The message of a call that must fail. */
export async function refusal(server, tool, args) {
  const { isError, content } = await server.call(tool, args);
  return isError ? content[0].text : `not refused: ${content[0].text}`;
}
