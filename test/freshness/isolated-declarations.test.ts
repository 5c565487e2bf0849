// A declaration that the rest of its file does not name ripples only from the files that can tell that it changed.
import { expect, test } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { edgesIn, Project, rowsOf } from "../support/project.js";

/** Gives a function that rewrites a file, and returns how many files that resolved and the calls that then stand. */
async function editing(project) {
  await project.text("sync");
  return async (path, change) => {
    project.write({ [path]: change(project.read(path)) });
    const { resolved_files: resolved } = await project.json("sync");
    return { resolved, calls: edgesIn(rowsOf(await project.exported()), "calls").join("\n") };
  };
}

/** The union names both classes, so that using one in place of the other leaves the rest of the surface as it is. */
const CLASSES = "class Steam { a = 1; start() {} }\nclass Diesel { b = 1; start() {} }\ntype Both = Steam | Diesel;\n";

/** `early` uses `later` before it exists, and `end` gets its result without naming it. */
const LANGUAGES = {
  typescript: {
    engine: "none",
    path: "lib.ts",
    files: `-- lib.ts --
export class Steam { start(): void {} }
export class Diesel { start(): void {} }
-- barrel.ts --
export * from "./lib";
-- bystander.ts --
import * as lib from "./barrel";
new lib.Steam();
-- early.ts --
import { later } from "./barrel";
export const engine = later();
-- end.ts --
import { engine } from "./early";
engine.start();
`,
    unnamed: "/** New. */\nexport function fresh() { return 1; }\nconst own = 2;\nexport interface Shape { a: 1 }\n",
    later: "export function later() { return new Steam(); }\n",
    target: "end.ts -> lib.ts#",
  },
  python: {
    engine: "pyright",
    path: "lib.py",
    files: `-- lib.py --
class Steam:
    def start(self): ...
class Diesel:
    def start(self): ...
-- barrel.py --
from lib import *
-- bystander.py --
import barrel
barrel.Steam()
-- early.py --
from barrel import later
engines = [later()]
-- end.py --
from early import engines
engines[0].start()
`,
    unnamed: "# New.\n@staticmethod\ndef fresh():\n    return 1\n",
    later: "def later() -> Steam: ...\n",
    target: "end.py -> lib.py#",
  },
  go: {
    engine: "go",
    path: "lib/lib.go",
    files: `-- go.mod --
module m
go 1.21
-- lib/lib.go --
package lib
type Steam struct{}
func (Steam) Start() {}
type Diesel struct{}
func (Diesel) Start() {}
-- bystander/bystander.go --
package bystander
import "m/lib"
var S lib.Steam
-- lib/early.go --
package lib
var Engine = later()
-- end/end.go --
package end
import "m/lib"
func Go() { lib.Engine.Start() }
`,
    unnamed: "// New.\nfunc fresh() int { return 1 }\n",
    later: "func later() Steam { panic(1) }\n",
    target: "end/end.go#Go -> lib/lib.go#",
  },
  rust: {
    engine: "rust-analyzer",
    path: "src/engines.rs",
    files: `-- Cargo.toml --
[package]
name = "m"
edition = "2021"
-- src/lib.rs --
#[macro_use]
mod early;
pub mod engines;
mod end;
-- src/engines.rs --
pub struct Steam;
impl Steam { pub fn start(&self) {} }
pub struct Diesel;
impl Diesel { pub fn start(&self) {} }
-- src/early.rs --
macro_rules! engine { () => { later() }; }
-- src/end.rs --
use crate::engines::*;
fn go() { engine!().start(); }
`,
    unnamed: "/// New.\n#[inline]\npub fn fresh() -> u8 { 1 }\n",
    later: "pub fn later() -> Steam { loop {} }\n",
    target: "src/end.rs#go -> src/engines.rs#",
  },
};

for (const [language, { engine, path, files, unnamed, later, target }] of Object.entries(LANGUAGES)) {
  testWith(engine)(`in ${language}, a new function reaches only those who name it, and their users`, async () => {
    const project = projectFor(engine, files);
    const edit = await editing(project);
    expect((await edit(path, (text) => text + unnamed)).resolved).toBe(1);
    expect((await edit(path, (text) => text + later)).calls).toContain(`${target}Steam`);
    const changed = await edit(path, (text) => text.replace(later, later.replace("Steam", "Diesel")));
    expect(changed.calls).toContain(`${target}Diesel`);
    await project.expectEqualToRebuild();
    expect((await edit(path, (text) => text.replace(/.*later.*\n/, ""))).calls).not.toContain(target);
  });
}

