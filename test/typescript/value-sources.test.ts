import { expect, test } from "vitest";
import { edgesIn, expectEdges, Project } from "../support/project.js";

const STORES = `-- stores.js --
export class Disk { save() {} }
export class Cloud { save() {} }
export class Pad { save() {} }
`;
const savesIn = async (project: Project): Promise<string[]> =>
  edgesIn(await project.graph(), "calls").filter((edge) => edge.includes(".save"));

test("a receiver is what the constructor or the factory is handed", async () => {
  const project = new Project(`${STORES}-- services.js --
export class Plain { constructor(log, store) { this.store = store; } run() { this.store.save(); } }
export class Picked { #store; constructor({ store }) { this.#store = store; } run() { this.#store.save(); } }
export class Held { constructor(all) { this.all = all; } run() { const { store } = this.all; store.save(); } }
export function createJob(store) { return { run() { store.save(); } }; }
export class Idle { constructor(store) { this.store = store; } run() { this.store.save(); } }
-- typed.ts --
export class Loose { constructor(private store: any) {} run(): void { this.store.save(); } }
-- main.js --
import { createJob, Held, Picked, Plain } from "./services.js";
import { Cloud, Disk, Pad } from "./stores.js";
import { Loose } from "./typed";
class Idle {}
const store = new Cloud();
new Plain(new Pad(), new Disk()); new Picked({ store }); new Held({ store: new Disk(), pad: new Pad() });
createJob(store); new Loose(store); new Idle(new Pad());`);
  expect(await savesIn(project)).toEqual([
    "calls services.js#Held.run -> stores.js#Disk.save ?",
    "calls services.js#Picked.run -> stores.js#Cloud.save ?",
    "calls services.js#Plain.run -> stores.js#Disk.save ?",
    "calls services.js#createJob.run -> stores.js#Cloud.save ?",
    "calls typed.ts#Loose.run -> stores.js#Cloud.save ?",
  ]);
});

test("an injected receiver follows the edits of the file that injects it, and of what that imports", async () => {
  const project = new Project(`${STORES}-- service.js --
export class Service { constructor(store) { this.store = store; } run() { this.store.save(); } }`);
  const pick = (type: string): string => `import { ${type} } from "./stores.js";\nexport const store = new ${type}();`;
  const main = (given: string): string => `import { Service } from "./service.js";
import { Pad } from "./stores.js";
import { store } from "./pick.js";
export function start(): void { new Service(${given}); }`;
  expect(await savesIn(project)).toEqual([]);
  for (const [files, type] of [
    [{ "main.ts": main("new Pad()"), "pick.ts": pick("Disk") }, "Pad"],
    [{ "main.ts": main("store") }, "Disk"],
    [{ "pick.ts": pick("Cloud") }, "Cloud"],
    [{ "main.ts": null }, undefined],
  ] as const) {
    project.write(files);
    expect(await savesIn(project)).toEqual(type ? [`calls service.js#Service.run -> stores.js#${type}.save ?`] : []);
  }
  await project.expectEqualToRebuild();
});

test("a variable without a type is what is assigned to it", async () => {
  const project = new Project(`${STORES}-- use.js --
import { Cloud, Disk } from "./stores.js";
let one, two = null, open, swapped;
export function start(given) { one = new Disk(); two = new Disk(); two = new Cloud(); open = new Disk(); open = given; }
export function swap(all) { swapped = new Disk(); ({ swapped } = all); }
const a = () => one.save(), b = () => two.save(), c = () => open.save(), d = (one) => one.save();
const e = () => swapped.save();`);
  expect(await savesIn(project)).toEqual([
    "calls use.js#a -> stores.js#Disk.save",
    "calls use.js#b -> stores.js#Cloud.save ?",
    "calls use.js#b -> stores.js#Disk.save ?",
    "calls use.js#c -> stores.js#Disk.save ?",
    "calls use.js#e -> stores.js#Disk.save ?",
  ]);
});

