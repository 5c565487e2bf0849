import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Project } from "../support/project.js";
import { CLI_PATH, ScratchProject } from "./scratch-project.js";

const POLICY = "../home/.config/shop.json";
const argsOf = (project) => project.servers(".cursor/mcp.json").truegraph?.args;

test("init turns down a policy with serve's words, before it writes anything", async () => {
  const project = new Project({ "inside.json": "{}" });
  const misspelt = join(project.scratch, "misspelt.json");
  writeFileSync(misspelt, '{"levle": "write"}');
  for (const [policy, cause] of [
    [misspelt, "levle"],
    [project.path("inside.json"), "inside the project"],
    ["~/missing.json", `${project.env.HOME}/missing.json cannot be read`],
  ]) {
    const flags = ["--toolsets", "git,forge", "--policy", policy];
    const init = await project.run("init", "--agent", "cursor", ...flags);
    expect(init).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
    expect([".cursor", ".truegraph", "AGENTS.md"].filter((path) => existsSync(project.path(path)))).toEqual([]);
    expect((await project.run("serve", ...flags)).stderr).toBe(init.stderr);
  }
});

test("an empty --policy on the command line names no policy", async () => {
  const printed = await new Project({ "README.md": "" }).text("init", "--print-config", "--policy", "");
  expect(JSON.parse(printed).mcpServers.truegraph.args).not.toContain("--policy");
});

test("a new flag is checked together with the one that the entry keeps", async () => {
  const project = new ScratchProject({ "policy.json": "{}" });
  const inside = project.path("policy.json");
  for (const [kept, added] of [
    [{ toolsets: "git", policy: inside }, { toolsets: "forge" }],
    [{ toolsets: "forge", policy: "" }, { policy: inside }],
  ]) {
    expect((await project.init(["cursor"], kept)).failures).toEqual([]);
    const before = argsOf(project);
    expect((await project.init(["cursor"], added)).failures).toEqual([expect.stringContaining("inside the project")]);
    expect(argsOf(project)).toEqual(before);
  }
});

test("a portable entry names a policy from the home folder, and keeps it so", async () => {
  const project = new ScratchProject({ [POLICY]: "{}" });
  const flags = ["--toolsets", "forge", "--policy", "~/.config/shop.json"];
  for (const given of [
    { toolsets: "forge", policy: project.path(POLICY) },
    {},
    { toolsets: "forge" },
    { policy: "~/.config/shop.json" },
  ]) {
    expect((await project.init(["cursor"], { ...given, portable: true })).failures).toEqual([]);
    expect(argsOf(project)).toEqual(["serve", "--root", "${workspaceFolder}", ...flags]);
  }
  await project.init(["cursor"]);
  expect(argsOf(project)).toEqual([
    CLI_PATH,
    "serve",
    "--root",
    project.root,
    "--workspace",
    "${workspaceFolder}",
    ...flags,
  ]);
});
