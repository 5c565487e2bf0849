import { existsSync } from "node:fs";
import { scipIndexOf } from "../export/scip-index.js";
import { UsageError, UserError } from "../model/errors.js";
import { exportRows } from "../store/export.js";
import { openIndex } from "../store/index-file.js";
import { backlogLevel } from "../store/work/backlog.js";
import type { Location } from "../workspace/location.js";
import { readIndex, updateIndex } from "./indexing.js";
import { EXIT, type ExitStatus, log } from "./output.js";
import { writeOutput } from "./output-file.js";

const ROWS_PER_WRITE = 10_000;

interface ExportOptions {
  readonly format: "jsonl" | "scip";
  readonly output?: string;
  readonly dependencies?: boolean;
}

export async function exportGraph(location: Location, options: ExportOptions): Promise<ExitStatus> {
  await (options.format === "scip" ? exportScip : exportLines)(location, options);
  return EXIT.done;
}

async function exportLines(location: Location, { dependencies, output }: ExportOptions): Promise<void> {
  const graph = await readIndex(location, (index) => ({
    rows: exportRows(index, dependencies),
    level: backlogLevel(index),
  }));
  if (!graph) throw noIndex(location);
  if (graph.level !== "none") log("The stored graph is unfinished. Run truegraph sync to complete it.");
  await writeOutput(output, inPieces(graph.rows));
}

function* inPieces(rows: readonly string[]): Generator<string> {
  for (let at = 0; at < rows.length; at += ROWS_PER_WRITE) yield `${rows.slice(at, at + ROWS_PER_WRITE).join("\n")}\n`;
}

async function exportScip(location: Location, { output }: ExportOptions): Promise<void> {
  if (output === undefined && process.stdout.isTTY)
    throw new UsageError("A SCIP index is binary. Give --output index.scip, or send it to a pipe.");
  if (!existsSync(location.db)) throw noIndex(location);
  // Its ranges must be those of the files as they are now.
  await updateIndex(location, {});
  const index = openIndex(location.db);
  if (!index) throw noIndex(location);
  try {
    await writeOutput(output, await scipIndexOf(location.root, index));
  } finally {
    index.close();
  }
}

const noIndex = ({ db }: Location): UserError => new UserError(`There is no index at ${db}. Run truegraph sync first.`);
