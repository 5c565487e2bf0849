import { expect, test } from "vitest";
import { ProjectPackages } from "../../src/languages/packages/project-packages.js";
import { projectFor, testWith } from "../support/engines.js";
import { linesIn, Project } from "../support/project.js";
import { exported, isDefinition } from "./command.js";

const LIBRARY = `
-- npm/package.json --
{ "name": "@acme/csv", "version": "1.2.0", "exports": { ".": "./dist/index.js", "./formats/*": "./dist/formats/*.js" } }
-- npm/src/index.ts --
export { read as parse } from "./reader";
export * from "./table";
export * as quoting from "./quotes";
export default function open() {}
-- npm/src/reader.ts --
/** Reads a text. */
export function read(text: string) { return text; }
-- npm/src/table.ts --
export class Table { static of() { return new Table(); } }
export function parse() {}
-- npm/src/quotes.js --
function escape() {}
module.exports = { escape };
-- npm/src/formats/tsv.ts --
export const TAB = 9;
-- python/pyproject.toml --
[project]
name = "Acme_CSV"
version = "2.0.1"
-- python/src/acme_csv/__init__.py --
from ._reader import read as parse
from .table import *
-- python/src/acme_csv/_reader.py --
def read(text): ...
-- python/src/acme_csv/table.py --
class Table:
    @classmethod
    def of(cls): ...
-- python/src/acme_csv/test.py --
class Sample: ...
-- go/go.mod --
module example.com/csv/v2
-- go/quotes/quotes.go --
package quotes

func Escape() {}
-- rust/Cargo.toml --
[package]
name = "acme-csv"
version = "0.3.0"
-- rust/src/lib.rs --
mod reader;
pub mod table;
pub use reader::read as parse;
-- rust/src/reader.rs --
pub fn read() {}
-- rust/src/table.rs --
pub struct Table;
impl Table { pub fn of() -> Table { Table } }
-- php/composer.json --
{ "name": "acme/csv", "version": "4.0.0", "autoload": { "psr-4": { "Acme\\\\Csv\\\\": "src/" } } }
-- php/src/Table.php --
<?php
namespace Acme\\Csv;
class Table { public static function of() {} }
-- java/pom.xml --
<project><groupId>org.acme</groupId><artifactId>csv</artifactId><version>5.1</version></project>
-- java/src/main/java/org/acme/csv/Table.java --
package org.acme.csv;
public class Table { public static Table of() { return null; } public static void parse() {} }
`;

const DEPENDENT = `
-- web/package.json --
{ "name": "web", "dependencies": { "@acme/csv": "^1.2.0", "old-csv": "npm:@acme/csv@1.2.0" } }
-- web/csv.ts --
export { parse as load } from "@acme/csv";
-- web/main.ts --
import start, { Table } from "@acme/csv";
import * as csv from "old-csv";
import { TAB } from "@acme/csv/formats/tsv";
import { load } from "./csv";
import { readFileSync } from "node:fs";
start(csv.parse(readFileSync("a")), csv.quoting.escape(), Table.of(), TAB, load());
export class Sheet extends Table {}
-- jobs/requirements.txt --
acme-csv==2.0.1
-- jobs/job.py --
import acme_csv
from acme_csv import Table
acme_csv.parse(Table.of())
from acme_csv.test import Sample
-- server/go.mod --
module example.com/server
require example.com/csv/v2 v2.1.0
-- server/main.go --
package main

import "example.com/csv/v2/quotes"

func main() { quotes.Escape() }
-- tool/Cargo.toml --
[package]
name = "tool"
version = "0.1.0"
[dependencies]
csv = { package = "acme-csv", version = "0.3.0" }
-- tool/src/main.rs --
use csv::{
    parse,
    table::Table,
};
fn main() { parse(); Table::of(); }
-- site/composer.json --
{ "require": { "acme/csv": "^4.0" } }
-- site/composer.lock --
{ "packages": [{ "name": "acme/csv", "version": "4.0.0", "autoload": { "psr-4": { "Acme\\\\Csv\\\\": "src/" } } }] }
-- site/page.php --
<?php
use Acme\\Csv\\Table;
Table::of();
-- batch/pom.xml --
<project><groupId>org.shop</groupId><artifactId>batch</artifactId><version>1</version><dependencies>
<dependency><groupId>org.acme</groupId><artifactId>csv</artifactId><version>5.1</version></dependency>
</dependencies></project>
-- batch/src/main/java/Batch.java --
import org.acme.csv.Table;
import static org.acme.csv.Table.parse;
class Batch { Table run() { parse(); return Table.of(); } }
`;

/** Each of the dependent's references to another package, with where the library's own export defines that very symbol. */
function joined(dependent, library) {
  const external = new Set(dependent.external.map(({ symbol }) => symbol));
  const places = (symbol) =>
    library.occurrences
      .filter((each) => each.symbol === symbol && isDefinition(each))
      .map(({ path, covered }) => `${path} ${covered}`.trim());
  return dependent.occurrences
    .filter(({ symbol }) => external.has(symbol))
    .map(({ path, line, covered, symbol }) => `${path}:${line} ${covered} -> ${places(symbol).join(", ") || "?"}`);
}

