import { describe, expect, it } from "vitest";
import { scoreCallEdges } from "../../bench/answers/call-edges.js";
import { gradeAnswer } from "../../bench/answers/grading.js";
import { Outline } from "../../bench/answers/outline.js";
import { makeQuestions } from "../../bench/answers/questions.js";
import { ORACLES } from "../../bench/oracle/oracles.js";
import { lacksEngine, writeProject } from "./marked-project.js";

async function askOracle(language: string, project: string, { withCalls = false } = {}) {
  const root = writeProject(project);
  const outline = new Outline(await ORACLES[language].findOutline(root));
  const sites = withCalls ? await ORACLES[language].findExpectedCalls(root) : {};
  const questions = makeQuestions(outline, sites, { count: 100, seed: "1" });
  const names = (keys: string[]) => keys.map((key) => (key.endsWith("top level") ? key : key.split(" ")[2])).sort();
  /** One line for each question of a kind: its subject, its required answers, and its allowed ones in brackets. */
  const truths = (kind: string) =>
    questions
      .filter(({ asked }) => asked.kind === kind)
      .map(({ asked, required, allowed }) => `${asked.fullName}: ${names(required)} [${names(allowed)}]`)
      .sort();
  const grade = (kind: string, fullName: string, entries: object[]) =>
    gradeAnswer(
      outline,
      questions.find(({ asked }) => asked.kind === kind && asked.fullName === fullName),
      entries,
    );
  return { outline, sites, questions, truths, grade };
}

const SHAPES = `
  -- shapes.ts --
  export interface Shape { area(): number }
  export class Square implements Shape {
    area() { return 1; }
  }
  export class Tile extends Square {
    area() { return 2; }
  }
  export class Field {
    area() { return 3; }
  }
  -- use.ts --
  import { Square, type Shape } from "./shapes";
  export function direct(square: Square) {
    const later = () =>
      square.area();
  }
  export function through(shape: Shape) { shape.area(); }
  export function untyped(thing: any) { thing.area(); }
  export function unrelated() {}
  -- use.test.ts --
  import { Square } from "./shapes";
  new Square().area();`;

describe("questions and their grades", () => {
  let asked: Awaited<ReturnType<typeof askOracle>>;
  const shapes = async () => (asked ??= await askOracle("typescript", SHAPES, { withCalls: true }));
  const at = (file: string, line: number) => ({ file, line });

  it("require what is direct and certain, and allow what tools differ on", async () => {
    const { truths } = await shapes();
    expect(truths("implementors")).toEqual(["Shape: Square [Tile]", "Square: Tile []"]);
    expect(truths("overrides")).toEqual(["Shape.area: Square.area [Tile.area]", "Square.area: Tile.area []"]);
    expect(truths("callers")).toContain(
      "Square.area: direct,use.test.ts top level [Shape.area,Tile.area,through,untyped]",
    );
  });

  it("follow the seed, and keep a definition's file to themselves", async () => {
    const { outline, sites } = await shapes();
    const definitions = (seed: string) => makeQuestions(outline, sites, { count: 4, seed }).slice(0, 4);
    expect(definitions("1")).toEqual(definitions("1"));
    expect(definitions("2")).not.toEqual(definitions("1"));
    expect(definitions("1").map(({ asked }) => asked.file)).toEqual(Array(4).fill(undefined));
  });

  it("take a call's line, a nested function's and its caller's for the same answer", async () => {
    const { grade } = await shapes();
    for (const line of [2, 3, 4]) {
      expect(grade("callers", "Square.area", [at("use.ts", line), at("use.test.ts", 0)]).f1).toBe(1);
    }
  });

  it("count a missed and a false answer, but no allowed or hedged one", async () => {
    const { grade } = await shapes();
    const callers = (...entries: object[]) => grade("callers", "Square.area", [at("use.ts", 2), ...entries]);
    expect(callers(at("use.ts", 6), { ...at("use.ts", 8), hedged: true })).toMatchObject({
      f1: 2 / 3,
      f1OutsideTests: 1,
    });
    expect(callers(at("use.ts", 8))).toMatchObject({ f1: 1 / 2, false: ["use.ts function unrelated"] });
    expect(grade("callers", "Square.area", []).f1).toBe(0);
  });

  it("pass over entries of another sort, but not a namesake", async () => {
    const { grade } = await shapes();
    expect(grade("implementors", "Square", [at("shapes.ts", 2), at("shapes.ts", 5), at("use.ts", 2)]).f1).toBe(1);
    expect(grade("overrides", "Square.area", [at("shapes.ts", 6), at("shapes.ts", 9)]).f1).toBe(2 / 3);
    expect(grade("definition", "Tile.area", [at("shapes.ts", 3)]).f1).toBe(0);
  });

  it("score call edges by caller, over every file of the oracle", async () => {
    const { outline, sites } = await shapes();
    const target = (line: number) => ({ file_path: "shapes.ts", name: "area", line, end_line: line });
    const edges = [
      { ...at("use.ts", 3), target: target(3) },
      { ...at("use.ts", 6), target: target(9) },
      { ...at("use.ts", 6), target: target(6), hedged: true },
    ];
    expect(scoreCallEdges(outline, sites, edges)).toMatchObject({ precision: 1 / 2, recall: 1 / 4 });
  });
});

