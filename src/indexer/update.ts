// What one update of the index is told, and what it tells.

export type Progress =
  | { readonly stage: "waiting" | "linking" }
  | { readonly stage: "reading" | "parsing" | "resolving"; readonly done: number; readonly total: number };

export interface IndexerObserver {
  onProgress?(progress: Progress): void;
  /** What was found on the disk is now stored as work. */
  onSwept?(): void;
  onIncident?(message: string): void;
}

export interface UpdateOptions {
  /** How long to wait for another writer before giving up. */
  readonly patienceMs?: number;
  /** Whether to try again the files that defeated an engine. */
  readonly retryFailures?: boolean;
  /** Set for work that nobody waits for. It goes on only with an index that is there, so a removed one stays so. */
  readonly isInBackground?: boolean;
  /** Set if no other update will follow. An engine then ends with its family's work, and frees its memory. */
  readonly isLast?: boolean;
}

export interface UpdateReport {
  /** False if it was stopped, or another writer was still at work when patience ran out. */
  finished: boolean;
  /** Whether this process was the writer for a while. */
  hasWritten: boolean;
  /** Files created, changed or deleted since the last update. */
  changed: number;
  /** Source files whose edges were worked out. */
  resolved: number;
  /** The time that the links across boundaries took. */
  linkingMs: number;
  /** Why SCIP indexes could not be read. The rest of the graph is current all the same. */
  problems: readonly string[];
}
