// In each language: a library, its users, a namesake of its code, and a repository that does not require it.
import { test } from "vitest";
import { testWith } from "../support/engines.js";
import { expectCrossings, sideBySide } from "./side-by-side.js";

test("npm names lead to the source of the right major, past an unbuilt dist and an installed copy", () =>
  expectCrossings(
    sideBySide(
      "none",
      "libs/cart libs/cart-1 libs/money services/shop site stranger",
      `-- libs/cart/package.json --
{ "name": "@acme/cart", "version": "2.1.0", "dependencies": { "money": "^1.0.0" },
  "exports": { ".": { "types": "./dist/index.d.ts", "import": "./dist/index.js" }, "./tax": "./dist/tax.js" } }
-- libs/cart/src/index.ts --
export class Cart { total(): number { return 0; } }
-- libs/cart/src/tax.ts --
export function tax() {}
-- libs/cart/test/fixtures/pad/package.json --
{ "name": "pad", "version": "1.0.0" }
-- libs/cart/test/fixtures/pad/index.js --
export function pad() {}
-- libs/cart-1/package.json --
{ "name": "@acme/cart", "version": "1.4.0", "main": "lib/index.js" }
-- libs/cart-1/src/index.ts --
export function total() {}
-- libs/money/package.json --
{ "name": "money", "version": "3.0.0" }
-- libs/money/index.js --
export function round() {}
-- services/shop/package.json --
{ "dependencies": { "@acme/cart": "^2.0.0", "old": "npm:@acme/cart@~1.2.0", "config": "^3.0.0", "pad": "^1.0.0" } }
-- services/shop/node_modules/@acme/cart/package.json --
{ "name": "@acme/cart", "version": "2.0.0", "types": "index.d.ts" }
-- services/shop/node_modules/@acme/cart/index.d.ts --
export declare class Cart { total(): number }
-- services/shop/main.ts --
import { Cart } from "@acme/cart";
import { tax } from "@acme/cart/tax";
import { load } from "config";
import { round } from "money";
import { total } from "old";
import { pad } from "pad";
export function buy() { new Cart().total(); tax(); total(); round(); load(); pad(); }
-- site/package.json --
{ "name": "config", "private": true }
-- site/index.js --
export function load() {}
-- site/page.js --
function track() {}
-- stranger/package.json --
{}
-- stranger/main.js --
import { round } from "money";
round();
-- stranger/page.js --
track();
`,
    ),
    `calls services/shop/main.ts#buy -> libs/cart/src/index.ts#Cart
    calls services/shop/main.ts#buy -> libs/cart/src/index.ts#Cart.total
    calls services/shop/main.ts#buy -> libs/cart/src/tax.ts#tax
    calls services/shop/main.ts#buy -> libs/cart-1/src/index.ts#total
    calls services/shop/main.ts#buy -> libs/money/index.js#round`,
    [
      "money ^1.0.0 libs/cart/package.json 3.0.0 libs/money",
      "@acme/cart ~1.2.0 services/shop/package.json 1.4.0 libs/cart-1",
    ],
  ));

const goCart = (module) => `-- ${module}/cart.go --
package cart
type Cart struct{}
func New() *Cart { return nil }
func (c *Cart) Total() int { return 0 }
type Store interface{ Save() }
`;

testWith("go")("Go's module paths lead past vendor and through replace, and tags are the versions", () =>
  expectCrossings(
    sideBySide(
      "go",
      "cart@v1.3.0 cart2@v2.0.1 fork@v1.0.5 shop other stranger",
      `-- cart/go.mod --
module example.com/cart
${goCart("cart")}-- cart2/go.mod --
module example.com/cart/v2
${goCart("cart2")}-- fork/go.mod --
module example.com/fork
${goCart("fork")}-- shop/go.mod --
module example.com/shop
go 1.21
require (
	example.com/cart v1.2.0
	example.com/cart/v2 v2.0.1
)
${goCart("shop/vendor/example.com/cart")}-- shop/main.go --
package main
import ("example.com/cart"; next "example.com/cart/v2")
func main() { for _, each := range []*cart.Cart{} { each.Total() }; next.New().Total() }
-- other/go.mod --
module example.com/other
go 1.21
require example.com/cart v1.2.0
replace example.com/cart => example.com/fork v1.0.5
-- other/main.go --
package main
import "example.com/cart"
type Disk struct{}
func (Disk) Save() { cart.New() }
-- stranger/go.mod --
module example.com/stranger
-- stranger/main.go --
package main
type Tape struct{}
func (Tape) Save() {}
`,
    ),
    `references shop/main.go#main -> cart/cart.go#Cart
    calls shop/main.go#main -> cart/cart.go#Cart.Total
    calls shop/main.go#main -> cart2/cart.go#New
    calls shop/main.go#main -> cart2/cart.go#Cart.Total
    calls other/main.go#Disk.Save -> fork/cart.go#New
    implements other/main.go#Disk -> fork/cart.go#Store
    overrides other/main.go#Disk.Save -> fork/cart.go#Store.Save`,
    ["example.com/cart v1.2.0 shop/go.mod v1.3.0 cart"],
  ),
);

