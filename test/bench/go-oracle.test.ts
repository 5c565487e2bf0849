import { it } from "vitest";
import * as oracle from "../../bench/oracle/go/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

it.skipIf(lacksEngine(oracle))("the Go oracle crosses modules and tests, despite a missing dependency", () => {
  const project = `
    -- go.mod --
    module example.com/shop
    -- tax/go.mod --
    module example.com/tax
    -- tax/tax.go --
    package tax
    type Rate int
    type Payer interface{ Pay() }
    type Till struct{ Payer; Ring func() }
    func Round[T any](value T) T { return value }
    var Hook = func() {}
    -- shop.go --
    package shop
    import ("example.com/absent"; "example.com/tax")
    func sell(till tax.Till, done func()) {
      absent.Log(tax.Round[int](1)) // tax/tax.go:5 Round
      till.
        Pay() // tax/tax.go:3 Pay
      till.Ring() // tax/tax.go:4 Ring
      tax.Hook() // tax/tax.go:6 Hook
      done(); _ = tax.Rate(1); _ = tax.Till{}
    }
    -- export_test.go --
    package shop
    var Sell = sell
    -- shop_test.go --
    package shop_test
    import "example.com/shop"
    func use() { shop.Sell() } // export_test.go:2 Sell
    -- tagged.go --
    //go:build never
    package shop
    func other() { sell() }`;
  expectMarkedTargets(project, oracle.findExpectedCalls(writeProject(project)));
});
