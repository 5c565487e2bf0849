import { beforeAll, expect, test } from "vitest";
import { Project } from "../support/project.js";
import { idsOf, serve } from "../support/server.js";
import { SHOP } from "../support/shop.js";

const project = new Project(SHOP);
let server;
let prose;
const relations = (symbol, rest = {}) => server.json("relations", { symbol, ...rest });
beforeAll(async () => {
  server = await serve(project);
  await server.settled();
  prose = await serve(project, []);
});

test("callers come with their lines, and those through an interface are marked", async () => {
  const reply = await relations("Disk.save");
  expect(reply.node).toEqual({
    id: "src/store.ts#Disk.save",
    name: "save",
    qualified_name: "Disk.save",
    kind: "method",
    file_path: "src/store.ts",
    line: 5,
    end_line: 5,
    signature: "save(item: string): void",
  });
  expect(reply.callers.map(({ id, lines, via }) => [id, lines, via]).sort()).toEqual([
    ["src/checkout.ts#placeOrder", [3, 4], "src/store.ts#Store.save"],
    ["src/checkout.ts#retry_failed_upload", [6], undefined],
    ["src/store.ts#Cache.save", [9], undefined],
  ]);
  expect(reply).toMatchObject({
    callers_total: 3,
    callees_total: 1,
    remote_total: 0,
    resolver_status: "ok",
    indexing: false,
    truncated: false,
  });
  expect([idsOf(reply.implementors), idsOf(reply.bases)]).toEqual([
    ["src/store.ts#Cache.save"],
    ["src/store.ts#Store.save"],
  ]);
});

test("a call that no override can take is not a caller of the override", async () => {
  expect(idsOf((await relations("Cache.save")).callers)).toEqual(["src/checkout.ts#placeOrder"]);
});

test("a constructor's callers are the constructions of its class, and of subclasses without one", async () => {
  expect(idsOf((await relations("Disk.constructor")).callers)).toEqual([
    "src/checkout.ts#retry_failed_upload",
    "src/checkout.ts#start",
  ]);
});

test("depth follows each list, and impact follows everything", async () => {
  const reply = await relations("encode", { depth: 3, kinds: ["callers"] });
  expect(Object.fromEntries(reply.callers.map((node) => [node.qualified_name, node.depth]))).toEqual({
    "Disk.save": 1,
    "Cache.save": 2,
    retry_failed_upload: 2,
    placeOrder: 2,
    start: 3,
  });
  expect(reply.callees).toBeUndefined();
  expect(reply.impact).toMatchObject({
    symbols: 6,
    files: 3,
    test_files: 1,
    nearest_test_files: ["tests/checkout.test.ts"],
  });
  const direct = await relations("Store");
  expect([idsOf(direct.implementors), direct.note]).toEqual([
    ["src/store.ts#Disk"],
    expect.stringContaining("1 more, shown with depth=2"),
  ]);
  expect((await relations("Store", { depth: 2 })).implementors_total).toBe(2);
});

test.each([
  "src/store.ts#Disk.save",
  "./src/store.ts#Disk.save",
  "store.ts#Disk.save",
  "#Disk.save",
  "Disk::save",
  "Disk->save()",
  "src/store.ts:5",
])("%s names the method", async (symbol) => expect((await relations(symbol)).node.id).toBe("src/store.ts#Disk.save"));

test("a symbol is found by an exported alias, and a member through the class that inherits it", async () => {
  expect(await relations("pack")).toMatchObject({
    node: { id: "src/store.ts#encode" },
    note: expect.stringContaining("stands for"),
  });
  expect((await relations("Cache.erase")).node.id).toBe("src/store.ts#Disk.erase");
});

test("an ambiguous name gives candidates, and an unknown one the nearest names", async () => {
  const ambiguous = await relations("save");
  expect(ambiguous.node).toBeNull();
  expect(idsOf(ambiguous.candidates)).toEqual([
    "src/store.ts#Cache.save",
    "src/store.ts#Disk.save",
    "src/store.ts#Store.save",
  ]);
  expect((await relations("plaecOrder")).suggestions[0].id).toBe("src/checkout.ts#placeOrder");
  expect(await relations("encode", { file: "src/checkout.ts" })).toMatchObject({
    node: null,
    suggestions: [{ id: "src/store.ts#encode" }],
  });
});

test("a file's relations are those of its symbols with other files", async () => {
  const reply = await relations("src/checkout.ts");
  expect([idsOf(reply.callers), idsOf(reply.references)]).toEqual([
    ["tests/checkout.test.ts#placeOrderTest"],
    ["tests/checkout.test.ts"],
  ]);
});

