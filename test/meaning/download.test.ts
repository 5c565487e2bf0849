import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { MODEL_FOLDER, testWithModel } from "../support/model.js";
import { Project, scratchFolder } from "../support/project.js";

const SECRET = randomBytes(12).toString("hex");
const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

async function listen(respond = (_, response) => response.writeHead(404).end()) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, authorization: request.headers.authorization });
    respond(request, response);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return { server, requests, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` };
}

/** A proxy that leads only to one hub. */
async function proxyTo(hub) {
  const proxy = await listen();
  proxy.server.on("connect", ({ url, headers }, socket) => {
    proxy.requests.push({ url, authorization: headers["proxy-authorization"] });
    const onward = connect(hub.port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket.pipe(onward).pipe(socket);
    for (const end of [socket, onward]) end.on("error", () => socket.destroy());
  });
  return proxy;
}

/** The state of the embeddings after a try with an empty cache. Whatever happens, the secret is not shown. */
async function tryWith(env) {
  const project = new Project({ "a.ts": "export const a = 1;" });
  Object.assign(project.env, { TRUEGRAPH_EMBEDDINGS: "", XDG_CACHE_HOME: scratchFolder() }, env);
  const { status, stdout, stderr } = await project.run("reindex", "--json");
  expect(status, stderr).toBe(0);
  expect(stdout + stderr).not.toContain(SECRET);
  return JSON.parse(stdout).embeddings;
}

const reasonWith = async (env) => (await tryWith(env)).reason;

test("the default model is asked for by commit, and a login in HF_ENDPOINT is sent and not shown", async () => {
  const hub = await listen((_, response) => response.writeHead(401).end());
  const reason = await reasonWith({ HF_ENDPOINT: `http://me:${SECRET}%40@${hub.host}/mirror/` });
  expect(reason).toContain(`from ${hub.url}/mirror failed (HTTP 401`);
  expect(hub.requests).toEqual([
    {
      url: expect.stringMatching(/^\/mirror\/Xenova\/all-MiniLM-L6-v2\/resolve\/[0-9a-f]{40}\/config.json$/),
      authorization: `Basic ${btoa(`me:${SECRET}@`)}`,
    },
  ]);
});

test.each([
  ["HF_ENDPOINT", ({ host }) => `me:${SECRET}@${host}`],
  ["HF_ENDPOINT", ({ host }) => `http://me:${SECRET}#@${host}`],
  ["HF_ENDPOINT", ({ host }) => `http://${host}/${SECRET}@${host}`],
  ["HF_TOKEN", () => `${SECRET}\nx`],
  ["HTTPS_PROXY", ({ host }) => `me:${SECRET}@${host}`],
])("a bad %s is named and not shown: %#", async (name, valueFor) => {
  const hub = await listen();
  expect(await reasonWith({ HF_ENDPOINT: hub.url, [name]: valueFor(hub) })).toContain(`cannot be used: ${name}`);
  expect(hub.requests).toEqual([]);
});

test("HF_TOKEN goes to the hub, and not to the host that it redirects to", async () => {
  const storage = await listen();
  const hub = await listen((_, response) => response.writeHead(302, { location: `${storage.url}/blob` }).end());
  await tryWith({ HF_ENDPOINT: hub.url, HF_TOKEN: SECRET });
  expect(hub.requests).toMatchObject([{ authorization: `Bearer ${SECRET}` }]);
  expect(storage.requests).toEqual([{ url: "/blob", authorization: undefined }]);
});

test.each([
  ["before its answer", () => {}],
  ["halfway", (_, response) => response.write("{")],
])("a hub that falls silent %s is given up", async (_, respond) => {
  const hub = await listen(respond);
  expect(await reasonWith({ HF_ENDPOINT: hub.url, HF_HUB_DOWNLOAD_TIMEOUT: "1" })).toContain("nothing came for 1 s");
});

test("a proxy is used, except for a host in NO_PROXY", async () => {
  const hub = await listen();
  const proxy = await proxyTo(hub);
  const address = `http://me:${SECRET}@${proxy.host}`;
  const tunnel = { url: hub.host, authorization: `Basic ${btoa(`me:${SECRET}`)}` };
  expect(await reasonWith({ HF_ENDPOINT: hub.url, http_proxy: address })).toContain("HTTP 404");
  expect(proxy.requests.splice(0)).toEqual([tunnel]);
  await tryWith({ HF_ENDPOINT: `https://${hub.host}`, HTTPS_PROXY: address });
  expect(proxy.requests.splice(0)).toEqual([tunnel]);
  expect(await reasonWith({ HF_ENDPOINT: hub.url, HTTP_PROXY: address, NO_PROXY: "127.0.0.1" })).toContain("HTTP 404");
  expect(proxy.requests).toEqual([]);
});

test("HF_HUB_OFFLINE asks for nothing", async () => {
  const hub = await listen();
  expect(await reasonWith({ HF_ENDPOINT: hub.url, HF_HUB_OFFLINE: "1" })).toContain("HF_HUB_OFFLINE");
  expect(hub.requests).toEqual([]);
  expect(await reasonWith({ HF_ENDPOINT: hub.url, HF_HUB_OFFLINE: "0" })).toContain("HTTP 404");
});

testWithModel("a cached model needs no hub, and offline is never deleted", async () => {
  const hub = await listen();
  const env = { HF_ENDPOINT: hub.url, XDG_CACHE_HOME: scratchFolder() };
  const folder = join(env.XDG_CACHE_HOME, "truegraph/models/Xenova/all-MiniLM-L6-v2");
  cpSync(MODEL_FOLDER, folder, { recursive: true });
  expect((await tryWith(env)).state).toBe("ready");
  const tokenizer = readFileSync(join(folder, "tokenizer.json"));
  writeFileSync(join(folder, "tokenizer.json"), "{");
  expect(await reasonWith({ ...env, HF_HUB_OFFLINE: "TRUE" })).toContain("could not be loaded");
  expect(existsSync(folder)).toBe(true);
  writeFileSync(join(folder, "tokenizer.json"), tokenizer);
  expect((await tryWith({ ...env, HF_HUB_OFFLINE: "TRUE" })).state).toBe("ready");
  expect(hub.requests).toEqual([]);
});
