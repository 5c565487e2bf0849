import { expect, test } from "vitest";
import { sectionsOf } from "../../src/languages/unparsed/sections.js";
import { filesIn, Project } from "../support/project.js";
import { serve } from "../support/server.js";

const FILES = filesIn(`
-- lib/cart.ex --
defmodule Shop.Cart do
  @moduledoc """
  def example(cart), do: cart
  """

  @doc """
  Adds up the prices.

  Vouchers count too.
  """
  @spec total(list) :: number
  def total([]), do: 0
  def total([price | rest]) do
    price + total(rest)
  end

  defp empty?(cart), do: cart == []
end
-- Tax.scala --
/** class Commented */
private[shop] final case class Tax(
    rate: Int
) {
  def apply(net: Int) = net
  val rounded = true
  def apply(net: Long): Long = {
    net
  }
}
-- Stock.hs --
module Shop.Stock where
import Data.List
data Shelf
  = Shelf Int
restock :: Shelf -> Shelf
restock shelf = filled
  where
    filled = shelf
-- ordered_map.lua --
local M = {}
function M:insert(key)
  if key then
  end
end
M.remove = function() end
-- queue.zig --
pub const Queue = struct {
    pub inline fn push(self: *Queue) void {}
};
-- deploy.sh --
roll_back()
{
  echo "restore the previous release"
}
function notify { :; }
-- shelf.erl --
count([]) -> 0;
count([_ | Rest]) ->
  count(Rest).
-- till.dart --
abstract class Till {
  Future<void> open(int key) async {
    await unlock(key);
  }
}
-- Till.pm --
package Shop::Till;
sub open_drawer {
}
-- till.clj --
(defn ^:private open-drawer! [till]
  (deref till))
-- till.jl --
mutable struct Till
end
-- till.R --
open_drawer <- function(till) {
}
-- till.ps1 --
Function Open-Drawer {
}
-- Till.sol --
contract Till {
  function pay() public {}
}
`);

test.each([
  ["lib/cart.ex", "Shop.Cart 1-18, Shop.Cart.total 12-15, Shop.Cart.empty? 17-17"],
  ["Tax.scala", "Tax 2-10, Tax.apply 5-5, Tax.apply~2 7-9"],
  ["Stock.hs", "Shop.Stock 1-1, Shelf 3-4, restock 5-8"],
  ["ordered_map.lua", "M.insert 2-5, M.remove 6-6"],
  ["queue.zig", "Queue 1-3, Queue.push 2-2"],
  ["deploy.sh", "roll_back 1-4, notify 5-5"],
  ["shelf.erl", "count 1-3"],
  ["till.dart", "Till 1-5, Till.open 2-4"],
  ["Till.pm", "Shop.Till 1-1, open_drawer 2-3"],
  ["till.clj", "open-drawer! 1-2"],
  ["till.jl", "Till 1-2"],
  ["till.R", "open_drawer 1-2"],
  ["till.ps1", "Open-Drawer 1-2"],
  ["Till.sol", "Till 1-3, Till.pay 2-2"],
])("%s is cut into %s", (path, expected) => {
  const sections = sectionsOf(path, FILES[path]);
  expect(sections.map(({ id, line, endLine }) => `${id.split("#")[1]} ${line}-${endLine}`).join(", ")).toBe(expected);
});

test("search ranks such code, info shows it, and the graph claims nothing about it", async () => {
  const project = new Project({ ...FILES, "copy.ex": FILES["lib/cart.ex"].replaceAll("\n", "\r\n") });
  const server = await serve(project);
  await server.settled();
  const ids = async (query) => (await server.json("search", { query })).nodes.map(({ id }) => id);
  const total = "lib/cart.ex#Shop.Cart.total";
  expect((await ids("adding up prices and vouchers")).slice(0, 2).sort()).toEqual(["copy.ex#Shop.Cart.total", total]);
  expect(await ids("restoring a release")).toEqual(["deploy.sh#roll_back"]);
  expect(await ids("Queue.push")).toEqual(["queue.zig#Queue.push"]);
  expect(await ids("OrderedMap")).toEqual(["ordered_map.lua"]);
  expect((await server.json("search", { query: "restock" })).note).toMatch(/not parsed/);
  expect(await server.json("info", { target: total })).toMatchObject({
    docstring: "Adds up the prices.\n\nVouchers count too.",
    lines_total: 4,
  });
  expect(await server.json("relations", { symbol: "roll_back" })).toMatchObject({
    node: null,
    note: expect.stringContaining("declared at deploy.sh:1"),
  });

  project.write({ "deploy.sh": "migrate() { echo 'alter the tables'; }\n", "queue.zig": null });
  await server.settled();
  expect(await ids("altering tables")).toEqual(["deploy.sh#migrate"]);
  expect([await ids("restoring a release"), await ids("push")]).toEqual([[], []]);
});
