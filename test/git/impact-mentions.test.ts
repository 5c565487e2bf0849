// The tests that reach a change only through a mention, a program's name, a computed name or a submodule.
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { GitProject } from "./repository.js";

/** Each case is an edit, and the names of all tests that it selects. */
function selections(files, cases) {
  const project = new GitProject(files);
  let server;
  beforeAll(async () => {
    project.commit("Start");
    server = await project.serve();
    await server.settled();
  });
  afterEach(() => project.discardChanges());
  test.each(cases)("%s", async (_, path, from, to, expected) => {
    project.edit(path, from, to);
    const { tests } = await server.settled("impact", {});
    expect(tests.map(({ file_path }) => file_path.replace(/^.*\/(test_)?|\..*/g, "")).sort()).toEqual(expected);
  });
}

const holdingName = ["a", "b", "c", "d"].map(
  (each) => `-- tests/test_word_${each}.py --\ndef test_it():\n    assert {"name": 1}\n`,
);

describe("Python", () =>
  selections(
    `-- pyproject.toml --
[project.scripts]
lend = "library.console:start"
-- library/__init__.py --
-- library/console.py --
def start():
    return "started"
-- library/backup/__init__.py --
-- library/backup/__main__.py --
def copy():
    return "copied"

if __name__ == "__main__":
    copy()
-- library/models.py --
class Loan:
    def days_left(self):
        return 3

    def name(self):
        return "Atlas"

    def late_fee(self):
        return 4

    def renew(self):
        return 5
-- library/views.py --
def loan_page(render):
    return render("library/loan.html")

def shelf_page(render):
    return render("shelves/loan.html")

def remind(render, kind):
    return render(f"emails/{kind}.html")
-- templates/library/loan.html --
<main>{% include "library/due.html" %}</main>
-- templates/library/due.html --
<p>{{ item.days_left }}</p>
-- templates/shelves/loan.html --
<p>Shelves</p>
-- templates/emails/overdue.html --
<p>{{ item.late_fee }}</p>
-- library/jobs.py --
def limit():
    return 30

def purge_loans():
    return limit()
-- library/schedule.py --
def load():
    return open("conf/schedule.yaml").read()
-- conf/schedule.yaml --
nightly: purge_loans
-- library/management/commands/send_alerts.py --
class Command:
    def handle(self):
        return "sent"

ALERTS = 1
-- tests/test_loan.py --
from library.views import loan_page

def test_it():
    loan_page(print)
-- tests/test_shelf.py --
from library.views import shelf_page

def test_it():
    shelf_page(print)
-- tests/test_remind.py --
from library.views import remind

def test_it():
    remind(print, "x")
-- tests/test_schedule.py --
from library.schedule import load

def test_it():
    load()
-- tests/test_getter.py --
def test_it(thing):
    getattr(thing, "name")()
-- tests/test_untyped.py --
def test_it(thing):
    thing.renew()
-- tests/test_command.py --
def test_it(call_command):
    call_command("send_alerts")
-- scripts/labels/build.py --
print("labels")
-- scripts/prices/build.py --
print("prices")
-- tests/test_labels.py --
def test_it(run, root):
    run(root / "labels" / "build.py")
-- tests/test_prices.py --
def test_it(run, root):
    run(root / "prices" / "build.py")
-- tests/test_lend.py --
import subprocess

def test_it():
    subprocess.run(["lend", "--all"])
-- tests/test_module.py --
import subprocess

def test_it():
    subprocess.run(["python", "-m", "library.backup"])
${holdingName.join("")}`,
    [
      ["a method in an included template", "library/models.py", "return 3", "return 0", ["loan"]],
      ["a renamed method that a template still names", "library/models.py", "days_left", "days", ["loan"]],
      ["a template that another includes", "templates/library/due.html", "<p>", "<p>Due ", ["loan"]],
      ["a template whose name is computed", "library/models.py", "return 4", "return 0", ["remind"]],
      ["a function that a config leads to", "library/jobs.py", "30", "60", ["schedule"]],
      ["a name that is an everyday word", "library/models.py", "Atlas", "Map", ["getter"]],
      ["a call on a value of unknown type", "library/models.py", "return 5", "return 0", ["untyped"]],
      ["a module that a dependency loads", "library/management/commands/send_alerts.py", "= 1", "= 2", ["command"]],
      ["a script that has a namesake", "scripts/labels/build.py", "labels", "x", ["labels"]],
      ["a command of the manifest", "library/console.py", "started", "begun", ["lend"]],
      ["a package that is run as a module", "library/backup/__main__.py", "copied", "saved", ["module"]],
    ],
  ));

