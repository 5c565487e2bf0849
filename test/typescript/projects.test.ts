import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { edgesIn, expectEdges, Project } from "../support/project.js";

test("a solution-style config is followed, and what it leaves out is still indexed", () =>
  expectEdges(
    `-- tsconfig.json --
{ "files": [], "references": [{ "path": "./config/app.json" }] }
-- config/app.json --
{ "include": ["../src"], "compilerOptions": { "paths": { "~/*": ["../src/*"] } } }
-- src/a.ts --
export function a() {}
-- src/b.ts --
import { a } from "~/a";
a();
-- tools/c.mjs --
import { a } from "../src/a.js";
a();`,
    `calls src/b.ts -> src/a.ts#a
     calls tools/c.mjs -> src/a.ts#a`,
  ));

test("baseUrl and paths work from an old config that extends a missing package", async () => {
  const project = new Project(`-- base.json --
{ "compilerOptions": { "baseUrl": "src", "paths": { "@db": ["storage/db"] } } }
-- tsconfig.json --
\uFEFF{
  "extends": ["@absent/tsconfig", "./base"], // A comment.
  "compilerOptions": { "target": "es5", "module": "amd", "moduleResolution": "node", },
}
-- src/storage/db.ts --
export function query() {}
export function close() {}
-- src/app.ts --
import { query } from "@db";
import { close } from "storage/db";
query(); close();`);
  expect(edgesIn(await project.graph(), "calls")).toEqual([
    "calls src/app.ts -> src/storage/db.ts#close",
    "calls src/app.ts -> src/storage/db.ts#query",
  ]);
  const status = await project.json("status");
  expect(status.languages).toMatchObject([{ language: "typescript", status: "ok" }]);
  expect(status.config_warnings).toEqual([expect.stringMatching(/^tsconfig.json:2: .*@absent\/tsconfig/)]);
});

test("a config that does not parse costs nothing but a warning", async () => {
  const project = new Project({
    "tsconfig.json": '{ "compilerOptions": { ',
    "package.json": "{ oops",
    "a.ts": "export function a() { a(); }",
  });
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls a.ts#a -> a.ts#a"]);
  expect((await project.json("status")).config_warnings[0]).toMatch(/^tsconfig.json:1: /);
});

const WORKSPACE = `-- packages/core/package.json --
{ "name": "@x/core", "exports": { ".": { "types": "./dist/esm/index.d.ts", "import": "./dist/esm/index.js" }, "./tools/*": "./dist/esm/tools/*.js" } }
-- packages/core/tsconfig.json --
{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
-- packages/core/src/index.ts --
import { Store } from "@/store";
export const open = () => new Store();
-- packages/core/src/store.ts --
export class Store { save() {} }
-- packages/core/src/tools/ids.ts --
export function newId() {}
-- packages/app/package.json --
{ "name": "@x/app", "imports": { "#store": "./build/store.js" }, "dependencies": { "@x/core": "*", "left-pad": "1" } }
-- packages/app/tsconfig.json --
{ "compilerOptions": { "paths": { "@/*": ["./code/*"] }, "rootDir": "code", "outDir": "build" } }
-- packages/app/code/store.ts --
export class Store { save() {} }
-- packages/app/code/main.ts --
import { open } from "@x/core";
import { newId } from "@x/core/tools/ids";
import { Store } from "#store";
import pad from "left-pad";
open().save(); newId(); new Store(); pad();
-- fixtures/left-pad/package.json --
{ "name": "left-pad" }
-- fixtures/left-pad/index.js --
export default function pad() {}
`;
const WORKSPACE_CALLS = `calls packages/app/code/main.ts -> packages/core/src/index.ts#open
  calls packages/app/code/main.ts -> packages/core/src/store.ts#Store.save
  calls packages/app/code/main.ts -> packages/core/src/tools/ids.ts#newId
  calls packages/app/code/main.ts -> packages/app/code/store.ts#Store
  calls packages/core/src/index.ts#open -> packages/core/src/store.ts#Store`;

