import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageSupport } from "../languages/language.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";

/** Each takes a core or more, and its engine's memory. */
const FAMILIES_AT_ONCE = 2;
const POLLING_MS = 15;

export interface Turns {
  update(support: LanguageSupport): Promise<void>;
  /** The families in which an open question waits for files. They do not wait for their turn. */
  asked(): readonly string[];
  /** Called now and then while the families work. */
  meanwhile(): Promise<void>;
  shouldYield(): boolean;
  isLost(): boolean;
}

/** Updates every family once. A failure waits for the rest, so that no work outlives the writer's lock. */
export async function takeTurns(turns: Turns): Promise<void> {
  const waiting = new Set<LanguageSupport>(LANGUAGE_SUPPORTS);
  const running = new Map<LanguageSupport, Promise<unknown>>();
  const failures: unknown[] = [];
  const fail = (error: unknown): void => {
    failures.push(error);
    waiting.clear();
  };
  const begin = (support: LanguageSupport): void => {
    waiting.delete(support);
    const work = turns.update(support).catch(fail);
    running.set(
      support,
      work.then(() => running.delete(support)),
    );
  };
  while (running.size > 0 || (waiting.size > 0 && !turns.isLost())) {
    for (const support of waiting) if (running.size < FAMILIES_AT_ONCE && !turns.isLost()) begin(support);
    const outcome = await Promise.race([...running.values(), sleep(POLLING_MS, "quiet", { ref: false })]);
    if (outcome !== "quiet" || failures.length > 0 || turns.shouldYield()) continue;
    try {
      const asked = turns.asked();
      for (const support of LANGUAGE_SUPPORTS) if (asked.includes(support.id) && !running.has(support)) begin(support);
      await turns.meanwhile();
    } catch (error) {
      fail(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
