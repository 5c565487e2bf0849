import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { describeTarget } from "../../bench/oracle/score.js";

type Target = { optional: boolean; alternatives?: Target[] };
type Site = { line: number; targets: Target[] };

/** Each file starts at a `-- PATH --` heading, and loses that heading's indentation. */
function filesOf(project: string): { file: string; lines: string[] }[] {
  const indentation = /^ *(?=-- )/m.exec(project)?.[0] ?? "";
  return project
    .split(/^ *-- /m)
    .slice(1)
    .map((section) => {
      const [heading = "", ...lines] = section.split("\n");
      return { file: heading.slice(0, -3), lines: lines.map((line) => line.replace(indentation, "")) };
    });
}

export function writeProject(project: string): string {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "oracle-test-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const { file, lines } of filesOf(project)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), lines.join("\n"));
  }
  return root;
}

/** A line that ends in a comment of `FILE:LINE NAME, ...` must have exactly those targets, and any other line none. */
export function expectMarkedTargets(project: string, sitesByFile: Record<string, Site[]>): void {
  const expected = filesOf(project).flatMap(({ file, lines }) =>
    lines.flatMap((text, index) =>
      (text.split(/ (?:\/\/|#) /)[1]?.split(", ") ?? []).map((target) => `${file}:${index + 1} -> ${target}`),
    ),
  );
  const describe = (target: Target) => [target, ...(target.alternatives ?? [])].map(describeTarget).join(" or ");
  const found = Object.entries(sitesByFile).flatMap(([file, sites]) =>
    sites.flatMap(({ line, targets }) =>
      targets.filter(({ optional }) => !optional).map((target) => `${file}:${line} -> ${describe(target)}`),
    ),
  );
  expect(found.sort()).toEqual(expected.sort());
}

/** CI installs every engine, so there a missing one must fail its test. */
export function lacksEngine(oracle: { engineVersion(): string }): boolean {
  try {
    oracle.engineVersion();
    return false;
  } catch {
    return !process.env.CI;
  }
}
