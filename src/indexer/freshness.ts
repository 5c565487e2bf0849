import type { Connection } from "../store/connection.js";
import { hasMoreDirtyThan, hasMoreSlowFilesThan } from "../store/work/backlog.js";

/** How long a query waits for the changed files themselves, and then for the files that they affect. */
export const WAIT_FOR_EDITS_MS = 10_000;
export const WAIT_FOR_RIPPLES_MS = 1000;
/** How long it waits for a slow engine, once the name rules have read the files that it needs. */
export const WAIT_FOR_SLOW_ENGINE_MS = 1500;
/** With fewer files waiting, the whole answer comes about as soon as a part of it would. */
const MANY_WAITING_FILES = 500;
export const MANY_SLOW_FILES = 12;

export const hasMuchSlowWork = (index: Connection): boolean => hasMoreSlowFilesThan(index, MANY_SLOW_FILES);
export const hasMuchWork = (index: Connection): boolean =>
  hasMoreDirtyThan(index, MANY_WAITING_FILES) || hasMuchSlowWork(index);

/** How far the index can be trusted for a query that is about to run. */
export interface Freshness {
  readonly indexing: boolean;
  readonly notes: readonly string[];
  /** Set if the files that hold the name which was asked about are resolved, though others are not. */
  readonly holdsSubject?: boolean;
}

/** Whatever keeps an index current for the queries of one process. */
export interface IndexKeeper {
  readonly hasOwnThread?: boolean;
  /**
   * Waits, within bounds, until the index holds every write made before the call. It calls `onLongWait` once those
   * writes are stored as work, if that is so much that a question does better to have its own files resolved first.
   */
  refresh(signal?: AbortSignal, onLongWait?: () => void): Promise<Freshness>;
  /** Reports that the index with this identity is damaged, so that the next refresh replaces it. */
  discard(identity: string): void;
}
