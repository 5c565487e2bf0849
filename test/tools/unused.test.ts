// Every symbol here that may be listed has `dead` in its name, and no other has.
import { expect, test } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { Project, rowsOf } from "../support/project.js";

async function expectOnlyTheDead(project) {
  const { nodes, note } = await project.json("unused");
  const symbols = rowsOf(await project.text("export")).filter(({ type }) => type === "symbol");
  const dead = symbols.filter(({ name }) => /dead/i.test(name)).map(({ id }) => id);
  expect(dead.length).toBeGreaterThan(1);
  expect([nodes.map(({ id }) => id).sort(), note]).toEqual([dead.sort(), undefined]);
}

test("TypeScript: no entry, public export, framework's file, structural member or value with an effect", async () => {
  const project = new Project(`
-- lib/package.json --
{ "name": "lib", "exports": { ".": "./dist/index.js", "./icons/*": "./dist/icons/*.js" } }
-- lib/src/index.ts --
export * from "./cart";
export { named } from "./inner";
import "./icons/add";
-- lib/src/cart.ts --
export class Cart {
  total(): number { return this.sum(); }
  empty(): void {}
  private sum(): number { return 0; }
  private deadSum(): number { return 0; }
}
export function open(): Cart { return new Cart(); }
export const taxed = (cart: Cart): number => cart.total();
-- lib/src/inner.ts --
export function named(): void {}
export function deadExport(): void {}
-- lib/src/icons/add.ts --
export const addIcon = "+";
-- bundled/package.json --
{ "name": "bundled", "main": "dist/bundle.umd.js" }
-- bundled/src/entry.ts --
import "./parts";
-- bundled/src/parts.ts --
export function mayBeBundled(): void {}
-- app/package.json --
{ "private": true, "main": "index.js", "scripts": { "seed": "node -e 'require(\\"./jobs\\").seedAll()'" } }
-- app/src/main.ts --
import express from "express";
import { Shelf, onlyImported } from "./shelf";
import * as verbs from "./verbs";
import "./app/cart/page";
import "./twin";
const app = express();
const server = app.listen(1);
app.use(
  function logger() {},
);
(function boot() {})();
const sized: Sized = new Shelf();
new Shelf().stock(sized);
interface Sized { size(): number }
verbs[process.argv[2] as "push"]();
export function handler(): void {}
-- app/src/verbs.ts --
export function push(): void {}
export function pull(): void {}
-- app/src/shelf.ts --
import { Injectable, Readable } from "framework";
export class Shelf {
  label = "";
  stock(_: unknown): void {}
  size(): number { return 0; }
  dispose(): void {}
  toJSON(): string { return ""; }
  deadMethod(): void {}
}
export class DeadClass {
  count(): number { return new DeadClass().count(); }
}
@Injectable()
export class Service {}
export class Feed extends Readable {
  _read(): void {}
}
export function onlyImported(): void {}
export function seedAll(): void {}
export function inTemplate(): void {}
export function onlyTested(): void {}
/** See {@link deadLoop}. */
function deadLoop(n: number): number { return deadLoop(n - 1); }
export const DEAD_LIMIT = 3;
export type DeadType = string;
export enum Size { Small, Large }
export const { left, right } = { left: Size.Small, right: 2 };
export default function fallback(): void {}
declare global {
  function ambient(): void;
}
-- app/src/twin.ts --
export function compiled(): void {}
-- app/src/twin.js --
exports.compiled = function () {};
-- app/src/orphan.ts --
export function mayBeLoaded(): void {}
-- app/src/app/cart/page.tsx --
export function generateMetadata(): void {}
-- app/views/cart.hbs --
{{inTemplate}}
-- app/src/shelf.test.ts --
import { onlyTested } from "./shelf";
onlyTested();
function helper(): void {}
`);
  await expectOnlyTheDead(project);
  expect(await project.text("unused", "--path-glob", "lib")).toBe(
    "unused 2:\nlib/src/cart.ts\n #Cart.deadSum method L5-5\nlib/src/inner.ts\n #deadExport function L2-2\n",
  );
  project.write({ "app/src/late.rb": "def stray; end\n", "app/src/use.ts": 'import { DEAD_LIMIT } from "./shelf";\n' });
  const text = await project.text("unused", "--path-glob", "app");
  expect(text).not.toMatch(/DEAD_LIMIT|stray/);
  expect(text).toMatch(/note: Not judged.*1 ruby file/);
});

