// `vitest --update` writes the present output into the guide.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { GitProject } from "../git/repository.js";
import { CLI, execute } from "../support/project.js";

const GUIDE = fileURLToPath(new URL("../../docs/guide.md", import.meta.url));

test("the guide shows what its commands print", async () => {
  const shop = new GitProject(`-- package.json --
{ "name": "shop", "dependencies": { "axios": "^1.7.0" } }
-- src/tax.ts --
export function withTax(net: number): number {
  return net * 1.2;
}

export function taxFree(net: number): number {
  return net;
}
-- src/cart.ts --
import { withTax } from "./tax";

export class Cart {
  prices: number[] = [];

  total(): number {
    return withTax(this.prices.reduce((sum, price) => sum + price, 0));
  }
}
-- src/checkout.ts --
import axios from "axios";
import type { Cart } from "./cart";

export function pay(cart: Cart) {
  return axios.post("https://pay.example.com/charges", { amount: cart.total() });
}

export function audit(event: any) {
  console.log(event.cart.total());
}
-- src/title.ts --
export const title = (name: string) => name.trim();
-- views/receipt.html --
<p>Your total is {{ cart.total() }}.</p>
-- test/cart.test.ts --
import { Cart } from "../src/cart";

test("an empty cart is free", () => {
  expect(new Cart().total()).toBe(0);
});
-- test/title.test.ts --
import { title } from "../src/title";

test("a title is trimmed", () => expect(title(" a ")).toBe("a"));
`);
  shop.commit("Open the shop", {}, { date: "2024-01-31T12:00:00Z" });
  await shop.text("sync");
  const outputOf = async (command) => {
    const script = `truegraph() { "$0" "$CLI" "$@"; }; ${command}`;
    const options = { cwd: shop.root, env: { ...shop.env, CLI } };
    const { stdout } = await execute("sh", ["-c", script, process.execPath], options);
    return stdout.replace(/ in [\d.]+ s\b/, " in 0.5 s");
  };
  let page = "";
  for (const part of readFileSync(GUIDE, "utf8").split(/(?<=^```console\n)|(?=^```$)/m)) {
    const commands = page.endsWith("```console\n") ? part.match(/(?<=^\$ ).*/gm) : undefined;
    for (const command of commands ?? []) page += `$ ${command}\n${await outputOf(command)}`;
    if (!commands) page += part;
  }
  expect(page).toContain("callers are complete\n");
  await expect(page).toMatchFileSnapshot(GUIDE);
});
