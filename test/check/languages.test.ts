import { test } from "vitest";
import { testWith } from "../support/engines.js";
import { expectProblems } from "./edited-project.js";

test("Python: imports, members, keywords, abstract methods, dotted paths and Django's templates", () =>
  expectProblems(
    `
-- pyproject.toml --
[project.scripts]
shop = "shop.cart:main"  ⇐ \`main\` was removed
-- shop/__init__.py --
-- shop/signals.py => --
READY = 1
-- shop/legacy.py => --
def convert(): return 1
-- shop/shim.py --
-def old_price(): return 1
+def __getattr__(name): return lambda: 1
-def whole(rate, floor):
+from math import *
+def whole(rate):
    return floor(rate)
-- shop/old_client.py --
from shop.shim import old_price
old_price()
-- shop/cart.py --
from abc import ABC, abstractmethod
from dataclasses import dataclass
from django.db import models
-def main(): return 0
-def total(items): return len(items)
+def amount(items): return len(items)
-def open(path): return path
-def ship(order, express=False): return order
+def ship(order, *, carrier, fast=False): return order
class Order(models.Model):
-    def apply_discount(self): return 1
+    def reduce(self): return 1
-    def weight(self): return 2
-    def save(self): return 3
-    def add(self, item): return item
+    def add(self, item, count): return item
class Store(ABC):
    @abstractmethod
    def load(self): ...
+    @abstractmethod
+    def keep(self): ...
@dataclass
class Line:
    name: str
+    price: int
open("a")
-- shop/pay.py --
from unittest import mock
from shop.cart import total  ⇐ renamed to \`amount\`
from shop.cart import main  ⇐ was removed
from shop.cart import Line, Order, Store, ship, missing
from shop.legacy import convert  ⇐ shop/legacy.py was deleted
from . import signals  ⇐ shop/signals.py was deleted
def pay(order: Order, anything, options):
    total([])  ⇐ renamed to \`amount\`
    order.weight()  ⇐ \`Order.weight\` was removed
    order.save()
    anything.apply_discount()  ⇐ renamed to \`reduce\`
    anything.weight()
    getattr(order, "weight")  ⇐ was removed
    mock.patch("shop.cart.total")  ⇐ renamed
    print("the total is", {"total": 1}, missing())
    ship(order)  ⇐ lacks \`carrier\`
    ship(order, express=True)  ⇐ passes \`express\`
    ship(order, **options)
    ship()
    order.add(1)  ⇐ lacks \`count\`
    Order.add(order, 1, 2)
    Line("a")  ⇐ lacks \`price\`
class Disk(Store):  ⇐ lacks \`keep\`
    def load(self): return 1
class Partly(Store):
    pass
-- shop/report.py --
-from shop.cart import Order
def report(): return Order()  ⇐ no longer imported
-- shop/settings.py --
INSTALLED = ["shop.legacy"]  ⇐ shop/legacy.py was deleted
-- shop/urls.py --
from django.urls import path
from . import views
urlpatterns = [
-    path("cart/", views.cart, name="cart"),
+    path("cart/", views.cart, name="basket"),
    path("help/", views.help, name="help"),
]
-- shop/views.py --
from django.shortcuts import render
def cart(request): return render(request, "shop/cart.html")
def help(request): return render(request, "shop/help.html")  ⇐ help.html was deleted
-- shop/templatetags/money.py --
from django import template
register = template.Library()
@register.filter
-def euros(value): return value
+def currency(value): return value
-- shop/templates/shop/help.html => --
<p>Help</p>
-- shop/templates/shop/cart.html --
{% load money %}
<p>The weight is {{ parcel.weight }}</p>
<p>{{ order.weight }}</p>  ⇐ \`Order.weight\` was removed
<p>{{ 1|euros }}</p>  ⇐ renamed to \`currency\`
<a href="{% url 'cart' %}">Cart</a>  ⇐ is gone
<a href="{% url 'help' %}">{% url 'never' %}</a>
-- shop/stock/__init__.py --
-from .items import Item
-- shop/stock/items.py --
from dataclasses import dataclass
from django.db import models
__all__ = ["Item", "spare"]  ⇐ \`spare\` was removed
-def spare(): return 4
@dataclass
class Item:
    code: str
+    size: int
@dataclass
class Book(Item):
    pages: int
class Shelf(models.Model):
-    row = models.IntegerField()
+    level = models.IntegerField()
-def fetch(): return 1, 2
+async def fetch(): return 1, 2
-def split(): return 3, 4
+def split(): return 3, 4, 5
-- shop/stock/forms.py --
from django import forms
from shop.stock import Item  ⇐ no longer imports \`Item\`
from .items import Book, Shelf, fetch, split
class ShelfForm(forms.ModelForm):
    class Meta:
        model = Shelf
        fields = ["row"]  ⇐ renamed to \`level\`
class OtherForm(forms.Form):
    fields = ["row"]
Book("a", 1)  ⇐ lacks \`size\`
fetch()  ⇐ does not await it
-def label(code, pages):
+def label(pages):
    print(Item(size=1, code="a").code, [code for code in pages])
-def title(code):
+def title():
    return code.upper()  ⇐ \`code\` is no longer declared
left, right = split()  ⇐ takes 2 results of the 3
-- tests/conftest.py --
import pytest
@pytest.fixture
-def buyer(): return "Ada"
+def customer(): return "Ada"
-- tests/test_pay.py --
def test_pays(buyer): pass  ⇐ renamed to \`customer\`
def greet(buyer): pass
`,
    { isIndexed: true },
  ));

