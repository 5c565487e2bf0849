import { UserError } from "../model/errors.js";
import { exportRows } from "../store/export.js";
import { backlogLevel } from "../store/work/backlog.js";
import type { Location } from "../workspace/location.js";
import { readIndex } from "./indexing.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";

const ROWS_PER_WRITE = 10_000;

export async function exportGraph(
  location: Location,
  { dependencies }: { dependencies?: boolean },
): Promise<ExitStatus> {
  const graph = await readIndex(location, (index) => ({
    rows: exportRows(index, dependencies),
    level: backlogLevel(index),
  }));
  if (!graph) throw new UserError(`There is no index at ${location.db}. Run truegraph sync first.`);
  if (graph.level !== "none") log("The stored graph is unfinished. Run truegraph sync to complete it.");
  for (let at = 0; at < graph.rows.length; at += ROWS_PER_WRITE) print(graph.rows.slice(at, at + ROWS_PER_WRITE));
  return EXIT.done;
}