test("a file that takes a module whole follows its new exports, also behind barrels", async () => {
  const run = (imports, all) => `${imports}\nconst all = ${all};\nObject.values(all).forEach((job) => job.run());\n`;
  const takers = {
    "direct.ts": run('import * as jobs from "./jobs";', "jobs"),
    "starred.ts": run('import * as jobs from "./star";', "{ ...jobs }"),
    "named.ts": run('import { jobs } from "./nested";', "jobs"),
    "dotted.ts": run('import * as nested from "./nested";', "nested.jobs"),
    "outer.ts": run('import * as nested from "./nested";', "Object.values(nested)[0]!"),
    "listed.ts": run('import * as list from "./list";', "Object.values(list)[0]!"),
    "required.ts": run('import * as old from "./old";', "Object.values(old)[0]!"),
    "loaded.ts": run("export {};", 'await import("./star")'),
    "typed.ts": run('export declare const jobs: typeof import("./jobs");', "jobs"),
  };
  const edit = await editing(
    new Project({
      "jobs.ts": "export const first = { run() {}, a: 1 };\n",
      "star.ts": 'export * from "./jobs";',
      "nested.ts": 'export * as jobs from "./star";',
      "list.ts": 'import * as jobs from "./jobs";\nexport { jobs };',
      "old.ts": 'export import jobs = require("./jobs");',
      "bystander.ts": 'import { jobs } from "./nested";\njobs.first.run();',
      ...takers,
    }),
  );
  const { resolved, calls } = await edit("jobs.ts", (text) => `${text}export const second = { run() {}, b: 1 };\n`);
  for (const path of Object.keys(takers)) expect(calls).toContain(`${path} -> jobs.ts#second.run`);
  expect(resolved).toBe(Object.keys(takers).length + 1);
  expect((await edit("jobs.ts", (text) => `const unexported = 1;\n${text}`)).resolved).toBe(1);
});

test("a declaration that another one's type rests on is not isolated", async () => {
  const edit = await editing(
    new Project({
      "lib.ts": `${CLASSES}function choose() { return new Steam(); }\nexport const engine = choose();`,
      "end.ts": 'import { engine } from "./lib";\nengine.start();',
    }),
  );
  const { calls } = await edit("lib.ts", (text) => text.replace("new Steam", "new Diesel"));
  expect(calls).toContain("end.ts -> lib.ts#Diesel.start");
});

test("an exported type follows the private value that shares its name", async () => {
  const edit = await editing(
    new Project({
      "lib.ts": `export class Steam { start() {} }\nexport class Diesel { start() {} }\ntype Both = Steam | Diesel;
const Engine = new Steam();\nexport type Engine = typeof Engine;`,
      "end.ts": 'import type { Engine } from "./lib";\nexport const go = (engine: Engine) => engine.start();',
    }),
  );
  const { calls } = await edit("lib.ts", (text) => text.replace("new Steam", "new Diesel"));
  expect(calls).toContain("end.ts#go -> lib.ts#Diesel.start");
});

test.each([
  ["declares a member", "export function api() {}\nconst made = (api.make = () => new Steam());", "api.make()"],
  ["narrows", "let held: Steam | Diesel | 0 = 0;\nconst set = (held = new Steam());\nexport const api = held;", "api"],
  ["fills an array", "const all = [];\nconst count = all.push(new Steam());\nexport const api = all[0];", "api"],
])("an initializer that %s is not isolated", async (_, code, use) => {
  const files = { "tsconfig.json": '{ "compilerOptions": { "strict": true } }', "lib.ts": CLASSES + code };
  const edit = await editing(new Project({ ...files, "end.ts": `import { api } from "./lib";\n${use}.start();` }));
  const { calls } = await edit("lib.ts", (text) => text.replace("new Steam", "new Diesel"));
  expect(calls).toContain("end.ts -> lib.ts#Diesel.start");
});

test("a Python function reaches those who pass its module for a protocol, or hold its result in a field", async () => {
  const edit = await editing(
    projectFor(
      "pyright",
      `-- lib.py --
class Steam:
    def start(self): ...
class Diesel:
    def start(self): ...
def make() -> Steam: ...
def pair() -> tuple[Steam, int]: ...
class App:
    def run(self) -> None:
        [self.engine, _] = pair()
-- barrel.py --
from lib import *
-- backends.py --
from typing import Protocol
class Backend[T](Protocol):
    def make(self) -> T: ...
def build[U](backend: Backend[U]) -> U: ...
-- passing.py --
import barrel
from backends import build
build(barrel).start()
-- holding.py --
from lib import App
App().engine.start()
`,
    ),
  );
  const passed = await edit("lib.py", (text) => text.replace("-> Steam", "-> Diesel"));
  expect(passed.calls).toContain("passing.py -> lib.py#Diesel.start");
  const held = await edit("lib.py", (text) => text.replace("[Steam", "[Diesel"));
  expect(held.calls).toContain("holding.py -> lib.py#Diesel.start");
});

test.each([
  ["an attribute", "#[cfg(windows)]\nfn a() {}\nfn b() {}\n", "fn a() {}\n#[cfg(windows)]\nfn b() {}\n"],
  ["a macro", "cfg_win! {\nfn a() {}\n}\nfn b() {}\n", "cfg_win! {\nfn a() {}\nfn b() {}\n}\n"],
])("a Rust function that comes under %s reaches its users", async (_, before, after) => {
  const edit = await editing(
    projectFor("none", {
      "Cargo.toml": '[package]\nname = "m"',
      "src/lib.rs": "mod own;\nmod user;",
      "src/own.rs": before,
      "src/user.rs": "use crate::own::*;\nfn go() { b(); }",
    }),
  );
  expect((await edit("src/own.rs", () => after)).resolved).toBeGreaterThan(1);
});

test("a name is followed through a global to files that import nothing", async () => {
  const edit = await editing(
    new Project({
      "tsconfig.json": "{}",
      "lib.ts": "export function first() {}\n",
      "umd.d.ts": 'export * from "./lib";\nexport as namespace Lib;',
      "script.ts": "Lib.second();",
    }),
  );
  const { calls } = await edit("lib.ts", (text) => `${text}export function second() {}`);
  expect(calls).toContain("script.ts -> lib.ts#second");
});
