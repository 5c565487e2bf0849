import { expect, test } from "vitest";
import { graphTest, projectFor, testWith } from "../support/engines.js";
import { edgesIn } from "../support/project.js";

const ENGINES = ["ty", "pyright"];

graphTest(
  "import roots come from manage.py, pytest's pythonpath and a package's folder",
  ENGINES,
  `-- site/manage.py --
-- site/shop/__init__.py --
-- site/shop/cart.py --
class Cart:
    def empty(self): ...
-- pytest.ini --
[pytest]
pythonpath =
    tools/shared
-- tools/shared/till.py --
class Till:
    def ring(self): ...
-- old/till.py --
class Till:
    def ring(self): ...
-- pyproject.toml --
[tool.setuptools.packages.find]
where = ["code"]
-- code/scale.py --
def weigh(): ...
-- tests/test_a.py --
from shop.cart import Cart
from till import Till
from scale import weigh
def test_a(carts: dict[str, Cart], tills: dict[str, Till]):
    carts["a"].empty()
    tills["a"].ring()
    weigh()
`,
  `calls tests/test_a.py#test_a -> site/shop/cart.py#Cart.empty guessed
   calls tests/test_a.py#test_a -> tools/shared/till.py#Till.ring lost
   calls tests/test_a.py#test_a -> code/scale.py#weigh`,
);

graphTest(
  "sys.path counts in its file and below a conftest.py, in its order",
  ENGINES,
  `-- tally.py --
class Sheet:
    def width(self): ...
def sheets() -> dict[str, Sheet]: ...
-- scripts/tally.py --
class Sheet:
    def width(self): ...
def sheets() -> dict[str, Sheet]: ...
-- extras/inks.py --
def mix(): ...
-- tests/conftest.py --
import os, sys
HERE = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(0, os.path.join(HERE, os.pardir, "scripts"))
-- tests/test_a.py --
import tally
tally.Sheet().width()
tally.sheets()["a"].width()
-- jobs/late.py --
import sys
from pathlib import Path
sys.path += [str(Path(__file__).parents[1] / "scripts"), f"{Path(__file__).parent.parent}/extras"]
import tally, inks
tally.sheets()
inks.mix()
-- other/outside.py --
import sys
from pathlib import Path
sys.path.insert(0, str(Path(__file__).parents[2] / "extras"))
import inks
inks.mix()
`,
  `calls tests/test_a.py -> scripts/tally.py#Sheet
   calls tests/test_a.py -> scripts/tally.py#Sheet.width
   calls tests/test_a.py -> scripts/tally.py#sheets
   calls jobs/late.py -> tally.py#sheets
   calls jobs/late.py -> extras/inks.py#mix`,
);

test("a package's folder is on the path while its main.py imports the modules beside it by name", async () => {
  const project = projectFor(
    "none",
    `-- app/__init__.py --
-- app/main.py --
import carts, tills, scales, profile.views
-- app/carts.py --
import tills
import profile.views as views
tills.ring()
views.show()
-- app/tills.py --
def ring(): ...
-- app/scales.py --
-- app/profile/__init__.py --
-- app/profile/views.py --
def show(): ...
`,
  );
  const called = async () => (await project.graph()).filter(({ kind }) => kind === "calls").map(({ to }) => to);
  expect(await called()).toEqual(["app/tills.py#ring", "app/profile/views.py#show"]);
  project.write({ "app/main.py": "import carts, tills, scales\nfrom . import profile\n" });
  await project.text("sync");
  expect(await called()).toEqual([]);
  await project.expectEqualToRebuild();
});

graphTest(
  "a star import brings what __all__ lists",
  ENGINES,
  `-- shop/__init__.py --
from .prices import *
from .carts import *
-- shop/prices.py --
def rounded(): ...
def _hidden(): ...
-- shop/carts.py --
from absent import *
__all__ = ("Cart",)
__all__ += ["_listed"]
def rounded(): ...
def _listed(): ...
class Cart(Model): ...
-- use.py --
import shop
from shop import *
Cart()
rounded()
shop._listed()
_hidden()
`,
  `calls use.py -> shop/carts.py#Cart
   calls use.py -> shop/prices.py#rounded
   calls use.py -> shop/carts.py#_listed`,
);

