import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { expectLinks, linksIn } from "../support/links.js";

test("two emitters do not share an event", () =>
  expectLinks(
    `-- buses.ts --
import { EventEmitter } from "node:events";
import mitt from "mitt";
export const orders = new EventEmitter(), audit = new EventEmitter();
class Buses { static create() { return mitt(); } }
export const left = Buses.create();
export const right = Buses.create();
let lazy;
export function getBus() { return (lazy ??= new EventEmitter()); }
export const fake = { emit(name: string) {}, on(name: string, listener) {} };
-- send.ts --
import { fake, getBus, left, orders } from "./buses";
export function pay() { orders.emit("paid"); }
export function turn() { left.emit("paid"); }
export function wake() { getBus().emit("paid"); }
export function guess(state) { orders.emit("void" + state); }
const tell = (bus, name) => bus.emit(name);
export function hand() { tell(orders, "paid"); }
export function pretend() { fake.emit("paid"); }
-- hear.ts --
import { audit, getBus, left, orders, right } from "./buses";
function pack() {}
function record() {}
function onLeft() {}
function onRight() {}
orders.on("voided", record).once("paid", pack);
audit.on("paid", record);
left.on("paid", onLeft);
right.on("paid", onRight);
getBus().on("paid", () => {});
`,
    `send.ts#pay -> hear.ts#pack [event paid]
send.ts#hand -> hear.ts#pack [event paid]
send.ts#guess -> hear.ts#record [event void…] ?
send.ts#turn -> hear.ts#onLeft [event paid]
send.ts#wake -> hear.ts#on paid [event paid]`,
  ));

test("subclasses of emitters, and classes that hold one", () =>
  expectLinks(
    `-- base.ts --
import EventEmitter from "eventemitter3";
export class Store extends EventEmitter {
  clear() { this.emit("cleared"); }
}
export class Bus {
  private inner = new EventEmitter();
  publish(name: string) { this.inner.emit(name); }
  subscribe(name: string, listener) { this.inner.on(name, listener); }
}
-- stores.ts --
import { Bus, Store } from "./base";
export class Cart extends Store {
  add() { this.emit("changed"); }
}
export class Wishes extends Store {
  add() { this.emit("changed"); }
}
export const cart = new Cart();
export const spare = new Cart();
export const wishes = new Wishes();
export const news = new Bus();
export const gossip = new Bus();
-- view.ts --
import { cart, gossip, news, spare, wishes } from "./stores";
function drawCart() {}
function drawWishes() {}
function drawSpare() {}
function read() {}
function whisper() {}
cart.on("changed", drawCart);
cart.on("cleared", drawCart);
wishes.on("changed", drawWishes);
spare.on("poked", drawSpare);
cart.on("poked", drawCart);
news.subscribe("story", read);
gossip.subscribe("story", whisper);
export function poke() { spare.emit("poked"); }
export function report() { news.publish("story"); }
`,
    `stores.ts#Cart.add -> view.ts#drawCart [event changed]
stores.ts#Wishes.add -> view.ts#drawWishes [event changed]
base.ts#Store.clear -> view.ts#drawCart [event cleared]
view.ts#poke -> view.ts#drawSpare [event poked]
view.ts#report -> view.ts#read [event story]`,
  ));

test("Nest's emitter, and pyee", () =>
  expectLinks(
    `-- orders.ts --
import { EventEmitter2 } from "@nestjs/event-emitter";
import { EventEmitter } from "events";
export enum Names { Paid = "order.paid" }
export class Orders {
  constructor(private events: EventEmitter2) {}
  pay() { this.events.emit(Names.Paid); }
  other() { new EventEmitter().emit(Names.Paid); }
}
-- mail.ts --
import { OnEvent } from "@nestjs/event-emitter";
import { Names } from "./orders";
export class Mail {
  @OnEvent(Names.Paid) thank() {}
  @OnEvent("order.*") log() {}
  @OnEvent(["user.made", "user.**"]) greet() {}
}
-- bus.py --
from pyee.asyncio import AsyncIOEventEmitter
bus = AsyncIOEventEmitter()
other = AsyncIOEventEmitter()
@bus.on("order.paid")
def ship(): ...
@other.on("order.paid")
def idle(): ...
def pay(): bus.emit("order.paid")
`,
    `orders.ts#Orders.pay -> mail.ts#Mail.thank [event order.paid]
orders.ts#Orders.pay -> mail.ts#Mail.log [event order.paid]
bus.py#pay -> bus.py#ship [event order.paid]`,
  ));