const PYTHON = `-- libs/cart/pyproject.toml --
[project]
name = "Acme_Cart"
dynamic = ["version"]
dependencies = ["acme-money"]
[dependency-groups]
dev = ["acme-tools"]
[tool.hatch.version]
path = "src/cart/__init__.py"
-- libs/cart/src/cart/__init__.py --
__version__ = "2.0.0"
class Cart:
    def total(self): ...
def carts() -> list[Cart]: ...
-- tools/pyproject.toml --
project = { name = "acme-tools" }
-- tools/tasks.py --
def release(): ...
-- libs/cart/tasks.py --
def release(): ...
-- libs/money/setup.py --
from setuptools import setup
setup(name="acme-money", version="1.0", packages=["money"])
-- libs/money/money/__init__.py --
def rounded(): ...
-- libs/money/utils/__init__.py --
def slug(): ...
-- shop/requirements/base.txt --
acme.cart[fast]>=1.0,<2  # not yet moved on
-- shop/.venv/pyvenv.cfg --
-- shop/.venv/lib/python3.12/site-packages/cart/__init__.py --
class Cart:
    def total(self): ...
def carts() -> list[Cart]: ...
-- shop/app/__init__.py --
def start(): ...
-- shop/main.py --
import app, cart, money, tasks, utils
def buy():
    for each in sorted(cart.carts()): each.total()
    app.start(); money.rounded(); tasks.release(); utils.slug()
-- tax/pyproject.toml --
project = { name = "tax" }
-- tax/tax.py --
def rate(): ...
-- notes/try.py --
import cart, tax
def run():
    tax.rate(); cart.carts()
-- stranger/requirements.txt --
requests
-- stranger/app/__init__.py --
def start(): ...
-- stranger/main.py --
import app, cart
def run(basket):
    app.start(); cart.carts(); basket.total()
`;

for (const engine of ["ty", "pyright"])
  testWith(engine)(`a distribution gives the packages that it publishes to those who require it (${engine})`, () =>
    expectCrossings(
      sideBySide(engine, "libs/cart libs/money tax tools notes shop stranger", PYTHON),
      `calls shop/main.py#buy -> libs/cart/src/cart/__init__.py#carts
      calls shop/main.py#buy -> libs/cart/src/cart/__init__.py#Cart.total
      calls shop/main.py#buy -> libs/money/money/__init__.py#rounded
      calls notes/try.py#run -> tax/tax.py#rate`,
      ["acme-cart >=1.0,<2 shop/requirements/base.txt 2.0.0 libs/cart"],
    ),
  );

test("the submodules of a program see each other, though neither requires the other", () =>
  expectCrossings(
    sideBySide("none", "a b", {
      ".gitmodules": '[submodule "a"]\n\tpath = a\n[submodule "b"]\n\tpath = b\n',
      "composer.json": '{ "name": "acme/site" }',
      "a/composer.json": '{ "name": "acme/a" }',
      "a/a.php": "<?php function first() { second(); }",
      "b/b.php": "<?php function second() {}",
    }),
    "calls a/a.php#first -> b/b.php#second",
  ));

testWith("rust-analyzer")("a crate is found in a sibling's workspace, and under another name", () =>
  expectCrossings(
    sideBySide(
      "rust-analyzer",
      "kit shop stranger",
      `-- kit/Cargo.toml --
[workspace]
package = { version = "0.4.0", edition = "2021" }
-- kit/crates/cart/Cargo.toml --
package = { name = "acme-cart", version.workspace = true, edition.workspace = true }
-- kit/crates/cart/src/lib.rs --
pub struct Cart;
impl Cart { pub fn total(&self) {} }
pub fn with(work: fn(Cart)) {}
-- shop/Cargo.toml --
package = { name = "shop", edition = "2021" }
workspace.dependencies.basket = { package = "acme-cart", version = "0.3" }
dependencies.basket.workspace = true
-- shop/src/main.rs --
fn main() { basket::with(|cart| cart.total()); }
-- stranger/Cargo.toml --
package = { name = "stranger", edition = "2021" }
-- stranger/src/main.rs --
fn main() { acme_cart::with(|cart| cart.total()); }
`,
    ),
    `calls shop/src/main.rs#main -> kit/crates/cart/src/lib.rs#with
    calls shop/src/main.rs#main -> kit/crates/cart/src/lib.rs#Cart.total`,
    ["acme-cart 0.3 shop/Cargo.toml 0.4.0 kit/crates/cart"],
  ),
);

const phpCart = `<?php namespace Acme\\Cart;
class Cart { function total() {} /** @return list<Cart> */ static function all(): array {} }`;
const phpUser = `<?php namespace App;
class User { function name() {} /** @return list<User> */ static function all(): array {} }
function buy() { foreach (\\Acme\\Cart\\Cart::all() as $cart) $cart->total(); foreach (User::all() as $user) $user->name(); }`;

