import { expect, test } from "vitest";
import { edgesIn, Project } from "../support/project.js";

const BRANCHES = ["browser", "esm", "cjs", "other"];
const map = (folder, extension) => ({
  browser: `./${folder}/browser.${extension}`,
  node: { import: `./${folder}/esm.${extension}`, require: `./${folder}/cjs.${extension}` },
  default: `./${folder}/other.${extension}`,
});
const branchesIn = (folder) =>
  Object.fromEntries(BRANCHES.map((name) => [`${folder}/src/${name}.ts`, "export function f() {}"]));
const LIBRARY = {
  "package.json": '{ "workspaces": ["*"] }',
  "lib/package.json": JSON.stringify({
    name: "lib",
    exports: { ".": map("src", "ts"), "./built": { ...map("dist", "js"), worker: "./src/other.ts" } },
  }),
  ...branchesIn("lib"),
};
const using = (specifier) => `import { f } from "${specifier}";\nexport function g() { f(); }`;
const config = (compilerOptions) => JSON.stringify({ compilerOptions });

test("exports and imports follow the conditions of each importer's tsconfig", async () => {
  const APPS = [
    [{ module: "esnext", moduleResolution: "bundler", customConditions: ["browser"] }, "module", "browser"],
    [{ module: "esnext", moduleResolution: "bundler" }, "module", "other"],
    [{ module: "preserve" }, undefined, "other"],
    [{ module: "nodenext" }, "module", "esm"],
    [{ module: "nodenext" }, undefined, "cjs"],
    [{ module: "commonjs", moduleResolution: "node" }, undefined, "cjs"],
    [{}, undefined, "esm"],
  ];
  const project = new Project(LIBRARY);
  const expected = APPS.flatMap(([options, type, branch], at) => {
    const app = `app${at}`;
    project.write({
      [`${app}/package.json`]: JSON.stringify({ name: app, type, imports: { "#own": map("src", "ts") } }),
      [`${app}/tsconfig.json`]: config(options),
      [`${app}/source.ts`]: using("lib"),
      [`${app}/built.ts`]: using("lib/built"),
      [`${app}/own.ts`]: using("#own"),
      ...branchesIn(app),
    });
    return Object.entries({ source: "lib", built: "lib", own: app }).map(
      ([file, owner]) => `calls ${app}/${file}.ts#g -> ${owner}/src/${branch}.ts#f`,
    );
  });
  expect(edgesIn(await project.graph(), "calls")).toEqual(expected.sort());
});

test("in one folder, each file gets the branch for its way of loading, and follows an edit of the config", async () => {
  const project = new Project({
    ...LIBRARY,
    "app/package.json": '{ "name": "app" }',
    "app/tsconfig.json": config({ module: "nodenext" }),
    "app/a.ts": using("lib"),
    "app/b.mts": using("lib"),
    "app/c.cts": using("lib"),
    "app/d.ts": 'export async function g() { (await import("lib")).f(); }',
  });
  const branches = async () => edgesIn(await project.graph(), "calls").map((edge) => edge.match(/src\/(\w+)/)[1]);
  expect(await branches()).toEqual(["cjs", "esm", "cjs", "esm"]);
  project.write({ "app/package.json": '{ "name": "app", "type": "module" }' });
  expect(await branches()).toEqual(["esm", "esm", "cjs", "esm"]);
  project.write({ "app/tsconfig.json": config({ module: "preserve" }) });
  expect(await branches()).toEqual(["other", "other", "other", "other"]);
  await project.expectEqualToRebuild();
});

test("where the conditions select no branch, the choice of one is a guess", async () => {
  const project = new Project({
    ...LIBRARY,
    "lib/package.json": '{ "name": "lib", "exports": { "browser": "./src/browser.ts", "node": "./src/esm.ts" } }',
    "app/tsconfig.json": config({ module: "preserve" }),
    "app/a.ts": using("lib"),
  });
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls app/a.ts#g -> lib/src/browser.ts#f ?"]);
});
