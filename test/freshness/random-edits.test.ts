import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Project, rowsOf } from "../support/project.js";
import { serve } from "../support/server.js";

// A longer hunt: EDIT_SEED=7 EDIT_RUNS=20 npx vitest run random-edits
const seed = Number(process.env.EDIT_SEED ?? 20);
const numRuns = Number(process.env.EDIT_RUNS ?? 1);
const STEPS = 20;

const MODULES = ["a", "b", "lib/c", "lib/d", "lib/e/index"];
const relative = (from, to) => `./${posix.relative(posix.dirname(from), to).replace(/\/?index$/, "") || "."}`;

/** Each variant exports `make`, in a way that decides where its importers' calls of `run` go. */
const VARIANTS = [
  () => "class One { run() {} }\nexport function make() { return new One(); }",
  () => "class One { run() {} }\nclass Two { run() {} }\nexport function make() { return new Two(); }",
  () => "export const make = () => ({ run() {} });",
  () => "export const other = { run() {} };\nexport const make = () => ({ run() {} });",
  (other) => `export * from "${other}";`,
  (other) => `import { make as inner } from "${other}";\nexport const make = inner;\ninner().run();`,
  (other) => `import * as all from "${other}";\nexport function make() { all.make().run(); return all.make(); }`,
  (other) =>
    `import { make as inner } from "${other}";\nexport const make = () => inner();\nexport function use() { make().run(); }`,
  () => 'import { make as inner } from "@alias";\nexport const make = () => inner();\nmake().run();',
  () => 'import { make as inner } from "kit";\nexport const make = () => inner();\nmake().run();',
  () => "export const make = () => shared();\nmake().run();",
  () => "function shared() { return { run() {} }; }\nshared().run();",
  (other) => `const { make } = require("${other}");\nmake().run();\nmodule.exports = { make };`,
  () => "export function make( { return",
  () => "",
];

const module = fc.constantFrom(...MODULES);
const extension = fc.constantFrom(".ts", ".ts", ".ts", ".js");
const write = fc
  .tuple(module, extension, fc.nat(VARIANTS.length - 1), module)
  .map(([name, ending, variant, other]) => ({
    write: { [name + ending]: VARIANTS[variant](relative(name, other)) },
  }));
const writing = (path, ...contents) => fc.constantFrom(...contents).map((content) => ({ write: { [path]: content } }));
const configs = MODULES.map((name) => JSON.stringify({ compilerOptions: { paths: { "@alias": [`./${name}`] } } }));
const edit = fc.oneof(
  { weight: 10, arbitrary: write },
  { weight: 2, arbitrary: fc.tuple(module, extension).map(([name, ending]) => ({ write: { [name + ending]: null } })) },
  { weight: 2, arbitrary: fc.tuple(module, module).map(([from, to]) => ({ rename: [`${from}.ts`, `${to}.ts`] })) },
  { weight: 2, arbitrary: module.map((name) => ({ comment: `${name}.ts` })) },
  { weight: 2, arbitrary: writing("tsconfig.json", null, ...configs) },
  writing("lib/tsconfig.json", null, "{}", '{ "files": ["c.ts"] }'),
  writing(
    "lib/package.json",
    null,
    '{ "name": "kit", "main": "c.js" }',
    '{ "name": "kit", "exports": "./d.js", "type": "module" }',
  ),
  writing(".gitignore", null, "lib/e/", "b.*"),
  writing(
    "env.d.ts",
    null,
    "declare function shared(): { run(): void };",
    'declare function shared(): ReturnType<typeof import("./a").make>;',
  ),
  writing("lib/e", null),
);

function apply(project, { write, rename, comment }) {
  if (write) project.write(write);
  if (comment && existsSync(project.path(comment)))
    project.write({ [comment]: `// A note.\n${project.read(comment)}` });
  if (rename && existsSync(project.path(rename[0]))) {
    mkdirSync(dirname(project.path(rename[1])), { recursive: true });
    renameSync(project.path(rename[0]), project.path(rename[1]));
  }
}

test("after any sequence of edits, a warm server's graph and sync's equal a rebuild's", {
  timeout: 200_000 * numRuns,
}, async () => {
  const steps = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: STEPS, maxLength: STEPS });
  const graphs = new Set();
  await fc.assert(
    fc.asyncProperty(steps, async (sequence) => {
      const project = new Project({
        "package.json": '{ "workspaces": ["lib"] }',
        ...Object.fromEntries(MODULES.map((name) => [`${name}.ts`, VARIANTS[0]()])),
        ...Object.fromEntries(
          MODULES.map((name, at) => [`use${at}.ts`, `import { make } from "./${name}";\nmake().run();`]),
        ),
      });
      const synced = ["--db", `${project.scratch}/synced.db`];
      const server = await serve(project);
      await server.settled();
      for (const [at, edits] of sequence.entries()) {
        for (const each of edits) apply(project, each);
        const [rebuilt] = await Promise.all([
          project.rebuiltExport(),
          server.settled(),
          project.text("sync", ...synced),
        ]);
        expect(await project.text("export"), `the server after step ${at}`).toBe(rebuilt);
        expect(await project.text("export", ...synced), `sync after step ${at}`).toBe(rebuilt);
        graphs.add(JSON.stringify(rowsOf(rebuilt).filter((row) => row.kind === "calls" && row.from.startsWith("use"))));
      }
      await server.client.close();
    }),
    { seed, numRuns, endOnFailure: true },
  );
  // The edits must keep moving the calls of files that were never touched, or the equality would prove little.
  expect(graphs.size).toBeGreaterThan(STEPS / 3);
});
