import { execFileSync } from "node:child_process";
import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { globMatcher } from "../../src/model/glob.js";
import { decodeText } from "../../src/workspace/text.js";
import { edgesIn, Project } from "../support/project.js";

test("a Python file that declares Latin-1 keeps its names, also for a UTF-8 importer", async () => {
  const project = new Project({
    "prices.py": Buffer.from("#!/usr/bin/python\r\n# -*- coding: latin-1 -*-\r\ndef café():\r\n    pass\r\n", "latin1"),
    "menu.py": "from prices import café\n\ndef order():\n    café()\n",
  });
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls menu.py#order -> prices.py#café"]);
  expect(await project.text("info", "café")).toContain("def café():");
});

test.each([
  ["iso-8859-15", [0xa4], "€"],
  ["cp1251", [0xe4], "д"],
  ["euc_jp", [0xa4, 0xa2], "あ"],
  ["cp932", [0x82, 0xa0], "あ"],
  ["utf8", [0xc3, 0xa9], "é"],
  ["utf-16", [0xc3, 0xa9], "é"],
  ["no-such", [0xc3, 0xa9], "é"],
])("a declared encoding is used: %s", (label, bytes, text) => {
  const line = `# coding=${label}\n`;
  expect(decodeText(Buffer.concat([Buffer.from(line), Buffer.from(bytes)]))).toBe(line + text);
});

test("a name in an encoding that nothing declares is reported, and a comment in one is harmless", async () => {
  const project = new Project({
    "named.py": Buffer.from("x = 1\ndef café():\n    pass\n", "latin1"),
    "named.ts": Buffer.from("export function café() {}\n", "latin1"),
    "remark.py": Buffer.from("# café\ndef order():\n    return 'café'\n", "latin1"),
  });
  await project.text("sync");
  expect((await project.json("status")).degraded_files).toEqual([
    { file_path: "named.py", line: 2, message: expect.stringContaining("not UTF-8") },
    { file_path: "named.ts", line: 1, message: expect.stringContaining("not UTF-8") },
  ]);
});

test("a line break in a name cannot pass for another line of a reply", async () => {
  const project = new Project({
    "one\ntwo.txt": "needle\n",
    "back\\slash.txt": "thimble\n",
    "back/slash.txt": "pin\n",
  });
  expect(await project.text("search", "needle")).toContain('"one\\ntwo.txt"');
  expect(await project.text("info", "one\ntwo.txt")).toContain("needle");
  expect(await project.text("info", "back\\slash.txt")).toContain("thimble");
});

test("a path that is too long gets a plain message", async () => {
  const project = new Project({ "a.ts": "export const a = 1;\n" });
  const long = "n".repeat(5000);
  expect((await project.run("sync", "--root", long)).stderr).toMatch(/^[^\n]{0,140} is longer than the system allows/);
  execFileSync("bash", ["-c", 'for i in $(seq 25); do mkdir "$0" && cd "$0"; done', long.slice(0, 200)], {
    cwd: project.root,
  });
  const synced = await project.run("sync");
  const { skipped } = await project.json("status");
  execFileSync("rm", ["-r", long.slice(0, 200)], { cwd: project.root });
  expect(synced.status, synced.stderr).toBe(0);
  expect(skipped.map(({ reason }) => reason)).toEqual(["unreadable (path too long)"]);
});

test("globs match as a backtracking library matches them", () => {
  const joined = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength });
  const part = joined(["a", "b", "*a", "b*b", "?", "[ab]", "{a,bb}", "."], 3).map((pieces) => `a${pieces.join("")}`);
  const glob = fc.tuple(fc.array(fc.oneof(part, fc.constant("**")), { maxLength: 2 }), part);
  const path = joined(["aa", "ab", "aba", "abb", "a.", "aab"], 3).map((names) => names.join("/"));
  const property = fc.property(glob, path, ([folders, name], text) => {
    const pattern = [...folders, name].join("/");
    expect(globMatcher(pattern)(text), pattern).toBe(picomatch.isMatch(text, pattern, { bash: true, dot: true }));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("any number of wildcards is answered, and a route's brackets are a name", () => {
  expect(globMatcher(`${"*?".repeat(200)}Z`)("a".repeat(4000))).toBe(false);
  expect(globMatcher(`${"*?".repeat(200)}Z`)(`${"a".repeat(4000)}Z`)).toBe(true);
  expect(globMatcher("app/(shop)/[id]/*")("app/(shop)/[id]/page.tsx")).toBe(true);
  expect(globMatcher("a\\*[z-a]")("a*[z-a]")).toBe(true);
  expect(() => globMatcher("{a,b}".repeat(30))).toThrow("at most 256 alternatives");
});
