import { createRequire } from "node:module";
import { marked } from "marked";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { pathOfEngine, testWith } from "../support/engines.js";
import { GitProject } from "./repository.js";

const ODD = '`` <b>@ann #1 "*_[x](y)|%%;.ts';
const DATA = "@team/<img src=x>*#2*.csv";
const ROUTE = '/__a__/<i>"direction TB"/:id';
const project = new GitProject({
  "package.json": '{"dependencies":{"express":"5"}}',
  "tax.ts": "export function __rate__(): number {\n  return 1;\n}\n",
  [ODD]: 'import { __rate__ } from "./tax";\nexport const $$price$$ = (): number => __rate__();\n',
  "api.ts": `import express from "express";
import { __rate__ } from "./tax";
function show(): number {
  return __rate__();
}
express().get('${ROUTE}', show);
`,
  "tax.test.ts": 'import { __rate__ } from "./tax";\ntest("rate", () => __rate__());\n',
  "other.test.ts": 'test("other", () => 1);\n',
});

testWith("chromium")("the comment and its diagram show the impact, and names stay text in both", async () => {
  project.commit("Start");
  expect(await project.text("impact", "--format", "markdown")).toMatch(/\n\nNothing has changed\.\n$/);
  expect((await project.run("impact", "--format", "markdown", "--tests")).status).toBe(2);
  project.edit("tax.ts", "1", "2");
  project.write({ [DATA]: "1\n" });
  const comment = await project.text("impact", "--format", "markdown");

  const browser = await chromium.launch({ executablePath: pathOfEngine("chromium") });
  try {
    const page = await browser.newPage({ offline: true });
    await page.setContent(marked.parse(comment));
    const textsOf = (selector) => page.locator(selector).allTextContents();
    expect(await textsOf("li")).toEqual([
      "tax.ts: __rate__ modified",
      `${DATA} added`,
      `${ODD}: $$price$$`,
      "api.ts: show, its top level",
      expect.stringMatching(/^GET \/__a__\/<i>"direction TB"\/.id.? served by api.ts#show$/),
      "tax.test.ts",
      "other.test.ts (inferred)",
      expect.stringContaining(`${DATA}: `),
    ]);
    expect(await textsOf("a, b, i, img")).toEqual([]);
    // A host makes links of @names and #numbers, wherever they are outside code.
    expect(marked.parse(comment).replace(/<code.*?<\/code>|&#\d+;/gs, "")).not.toMatch(/[@#]/);

    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("@mermaid-js/tiny/dist/mermaid.tiny.js") });
    await page.evaluate(`mermaid.render("chart", document.querySelector(".language-mermaid").textContent)
      .then(({ svg }) => { document.body.innerHTML = svg; })`);
    expect(await textsOf(".node")).toEqual(
      expect.arrayContaining([
        "__rate__tax.ts",
        `$$price$$${ODD}`,
        "showapi.ts",
        "1 test file",
        expect.stringContaining('GET /__a__/<i>"direction TB"/'),
      ]),
    );
    expect(await textsOf("a, b, i, img, strong, em, math")).toEqual([]);
  } finally {
    await browser.close();
  }
});
