import fc from "fast-check";
import { expect, test } from "vitest";
import { Connection } from "../../src/store/connection.js";
import { Postings } from "../../src/store/text/postings.js";
import { addGrams, gramPostings, possibleHoldersOf } from "../../src/store/text/text-grams.js";

const KEYS = [0, 1, 127, 128, 65_535, 65_536, 2 ** 31 - 1, -(2 ** 31), -1];

function holdersOf(postings, key) {
  const found = [];
  for (const segment of postings.segments()) postings.forEach(segment, key, (id, mark) => found.push([id, mark]));
  return found.sort(([a], [b]) => a - b);
}

function save(postings, rows, except = undefined) {
  const draft = postings.newDraft();
  for (const [id, marks] of rows) {
    const place = draft.addRow(id);
    for (const [key, mark] of marks) draft.add(key, place, mark);
  }
  postings.save(draft, except);
}

test("postings hold what was last saved of each row, through removals and merges", () => {
  const id = fc.integer({ min: 1, max: 60 });
  const byFirst = { selector: ([first]) => first };
  const marks = fc.uniqueArray(fc.tuple(fc.constantFrom(...KEYS), fc.nat(15)), byFirst);
  const step = fc.record({
    rows: fc.uniqueArray(fc.tuple(id, marks), byFirst),
    except: fc.array(id, { maxLength: 4 }),
    removed: fc.array(id, { maxLength: 3 }),
  });
  fc.assert(
    fc.property(fc.array(step, { minLength: 15, maxLength: 25 }), (steps) => {
      const connection = Connection.empty();
      const postings = new Postings(connection, "terms", 4);
      const expected = new Map();
      for (const { rows, except, removed } of steps) {
        save(postings, rows, new Set(except));
        postings.remove(removed);
        for (const [row, held] of rows) if (!except.includes(row)) expected.set(row, new Map(held));
        for (const row of removed) expected.delete(row);
      }
      for (const key of KEYS) {
        const holders = [...expected].flatMap(([row, held]) => (held.has(key) ? [[row, held.get(key)]] : []));
        expect(holdersOf(postings, key)).toEqual(holders.sort(([a], [b]) => a - b));
      }
      expect(postings.segments().length).toBeLessThan(6);
      postings.remove([...expected.keys()]);
      expect(connection.value("SELECT count(*) FROM postings")).toBe(0);
      connection.close();
    }),
    { seed: 7, numRuns: 15 },
  );
});

test("keys are found in any block, and a key's postings may be longer than one", () => {
  const postings = new Postings(Connection.empty(), "grams", 0);
  const ids = Array.from({ length: 6000 }, (_, at) => at + 1);
  const keysOf = (id) => [2 * id, 5001, -(id % 3) - 1];
  save(
    postings,
    ids.map((id) => [id, keysOf(id).map((key) => [key, 0])]),
  );
  expect(ids.flatMap((id) => postings.holdingAll([2 * id]))).toEqual(ids);
  expect(postings.holdingAll([5001, -1])).toEqual(ids.filter((id) => id % 3 === 0));
  expect(postings.holdingAll([5001, 7])).toEqual([]);
});

test("a file's grams find any part of its text, in any case", () => {
  const connection = Connection.empty();
  const store = (text) => {
    const draft = gramPostings(connection).newDraft();
    addGrams(draft, 1, text);
    gramPostings(connection).save(draft);
  };
  const word = fc.string({ unit: fc.constantFrom(..."abzABé日😀._ßς\u212A\u{10400}"), minLength: 1, maxLength: 6 });
  const text = fc.array(fc.tuple(word, fc.constantFrom(" ", " ", "  ", "\n"))).map((parts) => parts.flat().join(""));
  fc.assert(
    fc.property(text, text, text, (before, part, after) => {
      store(before + part + after);
      for (const spelling of [part.toLowerCase(), part.replaceAll("ß", "ẞ").toUpperCase()])
        expect(possibleHoldersOf(connection, spelling) ?? [1]).toEqual([1]);
    }),
    { seed: 7 },
  );
  store("a retry loop");
  expect(["xyz", "RETRY LO", "a"].map((part) => possibleHoldersOf(connection, part))).toEqual([[], [1], undefined]);
});
