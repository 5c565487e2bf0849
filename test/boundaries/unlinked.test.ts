// What replies say of the requests, messages and strings that have no link.
import { beforeAll, expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { idsOf, serve } from "../support/server.js";

const project = projectFor(
  "none",
  `-- api/server.js --
const express = require("express");
const { Queue, Worker } = require("bullmq");
const app = express();
function payOrder() {}
function showOrder() {}
function exportOrders() {}
function health() {}
function sendReceipt() {}
app.post(
  "/v1/orders/:id/pay",
  payOrder,
);
app.get("/v1/orders/:id", showOrder);
app.get("/v1/orders/export", exportOrders);
app.get("/health", health);
new Worker("receipts", sendReceipt);
function later(job) { new Queue(job.queue).add("run", {}); }
function audit() { new Queue("audits").add("run", {}); }
-- web/orders.ts --
export const show = (id: string) => fetch("/v1/orders/" + id);
export const payOld = (id: string) => fetch("/legacy/orders/" + id + "/pay", { method: "POST" });
export const refund = () => fetch("/v1/refunds", { method: "POST" });
export const follow = (link: { href: string }) => fetch(link.href, { method: "POST" });
export const stars = () => fetch("https://api.github.com/repos", { method: "POST" });
export const long = () =>
  fetch(
    "/v1/orders/1",
  );
-- web/pay.html --
<form method="post" action="/v1/orders/{{ order.id }}/pay">
<a href="/v1/orders/export">all</a> <b>pay</b> <a href="/help/pay">help</a>
-- mobile/api.dart --
pay(id) => http.post(Uri.parse('$base/orders/$id/pay'));
-- deploy/jobs.yml --
queue: "receipts"
-- README.md --
Call /v1/orders/42/pay to pay.
-- test/orders.test.ts --
export const pays = () => fetch("http://localhost/v1/orders/1/pay", { method: "POST" });
export const misses = () => fetch("http://localhost/nothing");
`,
);
let server;
const relations = (symbol, rest = {}) => server.json("relations", { symbol, ...rest });
const possibleIn = ({ possible_clients }) =>
  possible_clients.map(({ file_path, line, why }) => `${file_path}:${line} ${why}`);
beforeAll(async () => {
  server = await serve(project);
  await server.settled();
});

test("a handler has what could mean its route, the likeliest first", async () => {
  const reply = await relations("payOrder");
  expect(possibleIn(reply)).toEqual([
    "web/pay.html:1 string",
    "mobile/api.dart:1 string",
    "web/orders.ts:2 unlinked",
    "web/orders.ts:4 unknown",
    "README.md:1 prose",
  ]);
  expect(reply.callers_certain).toBe(false);
  expect(reply.note).toContain("5 places with no link could mean it");
  expect(await relations("POST /v1/orders/:id/pay", { kinds: ["callers"], limit: 1, offset: 2 })).toMatchObject({
    possible_clients: [{ file_path: "mobile/api.dart" }],
    possible_clients_total: 5,
    truncated: true,
  });
});

test("a string that is another route's, or a request that is linked, is no possible client", async () => {
  expect(possibleIn(await relations("showOrder"))).toEqual([]);
  expect(possibleIn(await relations("exportOrders"))).toEqual(["web/pay.html:2 string"]);
});

test("with nothing found, it does not say that there is no client", async () => {
  const text = await project.text("relations", "health");
  expect(text).toContain("remote 0 found; there may be some");
  expect(text).toContain("be outside this project");
  expect(text).not.toMatch(/no (clients|callers|remote)|complete/);
});

test("tests are apart from the real clients", async () => {
  const reply = await relations("payOrder");
  expect([reply.remote, idsOf(reply.test_clients)]).toEqual([[], ["test/orders.test.ts#pays"]]);
  expect(await project.text("relations", "payOrder")).toContain("test clients 1:\ntest/orders.test.ts\n #pays at 1");
});

test("a route that has no handler has its requests", async () => {
  for (const name of ["POST /v1/refunds", "/v1/refunds"])
    expect((await relations(name)).possible_clients[0]).toMatchObject({
      node_id: "web/orders.ts#refund",
      why: "unlinked",
      label: "POST /v1/refunds",
    });
});

test("a topic has its strings, and the messages whose topic is not known", async () => {
  const found = possibleIn(await relations("sendReceipt"));
  expect(found).toEqual(["deploy/jobs.yml:1 string", "api/server.js:17 unknown"]);
});

test("status and the overview count them, and follow an edit", async () => {
  const line = "4 routes; requests: 2 linked, 3 with no handler (in tests: 1 and 1)";
  expect(await project.text("info", ".")).toContain(line);
  const text = await project.text("status");
  expect(text).toContain(line);
  expect(text).toContain("1 topic; messages: 0 linked, 2 with no handler");
  expect(text).toContain("api/server.js:18: bullmq audits");
  expect(text).toContain("web/orders.ts:3: POST /v1/refunds");
  project.write({ "web/orders.ts": 'export const up = () => fetch("/health");' });
  await server.settled();
  const { boundaries, unlinked } = JSON.parse(await project.text("status", "--json"));
  expect(boundaries.requests).toEqual({ linked: 1, unlinked: 0, linked_in_tests: 1, unlinked_in_tests: 1 });
  expect(unlinked.filter(({ label }) => /^[A-Z]/.test(label))).toEqual([
    {
      file_path: "test/orders.test.ts",
      line: 2,
      node_id: "test/orders.test.ts#misses",
      label: "GET http://localhost/nothing",
      test: true,
    },
  ]);
});
