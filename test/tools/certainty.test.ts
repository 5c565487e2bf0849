// The account of a name: what is a mention, what is explained, and when the callers are certain.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Account } from "../../src/model/occurrences/account.js";
import { hashOfWord, PackedWords } from "../../src/model/occurrences/packing.js";
import { Project } from "../support/project.js";
import { serve } from "../support/server.js";

const placesOf = ({ mentions }) => mentions.map(({ file_path, line, why }) => `${file_path}:${line} ${why}`);

/** Each row is a symbol, `true` or a part of the note that says why it is not certain, and its mentions. */
function check(files, rows) {
  const project = new Project(files);
  let server;
  test.each(rows.map(([symbol, certainty, ...mentions]) => [symbol, certainty, mentions]))(
    "%s: %s",
    async (symbol, certainty, mentions) => {
      server ??= await serve(project, ["--format", "json"]);
      const reply = await server.settled("relations", { symbol });
      expect(placesOf(reply)).toEqual(mentions);
      expect(reply.callers_certain, reply.note).toBe(certainty === true);
      if (certainty !== true) expect(reply.note).toContain(certainty);
    },
  );
}

describe("TypeScript", () =>
  check(
    `-- package.json --
{ "name": "shop", "dependencies": { "lit": "3", "lodash": "4" } }
-- src/lib.ts --
export function plain() {}
export function inSentence() {}
export function inString() {}
export function inConfig() {}
export function renamed() {}
export function callback() {}
export function chunk() {}
export function inspected() {}
export function viaAlias() {}
export function inScript() {}
export function inView() {}
export function inUnknown() {}
export function strayed() {}
export enum Color { Red }
Object.values(Color);
describe("inspected", () => {});
export class Cart {
  price = 1;
  total() {}
  get size() { return 1; }
  empty() {}
}
export { renamed as other };
-- src/use.ts --
import { chunk as split } from "lodash";
import _ from "lodash";
import { callback, Cart, inspected, plain } from "./lib";
// plain is called below. See https://example.com/plain
export function use(thing: any, cart: Cart) {
  const chunk = split([]);
  plain(), _.chunk(chunk), cart["empty"](), cart.size;
  console.log("inSentence must be called first", "inString", \`\${thing.name} //\`, thing.total());
  const { price } = thing;
  setTimeout(callback);
  return { empty: 1 } as unknown as typeof inspected;
}
-- src/stray.ts --
import { strayed } from "#nowhere";
strayed();
-- src/hook.ts --
export function useDraft(): any {
  function discard() {}
  function hidden() {}
  hidden();
  return { discard };
}
useDraft().discard();
useDraft().hidden();
-- src/badge.ts --
import { LitElement } from "lit";
class Base extends LitElement {}
class Badge extends Base { render() {} }
class Refusal extends Error { explain() {} }
new Badge().render(), new Refusal().explain();
-- src/app/shop/page.tsx --
export function generateMetadata() {}
function helper() {}
helper();
-- db/migrations/1.js --
function down() {}
exports.up = function () {};
exports.down = down;
-- src/old.js --
class Slack { name = "Slack"; }
function send() {}
module.exports = { Slack, send };
-- src/older.js --
const { Slack, send } = require("./old");
send(new Slack());
const chart = { onResize() {} };
draw(chart);
-- src/shapes.ts --
class Shape { sides = 0; constructor() {} describe() { return this.sides; } }
class Square extends Shape { sides = 4; }
new Shape().describe(), draw(Square);
declare global { interface Window { till: string } }
export {};
-- src/Menu.svelte --
<script>function close() {}</script>
<button on:click={() => close()} />
-- src/Modal.svelte --
<script>function close() {}</script>
<button on:click={() => {
  // close it
  close();
}} />
-- src/orphan.ts --
export function orphan() {}
-- src/View.vue --
<template>
  <p class="plain">A plain word</p>
  <button @click="inView()" />
</template>
-- jobs.yml --
# plain
handler: src/lib.inConfig
title: The inSentence of a long day
alias: other
-- index.html --
<style>.plain { color: red }</style>
<p>Some plain text</p>
<script>inScript()</script>
-- src/ops.ts --
export function add() {}
function recover(fallback: unknown) {}
export { recover as catch };
-- src/sum.ts --
import * as ops from "./ops";
ops.add(), draw(ops.catch(1));
-- guide.mdx --
\`\`\`js
add();
\`\`\`
-- page.odd --
<%= inUnknown %>
`,
    [
      ["plain", true, "src/View.vue:2 string", "index.html:1 config", "src/use.ts:4 prose", "jobs.yml:1 prose"],
      ["inSentence", true, "src/use.ts:8 string", "jobs.yml:3 config"],
      ["inString", "may be a use: src/use.ts:8", "src/use.ts:8 string"],
      ["inConfig", "may be a use", "jobs.yml:2 config"],
      ["renamed", "may be a use", "jobs.yml:4 config"],
      ["inScript", "may be a use", "index.html:3 unread"],
      ["inView", "may be a use", "src/View.vue:3 unread"],
      ["inUnknown", "may be a use", "page.odd:1 unread"],
      ["strayed", "may be a use", "src/stray.ts:2 unresolved"],
      ["src/lib.ts#chunk", true],
      ["callback", "handed on as a value at src/use.ts:10"],
      ["inspected", true, "src/lib.ts:16 string"],
      ["Color.Red", "Whoever is given Color"],
      ["Cart.total", "may be a use", "src/use.ts:8 unresolved"],
      ["Cart.price", "may be a use", "src/use.ts:9 unresolved"],
      ["Cart.size", true],
      ["Cart.empty", true, "src/use.ts:11 unresolved"],
      ["useDraft.discard", "may be a use", "src/hook.ts:7 unresolved"],
      ["useDraft.hidden", true],
      ["Badge.render", "a type of a dependency"],
      ["Refusal.explain", true],
      ["generateMetadata", "loads its file by its path"],
      ["helper", true],
      ["up", "loads its file by its path"],
      ["down", "loads its file by its path"],
      ["Slack", true, "src/old.js:1 string"],
      ["send", true],
      ["onResize", "Whoever is given chart"],
      ["Shape.constructor", "also runs for src/shapes.ts#Square"],
      ["Window.till", "add to an interface"],
      ["src/Menu.svelte#close", true, "src/Modal.svelte:3 prose"],
      ["add", true, "guide.mdx:2 prose"],
      ["orphan", "Nothing imports its file"],
    ],
  ));

