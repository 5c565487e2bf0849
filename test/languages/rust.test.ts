import { expect, test } from "vitest";
import { graphTest, projectFor } from "../support/engines.js";

graphTest(
  "a workspace with a missing dependency: modules, traits, re-exports and macros",
  ["rust-analyzer"],
  `-- Cargo.toml --
[workspace]
members = ["stone", "mill"]
[workspace.package]
edition = "2021"
[workspace.dependencies]
rock = { path = "stone", package = "mill-stone" }
-- stone/Cargo.toml --
[package]
name = "mill-stone"
edition.workspace = true
-- stone/src/lib.rs --
mod parts;
#[path = "odd/place.rs"]
pub mod moved;
pub use parts::{wheel::Wheel as Stone, *};
-- stone/src/odd/place.rs --
pub fn spare() -> crate::Stone { crate::Stone::new() }
-- stone/src/parts.rs --
pub mod wheel;
pub trait Turn { fn turn(&self); }
pub trait Tilt: Turn { fn turn(&self) {} }
pub struct Grams(pub u32);
impl From<u32> for Grams { fn from(n: u32) -> Self { Self(n) } }
-- stone/src/parts/wheel.rs --
pub struct Wheel;
impl Wheel {
    pub fn new() -> Self { Wheel }
    pub fn len(&self) -> u32 { 0 }
    pub fn weigh(&self) -> super::Grams { self.len().into() }
}
impl super::Turn for Wheel { fn turn(&self) {} }
impl super::Tilt for Wheel { fn turn(&self) {} }
-- mill/Cargo.toml --
[package]
name = "mill"
edition.workspace = true
[dependencies]
absent = "1"
rock.workspace = true
-- mill/src/main.rs --
use rock::{moved, Stone, Turn};
macro_rules! again { () => { main() }; }
fn main() { println!("🌾é {}", moved::spare().len()); }
fn by_trait(stone: Stone) { stone.turn(); }
fn by_object(thing: &dyn Turn) { thing.turn(); }
fn by_closure(all: Vec<Stone>) { all.len(); all.iter().map(|each| (each.weigh(), "🌾", each.len())); }
fn shadowed(main: fn()) { main(); absent::main(); again!(); }
`,
  `calls stone/src/odd/place.rs#spare -> stone/src/parts/wheel.rs#Wheel.new
   calls stone/src/parts.rs#Grams.from~From -> stone/src/parts.rs#Grams
   calls stone/src/parts/wheel.rs#Wheel.weigh -> stone/src/parts/wheel.rs#Wheel.len
   calls stone/src/parts/wheel.rs#Wheel.weigh -> stone/src/parts.rs#Grams.from~From lost
   calls mill/src/main.rs#again -> mill/src/main.rs#main ?
   calls mill/src/main.rs#main -> stone/src/odd/place.rs#spare
   calls mill/src/main.rs#main -> stone/src/parts/wheel.rs#Wheel.len
   calls mill/src/main.rs#by_trait -> stone/src/parts/wheel.rs#Wheel.turn~Turn lost
   calls mill/src/main.rs#by_object -> stone/src/parts.rs#Turn.turn
   calls mill/src/main.rs#by_closure -> stone/src/parts/wheel.rs#Wheel.weigh guessed
   calls mill/src/main.rs#by_closure -> stone/src/parts/wheel.rs#Wheel.len lost
   calls mill/src/main.rs#shadowed -> mill/src/main.rs#again
   extends stone/src/parts.rs#Tilt -> stone/src/parts.rs#Turn
   implements stone/src/parts/wheel.rs#Wheel -> stone/src/parts.rs#Turn
   implements stone/src/parts/wheel.rs#Wheel -> stone/src/parts.rs#Tilt
   overrides stone/src/parts/wheel.rs#Wheel.turn~Turn -> stone/src/parts.rs#Turn.turn
   overrides stone/src/parts/wheel.rs#Wheel.turn~Tilt -> stone/src/parts.rs#Tilt.turn
   imports mill/src/main.rs -> stone/src/lib.rs
   imports mill/src/main.rs -> stone/src/odd/place.rs
   imports stone/src/lib.rs -> stone/src/odd/place.rs
   imports stone/src/lib.rs -> stone/src/parts.rs
   imports stone/src/lib.rs -> stone/src/parts/wheel.rs
   imports stone/src/parts.rs -> stone/src/parts/wheel.rs`,
);

