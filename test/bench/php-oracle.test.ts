import { it } from "vitest";
import * as oracle from "../../bench/oracle/php/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

it.skipIf(lacksEngine(oracle))("the PHP oracle leads a construction to the class named at its site", async () => {
  const project = `
    -- composer.json --
    { "autoload": { "psr-4": { "Shop\\\\": "src/" } } }
    -- src/Base.php --
    <?php namespace Shop;
    class Base {
      public function __construct(public \\Closure $notify) {}
      public function total() {}
    }
    -- src/Cart.php --
    <?php namespace Shop;
    class Cart extends Base {
      public static function make(): self { return new self(); } // src/Cart.php:2 Cart
    }
    function vat() {}
    -- main.php --
    <?php
    use Shop\\{Base, Cart as Basket};
    #[Base] // src/Base.php:2 Base
    function sell(callable $done) {
      $cart = new Basket($done); // src/Cart.php:2 Cart
      $label = "€€€€€€€€"; $cart?->total(); // src/Base.php:4 total
      Basket::make() // src/Cart.php:3 make
        ->total(); // src/Base.php:4 total
      ($cart->notify)(); // src/Base.php:3 notify or src/Base.php:3 $notify
      \\Shop\\vat(); // src/Cart.php:5 vat
      $done(); strlen($label); $cart->total(...);
    }`;
  expectMarkedTargets(project, await oracle.findExpectedCalls(writeProject(project)));
});
