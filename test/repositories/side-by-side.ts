import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { projectFor } from "../support/engines.js";
import { linesIn } from "../support/project.js";

export function gitIn(project, folder, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  execFileSync("git", [...identity, ...args], { cwd: project.path(folder), env: project.env, stdio: "pipe" });
}

export function commitIn(project, folder, tag) {
  gitIn(project, folder, "add", "--all");
  gitIn(project, folder, "commit", "--allow-empty", "--message", "A change");
  if (tag) gitIn(project, folder, "tag", tag);
}

/** Makes a repository of each of the folders, in a root that is none. `cart@v1.0.0` also commits and tags. */
export function sideBySide(engine, folders, files) {
  const project = projectFor(engine, files);
  project.repositories = folders.split(" ").map((each) => {
    const [folder, tag] = each.split("@");
    gitIn(project, folder, "init", "--template=", "--initial-branch=main");
    if (tag) commitIn(project, folder, tag);
    return folder;
  });
  return project;
}

/** Expects these to be all the edges from one repository into another, imports aside, and these versions to differ. */
export async function expectCrossings(project, expected, mismatches = []) {
  const homeOf = (id) => project.repositories.find((folder) => id.startsWith(`${folder}/`));
  const crossings = (await project.graph())
    .filter(({ type, kind, from, to }) => type === "edge" && kind !== "imports" && homeOf(from) !== homeOf(to))
    .map(({ kind, from, to, resolution }) => `${kind} ${from} -> ${to}${resolution === "exact" ? "" : " ?"}`);
  expect([...new Set(crossings)].sort()).toEqual(linesIn(expected).sort());
  const { version_mismatches } = await project.json("status");
  expect(version_mismatches.map((each) => Object.values(each).join(" "))).toEqual(mismatches);
}
