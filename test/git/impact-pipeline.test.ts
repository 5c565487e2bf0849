import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, execute } from "../support/project.js";
import { GitProject } from "./repository.js";

const NAMES = ["-rf", "@args", "plain", "é[id]", "two words", "it's", 'say "hi"', "tab\there", "$(id) *;", " lead"];
const files = NAMES.map((name) => `${name}.test.ts`).sort();
const operands = files.map((file) => file.replace(/^[-@]/, "./$&"));

const project = new GitProject({
  "tax.ts": "export const rate = 1;\n",
  ...Object.fromEntries(files.map((file) => [file, 'import { rate } from "./tax";\nconsole.log(rate);\n'])),
});
project.commit("Start");
project.plain("update-ref", "refs/remotes/origin/main", "HEAD");

/** Runs a pipeline that ends in `npx vitest run`, and gives what the runner printed: its arguments. */
async function run(pipeline) {
  const script = `truegraph() { "$NODE" "$CLI" "$@"; }\n${pipeline.replace("npx vitest run", "printf '<%s>'")}`;
  const env = { ...project.env, NODE: process.execPath, CLI };
  const { status, stdout, stderr } = await execute("bash", ["-o", "pipefail", "-c", script], {
    cwd: project.root,
    env,
  });
  expect(status, stderr).toBe(0);
  return stdout;
}

test.each([
  readFileSync(new URL("../../docs/git.md", import.meta.url), "utf8").match(/^truegraph impact .*xargs.*$/m)[0],
  "truegraph impact --tests --null | xargs -0 -r npx vitest run",
])("each test is one argument and no flag, and no test is no run: %s", async (pipeline) => {
  project.discardChanges();
  expect(await run(pipeline)).toBe("");
  project.edit("tax.ts", "1", "2");
  expect(await run(pipeline)).toBe(operands.map((file) => `<${file}>`).join(""));
});

test("ordinary names are printed as they are, and --null needs --tests", async () => {
  project.write({ "tax.ts": "export const rate = 3;\n" });
  expect((await project.text("impact", "--tests")).split("\n")).toEqual(
    expect.arrayContaining(["plain.test.ts", "é[id].test.ts"]),
  );
  expect(await project.run("impact", "--null")).toMatchObject({ status: 2, stdout: "" });
});
