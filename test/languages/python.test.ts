import { expect, test } from "vitest";
import { graphTest, projectFor } from "../support/engines.js";

const ENGINES = ["ty", "pyright"];

graphTest(
  "a src layout, re-exports, receivers, factories, decorators and inheritance",
  ENGINES,
  `-- pyproject.toml --
[project]
name = "mill"
-- src/mill/__init__.py --
from .stone import Stone as Wheel
-- src/mill/stone.py --
from typing import Generic, TypeVar
T = TypeVar("T")
class Stone:
    def grind(self, grain: str) -> str: ...
    def get(self): ...
class Fine(Stone):
    def grind(self, grain: str) -> str:
        return super().grind(grain)
class Sack(Generic[T]):
    def __init__(self, item: T):
        self.item = item
def quarry():
    return Fine()
def timed(function):
    return function
-- src/mill/work.py --
from mill import Wheel
from . import stone as rock
TABLE = {"a": print}
class Miller:
    def __init__(self) -> None:
        self.wheel = Wheel()
        self.stock: dict[str, int] = {}
    def run(self):
        """Does not quarry()."""
        self.stock.get("rye")
        TABLE["a"]("no call of the table")
        return "🌾é" + self.wheel.grind("rye")
@rock.timed
def rush(quarry):
    quarry()
    rock.quarry().grind("oat")
def unpack():
    rock.Sack[Miller](Miller()).item.run()
-- tests/test_work.py --
from mill.work import *
def test_rush():
    rush(None)
`,
  `calls src/mill/stone.py#Fine.grind -> src/mill/stone.py#Stone.grind
   calls src/mill/stone.py#quarry -> src/mill/stone.py#Fine
   calls src/mill/work.py#Miller.__init__ -> src/mill/stone.py#Stone
   calls src/mill/work.py#Miller.run -> src/mill/stone.py#Stone.grind guessed
   calls src/mill/work.py#rush -> src/mill/stone.py#timed
   calls src/mill/work.py#rush -> src/mill/stone.py#quarry
   calls src/mill/work.py#rush -> src/mill/stone.py#Fine.grind
   calls src/mill/work.py#unpack -> src/mill/stone.py#Sack
   calls src/mill/work.py#unpack -> src/mill/work.py#Miller
   calls src/mill/work.py#unpack -> src/mill/work.py#Miller.run lost
   calls tests/test_work.py#test_rush -> src/mill/work.py#rush
   extends src/mill/stone.py#Fine -> src/mill/stone.py#Stone
   overrides src/mill/stone.py#Fine.grind -> src/mill/stone.py#Stone.grind
   imports src/mill/__init__.py -> src/mill/stone.py
   imports src/mill/work.py -> src/mill/__init__.py
   imports src/mill/work.py -> src/mill/stone.py
   imports tests/test_work.py -> src/mill/work.py`,
);

graphTest(
  "distributions with packages of one name keep apart, and a stub stands for its source",
  ENGINES,
  `-- east/pyproject.toml --
-- east/app/core.py --
class Core:
    def start(self): ...
-- east/app/core.pyi --
class Core:
    def start(self) -> None: ...
-- east/main.py --
from app.core import Core
import absent
def main(core: Core):
    core.start()
    absent.connect().start()
-- west/pyproject.toml --
-- west/app/core.py --
class Core:
    def start(self): ...
-- west/main.py --
from app.core import Core
def main(core: Core):
    core.start()
`,
  `calls east/main.py#main -> east/app/core.py#Core.start guessed
   calls west/main.py#main -> west/app/core.py#Core.start guessed`,
);

graphTest(
  "symbols, and the order in which bases are searched",
  ["pyright"],
  `-- a.py --
from typing import overload
LIMIT = 3
class Root:
    def step(self): ...
class Left(Root): ...
class Right(Root):
    def step(self): ...
class Both(Left, Right):
    size: int
    @property
    def half(self): ...
    @half.setter
    def half(self, value): ...
    def go(self):
        def inner(): self.step()
        plain = 1
@overload
def twice(x: int) -> int: ...
@overload
def twice(x: str) -> str: ...
def twice(x): ...
`,
  `symbol a.py#LIMIT variable
   symbol a.py#Root class
   symbol a.py#Root.step method
   symbol a.py#Left class
   symbol a.py#Right class
   symbol a.py#Right.step method
   symbol a.py#Both class
   symbol a.py#Both.size field
   symbol a.py#Both.half method
   symbol a.py#Both.go method
   symbol a.py#Both.go.inner function
   symbol a.py#twice function
   calls a.py#Both.go.inner -> a.py#Right.step`,
);

test("a symbol has its signature and docstring, however its file was saved", async () => {
  const source =
    '@cached\nasync def grind(\n    grain: str,  # What.\n) -> int:\n    """Grinds.\n\n    Slowly, café.\n    """\n';
  const project = projectFor("none", { "a.py": source, "b c.py": `\ufeff${source.replaceAll("\n", "\r\n")}` });
  for (const path of ["a.py", "b c.py"]) {
    expect(await project.json("info", `${path}#grind`)).toMatchObject({
      node: { line: 1, end_line: 8, signature: "async def grind(grain: str) -> int" },
      docstring: "Grinds.\n\nSlowly, café.",
    });
  }
});

graphTest(
  "type parameters may have defaults",
  ["pyright"],
  { "a.py": "class Sack[T: object = int]: ...\nSack()" },
  "calls a.py -> a.py#Sack",
);

graphTest(
  "mixins, aliased bases, cls, a script's own folder and fixtures",
  ENGINES,
  `-- tools.py --
def load(): ...
-- scripts/tools.py --
def load(): ...
-- scripts/main.py --
import tools
tools.load()
-- model.py --
class Base:
    def hook(self): ...
    @classmethod
    def make(cls):
        return cls()
    def other(self, kind):
        cls = kind
        return cls()
class Mixin:
    def hook(self): ...
class Both(Mixin, Base): ...
Alias = Base
class Aliased(Alias):
    def hook(self): ...
-- tests/conftest.py --
import pytest
@pytest.fixture
def sack(): ...
-- tests/test_a.py --
def test_it(sack, other): ...
`,
  `calls scripts/main.py -> scripts/tools.py#load
   calls model.py#Base.make -> model.py#Base
   overrides model.py#Mixin.hook -> model.py#Base.hook
   overrides model.py#Aliased.hook -> model.py#Base.hook
   references model.py#Alias -> model.py#Base
   references tests/test_a.py#test_it -> tests/conftest.py#sack ?`,
);

test("what a string, a notebook, a decorator or an unknown value may reach is never said to have no callers", async () => {
  const project = projectFor("pyright", {
    "a.py": `import web
def idle(): ...
def by_string(): ...
def by_notebook(): ...
@web.route("/")
def by_route(): ...
class Cat:
    @property
    def age(self): ...
HOOKS = ["a.by_string"]
def read(any): return any.age
`,
    "n.ipynb": '{ "cells": [{ "source": ["by_notebook()"] }] }',
  });
  expect(await project.text("relations", "idle")).toContain("no callers");
  const causes = { by_string: "a.py:10", by_notebook: "n.ipynb", by_route: "decorator", age: "a.py:11" };
  for (const [name, cause] of Object.entries(causes))
    expect(await project.json("relations", name)).toMatchObject({
      callers_certain: false,
      note: expect.stringContaining(cause),
    });
});
