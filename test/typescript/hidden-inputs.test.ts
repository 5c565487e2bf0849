import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { watchIndexedConfigs } from "../../src/languages/typescript/projects/config-stamps.js";
import { hasChanged } from "../../src/workspace/stamps.js";
import { hashOf } from "../../src/workspace/text.js";
import { edgesIn, filesIn, Project } from "../support/project.js";

const CLASSES = "export class A { go() {} a = 1 }\nexport class B { go() {} b = 1 }";
const goCalls = async (project: Project): Promise<string[]> =>
  edgesIn(await project.graph(), "calls").filter((edge) => edge.endsWith(".go"));

test("types that reach a file without an import of its own stay fresh", async () => {
  const changing = (name: string): string => `-- types/g/index.d.ts --
import { ${name} } from "@/k";
declare global { const service: ${name} }
-- src/j/jsx-runtime.ts --
import { ${name} } from "../k";
export namespace JSX { export interface IntrinsicElements { div: { on?: (event: ${name}) => void } } }
-- src/make.ts --
import { A, B } from "./k";
export function make(): typeof made { const made = new ${name}(); return made; }
-- generated/env.d.ts --
declare const ignored: import("../src/k").${name};
`;
  const project = new Project(`${changing("A")}-- .gitignore --
generated
-- tsconfig.json --
{ "include": ["src"], "compilerOptions": { "typeRoots": ["./types"], "jsx": "react-jsx", "jsxImportSource": "@/j", "paths": { "@/*": ["./src/*"] } } }
-- src/k.ts --
${CLASSES}
-- src/global.ts --
service.go();
-- src/view.tsx --
console.log(<div on={(event) => event.go()} />);
-- src/typeof.ts --
import { make } from "./make"; make().go();
-- src/late.ts --
/// <reference path="../generated/env.d.ts" />
ignored.go(); late.go();`);
  const calls = (name: string): string[] =>
    ["global.ts", "typeof.ts", "view.tsx"].map((file) => `calls src/${file} -> src/k.ts#${name}.go`);
  expect(await goCalls(project)).toEqual(calls("A"));
  const next = filesIn(changing("B"));
  // One at a time, as a change to a global would refresh all the others.
  for (const [path, caller] of [
    ["src/j/jsx-runtime.ts", "view.tsx"],
    ["src/make.ts", "typeof.ts"],
  ] as const) {
    project.write({ [path]: next[path] });
    expect(await goCalls(project)).toContain(`calls src/${caller} -> src/k.ts#B.go`);
  }
  project.write(next);
  expect(await goCalls(project)).toEqual(calls("B"));
  project.write({ "types/late/index.d.ts": 'declare const late: import("@/k").A;' });
  expect(await goCalls(project)).toContain("calls src/late.ts -> src/k.ts#A.go");
  await project.expectEqualToRebuild();
});

test("an ignored config that appears, and a base in a linked package, are noticed", async () => {
  const base = (name: string): string => `{ "compilerOptions": { "paths": { "@x": ["../${name}.ts"] } } }`;
  const project = new Project({
    ".gitignore": "tsconfig.json",
    "cfg/package.json": '{ "name": "cfg" }',
    "cfg/base.json": base("a"),
    "a.ts": "export function f() {}",
    "b.ts": "export function f() {}",
    "u.ts": 'import { f } from "@x"; f();',
  });
  mkdirSync(project.path("node_modules"));
  symlinkSync(project.path("cfg"), project.path("node_modules/cfg"));
  expect(edgesIn(await project.graph(), "calls")).toEqual([]);
  project.write({ "tsconfig.json": '{ "extends": "cfg/base.json" }' });
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls u.ts -> a.ts#f"]);
  project.write({ "cfg/base.json": base("b") });
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls u.ts -> b.ts#f"]);
});

test("a config that differs from the index while it is read is stamped, so that changing back shows", () => {
  const project = new Project({ "steady.json": "a", "early.json": "other", "during.json": "a" });
  const hashes = new Map(["steady.json", "early.json", "during.json"].map((path) => [path, hashOf("a")]));
  const drifted = watchIndexedConfigs(project.root, hashes);
  project.write({ "during.json": "other" });
  const stamps = drifted();
  expect(Object.keys(stamps)).toEqual([project.path("early.json"), project.path("during.json")]);
  project.write({ "early.json": "a", "during.json": "a" });
  expect(hasChanged(stamps)).toBe(true);
});
