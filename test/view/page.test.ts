// One browser and one server, on a library and an application that lie side by side as two repositories.
import { chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { WriterLock } from "../../src/store/writer-lock.js";
import { pathOfEngine, testWith } from "../support/engines.js";
import { filesIn, Project } from "../support/project.js";
import { eventually, serve } from "../support/server.js";
import { view } from "./served-page.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const CALLERS = 30;
const project = new Project({
  ...filesIn(`
-- money/package.json --
{ "name": "money", "version": "1.0.0", "main": "src/tax.ts" }
-- money/src/tax.ts --
/** Adds tax. ${MARKUP} */
export function withTax(net: number): number {
  return round(net * 1.2);
}
export function round(amount: number): number {
  console.log("${MARKUP}");
  return Math.round(amount);
}
-- money/src/tax.test.ts --
import { withTax } from "./tax";
test("tax", () => withTax(1));
-- shop/package.json --
{ "name": "shop", "dependencies": { "money": "^1.0.0", "express": "^5.0.0" } }
-- shop/server/orders.ts --
import express from "express";
import { withTax } from "money";
export function total(): number {
  return withTax(10);
}
export function placeOrder() {
  return total();
}
export function odd() {}
const app = express();
app.post("/orders", placeOrder);
app.get("/${MARKUP}", odd);
-- shop/web/checkout.ts --
export function checkout() {
  return fetch("/orders", { method: "POST" });
}
-- shop/web/${MARKUP}.ts --
import { checkout } from "./checkout";
export function buyNow() {
  return checkout();
}
-- shop/README.md --
Prices go through withTax. ${MARKUP}
-- shop/jobs/report.rb --
def tally
end
def report
  tally()
end
`),
  ...Object.fromEntries(
    ["sales", "rates"].map((folder) => [
      `money/src/${folder}/all.ts`,
      `import { round } from "../tax";\n${Array.from({ length: CALLERS / 2 }, (_, at) => `export const ${folder}${at} = () => round(${at});\n`).join("")}`,
    ]),
  ),
});

const test = testWith("chromium");
const troubles = [];
let started;
let browser;
afterAll(() => browser?.close());
afterEach(() => expect(troubles.splice(0)).toEqual([]));

async function start() {
  for (const folder of ["money", "shop"])
    for (const command of [
      ["init", "-q"],
      ["add", "."],
      ["commit", "-qm", "Start"],
    ])
      await project.git("-C", folder, ...command);
  browser = await chromium.launch({ executablePath: pathOfEngine("chromium") });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const { address, child } = await view(project);
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(dialog.message()));
  page.on("console", (message) => message.text().includes("Failed to load") || troubles.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || troubles.push(request.url()));
  return { page, address, child };
}

async function open(hash) {
  started ??= start();
  const { page, address } = await started;
  await page.goto(`${address}#/${hash}`);
  return page;
}

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const expectTexts = (page, selector, texts) =>
  eventually(async () => expect(await textsOf(page, selector)).toEqual(texts));
const expectText = (page, selector, text) =>
  eventually(async () => expect((await textsOf(page, selector)).join("\n")).toContain(text));
const expectCards = (page, titles) =>
  eventually(async () => expect((await textsOf(page, ".card .title")).sort()).toEqual(titles.toSorted()));
const expectFocus = (page, text) => expectText(page, ":focus", text);
const card = (page, name) => page.locator(".face", { has: page.getByText(name, { exact: true }) });

/** No card covers another, and the page itself needs no scrolling sideways. */
async function expectTidy(page) {
  const faults = () => {
    const boxes = [...document.querySelectorAll(".card")].map((each) => each.getBoundingClientRect());
    const covers = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const pairs = boxes.flatMap((a, at) => boxes.slice(at + 1).filter((b) => covers(a, b)));
    return [boxes.length > 0, pairs.length, document.documentElement.scrollWidth > innerWidth];
  };
  await eventually(async () => expect(await page.evaluate(faults)).toEqual([true, 0, false]));
}

test("with no index yet, the map comes to show the clusters that info lists, and one can be entered", async () => {
  // While the lock is held, the first index cannot end.
  project.write({ ".truegraph/.gitignore": "*\n" });
  const lock = WriterLock.tryAcquire(project.db);
  const page = await open("map");
  await expectText(page, ".waiting", "Indexing").finally(() => lock.release());
  const { clusters } = await (await serve(project)).settled();
  expect(clusters.length).toBeGreaterThan(1);
  await expectTexts(
    page,
    ".card .name",
    clusters.map(({ label }) => label),
  );
  await expectText(page, ".state", "Up to date");
  expect(await page.locator(".sheet .link").count()).toBeGreaterThan(0);
  await expectTidy(page);
  await page.locator(".card a").first().click();
  await expectTexts(page, "h1", [clusters[0].label]);
  await expectText(page, ".card .name", "tax.ts");
  await page.goBack();
  await page.getByRole("link", { name: "Folders" }).click();
  await expectText(page, ".card .name", "checkout.ts");
  expect(await page.locator(".sheet .link.boundary").count()).toBe(1);
});

