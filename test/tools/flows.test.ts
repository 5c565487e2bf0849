import { beforeAll, expect, test, vi } from "vitest";
import { WriterLock } from "../../src/store/writer-lock.js";
import { projectFor, testWith } from "../support/engines.js";
import { filesIn, Project } from "../support/project.js";
import { serve } from "../support/server.js";

const project = new Project({
  ...filesIn(`
-- package.json --
{ "dependencies": { "axios": "1", "express": "5", "kafkajs": "2", "react": "19" } }
-- web/form.tsx --
import axios from "axios";
import { memo } from "react";
function Button() {
  const submit = () => axios.post("/orders");
  return <button onClick={submit} />;
}
const Quick = memo(Button);
export function Page() { return <Quick />; }
export function cancel(base: string) { return axios.delete(base + "/orders/all/old"); }
-- api/server.ts --
import express from "express";
import { Kafka } from "kafkajs";
import { Card, type Store } from "./pay";
const app = express();
const kafka = new Kafka({ brokers: [] });
declare const store: Store;
function place() {
  store.save();
  store.save();
  new Card().pay();
  kafka.producer().send({ topic: "placed", messages: [] });
}
app.post("/orders", place);
function mail() { sendMail(); }
function count() {}
function sendMail() {}
const [one, other] = [kafka.consumer({ groupId: "a" }), kafka.consumer({ groupId: "b" })];
one.subscribe({ topic: "placed" });
one.run({ eachMessage: mail });
other.subscribe({ topic: "placed" });
other.run({ eachMessage: count });
-- api/pay.ts --
export interface Store { save(): void }
export class Disk implements Store { save() { write(); } }
export function write() {}
export function bank() {}
export function till() {}
export function open() {}
function nextId() { return 1; }
export class Payment {
  id = nextId();
  note = "";
  constructor() { open(); }
  pay() { this.charge(); }
  charge() {}
  get fee() { return bank(); }
}
export class Card extends Payment {
  charge() { super.charge(); bank(); }
  again() { this.pay(); }
}
export class Cash extends Payment {
  charge() { till(); }
}
export function payAny(payment: Payment) { payment.pay(); }
export function payCard(card: Card) { card.pay(); }
export function payEither(card: Card | Cash) { card.pay(); }
export class Wallet {
  readonly main = this.card;
  get card(): Card { return new Card(); }
  byGetter() { this.card.pay(); }
}
export function byField(wallet: Wallet) { wallet.main.pay(); }
export function switched() {
  let any = new Card();
  any = new Cash() as never;
  any.pay();
}
class Tape { save() { open(); } }
export function keep(store: Store) { store.save(); }
export function feeOf(payment: Payment) { return payment.fee + payment.note; }
export function typed(each: typeof till, cash: Cash) {}
-- api/ways.ts --
export function goal() {}
function near() { goal(); }
function far() { farther(); }
function farther() { goal(); }
export function start() { far(); near(); }
const handlers = { near, far };
export function guess(key: string) { (handlers as any)[key](); far(); }
export function pick() { handlers.far(); }
const once = near();
export function read() { return String(once); }
export function ping() { pong(); }
function pong() { ping(); }
export function loose(thing: any) { thing.run(); }
export class Job { run() { goal(); } }
export class Bus {
  private listeners: (() => void)[] = [];
  listen(listener: () => void) { this.listeners.push(listener); }
  fire() { for (const listener of this.listeners) listener(); }
}
export function wire(bus: Bus) { bus.listen(near); }
declare function useQuery(options: object): void;
export function options() { useQuery({ load() { goal(); } }); }
-- api/pay.test.ts --
import { type Store, till, write } from "./pay";
class Fake implements Store { save() { write(); till(); } }
-- shop/views.py --
from typing import Annotated, Protocol
from flask import Flask, render_template
from fastapi import Depends
app = Flask(__name__)
def current_user(): pass
User = Annotated[str, Depends(current_user)]
class Order:
    def total(self): pass
    def on_paid(self): pass
    def handle(self, event): getattr(self, "on_" + event)()
class Sender(Protocol):
    def send(self): ...
class Mail:
    def send(self): money(1)
def notify(sender: Sender): sender.send()
@app.template_filter("money")
def money(value): pass
@app.get("/receipt")
def receipt(user: User): return render_template("receipt.html")
-- shop/templates/receipt.html --
<p>{{ 1 | money }}</p>
<p>{{ order.total() }}</p>
`),
  "api/chain.ts": Array.from({ length: 300 }, (_, at) => `export function link${at}() { link${at + 1}(); }`).join("\n"),
});
project.env.TRUEGRAPH_ENGINES = "none";

