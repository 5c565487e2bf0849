import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { Project } from "../support/project.js";
import { idsOf, serve } from "../support/server.js";
import { SHOP } from "../support/shop.js";

const project = new Project(SHOP);
let server;
const search = (query, rest = {}) => server.json("search", { query, ...rest });
const info = (target, rest = {}) => server.json("info", { target, ...rest });
beforeAll(async () => {
  writeFileSync(join(project.scratch, "outside.txt"), "hunter2");
  symlinkSync(join(project.scratch, "outside.txt"), project.path("link.txt"));
  symlinkSync("src/store.ts", project.path("inner.ts"));
  server = await serve(project);
  await server.settled();
});

describe("search", () => {
  test.each([
    ["placeOrder", "placeOrder"],
    ["placeorder", "placeOrder"],
    ["placeOr", "placeOrder"],
    ["order place", "placeOrder"],
    ["place_order", "placeOrder"],
    ["failedUpload", "retry_failed_upload"],
    ["Cache.save", "Cache.save"],
    ["pack", "encode"],
  ])("%s finds %s first", async (query, name) => expect((await search(query)).nodes[0].qualified_name).toBe(name));

  test("text matches name their symbol, cover docs, and rank tests lower without hiding them", async () => {
    const reply = await search("placeOrder");
    expect(reply.nodes.map((node) => node.name)).toEqual(["placeOrder", "placeOrderTest"]);
    expect(reply.text_matches.map(({ file_path, line, node_id }) => [file_path, line, node_id])).toEqual([
      ["src/checkout.ts", 7, "src/checkout.ts#start"],
      ["docs/guide.md", 1, "docs/guide.md"],
    ]);
    expect(reply.count).toBe(4);
    expect((await search("upload_retries")).text_matches).toMatchObject([
      { file_path: "config.yml", text: "upload_retries: 3" },
    ]);
  });

  test.each(["a.*b", "(x OR y)", '"quoted"', "100%", "NEAR/2", "GRÖßE", "größe".normalize("NFD"), "温度", ".*"])(
    "%s is taken as text",
    async (query) =>
      expect((await search(query)).text_matches.map((match) => match.file_path)).toEqual(["docs/guide.md"]),
  );

  test.each(["pl.ceOrder$", "'; DROP TABLE files; --", "\0", "\ud800 x", "hunter2"])(
    "%j matches nothing",
    async (query) => expect((await search(query)).text_matches).toEqual([]),
  );

  test.each([
    ["tests/*", ["tests/checkout.test.ts"]],
    ["*.ts", ["src/checkout.ts", "tests/checkout.test.ts"]],
    ["!tests/*", ["docs/guide.md", "src/checkout.ts"]],
    ["**/*.{md,yml}", ["docs/guide.md"]],
    ["src", ["src/checkout.ts"]],
  ])("path_glob %s", async (path_glob, files) => {
    expect(await search("placeOrder", { path_glob, exhaustive: true, limit: 1 })).toMatchObject({
      files,
      count: files.length,
      nodes: [],
    });
  });

  test("offset counts from 1, and the total stays true", async () => {
    const whole = await search("save");
    const page = await search("save", { limit: 1, offset: 2 });
    expect(page).toMatchObject({ nodes: [whole.nodes[1]], count: whole.count, truncated: true });
  });
});

describe("info", () => {
  test("a symbol gives its doc and numbered source", async () => {
    expect(await info("Disk.save")).toMatchObject({
      docstring: "Writes an item.",
      source: "5\t  save(item: string): void { encode(item); }",
    });
    expect(await info("placeOrder", { offset: 2, limit: 1 })).toMatchObject({
      source: '3\t  store.save("order");',
      truncated: true,
    });
  });

  test("a file gives its outline and dependents, or its lines", async () => {
    const outline = await info("src/checkout.ts");
    expect(outline.file_nodes.map((node) => node.name)).toEqual([
      "placeOrder",
      "retry_failed_upload",
      "start",
      "loose",
    ]);
    expect(outline).toMatchObject({ dependents: ["tests/checkout.test.ts"], dependents_total: 1 });
    expect((await info("src/checkout.ts", { mode: "source", offset: 5, limit: 1 })).source).toBe("5\t}");
    expect((await info("src/checkout.ts", { source: true, offset: 5, limit: 1 })).source).toBe("5\t}");
    expect((await info(project.path("config.yml"))).source).toBe("1\tupload_retries: 3");
    expect((await info("inner.ts")).node.id).toBe("src/store.ts");
  });

  test("a folder gives a ranked map", async () => {
    const map = await info(".");
    expect(map.languages).toEqual({ typescript: 3 });
    expect(map.entries[0]).toMatchObject({ path: "src/", files: 2 });
    expect(idsOf((await info("src")).nodes)).toContain("src/store.ts#Disk");
  });

  test.each([
    ".env",
    ".env:1",
    "scratch.txt",
    "link.txt",
    "../outside.txt",
    "src/../../outside.txt",
    ".truegraph/graph.db",
  ])("%s is refused", async (target) => {
    const result = await server.call("info", { target, mode: "source" });
    expect(result.isError).toBe(true);
    expect(result.content[0].text).not.toContain("hunter2");
  });

  test("paths and names that hold # are looked up whole", async () => {
    const other = new Project({ "c#/a#b.ts": "export class A { #hidden() {} }" });
    expect((await other.json("info", "c#/a#b.ts#A.#hidden")).node.name).toBe("#hidden");
    expect((await other.json("info", "A.#hidden")).node.id).toBe("c#/a#b.ts#A.#hidden");
    expect((await other.json("info", "c#/a#b.ts")).file_nodes).toHaveLength(2);
  });
});