describe("Python", () =>
  check(
    `-- shop/__init__.py --
-- shop/models.py --
from django.db import models

__all__ = ["listed"]

def listed(): ...
def format(): ...
def in_template(): ...
def in_format(): ...
def sort_key(): ...

class Refused(Exception): ...
class Priced:
    def clean(self): ...

class Order(Priced, models.Model):
    class Meta: ordering = []

class Shape:
    @classmethod
    def make(cls):
        """Calls listed at times."""
        return cls()
    @property
    def area(self): ...

class Square(Shape): ...
-- shop/views.py --
from shop.models import Order, Refused, Shape, Square, listed, sort_key

def show(shape: Shape, rows):
    try:
        listed()
    except Refused:
        format(Order.objects.filter(amount=1))
    print("{row.in_format} is due".format(row=shape.area), isinstance(shape, Square))
    return sorted(rows, key=sort_key)
-- shop/management/commands/purge.py --
class Command:
    def handle(self): ...
-- shop/templates/mail.txt --
Your listed order is {{ order|in_template }}.
-- shop/plugins.py --
class Registered:
    def __init_subclass__(cls): ...
class ByHook(Registered): ...
class Listed: ...
class ByList(Listed): ...
class Unlisted(Exception): ...
class Stamp:
    def process_view(self): ...
def by_string(): ...
ALL = Listed.__subclasses__()
-- shop/settings.py --
MIDDLEWARE = ["shop.plugins.Stamp", "shop.plugins.by_string"]
ROOT_URLCONF = "shop.routes"
-- shop/routes.py --
from shop.models import format
def on_missing(): ...
-- far/away/tally.py --
def count_rows(): ...
-- shop/report.py --
import os, sys
sys.path.append(os.environ["TOOLS"])
from tally import count_rows
count_rows()
-- tests/test_shop.py --
def test_nothing(): ...
`,
    [
      ["listed", true, "shop/models.py:21 prose", "shop/templates/mail.txt:1 prose"],
      ["shop/models.py#format", true],
      ["in_template", "may be a use", "shop/templates/mail.txt:1 unread"],
      ["in_format", "may be a use", "shop/views.py:8 string"],
      ["sort_key", "handed on"],
      ["Refused", true],
      ["Order.Meta.ordering", "A dependency may read Meta"],
      ["Priced.clean", "a type of a dependency"],
      ["Shape.area", true],
      ["Square", "A base class may construct it"],
      ["Command", "loads its file by its path"],
      ["Command.handle", "loads its file by its path"],
      ["ByHook", "may find it by itself"],
      ["ByList", "may find it by itself"],
      ["Stamp.process_view", "Whoever is given Stamp"],
      ["on_missing", "without its name at shop/settings.py:2"],
      ["by_string", "handed on"],
      ["count_rows", "may be a use", "shop/report.py:4 unresolved"],
      ["test_nothing", "A test runner"],
    ],
  ));