let server;
beforeAll(async () => {
  await project.text("sync");
  server = await serve(project);
});

const ask = (symbol, to, more) => server.json("relations", { symbol, to, ...more });
const brief = (path) =>
  path
    .map(({ qualified_name, by, via, label, inferred }) => {
      const marks = [by, via && `via ${via.split("#")[1]}`, label, inferred && "?"].filter(Boolean);
      return qualified_name + (marks.length > 0 ? ` (${marks.join(", ")})` : "");
    })
    .join(" > ");

test.each([
  [
    "Page",
    "write",
    "Page > Quick > Button (callback) > Button.submit (callback) > place (POST /orders) > Disk.save (via Store.save) > write",
  ],
  ["POST /orders", "sendMail", "place > mail (kafka placed) > sendMail"],
  ["placed", "sendMail", "mail > sendMail"],
  ["place", "placed", "place > count (kafka placed)", "place > mail (kafka placed)"],
  ["Button", "axios.post", "Button > Button.submit (callback) > axios.post"],
  ["Button.submit", "axios.post", "Button.submit > axios.post"],
  ["Store.save", "write", "Store.save > Disk.save (via Store.save) > write"],
  ["place", "open", "place > Payment.constructor (construction, via Card) > open"],
  ["place", "nextId", "place > Payment.id (construction, via Card) > nextId"],
  ["payAny", "till", "payAny > Payment.pay > Cash.charge (via Payment.charge) > till"],
  ["payEither", "till", "payEither > Payment.pay > Cash.charge (via Payment.charge) > till"],
  ["Card.again", "bank", "Card.again > Payment.pay > Card.charge (via Payment.charge) > bank"],
  ["feeOf", "bank", "feeOf > Payment.fee > bank"],
  ["feeOf", "Payment.note", "feeOf > Payment.note (use)"],
  ["Cash", "till", "Cash.charge > till"],
  ["web/form.tsx", "Disk", "Button.submit > place (POST /orders) > Disk.save (via Store.save)"],
  ["start", "goal", "start > near > goal", "start > far > farther > goal"],
  ["guess", "goal", "guess > far > farther > goal", "guess > near (?) > goal"],
  ["pick", "goal", "pick > far > farther > goal"],
  ["options", "goal", "options > options.load (callback) > goal"],
  ["ping", "ping", "ping > pong > ping"],
  ["GET /receipt", "money", "receipt > shop/templates/receipt.html > money"],
  ["receipt", "current_user", "receipt > User (read, ?) > current_user (callback)"],
  ["notify", "money", "notify > Mail.send (via Sender.send, ?) > money"],
  ["switched", "till", "switched > Payment.pay > Cash.charge (via Payment.charge) > till"],
  ["payAny", "Payment.charge", "payAny > Payment.pay > Payment.charge"],
  // None of these can happen.
  ["byGetter", "till"],
  ["byField", "till"],
  ["Card.charge", "till"],
  ["Card.again", "till"],
  ["payCard", "till"],
  ["typed", "till"],
  ["typed", "Cash"],
  ["read", "goal"],
  ["pick", "near"],
])("from %s to %s", async (symbol, to, ...expected) => {
  expect((await ask(symbol, to)).paths.map(brief)).toEqual(expected);
});

test("a hop has the lines that lead to it, and limit and path_glob apply", async () => {
  expect((await ask("place", "write")).paths[0]).toMatchObject([
    { id: "api/server.ts#place", lines: [], depth: 0 },
    { id: "api/pay.ts#Disk.save", lines: [8, 9], line_texts: ["store.save();", "store.save();"], depth: 1 },
    { id: "api/pay.ts#write", lines: [2] },
  ]);
  expect(await ask("start", "goal", { limit: 1 })).toMatchObject({ paths: [{ length: 3 }], truncated: true });
  const hidden = await ask("Page", "write", { path_glob: "web/*" });
  expect(hidden).toMatchObject({ paths: [], note: expect.stringContaining("Only paths within web/*") });
});