describe("the outlines", () => {
  it.skipIf(lacksEngine(ORACLES.python))(
    "of Python follow generic bases, and skip a class without the method",
    async () => {
      const { truths } = await askOracle(
        "python",
        `
      -- base.py --
      class Store:
          def __init__(self): ...
          def get(self): ...
      -- disk.py --
      import base
      from absent import Store
      class Plain(base.Store[int]): ...
      class Disk(Plain):
          def __init__(self): ...
          def get(self): ...
      class Guessed(Store): ...`,
      );
      expect(truths("implementors")).toEqual(["Plain: Disk []", "Store: Plain [Disk,Guessed]"]);
      expect(truths("overrides")).toEqual(["Store.get: Disk.get []"]);
    },
  );

  it.skipIf(lacksEngine(ORACLES.go))("of Go compare signatures across packages, and through embedding", async () => {
    const { truths } = await askOracle(
      "go",
      `
      -- go.mod --
      module example.com/shop
      -- pay/pay.go --
      package pay
      type Sum int
      type Payer interface{ Pay(Sum) }
      -- shop.go --
      package shop
      import "example.com/shop/pay"
      type Card struct{}
      func (c *Card) Pay(pay.Sum) {}
      type Wallet struct{ Card }
      type Cash struct{}
      func (c Cash) Pay(int) {}`,
    );
    expect(truths("implementors")).toEqual(["Payer: Card,Wallet []"]);
    expect(truths("overrides")).toEqual(["Payer.Pay: Card.Pay []"]);
  });

  it("of PHP allow a trait's method that implements its user's interface", async () => {
    const { truths } = await askOracle(
      "php",
      `
      -- a.php --
      <?php namespace Shop;
      interface Payer { function pay(); }
      trait Pays { function pay() {} }
      -- b.php --
      <?php use Shop\\Payer as Paying;
      class Card implements Paying { function pay() {} }
      class Cash implements Paying { use Shop\\Pays; }`,
    );
    expect(truths("implementors")).toEqual(["Payer: Card,Cash []"]);
    expect(truths("overrides")).toEqual(["Payer.pay: Card.pay [Pays.pay]"]);
  });

  it.skipIf(lacksEngine(ORACLES.rust))("of Rust read impl blocks, and start an item at its attributes", async () => {
    const { truths, grade } = await askOracle(
      "rust",
      `
      -- Cargo.toml --
      [package]
      name = "shop"
      version = "0.1.0"
      -- src/lib.rs --
      trait Payer { fn pay(&self); }
      #[repr(C)]
      struct Card;
      impl Payer for Card { fn pay(&self) {} }
      struct Cash;
      impl Cash { fn pay(&self) {} }`,
    );
    expect(truths("overrides")).toEqual(["Payer.pay: Card.pay []"]);
    expect(grade("implementors", "Payer", [{ file: "src/lib.rs", line: 2 }]).f1).toBe(1);
  });
});