test("a field is one with its namesakes in bases and subclasses, and an unused import is found behind a barrel", async () => {
  const project = new Project({
    "a.ts":
      "export class Shape { sides = 0;\n count() { return this.sides; } }\nexport class Square extends Shape { sides = 4; }",
    "index.ts": 'export * from "./a";',
    "b.ts": 'import { Square } from "./index";',
  });
  expect((await project.json("relations", "Square.sides")).references).toMatchObject([
    { id: "a.ts#Shape.count", lines: [2], via: "a.ts#Shape.sides" },
  ]);
  expect((await project.json("relations", "Square")).imported_at).toEqual(["b.ts:1"]);
});

test("a name that was renamed away lists what is left, in its own file too, and exits with 1", async () => {
  const project = new Project({
    "tax.py": "def gross(): ...\n\ndef twice():\n    return with_tax() * 2\n",
    "cart.py": "import tax\nfrom tax import with_tax\n\nwith_tax()\ntax.with_tax()\n",
    "README.md": "Call with_tax.\n",
  });
  const { status, stdout } = await project.run("relations", "tax.py#with_tax", "--json");
  expect(status).toBe(1);
  expect(placesOf(JSON.parse(stdout))).toEqual([
    ...["cart.py:2 unresolved", "cart.py:4 unresolved", "cart.py:5 unresolved", "tax.py:4 unresolved"],
    "README.md:1 prose",
  ]);
});

test("mentions follow edits, page like any list, and prose is only counted in the text", async () => {
  const project = new Project({
    "a.ts": "export function total() {}\n",
    "b.ts": '\uFEFFimport { total } from "./a";\r\n  total();\r\n',
    "c.ts": 'import { total } from "./a";\n',
    "notes.md": "The total.\n".repeat(30),
  });
  const [server, text] = [await serve(project, ["--format", "json"]), await serve(project, ["--format", "text"])];
  const ask = (more = {}) => server.json("relations", { symbol: "total", ...more });
  expect(await ask()).toMatchObject({
    callers: [{ lines: [2], line_texts: ["total();"] }],
    imported_at: ["b.ts:1", "c.ts:1"],
    mentions_total: 30,
    callers_certain: true,
    truncated: true,
  });
  expect(await text.text("relations", { symbol: "total" })).toContain(
    "also imported at: c.ts:1\ncallers are complete\nimpact: 0 symbols in 1 file (0 test files)\n code: b.ts\nother mentions 30 (kinds=mentions lists them)",
  );
  project.write({ "view.html": "{{ total() }}" });
  expect(await ask({ kinds: ["callers"] })).toMatchObject({ mentions_total: 1, callers_certain: false });
  expect(placesOf(await ask({ kinds: ["mentions"], offset: 30 }))).toEqual(["notes.md:29 prose", "notes.md:30 prose"]);
  expect(await ask({ path_glob: "*.ts" })).toMatchObject({ mentions_total: 0, callers_certain: false });
  project.write({ "view.html": null, "notes.md": "" });
  expect(await ask()).toMatchObject({ mentions: [], callers_certain: true });
});

