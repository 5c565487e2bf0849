import { readFileSync } from "node:fs";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import fc from "fast-check";
import { expect, test } from "vitest";
import { placeDocument } from "../../src/indexer/scip/placing.js";
import { decodeDocument } from "../../src/model/scip/decode.js";
import { encodeDocument, encodeMetadata } from "../../src/model/scip/encode.js";
import { ENCODINGS } from "../../src/model/scip/messages.js";
import { descriptorsOf, formatSymbol } from "../../src/model/scip/symbols.js";
import { projectFor } from "../support/engines.js";
import { edgesIn, linesIn } from "../support/project.js";

const WIDTHS = { utf8: Buffer.byteLength, utf16: (text) => text.length, utf32: (text) => [...text].length };

/** Reads marks such as `«=total Cart#total().»`, a definition of `total`, and gives the plain text with its document. */
function marked(path, source, unit = "utf16", encoding = ENCODINGS[unit]) {
  const MARK = /«(=?)(\S+) (.*?)»/g;
  const plain = (text) => text.replace(MARK, "$2");
  const occurrences = source.split("\n").flatMap((text, line) =>
    [...text.matchAll(MARK)].map(({ 1: defines, 2: name, 3: symbol, index }) => {
      const [start, width] = [plain(text.slice(0, index)), name].map((part) => WIDTHS[unit](part));
      const whole = symbol.startsWith("local") ? symbol : `tool . . . ${symbol}`;
      return { range: [line, start, line, start + width], symbol: whole, roles: Number(defines === "=") };
    }),
  );
  return { text: plain(source), document: { path, language: "", encoding, text: "", occurrences, symbols: [] } };
}

const TILL = `fun «=close close().»(«=cart local 0»: «Cart Cart#») {
  «println println().»("é😀", «cart local 0».«total Cart#total().»())
}
`;

test("a document fits its text in each encoding, whether or not it names that", () => {
  for (const unit of Object.keys(WIDTHS))
    for (const encoding of [ENCODINGS[unit], ENCODINGS.unspecified]) {
      const { text, document } = marked("till.kt", TILL, unit, encoding);
      expect(placeDocument(document, text).map(({ written }) => written)).toEqual([
        "close",
        "cart",
        "Cart",
        "println",
        "cart",
        "total",
      ]);
    }
});

test("a document that holds no text still tells the edits that bear on its edges", () => {
  const { text, document } = marked("till.kt", TILL);
  const fits = (edited) => placeDocument(document, edited) !== undefined;
  const edits = [
    `\n${text}`,
    text.replace("  print", "    print"),
    text.replace("total", "price"),
    text.replace("total", "totals"),
    text.replace("cart.", "bill."),
    text.replace("}", "  save()\n}"),
    `${text}fun open() = 1\n`,
    text.split("\n")[0],
  ];
  expect(edits.filter(fits)).toEqual([]);
  expect([`${text}// save()\n`, text.replace("é", "e")].map(fits)).toEqual([true, true]);
  // One that leaves out locals may leave out other uses too.
  const sparse = { ...document, occurrences: document.occurrences.slice(0, 1) };
  expect(placeDocument(sparse, text)).toHaveLength(1);
  // One that holds the text needs no such clues.
  expect(placeDocument({ ...document, text }, text.replace("é", "e"))).toBeUndefined();
  expect(placeDocument({ ...document, text }, text)).toHaveLength(6);
});

test("a range is also read where it is written as a message", () => {
  const open = (writer, field) => writer.tag(field, WireType.LengthDelimited).fork();
  const writer = open(new BinaryWriter(), 2);
  for (const [field, numbers] of [
    [8, [3, 4, 9]],
    [11, [3, 0, 5, 1]],
  ]) {
    open(writer, field);
    for (const [at, number] of numbers.entries()) writer.tag(at + 1, WireType.Varint).int32(number);
    writer.join();
  }
  expect(decodeDocument(writer.join().finish()).occurrences).toMatchObject([
    { range: [3, 4, 3, 9], enclosing: [3, 0, 5, 1] },
  ]);
});

test("any names survive being written as a symbol", () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab_ `.#/()[]é😀"), minLength: 1 });
  const descriptor = fc.record({ name, is: fc.constantFrom("namespace", "type", "term", "method", "macro") });
  const survives = (home, descriptors) => {
    const symbol = formatSymbol({ manager: "npm", name: home, version: undefined }, descriptors);
    expect(descriptorsOf(symbol)).toEqual(descriptors);
  };
  fc.assert(fc.property(name, fc.array(descriptor, { minLength: 1 }), survives), { seed: 1 });
});

test("what an index leaves out stays a guess or a mention, and a path that leaves the project is not followed", async () => {
  const files = [
    marked(
      "lib/cart.rb",
      `class «=Cart Cart#»
  def «=total Cart#total().» = 1
end
class «=Bill Bill#»
  def «=total Bill#total().» = 2
end
`,
    ),
    marked(
      "lib\\till.rb",
      `def «=close Object#close().»(«=any local 1»)
  ["é😀", «Cart Cart#».«new Class#new().».«total Cart#total().»]
  «any local 1».total
end
`,
      "utf8",
    ),
    marked(
      "lib/van.dart",
      `class «=Van lib/\`van.dart\`/Van#» {
  int «=size lib/\`van.dart\`/Van#size().»() => 1;
  int «=twice lib/\`van.dart\`/Van#twice().»() {
    require(«size lib/\`van.dart\`/Van#size().»() > 0);
    return «size lib/\`van.dart\`/Van#size().»() * 2; // Twice the size.
  }
}
`,
      "utf32",
    ),
  ];
  const outside = ["../../secret.dart", "/etc/secret.dart"].map((path) => marked(path, "class «=Secret Secret#» {}"));
  const metadata = encodeMetadata({ tool: "tool", version: "1", projectRoot: "file:///ci/checkout" });
  const project = projectFor("none", {
    ...Object.fromEntries(files.map(({ document, text }) => [`app/${document.path.replace("\\", "/")}`, text])),
    "../secret.dart": outside[0].text,
    "app/lib/bus.dart": "class Bus {\n  int seats(Van van) {\n    return van.twice();\n  }\n}\n",
    "app/index.scip": Buffer.concat([
      metadata,
      ...[...files, ...outside].map(({ document }) => encodeDocument(document)),
    ]),
    "truegraph.json": '{ "scip": ["app/index.scip"] }',
  });
  expect(edgesIn(await project.graph(), "calls")).toEqual(
    linesIn(`
      calls app/lib/bus.dart#Bus.seats -> app/lib/van.dart#Van.twice ?
      calls app/lib/till.rb#close -> app/lib/cart.rb#Cart
      calls app/lib/till.rb#close -> app/lib/cart.rb#Cart.total
      calls app/lib/van.dart#Van.twice -> app/lib/van.dart#Van.size
    `),
  );
  expect((await project.json("relations", "Van.size")).callers).toMatchObject([{ name: "twice", lines: [4, 5] }]);
  const { mentions, callers_certain } = await project.json("relations", "Bill.total");
  expect([mentions.map(({ text }) => text), callers_certain]).toEqual([["any.total"], false]);
  expect((await project.json("status")).scip).toMatchObject([{ documents_outside: 2 }]);
  expect(readFileSync(project.db).includes("Secret")).toBe(false);
});