describe("Django", () =>
  selections(
    `-- web/portal/__init__.py --
-- web/portal/settings.py --
MIDDLEWARE = ["portal.guard.RequireLogin"]
LOGGING = {"handlers": {"db": {"class": "portal.logs.Recorder"}}}
-- web/portal/logs.py --
import logging
class Recorder(logging.Handler):
    def emit(self, record):
        return "recorded"
-- web/portal/guard.py --
class RequireLogin:
    def __call__(self, request):
        return "denied"
-- web/shop/test_pages.py --
def test_it(client):
    client.get("/")
-- tools/test_tool.py --
def test_it():
    pass
`,
    [
      ["a middleware bears on all tests of its project", "web/portal/guard.py", "denied", "x", ["pages"]],
      ["and so does a handler of its logs", "web/portal/logs.py", "recorded", "x", ["pages"]],
    ],
  ));

describe("JavaScript", () =>
  selections(
    `-- package.json --
{ "name": "kit", "bin": { "weigh": "dist/bundle.js", "count": "bin/count" },
  "scripts": { "seed": "tsx tools/fill.ts", "reset": "npm run seed", "lint": "biome check" },
  "jest": { "automock": true } }
-- src/cli.ts --
console.log("weighed");
-- bin/count --
#!/bin/sh
node tools/tally.js
-- tools/tally.js --
console.log("counted");
-- tools/fill.ts --
console.log("filled");
-- src/plugins/csv.js --
exports.write = () => "csv";
-- src/drafts/xml.js --
exports.write = () => "xml";
-- src/host.js --
const folder = require("node:path").join(__dirname, "plugins");
exports.load = (file) => require(folder + file);
-- src/db.ts --
export const read = () => "real";
-- src/__mocks__/db.ts --
export const read = () => "mock";
-- test/weigh.test.ts --
spawn("weigh", ["--all"]);
-- test/bundle.test.ts --
spawn("node", ["dist/bundle.js"]);
-- test/count.test.ts --
exec("npx count --all");
-- test/reset.test.ts --
spawn("npm", ["run", "reset"]);
-- test/lint.test.ts --
exec("npm run lint");
-- test/host.test.js --
require("../src/host").load(process.argv[2]);
-- test/db.test.ts --
import { read } from "../src/db";
read();
`,
    [
      ["a program that is bundled under another name", "src/cli.ts", "weighed", "x", ["bundle", "weigh"]],
      ["a program behind a launcher", "tools/tally.js", "counted", "x", ["count"]],
      ["a script that another script runs", "tools/fill.ts", "filled", "x", ["reset"]],
      ["a module that is loaded by a computed name", "src/plugins/csv.js", '"csv"', '"x"', ["host"]],
      ["a module in a folder that no loader names", "src/drafts/xml.js", '"xml"', '"x"', []],
      ["a manual mock under automock", "src/__mocks__/db.ts", '"mock"', '"x"', ["db"]],
    ],
  ));

describe("Rust", () =>
  selections(
    `-- Cargo.toml --
[package]
name = "scale"
version = "0.1.0"
edition = "2021"
-- README.md --
\`\`\`rust
scale::units::grams();
\`\`\`
-- src/lib.rs --
#![doc = include_str!("../README.md")]
pub mod guide;
pub mod notes;
pub mod units;
-- src/units.rs --
pub fn grams() -> u32 { 1 }

pub fn ounces() -> u32 { factor() }

fn factor() -> u32 { 28 }
-- src/guide.rs --
//! \`\`\`
//! assert!(scale::units::ounces() > 0);
//! \`\`\`
-- src/notes.rs --
//! See ounces.
//! \`\`\`text
//! ounces()
//! \`\`\`
//! \`\`\`
//! assert!(true);
//! \`\`\`
`,
    [
      ["a function that a doctest reaches", "src/units.rs", "28", "29", ["guide"]],
      ["a function in a document that is a doc comment", "src/units.rs", "{ 1 }", "{ 2 }", ["lib"]],
      ["a doctest itself", "src/guide.rs", "> 0", "> 1", ["guide"]],
    ],
  ));

test("a change inside a submodule counts, committed there or not", async () => {
  const library = new GitProject({ "sum.ts": "export const sum = () => 1;\nexport const max = () => 2;\n" });
  library.commit("Start");
  const project = new GitProject({
    "test/sum.test.ts": 'import { sum } from "../lib/sum";\nsum();\n',
    "test/max.test.ts": 'import { max } from "../lib/sum";\nmax();\n',
  });
  await project.git("submodule", "add", library.root, "lib");
  project.commit("Start");
  project.edit("lib/sum.ts", "1", "3");
  expect(await project.text("impact", "--tests")).toBe("test/sum.test.ts\n");
  project.plain("-C", "lib", "commit", "--all", "--message", "Three");
  project.commit("Take it");
  expect(await project.text("impact", "--tests")).toBe("");
  const { changed_symbols } = await project.json("impact", "--base", "HEAD~", "--head", "HEAD");
  expect(changed_symbols.map(({ id }) => id)).toEqual(["lib/sum.ts#sum"]);
});
