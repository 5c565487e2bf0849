import { renameSync, statSync, utimesSync } from "node:fs";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { keepTwoIndexes } from "../support/edit-sequences.js";
import { edgesIn, Project } from "../support/project.js";

const CHAIN = `-- engines.ts --
export class Steam { start(): void {} }
export class Diesel { start(): void {} }
-- choose.ts --
import { Diesel, Steam } from "./engines";
export function choose() { return new Steam(); }
export function sealed(): number { return 1; }
-- train.ts --
import { choose } from "./choose";
export const train = { engine: choose() };
-- barrel.ts --
export * from "./train";
-- app.ts --
import { train } from "./barrel";
export function go() { train.engine.start(); }
-- apart.ts --
export const apart = 1;
`;
const STEAM = "calls app.ts#go -> engines.ts#Steam.start";
const DIESEL = "calls app.ts#go -> engines.ts#Diesel.start";

describe("through sync and through a warm server", () => {
  /** Gives a function that makes a change and returns the calls, having checked both graphs against a rebuild. */
  async function start(files) {
    const project = new Project(files);
    const indexes = await keepTwoIndexes(project);
    onTestFinished(indexes.close);
    const after = async (change) => {
      await (typeof change === "function" ? change() : project.write(change));
      return edgesIn(await indexes.expectFresh(inspect(change)), "calls");
    };
    return { project, after };
  }

  test("an inferred type moves a call three files away, and a half-typed file breaks nothing for good", async () => {
    const { project, after } = await start(CHAIN);
    const diesel = project.read("choose.ts").replace("new Steam", "new Diesel");
    expect(await after({ "choose.ts": diesel })).toContain(DIESEL);
    expect(await after({ "engines.ts": `/** Engines. */\n\n${project.read("engines.ts")}` })).toContain(DIESEL);
    expect(await after({ "choose.ts": "export function choose( {" })).not.toContain(DIESEL);
    expect(await after({ "choose.ts": diesel })).toContain(DIESEL);
  });

  test("an unchanged importer follows files, exports, configs and ignore rules", async () => {
    const config = (target) => JSON.stringify({ compilerOptions: { paths: { "@log": [target] } } });
    const { project, after } = await start({
      "tsconfig.json": config("./lib/a"),
      "app.ts": 'import { log } from "@log";\nlog();',
    });
    expect(await after({ "lib/a.js": "export function log() {}" })).toEqual(["calls app.ts -> lib/a.js#log"]);
    expect(await after({ "lib/a.ts": "export function log() {}" })).toEqual(["calls app.ts -> lib/a.ts#log"]);
    expect(await after(() => renameSync(project.path("lib"), project.path("tools")))).toEqual([]);
    expect(await after({ "tsconfig.json": config("./tools/a") })).toEqual(["calls app.ts -> tools/a.ts#log"]);
    expect(await after({ ".gitignore": "tools/" })).toEqual([]);
    expect(await after({ ".gitignore": null })).toEqual(["calls app.ts -> tools/a.ts#log"]);
    expect(await after({ "truegraph.json": '{ "exclude": ["tools"] }' })).toEqual([]);
  });

  test("a workspace package's entry moves", async () => {
    const { after } = await start({
      "package.json": '{ "workspaces": ["kit"] }',
      "kit/package.json": '{ "name": "kit", "main": "old.js" }',
      "kit/old.js": "export function use() {}",
      "kit/new.js": "export function use() {}",
      "app.ts": 'import { use } from "kit";\nuse();',
    });
    expect(await after({ "kit/package.json": '{ "name": "kit", "main": "new.js" }' })).toEqual([
      "calls app.ts -> kit/new.js#use",
    ]);
  });

  test("globals reach files that import nothing, also when another file's import brings them in", async () => {
    const { after } = await start({
      "app/tsconfig.json": "{}",
      "app/main.ts": "export const main = () => track();",
      "app/setup.ts": "export {};",
      "shared/tsconfig.json": "{}",
      "shared/tracking.ts": "export {};\ndeclare global { function track(): void }",
    });
    expect(await after({ "app/env.d.ts": "declare function track(): void;" })).toEqual([
      "calls app/main.ts#main -> app/env.d.ts#track",
    ]);
    expect(await after({ "app/env.d.ts": null })).toEqual([]);
    expect(await after({ "app/setup.ts": 'import "../shared/tracking";' })).toEqual([
      "calls app/main.ts#main -> shared/tracking.ts#track",
    ]);
    expect(await after({ "app/setup.ts": null })).toEqual([]);
  });

  test("an atomic save that keeps size and time, and a branch switch", async () => {
    const { project, after } = await start(CHAIN.replace("new Steam()", "new Steam ()"));
    await project.git("init", "-b", "steam");
    await project.git("add", ".");
    await project.git("commit", "-m", "Steam");
    await project.git("switch", "-c", "diesel");
    const { atime, mtime } = statSync(project.path("choose.ts"));
    const saved = await after(() => {
      project.write({
        "choose.ts.tmp": project.read("choose.ts").replace("new Steam ", "new Diesel"),
        "extra/new.ts": "",
      });
      utimesSync(project.path("choose.ts.tmp"), atime, mtime);
      renameSync(project.path("choose.ts.tmp"), project.path("choose.ts"));
    });
    expect(saved).toContain(DIESEL);
    await project.git("add", ".");
    await project.git("commit", "-m", "Diesel");
    expect(await after(() => project.git("switch", "steam"))).toContain(STEAM);
  });
});

test("an edit resolves only the files that it can affect", async () => {
  const project = new Project(CHAIN);
  const resolvedAfter = async (from, to) => {
    project.write({ "choose.ts": project.read("choose.ts").replace(from, to) });
    return (await project.json("sync")).resolved_files;
  };
  expect((await project.json("sync")).resolved_files).toBe(6);
  expect(await resolvedAfter("nothing", "")).toBe(0);
  expect(await resolvedAfter("return 1;", "function inner() { return choose(); }\n return 2;")).toBe(1);
  expect(
    await resolvedAfter("export function sealed", "/** A comment. */\n// And another.\nexport function sealed"),
  ).toBe(1);
  expect(await resolvedAfter("import {", "// A header.\nimport {")).toBe(1);
  expect(await resolvedAfter("new Steam", "new Diesel")).toBe(4);
  await project.expectEqualToRebuild();
});

test.each([
  ["a constructor", "lib.ts", "export class Box { item; constructor() { this.item = new A(); } }"],
  ["a JSDoc type", "lib.js", "export class Box {\n/** @type {A} */\nitem; }"],
])("%s is surface", async (_, path, box) => {
  const classes = "class A { use() {} }\nclass B { use() {} }\n";
  const project = new Project({
    [path]: classes + box,
    "app.ts": 'import { Box } from "./lib";\nexport const f = (box: Box) => box.item.use();',
  });
  await project.text("sync");
  project.write({ [path]: classes + box.replace("A", "B") });
  expect(edgesIn(await project.graph(), "calls")).toContain(`calls app.ts#f -> ${path}#B.use`);
});
