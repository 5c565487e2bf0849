import { posix } from "node:path";
import fc from "fast-check";
import { test } from "vitest";
import { expectFreshAfterEdits, HUNT, writing } from "../support/edit-sequences.js";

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
  (other) => `import * as all from "${other}";\nexport const make = () => Object.values(all)[0]();\nmake().run();`,
  () => "export const make = () => ({ run() {} });\nexport const more = () => ({ run() {}, more: 1 });",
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

test("after any sequence of edits, a warm server's graph and sync's equal a rebuild's", HUNT, () =>
  expectFreshAfterEdits({
    files: {
      "package.json": '{ "workspaces": ["lib"] }',
      ...Object.fromEntries(MODULES.map((name) => [`${name}.ts`, VARIANTS[0]()])),
      ...Object.fromEntries(
        MODULES.map((name, at) => [`use${at}.ts`, `import { make } from "./${name}";\nmake().run();`]),
      ),
    },
    edit,
    steps: 14,
  }),
);
