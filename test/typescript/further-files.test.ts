import { expect, test } from "vitest";
import { edgesIn, expectEdges, Project } from "../support/project.js";

const JOBS = `-- src/jobs/mail.ts --
export default function mail() {}
export function retry() {}
-- src/jobs/mail.test.ts --
export {};
-- src/jobs/nightly/index.ts --
export function sweep() {}
-- src/drafts/fax.ts --
export default function fax() {}
`;

test("a glob, a context and a computed path import the files that fit", () =>
  expectEdges(
    `${JOBS}-- tsconfig.json --
{ "compilerOptions": { "allowJs": true, "paths": { "#app/*": ["./src/*"] } } }
-- src/glob.ts --
export const all = import.meta.glob(["./jobs/**/*.ts", "!**/*.test.ts"]);
// import.meta.glob("./drafts/*.ts")
-- src/rooted.ts --
export const all = [import.meta.glob("/src/drafts/*.{ts,js}"), import.meta.glob("#app/jobs/*/index.ts")];
-- src/context.js --
export const all = require.context("./jobs", false, /(?<!test)\\.ts$/);
-- src/computed.ts --
export const load = (name: string) => [import(\`./jobs/\${name}/index.js\`), import(name), import(\`pkg/\${name}\`)];
-- src/joined.js --
module.exports = (name) => [require(path.join(__dirname, "drafts", name)), require("./jobs/n" + name)];`,
    `imports src/glob.ts -> src/jobs/mail.ts
     imports src/glob.ts -> src/jobs/nightly/index.ts
     imports src/rooted.ts -> src/drafts/fax.ts
     imports src/rooted.ts -> src/jobs/nightly/index.ts
     imports src/context.js -> src/jobs/mail.ts
     imports src/computed.ts -> src/jobs/nightly/index.ts ?
     imports src/joined.js -> src/drafts/fax.ts ?
     imports src/joined.js -> src/jobs/nightly/index.ts ?`,
  ));

test("a filter that backtracks without end takes the whole folder", () =>
  expectEdges(
    `-- all.js --
export const all = require.context("./x", true, /^(.*)*(.*)*Z$/);
-- x/${"a".repeat(60)}.js --
export {};`,
    `imports all.js -> x/${"a".repeat(60)}.js`,
  ));

test("what a glob loads can be reached without its name, as files and exports come and go", async () => {
  const project = new Project(`${JOBS}-- src/jobs/tsconfig.json --
{}
-- src/all.ts --
export const all = import.meta.glob("./jobs/*.ts");
export const texts = import.meta.glob("./drafts/*.ts", { query: "?raw" });`);
  const isReached = async (id: string): Promise<boolean> =>
    (await project.text("relations", id)).includes("without its name at src/all.ts:1");
  await project.graph();
  expect(await isReached("src/jobs/mail.ts#retry")).toBe(true);
  expect(await project.text("relations", "src/drafts/fax.ts#fax")).not.toContain("without its name");
  project.write({ "src/jobs/zip.ts": "export function zip() {}" });
  expect(edgesIn(await project.graph(), "imports")).toContain("imports src/all.ts -> src/jobs/zip.ts");
  project.write({ "src/jobs/zip.ts": "export function zip() {}\nexport function unzip() {}" });
  await project.graph();
  expect(await isReached("src/jobs/zip.ts#unzip")).toBe(true);
  project.write({ "src/jobs/mail.ts": null });
  await project.graph();
  await project.expectEqualToRebuild();
});

const BUTTONS = `-- tsconfig.json --
{ "compilerOptions": { "jsx": "preserve", "paths": { "@/*": ["./*"] } } }
-- button.ios.tsx --
export function Button() { return null; }
export default function Apple() { return null; }
-- button.android.tsx --
export function Button() { return null; }
export default function Robot() { return null; }
-- button.stories.tsx --
export function Button() { return null; }
`;

test("an import reaches the file of each platform that its own file runs on", () =>
  expectEdges(
    `${BUTTONS}-- store/index.ts --
export class Store { save() {} }
-- store/index.web.ts --
export class Store { save() {} }
-- kit.ts --
export { default as Logo } from "./button";
-- all.tsx --
import { Button } from "@/button";
import { Logo } from "./kit";
import type { Store } from "./store";
const a = () => <Button />;
const b = () => <Logo />;
const c = (store: Store) => store.save();
-- one.ios.tsx --
import { Button } from "./button";
const d = () => <Button />;
-- named.tsx --
import { Button } from "./button.ios";
const e = () => <Button />;`,
    `calls all.tsx#a -> button.ios.tsx#Button ?
     calls all.tsx#a -> button.android.tsx#Button ?
     calls all.tsx#b -> button.ios.tsx#Apple ?
     calls all.tsx#b -> button.android.tsx#Robot ?
     calls all.tsx#c -> store/index.ts#Store.save
     calls all.tsx#c -> store/index.web.ts#Store.save ?
     calls one.ios.tsx#d -> button.ios.tsx#Button ?
     calls named.tsx#e -> button.ios.tsx#Button`,
  ));

test("a platform's file that comes, changes or goes is seen by the importers", async () => {
  const project = new Project(`${BUTTONS}-- page.tsx --
import { Button } from "./button";
export const page = () => <Button />;`);
  await project.graph();
  for (const [text, isCalled] of [
    ["export function Other() {}", false],
    ["export function Other() {}\nexport function Button() {}", true],
    [null, false],
  ] as const) {
    project.write({ "button.web.tsx": text });
    const calls = edgesIn(await project.graph(), "calls");
    expect(calls.includes("calls page.tsx#page -> button.web.tsx#Button ?")).toBe(isCalled);
    await project.expectEqualToRebuild();
  }
});
