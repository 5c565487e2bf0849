import { test } from "vitest";
import { expectLinks } from "../support/links.js";

const SERVER = `-- server.js --
const app = require("express")();
app.route("/api/users").get(list).post(create);
app.route("/api/users/:id").get(show).delete(remove);
function list() {}
function create() {}
function show() {}
function remove() {}
`;
const LIST = "server.js#list [GET /api/users]";
const CREATE = "server.js#create [POST /api/users]";
const SHOW = "server.js#show [GET /api/users/:id]";
const REMOVE = "server.js#remove [DELETE /api/users/:id]";

test("fetch", () =>
  expectLinks(
    `${SERVER}-- web.ts --
const BASE = process.env.API_URL ?? "http://localhost:3000";
const request = (path: string, init?: RequestInit) => fetch(\`\${BASE}/api\${path}\`, { headers: {}, ...init });
export const a = (id) => request(\`/users/\${encodeURIComponent(id)}\`);
export const b = () => request("/users", { method: "POST" });
export function c() {
  const url = new URL("/api/users", BASE);
  url.searchParams.set("page", "1");
  return fetch(url.toString());
}
export const d = (id) => fetch(new Request("/api/users/" + id, { method: "DELETE" }));
export const shadowed = (fetch) => fetch("/api/users");
export const foreign = () => fetch("https://api.github.com/api/users");
`,
    `
    web.ts#a -> ${SHOW}
    web.ts#b -> ${CREATE}
    web.ts#c -> ${LIST}
    web.ts#d -> ${REMOVE}
    `,
  ));

test("axios", () =>
  expectLinks(
    `${SERVER}-- http.ts --
import axios from "axios";
export default axios.create({ baseURL: "/api" });
-- setup.ts --
import axios from "axios";
axios.defaults.baseURL = "http://localhost:3000/api";
-- web.ts --
import axios from "axios";
import http from "./http";
export const a = (id) => http.get<string>(\`/users/\${id}\`);
export const b = () => axios.post("/users", {});
export class Users {
  private client = axios.create({ baseURL: "/api/users" });
  c() { return this.client.get("", { params: {} }); }
}
export const d = (id) => http({ url: \`users/\${id}\`, method: "delete" });
export const doubled = () => http.get("/api/users");
export const cached = () => new Map().get("/api/users");
`,
    `
    web.ts#a -> ${SHOW}
    web.ts#b -> ${CREATE}
    web.ts#Users.c -> ${LIST}
    web.ts#d -> ${REMOVE}
    `,
  ));

test("ky", () =>
  expectLinks(
    `${SERVER}-- web.ts --
import ky from "ky";
const api = ky.create({ prefixUrl: "/api" });
const signed = api.extend({ headers: {} });
export const a = (id) => api.get(\`users/\${id}\`).json();
export const b = () => signed("users", { method: "post" });
export const bare = () => ky.get("/users");
`,
    `
    web.ts#a -> ${SHOW}
    web.ts#b -> ${CREATE}
    `,
  ));

test("Angular", () =>
  expectLinks(
    `${SERVER}-- environment.ts --
export const environment = { apiUrl: "http://localhost:3000/api" };
-- web.ts --
import { HttpClient } from "@angular/common/http";
import { inject } from "@angular/core";
import { environment } from "./environment";
export class Users {
  private readonly url = \`\${environment.apiUrl}/users\`;
  constructor(private http: HttpClient, private cache: Map<string, string>) {}
  a(id) { return this.http.get<string>(\`\${this.url}/\${id}\`); }
  cached() { return this.cache.get(this.url); }
}
export class Admin {
  #http = inject(HttpClient);
  b() { return this.#http.post("/api/users", {}); }
  d(id) { return this.#http.request("DELETE", \`/api/users/\${id}\`); }
}
`,
    `
    web.ts#Users.a -> ${SHOW}
    web.ts#Admin.b -> ${CREATE}
    web.ts#Admin.d -> ${REMOVE}
    `,
  ));

