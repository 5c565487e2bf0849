import { setImmediate as nextTurn } from "node:timers/promises";
import type { Connection } from "../store/connection.js";
import { FileTable } from "../store/file-table.js";
import { readIndexedText } from "../workspace/text.js";

/** An engine that has finished a batch waits for this thread, so a turn must be short. */
const TURN_MS = 60;
const MAX_FILES_A_TURN = 1000;

/**
 * Indexes the literal text of the files that were stored without it. This runs while the engines work, and until it is
 * done a search simply reads those files. Gives the files that have changed again meanwhile.
 */
export async function updateTexts(root: string, index: Connection, shouldYield: () => boolean): Promise<string[]> {
  const files = new FileTable(index);
  const drifted: string[] = [];
  while (drifted.length === 0 && !shouldYield()) {
    const waiting = files.withoutGrams(MAX_FILES_A_TURN);
    if (waiting.length === 0) break;
    const deadline = performance.now() + TURN_MS;
    index.write(() => {
      for (const file of waiting) {
        const { path, hash } = file;
        const text = readIndexedText(root, path, hash);
        if (text !== undefined) files.saveText(file, text);
        else drifted.push(path);
        if (performance.now() > deadline) break;
      }
      files.flush();
    });
    await nextTurn();
  }
  return drifted;
}
