import { test } from "vitest";
import { expectProblems } from "./edited-project.js";

test("uses that are left behind, in code and templates, and none that was lost before or means something else", () =>
  expectProblems(`
-- package.json --
{ "scripts": {
  "seed": "node tools/seed.js"  ⇐ tools/seed.js was deleted
} }
-- tools/seed.js => --
console.log("seeding");
-- src/cart.ts --
import { Emitter } from "events3";
-export function total(items: number[]) { return items.length; }
+export function sum(items: number[]) { return items.length; }
-export function round(value: number) { return value | 0; }
-export const limit = 5;
+const limit = 5;
-export function pad(text: string) { return text + " "; }
+export { pad } from "./text";
export class Cart {
-  owner = "";
-  clear() { return 0; }
-  weigh() { return 1; }
+  mass() { return 1; }
}
export class Feed extends Emitter {
-  emit() { return 2; }
}
-export default function open() { return 3; }
+export function open() { return 3; }
-- => src/text.ts --
export function round(value: number) { return value | 0; }
export function pad(text: string) { return text + " "; }
-- src/index.ts --
export { total } from "./cart";  ⇐ was renamed to \`sum\`
-export * from "./tax";
-- src/tax.ts --
export const rate = 2;
-- src/dates.ts => src/time/dates.ts --
import { rate } from "../src/tax";  ⇐ no longer leads to src/tax.ts
export const today = () => rate;
-- src/pay.ts --
import { total, pad, Cart, Feed } from "./cart";  ⇐ was renamed
import { round as whole } from "./cart";  ⇐ was moved
import { limit } from "./cart";
import begin from "./cart";
import { rate } from "./index";
import { today } from "./dates";  ⇐ was moved to src/time/dates.ts
import { never } from "./cart";
import { lost } from "./nowhere";
export function pay(cart: Cart, feed: Feed, other: any) {
  total([1]);  ⇐ was renamed to \`sum\` at src/cart.ts:2
-  total([2]);
+  total([2, 3]);  ⇐ was renamed
  whole(1);  ⇐ was moved from src/cart.ts to src/text.ts
  limit;  ⇐ no longer exported
  begin();  ⇐ no longer exported
  rate;  ⇐ no longer exported
  cart.clear();  ⇐ \`Cart.clear\` was removed
  cart.owner;  ⇐ \`Cart.owner\` was removed
  [cart].map((each) => each.weigh());  ⇐ renamed to \`mass\`
  other.clear();
  new Set().clear();
  feed.emit();
  return [pad("total"), never(), lost(), today()]; // total
}
-- src/unimported.ts --
total([1]);
-import { rate } from "./tax";
export const twice = rate * 2;  ⇐ no longer imported
-- src/cart.test.ts --
import * as cart from "./cart";
jest.spyOn(cart, "total");  ⇐ was renamed
translate("cart.total");
-- src/Badge.vue --
<script setup lang="ts">
-function hide() { return 1; }
+function close() { return 1; }
-function show(text: string) { return text; }
+function show(text: string, delay: number) { return text + delay; }
</script>
<template>
  <a @click="hide">x</a>  ⇐ renamed to \`close\`
  <a @click="show('a)')">y</a>  ⇐ lacks \`delay\`
</template>
-- src/list.component.ts --
import { Component } from "@angular/core";
@Component({ selector: "app-list", templateUrl: "./list.component.html" })
export class ListComponent {
-  heading = "a";
+  caption = "a";
}
-- src/list.component.html --
<h1>{{ heading }}</h1>  ⇐ renamed to \`caption\`
-<p>{{ heading + 1 }}</p>
+<p id="list-heading">{{ caption }}</p>
-- tsconfig.json --
{ "compilerOptions": { "paths": { "#/*": ["./src/*"] } } }
-- src/legacy.ts => --
export const legacy = 1;
-- src/theme.css => --
a { color: red }
-- views/home.ejs => --
<p>Home</p>
-- src/page.ts --
import "./theme.css";  ⇐ src/theme.css was deleted
import "#/legacy";  ⇐ src/legacy.ts was deleted
-import { useState } from "react";
-import { describe } from "vitest";
-import WebSocket from "ws";
new WebSocket("/feed");
export const state = useState(1);  ⇐ \`useState\` is no longer imported
describe("a global");
-export const double = (amount: number) => amount * 2;
+export const double = (value: number) => amount * 2;  ⇐ \`amount\` is no longer declared
-export const isText = (input: unknown): input is string => typeof input === "string";
+export const isText = (given: unknown): input is string => typeof input === "string";  ⇐ \`input\` is no longer declared
-export function scale(size: number, factor: number, reply: any) {
+export function scale(size: number, reply: any) {
-  const unit = missing;
  reply.render("home");  ⇐ views/home.ejs was deleted
  console.log(missing, unit);  ⇐ \`unit\` is no longer declared
  return size * factor;  ⇐ \`factor\` is no longer declared
}
`));