testWith("go")("Go: names, results, packages, and types that are used as an interface", () =>
  expectProblems(`
-- go.mod --
module example.com/shop
go 1.21
-- text/text.go => words/text.go --
package text
func Pad() {}
-- cart/cart.go --
package cart
type Store interface {
	Load(id string) string
+	Save(id string)
}
type Disk struct {
-	Path string
}
func (d *Disk) Load(id string) string { return id }
-func (d *Disk) Len() int { return 0 }
func NewDisk() *Disk { return &Disk{} }
type Service struct{ store Store }
func (s *Service) Load(id string) string { return s.store.Load(id) }
func NewService(store Store) *Service { return &Service{store: store} }
-func Total(a, b int) int { return min(a, b) }
+func Total(a, b, c int) int { return min(a, b) }
-func Open() int { return 1 }
+func Open() (int, error) { return 1, nil }
-func Old() {}
+func New() {}
-func min(a, b int) int { return a }
var _ Store = (*Disk)(nil)  ⇐ it lacks \`Save(id)\`
-- cart/tree.go --
package cart
type Tree struct{ parent *Tree }
-func (t *Tree) depth() int { return t.parent.depth() + 1 }
func (t *Tree) Indent() int { return t.depth() }  ⇐ \`Tree.depth\` was removed
func (t *Tree) Mark() {
	Mark(t)  ⇐ \`Mark\` was removed
}
-var parent *Tree
-func Root() *Tree {
+func Root(parent *Tree) *Tree {
	return parent
}
-func Mark(t *Tree) {}
-- cart/show.go --
package cart
func (t *Tree) Show() { Print() }  ⇐ was moved
-- cart/print.go => cart/print/print.go --
package cart
func Print() {}
-- main.go --
package main
import (
	"bytes"
	"example.com/shop/cart"
	"example.com/shop/text"  ⇐ was moved to words/text.go
)
func main() {
	disk := cart.NewDisk()
	cart.NewService(disk)  ⇐ \`Disk\` is used as \`Store\`
	cart.Total(1, 2)  ⇐ lacks \`c\`
	n := cart.Open()  ⇐ takes 1 result of the 2
	cart.Old()  ⇐ renamed to \`New\`
	println(disk.Path, n)  ⇐ \`Disk.Path\` was removed
	disk.Len()  ⇐ \`Disk.Len\` was removed
	new(bytes.Buffer).Len()
	text.Pad()
}
-- more.go --
package main
import "example.com/shop/cart"
-import "strings"
func keep(disk *cart.Disk) int {
	var store cart.Store
	store = disk  ⇐ \`Disk\` is used as \`Store\`
	println(store, strings.ToUpper("a"))  ⇐ \`strings\` is no longer imported
	cart.Total(len("a"))
	return cart.Open()  ⇐ takes 1 result of the 2
}
`),
);

