import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { MODEL_FOLDER, OFFICE, projectWithModel, testWithModel } from "../support/model.js";
import { scratchFolder } from "../support/project.js";
import { descendantsOf, eventually, expectToEnd, serve } from "../support/server.js";

const hubs = [];
afterAll(() => {
  for (const hub of hubs) hub.close().closeAllConnections();
});

/** A project with an empty model cache, and a hub of its own that answers as `respond` says. */
async function projectWithHub(respond) {
  const hub = createServer((request, response) => respond(request.url.split(/\/resolve\/\w+\//)[1], response));
  hubs.push(hub);
  await once(hub.listen(0, "127.0.0.1"), "listening");
  const HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}`;
  return projectWithModel(OFFICE, { HF_ENDPOINT, no_proxy: "127.0.0.1", XDG_CACHE_HOME: scratchFolder() });
}

const embeddingsOf = async (project) => (await project.json("status")).embeddings;
const untilState = (project, state) => eventually(async () => expect((await embeddingsOf(project)).state).toBe(state));
/** A command waits only so long for the model to load, and on a busy machine may answer without it. */
const expectFirst = (project, query, name) =>
  eventually(async () => {
    const { nodes, note } = await project.json("search", query);
    expect(nodes[0]?.name, note).toBe(name);
  });

test("offline, search goes by words and says so once, and status gives the reason", async () => {
  const project = await projectWithHub((_, response) => response.destroy());
  const server = await serve(project);
  await server.settled();
  await untilState(project, "unavailable");
  const first = await server.json("search", { query: "where are images resized" });
  expect(first).toMatchObject({
    resolver_status: "ok",
    note: expect.stringMatching(/not by meaning.*download.*failed/),
  });
  expect(first.nodes[0].name).toBe("makeThumbnail");
  expect((await server.json("search", { query: "hashing passwords" })).note).toBeUndefined();
  expect(await project.text("status")).toMatch(/Embeddings: unavailable \(.*download from http:\/\/127.0.0.1/);
  expect((await project.json("reindex")).embeddings.state).toBe("unavailable");
});

test("neither init nor a query waits for a download that hangs", async () => {
  const waiting = [];
  const project = await projectWithHub((_, response) => waiting.push(response));
  expect(await project.text("init", "--no-agent")).toContain("in the background");
  await eventually(() => expect(waiting).toHaveLength(1));
  expect((await project.json("search", "hashing passwords")).note).toContain("still being prepared");
  expect(await embeddingsOf(project)).toMatchObject({ state: "computing", vectors: 0 });
  waiting[0].writeHead(503).end();
  await untilState(project, "unavailable");
  expect(waiting).toHaveLength(1);
});

test.each(["--check", "--no-embeddings"])("reindex %s asks for no model", async (flag) => {
  const asked = [];
  const project = await projectWithHub((file, response) => asked.push(file) && response.destroy());
  await project.text("reindex", flag);
  expect((await embeddingsOf(project)).state).toBe("pending");
  expect(asked).toEqual([]);
});

testWithModel("a broken download is thrown away, and the next one is used", async () => {
  let isBroken = true;
  const project = await projectWithHub((file, response) => {
    const bytes = readFileSync(join(MODEL_FOLDER, file));
    response.end(isBroken && file.endsWith(".onnx") ? bytes.subarray(0, 100_000) : bytes);
  });
  expect((await project.json("reindex")).embeddings.reason).toContain("could not be loaded");
  isBroken = false;
  expect((await project.json("reindex")).embeddings.state).toBe("ready");
  await expectFirst(project, "shrink a photo", "makeThumbnail");
});

testWithModel("after init the vectors arrive by themselves, and outlast a rebuild", async () => {
  const project = projectWithModel(OFFICE);
  await project.text("init", "--no-agent");
  await untilState(project, "ready");
  const ready = await embeddingsOf(project);
  project.write({ "src/tax.ts": `\n\n${project.read("src/tax.ts")}`, "src/new.ts": "export function added() {}" });
  await project.text("reindex", "--no-embeddings");
  expect(await embeddingsOf(project)).toMatchObject({ vectors: ready.total, total: ready.total + 2 });
  await project.text("remove", "--purge-db");
  expect(existsSync(project.path(".truegraph"))).toBe(false);
});

testWithModel("a damaged vector file is filled anew, and the model's process ends with its server", async () => {
  const project = projectWithModel(OFFICE);
  await project.text("reindex");
  const folder = `${project.db}-vectors`;
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".db")),
  );
  writeFileSync(file, readFileSync(file).fill(7, 4096));
  const server = await serve(project);
  await eventually(async () =>
    expect((await server.json("search", { query: "shrink a photo" })).nodes[0]?.name).toBe("makeThumbnail"),
  );
  const children = descendantsOf(server.pid).map(({ pid }) => pid);
  expect(children).not.toEqual([]);
  process.kill(server.pid, "SIGKILL");
  await expectToEnd(children);
});

testWithModel("a folder that the user names is used as it is", async () => {
  const folder = join(scratchFolder(), "my modèl");
  cpSync(MODEL_FOLDER, folder, { recursive: true });
  const project = await projectWithHub((_, response) => response.destroy());
  project.env.TRUEGRAPH_MODEL = folder;
  expect((await project.json("reindex")).embeddings).toMatchObject({ state: "ready", model: folder });
  await expectFirst(project, "shrink a photo", "makeThumbnail");

  writeFileSync(join(folder, "tokenizer.json"), "{");
  expect((await project.json("reindex")).embeddings.state).toBe("unavailable");
  expect(existsSync(join(folder, "config.json"))).toBe(true);
  project.env.TRUEGRAPH_MODEL = join(folder, "absent");
  expect((await project.json("reindex")).embeddings.reason).toContain("nor a folder");
});

test("a static model is downloaded by name and read", async () => {
  const rows = {
    "[UNK]": [9, 9, 9],
    image: [1, 0, 0],
    photo: [1, 0, 0],
    tax: [0, 1, 0],
    levy: [0, 1, 0],
    user: [0, 0, 1],
  };
  const table = Buffer.from(new Float32Array(Object.values(rows).flat()).buffer);
  const header = JSON.stringify({ embeddings: { dtype: "F32", shape: [6, 3], data_offsets: [0, table.length] } });
  const vocab = Object.fromEntries(Object.keys(rows).map((token, id) => [token, id]));
  const files = {
    "config.json": JSON.stringify({ model_type: "model2vec" }),
    "tokenizer.json": JSON.stringify({
      added_tokens: [],
      normalizer: { type: "Lowercase" },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: null,
      decoder: null,
      model: { type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##", vocab },
    }),
    "model.safetensors": Buffer.concat([
      Buffer.from(new BigUint64Array([BigInt(header.length)]).buffer),
      Buffer.from(header),
      table,
    ]),
  };
  const project = await projectWithHub((file, response) => response.end(files[file]));
  project.env.TRUEGRAPH_MODEL = "acme/tiny-static";
  expect((await project.json("reindex")).embeddings.state).toBe("ready");
  await expectFirst(project, "the levy", "vatOf");
});

testWithModel("a new worktree has its sibling's vectors", async () => {
  const [main, worktree] = [projectWithModel(OFFICE), projectWithModel({})];
  await main.git("init");
  await main.git("add", ".");
  await main.git("commit", "-m", "Start");
  const { embeddings } = await main.json("reindex");
  await main.git("worktree", "add", "--detach", worktree.root);
  // With embeddings off, this cannot have computed them.
  worktree.env.TRUEGRAPH_EMBEDDINGS = "off";
  await worktree.text("sync");
  worktree.env.TRUEGRAPH_EMBEDDINGS = "";
  expect(await embeddingsOf(worktree)).toMatchObject({ state: "ready", vectors: embeddings.vectors });
});
