import { beforeAll, expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { idsOf, serve } from "../support/server.js";

const project = projectFor(
  "none",
  `-- api/server.js --
const express = require("express");
const { Queue } = require("bullmq");
const app = express();
const mail = new Queue("receipts");
function save() {}
function placeOrder() { save(); mail.add("send", {}); }
function showOrder() {}
app.post("/v1/orders", placeOrder);
app.get("/v1/orders/:id", showOrder);
-- api/worker.js --
const { Worker } = require("bullmq");
function sendReceipt() {}
new Worker("receipts", sendReceipt);
-- web/orders.ts --
export function submit() { return fetch("/v1/orders", { method: "POST" }); }
export function Checkout() { return submit(); }
`,
);
let server;
const relations = (symbol, rest = {}) => server.json("relations", { symbol, ...rest });
beforeAll(async () => {
  server = await serve(project);
  await server.settled();
});

test("remote holds the peers on both sides, each with its label", async () => {
  expect(await relations("placeOrder")).toMatchObject({
    serves: ["POST /v1/orders"],
    callers_total: 0,
    callers_certain: false,
    remote: [
      { id: "web/orders.ts#submit", label: "POST /v1/orders", side: "client", lines: [1] },
      { id: "api/worker.js#sendReceipt", label: "bullmq receipts/send", side: "handler", lines: [6] },
    ],
  });
  expect(await project.text("relations", "placeOrder")).toContain(
    "web/orders.ts\n #submit at 1 [sends POST /v1/orders]",
  );
  expect(await project.text("relations", "showOrder")).toContain("remote 0 found");
});

test("depth and impact cross boundaries", async () => {
  const up = await relations("save", { depth: 3 });
  expect(up.callers.map(({ name, depth }) => [name, depth])).toEqual([
    ["placeOrder", 1],
    ["submit", 2],
    ["Checkout", 3],
  ]);
  expect(idsOf(up.remote)).toEqual(["web/orders.ts#submit"]);
  expect((await relations("sendReceipt")).impact.nearest_files).toContain("web/orders.ts");
  expect((await relations("Checkout", { depth: 3 })).remote.map(({ name }) => name)).toEqual([
    "placeOrder",
    "sendReceipt",
  ]);
});

test.each([
  ["POST /v1/orders", "placeOrder"],
  ["/v1/orders", "placeOrder"],
  ["get /v1/orders/{order_id}", "showOrder"],
  ["/v1/orders/42", "showOrder"],
  ["receipts", "sendReceipt"],
  ["bullmq receipts", "sendReceipt"],
])("%s names %s", async (name, handler) => {
  expect((await relations(name)).node.name).toBe(handler);
  expect((await server.json("search", { query: name })).nodes[0].name).toBe(handler);
});

test("search lists the routes under a path, and a route that nothing serves is not found", async () => {
  const { nodes } = await server.json("search", { query: "/orders" });
  expect(nodes.map(({ label }) => label)).toEqual(["POST /v1/orders", "GET /v1/orders/:id"]);
  expect(await relations("DELETE /v1/orders")).toMatchObject({ node: null, not_found: "DELETE /v1/orders" });
});

test("a query sees the link that the edit before it made or broke", async () => {
  project.write({ "web/show.ts": "export const show = (id: number) => fetch('/v1/orders/' + id);" });
  expect(idsOf((await server.settled("relations", { symbol: "showOrder" })).remote)).toEqual(["web/show.ts#show"]);
  project.write({ "web/show.ts": "export const show = () => 1;" });
  expect((await server.settled("relations", { symbol: "showOrder" })).remote).toEqual([]);
});

test("callers are said to be complete only at the depth where that is proved", async () => {
  expect(await project.text("relations", "save")).toContain("callers are complete");
  const deep = await project.text("relations", "save", "--depth", "3");
  expect(deep).toContain("only the callers at depth 1 are known to be complete");
  expect(deep).not.toContain("callers are complete");
});

test("status has one heading for routes and topics", async () => {
  expect(await project.text("status")).toMatch(/^Boundaries: \d+ routes.*\n {2}\d+ topics?; /m);
});

test("a possible client that holds the whole address comes first, even in a test", async () => {
  const sites = projectFor(
    "none",
    `-- server.js --
function create() {}
require("express")().post("/api/sites", create);
-- nav.js --
export const link = { path: "/sites" };
-- e2e/sites.js --
export const request = { url: "/api/sites" };
`,
  );
  const { possible_clients } = await sites.json("relations", "POST /api/sites");
  expect(possible_clients.map(({ file_path }) => file_path)).toEqual(["e2e/sites.js", "nav.js"]);
});

test("a nested function that calls a local value leads on to the call that made it", async () => {
  const form = projectFor(
    "none",
    `-- server.js --
function create() {}
require("express")().post("/api/sites", create);
-- Form.tsx --
import { useMutation } from "@tanstack/react-query";
function useUpdate(path: string) { return useMutation({ mutationFn: () => fetch(path, { method: "POST" }) }); }
function useRename() { return useMutation({}); }
export function Form({ onSave }) {
  const {
    mutateAsync: save,
  } = useUpdate("/api/sites");
  const rename = useRename();
  const submit = async () => {
    rename.mutate();
    await save();
    onSave?.();
  };
  const shadowing = (save) => {
    const rename = () => {};
    // onSave()
    save("onSave()");
    rename();
  };
}
`,
  );
  const { called_locals } = await form.json("relations", "Form.submit");
  expect(called_locals).toMatchObject([
    {
      name: "save",
      lines: [11],
      held_by: "Form.tsx#Form",
      made_at: { line: 7, callees: [{ name: "useUpdate" }, { name: "create", label: "POST /api/sites" }] },
    },
    { name: "rename", made_at: { line: 8, callees: [{ name: "useRename" }] } },
    { name: "onSave", lines: [12] },
  ]);
  const text = await form.text("relations", "Form.submit", "--kinds", "callees,remote");
  expect(text).toContain('calls a local value, save (at 11), that #Form makes at 7: } = useUpdate("/api/sites");');
  expect(text).not.toMatch(/no callees|at run time/);
  expect(await form.json("relations", "Form.shadowing")).not.toHaveProperty("called_locals");
});
