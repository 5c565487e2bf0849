import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect } from "vitest";
import { pathOfEngine, projectFor, testWith } from "../support/engines.js";
import { edgesIn } from "../support/project.js";

/** Stands before the real ty and notes the line of each question. It turns the first down, as ty does under load. */
const listener = (log) => `#!${process.execPath}
const real = require("node:child_process").spawn(${JSON.stringify(pathOfEngine("ty"))}, process.argv.slice(2));
real.on("close", (status) => process.exit(status));
if (process.argv[2] !== "server") real.stdout.pipe(process.stdout);
else {
  const { StreamMessageReader: Reader, StreamMessageWriter: Writer } = require(${JSON.stringify(createRequire(import.meta.url).resolve("vscode-jsonrpc/node"))});
  const [toClient, toServer] = [new Writer(process.stdout), new Writer(real.stdin)];
  let isBusy = true;
  new Reader(real.stdout).listen((message) => toClient.write(message));
  new Reader(process.stdin).listen((message) => {
    if (message.method !== "textDocument/definition") return toServer.write(message);
    require("node:fs").appendFileSync(${JSON.stringify(log)}, message.params.position.line + "\\n");
    const error = { code: -32803, message: "ty is busy: too many queued requests" };
    if (isBusy) toClient.write({ jsonrpc: "2.0", id: message.id, error });
    else toServer.write(message);
    isBusy = false;
  });
}`;

const MILL = `import unittest
from pathlib import Path
from typing import TypeGuard
from functools import cached_property
from quarry import dig
from absent import Base, connect
class Stone:
    def grind(self): ...
    def append(self): ...
    def exists(self): ...
class Maker(type):
    def polish(cls): ...
class Made(metaclass=Maker): ...
class Lazy:
    def __getattr__(self, name) -> Stone: ...
class Row(Base): ...
def is_stone(thing) -> TypeGuard[Stone]: ...
def untyped(): return len([])
shared = None
def share():
    global shared
    shared = Stone()
def tested(thing):
    if isinstance(thing, Stone):
        thing.grind()  # asked
def guarded(thing):
    if is_stone(thing):
        thing.grind()  # asked
def matched(thing):
    match thing:
        case Stone():
            thing.grind()  # asked
def by_default(thing=Stone()):
    thing.grind()  # asked
def by_metaclass():
    Made.polish()  # asked
def by_fallback():
    Lazy().anything.grind()  # asked
def by_global():
    shared.grind()  # asked
def in_a_loop(thing, other: Stone):
    thing = thing.next()
    thing = other
    thing.grind()  # asked
def by_stub():
    dig().grind()  # asked
class Cache:
    @cached_property
    def stone(self): ...
    def fill(self):
        self.stone = Stone()
        self.stone.grind()  # asked
def typed(stone: Stone):
    stone.grind()
def blind(thing, optional=None):
    thing = thing.next()
    thing.grind()
    optional.grind()
    connect().cursor[0].grind()
    untyped().grind()
    Row.objects.grind()
    Row().grind()
def standard():
    names = []
    names.append(1)
    Path("a").exists()
class Case(unittest.TestCase):
    def test(self):
        self.stone.grind()
`;

testWith("ty")("ty is asked only where it may know more than the rules, and again if it is busy", async () => {
  const project = projectFor("ty", {
    "mill.py": MILL,
    "quarry.py": "def dig(): ...\n",
    "quarry.pyi": "from mill import Stone\ndef dig() -> Stone: ...\n",
  });
  const log = join(project.scratch, "asked");
  mkdirSync(join(project.scratch, "bin"));
  writeFileSync(join(project.scratch, "bin/ty"), listener(log), { mode: 0o755 });
  project.env.PATH = join(project.scratch, "bin");
  const calls = edgesIn(await project.graph(), "calls").filter((edge) => /\.(grind|polish|append|exists)/.test(edge));

  const asked = new Set(readFileSync(log, "utf8").trim().split("\n").map(Number));
  const lines = MILL.split("\n");
  expect(lines.filter((_, at) => asked.has(at))).toEqual(lines.filter((line) => line.endsWith("# asked")));
  const grinding = [
    "by_default",
    "by_fallback",
    "by_global",
    "by_stub",
    "guarded",
    "in_a_loop",
    "matched",
    "tested",
    "typed",
  ];
  expect(calls).toEqual(
    [
      ...grinding.map((name) => `calls mill.py#${name} -> mill.py#Stone.grind`),
      "calls mill.py#by_metaclass -> mill.py#Maker.polish",
    ].sort(),
  );
});

testWith("pyright")("pyright is still asked about what only it infers", async () => {
  const project = projectFor("pyright", {
    "mill.py": `class Stone:
    def grind(self): ...
def pick(stones: list[Stone]):
    return stones[0]
def by_result():
    pick([]).grind()
class Mill:
    def work(self, stone: Stone): ...
class Windmill(Mill):
    def work(self, stone):
        stone.grind()
`,
    "old.py": "from mill import Stone\ndef by_comment(make):\n    stone = make()  # type: Stone\n    stone.grind()\n",
  });
  expect(edgesIn(await project.graph(), "calls").filter((edge) => edge.includes("grind"))).toEqual(
    ["mill.py#Windmill.work", "mill.py#by_result", "old.py#by_comment"].map(
      (id) => `calls ${id} -> mill.py#Stone.grind`,
    ),
  );
});