test.each([
  ["npm", '-- package.json --\n{ "workspaces": ["packages/*"] }\n'],
  ["yarn", '-- package.json --\n{ "workspaces": { "packages": ["./packages/**"] } }\n'],
  [
    "pnpm",
    "-- pnpm-workspace.yaml --\npackages:\n  - 'packages/*' # all\n-- .gitignore --\npackages/core/package.json\n",
  ],
])("a workspace of %s resolves to its sources, neither installed nor built", (_, manifest) =>
  expectEdges(manifest + WORKSPACE, WORKSPACE_CALLS),
);

test("installing and building a workspace changes nothing", async () => {
  const project = new Project(`-- package.json --\n{ "workspaces": ["packages/*"] }\n${WORKSPACE}`);
  const before = await project.graph();
  project.write({ "packages/core/dist/esm/index.d.ts": "export declare const open: () => { save(): void };" });
  mkdirSync(project.path("node_modules/@x"), { recursive: true });
  symlinkSync(project.path("packages/core"), project.path("node_modules/@x/core"));
  expect(await project.graph()).toEqual(before);
});

test("types flow through a dependency once it is installed, and its code never runs", async () => {
  const project = new Project(`-- package.json --
{ "dependencies": { "wrap": "1" } }
-- tsconfig.json --
{ "compilerOptions": { "plugins": [{ "name": "wrap" }] } }
-- a.ts --
import { wrap } from "wrap";
class Job { run() {} }
export const go = () => wrap(new Job()).run();`);
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls a.ts#go -> a.ts#Job"]);
  project.write({
    "node_modules/wrap/index.d.ts": "export function wrap<T>(value: T): T;",
    "node_modules/wrap/index.js": 'require("fs").writeFileSync(__dirname + "/ran", "")',
  });
  expect(edgesIn(await project.graph(), "calls")).toEqual([
    "calls a.ts#go -> a.ts#Job",
    "calls a.ts#go -> a.ts#Job.run",
  ]);
  expect(existsSync(project.path("node_modules/wrap/ran"))).toBe(false);
});

test("every form of import is an edge between files", () =>
  expectEdges(
    `-- a.ts --
/// <reference path="ref.d.ts" />
import "./effect.mjs";
import type { T } from "./folder";
export * from "./star.cjs";
import old = require("./old");
const lazy = import(/* chunk */ "./lazy.jsx");
type U = import("./typed").U;
import "./style.css";
const text = 'import "./unused"';
-- ref.d.ts --
-- effect.mts --
-- folder/index.tsx --
-- star.cts --
-- old.js --
-- lazy.jsx --
-- typed.d.ts --
-- unused.ts --
`,
    ["ref.d.ts", "effect.mts", "folder/index.tsx", "star.cts", "old.js", "lazy.jsx", "typed.d.ts"]
      .map((path) => `imports a.ts -> ${path}`)
      .join("\n"),
  ));

test("a bundler's alias is guessed where one source fits, and only the edges that rest on it say so", async () => {
  const project = new Project(`-- src/lib/m.ts --
export class Modal { open() {} }
-- src/barrel.ts --
import { Modal } from "$lib/m";
export const make = () => new Modal();
-- src/twice.ts --
export function twice() {}
-- twice.ts --
export function twice() {}
-- src/app.ts --
import { make } from "./barrel";
import { twice } from "@/twice";
make().open(); twice();`);
  const edges = (mark: string): string[] => [
    "calls src/app.ts -> src/barrel.ts#make",
    `calls src/app.ts -> src/lib/m.ts#Modal.open${mark}`,
    `calls src/barrel.ts#make -> src/lib/m.ts#Modal${mark}`,
    "imports src/app.ts -> src/barrel.ts",
    `imports src/barrel.ts -> src/lib/m.ts${mark}`,
  ];
  expect(edgesIn(await project.graph(), "calls", "imports")).toEqual(edges(" ?"));
  project.write({ "tsconfig.json": '{ "compilerOptions": { "paths": { "$lib/*": ["./src/lib/*"] } } }' });
  expect(edgesIn(await project.graph(), "calls", "imports")).toEqual(edges(""));
});
