import { expect, test } from "vitest";
import { linesIn, Project } from "../support/project.js";

async function expectSymbols(path, source, expected) {
  const rows = await new Project({ [path]: source }).graph();
  const symbols = rows.filter((row) => row.type === "symbol");
  expect(
    symbols.map((row) => `${row.id.slice(path.length + 1)} ${row.kind} ${row.line}-${row.end_line}`).sort(),
  ).toEqual(linesIn(expected).sort());
}

test("every kind of declaration is a symbol, and parameters and locals are not", () =>
  expectSymbols(
    "a.ts",
    `export interface Port { open(): void; name: string }
type Options = { retries: number; onDone(): void };
enum Tide { Low, High }
namespace Geo.Sea { export const depth = 1; }
export const limit = 3, twice = (n: number) => n * 2;
export default function () { const local = 1; function inner() {} const held = () => local; }
abstract class Ship {
  #crew = 0;
  sail = () => {};
  constructor(private readonly port: Port, plain: number) {}
  abstract dock(): void;
}
const table = { run() {}, nested: { walk: () => {} }, size: 2, limit };
const Color = { Red: "red" } as const;
const { size } = table;`,
    `Port interface 1-1
     Port.open method 1-1
     Port.name field 1-1
     Options type 2-2
     Options.retries field 2-2
     Options.onDone method 2-2
     Tide enum 3-3
     Tide.Low enum_member 3-3
     Tide.High enum_member 3-3
     Geo namespace 4-4
     Geo.Sea namespace 4-4
     Geo.Sea.depth variable 4-4
     limit variable 5-5
     twice function 5-5
     default function 6-6
     default.inner function 6-6
     default.held function 6-6
     Ship class 7-12
     Ship.#crew field 8-8
     Ship.sail method 9-9
     Ship.constructor constructor 10-10
     Ship.port field 10-10
     Ship.dock method 11-11
     table variable 13-13
     table.run method 13-13
     table.nested field 13-13
     table.nested.walk method 13-13
     Color variable 14-14
     Color.Red field 14-14
     size variable 15-15`,
  ));

test("overloads and accessor pairs are one symbol; other clashes take suffixes", () =>
  expectSymbols(
    "a.ts",
    `export function parse(text: string): string;
export function parse(text: number): number;
export function parse(text: unknown) { return text; }
export class Box {
  static of() {}
  get size() { return 1; }
  set size(value) {}
  of() {}
  static alone() {}
}
export const Schema = 1;
export type Schema = number;
[1].map(() => { function step() {} });
[2].map(() => { function step() {} });`,
    `parse function 1-3
     Box class 4-10
     Box.of~static method 5-5
     Box.size method 6-7
     Box.of method 8-8
     Box.alone method 9-9
     Schema variable 11-11
     Schema~2 type 12-12
     step function 13-13
     step~2 function 14-14`,
  ));

test("JavaScript declares by assignment, and an inline handler is named for its route", () =>
  expectSymbols(
    "a.js",
    `const { join } = require("node:path");
function Queue() { this.items = []; this.items = []; }
Queue.prototype.push = function () {};
Queue.create = () => new Queue();
exports.drain = function () {};
exports.Queue = Queue;
class Pool { constructor() { this.take = this.take.bind(this); this.size = 0; } take() {} }
app.get("/orders/:id", auth, (request) => {});
app.route("/orders").post(function (request) {});
function mount(button) { button.onclick = () => {}; }`,
    `Queue function 2-2
     Queue.items field 2-2
     Queue.push method 3-3
     Queue.create method 4-4
     drain function 5-5
     Pool class 7-7
     Pool.constructor constructor 7-7
     Pool.size field 7-7
     Pool.take method 7-7
     GET /orders/:id function 8-8
     POST /orders function 9-9
     mount function 10-10`,
  ));

test("signatures are on one line without bodies or decorators, and doc comments are kept", async () => {
  const project = new Project({
    "a.ts": `// A licence header.

export const first = 1; // about first
/**
 * Adds tax.
 * @param net before tax
 */
export async function gross<T>(
  net: number, // in cents
  url = "http://a",
): Promise<T> { throw net; }
// Halves.
export const half = (n: number): number => n / 2;
export class Cart<T> extends Array<T> {
  @logged({ level: 1 })
  private total(options: {
    round: boolean
    digits?: number
  }): number { return 0; }
}`,
  });
  const about = async (name) => {
    const { node, docstring } = await project.json("info", name);
    return [node.signature, docstring];
  };
  expect(await about("first")).toEqual(["const first = 1", ""]);
  expect(await about("gross")).toEqual([
    'async function gross<T>(net: number, url = "http://a"): Promise<T>',
    "Adds tax.\n@param net before tax",
  ]);
  expect(await about("half")).toEqual(["const half = (n: number): number", "Halves."]);
  expect(await about("Cart")).toEqual(["class Cart<T> extends Array<T>", ""]);
  expect(await about("total")).toEqual(["private total(options: { round: boolean; digits?: number }): number", ""]);
});

test("a file gives the same graph however it was saved", async () => {
  const source =
    '/** Grüße 🚢 */\nexport function grüße() { return "温度\u2028"; }\nexport function b() {\n  return "🚢" + grüße();\n}\n';
  const exported = async (content) => new Project({ "a.ts": content }).graph();
  const clean = await exported(source);
  expect(clean).toContainEqual(expect.objectContaining({ kind: "calls", from: "a.ts#b", to: "a.ts#grüße", line: 4 }));
  expect(await exported(`\uFEFF${source.replaceAll("\n", "\r\n")}`)).toEqual(clean);
  expect(await exported(source.replaceAll("\n", "\r"))).toEqual(clean);
  expect(await exported(Buffer.from(`\uFEFF${source}`, "utf16le"))).toEqual(clean);
});
