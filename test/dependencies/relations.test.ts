import { beforeAll, expect, test } from "vitest";
import { Project, rowsOf } from "../support/project.js";
import { idsOf, serve } from "../support/server.js";

const FILES = `
-- package.json --
{ "dependencies": { "axios": "1", "react": "1", "next": "1", "lodash": "1", "lodash.merge": "1" } }
-- api.ts --
import axios from "axios";
export const api = axios.create();
export function load() {
  return axios.get("/a");
}
export function viaInstance() {
  api.get("/b");
  api.patch("/c");
}
export function start() { load(); axios.post("/d"); }
-- view.tsx --
import { useState, memo } from "react";
import Link from "next/link";
import _ from "lodash";
import merge from "lodash.merge";
import { readFileSync } from "node:fs";
export function View(verb: string) {
  useState(_.get({}, "a"));
  readFileSync(merge(_[verb]));
  return <Link />;
}
export function total() { return [1].map(memo); }
-- jobs.py --
from django.db import transaction
from django.db.transaction import atomic
from math import total
import numpy as np
@transaction.atomic
def save():
    transaction.on_commit(np.zeros(1))
def bulk():
    with atomic():
        total()
-- views.py --
from django import forms, http
from django.db import models
from django.http.response import JsonResponse
def index(): return http.JsonResponse(models.CharField())
def other(): return JsonResponse(forms.CharField())
`;
const AXIOS = `
-- node_modules/axios/package.json --
{ "name": "axios", "types": "index.d.ts" }
-- node_modules/axios/index.d.ts --
interface Instance { get(url: string): void; post(url: string): void; patch(url: string): void }
declare const axios: Instance & { create(): Instance };
export default axios;
`;

const project = new Project(FILES);
let server;
const relations = (symbol, rest = {}) => server.json("relations", { symbol, ...rest });
const placesOf = (mentions) => mentions.map(({ file_path, line }) => `${file_path}:${line}`);
beforeAll(async () => {
  server = await serve(project);
  await server.settled();
});

test("callers come with their lines, and a call on an instance is a mention", async () => {
  const reply = await relations("axios.get");
  expect(reply.node).toMatchObject({ id: "dep:axios#get", name: "get", kind: "dependency" });
  expect(reply.callers).toMatchObject([{ id: "api.ts#load", lines: [4], line_texts: ['return axios.get("/a");'] }]);
  expect([placesOf(reply.mentions), reply.callers_certain]).toEqual([["api.ts:7"], false]);
  expect(reply.impact).toMatchObject({ symbols: 2, files: 1 });
  const deeper = await relations("dep:axios#get", { depth: 2 });
  expect(deeper.callers[1]).toMatchObject({ id: "api.ts#start", depth: 2, parent: "api.ts#load" });
  const unimported = await relations("axios.patch");
  expect([unimported.callers, placesOf(unimported.mentions)]).toEqual([[], ["api.ts:8"]]);
});

test("installing the package changes neither the ids nor the mentions", async () => {
  const installed = new Project(FILES + AXIOS);
  const reply = await installed.json("relations", "axios.get");
  expect([idsOf(reply.callers), placesOf(reply.mentions)]).toEqual([["api.ts#load"], ["api.ts:7"]]);
  expect(await installed.text("export", "--dependencies")).toBe(await project.text("export", "--dependencies"));
});

test.each([
  ["dep:django.db#transaction.atomic", "dep:django.db#transaction.atomic"],
  ["dep:django.db.transaction#atomic", "dep:django.db#transaction.atomic"],
  ["django.db.transaction.atomic", "dep:django.db#transaction.atomic"],
  ["transaction.atomic", "dep:django.db#transaction.atomic"],
  ["useState", "dep:react#useState"],
  ["np.zeros()", "dep:numpy#zeros"],
  ["_.get", "dep:lodash#get"],
  ["Link", "dep:next/link#default"],
  ["fs.readFileSync", "dep:node:fs#readFileSync"],
  ["dep:fs#readFileSync", "dep:node:fs#readFileSync"],
  ["axios", "dep:axios"],
  ["dep:django", "dep:django"],
  ["dep:next/link", "dep:next/link"],
  ["total", "view.tsx#total"],
])("%s stands for %s", async (symbol, id) => {
  expect((await relations(symbol)).node.id).toBe(id);
});

test("several fits give candidates, and none gives the mentions that are left", async () => {
  expect(idsOf((await relations("get")).candidates)).toEqual(["dep:axios#get", "dep:lodash#get"]);
  expect((await relations("get", { file: "api.ts" })).node.id).toBe("dep:axios#get");
  expect(await project.run("relations", "dep:axios#nothing")).toMatchObject({ status: 1 });
  expect(await relations("dep:nothing")).toMatchObject({ not_found: "dep:nothing" });
});

test("callers are certain unless the name or its module is taken as a value", async () => {
  const atomic = await relations("transaction.atomic");
  expect([idsOf(atomic.callers).sort(), atomic.callers_certain]).toEqual([["jobs.py#bulk", "jobs.py#save"], true]);
  expect(await relations("useState")).toMatchObject({ callers_certain: true, imported_at: ["view.tsx:1"] });
  expect(await relations("memo")).toMatchObject({ callers_certain: false, references_total: 1 });
  expect((await relations("lodash.get")).note).toContain("It can be reached without its name at view.tsx:8.");
});

test("a namesake in a submodule may be the same thing, and one in a sibling module is not", async () => {
  const reply = await relations("django.http.JsonResponse");
  expect([idsOf(reply.callers), placesOf(reply.mentions)]).toEqual([["views.py#index"], ["views.py:5"]]);
  expect(await relations("models.CharField")).toMatchObject({ callers_total: 1, callers_certain: true });
  expect((await relations("dep:django")).callers_total).toBe(4);
});

test("a package holds its submodules, and not a package with a longer name", async () => {
  const django = await relations("dep:django.db");
  expect(django.used_names).toEqual({
    "dep:django.db#transaction.atomic": 2,
    "dep:django.db#models.CharField": 1,
    "dep:django.db#transaction.on_commit": 1,
  });
  expect(django.callers.find(({ name }) => name === "save").lines).toEqual([5, 7]);
  expect(Object.keys((await relations("dep:lodash")).used_names)).toEqual(["dep:lodash#default", "dep:lodash#get"]);
});

test("a symbol's dependencies are a list of their own", async () => {
  const reply = await relations("start");
  expect([idsOf(reply.callees), idsOf(reply.dependencies)]).toEqual([["api.ts#load"], ["dep:axios#post"]]);
  const page = await relations("save", { kinds: ["dependencies"], limit: 1 });
  expect(page).toMatchObject({ dependencies_total: 3, truncated: true });
  expect(page.dependencies).toMatchObject([
    { id: "dep:django.db#transaction.atomic", line_texts: ["@transaction.atomic"] },
  ]);
  expect(await relations("start", { kinds: ["callees"] })).not.toHaveProperty("dependencies");
  expect(await project.text("relations", "start")).toContain("\ndependencies: axios#post\n");
});

test("info says that a dependency has no source here", async () => {
  const { status, stderr } = await project.run("info", "axios.get");
  expect(status).not.toBe(0);
  expect(stderr).toContain("Use relations to see where the project uses dep:axios#get.");
});

test("export prints dependencies only when asked, after the rest", async () => {
  const [plain, full] = [await project.text("export"), await project.text("export", "--dependencies")];
  expect(plain).not.toContain("dep:");
  expect(full.startsWith(plain)).toBe(true);
  expect(rowsOf(full)).toContainEqual({ type: "dependency", id: "dep:axios#get", package: "axios", name: "get" });
});
