import { API } from "typescript/sync";
import { expect, test } from "vitest";
import { treeOf } from "../../src/languages/typescript/syntax/tree.js";
import { expectEdges } from "../support/project.js";

const SAMPLE = `/** Adds. @param {number} größe */
import type Cart, { type Item as Ware, größe } from "./wägen😀";
export type { Cart } from "./cart";
import all = require("all");
@sealed export default abstract class Shop<T> extends Base<T> implements Open, ns.Shut {
  static readonly #count = 0x10;
  constructor(private stock: import("./stock").Stock, ...rest: (A | B)[]) { super(); }
  async *[Symbol.iterator]() { const { a: b, ...c } = this.stock ? { d, e: [1, 2] } : table["k\\u00e9y\\ud800"]; }
}
const page = <ui.Page title="é" {...props}> // text {tag\`a\${b}c\`} {/re/g} {f()}</ui.Page>;
const broken = ;`;

test.each([
  ["plain.tsx", SAMPLE.replace(/[^ -~\n]/g, "x").replace("\\u00e9y\\ud800", "")],
  ["wide.tsx", SAMPLE],
  ["typed.js", "/** @typedef {{ name: 'a' }} Item\n * @param {Item} item */\nfunction add(item) {}"],
])("a tree reads as the compiler's own client reads it: %s", (name, code) => {
  const api = new API({ cwd: process.cwd() });
  try {
    const { sourceFile } = api.createSourceFile(name, code);
    const tree = treeOf(sourceFile);
    const fields = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(Object.getPrototypeOf(tree))))
      .filter(([, { get }]) => get)
      .map(([field]) => field);
    const plain = (value) => (Array.isArray(value) ? [value.pos, ...[...value].map(plain)] : (value?.index ?? value));
    const describe = (node) => {
      const children = [];
      node.forEachChild((child) => void children.push(describe(child)));
      const values = ["kind", "index", "pos", "end", "parent", ...fields].map((field) => [field, plain(node[field])]);
      // The client's `data` has no sign.
      return { ...Object.fromEntries(values), data: node.data | 0, source: node.getText(), children };
    };
    expect(fields).toContain("arguments");
    expect(describe(tree)).toEqual(describe(sourceFile));
  } finally {
    api.close();
  }
});

test("a name that seems to lead nowhere keeps the types that a declaration or a guard gives it", () =>
  expectEdges(
    `-- tsconfig.json --
{ "compilerOptions": { "jsx": "preserve" } }
-- types.d.ts --
declare module "till" {
  export interface Options { onPaid(): void }
  export interface Till { ring(): void }
  export function open(options: Options): Till;
}
declare namespace JSX { interface IntrinsicAttributes { onTrace?(): void } }
-- app.tsx --
import { Button, Card, thing } from "missing";
import { open } from "till";
class Cart { total() {} }
declare function isCart(value: unknown): value is Cart;
export function sell() { open({ onPaid() {} }).ring(); }
export function guarded() { if (isCart(thing)) thing.total(); }
export function untyped() { nowhere(new Cart()).total(); }
export const first = () => <Button onTrace={undefined} />;
export const second = () => <Card onTrace={undefined} />;`,
    `calls app.tsx#sell -> types.d.ts#open
     calls app.tsx#sell -> types.d.ts#Till.ring
     calls app.tsx#guarded -> app.tsx#isCart
     calls app.tsx#guarded -> app.tsx#Cart.total
     calls app.tsx#untyped -> app.tsx#Cart
     overrides app.tsx#sell.onPaid -> types.d.ts#Options.onPaid
     references app.tsx#isCart -> app.tsx#Cart
     references types.d.ts#open -> types.d.ts#Options
     references types.d.ts#open -> types.d.ts#Till
     references app.tsx#first -> types.d.ts#JSX.IntrinsicAttributes.onTrace
     references app.tsx#second -> types.d.ts#JSX.IntrinsicAttributes.onTrace`,
  ));

test("what one file's import means is not taken for another's that only looks the same", () =>
  expectEdges(
    `-- east/price.ts --
export function price() {}
-- east/a.ts --
import { price } from "./price";
export function a(): void { price(); }
-- east/b.ts --
import { price } from "./price";
type price = number;
export function b(given: price): void { price(); }
-- west/price.ts --
export function price() {}
export function tax() {}
-- west/c.ts --
import { tax as price } from "./price";
export function c(): void { price(); }
-- west/d.ts --
import * as all from "./price";
import { price } from "./price";
export function d(): void { price(); all.tax(); }
export function e(all: { tax: () => void }): void { all.tax(); }`,
    `calls east/a.ts#a -> east/price.ts#price
     calls east/b.ts#b -> east/price.ts#price
     calls west/c.ts#c -> west/price.ts#tax
     calls west/d.ts#d -> west/price.ts#price
     calls west/d.ts#d -> west/price.ts#tax
     calls west/d.ts#e -> west/d.ts#e.tax
     references east/b.ts#b -> east/b.ts#price`,
  ));

test("a name that an augmentation adds to a module hides the global that other files mean", () =>
  expectEdges(
    `-- a.ts --
export function a(request: Request) {}
-- b.ts --
export function b(request: Request) {}
-- c.ts --
export function c(request: Request) {}
-- more.ts --
export {};
declare module "./b" { interface Request {} }`,
    "references b.ts#b -> more.ts#Request",
  ));

test("an import with a resolution mode is not taken for a plain one of the same name", () =>
  expectEdges(
    `-- tsconfig.json --
{ "compilerOptions": { "module": "nodenext" } }
-- package.json --
{ "type": "module", "imports": { "#cart": { "import": "./new.ts", "require": "./old.ts" } } }
-- new.ts --
export interface Cart {}
-- old.ts --
export interface Cart {}
-- a.ts --
import type { Cart } from "#cart";
export function a(cart: Cart) {}
-- b.ts --
import type { Cart } from "#cart" with { "resolution-mode": "require" };
export function b(cart: Cart) {}
-- c.ts --
import type { Cart } from "#cart";
export function c(cart: Cart) {}`,
    `references a.ts#a -> new.ts#Cart
     references b.ts#b -> old.ts#Cart
     references c.ts#c -> new.ts#Cart`,
  ));
