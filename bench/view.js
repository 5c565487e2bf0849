/** Times the page of `truegraph view` in Chromium, on a generated workspace whose hub has two callers in five files. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { chromium } from "playwright-core";
import { millisecondsOf, printTable } from "./support/figures.js";
import { generateWorkspace, modulePath } from "./support/generated-workspace.js";
import { cpuMilliseconds } from "./support/process-tree.js";
import { CLI, ENVIRONMENT, inScratchFolder, run } from "./support/product.js";

const HUB = "packages/core/src/index.ts#track";
const LIMIT_MS = 120_000;

function prepare(root, files) {
  if (!existsSync(path.join(root, "packages"))) generateWorkspace(root, files, "layers");
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  if (!existsSync(path.join(root, ".git")))
    for (const command of ["init -q", "add .", "commit -qm Start"])
      execFileSync("git", [...identity, ...command.split(" ")], { cwd: root });
  run("sync", "--root", root);
}

/** Each step is what the reader does, and a selector for what shows that it is done. */
function stepsIn(page, address, edit) {
  const go = (hash) => () => page.goto(`${address}#/${hash}`);
  const click = (selector) => () => page.locator(selector).first().click();
  const edited = modulePath(6, 0);
  return [
    ["The map, the first time", go("map"), ".card"],
    ["Into a cluster", click(".card a"), ".trail"],
    ["The map again", go("map"), "h1:has-text('Map')"],
    ["Search", go("search?q=price6x5"), ".results a"],
    ["A symbol with few callers", go("symbol?id=price6x5"), ".source"],
    ["The hub", go(`symbol?id=${encodeURIComponent(HUB)}`), ".pager:has-text('1–7')"],
    ["Its next page", click(".caption [aria-label^=Next]"), ".pager:has-text('8–14')"],
    ["Expanding a caller", click("[aria-expanded=false]"), "[aria-expanded=true]"],
    ["Its callers in one folder", click("[aria-label='Used in'] a"), "[aria-label^=Leave]"],
    ["A flow to it", go(`flow?from=Service6x98.handle&to=${encodeURIComponent(HUB)}`), ".hops"],
    ["Another symbol", go(`symbol?id=${encodeURIComponent(`${edited}#price6x0`)}`), ".source"],
    [
      "An edit, until it shows there",
      () => edit(edited, 'track("price"', 'track("cost"'),
      ".source:has-text('\"cost\"')",
    ],
    ["The impact of that edit", go("changes"), ".selected"],
    ["The map after that edit", go("map"), ".size"],
  ];
}

async function measure(root, executablePath) {
  const server = spawn(process.execPath, [CLI, "view", "--root", root], {
    env: ENVIRONMENT,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const browser = await chromium.launch({ executablePath });
  const originals = new Map();
  const edit = (file, from, to) => {
    const text = readFileSync(path.join(root, file), "utf8");
    originals.set(path.join(root, file), text);
    writeFileSync(path.join(root, file), text.replace(from, to));
  };
  try {
    const address = String(await once(server.stdout, "data")).trim();
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(LIMIT_MS);
    // The start-up, in which the disk is swept and the engine is warmed, is that of any server.
    for (let before = 0; cpuMilliseconds(server.pid) - before > 50 || before === 0; ) {
      before = cpuMilliseconds(server.pid);
      await page.waitForTimeout(3000);
    }
    const table = [];
    for (const [step, act, shown] of stepsIn(page, address, edit)) {
      const before = cpuMilliseconds(server.pid);
      const elapsed = await millisecondsOf(async () => {
        await act();
        await page.waitForSelector(`main[aria-busy=false] ${shown}`);
      });
      table.push({ step, ms: Math.round(elapsed), "server's CPU, ms": cpuMilliseconds(server.pid) - before });
    }
    printTable(table);
  } finally {
    server.kill();
    await browser.close();
    for (const [file, text] of originals) writeFileSync(file, text);
  }
}

await new Command("node bench/view.js")
  .option("--files <count>", "the size of the workspace, from 700", "50000")
  .option("--keep <folder>", "make the workspace there, or use the one that an earlier run left")
  .option("--chromium <file>", "the browser", "/usr/bin/chromium")
  .action(async ({ files, keep, chromium: browser }) => {
    const work = (root) => {
      prepare(root, Number(files));
      return measure(root, browser);
    };
    await (keep ? work(path.resolve(keep)) : inScratchFolder(work));
  })
  .parseAsync();
