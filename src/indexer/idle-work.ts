import { setImmediate as nextTurn } from "node:timers/promises";
import { prepareLinks } from "../boundaries/link-update.js";
import type { Connection } from "../store/connection.js";
import { hasMoreDirtyThan } from "../store/work/backlog.js";
import { updateGrams, updateWords } from "./text-update.js";

export interface IdleControl {
  readonly root: string;
  /** Settles when the engines are done. */
  readonly resolving: Promise<void>;
  shouldYield(isResolving: boolean): boolean;
  isLost(): boolean;
  /** For files that were found to differ from what the index holds. */
  onDrift(paths: readonly string[]): void;
}

/** Does what the graph does not wait for: while the engines work, and the rest after them. */
export async function useIdleTime(index: Connection, control: IdleControl): Promise<void> {
  const { root, isLost } = control;
  let isResolving = true;
  const ended = Promise.allSettled([control.resolving]).then(() => {
    isResolving = false;
  });
  const shouldYield = (): boolean => control.shouldYield(isResolving) || isLost();
  const texts = { root, shouldYield, isLost, isResolving: () => isResolving, ended };
  await nextTurn();
  control.onDrift(await updateGrams(index, texts));
  const isIdle = (): boolean => !shouldYield() && hasMoreDirtyThan(index, 0);
  if (isIdle()) await prepareLinks(root, index, isIdle);
  control.onDrift(await updateWords(index, texts));
}