test("generated OpenAPI clients", () =>
  expectLinks(
    `${SERVER}-- core/request.ts --
export const request = (config, options) => fetch(config.resolve(options), config.init(options));
-- client.ts --
import { createClient } from "@hey-api/client-fetch";
export const client = createClient();
-- web.ts --
import createClient from "openapi-fetch";
import { client } from "./client";
import { request as __request } from "./core/request";
export class Users {
  static a(id) { return __request({}, { method: "GET", url: "/api/users/{id}", path: { id } }); }
}
export const b = (options) => (options?.client ?? client).post({ url: "/api/users", ...options });
const typed = createClient({ baseUrl: "/api" });
export const d = () => typed.DELETE("/users/{id}", {});
export const logged = () => console.log({ url: "/api/users", method: "GET" });
`,
    `
    web.ts#Users.a -> ${SHOW}
    web.ts#b -> ${CREATE}
    web.ts#d -> ${REMOVE}
    `,
  ));

test("requests", () =>
  expectLinks(
    `${SERVER}-- web.py --
import os
import requests
from urllib.parse import urljoin
BASE = os.environ.get("API_URL", "http://localhost:3000")
def a(id): requests.get("{}/api/users/{}".format(BASE, id))
def b():
    with requests.Session() as session:
        session.post(urljoin(BASE, "/api/users"))
class Api:
    def __init__(self, base):
        self.base = base.rstrip("/")
        self.session = requests.Session()
    def _request(self, method, path, **more):
        return self.session.request(method, f"{self.base}/api/{path}", **more)
    def d(self, id): self._request("DELETE", "users/%s" % id)
def cached(cache): cache.get("/api/users")
`,
    `
    web.py#a -> ${SHOW}
    web.py#b -> ${CREATE}
    web.py#Api.d -> ${REMOVE}
    `,
  ));

test("httpx", () =>
  expectLinks(
    `${SERVER}-- shared.py --
import httpx
client = httpx.Client(base_url="http://localhost:3000/api")
-- web.py --
from httpx import AsyncClient
from shared import client
def a(id): client.get(f"/users/{id}")
async def b():
    async with AsyncClient(base_url="http://localhost:3000") as own:
        await own.post(url="/api/users")
async def c(given: AsyncClient): await given.get("/api/users")
def wrong(): client.put("/users")
`,
    `
    web.py#a -> ${SHOW}
    web.py#b -> ${CREATE}
    web.py#c -> ${LIST}
    `,
  ));

test("aiohttp", () =>
  expectLinks(
    `${SERVER}-- web.py --
import aiohttp
async def a(id):
    async with aiohttp.ClientSession("http://localhost:3000") as session:
        async with session.get(f"/api/users/{id}") as response:
            response.headers.get("/api/users")
class Api:
    def __init__(self): self._session = None
    async def open(self): self._session = aiohttp.ClientSession()
    async def b(self): await self._session.post("http://localhost:3000/api/users")
`,
    `
    web.py#a -> ${SHOW}
    web.py#Api.b -> ${CREATE}
    `,
  ));

test("Locust", () =>
  expectLinks(
    `${SERVER}-- web.py --
from locust import HttpUser, TaskSet, task
class Base(HttpUser):
    abstract = True
class Visitor(Base):
    @task
    def a(self): self.client.get("/api/users/1", name="user")
    @task
    def d(self): self.client.request("DELETE", "/api/users/1")
class Steps(TaskSet):
    @task
    def b(self): self.client.post("/api/users")
class Other:
    def no(self): self.client.get("/api/users")
`,
    `
    web.py#Visitor.a -> ${SHOW}
    web.py#Visitor.d -> ${REMOVE}
    web.py#Steps.b -> ${CREATE}
    `,
  ));

