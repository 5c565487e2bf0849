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
