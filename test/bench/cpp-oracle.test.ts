import { writeFileSync } from "node:fs";
import { it } from "vitest";
import * as oracle from "../../bench/oracle/cpp/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

it.skipIf(lacksEngine(oracle))("the C++ oracle follows the build's defines, operators and macros' arguments", () => {
  const project = `
    -- build/compile_commands.json --
    -- cart.h --
    struct Cart {
      Cart(int size);
      int total();
      void operator+=(int item);
    };
    #define TWICE(value) value + value
    -- main.cpp --
    #include "cart.h"
    int Cart::total() { return 0; }
    int sell() {
      Cart cart(1); // cart.h:1 Cart
      cart += 2; // cart.h:4 operator+=
    #ifndef SLOW
      cart.total();
    #endif
      return TWICE(cart.total()); // cart.h:3 total or main.cpp:2 total
    }`;
  const root = writeProject(project);
  const entry = { directory: root, file: "main.cpp", command: "c++ -DSLOW -c main.cpp" };
  writeFileSync(`${root}/build/compile_commands.json`, JSON.stringify([entry]));
  expectMarkedTargets(project, oracle.findExpectedCalls(root));
});