test("Go's net/http", () =>
  expectLinks(
    `${SERVER}-- go.mod --
module example.com/app
-- web.go --
package web
import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
)
type Client struct {
	base string
	http *http.Client
}
func (c *Client) A(id int) { c.http.Get(fmt.Sprintf("%s/api/users/%d", c.base, id)) }
func (c *Client) do(ctx context.Context, method, path string) {
	req, _ := http.NewRequestWithContext(ctx, method, c.base+path, nil)
	c.http.Do(req)
}
func (c *Client) B(ctx context.Context) { c.do(ctx, http.MethodPost, "/api/users") }
func C() {
	u := url.URL{Scheme: "http", Host: "localhost:3000", Path: "/api/users"}
	http.Get(u.String())
}
func D(id string) {
	u, _ := url.Parse("http://localhost:3000/api")
	u.Path = path.Join(u.Path, "users", id)
	http.NewRequest("DELETE", u.String(), nil)
}
func No(h http.Header) { h.Get("/api/users") }
`,
    `
    web.go#Client.A -> ${SHOW}
    web.go#Client.B -> ${CREATE}
    web.go#D -> ${REMOVE}
    web.go#C -> ${LIST}
    `,
  ));

test("reqwest", () =>
  expectLinks(
    `${SERVER}-- Cargo.toml --
[package]
name = "app"
-- src/lib.rs --
use reqwest::{Client, Method, Url};
const BASE: &str = "http://localhost:3000";
pub struct Api { client: Client, base: String }
impl Api {
    fn url(&self, path: &str) -> String { format!("{}/api{}", self.base, path) }
    pub async fn a(&self, id: u32) { self.client.get(self.url(&format!("/users/{id}"))).send().await; }
}
pub async fn b() { Client::builder().build()?.request(Method::POST, format!("{BASE}/api/users")).send().await; }
static SHARED: std::sync::LazyLock<Client> = std::sync::LazyLock::new(Client::new);
pub async fn d() { SHARED.delete(format!("{BASE}/api/users/1")); }
pub async fn c() { reqwest::get(Url::parse(BASE)?.join("/api/users")?).await; }
pub fn no(map: std::collections::HashMap<String, u8>) { map.get("/api/users"); }
`,
    `
    src/lib.rs#Api.a -> ${SHOW}
    src/lib.rs#b -> ${CREATE}
    src/lib.rs#d -> ${REMOVE}
    src/lib.rs#c -> ${LIST}
    `,
  ));

test("Guzzle", () =>
  expectLinks(
    `${SERVER}-- Api.php --
<?php
use GuzzleHttp\\Client;
use GuzzleHttp\\Psr7\\Request;
class Api {
    private Client $client;
    public function __construct() { $this->client = new Client(['base_uri' => 'http://localhost:3000/api/']); }
    public function a($id) { $this->client->get("users/{$id}"); }
    public function b() { $this->client->request('POST', 'users', ['json' => []]); }
    public function d($id) { $this->client->send(new Request('DELETE', sprintf('users/%d', $id))); }
    public function rooted() { $this->client->get('/users'); }
}
`,
    `
    Api.php#Api.a -> ${SHOW}
    Api.php#Api.b -> ${CREATE}
    Api.php#Api.d -> ${REMOVE}
    `,
  ));

test("Laravel's Http", () =>
  expectLinks(
    `${SERVER}-- Api.php --
<?php
use Illuminate\\Http\\Client\\PendingRequest;
use Illuminate\\Support\\Facades\\Cache;
use Illuminate\\Support\\Facades\\Http;
class Api {
    private function http(): PendingRequest { return Http::baseUrl('http://localhost:3000/api')->connectTimeout(1)->throw(); }
    public function a($id) { $this->http()->get("/users/$id"); }
    public function b() { Http::withToken('t')->post(config('services.users.url') . '/api/users'); }
    public function d($id) { Http::send('DELETE', 'http://localhost:3000/api/users/' . $id); }
    public function cached() { Cache::get('/api/users'); }
}
`,
    `
    Api.php#Api.a -> ${SHOW}
    Api.php#Api.b -> ${CREATE}
    Api.php#Api.d -> ${REMOVE}
    `,
  ));
