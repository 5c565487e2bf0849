// What `relations` shows of the uses that leave no edge, in the languages that tree-sitter parses.
import { beforeAll, expect, test } from "vitest";
import { projectFor } from "../support/engines.js";

const project = projectFor(
  "none",
  `-- tides.module --
<?php
function tides_cron() { _tides_sweep(); }
function _tides_sweep() {}
-- shop.php --
<?php
function notify() {}
class Widget extends WP_Widget { function boot() { add_action('init', [$this, 'later']); } }
class Clock extends Widget { function later() {} }
class Cart {
  function getTotal() {}
  static function make() {}
  static function prices() {}
  /** @dataProvider prices */
  function check() {}
}
class Oops {}
add_action('save', __NAMESPACE__ . '\\notify');
add_filter('new', 'Cart::make');
-- views/cart.twig --
<p>{{ cart.total }}</p>
-- views/cart.blade.php --
<p>Oops</p>
@php
  $error = new Oops;
@endphp
-- go.mod --
module shop
-- shop.go --
package shop
import "net/http"
const ContentType = "Content-Type"
var plain = http.Header{ContentType: nil}
-- Cargo.toml --
[package]
name = "shop"
version = "0.1.0"
-- src/lib.rs --
pub struct Line { pub quantity: u32 }
/// \`\`\`
/// fn note() { shop::empty(); }
/// \`\`\`
pub fn empty() -> Vec<Line> { vec![Line { quantity: 0 }] }
pub static mut SEEN: u32 = 0;
pub fn note() { run!(SEEN = 1); }
-- cart.rb --
class Basket
  def label=(text); end
  def weight; end
  def fill(other)
    other.label = "x"
    ship(weight:)
  end
end
-- Order.cs --
class AuditAttribute {}
[Audit] class Order {}
-- Till.kt --
val ceiling = 3
fun sign(): String { return "We have the $ceiling of them" }
`,
);
beforeAll(() => project.text("sync"));

const relations = (symbol) => project.json("relations", symbol);

test.each([
  ["shop.php#notify", "shop.php:13"],
  ["Cart.make", "shop.php:14"],
  ["Clock.later", "shop.php:3"],
  ["Cart.prices", "shop.php:9"],
  ["Cart.getTotal", "views/cart.twig:1"],
  ["shop.php#Oops", "views/cart.blade.php:3"],
  ["ContentType", "shop.go:4"],
  ["Line.quantity", "src/lib.rs:5"],
  ["src/lib.rs#empty", "src/lib.rs:3"],
  ["SEEN", "src/lib.rs:7"],
  ["cart.rb#Basket.label=", "cart.rb:5"],
])("%s has a mention at %s that may be a use", async (symbol, place) => {
  const { mentions, callers_certain } = await relations(symbol);
  const places = mentions.filter(({ why }) => why !== "prose").map(({ file_path, line }) => `${file_path}:${line}`);
  expect([places, callers_certain]).toEqual([[place], false]);
});

test.each([
  ["cart.rb#Basket.fill", "cart.rb#Basket.weight"],
  ["Order.cs#Order", "Order.cs#AuditAttribute"],
  ["Till.kt#sign", "Till.kt#ceiling"],
])("%s uses %s", async (from, to) => {
  expect(await project.graph()).toContainEqual(expect.objectContaining({ type: "edge", from, to }));
});

test("a Drupal hook is never certain, and a helper beside it has no such doubt", async () => {
  const [hook, helper] = await Promise.all(["tides_cron", "_tides_sweep"].map(relations));
  expect([hook.callers_certain, hook.note]).toEqual([false, expect.stringContaining("hook")]);
  expect(helper.note ?? "").not.toContain("hook");
});