testWith("rust-analyzer")("Rust: paths, macros' arguments, fields and traits", () =>
  expectProblems(
    `
-- Cargo.toml --
[package]
name = "shop"
version = "0.1.0"
edition = "2021"
-- src/old.rs => --
pub fn convert() {}
-- src/cart.rs --
pub mod tax;
pub struct Cart {
    pub items: u32,
+    pub owner: u32,
}
impl Cart {
-    pub fn add(&self, item: u32) -> u32 { item }
+    pub fn add(&self, item: u32, count: u32) -> u32 { item }
-    pub fn len(&self) -> u32 { 0 }
}
pub trait Store {
-    fn load(&self) {}
+    fn read(&self) {}
+    fn save(&self);
+    fn flush(&self) { loop {} }
}
-pub fn total() -> u32 { 1 }
+pub fn sum() -> u32 { 1 }
-- src/lib.rs --
mod cart;
mod old;  ⇐ src/old.rs was deleted
use cart::{Cart, Store};
use cart::total;  ⇐ renamed to \`sum\`
impl Store for Cart {  ⇐ lacks \`save\`
    fn load(&self) {}  ⇐ renamed to \`read\`
}
pub fn pay(cart: &Cart, name: &str) {
    total();  ⇐ renamed to \`sum\`
    cart.add(1);  ⇐ lacks \`count\`
    Cart::add(cart, 1, 2);
    assert_eq!(cart.add((1)), 1);  ⇐ lacks \`count\`
    cart.len();  ⇐ \`Cart.len\` was removed
    name.len();
    cart::tax::rate();  ⇐ open only to its own package or module
    Cart { items: 1 };  ⇐ lacks \`owner\`
    Cart { items: 1, ..*cart };
}
-- src/cart/tax.rs --
-pub fn rate() -> u32 { 2 }
+fn rate() -> u32 { 2 }
pub fn twice() -> u32 { rate() * 2 }
-use std::u32;
pub const MOST: u32 = u32::MAX;
-use serde_json;
pub type Json = serde_json::Value;
pub enum Band {
    Low,
    High(u32),
+    Free,
}
pub fn of(band: Band, order: other::Band) -> Band {
    match band { Band::Low => 1, _ => 2 };
    match band { Band::Low => 1, rest => 2 };
    match band {  ⇐ lacks \`Free\`
        Band::Low | Band::High(0) => 1,
        Band::High(rate) => rate,
    };
    match order {
        other::Band::Low => Band::Low,
        other::Band::High(rate) => Band::High(rate),
    }
}
`,
    { isIndexed: true },
  ),
);

test("PHP: classes, named arguments, interfaces, and callables in strings and configs", () =>
  expectProblems(`
-- src/Mailer.php => src/Mail/Mailer.php --
<?php
-namespace App;
+namespace App\\Mail;
class Mailer {}
-- src/CartController.php --
<?php
namespace App;
class CartController {
-    public function __construct() {}
+    public function __construct(int $limit) {}
-    public function show() { return 1; }
+    public function view() { return 1; }
-    public static function add($item, $count = 1) {}
+    public static function add($item, $amount = 1) {}
}
-- src/Store.php --
<?php
namespace App;
interface Store {
-    public function load($id);
+    public function load($id, $fresh = false);
+    public function keep($id);
}
-- src/Web/Disk.php --
<?php
namespace App\\Web;
use App\\CartController;
use App\\Mailer;  ⇐ was moved to src/Mail/Mailer.php
use App\\Store;
class Disk implements Store {  ⇐ lacks \`keep\`
    public function load($id) {  ⇐ no longer fits
        $cart = new CartController();  ⇐ lacks \`limit\`
        $cart->show();  ⇐ renamed to \`view\`
        CartController::add(1, count: 2);  ⇐ passes \`count\`
        CartController::add(1, 2);
        route('CartController@show');  ⇐ renamed to \`view\`
        route([CartController::class, 'show']);  ⇐ renamed to \`view\`
        return [new Mailer(), 'show'];
    }
}
-- src/DateTime.php --
<?php
namespace App;
class DateTime {}
class Moment {}
-- src/Web/Clock.php --
<?php
namespace App\\Web;
-use App\\DateTime;
+use App\\Moment;
class Clock {
-    public function since(\\DateTime $start = new DateTime()) {}
+    public function since(\\DateTime $start = new Moment()) {}
-    public function now() { return new DateTime(); }
+    public function now() { return new \\DateTime(); }
}
-- config/services.yaml --
mailer:
  class: App\\Mailer  ⇐ was moved
-- src/Tax.php => src/Money/Tax.php --
<?php
namespace App;
class Tax {}  ⇐ The autoloader will not find
-- src/Price.php --
<?php
namespace App;
class Price {
-    public function round() {}
+    private function round() {}
-    public function scale($size, $factor, $unit) {
+    public function scale($size) {
        $unit = 1;
        return $size * $factor * $unit;  ⇐ \`$factor\` is no longer declared
    }
}
function show(Price $price) {
    $price->round();  ⇐ open only to its own type
    route([Price::class, 'round']);  ⇐ open only to its own type
    return view('admin.list');  ⇐ list.blade.php was deleted
}
-- src/render.php --
<?php
-function render($row, $title) {
+function render($row) {
+    extract($row);
    return $title;
}
-- routes/web.php --
<?php
-Route::get('/cart', 'Pages@cart')->name('cart.show');
+Route::get('/cart', 'Pages@cart')->name('basket.show');
-- resources/views/admin/list.blade.php => resources/views/admin/all.blade.php --
<a href="{{ route('cart.show') }}">{{ __('cart.show') }}</a>  ⇐ \`cart.show\` is gone
`));