testWith("ty")("Python: no distribution's name, command, setting, plugin or duck-typed method", () =>
  expectOnlyTheDead(
    projectFor(
      "ty",
      `
-- lib/pyproject.toml --
[build-system]
requires = ["flit_core"]
[project]
name = "tally"
scripts = { tally = "tally._cli:start" }
-- lib/tally/__init__.py --
from . import sums, _cli
from ._star import *
-- lib/tally/sums.py --
def add(): pass
def _dead_helper(): pass
-- lib/tally/_star.py --
def starred(): pass
-- lib/tally/_cli.py --
def start(): pass
def dead_command(): pass
-- site/manage.py --
import sys, celery
from shop import settings, views
views.Basket().count()
sys.stdout = views.Tee()
celery.load_extension("shop.plugin")
-- site/shop/__init__.py --
def ready(): pass
-- site/shop/settings.py --
TIME_ZONE = "UTC"
-- site/shop/plugin.py --
def setup(): pass
-- site/shop/views.py --
import celery, logging
log = logging.getLogger()
DEAD_RATE = 3
__version__ = "1"
@celery.task
def nightly(): pass
def dead_view(): pass
class Tee:
    def spill(self): pass
class Basket:
    def count(self): return getattr(self, "count_" + "x")()
    def count_items(self): pass
    def close(self): pass
    def __len__(self): return 0
    def dead_method(self): pass
`,
    ),
  ),
);

testWith("go")("Go: no importable name, starter, counted constant or method that may fit an interface", () =>
  expectOnlyTheDead(
    projectFor(
      "go",
      `
-- go.mod --
module example.com/mill
-- mill.go --
package mill
func Grind() {}
func deadGrind() {}
-- internal/store/store.go --
package store
func DeadOpen() {}
func init() {}
type Bin struct{}
func (Bin) Flush() {}
const (
	first = iota
	second
)
var _ = second
-- cmd/mill/main.go --
package main
func main() {}
func DeadRun() {}

//export callback
func callback() {}
`,
    ),
  ),
);

testWith("rust-analyzer")("Rust: nothing public of a library, and no trait's method or test", () =>
  expectOnlyTheDead(
    projectFor(
      "rust-analyzer",
      `
-- Cargo.toml --
[package]
name = "mill"
version = "0.1.0"
-- src/lib.rs --
pub fn grind() {}
pub(crate) fn dead_in_crate() {}
fn dead_private() {}
struct Stone;
impl Drop for Stone {
    fn drop(&mut self) {}
}
#[test]
fn grinds() {}
-- src/main.rs --
fn main() {}
pub fn dead_in_program() {}
`,
    ),
  ),
);

testWith("phpantom_lsp")("PHP: nothing that a framework may find by its folder or its name", () =>
  expectOnlyTheDead(
    projectFor(
      "phpantom_lsp",
      `
-- composer.json --
{ "type": "project", "require": { "laravel/framework": "^11" } }
-- app/Listeners/Notify.php --
<?php
class Notify {
  public function handle() { $this->send(); }
  private function send() {}
  private function deadSend() {}
}
function dead_helper() {}
`,
    ),
  ),
);

testWith("javac")("Java: nothing public of a library, and no main, accessor or annotated member", () =>
  expectOnlyTheDead(
    projectFor(
      "javac",
      `
-- lib/pom.xml --
<project><artifactId>lib</artifactId></project>
-- lib/src/main/java/lib/Scale.java --
package lib;
public class Scale {
  private void weigh(int grams) {}
  public void weigh() {}
  private void deadTare() {}
}
-- app/build.gradle --
plugins { id 'org.springframework.boot' }
-- app/src/main/java/app/Mill.java --
package app;
import org.springframework.scheduling.annotation.Scheduled;
public class Mill {
  public static void main(String[] all) { new Sack().fill(); }
}
class Timer {
  @Scheduled(fixedRate = 1)
  void tick() {}
}
class Sack {
  void fill() {}
  public int getSize() { return 0; }
  public void deadEmpty() {}
  public String toString() { return ""; }
}
`,
    ),
  ),
);

testWith("dotnet")("C#: nothing public of a library, and nothing that a framework finds by a name or a base", () =>
  expectOnlyTheDead(
    projectFor(
      "dotnet",
      `
-- Lib/Lib.csproj --
<Project Sdk="Microsoft.NET.Sdk" />
-- Lib/Scale.cs --
public class Scale {
  public void Weigh() {}
  private void DeadTare() {}
}
-- App/App.csproj --
<Project Sdk="Microsoft.NET.Sdk.Web" />
-- App/Parts.cs --
public interface IStep {}
public class Grind : IStep {}
public class HomeController {
  public string Index() => "";
}
public static class Sums {
  public static int Twice(this int n) => n * 2;
  public static int DeadHalf(this int n) => n / 2;
}
class Starter {
  static void Main() { 1.Twice(); }
}
`,
    ),
  ),
);

testWith("clangd")("C: only static functions", () =>
  expectOnlyTheDead(
    projectFor(
      "clangd",
      `
-- pump.c --
int prime(void) { return 0; }
static int dead_drain(void) { return 0; }
static int dead_flush(void) { return 0; }
static int on_other_systems(void) { return 0; }
#ifdef _WIN32
int vent(void) { return on_other_systems(); }
#endif
`,
    ),
  ),
);
