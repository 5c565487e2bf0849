import { it } from "vitest";
import * as oracle from "../../bench/oracle/java/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

it.skipIf(lacksEngine(oracle))("the Java oracle leads to methods, classes, constructors and records' fields", () => {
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
      void sell(Rate rate) {
        new Tax(2) // Tax.java:5 Tax
          .round(3); // Tax.java:3 round
        rate.percent(); // Tax.java:4 percent
        java.util.stream.IntStream.of(1).map(this::round);
      }
    }`;
  expectMarkedTargets(project, oracle.findExpectedCalls(writeProject(project)));
});
