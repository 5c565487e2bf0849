import { expect, test } from "vitest";
import { QueryContext } from "../../src/query/context.js";
import { dynamicUsesOf } from "../../src/query/dynamic-uses.js";
import { openIndex } from "../../src/store/index-file.js";
import { filesIn, Project } from "../support/project.js";

/** Syncs, and gives what `read` says of each symbol, where it says anything. */
async function bySymbol(project, read) {
  const symbols = (await project.graph()).filter(({ type }) => type === "symbol");
  const connection = openIndex(project.db);
  try {
    const context = new QueryContext(project.root, connection);
    const entries = symbols.map(({ id }) => [id, read(context, context.graph.byId(id)).join(" ")]);
    return Object.fromEntries(entries.filter(([, text]) => text !== ""));
  } finally {
    connection.close();
  }
}

/** Each use as the name of the symbol around it, with `()` after a call and `?` where the receiver is unknown. */
const usersIn = (project) =>
  bySymbol(project, (context, row) =>
    dynamicUsesOf(context, row)
      .map(({ source, isCall, reaches }) => {
        const { name } = context.graph.byRefs([source]).get(source);
        return `${name}${isCall ? "()" : ""}${reaches === "unknown" ? "?" : ""}`;
      })
      .sort(),
  );

const MODULES = `
-- ops.ts --
export function add() {}
export function doSub() {}
export type Op = () => void;
function hidden() {}
-- one.ts --
export function picked() {}
export function left() {}
-- index.ts --
export * from "./ops";
export { picked as doPick } from "./one";
-- outer.ts --
export * as api from "./index";
-- use.ts --
import * as ops from "./ops";
import { api } from "./outer";
export function values() { return Object.values(api); }
export function prefixed(verb: string) { const name = "do" + verb; return (api as any)[name](); }
export function spied() { vi.spyOn(ops, "add"); }
export function harmless(all: typeof ops) { const { add } = ops; ops.add(); ops["add"](); return Object.keys(ops); }
`;

test("a TypeScript module that is used as a value reaches its exports, through re-exports", async () => {
  expect(await usersIn(new Project(MODULES))).toEqual({
    "ops.ts#add": "spied values",
    "ops.ts#doSub": "prefixed() values",
    "one.ts#picked": "prefixed() values",
  });
});

test("a module that is loaded by a call reaches its exports when it is passed on whole", async () => {
  const project = new Project(`
-- ops.ts --
export function add() {}
-- old.js --
function sub() {}
function hidden() {}
module.exports = { sub, mul() {} };
-- use.ts --
export async function inline() { register(await import("./ops")); }
export async function held() { const ops = await import("./ops"); register(ops); }
export const shared = await import("./ops");
export async function caught() { register(await import("./ops").catch(fail)); }
export function promised() { const loading = import("./ops"); loading.then((ops) => register(ops)); }
export function later() { import("./ops").then((ops) => Object.values(ops)); }
export async function named() { const ops = await import("./ops"); ops.add(); (await import("./ops")).add(); }
-- use.js --
const old = require("./old");
function indexed(key) { old[key](); }
function passed() { register(require("./old")); }
function named() { old.sub(); require("./old").mul(); }
`);
  expect(await usersIn(project)).toEqual({
    "ops.ts#add": "caught held inline later promised shared",
    "old.js#sub": "indexed() passed",
    "old.js#mul": "indexed() passed",
  });
});

test("a computed member reaches those of its receiver, and a lookup of data reaches none", async () => {
  const project = new Project(`
-- shell.ts --
export class Shell { run(verb: string) { (this as any)[\`do\${verb}\`](); } }
export class Till extends Shell { doRing() {} }
export class Other { doRing() {} onOpen() {} }
export class Plain { save() {} }
const table = { add() {} };
export function onInstance(plain: Plain, key: string) { return plain[key]; }
export function onTable(key: string) { table[key](); }
export function onAnything(thing: any, event: string) { thing["on" + event](); }
export function data(record: Record<string, () => void>, loose: any, key: string) { record[key](); return loose[key]; }
`);
  expect(await usersIn(project)).toEqual({
    "shell.ts#Till.doRing": "run()",
    "shell.ts#Other.onOpen": "onAnything()?",
    "shell.ts#Plain.save": "onInstance",
    "shell.ts#table.add": "onTable()",
  });
});

