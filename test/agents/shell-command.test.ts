import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, copyBuild, execute, Project } from "../support/project.js";

const GUIDANCE = ["AGENTS.md", ".agents/skills/truegraph/SKILL.md"];

/** Lays the package out in `modules` as npm does, with its command in `bin`. */
function install(modules: string, bin: string): string {
  const folder = join(modules, "truegraph");
  const cli = copyBuild(folder);
  for (const name of ["node_modules", "grammars"]) symlinkSync(join(CLI, "../..", name), join(folder, name));
  chmodSync(cli, 0o755);
  mkdirSync(bin, { recursive: true });
  symlinkSync(cli, join(bin, "truegraph"));
  return cli;
}

test.each([
  ["by npx", "../it's $a `cache`/node_modules", "../it's $a `cache`/node_modules/.bin", /cli\.js'$/],
  ["as a dependency", "node_modules", "node_modules/.bin", /^npx --no-install truegraph$/],
  ["globally", "../prefix/lib/node_modules", "../prefix/bin", /^truegraph$/],
])("installed %s, the command that the guidance names runs", async (_, modules, bin, expected) => {
  const project = new Project({ "package.json": "{}", "src/a.ts": "export function alpha() {}\n" });
  const cli = install(project.path(modules), project.path(bin));
  const system = [dirname(process.execPath), "/usr/bin", "/bin"];
  const envWith = (folders: string[]) => ({
    ...project.env,
    npm_config_offline: "true",
    PATH: folders.join(delimiter),
  });
  const duringInit = envWith([project.path(bin), ...system]);
  await execute(process.execPath, [cli, "init", "--agent", "codex"], { cwd: project.root, env: duringInit });

  const commands = GUIDANCE.map((path) => project.read(path).match(/(?:\(|or )(`+)(?!`)(.*) search Q\1/)?.[2]);
  expect(commands).toEqual([expect.stringMatching(expected), commands[0]]);
  const env = bin.endsWith(".bin") ? envWith(system) : duringInit;
  const { stdout } = await execute("sh", ["-c", `${commands[0]} search alpha`], { cwd: project.path("src"), env });
  expect(stdout).toContain("#alpha");
});
