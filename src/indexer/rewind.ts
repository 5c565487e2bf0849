// A look at the graph as it was before a change. It is worked out from the earlier texts, so it does not depend on what
// the index once held.

import { join } from "node:path";
import { updateLinks } from "../boundaries/link-update.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import type { Connection } from "../store/connection.js";
import { FileTable } from "../store/file-table.js";
import { copyIndex } from "../store/index-file.js";
import { AskedFiles } from "../store/work/asked-files.js";
import { Backlog } from "../store/work/backlog.js";
import { inScratchFolder } from "../workspace/runtime/scratch.js";
import { earlierTexts } from "../workspace/text.js";
import { allOrNothing } from "./all-or-nothing.js";
import { changeTo, type DiskChange } from "./changes.js";
import { Families } from "./families.js";
import { storeChanges } from "./invalidation.js";
import { ownLanguagesIn } from "./scip/own-languages.js";
import { updateGrams } from "./text-update.js";

export interface Rewinding {
  /** What files held before, by path. One that did not exist has no text. */
  readonly texts: ReadonlyMap<string, string | undefined>;
  /** The other files whose edges are wanted. Any further file keeps its present ones. */
  readonly wanted: readonly string[];
  readonly wantsLinks: boolean;
}

/** Puts the earlier texts into a copy of a current index, and lends that to `read`. Nothing else may run meanwhile. */
export function rewind<Result>(
  root: string,
  index: Connection,
  { texts, wanted, wantsLinks }: Rewinding,
  read: (past: Connection) => Result,
): Promise<Result> {
  return inScratchFolder(async (folder) => {
    const past = await copyIndex(index, join(folder, "past.db"));
    try {
      for (const [path, text = ""] of texts) earlierTexts.set(join(root, path), text);
      past.write(() => {
        new AskedFiles(past).closeAll();
        storeChanges(past, changesBackTo(texts, past));
        for (const { id } of LANGUAGE_SUPPORTS) {
          const backlog = new Backlog(past, id);
          for (const path of wanted) if (backlog.source(path)) backlog.markSeed(path);
        }
      });
      await resolveEdits(root, past);
      const never = (): boolean => false;
      await updateGrams(past, {
        root,
        shouldYield: never,
        isLost: never,
        isResolving: never,
        ended: Promise.resolve(),
      });
      if (wantsLinks) await updateLinks(root, past, never);
      earlierTexts.clear();
      return read(past);
    } finally {
      earlierTexts.clear();
      past.close();
    }
  });
}

function* changesBackTo(texts: Rewinding["texts"], past: Connection): Generator<DiskChange> {
  const [files, ownLanguageOf] = [new FileTable(past), ownLanguagesIn(past)];
  for (const [path, text] of texts) {
    const before = files.at(path);
    if (text !== undefined) yield changeTo({ path, text, stamp: "" }, before, ownLanguageOf);
    else if (before) yield { type: "remove", before };
  }
}

/** Resolves the files that count as edited, and leaves their ripples. */
async function resolveEdits(root: string, past: Connection): Promise<void> {
  const families = new Families(root, () => {});
  const ignore = (): void => {};
  try {
    await allOrNothing(
      LANGUAGE_SUPPORTS.map(async (support) => {
        const backlog = new Backlog(past, support.id);
        const shouldYield = (): boolean => backlog.editCount() === 0;
        if (shouldYield()) return;
        await families.update(past, support, { shouldYield, onCommit: ignore, onDrift: ignore, onEnd: ignore });
      }),
    );
  } finally {
    families.sessions.closeAll();
  }
}
