import fc from "fast-check";
import { expect } from "vitest";
import { expectFreshAfterEdits, HUNT, writing } from "../../support/edit-sequences.js";
import { projectFor, testWith } from "../../support/engines.js";
import { edgesIn, rowsOf } from "../../support/project.js";

const pom = (name, needed) =>
  `<project><groupId>g</groupId><artifactId>${name}</artifactId>${
    needed
      ? `<dependencies><dependency><groupId>g</groupId><artifactId>${needed}</artifactId></dependency></dependencies>`
      : ""
  }</project>`;
const at = (module, name) => `${module}/src/main/java/${name}.java`;
const SHOP = "package p; import q.*; public class Shop { public static Item first() { return null; } }";

const FILES = {
  "app/pom.xml": pom("app", "one"),
  "one/pom.xml": pom("one"),
  "two/pom.xml": pom("two"),
  [at("one", "Shop")]: SHOP,
  [at("two", "Shop")]: SHOP.replace("Item", "Tool"),
  [at("one", "Base")]: "package q; public class Base { public void run() {} }",
  [at("one", "Tool")]: "package q; public class Tool { public void run() {} public void take(Object any) {} }",
  [at("app", "use")]:
    'import p.Shop; class Use { void go() { var it = Shop.first(); it.run(); it.take(""); it.getPart().run(); } }',
};

const ITEMS = [
  "package q; public class Item extends Base {}",
  "package p; public class Item extends q.Tool {}",
  "package q; public class Item extends Tool { public void take(String text) {} }",
  "package q; @lombok.Data public class Item { Base part; }",
  "package q; @lombok.Data public class Item { Tool part; void broken( }",
];

testWith("javac")("a class that fills or hides a name in a signature reaches those who never name it", async () => {
  const project = projectFor("javac", FILES);
  const runsAfter = async (files) => {
    project.write(files);
    await project.text("sync");
    const calls = edgesIn(rowsOf(await project.text("export")), "calls");
    return calls.flatMap((edge) => edge.match(/#(\w+)\.run$/)?.[1] ?? []);
  };
  expect(await runsAfter({})).toEqual([]);
  expect(await runsAfter({ [at("one", "Item")]: ITEMS[0] })).toEqual(["Base"]);
  expect(await runsAfter({ [at("one", "p/Item")]: ITEMS[1] })).toEqual(["Tool"]);
});

const edit = fc.oneof(
  { weight: 5, arbitrary: writing(at("one", "Item"), ...ITEMS, null) },
  writing(at("two", "Item"), ...ITEMS, null),
  writing(at("one", "Base"), "package q; public class Base extends Tool {}", FILES[at("one", "Base")], null),
  writing("app/pom.xml", pom("app", "one"), pom("app", "two"), "<project>"),
);

testWith("javac")("Java equals a rebuild after any sequence of edits, of its build files too", HUNT, () =>
  expectFreshAfterEdits({ files: FILES, edit, steps: 3, engine: "javac" }),
);
