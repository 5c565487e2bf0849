import { randomBytes } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { Project } from "../support/project.js";
import { serve } from "../support/server.js";

const TOKEN = `ghp_${randomBytes(18).toString("hex")}`;
const filler = (count) =>
  Array.from({ length: count }, (_, at) => `  console.log("step", ${at}, "of a long body");\n`).join("");
const long = (name, middle) => `export function ${name}() {\n${filler(400)}  ${middle}\n${filler(400)}}\n`;
const users = Array.from({ length: 400 }, (_, at) => `export function user${at}() {\n  return hub(${at});\n}\n`);
const project = new Project({
  "tax.ts": `export function tax() {\r\n  return "${TOKEN}";\r\n}\r\n`,
  "cart.ts": `import { tax } from "./tax";\n${long("total", "tax(); // rounding")}${long("other", "total();")}`,
  "hub.ts": `export function hub(at: number) {}\n${users.join("")}`,
  "[id].ts": "export const id = 1;\n",
  "notes.md": `${"Nothing.\n".repeat(50)}Ask the auditor.\n${"Nothing.\n".repeat(50)}`,
  ".env": "KEY=1\n",
});

let [json, text] = [];
beforeAll(async () => {
  await project.text("sync");
  [json, text] = await Promise.all([serve(project), serve(project, [])]);
});

test("a short body comes whole and masked, and a long one is cut around its site", async () => {
  const { node, callers } = await json.json("relations", { symbol: "tax", source: true });
  expect(node.source).toMatch(/^1\texport function tax\(\) \{\n2\t {2}return ".+";\n3\t\}$/);
  expect(node.source).not.toContain(TOKEN);
  expect(callers[0].source).toMatch(/^2\texport function total.*\n… \d+-\d+\n.*\n403\t {2}tax\(\);.*\n… \d+-804$/s);
  expect((await json.json("relations", { symbol: "tax" })).node).not.toHaveProperty("source");
});

test("each node of a path shows the line that leads on", async () => {
  const [path] = (await json.json("relations", { symbol: "other", to: "tax", source: true })).paths;
  expect(path.map(({ source }) => source)).toEqual(
    ["1206\t  total();", "403\t  tax();", "1\texport function tax"].map((line) => expect.stringContaining(line)),
  );
});

test("search shows a symbol, and the text around a match", async () => {
  expect(await text.text("search", { query: "user399", source: true })).toContain(
    "source:\nhub.ts#user399\n1199\texport function user399() {\n1200\t  return hub(399);\n1201\t}\n",
  );
  const [match] = (await json.json("search", { query: "the auditor", source: true })).text_matches;
  expect(match.source).toMatch(/^… 1-42\n43\tNothing.*51\tAsk the auditor.*59\tNothing\.\n… 60-101$/s);
});

test.each([
  ["relations", { symbol: "hub", limit: 1000, source: true }, /callers \d+ of 400 \(rest: offset=\d+\).*source:\nhub/s],
  ["relations", { symbol: "total", source: true }, /403\t {2}tax.*1206\t {2}total/s],
  ["relations", { symbol: "other", to: "tax", source: true }, /1206\t {2}total.*403\t {2}tax/s],
  ["search", { query: "long body", limit: 1000, source: true }, /source:\ncart.ts#/],
])("%s %j stays within the limit", async (name, args, shown) => {
  const reply = await text.text(name, args);
  expect(reply.length).toBeLessThan(16_000);
  expect(reply).toMatch(shown);
  expect(reply).toMatch(/truncated: \w+$/);
});

test("several targets share the room, and one that fails leaves the rest", async () => {
  const target = ["total", "tax", "nowhere", ".env", "other", "hub.ts"];
  const reply = await text.text("info", { target, limit: 1000 });
  const [total, tax, nowhere, secret, other, outline] = reply.split(/^== .*\n/m).slice(1);
  expect(reply.length).toSatisfy((length) => length > 15_000 && length < 16_000);
  expect(tax).toContain("3\t}");
  expect([nowhere, secret]).toEqual([
    expect.stringContaining("Nothing is named"),
    expect.stringContaining("never shown"),
  ]);
  for (const part of [total, other, outline]) {
    expect(part).toMatch(/\d+ of \d+ \(rest: offset=\d+\)/);
    expect(Math.abs(part.length - total.length)).toBeLessThan(200);
  }
  expect(await json.json("info", { target })).toMatchObject({
    results: [
      { target: "total", lines_total: 803, truncated: true },
      { node: { id: "tax.ts#tax" }, truncated: false },
      { not_found: "nowhere" },
      { node: null, error: expect.stringContaining("never shown") },
      { node: { name: "other" } },
      { file_nodes_total: 401 },
    ],
    truncated: true,
  });
});

test("a string is one target, even if it starts with a bracket, and the shell takes several", async () => {
  expect((await json.json("info", { target: "[id].ts" })).node.id).toBe("[id].ts");
  expect((await json.json("info", { target: ["tax"] })).results).toHaveLength(1);
  expect((await project.json("info", "tax", "nowhere")).results).toHaveLength(2);
  expect((await project.run("info", "nowhere", "neither")).status).toBe(1);
});
