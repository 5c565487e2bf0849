// Has the files that one question needs resolved ahead of a large backlog, so that its answer need not wait for all.

import { setTimeout as sleep } from "node:timers/promises";
import {
  type Freshness,
  hasMuchSlowWork,
  hasMuchWork,
  type IndexKeeper,
  WAIT_FOR_EDITS_MS,
  WAIT_FOR_RIPPLES_MS,
  WAIT_FOR_SLOW_ENGINE_MS,
} from "../indexer/freshness.js";
import { QueryContext } from "../query/context.js";
import { firstNeedsOf, furtherNeedsOf, type Needs, type Subject } from "../query/needs.js";
import type { Connection } from "../store/connection.js";
import { AskedFiles } from "../store/work/asked-files.js";
import { isOnlySlowWorkLeft } from "../store/work/backlog.js";
import { fileHoldsAny } from "../workspace/word-search.js";

const POLLING_MS = 8;

interface KeptGraph {
  readonly root: string;
  readonly keeper: IndexKeeper;
  open(): Connection;
}

/** A refresh that, behind a large backlog, ends as soon as the subject's own files are resolved. */
export async function refreshFor(
  subject: Subject | undefined,
  { root, keeper, open }: KeptGraph,
  signal: AbortSignal | undefined,
): Promise<Freshness> {
  if (signal?.aborted) return keeper.refresh(signal);
  const over = new AbortController();
  const stop = (): void => over.abort();
  const ask = async (): Promise<boolean> => {
    const outcome = subject && (await resolveFirst(root, open(), subject, over.signal));
    if (!outcome) await untilOnlySlowWorkIsLeft(open, over.signal);
    if (outcome ? hasMuchWork(open()) : hasMuchSlowWork(open())) stop();
    return outcome === "resolved";
  };
  let asking: Promise<boolean> | undefined;
  signal?.addEventListener("abort", stop);
  try {
    const freshness = await keeper.refresh(over.signal, () => {
      // The query meets a bad subject or a damaged index too, and reports or mends it.
      asking ??= ask().catch(() => false);
    });
    if (!subject || !asking || !freshness.indexing) return freshness;
    // A refresh does not wait for a wide ripple, but the subject's part of it is worth a moment.
    const patience = hasMuchSlowWork(open()) ? WAIT_FOR_SLOW_ENGINE_MS : WAIT_FOR_RIPPLES_MS;
    const holdsSubject = await Promise.race([asking, sleep(patience, false, { ref: false })]);
    return { ...freshness, holdsSubject };
  } finally {
    stop();
    signal?.removeEventListener("abort", stop);
    await asking;
  }
}

/** A slow engine takes minutes, and the name rules' answer serves meanwhile. */
async function untilOnlySlowWorkIsLeft(open: () => Connection, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && !isOnlySlowWorkLeft(open())) await sleep(POLLING_MS);
}

/**
 * Says how far the files that the subject needs have come: all are `resolved`, or some wait for a slow engine and have
 * `earlier facts`. Each round may show further names for it.
 */
async function resolveFirst(
  root: string,
  index: Connection,
  subject: Subject,
  signal: AbortSignal,
): Promise<"resolved" | "earlier facts" | undefined> {
  const asked = new AskedFiles(index);
  // The fraction keeps two questions of one millisecond apart.
  const until = Date.now() + WAIT_FOR_EDITS_MS + Math.random();
  const searched = new Set<string>();
  const read = <Result>(work: (context: QueryContext) => Result): Result =>
    index.read(() => work(new QueryContext(root, index)));
  const staleFilesOf = ({ paths, words }: Needs): string[] => {
    const fresh = [...new Set(words)].filter((word) => !searched.has(word));
    for (const word of fresh) searched.add(word);
    const likely = read(({ catalog }) => fresh.flatMap((word) => catalog.filesThatMayHold(word)));
    const holders = asked.staleAmong(likely.map(({ path }) => path)).filter((path) => fileHoldsAny(root, path, fresh));
    return [...asked.staleAmong(paths), ...holders];
  };
  let needs = read((context) => firstNeedsOf(context, subject));
  if (!needs) return undefined;
  let patientUntil: number | undefined;
  try {
    // An engine that has just started would load some other project while the files are searched.
    if (asked.isNothingResolved) asked.add(until, []);
    for (let round = 0; needs; round++) {
      const stale = staleFilesOf(needs);
      if (stale.length > 0) asked.add(until, stale);
      else if (round > 0) return asked.waitOf(until) === "over" ? "resolved" : "earlier facts";
      for (let wait = asked.waitOf(until); wait !== "over"; wait = asked.waitOf(until)) {
        if (wait === "slow engine") {
          patientUntil ??= Date.now() + WAIT_FOR_SLOW_ENGINE_MS;
          if (Date.now() > patientUntil) break;
        }
        await sleep(POLLING_MS);
        if (signal.aborted || Date.now() > until || !index.isCurrent()) return undefined;
      }
      needs = read((context) => furtherNeedsOf(context, subject));
    }
    return undefined;
  } finally {
    if (index.isCurrent()) asked.close(until);
  }
}
