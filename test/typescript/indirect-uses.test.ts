import { expect, test } from "vitest";
import { Database } from "../../src/store/sqlite.js";
import { edgesIn, expectEdges, Project } from "../support/project.js";

/** The unresolved sites of a synced project, as `PATH:LINE name`, with a dot before a member's name. */
function unresolvedIn({ db }: Project): unknown[] {
  const index = new Database(db, "read");
  const row = "f.path || ':' || u.line || ' ' || iif(u.member, '.', '') || u.name";
  const rows = index.column(`SELECT ${row} FROM unresolved u JOIN files f ON f.id = u.file`);
  index.close();
  return rows.sort();
}

test("a module that is loaded inline and used whole is a use of its default export", () =>
  expectEdges(
    `-- auth.js --
module.exports = function auth() {};
-- Base.js --
module.exports = class Base {};
-- app.js --
function passed(app) { app.use(require("./auth")); }
function listed() { return { auth: require("./auth") }; }
function bound() { return require("./auth").bind(null); }
function discarded() { require("./auth"); const unused = require("./auth"); }
class Heir extends require("./Base") {}
-- Page.ts --
export default function Page() {}
export function named() {}
-- routes.ts --
export const lazy = () => import("./Page");
export const awaited = async () => await import("./Page").catch(() => null);
export const commonJs = () => import("./auth");
export const picked = () => import("./Page").then((page) => page.named);
export const accessed = async () => (await import("./Page")).named;
export async function held() { const page = await import("./Page"); await import("./Page"); }`,
    `references app.js#passed -> auth.js#auth
     references app.js#listed -> auth.js#auth
     references app.js#bound -> auth.js#auth
     references routes.ts#lazy -> Page.ts#Page
     references routes.ts#awaited -> Page.ts#Page
     references routes.ts#commonJs -> auth.js#auth
     references routes.ts#picked -> Page.ts#named
     references routes.ts#accessed -> Page.ts#named
     extends app.js#Heir -> Base.js#Base`,
  ));

test("a computed key reaches every member that its type allows", async () => {
  const project = new Project(`-- a.ts --
const KEY = "go", TAG = Symbol();
function up() {}
export class K { go() {} stop() {} [TAG]() {} }
export const T = { up, down() {} };
export function constant(k: K) { k[KEY](); k[TAG](); }
export function union(k: K | undefined, m: "go" | "stop") { k?.[m](); }
export function keyOf(k: keyof typeof T) { T[k](); }
export function generic<M extends "stop">(k: K, m: M) { k[m](); }
export function read(k: "down") { return T[k]; }
export function untyped(u: any) { u[KEY](); }
export function open(k: string, all: (() => void)[], at: number) { T[k](); all[at](); }`);
  const rows = await project.graph();
  expect(edgesIn(rows, "calls")).toEqual([
    "calls a.ts#constant -> a.ts#K.[TAG]",
    "calls a.ts#constant -> a.ts#K.go",
    "calls a.ts#generic -> a.ts#K.stop",
    "calls a.ts#keyOf -> a.ts#T.down",
    "calls a.ts#keyOf -> a.ts#up",
    "calls a.ts#open -> a.ts#T.down ?",
    "calls a.ts#open -> a.ts#up ?",
    "calls a.ts#union -> a.ts#K.go",
    "calls a.ts#union -> a.ts#K.stop",
  ]);
  expect(edgesIn(rows, "references")).toContain("references a.ts#read -> a.ts#T.down");
  expect(unresolvedIn(project)).toEqual(["a.ts:10 .go", "a.ts:11 .down", "a.ts:11 up"]);
});

test("what cannot be followed is kept under the name that it has at its source", async () => {
  const project = new Project(`-- package.json --
{ "dependencies": { "known": "1" } }
-- a.ts --
export function picked(u: any) { const { pong: reply } = u; reply(); }
export function parameter({ ping }: any, { typed }: { typed(): void }) { ping(); typed(); }
export function held(u: any) { const send = u.post; send(); }
const { shared } = globalThis as any; shared();
-- b.tsx --
import Dialog, { onClick as click, type Shape } from "alias/m";
import * as all from "./gone";
import outside from "known";
export const view = (shape: Shape) => <Dialog a={click} b={outside} />;
export const handler = all.handle;
export { first as second } from "alias/m";
export const lazy = () => [import("alias/m"), import("known")];`);
  await project.graph();
  expect(unresolvedIn(project)).toEqual([
    "a.ts:1 .pong",
    "a.ts:2 .ping",
    "a.ts:3 .post",
    "a.ts:4 .shared",
    "b.tsx:4 Dialog",
    "b.tsx:4 default",
    "b.tsx:4 onClick",
    "b.tsx:5 .handle",
    "b.tsx:6 first",
    "b.tsx:7 default",
  ]);
});

test("the default of a CommonJS module that is loaded with import() defeats nothing", () =>
  expectEdges(
    `-- old.cjs --
exports.run = function () {};
-- main.mjs --
const loaded = await import("./old.cjs");
loaded.default.run();`,
    "calls main.mjs -> old.cjs#run",
  ));

test("a function that is declared where it is handed on has callers that nothing names", async () => {
  const project = new Project(`-- a.js --
function main(on) { on(function ticked() {}); on({ opened() {} }); (function now() {})(); return { later: () => {} }; }
const held = function own() {};
function Box() {}
Box.prototype = { shut() {} };
main(); held(); new Box().shut();`);
  await project.graph();
  const names = ["ticked", "opened", "later", "now", "held", "shut"];
  const replies = await Promise.all(names.map((name) => project.text("relations", name)));
  expect(names.filter((_, at) => replies[at]?.includes("without its name"))).toEqual(["ticked", "opened", "later"]);
});