graphTest(
  "constructors and annotations count under a loose decorator, and beside a base that is not installed",
  ENGINES,
  `-- kiln.py --
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from absent import TestCase
def register(name) -> Callable[[type], type]: ...
@register(
    "glaze",
)
class Glaze:
    def heat(self): ...
    def cool(self): ...
    def vent(self): ...
class Bisque:
    def heat(self): ...
    def cool(self): ...
    def vent(self): ...
@contextmanager
def firing():
    yield Bisque()
def many():
    for each in [Glaze() for _ in range(2)]:
        each.cool()
def table(kilns: dict[str, Glaze]):
    kilns["a"].vent()
class Case(TestCase):
    def setUp(self):
        self.glaze = Glaze()
    def test_again(self):
        self.glaze = Glaze()
        self.glaze.heat()
    def test_listed(self):
        self.kilns = [Bisque(), Bisque()]
        self.kilns[1].cool()
    def test_with(self):
        with firing() as kiln:
            kiln.vent()
`,
  `calls kiln.py#Glaze -> kiln.py#register
   calls kiln.py#firing -> kiln.py#Bisque
   calls kiln.py#many -> kiln.py#Glaze
   calls kiln.py#many -> kiln.py#Glaze.cool guessed
   calls kiln.py#table -> kiln.py#Glaze.vent lost
   calls kiln.py#Case.setUp -> kiln.py#Glaze
   calls kiln.py#Case.test_again -> kiln.py#Glaze
   calls kiln.py#Case.test_again -> kiln.py#Glaze.heat guessed
   calls kiln.py#Case.test_listed -> kiln.py#Bisque
   calls kiln.py#Case.test_listed -> kiln.py#Bisque.cool guessed
   calls kiln.py#Case.test_with -> kiln.py#firing
   calls kiln.py#Case.test_with -> kiln.py#Bisque.vent guessed`,
);

testWith("ty")("a field that is given two classes leaves a guess", async () => {
  const rows = await projectFor(
    "ty",
    `-- a.py --
from absent import Base
class Cat:
    def feed(self): ...
class Dog:
    def feed(self): ...
class Home(Base):
    def __init__(self):
        self.pet = Cat()
    def swap(self):
        self.pet = Dog()
    def use(self):
        self.pet.feed()
`,
  ).graph();
  expect(edgesIn(rows, "calls").filter((edge) => edge.includes("Home.use"))).toEqual([
    "calls a.py#Home.use -> a.py#Cat.feed ?",
  ]);
});

const RECORDS = `-- records.py --
import attrs
from dataclasses import dataclass as record
from pydantic import BaseModel
from absent import Table
@record
class Order:
    total: int
@record(frozen=True)
class Rush(Order): ...
class Refund(BaseModel):
    total: int
@attrs.define
class Tip:
    _total: int
class Row(Table):
    total = 0
class Plain:
    total = 0
    def __init__(self, total): ...
def add(total=0): ...
-- desk.py --
import dataclasses, records
def rush(): records.Rush(total=1)
def refund(): records.Refund(total=1)
def tip(): records.Tip(total=1)
def row(): records.Row(total=1)
def plain(): records.Plain(total=1), records.add(total=1)
def copy(order): dataclasses.replace(records.Order(1), total=2)
def other(make): make(total=1)
`;

graphTest(
  "a keyword sets the field of a record, and no other",
  ENGINES,
  RECORDS,
  `references desk.py#rush -> records.py#Order.total
   references desk.py#refund -> records.py#Refund.total
   references desk.py#tip -> records.py#Tip._total ?
   references desk.py#row -> records.py#Row.total ?
   references desk.py#copy -> records.py#Order.total ?`,
);

test("a keyword stays a mention unless it is known to name something else", async () => {
  const { mentions } = await projectFor("pyright", RECORDS).json("relations", "Plain.total");
  expect(mentions.map(({ node_id }) => node_id)).toEqual(
    ["tip", "row", "copy", "other"].map((name) => `desk.py#${name}`),
  );
});

graphTest(
  "a dotted string names a symbol by its module, whatever the file binds",
  ENGINES,
  `-- billing/__init__.py --
-- billing/jobs.py --
def send(): ...
class Mailer:
    def post(self): ...
-- billing/drafts.py --
def send(): ...
-- billing/views.py --
from billing.jobs import send
-- use.py --
from unittest import mock
def queued(billing): enqueue("billing.jobs:send")
@mock.patch("billing.views.send")
def imported(): ...
def method(): mock.patch("billing.jobs.Mailer.post")
def others(): return "jobs.send", "billing.jobs.gone", "see billing.drafts.send", "os.send"
`,
  `references use.py#queued -> billing/jobs.py#send ?
   references use.py#imported -> billing/jobs.py#send ?
   references use.py#method -> billing/jobs.py#Mailer ?
   references use.py#method -> billing/jobs.py#Mailer.post ?`,
);

