/** A small project with a little of everything that the tools answer about. */
export const SHOP = `-- src/store.ts --
export interface Store { save(item: string): void }
export class Disk implements Store {
  constructor() {}
  /** Writes an item. */
  save(item: string): void { encode(item); }
  erase() {}
}
export class Cache extends Disk {
  save(item: string): void { super.save(item); }
}
export function encode(text: string) { return text; }
export function forgotten() {}
export { encode as pack };
-- src/checkout.ts --
import { Cache, Disk, type Store } from "./store";
export function placeOrder(store: Store) {
  store.save("order");
  store.save("receipt");
}
export function retry_failed_upload() { new Disk().save("again"); }
export function start() { placeOrder(new Cache()); }
export function loose(thing: any) { thing.erase(); }
-- tests/checkout.test.ts --
import { start } from "../src/checkout";
export function placeOrderTest() { start(); }
-- docs/guide.md --
Call placeOrder to buy. Odd text: a.*b (x OR y) "quoted" 100% NEAR/2 größe 温度
-- config.yml --
upload_retries: 3
-- .env --
TOKEN=hunter2
-- .gitignore --
scratch.txt
-- scratch.txt --
hunter2
`;
