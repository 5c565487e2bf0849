// `shop/index.scip` was made from the sources beside it by scip-java 0.10.3, with `scip-java index-semanticdb`, out of what
// kotlinc 1.9.22, javac 17 and scalac 2.13.13 wrote with the plugins semanticdb-kotlinc 0.4.0, semanticdb-javac 0.10.3
// and semanticdb-scalac 4.9.3 (`-P:semanticdb:synthetics:on`). An edit of those sources needs a new one.
import { cpSync, readFileSync, truncateSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { edgesIn, linesIn, rowsOf } from "../support/project.js";
import { serve } from "../support/server.js";

const SHOP = fileURLToPath(new URL("shop", import.meta.url));
const INDEX = readFileSync(`${SHOP}/index.scip`);
const naming = (...scip) => ({ "truegraph.json": JSON.stringify({ scip }) });

/** The shop lies in a folder of the project, and its index in one that git ignores. */
function shop(engine) {
  const project = projectFor(engine, { ".gitignore": "out/\n", "out/all.scip": INDEX, ...naming("out/all.scip") });
  cpSync(SHOP, project.path("shop"), { recursive: true, filter: (file) => !file.endsWith(".scip") });
  return project;
}

const shortened = (lines) => lines.map((line) => line.replace(/shop\/\w+\//g, ""));

testWith("javac")("a real producer's index gives exact edges to Kotlin and to Scala", async () => {
  const project = shop("javac");
  // As after a checkout on Windows.
  for (const path of ["shop/kotlin/Checkout.kt", "shop/scala/Audit.scala"])
    project.write({ [path]: `\uFEFF${project.read(path).replaceAll("\n", "\r\n")}` });
  const rows = await project.graph();
  expect(shortened(edgesIn(rows, "calls", "extends", "implements", "overrides"))).toEqual(
    linesIn(`
      calls Till.java#Till.close -> Cart.kt#Invoice.total
      calls Cart.kt#Cart.plus -> Cart.kt#Cart
      calls Checkout.kt#checkout -> Cart.kt#Cart.total
      calls Checkout.kt#checkout -> Cart.kt#Invoice.total
      calls Checkout.kt#checkout -> Cart.kt#withTax
      calls Checkout.kt#checkout -> Checkout.kt#latest
      calls Checkout.kt#grown -> Rates.java#Rates.vat
      calls Checkout.kt#grown -> Cart.kt#Cart.plus
      calls Checkout.kt#latest -> Cart.kt#Invoice
      calls Report.kt#report -> Cart.kt#Invoice.print
      calls Report.kt#report -> Cart.kt#Invoice.total
      calls Report.kt#report -> Checkout.kt#latest
      calls Audit.scala#Audit.run -> Stock.scala#Pallet
      calls Audit.scala#Audit.run -> Stock.scala#Pallet.count
      calls Audit.scala#Audit.run -> Stock.scala#Shelf.add
      calls Audit.scala#Audit.run -> Stock.scala#Shelf.count
      calls Audit.scala#Audit.run -> Stock.scala#Stock.double
      calls Audit.scala#Audit.taxed -> Rates.java#Rates.vat
      calls Stock.scala#Shelf.add -> Stock.scala#Shelf
      extends Stock.scala#Pallet -> Stock.scala#Counted
      extends Stock.scala#Shelf -> Stock.scala#Counted
      implements Cart.kt#Cart -> Cart.kt#Priced
      overrides Cart.kt#Cart.total -> Cart.kt#Priced.total
      overrides Stock.scala#Pallet.count -> Stock.scala#Counted.count
      overrides Stock.scala#Shelf.count -> Stock.scala#Counted.count
    `),
  );
  const inStock = rows.filter(({ type, file_path }) => type === "symbol" && file_path.endsWith("Stock.scala"));
  expect(inStock.map(({ kind, name, line, end_line }) => `${kind} ${name} ${line}-${end_line}`).join(", ")).toBe(
    "trait Counted 3-5, method count 4-4, class Shelf 8-13, field boxes 8-8, field name 8-8, method count 9-9, " +
      "method add 11-12, class Pallet 15-17, field size 15-15, method count 16-16, class Stock 19-21, method double 20-20",
  );

  const { scip, languages } = await project.json("status");
  expect(scip).toMatchObject([{ index: "out/all.scip", tool: "scip-java 0.10.3", problem: null, changed_files: [] }]);
  expect(shortened(scip[0].exact_files)).toEqual(["Cart.kt", "Checkout.kt", "Report.kt", "Audit.scala", "Stock.scala"]);
  expect(languages.map(({ language, status, engine }) => `${language} ${status} ${engine}`)).toEqual([
    "kotlin ok scip-java",
    "java ok javac",
    "scala ok scip-java",
  ]);
  // Kotlin's `grown` has no caller, but says nothing to keep other projects from it.
  expect((await project.json("unused")).nodes).toEqual([]);

  for (const command of ["init -q", "add .", "commit -qm first"]) await project.git(...command.split(" "));
  project.write({ "shop/scala/Stock.scala": project.read("shop/scala/Stock.scala").replace("* 2", "* 3") });
  expect(shortened((await project.json("impact")).affected.map(({ id }) => id))).toContain("Audit.scala#Audit.run");
});

test("a server follows edits, and an index that is damaged, removed, made again or no longer named", async () => {
  const project = shop("none");
  const server = await serve(project);
  const about = (symbol) => server.settled("relations", { symbol });
  const callersIn = ({ callers }) => callers.map(({ name, inferred }) => name + (inferred ? "?" : "")).sort();
  const callersOf = async (symbol) => callersIn(await about(symbol));

  const exact = await about("Invoice.total");
  expect(callersIn(exact)).toEqual(["checkout", "close", "report"]);
  expect(exact).toMatchObject({ callers_certain: true, resolver_status: "ok", mentions: [] });
  // An operator, a function that is handed on, and any symbol of a language without a grammar may have more callers.
  for (const symbol of ["Cart.plus", "rounded", "Shelf.add"])
    expect(await about(symbol)).toMatchObject({ callers_certain: false, resolver_status: "ok" });

  // An edit that moves no name is told by the file's hash.
  const [report, checkout, audit, stock] = [
    "kotlin/Report.kt",
    "kotlin/Checkout.kt",
    "scala/Audit.scala",
    "scala/Stock.scala",
  ]
    .map((path) => ({ path: `shop/${path}`, text: project.read(`shop/${path}`) }))
    .map(
      ({ path, text }) =>
        (edit = String) =>
          project.write({ [path]: edit(text) }),
    );
  report((text) => `${text}// More to come.\n`);
  const edited = await about("latest");
  expect(callersIn(edited)).toEqual(["checkout", "report?"]);
  expect(edited).toMatchObject({ callers_certain: false, resolver_status: "degraded" });
  expect(edited.note).toContain("shop/kotlin/Report.kt changed since out/all.scip was made, so name rules guess");
  report();
  expect(await callersOf("latest")).toEqual(["checkout", "report"]);

  // `latest` may now give another type, which has a `total` too. No other has a `print`.
  checkout((text) => `\n${text.replace("Bill(1)", "Cart(listOf(1))")}`);
  expect(await callersOf("latest")).toEqual(["checkout?", "report?"]);
  expect(await callersOf("Invoice.total")).toEqual(["close", "report?"]);
  expect(await callersOf("Invoice.print")).toEqual(["report"]);
  audit((text) => text.replace("  def taxed", "  def spare: Int = Stock.double(1)\n  def taxed"));
  expect(await callersOf("Stock.double")).toEqual(["run?", "spare?"]);
  await project.expectEqualToRebuild();
  checkout();
  audit();
  stock((text) => `\n\n${text.replace("def add", "def put")}`);
  expect((await about("Shelf.count")).node.line).toBe(11);
  expect(await callersOf("Shelf.count")).toEqual(["run?"]);
  expect(await callersOf("Shelf.put")).toEqual([]);
  stock();

  for (const [content, problem] of [
    [INDEX.subarray(0, 9000), "The SCIP index out/all.scip is damaged"],
    [null, "The SCIP index out/all.scip is missing"],
  ]) {
    project.write({ "out/all.scip": content });
    const kept = await about("Shelf.add");
    expect([callersIn(kept), kept.note]).toEqual([["run"], expect.stringContaining(problem)]);
  }
  report((text) => `${text}// More to come.\n`);
  project.write({ "out/all.scip": INDEX });
  expect(await about("Invoice.total")).toMatchObject({ callers_certain: true, callers_total: 3 });

  project.write(naming());
  expect(await callersOf("latest")).toEqual(["checkout?", "report?"]);
  expect(await project.exported()).not.toContain(".scala");
  project.write(naming("out/all.scip"));
  expect(await callersOf("Shelf.add")).toEqual(["run"]);
  await project.expectEqualToRebuild();
});

test("an index that cannot be used is refused with its cause, and the graph is kept", async () => {
  const project = shop("none");
  const before = await project.graph();
  const refusals = {
    "is too large: 513 MB, and the limit is 512 MB": () => truncateSync(project.path("out/all.scip"), 513 * 2 ** 20),
    "is damaged, or is no SCIP index (it ends in the middle of a message)": () =>
      truncateSync(project.path("out/all.scip"), 9000),
    "is damaged, or is no SCIP index (it has no metadata)": () => truncateSync(project.path("out/all.scip"), 0),
    // The first documents are whole, and must not take the place of those that were read.
    "is damaged, or is no SCIP index (": () =>
      project.write({ "out/all.scip": Buffer.from(INDEX).fill(255, INDEX.length - 300) }),
    "describes no file of this project": () =>
      project.write({
        "out/all.scip": Buffer.from(
          INDEX.toString("latin1").replace(/\.(kt|java|scala)\b/g, (all) => all.toUpperCase().replace(".", "_")),
          "latin1",
        ),
      }),
  };
  for (const [cause, spoil] of Object.entries(refusals)) {
    spoil();
    expect(await project.run("sync")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`out/all.scip ${cause}`),
    });
  }
  expect(await project.run("reindex")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("describes no file"),
  });
  expect(rowsOf(await project.exported())).toEqual(before);
  expect(await project.text("status")).toContain(
    "As it was last read, out/all.scip (scip-java 0.10.3): exact edges in 7 files",
  );

  project.write(naming("../all.scip"));
  expect((await project.run("sync")).stderr).toContain("scip.0: must be a path within the project");
});
