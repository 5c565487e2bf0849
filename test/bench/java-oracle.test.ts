import { expect, it } from "vitest";
import * as oracle from "../../bench/oracle/java/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

it.skipIf(lacksEngine(oracle))(
  "the Java oracle leads to methods, classes, constructors and records' fields, and outlines them",
  () => {
    const project = `
    -- Tax.java --
    class Tax {
      Tax(int rate) {}
      int round(int cents) { return cents; }
      record Rate(int percent) {}
    }
    -- Shop.java --
    class Shop extends Tax {
      Shop() { super(1); } // Tax.java:2 Tax
      @Override
      int round(int cents) { return 0; }
      void sell(Rate rate) {
        new Tax(2) // Tax.java:1 Tax
          .round(3); // Tax.java:3 round
        rate.percent(); // Tax.java:4 percent
        java.util.stream.IntStream.of(1).map(this::round);
      }
    }`;
    const root = writeProject(project);
    expectMarkedTargets(project, oracle.findExpectedCalls(root));
    expect(oracle.findOutline(root)["Shop.java"]).toMatchObject([
      { name: "Shop", kind: "type", scope: 0, bases: [{ file: "Tax.java", line: 1, name: "Tax" }] },
      { name: "Shop", kind: "other" },
      { name: "round", owner: "Shop", start: 3, line: 4, isNested: false, bases: [{ file: "Tax.java", line: 3 }] },
      { name: "sell", kind: "method", scope: 1, end: 10, bases: [] },
    ]);
  },
);