test("calls, elements and heirs that no longer fit, and none that did not fit before", () =>
  expectProblems(`
-- shop.tsx --
-export function price(item: string) { return item; }
+export function price(item: string, tax: number) { return item + tax; }
-export function label(item: string, wide: boolean) { return item; }
+export function label(item: string) { return item; }
-export function find(id: string) { return id; }
+export function find(id: number) { return id; }
-export function move(from: string, to: string) { return from; }
+export function move(to: string, from: string) { return from; }
-export function list(page: number) { return page; }
+export function list(page: number, size = 10, ...more: string[]) { return page; }
-export function merge(into = {}) { return into; }
+export function merge(depth: number, into = {}) { return into; }
export function read(id: string): string;
-export function read(id: string, raw: boolean): string;
export function read(id: string, raw?: boolean) { return id; }
export function same(id: string) { return id; }
export class Base {
-  constructor(name: string) {}
+  constructor(name: string, age: number) {}
-  start() { return 1; }
+  begin() { return 1; }
-  stop() { return 2; }
-  rest() { return 3; }
}
export interface Store {
  load(id: string): string;
+  save(id: string): void;
+  flush?(): void;
+  toString(): string;
-  drop(id: string, hard: boolean): void;
+  drop(id: string): void;
}
interface Props {
  title: string;
+  onClose: () => void;
}
export const Dialog = ({ title }: Props) => <b>{title}</b>;
-- loose.js --
-export function scale(size) { return size; }
+export function scale(size, factor) { return size * factor; }
-export function greet(name) { return name; }
+export function greet(name, options) { return options ? options.loud : name; }
-export function log(text) { return text; }
+export function log(text, error) { if (text === "failed") return error.stack; }
-export function trim(text, unused) { return text; }
+export function trim(text) { return text; }
-- use.tsx --
import { Foreign } from "library";
import { Base, Dialog, type Store, find, label, list, merge, move, price, read, same } from "./shop";
import { greet, log, scale, trim } from "./loose";
const [from, to, both] = ["a", "b", ["a", 1] as const];
price("a");  ⇐ now takes (item, tax) at shop.tsx:1, and this call lacks \`tax\`
price(...both);
price();
-price("b");
+price("b", 1);
label("a", true);  ⇐ 1 too many
find("a");  ⇐ whose type is number
move(from, to);  ⇐ for \`from\` where \`to\` now is
list(1);
merge({});  ⇐ whose type is number
read("a");
read("a", true);  ⇐ 1 too many
same(1, 2);
+same();  ⇐ lacks \`id\`
+
+
+
+// @ts-expect-error
+same("a", "b", "c");

+

new Base("a");  ⇐ lacks \`age\`
class Plain extends Base {}
new Plain("a");  ⇐ lacks \`age\`
class Child extends Base {
  constructor() { super("a"); }  ⇐ lacks \`age\`
  start() { return 4; }  ⇐ was renamed to \`begin\`
  override stop() { return 5; }  ⇐ was removed
  rest() { return 6; }
}
class Disk implements Store {  ⇐ lacks \`save\`
  load(id: string) { return id; }
  drop(id: string, hard: boolean) {}  ⇐ no longer fits
}
class Unfinished implements Store {
+  save() {}
}
abstract class Partly implements Store { abstract load(id: string): string; drop() {} }  ⇐ lacks \`save\`
abstract class Declared implements Store { load() { return ""; } drop() {} abstract save(): void; }
class Mixed extends Foreign implements Store {}
const memory: Store = { load: (id) => id, drop() {} };  ⇐ lacks \`save\`
<Dialog title="a" />;  ⇐ lacks \`onClose\`
<Dialog {...memory} />;
scale(1);  ⇐ lacks \`factor\`
greet("a");
log("a");
trim("a", 1);
-- Card.vue --
<script setup lang="ts">
withDefaults(defineProps<{
  title: string;
+  maxSize: number;
+  tone: string;
}>(), { tone: "plain" });
</script>
-- Note.vue --
<script>
export default { props: {
+  text: { type: String, required: true },
  wide: Boolean,
} };
</script>
-- Wrapper.vue --
<script setup>
import Card from "./Card.vue";
</script>
<template><Card title="a" /></template>
-- Page.vue --
<script setup>
import Card from "./Card.vue";
import Note from "./Note.vue";
</script>
<template>
  <main>
    <Card title="a" />  ⇐ lacks \`maxSize\`, which
    <Card title="a"
      :max-size="1" />
    <Card v-bind="all" />
    <Note wide />  ⇐ lacks \`text\`
  </main>
</template>
-- Tag.svelte --
<script lang="ts">
-let { name }: { name: string } = $props();
+let { name, hue, size = 1 }: { name: string; hue: string; size: number } = $props();
</script>
-- Pill.svelte --
<script>
+export let count;
+export let round = true;
</script>
-- Tags.svelte --
<script>
import Pill from "./Pill.svelte";
import Tag from "./Tag.svelte";
</script>
<Tag name="a" />  ⇐ lacks \`hue\`, which
<Tag {...rest} />
<Pill />  ⇐ lacks \`count\`, which
<Pill bind:count />
-- options.ts --
interface Named {
  name: string;
+  port: number;
}
export interface Options extends Named { url: string }
-- service.tsx --
import type { Options } from "./options";
export class Service {
-  run() {}
+  private run() {}
-  count = 0;
+  protected count = 0;
-  static make() {}
+  make() {}
  start() { this.run(); }
}
export function connect(options: Options) {}
export function update(options: Partial<Options>) {}
-export function load() { return { id: 1 }; }
+export async function load() { return { id: 1 }; }
-export function charge(id: string, amount: number) {}
+export function charge(amount: number, id: string) {}
-export function span(end: number, start: number) {}
+export function span(start: number, end: number) {}
-export const Tag = ({ color }: { color?: string }) => <b />;
+export const Tag = ({ tone }: { tone?: string }) => <b />;
-- client.tsx --
import type { Options } from "./options";
import { Service, Tag, charge, connect, load, span, update } from "./service";
class Heir extends Service { size() { return this.count; } }
export async function use(service: Service, key: string, sum: number) {
  service.run();  ⇐ open only to its own type
  service["run"]();
  service.count;  ⇐ its type and the heirs
  Service.make();  ⇐ no longer static
  connect({ name: "a", url: "b" });  ⇐ lacks \`port\`
  update({ name: "a", url: "b" });
  const all: Options[] = [{ name: "a", url: "b" }];  ⇐ lacks \`port\`
  load().id;  ⇐ does not await it
  (await load()).id;
  charge(key, sum);  ⇐ for \`id\` where \`amount\` now is
  span(1, 2);
  return <Tag color="red" />;  ⇐ passes \`color\`
}
`));