const LOADERS = `-- app/__init__.py --
-- app/one.py --
def run(): ...
def idle(): ...
-- app/urls.py --
-- app/logs.py --
-- app/plugins/__init__.py --
-- app/plugins/csv.py --
def convert(): ...
-- app/mail/signals.py --
-- scripts/make-table.py --
def build(): ...
-- app/named.py --
from importlib import import_module
one = import_module(".one", __package__)
one.run()
-- app/pattern.py --
import importlib
def load(name): return importlib.import_module(f"app.plugins.{name}")
def hooks(app): importlib.import_module("%s.signals" % app)
def anything(name): importlib.import_module(name)
-- app/listed.py --
import pkgutil
from . import plugins
NAMES = [each.name for each in pkgutil.iter_modules(plugins.__path__)]
-- app/settings.py --
ROOT_URLCONF = "app.urls"
LOGGERS = {"app.logs": getLogger("app.logs")}
-- scripts/east/job.py --
-- scripts/west/job.py --
-- tests/test_helper.py --
import os, runpy
def start(path): return runpy.run_path(path)
start(os.path.join(os.path.dirname(__file__), "..", "scripts", "east", "job.py"))
-- tests/test_text.py --
open("scripts/west/job.py")
-- tests/test_path.py --
import importlib.util, pathlib
SCRIPT = pathlib.Path(__file__).resolve().parent.parent / "scripts" / "make-table.py"
def test_it():
    spec = importlib.util.spec_from_file_location("subject", SCRIPT)
    subject = importlib.util.module_from_spec(spec)
    subject.build()
`;

graphTest(
  "modules are loaded by name, by pattern and by path",
  ENGINES,
  LOADERS,
  `imports app/named.py -> app/one.py
   imports app/pattern.py -> app/plugins/csv.py ?
   imports app/pattern.py -> app/mail/signals.py ?
   imports app/listed.py -> app/__init__.py
   imports app/listed.py -> app/plugins/__init__.py
   imports app/listed.py -> app/plugins/csv.py ?
   imports app/settings.py -> app/urls.py ?
   imports tests/test_helper.py -> scripts/east/job.py ?
   imports tests/test_path.py -> scripts/make-table.py
   calls tests/test_helper.py -> tests/test_helper.py#start
   calls app/named.py -> app/one.py#run guessed
   calls tests/test_path.py#test_it -> scripts/make-table.py#build guessed`,
);

test("what a loaded module holds is in doubt only if its names can be taken blindly", async () => {
  const project = projectFor("pyright", LOADERS);
  expect(await project.json("relations", "convert")).toMatchObject({
    callers_certain: false,
    note: expect.stringContaining("app/pattern.py:2"),
  });
  expect(await project.json("relations", "idle")).toMatchObject({ callers_certain: true });
});

const MODELS = `-- manage.py --
-- teams/models.py --
from django.db import models
class Team(models.Model):
    name = models.CharField()
    def ping(self): ...
-- checks/models.py --
from django.db import models
class Checks(models.QuerySet):
    def late(self):
        return self.none()
class Check(models.Model):
    team = models.ForeignKey("teams.Team", models.CASCADE)
    objects = Checks.as_manager()
    def ping(self): ...
class Flip(models.Model):
    owner = models.ForeignKey(to=Check, related_name="flips")
    user = models.ForeignKey("auth.User")
    def ping(self): ...
class Plain:
    def ping(self): ...
-- use.py --
from django.shortcuts import get_object_or_404
from checks.models import Check, Flip, Plain
from teams.models import Team
def get(): Flip.objects.get(pk=1).ping()
def own(): Check.objects.late().first().ping()
def shortcut(): get_object_or_404(Flip.objects.all(), pk=1).owner.team.ping()
def loop():
    rows = Team.objects.all()
    rows = rows.order_by("id")
    for row in rows[:3]:
        row.check_set.all()[0].ping()
def pair():
    check, _ = Check.objects.get_or_create()
    [flip.ping() for flip in check.flips.all()]
def found() -> tuple[Team, Flip]: ...
def unpacked():
    team, flip = found()
    flip.ping()
def counted():
    for at, team in enumerate(Team.objects.all()):
        team.ping()
def reverse(request): request.user.flip_set.first().ping()
class Detail(DetailView):
    model = Team
    def served(self): self.get_object().ping()
class Flips(DjangoModelFactory):
    class Meta:
        model = Flip
def made(): Flips.create(owner_id=1).ping()
def lookup(): Flip.objects.filter(owner__team__name__startswith="a")
def others():
    Plain.objects.get().ping()
    Flip.objects.values().first().ping()
    Team.objects.get().flips.first().ping()
`;

