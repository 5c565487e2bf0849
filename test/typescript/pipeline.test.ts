import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { API } from "typescript/sync";
import { expect, onTestFinished, test } from "vitest";
import { TypeScriptAnalyzer } from "../../src/languages/typescript/analyzer.js";
import { post } from "../../src/languages/typescript/programs/posting.js";
import { hashOf } from "../../src/workspace/text.js";

test("a posted request keeps its answer or its error while the host idles or asks something else", async () => {
  const api = new API({ cwd: process.cwd() });
  onTestFinished(() => api.close());
  const { channel } = api.client;
  const chores = [];
  const refused = post(channel, "noSuchMethod", {}, () => chores.push(1));
  const echoed = post(channel, "echo", { word: "first" }, () => chores.push(2));
  await pause(100);
  expect(channel.requestSync("echo", "second")).toBe("second");
  expect(chores).toEqual([1, 2]);
  expect(echoed()).toEqual({ word: "first" });
  expect(refused).toThrow("noSuchMethod");
});

test("files that change after they were begun ahead are analysed as they are now", () => {
  const root = mkdtempSync(join(tmpdir(), "truegraph-"));
  const analyzer = new TypeScriptAnalyzer(root);
  onTestFinished(() => {
    analyzer.api.close();
    rmSync(root, { recursive: true, maxRetries: 3 });
  });
  const write = (files, newLayout) => {
    for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
    const sources = new Map(Object.entries(files).map(([path, text]) => [path, hashOf(text)]));
    analyzer.apply({ sources, configs: new Map(), newLayout, provides: new Map() });
  };
  const caller = (name) => `import { ${name} } from "./c"; export const b = () => ${name}();`;
  const analyze = (...paths) => analyzer.analyze(paths, { milliseconds: 0, nextProjects: [] }).files;

  write({ "a.ts": "export {};", "b.ts": caller("before"), "c.ts": "export function before() {}" }, true);
  expect(analyze("a.ts", "b.ts", "c.ts").map(({ path }) => path)).toEqual(["a.ts"]);
  write({ "b.ts": caller("after"), "c.ts": "export function after() {}" }, false);
  const calls = analyze("b.ts")[0].edges.filter(({ kind }) => kind === "calls");
  expect(calls.map(({ to }) => to)).toEqual(["c.ts#after"]);
});