testWith("phpantom_lsp")("a Composer package goes before its copy in vendor, and each App is its own", () =>
  expectCrossings(
    sideBySide(
      "phpantom_lsp",
      "cart@v2.0.0 shop stranger",
      `-- cart/composer.json --
{ "name": "acme/cart", "autoload": { "psr-4": { "Acme\\\\Cart\\\\": "src/" } } }
-- cart/src/Cart.php --
${phpCart}
-- shop/composer.json --
{ "require": { "acme/cart": "~1.2" } }
-- shop/vendor/composer/installed.json --
{ "packages": [{ "name": "acme/cart", "version": "1.2.0", "install-path": "../acme/cart", "autoload": { "psr-4": { "Acme\\\\Cart\\\\": "src/" } } }] }
-- shop/vendor/acme/cart/src/Cart.php --
${phpCart}
-- shop/app/User.php --
${phpUser}
-- stranger/composer.json --
{ "require": { "other/cart": "^1.0" } }
-- stranger/app/User.php --
${phpUser}
`,
    ),
    `references shop/app/User.php#buy -> cart/src/Cart.php#Cart
    calls shop/app/User.php#buy -> cart/src/Cart.php#Cart.all
    calls shop/app/User.php#buy -> cart/src/Cart.php#Cart.total`,
    ["acme/cart ~1.2 shop/composer.json v2.0.0 cart"],
  ),
);

const pom = (name, version, more = "") =>
  `<project><groupId>com.acme</groupId><artifactId>${name}</artifactId><version>${version}</version>${more}</project>`;
const javaConfig = "package com.example; public class Config { public static void load() {} }";
const javaUser = "import com.example.Config; class Main { void run() { Config.load(); } }";

testWith("javac")("Maven's coordinates choose among namesakes, whether Maven or Gradle builds either side", () =>
  expectCrossings(
    sideBySide(
      "javac",
      "config-1 config-2 kit shop web stranger",
      `-- config-1/pom.xml --
${pom("config", "1.0")}
-- config-1/src/main/java/com/example/Config.java --
${javaConfig}
-- config-2/pom.xml --
${pom("config", "2.1-SNAPSHOT")}
-- config-2/src/main/java/com/example/Config.java --
${javaConfig}
-- kit/settings.gradle --
include 'settings'
-- kit/build.gradle --
allprojects { task lint { group = 'checks' }; group = 'com.acme'; version = '3.0.0' }
-- kit/settings/src/main/java/com/example/Config.java --
${javaConfig}
-- shop/build.gradle.kts --
dependencies { implementation("com.acme:config:2.0") }
-- shop/src/main/java/Main.java --
${javaUser}
-- web/pom.xml --
${pom("web", "1", "<dependencies><dependency><groupId>com.acme</groupId><artifactId>settings</artifactId><version>[3,4)</version></dependency></dependencies>")}
-- web/src/main/java/Main.java --
${javaUser}
-- stranger/pom.xml --
${pom("stranger", "1")}
-- stranger/src/main/java/Main.java --
${javaUser}
`,
    ),
    `references shop/src/main/java/Main.java#Main.run -> config-2/src/main/java/com/example/Config.java#Config
    calls shop/src/main/java/Main.java#Main.run -> config-2/src/main/java/com/example/Config.java#Config.load
    references web/src/main/java/Main.java#Main.run -> kit/settings/src/main/java/com/example/Config.java#Config
    calls web/src/main/java/Main.java#Main.run -> kit/settings/src/main/java/com/example/Config.java#Config.load`,
    ["com.acme:config 2.0 shop/build.gradle.kts 2.1-SNAPSHOT config-2"],
  ),
);

const csproj = (body) => `<Project Sdk="Microsoft.NET.Sdk">${body}</Project>`;
const csharpUser = "class Main { void Run() => Acme.Cart.Total(); }";

testWith("dotnet")("a NuGet id leads to the project that is packed under it", () =>
  expectCrossings(
    sideBySide(
      "dotnet",
      "cart shop stranger",
      `-- cart/src/Core.csproj --
${csproj("<PropertyGroup><PackageId>Acme.Cart</PackageId><Version>2.0.0</Version></PropertyGroup>")}
-- cart/src/Cart.cs --
namespace Acme; public class Cart { public static void Total() {} }
-- shop/Shop.csproj --
${csproj('<ItemGroup><PackageReference Include="acme.cart" Version="1.*" /></ItemGroup>')}
-- shop/Main.cs --
${csharpUser}
-- stranger/Main.cs --
${csharpUser}
`,
    ),
    `references shop/Main.cs#Main.Run -> cart/src/Cart.cs#Cart
    calls shop/Main.cs#Main.Run -> cart/src/Cart.cs#Cart.Total`,
    ["Acme.Cart 1.* shop/Shop.csproj 2.0.0 cart/src"],
  ),
);
