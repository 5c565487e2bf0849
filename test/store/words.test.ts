import { expect, test } from "vitest";
import { factsOfFailure } from "../../src/model/facts.js";
import { Connection } from "../../src/store/connection.js";
import { FactWriter } from "../../src/store/fact-writer.js";
import { FileTable } from "../../src/store/file-table.js";
import { GraphReader } from "../../src/store/graph-reader.js";
import { openIndex } from "../../src/store/index-file.js";
import { TermIndex } from "../../src/store/text/term-index.js";
import { WordWriter } from "../../src/store/text/text-writers.js";
import { backlogLevel } from "../../src/store/work/backlog.js";
import { Project } from "../support/project.js";

const TEXT = "function first() { return zebra; }\nfunction second() { return 𝐀𝐁 + zebra; }\n";

/** An index of one analysed file, whose symbols lie one on each line. */
function indexOfOneFile() {
  const index = Connection.empty();
  for (const key of ["epoch", "linkedEpoch", "scanned"]) index.setMeta(key, 1);
  const source = { language: "typescript", family: "typescript" };
  new FileTable(index).save({ path: "a.ts", stamp: "", hash: "", role: "main", lineCount: 2, source });
  index.run("UPDATE files SET dirty = 0");
  const declare = (...names) => {
    const symbols = names.map((name, at) => {
      const place = { line: at + 1, endLine: at + 1 };
      return { id: `a.ts#${name}`, name, qualifiedName: name, kind: "function", signature: "", doc: "", ...place };
    });
    const writer = new FactWriter(index);
    writer.replace(1, { ...factsOfFailure("a.ts", ""), symbols });
    writer.flush();
  };
  const gather = () => {
    const words = new WordWriter(index, () => undefined);
    for (const file of words.waiting(10)) words.add(file, TEXT);
    return words;
  };
  const holdersOf = (term) => {
    const refs = new TermIndex(index).postings(term).flatMap(({ refs }) => refs);
    return refs.map((ref) => index.value("SELECT key FROM nodes WHERE id = ?", ref)).sort();
  };
  return { index, declare, gather, holdersOf };
}

test("an index has work left until its words are saved", () => {
  const { index, declare, gather, holdersOf } = indexOfOneFile();
  declare("first", "second");
  const words = gather();
  expect(backlogLevel(index)).toBe("ripples");
  words.save();
  expect(backlogLevel(index)).toBe("none");
  expect(holdersOf("zebra")).toEqual(["a.ts", "a.ts#first", "a.ts#second"]);
  expect(holdersOf("𝐀𝐁")).toEqual(["a.ts", "a.ts#second"]);
});

test("words that were gathered before a file got other symbols are not saved", () => {
  const { index, declare, gather, holdersOf } = indexOfOneFile();
  declare("first", "second");
  const outdated = gather();
  declare("first", "third");
  outdated.save();
  expect([backlogLevel(index), holdersOf("zebra")]).toEqual(["ripples", []]);
  gather().save();
  expect(holdersOf("zebra")).toEqual(["a.ts", "a.ts#first", "a.ts#third"]);
  expect(["sec", "thi"].map((word) => new GraphReader(index).withWords([word]).length)).toEqual([0, 1]);
});

test("a symbol that goes takes its words with it at once", () => {
  const { declare, gather, holdersOf } = indexOfOneFile();
  declare("first", "second");
  gather().save();
  declare("first");
  expect(holdersOf("zebra")).toEqual(["a.ts", "a.ts#first"]);
});

test("the words and grams that a killed writer had not saved are indexed by the next", async () => {
  const project = new Project({ "a.ts": "export function first() { return 'striped zebra'; }", "b.md": "a zebra" });
  const ask = () => project.json("search", "zebra that is striped");
  const before = await ask();
  expect(before.nodes.map(({ id }) => id)).toEqual(["a.ts#first"]);
  const index = openIndex(project.path(".truegraph/graph.db"));
  index.exec(`DELETE FROM segments; DELETE FROM postings;
    UPDATE files SET lacks_grams = 1, lacks_words = family IS NOT NULL`);
  expect(await ask()).toEqual(before);
  expect(index.column("SELECT path FROM files WHERE lacks_grams OR lacks_words")).toEqual([]);
  index.close();
});
