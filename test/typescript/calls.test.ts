import { expect, test } from "vitest";
import { expectEdges, Project } from "../support/project.js";

test("a call binds to its receiver's own member, never to a namesake", () =>
  expectEdges(
    `-- oven.ts --
export class Oven { start(): void {} get(): void {} }
export function log(): void {}
-- bakery.ts --
import { Oven } from "./oven.js";
export class Bakery {
  private oven = new Oven();
  private stock = new Map<string, number>();
  start() { this.oven.start(); }
  count(log: () => void) { log(); return this.stock.get("rye"); }
}`,
    `calls bakery.ts#Bakery.oven -> oven.ts#Oven
     calls bakery.ts#Bakery.start -> oven.ts#Oven.start`,
  ));

test("a name is resolved in its own scope", () =>
  expectEdges(
    `-- a.ts --
export function run() {}
export function byBlock() { { const run = Math.random; run(); } }
export function afterBlock() { { const run = 1; } run(); }
export function hoisted() { run(); function run() {} }
export function byVar() { if (1) { var run = Math.random; } run(); }
export function byCatch() { try {} catch (run: any) { run(); } }
export namespace Inner { export function run() {} }
export namespace Inner { export function merged() { run(); } }`,
    `calls a.ts#afterBlock -> a.ts#run
     calls a.ts#hoisted -> a.ts#hoisted.run
     calls a.ts#Inner.merged -> a.ts#Inner.run`,
  ));

test("calls pass through renamed exports, barrels and immutable aliases", () =>
  expectEdges(
    `-- units/metric.ts --
export function toMetres() {}
export function toGrams() {}
export default function toLitres() {}
-- units/index.ts --
export { toMetres as metres, default as litres } from "./metric";
export * as metric from "./metric";
-- app.ts --
import { litres, metres, metric } from "./units";
const weigh = metric.toGrams;
const table = { metres, pour: litres };
let current = metres;
current = litres;
export function renamed() { metres(); }
export function alias() { weigh(); }
export function shorthand() { table.metres(); }
export function entry() { table["pour"](); }
export function destructured() { const { toGrams } = metric; toGrams(); }
export function mutable() { current(); }
export async function lazy() { const { toMetres } = await import("./units/metric"); toMetres(); }
export function inCallback(all: number[]) { all.forEach(() => litres()); }
export function passed(all: number[]) { all.forEach(litres); }`,
    `calls app.ts#renamed -> units/metric.ts#toMetres
     calls app.ts#alias -> units/metric.ts#toGrams
     calls app.ts#shorthand -> units/metric.ts#toMetres
     calls app.ts#entry -> units/metric.ts#toLitres
     calls app.ts#destructured -> units/metric.ts#toGrams
     calls app.ts#mutable -> app.ts#current
     calls app.ts#mutable -> units/metric.ts#toLitres ?
     calls app.ts#mutable -> units/metric.ts#toMetres ?
     calls app.ts#lazy -> units/metric.ts#toMetres
     calls app.ts#inCallback -> units/metric.ts#toLitres`,
  ));

test("construction, JSX, tagged templates, decorators and fields with a function type are calls", () =>
  expectEdges(
    `-- a.tsx --
const Icon = () => <i />;
const ui = { Row: () => <tr /> };
function sql(parts: TemplateStringsArray) {}
function traced(...anything: unknown[]) {}
function route(path: string) { return traced; }
class Base { hook?: () => void; }
export class Page extends Base {
  constructor() { super(); }
  @traced @route("/") render() { this.hook?.(); sql\`x\`; return <ui.Row><Icon></Icon><b /></ui.Row>; }
}
new Page();`,
    `calls a.tsx#Page.constructor -> a.tsx#Base
     calls a.tsx#Page.render -> a.tsx#traced
     calls a.tsx#Page.render -> a.tsx#route
     calls a.tsx#Page.render -> a.tsx#Base.hook
     calls a.tsx#Page.render -> a.tsx#sql
     calls a.tsx#Page.render -> a.tsx#ui.Row
     calls a.tsx#Page.render -> a.tsx#Icon
     calls a.tsx -> a.tsx#Page`,
  ));

test("an interface call goes to the interface, a union call to every member, and inheritance to the nearest", () =>
  expectEdges(
    `-- a.ts --
export interface Named { name(): string }
export interface Pet extends Named { name(): string; feed(): void }
export class Animal { feed() {} static make() {} }
export class Dog extends Animal implements Pet { name() { return ""; } static make() {} }
export class Puppy extends Dog { name() { return super.name(); } }
export class Robot { name() { return ""; } }
export const toy: Named = { name: () => "" };
export function greet(pet: Pet) { pet.name(); }
export function either(thing: Dog | Robot) { thing.name(); }`,
    `extends a.ts#Pet -> a.ts#Named
     extends a.ts#Dog -> a.ts#Animal
     extends a.ts#Puppy -> a.ts#Dog
     implements a.ts#Dog -> a.ts#Pet
     overrides a.ts#Pet.name -> a.ts#Named.name
     overrides a.ts#Dog.name -> a.ts#Pet.name
     overrides a.ts#Dog.make -> a.ts#Animal.make
     overrides a.ts#Animal.feed -> a.ts#Pet.feed
     overrides a.ts#Puppy.name -> a.ts#Dog.name
     overrides a.ts#toy.name -> a.ts#Named.name
     calls a.ts#Puppy.name -> a.ts#Dog.name
     calls a.ts#greet -> a.ts#Pet.name
     calls a.ts#either -> a.ts#Dog.name
     calls a.ts#either -> a.ts#Robot.name`,
  ));

