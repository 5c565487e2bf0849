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
  [at("app", "use2")]: `package p; import static q.Base.*; import static q.Tool.*; import r.Gear;
    class Heir extends q.Base implements Task { public void take(Object any) { make().run(); new Gear().run(); } }`,
  [at("app", "use3")]:
    "class Far { void go(q.Tool tool, q.Base base) { tool.each(it -> it.run()); tool.take(base); base.part.run(); } }",
};

const ITEMS = [
  "package q; public class Item extends Base {}",
  "package p; public class Item extends q.Tool {}",
  "package q; public class Item extends Tool { public void take(String text) {} }",
  "package q; @lombok.Data public class Item { Base part; }",
  "package q; @lombok.Data public class Item { Tool part; void broken( }",
];

const BASES = [
  "package q; public class Base extends Tool {}",
  "package q; public class Base extends org.absent.Root { public Item part; }",
  "package q; public class Base { public Tool part; public static Item make() { return null; } public void run() {} }",
];
const TOOLS = [
  "package q; public class Tool { public void each(java.util.function.Consumer<Item> step) {} public void run() {} }",
  "package q; public class Tool { public static Base make() { return null; } public void take(Item item) {} }",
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
  { weight: 3, arbitrary: writing(at("one", "Base"), ...BASES, FILES[at("one", "Base")], null) },
  { weight: 2, arbitrary: writing(at("one", "Tool"), ...TOOLS, FILES[at("one", "Tool")]) },
  writing(
    at("app", "Task"),
    ...["run()", "take(Object any)"].map((each) => `package p; interface Task { void ${each}; }`),
    null,
  ),
  writing(at("one", "Gear"), ...["p", "r"].map((name) => `package ${name}; public class Gear extends q.Tool {}`), null),
  writing("one/src/main/kotlin/Gear.kt", "package r\nclass Gear { fun run() {} }", null),
  fc.constant({ rename: [at("one", "Item"), "one/src/test/java/Item.java"] }),
  fc.constant({ comment: at("one", "Tool") }),
  writing("app/pom.xml", pom("app", "one"), pom("app", "two"), "<project>"),
);

testWith("javac")("Java equals a rebuild after any sequence of edits, of its build files too", HUNT, () =>
  expectFreshAfterEdits({ files: FILES, edit, steps: 3, engine: "javac" }),
);
