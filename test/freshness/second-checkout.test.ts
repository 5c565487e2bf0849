import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { edgesIn, Project } from "../support/project.js";

const FILES = `
-- .gitignore --
node_modules
-- tsconfig.json --
{ "compilerOptions": { "module": "esnext", "moduleResolution": "bundler", "paths": { "@/*": ["./src/*"] } } }
-- src/cart.ts --
export class Cart { total(): number { return 1; } }
-- src/page.ts --
import { Cart } from "@/cart";
import { wrap } from "kit";
export function show(): number { return wrap(new Cart()).total(); }
-- src/other.ts --
export function other(): void {}
-- jobs/run.py --
def run(): ...
`;

const KIT = {
  "node_modules/.package-lock.json": '{ "packages": { "node_modules/kit": { "version": "1.0.0" } } }',
  "node_modules/kit/package.json": '{ "name": "kit", "types": "index.d.ts" }',
  "node_modules/kit/index.d.ts": "export function wrap<T>(value: T): T;",
};
const THROUGH_KIT = "calls src/page.ts#show -> src/cart.ts#Cart.total";

async function indexed(files = {}) {
  const main = new Project(FILES);
  main.write(files);
  await main.git("init");
  await main.git("add", ".");
  await main.git("commit", "-m", "Start");
  await main.text("sync");
  return main;
}

async function worktreeOf(main) {
  const worktree = new Project();
  await main.git("worktree", "add", "--detach", worktree.root);
  return worktree;
}

test("a new worktree resolves only what differs from its sibling, and leaves the sibling's index as it was", async () => {
  const main = await indexed({ ...KIT });
  const before = await main.text("export");
  const worktree = await worktreeOf(main);
  worktree.write({ ...KIT, "src/other.ts": "export function other(): void { other(); }\n" });
  expect(await worktree.json("sync")).toMatchObject({ changed_files: 1, resolved_files: 1 });
  await worktree.expectEqualToRebuild();
  expect(edgesIn(await worktree.graph(), "calls")).toContain(THROUGH_KIT);
  expect(await main.text("export")).toBe(before);
});

test("a worktree in which other dependencies are installed keeps no edge that rests on its sibling's", async () => {
  const main = await indexed(KIT);
  const bare = await worktreeOf(main);
  expect(edgesIn(await bare.graph(), "calls")).not.toContain(THROUGH_KIT);
  await bare.expectEqualToRebuild();

  const upgraded = await worktreeOf(main);
  upgraded.write({
    ...KIT,
    "node_modules/.package-lock.json": KIT["node_modules/.package-lock.json"].replace("1.0.0", "2.0.0"),
    "node_modules/kit/index.d.ts": "export function wrap(value: unknown): { total(): number };",
  });
  expect(edgesIn(await upgraded.graph(), "calls")).not.toContain(THROUGH_KIT);
  await upgraded.expectEqualToRebuild();
});

test("an index that is restored from a cache into another folder follows that folder's installs", async () => {
  const main = await indexed();
  const restored = new Project(FILES);
  cpSync(main.path(".truegraph"), restored.path(".truegraph"), { recursive: true });
  expect(await restored.json("sync")).toMatchObject({ changed_files: 0, resolved_files: 0 });
  restored.write(KIT);
  expect(edgesIn(await restored.graph(), "calls")).toContain(THROUGH_KIT);
});

test("a sibling's damaged index is passed over, and reindex takes nothing from a sound one", async () => {
  const main = await indexed();
  expect((await (await worktreeOf(main)).json("reindex", "--db", join(main.scratch, "x.db"))).resolved_files).toBe(4);
  writeFileSync(main.db, "no database");
  const worktree = await worktreeOf(main);
  expect((await worktree.json("sync")).resolved_files).toBe(4);
});
