import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { writeProject } from "./marked-project.js";

const COMPARE = path.join(import.meta.dirname, "../../bench/compare.js");

it("reads truegraph's replies, marks a peer that fails, names a missing one, and leaves the folder alone", () => {
  const root = writeProject(`
    -- shapes.ts --
    export interface Shape { area(): number }
    export class Square implements Shape {
      area() { return 1; }
    }
    export function measure(square: Square) { return square.area(); }`);
  const programs = writeProject(`
    -- codegraph --
    #!/bin/sh
    echo "no licence" >&2; exit 3`);
  chmodSync(path.join(programs, "codegraph"), 0o755);
  const { stdout, status } = spawnSync(process.execPath, [COMPARE, root, "--measures", "edges,answers"], {
    encoding: "utf8",
    env: { ...process.env, PATH: programs },
  });
  const report = stdout.replace(/ +/g, " ");
  expect(report).toContain("| truegraph | 1.000 | 1.000 | 8 | 1.000 |");
  expect(report).toContain("| codegraph | failed [1] |");
  expect(report).toMatch(/\[1\] codegraph, index on \S+: ended with 3: no licence/);
  expect(report).toContain("`graphlens-mcp` is not on PATH");
  expect(readdirSync(root)).toEqual(["shapes.ts"]);
  expect(status).toBe(0);
});
