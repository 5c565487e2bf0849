import { expect, test } from "vitest";
import { edgesIn, expectEdges, Project } from "../support/project.js";

test("an alias is followed for certain only while nothing in its file assigns to it", () =>
  expectEdges(
    `-- a.ts --
export function real() {}
export function fake() {}
export const cfg = { cb: real, real, cast: real, cleared: real as (() => void) | null };
export const other = { cb: real };
export function swap() { cfg.cb = fake; [cfg["real"]] = [fake]; (cfg as any).cast = fake; cfg.cleared = null; }
export function swapped() { cfg.cb(); }
export function destructured() { cfg.real(); }
export function cast() { cfg.cast(); }
export function cleared() { cfg.cleared?.(); }
export function namesake() { other.cb(); }
let kept = real, logical = real, spread = real, looped = real;
logical ??= fake; ({ a: [spread = fake] } = { a: [fake] }); for (looped of [fake]);
export function variables() { kept(); logical(); spread(); looped(); }
export function twice(c: boolean) { var f = real; if (c) { var f = fake; } f(); }
-- h.js --
function md5() {}
function sha() {}
exports.md5 = exports.hash = void 0;
exports.md5 = md5;
exports.hash = md5;
if (process.env.SHA) exports.hash = sha;
-- b.js --
var helpers = require("./h");
var md5 = helpers.md5;
function digest() { md5(); }
function local() { let { md5: sum } = helpers; sum(); }
function either() { helpers.hash(); }`,
    `calls a.ts#swapped -> a.ts#real ?
     calls a.ts#swapped -> a.ts#fake ?
     calls a.ts#destructured -> a.ts#real ?
     calls a.ts#cast -> a.ts#real ?
     calls a.ts#cast -> a.ts#fake ?
     calls a.ts#cleared -> a.ts#real
     calls a.ts#namesake -> a.ts#real
     calls a.ts#variables -> a.ts#real
     calls a.ts#variables -> a.ts#fake ?
     calls a.ts#variables -> a.ts#logical
     calls a.ts#variables -> a.ts#spread
     calls a.ts#variables -> a.ts#looped
     calls b.js#digest -> h.js#md5
     calls b.js#local -> h.js#md5
     calls b.js#either -> h.js#md5 ?
     calls b.js#either -> h.js#sha ?`,
  ));

test("an assignment in a body with a declared type still moves other files' calls", async () => {
  const source = (body: string): string => `export function real() {}
export function fake() {}
export let run = real;
export const cfg = { cb: real };
export function swap(): void { ${body} }`;
  const project = new Project({ "a.ts": source(""), "b.ts": 'import { run, cfg } from "./a"; run(); cfg.cb();' });
  await project.graph();
  project.write({ "a.ts": source("run = fake;") });
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls b.ts -> a.ts#real", "calls b.ts -> a.ts#run"]);
  project.write({ "a.ts": source("run = fake; cfg.cb = fake;") });
  expect(edgesIn(await project.graph(), "calls")).toContain("calls b.ts -> a.ts#fake ?");
});

test("members that are added to a function, or defined by a descriptor, are symbols under their own names", async () => {
  const rows = await new Project(`-- api.ts --
const verb = () => () => {};
export function api() {}
api.get = verb();
api.count = 0;
api.count = 1;
export function use() { api.get(); }
-- old.js --
function log() {}
function Box() {}
const table = { size: 1 };
table.size = 2;
Box.prototype.open = log.bind(null);
Object.defineProperty(Box, "debug", { get() { log(); }, set: function set(value) {} });
Object.defineProperties(Box.prototype, { shut: { value() {} }, plain: { value: 1 } });
Object.defineProperty(exports, "version", { get: () => 1 });
for (const key of []) Object.defineProperty(Box, key, { get() {} });
function use() { new Box().shut(); new Box().open(); }`).graph();
  expect(
    rows
      .filter((row) => row.type === "symbol" && !/#(use|log|verb)$/.test(row.id))
      .map((row) => `${row.kind} ${row.id}`)
      .sort(),
  ).toEqual([
    "field api.ts#api.count",
    "field api.ts#api.get",
    "field old.js#Box.open",
    "function api.ts#api",
    "function old.js#Box",
    "function old.js#version",
    "method old.js#Box.debug",
    "method old.js#Box.shut",
    "variable old.js#table",
  ]);
  expect(edgesIn(rows, "calls")).toEqual([
    "calls api.ts#api.get -> api.ts#verb",
    "calls api.ts#use -> api.ts#api.get",
    "calls old.js#Box.debug -> old.js#log",
    "calls old.js#use -> old.js#Box",
    "calls old.js#use -> old.js#Box.open",
    "calls old.js#use -> old.js#Box.shut",
    "calls old.js#use -> old.js#log ?",
  ]);
});

test("members that are assigned to each other many times are followed once each", () =>
  expectEdges(
    {
      "form.js": `const a = make(), b = make();
        function reset() {}
        a.icon = reset;
        export function swap() { ${"a.icon = b.icon; b.icon = a.icon; ".repeat(12)} }
        export function run() { b.icon(); }`,
    },
    "calls form.js#run -> form.js#reset ?",
  ));

test("a function that is picked from an object and handed on has that use, and no certain callers", async () => {
  const project = new Project(`-- a.ts --
class Api { save() {} }
export function run(api: Api, others: (() => void)[]) {
  const { save } = api;
  others.forEach((save) => [save]);
  setTimeout(save);
}
`);
  expect(await project.json("relations", "Api.save")).toMatchObject({
    references: [{ id: "a.ts#run", lines: [3, 5] }],
    callers_certain: false,
  });
});