test("a call of what is picked from a table may reach each entry that the key allows", () =>
  expectEdges(
    `-- table.ts --
export function up() {}
export function down() {}
export function audit() {}
const base = { up };
export const table: Record<string, () => void> = { ...base, onDown: down };
export const others = { audit };
export const map = new Map<string, () => void>([["up", up]]);
map.set("down", down);
export const steps: (() => void)[] = [audit];
-- use.tsx --
import { map, steps, table, up } from "./table";
function direct(key: string) { table[key]?.(); }
function held(key: string) { const Found = table[key] ?? up; return <Found />; }
function prefixed(key: string) { table[\`on\${key}\`](); }
function dotted() { table.up(); }
function mapped(key: "down") { map.get(key)!(); }
function looped() { for (const step of steps) step(); }
function shadowed(table: any, key: string) { table[key](); }
class Bus { all: Record<string, Function> = { go: this.go }; go() {} send(key: string) { this.all[key](); } }`,
    `calls use.tsx#direct -> table.ts#up ?
     calls use.tsx#direct -> table.ts#down ?
     calls use.tsx#held -> table.ts#up ?
     calls use.tsx#held -> table.ts#down ?
     calls use.tsx#prefixed -> table.ts#down ?
     calls use.tsx#dotted -> table.ts#up ?
     calls use.tsx#mapped -> table.ts#down ?
     calls use.tsx#looped -> table.ts#audit ?
     calls use.tsx#Bus.send -> use.tsx#Bus.go ?`,
  ));

test("no one class stands for all the look-alikes in a Map, also after an edit of it", async () => {
  const table = (...types: string[]): string => `import { Cloud, Disk } from "./stores.js";
export const all = new Map([${types.map((type) => `["${type}", new ${type}()]`)}]);`;
  const project = new Project(`${STORES}-- use.ts --
import { all } from "./table";
export function run(key: string) { const store = all.get(key); store?.save(); }`);
  project.write({ "table.ts": table("Disk") });
  expect(await savesIn(project)).toEqual(["calls use.ts#run -> stores.js#Disk.save"]);
  project.write({ "table.ts": table("Disk", "Cloud") });
  expect(await savesIn(project)).toEqual([
    "calls use.ts#run -> stores.js#Cloud.save ?",
    "calls use.ts#run -> stores.js#Disk.save ?",
  ]);
});

test("`this` and the template of a Vue component see its methods, its mixins' and those of its refs", () =>
  expectEdges(
    `-- dates.js --
export default { methods: { format() {}, save() {} } };
-- Dialog.vue --
<script>
export default { methods: { show() {}, format() {} } };
</script>
-- Page.vue --
<template><Dialog ref="box" /><a v-for="reset in all" @click="save(reset())">{{ format() }}</a></template>
<script>
import dates from "./dates";
import Dialog from "./Dialog.vue";
export default {
  components: { Dialog },
  mixins: [dates],
  watch: { id: { handler() { this.save(); } } },
  mounted() { setTimeout(() => this.format()); setTimeout(function () { this.reset(); }); },
  methods: { save() { this.$refs.box.show(); this.$refs.other.format(); }, reset() {} },
};
</script>`,
    `calls Page.vue -> Dialog.vue#default ?
     calls Page.vue -> Page.vue#default.methods.save ?
     calls Page.vue -> dates.js#default.methods.format ?
     calls Page.vue#default.watch.id.handler -> Page.vue#default.methods.save ?
     calls Page.vue#default.mounted -> dates.js#default.methods.format ?
     calls Page.vue#default.methods.save -> Dialog.vue#default.methods.show ?`,
  ));

test("asking what a file injects leaves the types in that file as they are", async () => {
  const project = new Project(`-- tsconfig.json --
{ "compilerOptions": { "strict": true }, "files": [] }
-- a.js --
class Setup { constructor(server) { this.server = server; } run() { this.server.save(); } }
module.exports = { Setup };
-- main.js --
log.debug("loading");
const { Server } = require("./server");
const server = Server.get();
const io = (module.exports.io = server.io);
const app = server.app;
const { Setup } = require("./a");
app.use(1);
(async () => { let setup = new Setup(server); await server.save(); })();
-- server.js --
class Server { /** @returns {Server} */ static get() { return new Server(); } save() {} }
module.exports = { Server };`);
  expect(await savesIn(project)).toEqual([
    "calls a.js#Setup.run -> server.js#Server.save ?",
    "calls main.js -> server.js#Server.save",
  ]);
});
