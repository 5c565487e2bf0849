import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { CLI, execute, linesIn, Project } from "../support/project.js";
import { exported, isDefinition } from "./command.js";

const withoutPackage = (symbol) => symbol.replace(/^truegraph (\S+ ){3}/, "");
const MARKS = { 0: "", 1: " defined", 2: " imported", 4: " written" };
/** Each occurrence as its place, the text that its range covers in the saved file, and its symbol without backticks. */
const drawn = (occurrences) =>
  occurrences.map(({ path, line, start, covered, symbol, roles }) =>
    `${path}:${line}:${start} ${covered} ${withoutPackage(symbol).replaceAll("`", "")}${MARKS[roles]}`.replace(
      / +/g,
      " ",
    ),
  );

testWith("scip")("each range covers its name in the file as it is saved", async () => {
  const project = new Project({
    "package.json": '{ "name": "shop", "version": "1.0.0", "private": true }',
    "my cart.ts": [
      "\uFEFFexport interface Priced { total(): number }",
      "/** What is about to be bought. */",
      "export class Cart implements Priced {",
      "\ttotal(): number { return größe('😀') + größe(1); }",
      "}",
      "export function größe(of: string): number;",
      "export function größe(of: number): number;",
      "export function größe(of: unknown) { const one = () => 1; return one(); }",
    ].join("\r\n"),
    "till.ts": [
      'import { Cart, größe as size } from "./my cart";',
      "export const due = (loose: any) => new Cart()",
      '  .total() + size("total") + new Cart()["total"]() + loose.total();',
    ].join("\n"),
    "wide.ts": Buffer.from('\uFEFFimport { due } from "./till"; due(1);', "utf16le"),
    "Badge.vue":
      '<script setup lang="ts">import { due } from "./till";\ndue(2)</script>\n<template>{{ due(3) }}</template>',
    "page.component.ts": `import { Component } from "@angular/core";
@Component({ template: \`<b title="count">{{ count }} of {{ count }}</b>\` })
export class Page { count = 1; }`,
  });
  await project.text("sync");
  // The export first takes in what has changed since.
  project.write({ "till.ts": `// The till.\n${project.read("till.ts")}` });
  const { documents, occurrences } = await exported(project);
  expect(drawn(occurrences)).toEqual(
    linesIn(`
      Badge.vue:2:0 due till.ts/due().
      my cart.ts:1:1 my cart.ts/ defined
      my cart.ts:1:18 Priced my cart.ts/Priced# defined
      my cart.ts:1:27 total my cart.ts/Priced#total(). defined
      my cart.ts:3:13 Cart my cart.ts/Cart# defined
      my cart.ts:3:29 Priced my cart.ts/Priced#
      my cart.ts:4:1 total my cart.ts/Cart#total(). defined
      my cart.ts:4:26 größe my cart.ts/größe().
      my cart.ts:4:40 größe my cart.ts/größe().
      my cart.ts:6:16 größe my cart.ts/größe(). defined
      my cart.ts:7:16 größe my cart.ts/größe(). defined
      my cart.ts:8:16 größe my cart.ts/größe(). defined
      my cart.ts:8:43 one local 0 defined
      my cart.ts:8:65 one local 0
      page.component.ts:2:44 count page.component.ts/Page#count.
      page.component.ts:2:59 count page.component.ts/Page#count.
      page.component.ts:3:13 Page page.component.ts/Page# defined
      page.component.ts:3:20 count page.component.ts/Page#count. defined
      till.ts:1:0 till.ts/ defined
      till.ts:2:9 Cart my cart.ts/Cart# imported
      till.ts:2:15 größe my cart.ts/größe(). imported
      till.ts:2:37 ./my cart my cart.ts/ imported
      till.ts:3:13 due till.ts/due(). defined
      till.ts:3:39 Cart my cart.ts/Cart#
      till.ts:4:3 total my cart.ts/Cart#total().
      till.ts:4:13 size my cart.ts/größe().
      till.ts:4:33 Cart my cart.ts/Cart#
      till.ts:4:41 total my cart.ts/Cart#total().
      wide.ts:1:9 due till.ts/due(). imported
      wide.ts:1:21 ./till till.ts/ imported
      wide.ts:1:30 due till.ts/due().
    `),
  );

  const cart = documents.find(({ path }) => path === "my cart.ts");
  const informationOf = (name) => cart.symbols.find(({ symbol }) => withoutPackage(symbol) === name);
  expect(cart).toMatchObject({ language: "TypeScript", position_encoding: 2 });
  expect(informationOf("`my cart.ts`/Cart#")).toEqual({
    symbol: "truegraph npm shop 1.0.0 `my cart.ts`/Cart#",
    display_name: "Cart",
    kind: 7,
    documentation: ["What is about to be bought."],
    signature_documentation: { language: "TypeScript", text: "class Cart implements Priced" },
    relationships: [{ symbol: "truegraph npm shop 1.0.0 `my cart.ts`/Priced#", is_implementation: true }],
  });
  expect(informationOf("`my cart.ts`/Cart#total().").relationships).toEqual([
    { symbol: "truegraph npm shop 1.0.0 `my cart.ts`/Priced#total().", is_implementation: true, is_reference: true },
  ]);
  expect(informationOf("local 0").enclosing_symbol).toBe("truegraph npm shop 1.0.0 `my cart.ts`/`größe`().");
  const enclosingOf = (name) => cart.occurrences.find((each) => each.covered === name).enclosing;
  expect(["Priced", "Cart", "one"].map(enclosingOf)).toEqual([
    [0, 1, 44],
    [2, 0, 4, 1],
    [7, 37, 57],
  ]);
});