for (const engine of [...ENGINES, "none"]) {
  testWith(engine)(`Django's managers, relations and lookups give inferred edges (engine: ${engine})`, async () => {
    const rows = await projectFor(engine, MODELS).graph();
    const edges = edgesIn(rows, "calls", "references").filter((edge) =>
      / use\.py#[\w.]+ -> .*#\w+\.(?!objects)/.test(edge),
    );
    expect(edges.sort()).toEqual([
      "calls use.py#Detail.served -> teams/models.py#Team.ping ?",
      "calls use.py#counted -> teams/models.py#Team.ping ?",
      "calls use.py#get -> checks/models.py#Flip.ping ?",
      "calls use.py#loop -> checks/models.py#Check.ping ?",
      "calls use.py#made -> checks/models.py#Flip.ping ?",
      "calls use.py#own -> checks/models.py#Check.ping ?",
      "calls use.py#own -> checks/models.py#Checks.late ?",
      "calls use.py#pair -> checks/models.py#Flip.ping ?",
      "calls use.py#reverse -> checks/models.py#Flip.ping ?",
      "calls use.py#shortcut -> teams/models.py#Team.ping ?",
      `calls use.py#unpacked -> checks/models.py#Flip.ping${engine === "none" ? " ?" : ""}`,
      "references use.py#lookup -> checks/models.py#Check.team ?",
      "references use.py#lookup -> checks/models.py#Flip.owner ?",
      "references use.py#lookup -> teams/models.py#Team.name ?",
      "references use.py#made -> checks/models.py#Flip.owner ?",
      "references use.py#shortcut -> checks/models.py#Check.team ?",
      "references use.py#shortcut -> checks/models.py#Flip.owner ?",
    ]);
  });
}

for (const engine of ENGINES) {
  testWith(engine)(`an installed ForeignKey's own members hide none of its model's (engine: ${engine})`, async () => {
    const project = projectFor(
      engine,
      `-- .venv/pyvenv.cfg --
-- .venv/lib/python3.14/site-packages/django/db/models.py --
class Model: ...
class ForeignKey:
    def clean(self): ...
-- a.py --
from django.db.models import ForeignKey, Model
class Team(Model):
    def clean(self): ...
class Check(Model):
    team = ForeignKey(Team)
def known(check: Check): check.team.clean()
def hidden(checks: dict[str, Check]): checks["a"].team.clean()
`,
    );
    expect(await project.json("relations", "Team.clean")).toMatchObject({
      callers: [{ id: "a.py#known", inferred: true }],
      mentions: [{ node_id: "a.py#hidden" }],
    });
  });
}

test("what these rules read in other files stays fresh", async () => {
  const model = (name) => `from django.db import models\nclass Team(models.Model): ...\n${name}`;
  const conftest = (folder) => `import sys\ndef setup() -> None:\n    sys.path.insert(0, "${folder}")\n`;
  const project = projectFor("pyright", {
    "teams/models.py": model(""),
    "jobs/mail.py": "def other(): ...\n",
    "plugins/a.py": "",
    "east/tally.py": "def count(): ...\n",
    "west/tally.py": "def count(): ...\n",
    "west/scale.py": "def weigh(): ...\n",
    "records.py": "class Order:\n    total: int\n",
    "tests/conftest.py": conftest("east"),
    "tests/use.py": `import importlib, tally, scale, records
from teams.models import Team
tally.count()
scale.weigh()
records.Order(total=1)
Team.objects.get().check_set.first().ping()
JOB = "jobs.mail.send"
def load(name): importlib.import_module("plugins." + name)
`,
  });
  const check =
    'from django.db import models\nclass Check(models.Model):\n    team = models.ForeignKey("teams.Team")\n';
  const steps = [
    [{ "pytest.ini": "[pytest]\npythonpath = west\n" }, "calls tests/use.py -> west/scale.py#weigh"],
    [{ "tests/conftest.py": conftest("west") }, "calls tests/use.py -> west/tally.py#count"],
    [{ "jobs/mail.py": "def other(): ...\ndef send(): ...\n" }, "references tests/use.py#JOB -> jobs/mail.py#send ?"],
    [{ "plugins/b.py": "def go(): ...\n" }, "imports tests/use.py -> plugins/b.py ?"],
    [
      { "checks/models.py": `${check}    def ping(self): ...\n` },
      "calls tests/use.py -> checks/models.py#Check.ping ?",
    ],
    [
      { "records.py": "import attr\n@attr.s\nclass Order:\n    total: int\n" },
      "references tests/use.py -> records.py#Order.total",
    ],
  ];
  const edges = async () => edgesIn(await project.graph(), "calls", "references", "imports");
  for (const [files, edge] of steps) {
    expect(await edges()).not.toContain(edge);
    project.write(files);
    expect(await edges()).toContain(edge);
    await project.expectEqualToRebuild();
  }
}, 240_000);