test("the text reply is compact and holds the same facts", async () => {
  expect(await prose.text("relations", { symbol: "placeOrder", depth: 2 })).toBe(
    `src/checkout.ts#placeOrder function L2-5 function placeOrder(store: Store)
callers 2:
src/checkout.ts
 #start at 7: export function start() { placeOrder(new Cache()); }
tests/checkout.test.ts
 #placeOrderTest at 2 [depth 2, from start]: export function placeOrderTest() { start(); }
callees 1:
src/store.ts
 #Store.save L1 (called at 3,4) (item: string): void
only the callers at depth 1 are known to be complete
impact: 2 symbols in 2 files (1 test file)
 code: src/checkout.ts
 tests: tests/checkout.test.ts
other mentions 1:
docs/guide.md
 at 1 [prose]: Call placeOrder to buy. Odd text: a.*b (x OR y) "quoted" 100% NEAR/2 größe 温度
resolver_status: ok, indexing: false, truncated: false`,
  );
});

test('"no callers" is said only when it is known', async () => {
  expect(await prose.text("relations", { symbol: "forgotten" })).toContain("no callers");
  const doubtful = await prose.text("relations", { symbol: "erase" });
  expect(doubtful).not.toContain("no callers");
  expect(doubtful).toContain("#loose at 8 [unresolved]: export function loose(thing: any) { thing.erase(); }");
});

test("what the language, a dependency or a callback may call is never said to have no callers", async () => {
  const other = new Project({
    "a.ts": `import { Base } from "kit";
export class Own { toJSON() {} idle() {} }
export class Plugin extends Base { start() {} }
export function passed() {}
[1].map(passed);`,
  });
  const reply = (name) => other.json("relations", name, "--kinds", "callers");
  expect(await reply("idle")).toMatchObject({ callers_total: 0, callers_certain: true });
  for (const [name, words] of Object.entries({ toJSON: "without naming", start: "dependency", passed: "as a value" }))
    expect(await reply(name)).toMatchObject({ callers_certain: false, note: expect.stringContaining(words) });
});

test("a file that hides the symbol, and a line past the end, are named as the cause", async () => {
  expect((await relations("placeOrder", { file: "src/store.ts" })).note).toContain("not in src/store.ts");
  expect((await relations("src/store.ts:999")).note).toContain("no line 999");
});

test("only a broken or unread file that could affect an answer degrades it", async () => {
  const other = new Project({
    "a.ts": "export function named() {}\nexport function inView() {}\nexport function apart() {}",
    "broken.ts": 'import { named } from "./a";\nnamed(;',
    "View.vue": "<template>{{ inView() }}</template>",
    "main.c": "int apart() {}",
  });
  expect(await other.json("relations", "named")).toMatchObject({
    resolver_status: "degraded",
    note: expect.stringContaining("broken.ts:2"),
  });
  expect(await other.json("relations", "inView")).toMatchObject({
    resolver_status: "degraded",
    note: expect.stringContaining("View.vue"),
  });
  expect((await other.json("relations", "a.ts#apart")).resolver_status).toBe("ok");
});

test("callers through a declaration file are the callers of the JavaScript beside it", async () => {
  const other = new Project({
    "lib.js": "export function go() {}",
    "lib.d.ts": "export function go(): void;",
    "a.ts": 'import { go } from "./lib";\ngo();',
  });
  expect((await other.json("relations", "lib.js#go")).callers).toMatchObject([{ id: "a.ts", via: "lib.d.ts#go" }]);
});

test("long lists are ranked, fit the reply limit, and page without gaps", async () => {
  const callers = (prefix) =>
    Array.from(
      { length: 300 },
      (_, n) => `export function ${prefix}${n}(aRatherLongParameter: string) { hub(); }`,
    ).join("\n");
  const large = new Project({
    "hub.ts": "export function hub() {}",
    "a.test.ts": `import { hub } from "./hub";\n${callers("check")}`,
    "z.ts": `import { hub } from "./hub";\n${callers("use")}\nexport function sendInvoice() { hub(); }`,
  });
  const first = await large.json("relations", "hub", "--query", "invoice");
  expect(first).toMatchObject({ callers_total: 601, truncated: true });
  expect(first.callers[0].name).toBe("sendInvoice");
  expect(first.callers.map((node) => node.file_path)).toEqual(Array(25).fill("z.ts"));
  expect((await large.json("relations", "hub", "--path-glob", "!*.test.ts")).callers_total).toBe(301);

  const seen = [];
  for (let offset = "1"; offset; ) {
    const page = await large.text("relations", "hub", "--limit", "1000", "--offset", offset);
    expect(page.length).toBeLessThanOrEqual(16_000);
    expect(page).toMatch(/callers \d+ of 601/);
    seen.push(...page.match(/^ #\w+/gm));
    offset = page.match(/offset=(\d+)/)?.[1];
  }
  expect([seen.length, new Set(seen).size]).toEqual([601, 601]);
});

test("within one file, a field does not make the name of its type ambiguous", async () => {
  const project = new Project({ "app.ts": "export class Binder {}\nexport class App { Binder = new Binder(); }" });
  const picked = await project.json("relations", "Binder", "--file", "app.ts");
  expect(picked).toMatchObject({ node: { id: "app.ts#Binder" }, note: expect.stringContaining("app.ts#App.Binder") });
  expect((await project.json("relations", "Binder")).candidates).toHaveLength(2);
});