const LANGUAGES = `
-- a.py --
class Base:
    def run(self): ...
-- b.py --
from a import Base
class Job(Base):
    def run(self): return "é😀", Base()
-- go.mod --
module example.com/m
-- a.go --
package m

func Run() string { return "é😀" + Run() }
-- src/lib.rs --
pub trait Show { fn show(&self); }
pub struct Van;
impl Show for Van { fn show(&self) { let _ = ("é😀", Van); } }
-- a.php --
<?php
namespace Shop;
class Van { static $size; function grow() { return ["é😀", \\Shop\\Van::$size]; } }
-- Van.java --
class Van { Van() {} int size(int by) { return "é😀".length() + size(); } int size() { return 1; } }
class Bus extends Van { Bus() { super(); } }
-- Van.cs --
class Truck { int Size() => "é😀".Length + Size(); }
-- van.h --
int size(void);
-- van.cpp --
#include "van.h"
namespace depot { int twice() { return sizeof("é😀") * size(); } }
int main() { return depot::twice(); }
-- van.proto --
message Van {}
message Fleet { Van first = 1; }
-- van.kt --
open class Wagon
class Cart : Wagon() { fun pull(): Int = pull() }
-- van.rb --
class Wagon; end
class Cart < Wagon; def full? = full?; end
-- van.swift --
class Wagon {}
class Cart: Wagon {}
`;

testWith("scip")("SCIP's own command lints and draws the export of each language", async () => {
  // The other engines take long to start, and only answer for places that the grammar found.
  const project = projectFor("javac,clangd", LANGUAGES);
  await project.text("sync");
  const { documents, occurrences } = await exported(project);
  expect([...new Set(documents.map(({ language }) => language))].sort().join(" ")).toBe(
    "C CPP CSharp Go Java Kotlin PHP Protobuf Python Ruby Rust Swift",
  );
  expect(drawn(occurrences.filter((each) => !isDefinition(each)))).toEqual(
    linesIn(`
      Van.java:1:64 size Van.java/Van#size().
      Van.java:2:18 Van Van.java/Van#
      a.go:3:35 Run a.go/Run().
      a.php:3:65 Van a.php/Van#
      a.php:3:71 size a.php/Van#size.
      b.py:1:14 Base a.py/Base# imported
      b.py:2:10 Base a.py/Base#
      b.py:3:33 Base a.py/Base#
      src/lib.rs:3:5 Show src/lib.rs/Show#
      src/lib.rs:3:14 Van src/lib.rs/Van#
      src/lib.rs:3:53 Van src/lib.rs/Van#
      van.cpp:1:10 van.h van.h/ imported
      van.cpp:2:55 size van.h/size().
      van.cpp:3:27 twice van.cpp/twice().
      van.kt:2:13 Wagon van.kt/Wagon#
      van.proto:2:16 Van van.proto/Van#
      van.rb:2:13 Wagon van.rb/Wagon#
      van.swift:2:12 Wagon van.swift/Wagon#
    `),
  );
  const defined = occurrences.filter((each) => isDefinition(each) && each.covered !== "");
  expect(defined.map(({ covered }) => covered).join(" ")).toBe(
    "Truck Size Van Van size size Bus Bus Run Run Van size grow Base run Job run Show show Van show twice main size " +
      "Wagon Cart pull Van Fleet Wagon Cart full? Wagon Cart",
  );
});

test("an export goes to a pipe or a file, never to a terminal, and leaves an earlier file whole if it fails", async () => {
  const project = new Project({
    "van.proto": Array.from({ length: 2000 }, (_, at) => `message Van${at} {}\n`).join(""),
  });
  const file = join(project.scratch, "out.scip");
  const toFile = ["export", "--format", "scip", "--output", file];
  writeFileSync(file, "earlier");
  expect(await project.run(...toFile)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("There is no index"),
  });
  await project.text("sync");

  // No file may grow past 128 blocks, so it fails in the middle of writing.
  const command = [process.execPath, CLI, ...toFile, "--root", project.root];
  const full = await execute("sh", ["-c", 'trap "" XFSZ; ulimit -f 128; exec "$@"', "sh", ...command], {
    env: project.env,
  });
  expect(full).toMatchObject({ status: 1, stderr: expect.stringContaining("out.scip cannot be written (EFBIG)") });
  expect(readFileSync(file, "utf8")).toBe("earlier");
  expect(readdirSync(project.scratch).filter((name) => name.startsWith("out."))).toEqual(["out.scip"]);

  await project.text(...toFile);
  const piped = await execute(process.execPath, [CLI, "export", "--format", "scip", "--root", project.root], {
    env: project.env,
    encoding: "buffer",
  });
  expect(piped.stdout).toEqual(readFileSync(file));
  const inTerminal = await execute("script", ["-qec", '"$NODE" "$CLI" export --format scip', "/dev/null"], {
    cwd: project.root,
    env: { ...project.env, NODE: process.execPath, CLI },
  });
  expect(inTerminal).toMatchObject({ status: 2, stdout: expect.stringContaining("A SCIP index is binary") });

  await project.text("export", "--output", file);
  expect(readFileSync(file, "utf8")).toBe(await project.text("export"));
  const missing = await project.run("export", "--output", join(project.scratch, "none/out.jsonl"));
  expect(missing).toMatchObject({ status: 1, stderr: expect.stringContaining("out.jsonl cannot be written (ENOENT)") });
});