test("Django's signals and blinker's", () =>
  expectLinks(
    `-- shop/__init__.py --
-- shop/models.py --
class Order: ...
class Gift: ...
-- shop/signals.py --
import django.dispatch
from blinker import signal
paid = django.dispatch.Signal()
voided = django.dispatch.Signal()
ready = signal("ready")
-- shop/services.py --
from django.db.models.signals import post_save
from . import signals
from .models import Order
def pay(): signals.paid.send(sender=Order)
def pay_any(kind): signals.paid.send(kind)
def void(): signals.voided.send_robust(None)
def touch(): post_save.send(Order, instance=None)
def start(): signals.ready.send()
class Till:
    def close(self): signals.paid.send(sender=self.__class__)
-- shop/receivers.py --
import blinker
from django.contrib.auth.models import User
from django.db import models
from django.dispatch import Signal, receiver
from .models import Gift, Order
from .signals import paid, voided
@receiver([paid, voided])
def log(**kwargs): ...
@receiver(paid, sender=Order)
def pack(**kwargs): ...
@receiver(paid, sender=Gift)
def wrap(**kwargs): ...
@receiver(models.signals.post_save, sender="shop.Order")
def index(**kwargs): ...
@receiver(models.signals.post_save, sender=Gift)
def index_gift(**kwargs): ...
@receiver(models.signals.post_save, sender=User)
def index_user(**kwargs): ...
@receiver(voided, sender=Gift)
def unwrap(**kwargs): ...
@blinker.signal("ready").connect
def warm(sender): ...
def refund(**kwargs): ...
-- shop/apps.py --
class Config:
    def ready(self):
        from shop.receivers import refund
        from shop.signals import voided
        voided.connect(refund)
-- bank.py --
from django.dispatch import Signal, receiver
paid = Signal()
@receiver(paid)
def book(**kwargs): ...
`,
    `shop/services.py#pay -> shop/receivers.py#log [signal paid]
shop/services.py#pay -> shop/receivers.py#pack [signal paid]
shop/services.py#pay_any -> shop/receivers.py#log [signal paid]
shop/services.py#pay_any -> shop/receivers.py#pack [signal paid] ?
shop/services.py#pay_any -> shop/receivers.py#wrap [signal paid] ?
shop/services.py#Till.close -> shop/receivers.py#log [signal paid]
shop/services.py#Till.close -> shop/receivers.py#pack [signal paid] ?
shop/services.py#Till.close -> shop/receivers.py#wrap [signal paid] ?
shop/services.py#void -> shop/receivers.py#log [signal voided]
shop/services.py#void -> shop/receivers.py#refund [signal voided]
shop/services.py#touch -> shop/receivers.py#index [signal post_save]
shop/services.py#start -> shop/receivers.py#warm [signal ready]`,
  ));

test("links follow edits to the files that hold emitters, names and tasks", async () => {
  const project = projectFor(
    "none",
    `-- buses.ts --
import { EventEmitter } from "events";
export const a = new EventEmitter();
export const b = new EventEmitter();
-- send.ts --
import { a } from "./buses";
export function pay() { a.emit("paid"); }
-- hear.ts --
import { b } from "./buses";
b.on("paid", function pack() {});
-- shop/tasks.py --
def other(): ...
-- shop/views.py --
from django_q.tasks import async_task
def order(): async_task("shop.tasks.mail")
`,
  );
  expect(linksIn(await project.graph())).toEqual([]);
  project.write(`-- buses.ts --
import { EventEmitter } from "events";
export const a = new EventEmitter();
export const b = a;
-- shop/tasks.py --
def mail(): ...
`);
  expect(linksIn(await project.graph())).toEqual([
    "send.ts#pay -> hear.ts#pack [event paid]",
    "shop/views.py#order -> shop/tasks.py#mail [django-q mail]",
  ]);
  await project.expectEqualToRebuild();
});

test("custom events of the window and of other targets", () =>
  expectLinks(
    `-- send.ts --
export const target = new EventTarget();
export function toWindow() { window.dispatchEvent(new CustomEvent("cart:changed")); }
export function toTarget() { target.dispatchEvent(new Event("cart:changed")); }
export function toElement(element) { element.dispatchEvent(new Event("cart:changed")); }
-- badge.ts --
function count() {}
window.addEventListener("cart:changed", count);
-- list.ts --
import { target } from "./send";
function draw() {}
target.addEventListener("cart:changed", draw);
`,
    `send.ts#toWindow -> badge.ts#count [dom-event cart:changed]
send.ts#toTarget -> list.ts#draw [dom-event cart:changed]`,
  ));
