import fc from "fast-check";
import { expect, test } from "vitest";
import { heading, largestFit, MAX_REPLY_LENGTH } from "../../src/tools/reply.js";

test("a reply holds as many entries as fit, however uneven they are", () => {
  const entries = fc.array(fc.oneof(fc.nat(200), fc.nat(2 * MAX_REPLY_LENGTH)), { maxLength: 300, size: "max" });
  fc.assert(
    fc.property(entries, (lengths) => {
      const lengthAt = (size) => lengths.slice(0, size).reduce((sum, length) => sum + length, 0);
      const fitting = lengths.filter((_, at) => lengthAt(at + 1) <= MAX_REPLY_LENGTH).length;
      expect(largestFit(lengths.length, lengthAt)).toBe(fitting);
    }),
  );
});

test("a reply that grows evenly is written only a few times", () => {
  let tries = 0;
  const size = largestFit(100_000, (entries) => {
    tries++;
    return 300 + 70 * entries;
  });
  expect(size).toBe(224);
  expect(tries).toBeLessThanOrEqual(5);
});

test("a heading names an offset only for a list that can be paged", () => {
  expect(heading("tests", 15, 22, { offset: 1 })).toBe("tests 15 of 22 (rest: offset=16):");
  expect(heading("tests", 15, 22)).toBe("tests 15 of 22:");
});
