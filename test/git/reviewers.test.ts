import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { pathOfEngine, testWith } from "../support/engines.js";
import { daysAgo, GitProject } from "./repository.js";

const MARKUP = `&lt;b&gt; "작성자" {{name}} $& 'E`;
const tax = (rate) =>
  `export function vat(net: number): number {\n  const rate = ${rate};\n  const tax = net * rate;\n  return tax;\n}\n`;
const project = new GitProject();
let server;
const recommend = (args) => server.json("recommend_reviewers", args);
const scoresOf = ({ reviewers }) =>
  reviewers.map(({ name, score, commits, files_touched }) => [name, score, commits, files_touched]);

beforeAll(async () => {
  const start = {
    ".mailmap": "Author B <b@example.com> <b@old.example.com>\n",
    ".github/CODEOWNERS":
      "\uFEFF* @all\r\n/src/ c@example.com @shop/tax # Prices\r\n/src/fees.txt @all\r\ndocs/* @writers\r\n",
    "app/cart.ts": 'import { vat } from "../src/tax";\nexport function total() {\n  return vat(1);\n}\n',
    "docs/deep/page.md": "page\n",
    "old/tax.ts": tax(1),
    "src/fees.txt": "1\n",
  };
  project.commit("Start", start, { by: "D", date: daysAgo(400) });
  project.commit("Rate", { "old/tax.ts": tax(2) }, { by: "Other Name <b@old.example.com>", date: daysAgo(60) });
  project.commit("Move", { "old/tax.ts": null, "src/tax.ts": tax(2) }, { by: "B", date: daysAgo(50) });
  project.commit("Rate", { "src/tax.ts": tax(3) }, { by: "B", date: daysAgo(40) });
  project.commit("Both", { "src/tax.ts": tax(4), "src/fees.txt": "2\n" }, { by: "C", date: daysAgo(20) });
  project.commit("Bump", { "src/fees.txt": "3\n" }, { by: "updater[bot] <updater@example.com>", date: daysAgo(10) });
  project.commit("Fees", { "src/fees.txt": "4\n" }, { by: "A", date: daysAgo(5) });
  project.plain("switch", "--quiet", "--create", "topic");
  project.commit("Change", { "src/tax.ts": tax(5), "src/fees.txt": "5\n" });
  project.plain("switch", "--quiet", "main");
  server = await project.serve();
  await server.settled();
});

test("paths are scored by the formula, through renames and .mailmap, without bots", async () => {
  const reply = await recommend({ paths: ["src"] });
  expect(scoresOf(reply)).toEqual([
    ["Author B", 0.56, 3, 1],
    ["Author C", 0.52, 1, 2],
    ["Author A", 0.32, 1, 1],
  ]);
  expect(reply.excluded).toMatchObject([{ name: "updater[bot]", reason: "bot" }]);
});

test("a branch leaves its author out, and shows owners and the authors of callers", async () => {
  expect(await recommend({ branch: "topic" })).toMatchObject({
    files: ["src/fees.txt", "src/tax.ts"],
    reviewers: [
      { name: "Author B", score: 0.65, owned_files: 0 },
      { name: "Author C", score: 0.55, owned_files: 1 },
    ],
    code_owners: [
      { owner: "@all", files: 1 },
      { owner: "c@example.com", files: 1 },
      { owner: "@shop/tax", files: 1 },
    ],
    caller_authors: [{ name: "Author D", callers_authored: 1 }],
    excluded: expect.arrayContaining([{ name: "Author A", email: "a@example.com", reason: "author of the change" }]),
  });
  expect((await recommend({ paths: "docs" })).code_owners).toEqual([{ owner: "@all", files: 1 }]);
});

test("the period takes ages and dates, and an empty one says how to widen it", async () => {
  const names = async (args) =>
    (await recommend({ paths: "src/tax.ts", callers: false, ...args })).reviewers.map(({ name }) => name);
  expect(await names({ since: "30d" })).toEqual(["Author C"]);
  expect(await names({ since: "all", until: daysAgo(55).slice(0, 10) })).toEqual(["Author B", "Author D"]);
  expect(await names({ exclude: "B@example.com" })).toEqual(["Author C"]);
  expect((await recommend({ paths: "app" })).note).toContain("pass an earlier since");
});

test("uncommitted changes are the configured user's", async () => {
  project.plain("config", "user.name", "Other Name");
  project.plain("config", "user.email", "b@old.example.com");
  project.write({ "src/tax.ts": tax(9) });
  const reply = await recommend({});
  project.discardChanges();
  expect(scoresOf(reply)).toEqual([["Author C", 1, 1, 1]]);
});

test("an earlier file at the path that a rename took is another file", async () => {
  project.commit("Draft", { "draft.txt": "the draft\n" }, { by: "B" });
  project.commit("Plan", { "plan.txt": "an old plan\n" }, { by: "C" });
  project.commit("Drop", { "plan.txt": null }, { by: "C" });
  project.commit("Adopt", { "draft.txt": null, "plan.txt": "the draft\n" }, { by: "B" });
  expect(scoresOf(await recommend({ paths: "plan.txt", callers: false }))).toEqual([["Author B", 1, 2, 1]]);
  expect((await server.json("git_log", { path: "plan.txt", follow: true, author: "Author C" })).commits).toEqual([]);
});

test("only the top ten are given", async () => {
  for (const by of "FGHIJKLMNOP") project.commit("Note", { "notes.txt": by }, { by });
  const reply = await recommend({ paths: ["notes.txt"] });
  expect([reply.reviewers.length, reply.reviewers_total, reply.truncated]).toEqual([10, 11, true]);
});

testWith("chromium")("the page draws its chart offline in both languages, and names stay text", async () => {
  const owner = "@</script><img/src=x/onerror=alert(1)>";
  project.commit("Odd", { "src/fees.txt": "6\n" }, { by: `${MARKUP} <e@example.com>` });
  // Git keeps angle brackets out of a commit's author, but not out of CODEOWNERS.
  project.write({ ".github/CODEOWNERS": `* ${owner}\n` });
  const browser = await chromium.launch({ executablePath: pathOfEngine("chromium") });
  try {
    for (const [locale, heading] of [
      ["en", "Score"],
      ["ko", "점수"],
    ]) {
      const file = join(project.scratch, `${locale}.html`);
      const { reviewers } = await project.json("reviewers", "src", "--chart", file, "--locale", locale);
      const page = await browser.newPage({ offline: true });
      const events = [];
      for (const name of ["pageerror", "dialog", "console", "request"]) page.on(name, () => events.push(name));
      await page.goto(pathToFileURL(file).href);
      const chart = await page.evaluate(`(({ config, data, scales }, bars) => ({
        type: config.type,
        names: data.labels,
        axis: scales.x.options.title.text,
        scores: bars.map((bar) => Number(scales.x.getValueForPixel(bar.x).toFixed(2))),
      }))(Chart.getChart(canvas), Chart.getChart(canvas).getDatasetMeta(1).data)`);
      const names = reviewers.map(({ name }) => name);
      expect(names).toContain(MARKUP);
      expect(chart).toEqual({ type: "bar", names, axis: heading, scores: reviewers.map(({ score }) => score) });
      expect(await page.locator("td bdi").allTextContents()).toEqual(names);
      expect(await page.locator("body").innerText()).toContain(owner);
      expect(await page.locator(`html[lang=${locale}] th`).allTextContents()).toContain(heading);
      expect(events).toEqual(["request"]);
    }
  } finally {
    await browser.close();
  }
  expect(await project.run("reviewers", "--locale", "xx")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("en or ko"),
  });
});