test("a path leads through tests only if no other does, and says so", async () => {
  const { paths, note } = await ask("place", "till");
  expect(paths.map(brief)).toEqual(["place > Fake.save (via Store.save) > till"]);
  expect(paths[0][1].test).toBe(true);
  expect(note).toContain("through test code");
});

test.each([
  ["loose", "goal", { file_path: "api/ways.ts", line: 13, why: "unresolved", may_reach: "api/ways.ts#Job.run" }],
  ["Bus.fire", "goal", { file_path: "api/ways.ts", line: 18, why: "value", may_reach: "api/ways.ts#near" }],
  ["keep", "open", { file_path: "api/pay.ts", line: 38, why: "interface", may_reach: "api/pay.ts#Tape.save" }],
  ["cancel", "write", { file_path: "web/form.tsx", line: 9, why: "unlinked", label: "DELETE …/orders/all/old" }],
  ["Order.handle", "on_paid", { file_path: "shop/views.py", line: 10, why: "dynamic" }],
  ["receipt", "Order.total", { file_path: "shop/templates/receipt.html", line: 2, why: "mention" }],
])("with no path from %s to %s, the reply says where the known calls end", async (symbol, to, end) => {
  const { paths, open_ends, note } = await ask(symbol, to);
  expect(paths).toEqual([]);
  expect(open_ends[0]).toMatchObject(end);
  expect(note).toContain(`end at ${end.file_path}:${end.line}`);
  expect(note).toContain("does not prove");
});

test("a path that runs the other way is shown", async () => {
  const { paths, reverse_path, note } = await ask("goal", "start");
  expect([paths, brief(reverse_path)]).toEqual([[], "start > near > goal"]);
  expect(note).toContain("runs the other way");
  expect(await ask("goal", "write")).not.toHaveProperty("reverse_path");
});

test("an end that is ambiguous or unknown is named", async () => {
  expect(await ask("start", "charge")).toMatchObject({ candidates_total: 3, note: expect.stringContaining('"to"') });
  expect(await ask("strat", "goal")).toMatchObject({ not_found: "strat", note: expect.stringContaining('"symbol"') });
  expect((await server.call("relations", { symbol: "axios.post", to: "goal" })).content[0].text).toContain("only end");
});

