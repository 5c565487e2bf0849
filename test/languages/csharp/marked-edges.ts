import { expect } from "vitest";
import { filesIn } from "../../support/project.js";

/** Each line that ends in `// → KIND:TARGET …` must have exactly those edges, besides imports. */
export function expectMarkedEdges(files, rows) {
  const [wanted, found] = [[], []];
  for (const [path, text] of Object.entries(filesIn(files)))
    for (const [at, line] of text.split("\n").entries()) {
      const marks = line.split("// →")[1];
      if (marks === undefined) continue;
      const edges = rows
        .filter((row) => row.type === "edge" && row.kind !== "imports" && row.file_path === path && row.line === at + 1)
        .map(({ kind, to, resolution }) => `${kind}:${to.split("#")[1]}${resolution === "exact" ? "" : "?"}`);
      const described = (each) => `${path}:${at + 1} ${[...new Set(each)].sort().join(" ")}`;
      wanted.push(described(marks.split(" ").filter(Boolean)));
      found.push(described(edges));
    }
  expect(wanted).not.toEqual([]);
  expect.soft(found).toEqual(wanted);
}