graphTest(
  "symbols, also those inside macros, and references from patterns",
  [],
  `-- src/lib.rs --
pub trait Named {}
#[derive(Debug, Named)]
pub enum Shape { Dot, Line { length: u32 } }
const LIMIT: u32 = 3;
macro_rules! getter { ($name:ident) => { fn $name() {} }; }
getter!(width);
wrap! {
    pub struct Wrapped;
}
cfg_if! { if #[cfg(unix)] { fn unix() {} } else { fn other() {} } }
mod tests {
    fn check(shape: super::Shape) {
        use super::Shape::*;
        match shape { Line { length } => str![length], Dot => super::LIMIT };
    }
}
`,
  `symbol src/lib.rs#Named trait
   symbol src/lib.rs#Shape enum
   symbol src/lib.rs#Shape.Dot enum_member
   symbol src/lib.rs#Shape.Line enum_member
   symbol src/lib.rs#Shape.Line.length field
   symbol src/lib.rs#LIMIT variable
   symbol src/lib.rs#getter macro
   symbol src/lib.rs#width function
   symbol src/lib.rs#Wrapped struct
   symbol src/lib.rs#unix function
   symbol src/lib.rs#other function
   symbol src/lib.rs#tests namespace
   symbol src/lib.rs#tests.check function
   implements src/lib.rs#Shape -> src/lib.rs#Named ?
   references src/lib.rs#tests.check -> src/lib.rs#LIMIT
   references src/lib.rs#tests.check -> src/lib.rs#Shape
   references src/lib.rs#tests.check -> src/lib.rs#Shape.Dot
   references src/lib.rs#tests.check -> src/lib.rs#Shape.Line
   references src/lib.rs#tests.check -> src/lib.rs#Shape.Line.length`,
);

test("an item has its signature and doc, and a module without a file fails the check", async () => {
  const project = projectFor("none", {
    "Cargo.toml": "[package\n",
    "truegraph.json": '{ "check": { "allowDegraded": ["rust"] } }',
    "src/lib.rs": "mod gone;\n/// Adds.\n#[inline]\npub fn add(a: u8) -> u8 {\n    a\n}\n",
  });
  expect(await project.json("info", "add")).toMatchObject({
    node: { line: 3, end_line: 6, signature: "pub fn add(a: u8) -> u8" },
    docstring: "Adds.",
  });
  expect(await project.text("status")).toContain("Cargo.toml:2: Unterminated");
  const { status, stdout, stderr } = await project.run("reindex", "--check");
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('src/lib.rs:1: import "gone"')]);
});

graphTest(
  "a trait that takes its receiver by value, both sides of a cfg, and what macros declare",
  ["rust-analyzer"],
  `-- Cargo.toml --
[package]
name = "m"
edition = "2021"
-- src/lib.rs --
struct Stone;
impl Stone { fn weigh(&self) {} }
trait Owned { fn weigh(self); }
impl Owned for Stone { fn weigh(self) {} }
fn by_value(stone: Stone) { stone.weigh() }
#[cfg(test)] mod side { pub fn run() {} }
#[cfg(not(test))] mod side { pub fn run() {} }
fn either() { side::run() }
macro_rules! twice { () => {} }
fn first() { twice!(); }
mod kit { fn either() {} pub fn open() {} }
fn globbed() { use kit::*; either(); open(); }
macro_rules! twice { ($t:ty) => { impl Owned for $t { fn weigh(self) {} } } }
`,
  `calls src/lib.rs#by_value -> src/lib.rs#Stone.weigh~Owned lost
   calls src/lib.rs#either -> src/lib.rs#side.run guessed
   calls src/lib.rs#either -> src/lib.rs#side.run~2 ?
   calls src/lib.rs#globbed -> src/lib.rs#either
   calls src/lib.rs#globbed -> src/lib.rs#kit.open
   calls src/lib.rs#first -> src/lib.rs#twice
   implements src/lib.rs#Stone -> src/lib.rs#Owned
   implements src/lib.rs#twice~2 -> src/lib.rs#Owned ?`,
);

graphTest(
  "of a macro's variants, a call means the one that is on with every feature",
  ["rust-analyzer"],
  `-- Cargo.toml --
[package]
name = "m"
edition = "2021"
[features]
loud = []
-- src/lib.rs --
#[cfg(any(feature = "loud", windows))]
macro_rules! say { () => {} }
#[cfg(all(not(feature = "loud"), not(windows)))]
// Quiet.
#[allow(unused_macros)]
macro_rules! say { () => {} }
#[cfg(not(test))]
macro_rules! ship { () => {} }
#[cfg(not(test))]
fn release() { ship!(); }
fn here() { say!(); }
mod far;
-- src/far.rs --
fn there() { say!(); }
`,
  `calls src/lib.rs#here -> src/lib.rs#say
   calls src/lib.rs#release -> src/lib.rs#ship ?
   calls src/far.rs#there -> src/lib.rs#say guessed`,
);
