import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { cuesOf } from "../boundaries/cues.js";
import { supportFor } from "../languages/registry.js";
import { sectionsOf } from "../languages/unparsed/sections.js";
import type { Connection } from "../store/connection.js";
import { GramWriter, type TextWriter, type WaitingFile, WordWriter } from "../store/text/text-writers.js";
import { AskedFiles } from "../store/work/asked-files.js";
import { fileBacklogLevel } from "../store/work/backlog.js";
import { readIndexedText } from "../workspace/text.js";

/** An engine that has finished a batch waits for this thread, so a turn must be short. */
const TURN_MS = 40;
const FILES_AT_ONCE = 200;
const SAVE_EVERY_MS = 5000;
/** How often to look for newly analysed files. */
const PAUSE_MS = 300;

export interface TextControl {
  readonly root: string;
  shouldYield(): boolean;
  /** Whether this process may no longer write. */
  isLost(): boolean;
  /** Whether the engines are still at work, and a promise of their end. */
  isResolving(): boolean;
  readonly ended: Promise<void>;
}

/**
 * Indexes the literal text and the cues of the files that were stored without them. Until it is done, a search
 * simply reads those files. Gives the files that have changed again meanwhile.
 */
export function updateGrams(index: Connection, control: TextControl): Promise<string[]> {
  return workOff(
    index,
    control,
    () => new GramWriter(index, cuesOfSource),
    async () => false,
  );
}

/** Likewise the words of files as they are analysed, until the engines are done. Till then, replies say `indexing`. */
export function updateWords(index: Connection, control: TextControl): Promise<string[]> {
  const waitForMore = async (): Promise<boolean> => {
    if (!control.isResolving()) return false;
    await Promise.race([control.ended, sleep(PAUSE_MS, undefined, { ref: false })]);
    return true;
  };
  return workOff(index, control, () => new WordWriter(index, sectionsOf), waitForMore);
}

function cuesOfSource(path: string, text: string): number {
  const support = supportFor(path, text);
  return support ? cuesOf(path, support, text) : 0;
}

async function workOff(
  index: Connection,
  { root, shouldYield, isLost }: TextControl,
  newWriter: () => TextWriter,
  waitForMore: () => Promise<boolean>,
): Promise<string[]> {
  const drifted: string[] = [];
  const asked = new AskedFiles(index);
  let writer = newWriter();
  let saveAt: number | undefined;
  let waiting: WaitingFile[] = [];
  const takeTurn = (): void => {
    const deadline = performance.now() + TURN_MS;
    saveAt ??= deadline + SAVE_EVERY_MS;
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      const text = readIndexedText(root, file.path, file.hash);
      if (text === undefined) drifted.push(file.path);
      else writer.add(file, text);
      if (writer.isFull || performance.now() > deadline) break;
    }
  };
  const save = (): void => {
    if (saveAt === undefined) return;
    index.write(() => writer.save());
    [writer, saveAt] = [newWriter(), undefined];
  };
  while (drifted.length === 0 && !shouldYield()) {
    // The cores, and the right to write, go to the question.
    if (asked.hasOpenQuestion) {
      await sleep(TURN_MS);
      continue;
    }
    if (waiting.length === 0) waiting = writer.waiting(FILES_AT_ONCE);
    const hasWork = waiting.length > 0;
    if (hasWork) index.write(takeTurn);
    // The words of an edit must not wait for its ripple.
    const isCaughtUp = !hasWork && fileBacklogLevel(index) !== "edits";
    if (isCaughtUp || writer.isFull || performance.now() > (saveAt ?? 0)) save();
    if (hasWork) await nextTurn();
    else if (!(await waitForMore())) break;
  }
  if (!isLost()) save();
  return drifted;
}