const PYTHON = `
-- shop/__init__.py --
from .core import *
-- shop/core.py --
def price(): pass
def do_tax(): pass
-- local.py --
def cmd_go(): pass
def run(name): globals()[f"cmd_{name}"]()
def own(name): getattr(sys.modules[__name__], "cmd_" + name)()
-- use.py --
import inspect, shop, shop.core
def passed(): register(shop)
def listed(): return inspect.getmembers(shop.core)
def mapped(): return vars(shop), shop.core.__dict__
def prefixed(verb): return getattr(shop, "do_%s" % verb)
def patched(monkeypatch): monkeypatch.setattr(shop, "price", None)
def harmless(thing, field): shop.core.price(); return getattr(thing, field), getattr(thing, "close")()
def visit(visitor, kind): return getattr(visitor, "visit_" + kind)
class Shell:
    def run(self, verb):
        name = f"do_{verb}"
        return getattr(self, name)()
class Till(Shell):
    def do_ring(self): pass
    def close(self): pass
class Other:
    def do_ring(self): pass
    def visit_leaf(self): pass
`;

test("Python's modules as values, and its lookups", async () => {
  expect(await usersIn(new Project(PYTHON))).toEqual({
    "shop/core.py#price": "listed mapped passed patched",
    "shop/core.py#do_tax": "listed mapped passed prefixed",
    "local.py#cmd_go": "own() run()",
    "use.py#Till.do_ring": "run()",
    "use.py#Other.visit_leaf": "visit?",
  });
});

test("the lookups of PHP and Ruby", async () => {
  const project = new Project(`
-- shop.php --
<?php
class Till { function doRing() {} function run($verb) { $name = 'do' . $verb; $this->$name(); } }
class Cart { function total() {} }
function typed(Cart $cart, $m) { $cart->$m(); }
function indirect(Cart $cart, $m) { call_user_func([$cart, $m]); }
function loose($thing, $m) { $thing->{"tot$m"}(); }
function data(Cart $cart, $row, $key) { $cart->total(); return [[$cart, $key], $row->$key]; }
-- shop.rb --
class Till
  def do_ring; end
  def run(verb) = send("do_#{verb}")
end
def blind(thing, name) = thing.public_send(name)
def named(thing) = thing.send(:close)
`);
  expect(await usersIn(project)).toEqual({
    "shop.php#Till.doRing": "run()",
    "shop.php#Cart.total": "indirect() loose()? typed()",
    "shop.rb#Till.do_ring": "blind()? run()",
    "shop.rb#Till.run": "blind()?",
  });
});

test.each([
  ["TypeScript", MODULES, "ops.ts", "export function more() {}\n", "values"],
  ["Python", PYTHON, "shop/core.py", "def more(): pass\n", "listed mapped passed"],
])("a new export in %s is reached as it is after a rebuild", async (_, text, path, added, users) => {
  const project = new Project(text);
  await project.graph();
  const edit = { [path]: project.read(path) + added };
  project.write(edit);
  const updated = await usersIn(project);
  expect(updated[`${path}#more`]).toBe(users);
  expect(updated).toEqual(await usersIn(new Project({ ...filesIn(text), ...edit })));
});

test("a symbol has its own decorators, in every language that has them", async () => {
  const project = new Project({
    "a.ts": "@Controller('a')\nexport class A {\n  @Get()\n  @Auth(\n    1)\n  one(@Body() b) {}\n  two() {}\n}\n",
    "a.py": "class A:\n    @staticmethod\n    @app.task(bind=True)\n    def one(): pass\n    def two(): pass\n",
    "a.php": "<?php\nclass A {\n  #[Route('/')]\n  function one(#[Body] $b) {}\n  function two() {}\n}\n",
    "a.rs": '#[inline]\n#[get("/")]\nfn one() {}\nfn two() {}\n',
    "A.java": "class A {\n  @Inject int field;\n  @Override @Bean void one(@Body int b) {}\n  void two() {}\n}\n",
    "a.kt": "class A {\n  @Bean fun one() {}\n  fun two() {}\n}\n",
    "a.cs": "class A {\n  [HttpGet] void One() {}\n  void Two() {}\n}\n",
    "a.swift": "class A {\n  @objc func one() {}\n  func two() {}\n}\n",
    "a.cpp": "[[nodiscard]] int one() { return 1; }\nint two() { return 2; }\n",
  });
  expect(await bySymbol(project, ({ graph }, { ref }) => graph.decoratorsOf(ref))).toEqual({
    "a.ts#A": "@Controller('a')",
    "a.ts#A.one": "@Get() @Auth(1)",
    "a.py#A.one": "@staticmethod @app.task(bind=True)",
    "a.php#A.one": "#[Route('/')]",
    "a.rs#one": '#[inline] #[get("/")]',
    "A.java#A.field": "@Inject",
    "A.java#A.one": "@Override @Bean",
    "a.kt#A.one": "@Bean",
    "a.cs#A.One": "[HttpGet]",
    "a.swift#A.one": "@objc",
    "a.cpp#one": "[[nodiscard]]",
  });
});