test("the keyboard alone leads from a search to a symbol and through its callers, and Back undoes each step", async () => {
  const page = await open("map");
  await page.keyboard.press("/");
  await page.keyboard.type("withTax");
  await page.keyboard.press("ArrowDown");
  await expectFocus(page, "function withTax(net: number)");
  await page.keyboard.press("Enter");
  await expectCards(page, ["withTax", "total", "tax.test.ts", "round"]);
  await expectFocus(page, "withTax");
  await expectText(page, ".source", "return round(net * 1.2);");
  await expectText(page, ".details", "Prices go through withTax");
  await expectText(page, ".heading", "callers are complete");

  while (!(await page.locator(".subject :focus").count())) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowUp");
  await expectFocus(page, "caller of withTax: total");
  await page.keyboard.press("Enter");
  await expectCards(page, ["withTax", "total", "tax.test.ts", "round", "placeOrder"]);
  await expectText(page, ".source .marked", "return withTax(10);");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await expectText(page, ".card", "client of placeOrder: checkout");
  await page.reload();
  await expectText(page, ".card", "POST /orders");
  await expectTidy(page);

  await page.goBack();
  await expectCards(page, ["withTax", "total", "tax.test.ts", "round", "placeOrder"]);
  await page.goBack();
  await page.goBack();
  await expectText(page, ".results", "Prices go through");
  await page.goBack();
  await expectTexts(page, "h1", ["Map"]);
});

test("many callers are paged and grouped, in a narrow and dark window too, and a guess is dashed", async () => {
  const page = await open("symbol?id=round");
  const seen = new Set();
  for (let first = 1; first <= CALLERS + 1; first += 7) {
    await expectText(page, ".pager", `${first}–`);
    for (const title of await textsOf(page, ".card:not(.subject) .title")) seen.add(title);
    if (first + 7 <= CALLERS + 1) await page.getByRole("link", { name: "Next page of what uses round" }).click();
  }
  expect(seen.size).toBe(CALLERS + 1);
  await page.getByRole("link", { name: "money/src/sales/all.ts 15" }).click();
  await expectText(page, ".pager", "1–7 of 15");

  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 380, height: 700 });
  await page.locator(".stacked").waitFor();
  await expectTidy(page);
  expect(await ground()).not.toBe(light);
  await page.setViewportSize({ width: 1280, height: 800 });

  const dashes = () =>
    page
      .locator(".sheet .stroke")
      .first()
      .evaluate((line) => getComputedStyle(line).strokeDasharray);
  expect(await dashes()).toBe("none");
  await open("symbol?id=tally");
  await expectCards(page, ["tally", "report"]);
  await expectText(page, ".card", "inferred");
  await expectText(page, ".heading", "there may be more callers");
  expect(await dashes()).not.toBe("none");
});

test("a flow crosses a request and a repository, with each hop's line, and markup stays text", async () => {
  const page = await open("flow");
  await page.getByLabel("From").fill("buyNow");
  await page.getByLabel("To", { exact: true }).fill("rounf");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: /^round function/ }).click();
  await expectCards(page, ["buyNow", "checkout", "placeOrder", "total", "withTax", "round"]);
  await expectTexts(page, ".site", [
    "3 return checkout();",
    '2 return fetch("/orders", { method: "POST" });',
    "7 return total();",
    "4 return withTax(10);",
    "3 return round(net * 1.2);",
  ]);
  expect(await page.locator(".sheet .link.boundary").count()).toBe(1);

  for (const [hash, place] of [
    ["symbol?id=buyNow", ".subject .place"],
    ["symbol?id=odd", ".subject .mark"],
    ["symbol?id=round", ".source"],
    ["symbol?id=withTax", ".doc"],
    ["file?path=shop/README.md", ".source"],
    [`search?q=${encodeURIComponent(MARKUP)}`, ".results"],
  ]) {
    await expectText(await open(hash), place, MARKUP);
    expect(await page.locator("main img").count()).toBe(0);
  }
});

test("a library's changed signature shows its callers in the dependent, and its tests, until it is committed", async () => {
  const page = await open("changes");
  await expectText(page, "main", "Nothing has changed");
  project.write({
    "money/src/tax.ts": project.read("money/src/tax.ts").replace("(net: number)", "(net: number, rate = 1)"),
  });
  await expectText(page, ".selected", "withTax");
  await expectText(page, ".card", "Affected by withTax: total");
  expect(await card(page, "total").locator(".repository").textContent()).toBe("shop");
  await expectText(page, ".card", "Test to run: tax.test.ts");
  await expectText(page, ".details", "POST /orders");
  await expectTidy(page);
  await project.git("-C", "money", "commit", "-qam", "Take a rate");
  await expectText(page, "main", "Nothing has changed");
  await page.getByLabel("Since").fill("HEAD~1");
  await page.keyboard.press("Enter");
  await expectText(page, ".selected", "withTax");
});

test("an edit shows without moving the focus, and a symbol or a server that has gone says so", async () => {
  const page = await open("symbol?id=shop/server/orders.ts%23total");
  await card(page, "placeOrder").focus();
  project.write({ "shop/server/a.ts": 'import { total } from "./orders";\nexport const audit = () => total();\n' });
  await expectCards(page, ["total", "audit", "placeOrder", "withTax"]);
  await expectFocus(page, "placeOrder");

  const orders = project.read("shop/server/orders.ts");
  project.write({ "shop/server/orders.ts": orders.replace("function total", "function sum") });
  await expectTexts(page, "h1", ["total is gone"]);
  await expectText(page, "main", "export const audit = () => total();");
  project.write({ "shop/server/orders.ts": orders });
  await expectCards(page, ["total", "audit", "placeOrder", "withTax"]);

  (await started).child.kill();
  await expectText(page, "[role=alert]", "The server does not answer");
  await expectCards(page, ["total", "audit", "placeOrder", "withTax"]);
});
