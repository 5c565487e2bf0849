import { test } from "vitest";
import { expectLinks } from "../support/links.js";

const API = `-- api/main.py --
from fastapi import FastAPI
app = FastAPI()
@app.get("/v1/users/me")
def me(): ...
@app.get("/v1/users/{name}")
def user(name): ...
@app.post("/v1/users")
def create(): ...
@app.get("/v1/pages/{number:int}")
def page(number): ...
@app.get("/v1/files/{rest:path}")
def file(rest): ...
@app.get("/{anything:path}")
def fallback(anything): ...
`;

test("a request fits by method and segments, and a literal beats a parameter", () =>
  expectLinks(
    `${API}-- web/calls.ts --
export const own = () => fetch("/v1/users/me#top");
export const other = () => fetch("/v1/users/ann/");
export const any = (name: string) => fetch(\`/v1/users/\${encodeURIComponent(name)}?full=1\`);
export const add = (query: string) => fetch("/v1/users" + query, { method: "post" });
export const deep = () => fetch("/v1/files/a/b.txt");
export const second = () => fetch("/v1/pages/2");
export const notDigits = () => fetch("/v1/pages/last");
export const wrongMethod = () => fetch("/v1/users/me", { method: "PUT" });
export const tooLong = () => fetch("/v1/users/me/friends");
export const noPrefix = () => fetch("/users/me");
export const extraPrefix = () => fetch("/api/v1/users/me");
export const unknownPart = (kind: string) => fetch(\`/v1/\${kind}/me\`);
`,
    `web/calls.ts#own -> api/main.py#me [GET /v1/users/me]
     web/calls.ts#other -> api/main.py#user [GET /v1/users/{name}]
     web/calls.ts#any -> api/main.py#user [GET /v1/users/{name}]
     web/calls.ts#add -> api/main.py#create [POST /v1/users]
     web/calls.ts#deep -> api/main.py#file [GET /v1/files/{rest:path}]
     web/calls.ts#second -> api/main.py#page [GET /v1/pages/{number:int}]`,
  ));

test("an unknown host is fine, what has to be supposed is inferred, and a third party's API is not ours", () =>
  expectLinks(
    `${API}-- web/vite.config.js --
export default { server: { proxy: { "/backend": { rewrite: (path) => path.replace(/^\\/backend/, "") } } } };
-- web/calls.js --
export const unknownHost = () => fetch(\`\${process.env.API_URL}/v1/users/me\`);
export const fallback = () => fetch((process.env.API_URL || "http://localhost:8000/v1") + "/users/me");
export const baseHoldsPrefix = () => fetch(\`\${process.env.API_URL}/users/me\`);
export const publicHost = () => fetch("https://api.acme.io/v1/users/me");
export const proxied = () => fetch("/backend/v1/users/me");
export const unknownMethod = () => fetch("/v1/users", window.options());
export const thirdParty = () => fetch("https://api.spotify.com/v1/users/me");
export const thirdPartyBase = () => fetch(\`\${process.env.GITHUB_API}/v1/users/me\`);
export function shadowed(fetch) { return fetch("/v1/users/me"); }
`,
    `web/calls.js#unknownHost -> api/main.py#me [GET /v1/users/me]
     web/calls.js#fallback -> api/main.py#me [GET /v1/users/me]
     web/calls.js#baseHoldsPrefix -> api/main.py#me [GET /v1/users/me] ?
     web/calls.js#publicHost -> api/main.py#me [GET /v1/users/me] ?
     web/calls.js#proxied -> api/main.py#me [GET /v1/users/me] ?
     web/calls.js#unknownMethod -> api/main.py#create [POST /v1/users] ?`,
  ));

test("a request comes from the function that gives its path, through any wrappers and classes", () =>
  expectLinks(
    `${API}-- web/http.ts --
export function send(path: string, init: RequestInit = {}) { return fetch(\`/v1\${path}\`, { ...init, headers: {} }); }
export const post = (path: string) => send(path, { method: "POST" });
export class Resource {
  constructor(private readonly base: string) {}
  protected read(tail: string) { return send(this.base + tail); }
}
-- web/users.ts --
import { reactive } from "vue";
import { post, Resource, send } from "./http";
export const signUp = () => post("/users");
export const byName = (name: string) => send("/users/" + name);
export const viaByName = () => byName("me");
export class Users extends Resource {
  constructor() { super("/users"); }
  me() { return this.read("/me"); }
}
export const untyped = () => reactive(new Resource("/users")).read("/me");
export class Pages extends Resource {
  constructor() { super("/pages"); }
  first() { return this.read("/1"); }
}
`,
    `web/users.ts#signUp -> api/main.py#create [POST /v1/users]
     web/users.ts#byName -> api/main.py#user [GET /v1/users/{name}]
     web/users.ts#Users.me -> api/main.py#me [GET /v1/users/me]
     web/users.ts#untyped -> api/main.py#me [GET /v1/users/me]
     web/users.ts#Pages.first -> api/main.py#page [GET /v1/pages/{number:int}]`,
  ));

test("of services with the same route, the host names one; an app that a test sets up is none of them", () => {
  const service = 'from flask import Flask\napp = Flask(__name__)\n@app.get("/health")\ndef health(): ...\n';
  return expectLinks(
    {
      "cart/app.py": service,
      "billing/app.py": service,
      "tests/test_app.py": service,
      "probe.py": `import requests
def cart(): requests.get("http://cart:8080/health")
def some(host): requests.get(f"{host}/health")`,
    },
    `probe.py#cart -> cart/app.py#health [GET /health]
     probe.py#some -> cart/app.py#health [GET /health] ?
     probe.py#some -> billing/app.py#health [GET /health] ?`,
  );
});

test("files as people save them, values that rest on themselves and deep nesting do no harm", () =>
  expectLinks(
    {
      "ápi/main.py": `\uFEFF${API.replace(/^.*\n/, "").replaceAll("\n", "\r\n")}app.include_router(app, prefix="/again")\r\n`,
      "web/Page.vue":
        '<template><p>é</p></template>\n<script setup>\nconst load = () => fetch("/v1/users/me");\n</script>\n',
      "web/loop.js": `let a = b + "/x", b = a; let options; options = { ...options, ...options };
        function again(path) { fetch(path, options); again(path + path); }`,
      "web/deep.js": `fetch(${"(\n".repeat(3000)}"/nothing"${")\n".repeat(3000)});`,
    },
    "web/Page.vue#load -> ápi/main.py#me [GET /v1/users/me]",
  ));

test("a host names a project's folder before it names a file", () => {
  const server = 'import express from "express";\nexpress().get("/items", function list() {});';
  return expectLinks(
    {
      "order-service/src/items.js": server,
      "web/src/order.js": server,
      "web/src/use.js": 'export const use = () => fetch("http://order-service/items");',
    },
    "web/src/use.js#use -> order-service/src/items.js#list [GET /items]",
  );
});

test("a request for the root is a guess beside a server whose prefix is not known", () =>
  expectLinks(
    {
      "a/app.js": 'import express from "express";\nexpress().get("/", function home() {});',
      "b/app.js": 'import express from "express";\nexpress.Router().get("/", function other() {});',
      "use.js": 'export const use = () => fetch("/");',
    },
    "use.js#use -> a/app.js#home [GET /] ?",
  ));
