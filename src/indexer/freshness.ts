/** How long a query waits for the changed files themselves, and then for the files that they affect. */
export const WAIT_FOR_EDITS_MS = 10_000;
export const WAIT_FOR_RIPPLES_MS = 1000;

/** How far the index can be trusted for a query that is about to run. */
export interface Freshness {
  readonly indexing: boolean;
  readonly notes: readonly string[];
}

/** Whatever keeps an index current for the queries of one process. */
export interface IndexKeeper {
  readonly hasOwnThread?: boolean;
  /** Waits, within bounds, until the index holds every write made before the call. */
  refresh(signal?: AbortSignal): Promise<Freshness>;
  /** Reports that the index with this identity is damaged, so that the next refresh replaces it. */
  discard(identity: string): void;
}
