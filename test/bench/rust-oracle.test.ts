import { it } from "vitest";
import * as oracle from "../../bench/oracle/rust/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

it.skipIf(lacksEngine(oracle))("the Rust oracle crosses crates and macros, despite a missing dependency", async () => {
  const project = `
    -- Cargo.toml --
    [package]
    name = "shop"
    edition = "2021"
    [dependencies]
    absent = "1"
    tax-rates = { path = "tax" }
    -- tax/Cargo.toml --
    [package]
    name = "tax-rates"
    edition = "2021"
    [features]
    extra = []
    -- tax/src/lib.rs --
    pub struct Rate(pub u8);
    pub enum Band { Low(u8) }
    impl Rate {
        pub fn new() -> Self { Self(1) } // tax/src/lib.rs:1 Rate
        #[cfg(feature = "extra")]
        pub fn apply<T>(&self) -> bool { true }
    }
    -- src/lib.rs --
    use tax_rates::{Band, Rate};
    macro_rules! same { ($value:expr) => { $value } }
    #[cfg(test)]
    fn sell(rate: Option<Rate>, done: fn()) {
        let band = Band::Low(1); // tax/src/lib.rs:2 Low
        done(); absent::log(Rate { 0: 1 }); matches!(band, Band::Low(_));
        rate.unwrap()
            .apply::<u8>(); // tax/src/lib.rs:6 apply
        same!(Rate::new().apply::<u8>()); // src/lib.rs:2 same, tax/src/lib.rs:4 new, tax/src/lib.rs:6 apply
    }`;
  expectMarkedTargets(project, await oracle.findExpectedCalls(writeProject(project)));
});
