import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { pathOfEngine, projectFor, testWith } from "../support/engines.js";
import { scratchFolder } from "../support/project.js";
import { eventually, serve } from "../support/server.js";

/** Puts a gate before the real clangd. It notes each file that comes, and lets none pass until it is opened. */
function gateBeforeClangd(project) {
  const folder = scratchFolder();
  const [program, log, key] = ["clangd", "log", "key"].map((name) => join(folder, name));
  const script = `#!${process.execPath}
    const fs = require("node:fs");
    const stdio = ["pipe", "inherit", "inherit"];
    const real = require("node:child_process").spawn(${JSON.stringify(pathOfEngine("clangd"))}, process.argv.slice(2), { stdio });
    real.on("exit", process.exit);
    process.stdin.on("data", (chunk) => {
      const names = String(chunk).match(/\\b(stray\\d+|checkout|with_tax)\\b/g) ?? [];
      while (names.length > 0 && !fs.existsSync(${JSON.stringify(key)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      fs.appendFileSync(${JSON.stringify(log)}, names.map((name) => name + " ").join(""));
      real.stdin.write(chunk);
    });`;
  writeFileSync(program, script);
  chmodSync(program, 0o755);
  project.env.PATH = folder + delimiter + project.env.PATH;
  return { open: () => writeFileSync(key, ""), passed: () => readFileSync(log, "utf8").trim().split(" ") };
}

testWith("clangd")("the name rules answer while clangd is behind, and it reads a question's files first", async () => {
  const strays = Array.from({ length: 20 }, (_, at) => [`a${at}.c`, `int stray${at}(void) { return 0; }\n`]);
  const project = projectFor("clangd", {
    ...Object.fromEntries(strays),
    "z/tax.c": "int with_tax(int net) { return net; }\n",
    "z/till.c": "int with_tax(int net);\nint checkout(void) { return with_tax(1); }\n",
    "web/server.js": 'const app = require("express")();\napp.get("/price", function price() {});\n',
    "web/client.js": 'export function load() { return fetch("/price"); }\n',
  });
  const gate = gateBeforeClangd(project);
  const early = await project.json("relations", "z/tax.c#with_tax");
  expect(early).toMatchObject({
    callers: [{ id: "z/till.c#checkout", inferred: true }],
    callers_certain: false,
    indexing: true,
    note: expect.stringMatching(/clangd has yet to read/),
  });
  expect((await project.json("search", "checkout")).indexing).toBe(true);

  // The command has left the rest to a process in the background, and links do not wait for clangd either.
  const server = await serve(project);
  await eventually(async () => expect(await project.text("export")).toContain('"label":"GET /price"'));
  gate.open();
  const late = await server.settled("relations", { symbol: "z/tax.c#with_tax" });
  expect(late.callers.map(({ id, inferred }) => [id, inferred])).toEqual([["z/till.c#checkout", undefined]]);
  expect(late.callers_certain).toBe(true);
  expect(gate.passed().slice(0, 2)).toEqual([expect.not.stringMatching(/stray/), expect.not.stringMatching(/stray/)]);
  await project.expectEqualToRebuild();
});
