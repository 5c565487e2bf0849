import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, filesIn, Project } from "../support/project.js";
import { eventually, idsOf, serve } from "../support/server.js";

const USES = filesIn(`
-- tsconfig.json --
{ "compilerOptions": { "module": "esnext", "moduleResolution": "bundler" } }
-- z/tax.ts --
export default function withTax(net: number): number { return net; }
export { withTax };
export const taxed = withTax;
export class Cart { constructor() {} }
export class GiftCart extends Cart {}
-- z/barrel.ts --
export { withTax as gross } from "./tax";
-- z/named.ts --
import { withTax } from "./tax";
export function byName(): number { return withTax(1); }
-- z/renamed.ts --
import { gross } from "./barrel";
export function byAlias(): number { return gross(1); }
-- z/default.ts --
import total from "./tax";
export function byDefault(): number { return total(1); }
-- z/all.ts --
export * from "./tax";
-- z/held.ts --
import { taxed } from "./all";
export function byHolder(): number { return taxed(1); }
-- z/gift.ts --
import { GiftCart } from "./all";
export function byHeir(): void { new GiftCart(); }
-- z/namesake.ts --
export function other(withTax: () => void): void { withTax(); }
`);
const CALLERS = ["z/default.ts#byDefault", "z/held.ts#byHolder", "z/named.ts#byName", "z/renamed.ts#byAlias"];

/** The files that are asked about come last, and in the middle of the queue, so no engine meets them by chance. */
function largeProject() {
  const filler = (_, at) => [
    `${at % 2 ? "a" : "zz"}/file${at}.ts`,
    Array.from({ length: 8 }, (_, n) => `export function f${n}(): number { return f${(n + 1) % 8}(); }`).join("\n"),
  ];
  return new Project({ ...Object.fromEntries(Array.from({ length: 2400 }, filler)), ...USES });
}

const finished = (project) => eventually(async () => expect((await project.json("status")).indexing).toBe(false));

describe("on a large project with no index", () => {
  test("a server gives the callers of a name before the rest is indexed, and does not call them certain", async () => {
    const project = largeProject();
    const server = await serve(project);
    let reply;
    await eventually(async () => {
      reply = await server.json("relations", { symbol: "withTax" });
      expect(reply.note).toMatch(/files that hold this name are resolved/);
    });
    expect(reply).toMatchObject({ indexing: true, callers_certain: false });
    expect(idsOf(reply.callers)).toEqual(CALLERS);
    expect(idsOf((await server.settled("relations", { symbol: "withTax" })).callers)).toEqual(CALLERS);
    await project.expectEqualToRebuild();
  });

  test("a command answers first and leaves the rest to a process that finishes it", async () => {
    const project = largeProject();
    const reply = await project.json("relations", "z/tax.ts#Cart.constructor");
    expect(reply.indexing).toBe(true);
    expect(idsOf(reply.callers)).toEqual(["z/gift.ts#byHeir"]);
    // Another process is the writer by now, or will be.
    expect(idsOf((await project.json("relations", "withTax")).callers)).toEqual(CALLERS);
    await finished(project);
    await project.expectEqualToRebuild();
  });

  test("an index that is removed meanwhile stays removed", async () => {
    const project = largeProject();
    expect((await project.json("info", "withTax")).indexing).toBe(true);
    await project.text("remove", "--purge-db");
    await project.text("sync", "--in-background");
    expect(existsSync(project.path(".truegraph"))).toBe(false);
  });
});

test("a small project gets its whole answer at once", async () => {
  const reply = await new Project(USES).json("relations", "withTax");
  expect(reply.indexing).toBe(false);
  expect(idsOf(reply.callers)).toEqual(CALLERS);
});

const hasScript = spawnSync("script", ["--version"]).status === 0;

test.skipIf(!hasScript && !process.env.CI)(
  "on a terminal, init configures the agents and Enter ends the wait",
  async () => {
    const project = largeProject();
    const env = { ...project.env, NODE: process.execPath, CLI, ROOT: project.root };
    const terminal = spawn("script", ["-qec", '"$NODE" "$CLI" init --root "$ROOT" --agent claude_code', "/dev/null"], {
      env,
    });
    const ended = once(terminal, "close");
    let screen = "";
    terminal.stdout.setEncoding("utf8").on("data", (text) => {
      screen += text;
      if (text.includes("Press Enter")) terminal.stdin.write("\n");
    });
    expect(await ended).toEqual([0, null]);
    expect(screen).toMatch(/\.mcp\.json[\s\S]*Press Enter[\s\S]*goes on in the background/);
    await finished(project);
    expect(idsOf((await project.json("relations", "withTax")).callers)).toEqual(CALLERS);
  },
);