test("a long path keeps both of its ends in the text", async () => {
  const text = await project.text("relations", "link0", "--to", "link299");
  expect(text).toMatch(/299 hops:\n api\/chain.ts#link0 L1\n.*… 260 more hops.*#link299 L300\n/s);
});

test("a path is current after an edit, and none is denied while the index is behind", async () => {
  const fresh = new Project({ "a.ts": "export function one() { two(); }\nfunction two() {}\nfunction three() {}\n" });
  const live = await serve(fresh);
  const flow = { symbol: "one", to: "three" };
  expect((await live.settled("relations", flow)).paths).toEqual([]);
  const otherWriter = await vi.waitUntil(() => WriterLock.tryAcquire(fresh.db));
  fresh.write({ "a.ts": fresh.read("a.ts").replace("two() {}", "two() { three(); }") });
  expect(await live.json("relations", flow)).toMatchObject({
    indexing: true,
    note: expect.stringContaining("catching up"),
  });
  otherWriter.release();
  expect((await live.settled("relations", flow)).paths.map(brief)).toEqual(["one > two > three"]);
});

testWith("clangd")("a virtual call leads through prototypes to the body of an override", async () => {
  const plant = projectFor(
    "clangd",
    `
-- valve.h --
struct Valve { virtual void Open(); };
struct Slow : Valve { void Open() override; };
-- valve.cc --
#include "valve.h"
void Hiss() {}
void Valve::Open() {}
void Slow::Open() { Hiss(); }
void Drain(Valve& valve) { valve.Open(); }
void Force(Valve& valve) { valve.Valve::Open(); }
`,
  );
  const pathsFrom = async (name) =>
    (await plant.json("relations", name, "--to", "Hiss")).paths.map((path) => path.map(({ id }) => id));
  expect(await pathsFrom("Drain")).toEqual([["valve.cc#Drain", "valve.cc#Slow.Open", "valve.cc#Hiss"]]);
  expect(await pathsFrom("Force")).toEqual([]);
});

test("a route whose handler is inherited starts at the members and hooks that its method runs", async () => {
  const site = projectFor(
    "none",
    `
-- urls.py --
from rest_framework import routers, serializers, viewsets
from rest_framework.decorators import action
def audit(): pass
def place(): pass
def amend(): pass
class OrderSerializer(serializers.ModelSerializer):
    def create(self, data): place()
    def update(self, order, data): amend()
class Base(viewsets.ModelViewSet):
    def get_serializer_class(self):
        return OrderSerializer
class Orders(Base):
    @action(detail=False)
    def recent(self, request): self.log()
    def log(self): audit()
router = routers.DefaultRouter()
router.register("orders", Orders)
urlpatterns = router.urls
-- test_urls.py --
from urls import OrderSerializer
def test_create(): OrderSerializer().create({})
`,
  );
  const own = await serve(site);
  await own.settled();
  const namesOn = async (symbol, to) =>
    (await own.json("relations", { symbol, to })).paths.map((path) => path.map(({ name }) => name).join(" "));
  expect(await namesOn("POST /orders", "place")).toEqual(["get_serializer_class create place"]);
  expect(await namesOn("PATCH /orders/1", "amend")).toEqual(["get_serializer_class update amend"]);
  expect(await namesOn("GET /orders/recent", "audit")).toEqual(["recent log audit"]);
  expect(await namesOn("GET /orders", "place")).toEqual([]);
  expect(await own.json("relations", { symbol: "POST /orders", to: "audit" })).toMatchObject({
    paths: [],
    note: expect.stringMatching(/inherits the handler/),
  });
});

test("a message leads, as a guess, to the handlers that take its class and that no code calls", async () => {
  const shop = projectFor(
    "none",
    `
-- Orders.cs --
namespace Orders;
class PlaceOrder {}
class PaidEvent {}
class Draft {}
class Api {
  ISender sender;
  void Make() { sender.Send(new PlaceOrder()); }
  void Take(PlaceOrder order) {
    sender.Send(order);
  }
  void Check(PlaceOrder order) {}
  void Map(object form) { sender.Send(form.Adapt<PlaceOrder>()); }
  void Sketch() { sender.Send(new Draft()); }
}
class PlaceOrderHandler : IRequestHandler<PlaceOrder> {
  IPublisher bus;
  public void Handle(PlaceOrder order) { bus.Publish(new PaidEvent()); }
}
class AuditHandler : IRequestHandler<PlaceOrder> {
  public void Handle(PlaceOrder order) {}
}
interface IStep { void Handle(Draft draft); }
class Review : IStep {
  public void Handle(Draft draft) {}
  public void Print(PlaceOrder order) {}
}
-- Mail.cs --
namespace Mail;
class PaidEvent {}
class Mailer {
  public void OnPaid(PaidEvent paid) {}
}
`,
  );
  const own = await serve(shop);
  await own.settled();
  const hopsOf = async (symbol, to) =>
    (await own.json("relations", { symbol, to })).paths.map(([, ...hops]) =>
      hops.map(({ qualified_name, lines, by, inferred }) => [qualified_name, ...lines, by, inferred].join(" ")),
    );
  expect(await hopsOf("Api.Make", "OnPaid")).toEqual([
    ["PlaceOrderHandler.Handle 7 message true", "Mailer.OnPaid 17 message true"],
  ]);
  expect(await hopsOf("Api.Take", "AuditHandler.Handle")).toEqual([["AuditHandler.Handle 9 message true"]]);
  expect(await hopsOf("Api.Map", "AuditHandler.Handle")).toEqual([["AuditHandler.Handle 12 message true"]]);
  const unrelated = [
    ["Api.Check", "AuditHandler.Handle"],
    ["PlaceOrderHandler.Handle", "AuditHandler.Handle"],
    ["PlaceOrderHandler", "AuditHandler.Handle"],
    ["Api.Sketch", "Review.Handle"],
    ["Api.Make", "Review.Print"],
  ];
  for (const [symbol, to] of unrelated) expect(await hopsOf(symbol, to), `${symbol} to ${to}`).toEqual([]);
});
