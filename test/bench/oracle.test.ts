import { describe, expect, it } from "vitest";
import { scoreCalls } from "../../bench/oracle/score.js";
import { findExpectedCalls } from "../../bench/oracle/typescript/expected-calls.js";
import { expectMarkedTargets, writeProject } from "./marked-project.js";

const answersFor = (project: string) => findExpectedCalls(writeProject(project));
const check = (project: string) => expectMarkedTargets(project, answersFor(project));

describe("the TypeScript oracle", () => {
  it("finds every kind of site, and each member of a union", () => {
    check(`
      -- a.tsx --
      class Square { constructor() {} area() {} }
      class Disc { area() {} constructor(public scale: () => void) { scale(); } }
      function mark(text: unknown): any;
      function mark(...parts: unknown[]) {}
      const Badge = () => <b />;
      interface Maker {}
      declare const Maker: new () => Maker;
      @mark // a.tsx:3 mark
      class Tile extends Square { constructor() { super(); } } // a.tsx:1 Square
      function use(shape: Square | Disc, disc?: Disc) {
        shape
          .area(); // a.tsx:1 area, a.tsx:2 area
        disc?.scale(); // a.tsx:2 scale
        new Square(); // a.tsx:1 Square
        new Maker(); // a.tsx:7 Maker
        mark\`text\`; // a.tsx:3 mark
        return <Badge></Badge>; // a.tsx:5 Badge
      }`);
  });

  it("follows re-exports and immutable aliases, and gives locals no edge", () => {
    check(`
      -- rates.ts --
      export function vat() {}
      export default () => {};
      -- index.ts --
      export { default as round } from "./rates";
      export * as rates from "./rates";
      -- a.ts --
      import { rates, round } from "./index";
      const levy = rates.vat, { vat } = rates, table = { vat, renamed: levy };
      const floor = Math.floor, lower = floor;
      let mutable = vat, kept = vat; mutable = round;
      round(); // rates.ts:2 default
      table.vat(); // rates.ts:1 vat
      table.renamed(); // rates.ts:1 vat
      lower(1); // a.ts:3 floor
      mutable(); // a.ts:4 mutable
      function run(callback: () => void) {
        const nested = () => {}, plain = callback.bind(null), same = callback;
        callback(); plain(); same();
        nested(); // a.ts:11 nested
      }
      kept(); // rates.ts:1 vat`);
  });

  it("follows CommonJS exports", () => {
    check(`
      -- table.js --
      function clamp() {}
      module.exports = { clamp };
      -- named.js --
      module.exports = function build() {};
      -- forward.js --
      module.exports = require("./named");
      -- anonymous.js --
      module.exports = () => {};
      -- members.js --
      exports.parse = function () {};
      exports.Meter = Meter;
      function Meter() {}
      Meter.prototype.read = function () {};
      -- main.js --
      const { clamp } = require("./table"), outside = require("outside");
      var make = require("./forward"), anonymous = require("./anonymous"), members = require("./members");
      clamp(); // table.js:1 clamp
      make(); // named.js:1 build
      anonymous(); // anonymous.js:1 default
      members.parse(); // members.js:1 parse
      new members.Meter().read(); // members.js:3 Meter, members.js:4 read
      outside();`);
  });

  it("uses referenced configs and the sources of unbuilt workspace packages", () => {
    check(`
      -- package.json --
      { "workspaces": ["packages/*"] }
      -- tsconfig.json --
      { "files": [], "references": [{ "path": "tsconfig.app.json" }] }
      -- tsconfig.app.json --
      { "extends": "absent/base.json", "compilerOptions": { "paths": { "~/*": ["./app/*"] } }, "include": ["app"] }
      -- packages/money/package.json --
      { "name": "@shop/money", "exports": { ".": { "source": "./src/index.ts" }, "./tax": "./dist/tax.js" } }
      -- packages/money/src/index.ts --
      export function price() {}
      -- packages/money/src/tax.ts --
      export function vat() {}
      -- app/label.ts --
      export { price as label } from "@shop/money";
      -- app/main.ts --
      import { label } from "~/label";
      label(); // packages/money/src/index.ts:1 price
      import { vat } from "@shop/money/tax";
      vat(); // packages/money/src/tax.ts:1 vat`);
  });
});

describe("the scorer", () => {
  const project = `
    -- a.ts --
    class Left { run() {} }
    class Right { run() {} }
    function use(left: Left, loose: any, callback: () => void, inline: { run(): void }) {
      left.run(); left.run();
      loose.run();
      callback(loose.other());
      inline.run();
    }`;
  const symbol = (owner: string, line: number) => ({
    type: "symbol",
    id: owner,
    name: "run",
    file_path: "a.ts",
    line,
    end_line: line,
  });
  const call = (line: number, to: string, resolution = "exact") => ({
    type: "edge",
    kind: "calls",
    file_path: "a.ts",
    line,
    to,
    resolution,
  });
  const file = { type: "file", file_path: "a.ts" };
  const score = (...edges: object[]) =>
    scoreCalls(answersFor(project), [file, symbol("Left", 1), symbol("Right", 2), symbol("use", 3), ...edges]);

  it("counts a namesake as one false and one missed edge", () => {
    const result = score(call(4, "Right"));
    expect(result).toMatchObject({ precision: 0, recall: 0, missed: [{ line: 4, subject: "a.ts:1 run" }] });
    expect(result.exact.false).toMatchObject([{ line: 4, subject: "Right" }]);
  });

  it("holds an unverifiable edge against strict precision only, and an optional one against nothing", () => {
    const result = score(call(4, "Left"), call(4, "Left"), call(5, "Left"), call(7, "use"));
    expect(result).toMatchObject({ expected: 1, precision: 1, strictPrecision: 0.5, recall: 1 });
  });

  it("does not excuse an edge for an unanswered site beside it, or on a line with no site", () => {
    expect(score(call(6, "Left"), call(8, "Left")).exact.false).toHaveLength(2);
  });

  it("counts inferred edges apart", () => {
    const result = score(call(4, "Left", "inferred"));
    expect(result.recall).toBe(0);
    expect(result.inferred.correct).toHaveLength(1);
  });

  it("counts inferred edges with the exact ones on request, and a repeat once", () => {
    const edges = [call(4, "Left", "inferred"), call(4, "Right"), call(4, "Right", "inferred")];
    const rows = [file, symbol("Left", 1), symbol("Right", 2), ...edges];
    expect(scoreCalls(answersFor(project), rows, { countInferred: true })).toMatchObject({ precision: 0.5, recall: 1 });
  });

  it("accepts an alternative in place of its target", () => {
    const target = (line: number) => ({ file: "a.ts", name: "run", lines: [line], optional: false });
    const sites = [{ line: 4, name: "run", answered: true, targets: [{ ...target(1), alternatives: [target(2)] }] }];
    const rows = [file, symbol("Right", 2), call(4, "Right")];
    expect(scoreCalls({ "a.ts": sites }, rows)).toMatchObject({ expected: 1, precision: 1, recall: 1 });
  });

  it("misses an edge whose target the export does not list", () => {
    expect(scoreCalls(answersFor(project), [file]).missed).toHaveLength(1);
  });
});