test("clients of a route or a topic that has gone", () =>
  expectProblems(
    `
-- server.ts --
import express from "express";
import { Worker } from "bullmq";
import { EventEmitter } from "node:events";
const app = express();
export const bus = new EventEmitter();
-app.get("/orders/:id", (request, reply) => reply.end());
+app.get("/purchases/:id", (request, reply) => reply.end());
-app.post("/pay", (request, reply) => reply.end());
+app.put("/pay", (request, reply) => reply.end());
-app.get("/health", (request, reply) => reply.end());
-app.get("/old", (request, reply) => reply.end());
+app.get("/new", (request, reply) => reply.end());
-new Worker("mail", async () => {});
+new Worker("email", async () => {});
new Worker("print", async () => {});
-bus.on("paid", () => {});
-- .gitignore --
+api.ts
-- api.ts => --
export const generated = 1;
-- old/page.ts => new/page.ts --
import "../api";
-- client.ts --
import { Queue } from "bullmq";
import { bus } from "./server";
export const order = (id: string) => fetch(\`/orders/\${id}\`);  ⇐ \`GET /purchases/:id\`, which is new
export const pay = () => fetch("/pay", { method: "POST" });  ⇐ Nothing serves \`POST /pay\`
export const ping = () => fetch("/health");  ⇐ Nothing serves \`GET /health\`
export const never = () => fetch("/never");
-export const updated = () => fetch("/old");
+export const updated = () => fetch("/new");
export const mail = () => new Queue("mail").add("hello", {});  ⇐ Nothing receives
-export const print = () => new Queue("print").add("page", {});
+export const print = () => new Queue("printing").add("page", {});  ⇐ still waits for
export const paid = () => bus.emit("paid");
`,
    { isIndexed: true },
  ));