test("a packed account has each word's lines, and no others", () => {
  const words = ["a", "total", "größe", "_x", "Total"];
  const line = fc.array(fc.constantFrom(...words, ".", "totals"), { maxLength: 4 }).map((parts) => parts.join("("));
  const property = fc.property(fc.array(fc.tuple(line, fc.nat(300))), (parts) => {
    const lines = parts.flatMap(([text, gap]) => [text, ...Array(gap).fill("")]);
    const packed = new PackedWords(new Account(lines.join("\n"), "prose").pack());
    for (const word of words) {
      const expected = lines.flatMap((text, at) => (text.split("(").includes(word) ? at + 1 : []));
      expect(packed.of(hashOfWord(word)).map(({ line }) => line)).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1 });
});

describe("a template that takes a module or an object whole", () =>
  check(
    `-- package.json --
{ "dependencies": { "vue": "3", "@angular/core": "19" } }
${["keyed", "looped", "svelte", "spread", "pug", "angular", "picked"].map((name) => `-- ${name}.ts --\nexport function ${name}Export() {}`).join("\n")}
-- cart.ts --
export class Cart { empty() {} }
-- Cell.vue --
<script setup>
import * as formats from "./keyed";
import * as icons from "./looped";
import * as one from "./picked";
import { Cart } from "./cart";
const cart = new Cart();
</script>
<template>
  <td>{{ formats[kind](1) }} {{ one.pickedExport() }}</td>
  <component v-for="icon in icons" :is="icon" />
  <a @click="cart[verbs[0]]()" />
</template>
-- Row.svelte --
<script>
import * as all from "./svelte";
import * as rest from "./spread";
export let key;
</script>
<p>{all[key]()}</p>
<p {...rest} />
-- Old.vue --
<script setup>
import * as formats from "./pug";
</script>
<template lang="pug">
td {{ formats[kind](1) }}
</template>
-- cell.component.ts --
import { Component } from "@angular/core";
import * as formats from "./angular";
@Component({ selector: "app-cell", template: "{{ formats[kind]() }}" })
export class Cell { protected formats = formats; kind = ""; }
`,
    [
      ["keyedExport", "without its name at Cell.vue:9"],
      ["loopedExport", "without its name at Cell.vue:10"],
      ["Cart.empty", "without its name at Cell.vue:11"],
      ["svelteExport", "without its name at Row.svelte:6"],
      ["spreadExport", "without its name at Row.svelte:7"],
      ["pugExport", "without its name at Old.vue:5"],
      ["angularExport", "without its name at cell.component.ts:4"],
      ["pickedExport", true],
    ],
  ));

describe("a handler that is named for its verb", () =>
  check(
    `-- package.json --
{ "dependencies": { "next": "15" } }
-- app/api/batch/route.ts --
export function POST() {}
-- verbs.ts --
export function PUT() {}
export const options = [{ method: "POST" }, { method: "PUT" }];
export const run = (route: any) => route.POST();
`,
    [
      ["app/api/batch/route.ts#POST", "1 mention may be a use", "verbs.ts:3 unresolved"],
      ["verbs.ts#PUT", "1 mention may be a use", "verbs.ts:2 string"],
    ],
  ));
