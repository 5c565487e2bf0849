import { it } from "vitest";
import * as oracle from "../../bench/oracle/python/expected-calls.js";
import { expectMarkedTargets, lacksEngine, writeProject } from "./marked-project.js";

it.skipIf(lacksEngine(oracle))("the Python oracle follows a src layout, and guesses no parameter's type", () => {
  const project = `
    -- src/shop/__init__.py --
    from .cart import Cart, mark, hook, levy
    -- src/shop/tax.py --
    def vat(): pass
    -- src/shop/tax.pyi --

    def vat() -> None: ...
    -- src/shop/cart.py --
    from typing import overload
    from . import tax
    class Cart:
        def __init__(self, notify):
            self.notify = notify
        def total(self): pass
    @overload
    def mark(item: int): ...
    def mark(item): return item
    hook = mark(1) # src/shop/cart.py:8 mark
    levy = tax.vat
    -- tests/test_cart.py --
    import pytest
    from shop import Cart, mark, hook, levy
    @pytest.fixture
    def cart():
        return Cart(print) # src/shop/cart.py:3 Cart
    @mark # src/shop/cart.py:8 mark
    def test_total(cart, typed: Cart):
        cart(); cart.total()
        local = mark; local()
        ("é€€€€€€€€€", typed.total()) # src/shop/cart.py:6 total
        (typed
            .notify()) # src/shop/cart.py:5 notify
        hook() # src/shop/cart.py:10 hook
        levy() # src/shop/cart.py:11 levy or src/shop/tax.py:1 vat
    def untyped(item): item.total()
    untyped(Cart(print)) # tests/test_cart.py:15 untyped, src/shop/cart.py:3 Cart`;
  expectMarkedTargets(project, oracle.findExpectedCalls(writeProject(project)));
});