testWith("scip")("the indexes of a library and a dependent join, installed or not", async () => {
  const [library, dependent] = [LIBRARY, DEPENDENT].map((files) => projectFor("none", files));
  // A Go module's version is its tag.
  for (const command of ["init -q", "add .", "commit -qm first", "tag go/v2.1.0"])
    await library.git(...command.split(" "));
  await Promise.all([library.text("sync"), dependent.text("sync")]);
  const [ofLibrary, bare] = await Promise.all([exported(library), exported(dependent)]);
  expect(joined(bare, ofLibrary)).toEqual(
    linesIn(`
      batch/src/main/java/Batch.java:1 Table -> java/src/main/java/org/acme/csv/Table.java Table
      batch/src/main/java/Batch.java:2 Table -> java/src/main/java/org/acme/csv/Table.java Table
      batch/src/main/java/Batch.java:2 parse -> java/src/main/java/org/acme/csv/Table.java parse
      batch/src/main/java/Batch.java:3 Table -> java/src/main/java/org/acme/csv/Table.java Table
      batch/src/main/java/Batch.java:3 parse -> java/src/main/java/org/acme/csv/Table.java parse
      batch/src/main/java/Batch.java:3 Table -> java/src/main/java/org/acme/csv/Table.java Table
      batch/src/main/java/Batch.java:3 of -> java/src/main/java/org/acme/csv/Table.java of
      jobs/job.py:2 Table -> python/src/acme_csv/table.py Table
      jobs/job.py:3 parse -> python/src/acme_csv/_reader.py read
      jobs/job.py:3 Table -> python/src/acme_csv/table.py Table
      jobs/job.py:3 of -> python/src/acme_csv/table.py of
      jobs/job.py:4 Sample -> python/src/acme_csv/test.py Sample
      server/main.go:5 Escape -> go/quotes/quotes.go Escape
      site/page.php:2 Table -> php/src/Table.php Table
      site/page.php:3 Table -> php/src/Table.php Table
      site/page.php:3 of -> php/src/Table.php of
      tool/src/main.rs:2 parse -> rust/src/reader.rs read
      tool/src/main.rs:3 table -> rust/src/lib.rs table
      tool/src/main.rs:3 Table -> rust/src/table.rs Table
      tool/src/main.rs:5 parse -> rust/src/reader.rs read
      tool/src/main.rs:5 Table -> rust/src/table.rs Table
      tool/src/main.rs:5 of -> rust/src/table.rs of
      web/csv.ts:1 parse -> npm/src/reader.ts read
      web/main.ts:1 start -> npm/src/index.ts open
      web/main.ts:1 Table -> npm/src/table.ts Table
      web/main.ts:3 TAB -> npm/src/formats/tsv.ts TAB
      web/main.ts:4 load -> npm/src/reader.ts read
      web/main.ts:6 start -> npm/src/index.ts open
      web/main.ts:6 parse -> npm/src/reader.ts read
      web/main.ts:6 quoting -> npm/src/quotes.js
      web/main.ts:6 escape -> npm/src/quotes.js escape
      web/main.ts:6 Table -> npm/src/table.ts Table
      web/main.ts:6 of -> npm/src/table.ts of
      web/main.ts:6 TAB -> npm/src/formats/tsv.ts TAB
      web/main.ts:6 load -> npm/src/reader.ts read
      web/main.ts:7 Table -> npm/src/table.ts Table
    `),
  );

  const symbolOf = (covered) => bare.occurrences.find((each) => each.covered === covered).symbol;
  expect(symbolOf("TAB")).toBe("truegraph npm @acme/csv 1.2.0 formats/tsv/TAB.");
  const sheet = bare.documents.flatMap(({ symbols }) => symbols).find(({ display_name }) => display_name === "Sheet");
  expect(sheet.relationships).toEqual([{ symbol: "truegraph npm @acme/csv 1.2.0 Table.", is_implementation: true }]);

  dependent.write(`
-- web/node_modules/@acme/csv/package.json --
{ "name": "@acme/csv", "version": "1.2.0", "exports": { ".": "./dist/index.js", "./formats/*": "./dist/formats/*.js" } }
-- web/node_modules/@acme/csv/dist/index.d.ts --
export { read as parse } from "./reader";
export declare class Table { static of(): Table; }
export default function open(...all: unknown[]): void;
-- web/node_modules/@acme/csv/dist/reader.d.ts --
export declare function read(text?: string): string;
`);
  expect((await exported(dependent)).occurrences).toEqual(bare.occurrences);
});

test("a dependency that is not installed has the version that its lock file gives", async () => {
  const requiring = '{ "dependencies": { "@acme/csv": "^1.0.0" } }';
  const files = {
    "npm/package-lock.json": '{ "packages": { "node_modules/@acme/csv": { "version": "1.1.0" } } }',
    "npm/package.json": requiring,
    "pnpm/pnpm-lock.yaml":
      "importers:\n  app:\n    dependencies:\n      '@acme/csv':\n        version: 1.2.0(react@19.0.0)\n",
    "pnpm/app/package.json": requiring,
    "yarn/yarn.lock":
      '"@acme/csv@^0.9.0":\n  version "0.9.1"\n\n"@acme/csv@^1.0.0", "@acme/csv@^1.3.0":\n  version "1.3.0"\n',
    "yarn/package.json": requiring,
    "berry/yarn.lock": '"@acme/csv@npm:^1.0.0, @acme/csv@npm:^1.4.0":\n  version: 1.4.0\n',
    "berry/package.json": requiring,
    "uv/uv.lock": '[[package]]\nname = "acme-csv"\nversion = "1.5.0"\n',
    "uv/pyproject.toml": '[project]\nname = "job"\ndependencies = ["acme-csv>=1.0"]\n',
  };
  const packages = await ProjectPackages.open(new Project(files).root, Object.keys(files));
  const inScripts = ["npm", "pnpm/app", "yarn", "berry"].map((folder) =>
    packages.providerOf("@acme/csv", { path: `${folder}/a.ts`, family: "typescript" }),
  );
  const all = [...inScripts, packages.providerOf("acme_csv", { path: "uv/a.py", family: "python" })];
  expect(all.map(({ version }) => version)).toEqual(["1.1.0", "1.2.0", "1.3.0", "1.4.0", "1.5.0"]);
});
