import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { edgesIn } from "../support/project.js";

/** Enough for a second thread to start, and to finish many of them. */
const FILES = 200;

test("a family that two threads parse has all its edges, also in files whose text is rewritten", async () => {
  const numbers = Array.from({ length: FILES }, (_, at) => at);
  const filler = "    total = [each * 2 for each in range(9) if each]\n".repeat(20);
  const textOf = (at) =>
    `from m${(at + 1) % FILES} import f as after\ndef f${at % 2 ? "[T = int]" : ""}():\n${filler}    after()\n`;
  const project = projectFor("none", Object.fromEntries(numbers.map((at) => [`m${at}.py`, textOf(at)])));
  expect(edgesIn(await project.graph(), "calls").sort()).toEqual(
    numbers.map((at) => `calls m${at}.py#f -> m${(at + 1) % FILES}.py#f`).sort(),
  );
});