test("types, values, reads and writes are references, each to the meaning that is used", () =>
  expectEdges(
    `-- a.ts --
export const Size = 1;
export type Size = number;
export interface Order { id: string; note: string; paid: boolean }
export function asType(size: Size) {}
export function asValue() { return { Size }; }
export function reads({ id }: Order) {}
export function writes(): Partial<Order> { return { note: "" }; }
export type Paid = Order["paid"];
export function generic<Order>(order: Order) {}
-- global.d.ts --
interface Worker {}
-- b.ts --
export const start = () => new Worker("x") && Worker;`,
    `references a.ts#asType -> a.ts#Size~2
     references a.ts#asValue -> a.ts#Size
     references a.ts#reads -> a.ts#Order
     references a.ts#reads -> a.ts#Order.id
     references a.ts#writes -> a.ts#Order
     references a.ts#writes -> a.ts#Order.note
     references a.ts#Paid -> a.ts#Order
     references a.ts#Paid -> a.ts#Order.paid`,
  ));

test("each site is an edge, on the line of the callee's name", async () => {
  const rows = await new Project({
    "a.ts": "export const api = { get() { return api; } };\napi.get(); api.get();\napi\n  .get();\n",
  }).graph();
  expect(rows.filter((row) => row.kind === "calls").map((row) => row.line)).toEqual([2, 2, 4]);
});

test("CommonJS exports resolve in all their forms", () =>
  expectEdges(
    `-- table.js --
function trim() {}
class Reader { next() {} }
module.exports = { trim, Reader, pad() {} };
-- members.js --
exports.open = function () {};
-- whole.js --
exports = module.exports = create;
function create() {}
exports.version = function () {};
-- again.js --
module.exports = require("./whole");
-- main.js --
const { trim, Reader: Input } = require("./table");
const table = require("./table");
var open = require("./members").open;
const create = require("./again");
function main() { trim(); new Input().next(); table.pad(); open(); create(); create.version(); }
function inline() { require("./whole")(); }`,
    `calls main.js#main -> table.js#trim
     calls main.js#main -> table.js#Reader
     calls main.js#main -> table.js#Reader.next
     calls main.js#main -> table.js#pad
     calls main.js#main -> members.js#open
     calls main.js#main -> whole.js#create
     calls main.js#main -> whole.js#version
     calls main.js#inline -> whole.js#create`,
  ));

test("prototype methods resolve where the receiver's origin is written out, and are a guess if it can change", () =>
  expectEdges(
    `-- stream.js --
function Stream() {}
Stream.prototype.close = function () {};
Stream.prototype.write = function () { this.close(); };
module.exports = Stream;
-- file.js --
var Stream = require("./stream");
function File() { this.sink = new Stream(); }
require("util").inherits(File, Stream);
File.prototype.write = function () { this.close(); };
File.prototype.flush = function () { this.sink.write(); };
function known() { var file = new File(); file.write(); }
function changing(other) { var target = new File(); target = other; target.flush(); }
function unknown(file) { file.write(); }`,
    `calls stream.js#Stream.write -> stream.js#Stream.close
     calls file.js#File -> stream.js#Stream
     calls file.js#File.write -> stream.js#Stream.close
     calls file.js#File.flush -> stream.js#Stream.write
     calls file.js#known -> file.js#File
     calls file.js#known -> file.js#File.write
     calls file.js#changing -> file.js#File
     calls file.js#changing -> file.js#File.flush ?
     extends file.js#File -> stream.js#Stream
     overrides file.js#File.write -> stream.js#Stream.write`,
  ));

test("scripts share their globals, but one that declares a name means its own", () =>
  expectEdges(
    `-- one.js --
function main() {}
main();
-- two.js --
function main() {}
main();
-- library.js --
function shared() {}
-- page.js --
shared();`,
    `calls one.js -> one.js#main
     calls two.js -> two.js#main
     calls page.js -> library.js#shared`,
  ));

test("a field of a function type overrides as a method does, and a plain field does not", () =>
  expectEdges(
    `-- a.ts --
export interface Pipe { size?: number; convert?: (value: string) => string }
export interface Codec extends Pipe { size: number; convert: (value: string) => string }
`,
    "overrides a.ts#Codec.convert -> a.ts#Pipe.convert",
  ));
