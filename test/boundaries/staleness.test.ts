// A scan is kept until something that it read changes. Here the edited file is one that it had no reason to read.
import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { linksIn } from "../support/links.js";

const FILES = {
  "api.ts": 'import express from "express";\nconst app = express();\napp.get("/a", function show() {});',
  "web/http.ts": `import axios from "axios";
export const http = axios.create();
export function load(path: string): void { http.get(path); }
export class Api { ask(path: string): void { http.get(path); } }`,
  "web/clients.ts": "export function pick(): any { return new Map(); }",
  "web/use.ts": 'import { pick } from "./clients";\nexport function use(): void { fetch("/b"); pick().get("/a"); }',
  "go/go.mod": "module app",
  "go/client.go": 'package app\nimport "net/http"\ntype Client struct{}\nfunc (c Client) Ask() { http.Get(c.path()) }',
};

test("a file that comes to matter to a kept scan is noticed", async () => {
  const project = projectFor("none", FILES);
  const startsAfter = async (files) => {
    project.write(files);
    await project.text("sync");
    return linksIn(await project.graph()).map((link) => link.replace(/ -> .*/, ""));
  };
  const starts = await startsAfter({});
  expect(starts).toEqual([]);
  for (const [start, path, text] of [
    ["web/one.ts#one", "web/one.ts", 'import { load } from "./http";\nexport function one(): void { load("/a"); }'],
    [
      "web/two.ts#two",
      "web/two.ts",
      'import { Api } from "./http";\nexport function two(): void { let api: any; api = new Api(); api.ask("/a"); }',
    ],
    [
      "web/use.ts#use",
      "web/clients.ts",
      'import { http } from "./http";\nexport function pick(): any { return http; }',
    ],
    ["go/client.go#Client.Ask", "go/path.go", 'package app\nfunc (c Client) path() string { return "/a" }'],
  ]) {
    starts.push(start);
    expect(await startsAfter({ [path]: text }), path).toEqual(starts.toSorted());
  }
});

test("a loose cue counts from when the project first imports one of its packages", async () => {
  const project = projectFor("none", {
    "api.ts": FILES["api.ts"],
    "test_api.py": 'def test_show(client):\n    client.get("/a")',
  });
  expect(linksIn(await project.graph())).toEqual([]);
  project.write({ "settings.py": "import django" });
  await project.text("sync");
  expect(linksIn(await project.graph())).toEqual([expect.stringMatching(/^test_api.py#test_show -> .*\[GET \/a\]$/)]);
});
