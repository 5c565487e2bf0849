import { expect } from "vitest";
import { GitProject } from "../git/repository.js";
import { filesIn } from "../support/project.js";

const MARK = / +⇐ (.*)$/;

/**
 * Commits one side of some files, and gives the other. As in a diff, a line that starts with `-` or
 * `+` is on one side only. A file's title may be `old => new`, where either may be left out.
 */
function editedProject(text) {
  const [before, after, expected] = [{}, {}, []];
  for (const [title, body] of Object.entries(filesIn(text))) {
    const [from, to = from] = title.split("=>").map((path) => path.trim());
    const side = (other) =>
      body
        .split("\n")
        .filter((line) => !line.startsWith(other))
        .map((line) => line.replace(/^[-+]/, ""));
    const unmarked = (lines) => lines.map((line) => line.replace(MARK, "")).join("\n");
    if (from) [before[from], after[from]] = [unmarked(side("+")), null];
    if (to) after[to] = unmarked(side("-"));
    for (const [at, line] of (to ? side("-") : []).entries())
      for (const words of line.match(MARK)?.[1].split(" ⇐ ") ?? []) expected.push({ place: `${to}:${at + 1}`, words });
  }
  const project = new GitProject();
  project.commit("Start", before);
  return { project, after, expected };
}

/**
 * Expects a problem on each line that ends in `⇐ words of its message`, and no other. With `isIndexed`, the index sees
 * the project before the edit too.
 */
export async function expectProblems(text, { isIndexed = false } = {}) {
  const { project, after, expected } = editedProject(text);
  if (isIndexed) await project.run("sync");
  project.write(after);
  const { status, stdout, stderr } = await project.run("check", "--json");
  expect(stderr).not.toMatch(/Error/);
  const found = JSON.parse(stdout).problems.map(({ file_path, line, message }) => {
    const place = `${file_path}:${line}`;
    return `${place} ${expected.find((each) => each.place === place && message.includes(each.words))?.words ?? message}`;
  });
  expect(found.sort()).toEqual(expected.map(({ place, words }) => `${place} ${words}`).sort());
  expect(status).toBe(expected.length > 0 ? 1 : 0);
  return project;
}
