import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { prepareLinks, updateLinks } from "../boundaries/link-update.js";
import type { LanguageSupport } from "../languages/language.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import {
  Backlog,
  type BacklogLevel,
  backlogLevel,
  dirtyCount,
  fileBacklogLevel,
  hasMoreDirtyThan,
} from "../store/backlog.js";
import { type Connection, isDamage } from "../store/connection.js";
import { FactWriter } from "../store/fact-writer.js";
import { FileTable } from "../store/file-table.js";
import { explainFailure } from "../store/index-failure.js";
import { assertOursToReplace, createIndex, openIndex, prepareIndexFolder } from "../store/index-file.js";
import { WriterLock } from "../store/writer-lock.js";
import type { FileTree } from "../workspace/file-tree.js";
import type { Location } from "../workspace/location.js";
import { hasChanged } from "../workspace/stamps.js";
import { allOrNothing } from "./all-or-nothing.js";
import { altersContent, type DiskChange, inspect, lookAtPaths, openTree, type Suspect, sweep } from "./changes.js";
import { FamilyUpdate } from "./family-update.js";
import { advanceEpoch, invalidateLayouts, storeChanges } from "./invalidation.js";
import { Sessions } from "./sessions.js";
import { updateTexts } from "./text-update.js";
import { Views } from "./views.js";

const SCAN_CHUNK_FILES = 400;
/** Each takes a core or more, and its engine's memory. */
const FAMILIES_AT_ONCE = 2;
const MAX_DAMAGE_RETRIES = 3;
const OUTAGE_RETRY_MS = 10_000;
const KEPT_INCIDENTS = 5;

export type Progress =
  | { readonly stage: "waiting" | "linking" }
  | { readonly stage: "reading" | "parsing" | "resolving"; readonly done: number; readonly total: number };

export interface IndexerObserver {
  onProgress?(progress: Progress): void;
  onIncident?(message: string): void;
}

export interface UpdateOptions {
  /** How long to wait for another writer before giving up. */
  readonly patienceMs?: number;
  /** Whether to try again the files that defeated an engine. */
  readonly retryFailures?: boolean;
}

export interface UpdateReport {
  /** False if another writer was still at work when patience ran out. */
  finished: boolean;
  /** Files created, changed or deleted since the last update. */
  changed: number;
  /** Source files whose edges were worked out. */
  resolved: number;
  /** The time that the links across boundaries took. */
  linkingMs: number;
}

/**
 * Brings the index up to date with the disk. A full build is an update of an empty index. The writer's lock is held
 * only while there is work, so any number of processes can share an index and none of them is special.
 */
export class Indexer {
  private connection: Connection | undefined;
  private currentTree: FileTree | undefined;
  private readonly sessions: Sessions;
  private readonly views = new Views();
  /** By family, this process's engine stamp when it last matched the stored one. */
  private readonly agreedEngines = new Map<string, string>();
  /** What has to be looked at before the index can be called current. */
  private noticed: Set<string> | "everything" = "everything";
  /** What was looked at and found different, but is not stored yet. */
  private outstanding: readonly Suspect[] = [];
  private isScanning = false;
  private replacement: { readonly of: string | undefined } | undefined;
  private lastRetryAt = Number.NEGATIVE_INFINITY;
  private isClosed = false;

  constructor(
    private readonly location: Location,
    private readonly observer: IndexerObserver = {},
  ) {
    assertOursToReplace(location.db);
    this.sessions = new Sessions(location.root, (files) => observer.onProgress?.({ stage: "parsing", ...files }));
  }

  get tree(): FileTree | undefined {
    return this.currentTree;
  }

  get hasWarmEngine(): boolean {
    return this.sessions.hasAny;
  }

  get index(): Connection | undefined {
    if (this.connection && !this.connection.isCurrent()) this.dropConnection();
    this.connection ??= openIndex(this.location.db);
    return this.connection;
  }

  /** What is left to do, as far as this process has been told of changes. */
  get level(): BacklogLevel {
    const { index } = this;
    if (!index || this.hasNotices || this.isScanning || this.outstanding.length > 0 || this.replacement) return "edits";
    return this.staleLayouts(index).length > 0 ? "edits" : backlogLevel(index);
  }

  get hasOutage(): boolean {
    const { index } = this;
    return index !== undefined && LANGUAGE_SUPPORTS.some(({ id }) => new Backlog(index, id).outage !== undefined);
  }

  notice(path: string): void {
    if (this.noticed !== "everything") this.noticed.add(path);
  }

  noticeEverything(): void {
    this.noticed = "everything";
  }

  /** Has the next update start from nothing. With an identity, only if that file is still the index by then. */
  discard(identity?: string): void {
    this.replacement = { of: identity };
  }

  /** Only one update may run at a time. It also takes in whatever is noticed while it runs. */
  async update(options: UpdateOptions = {}): Promise<UpdateReport> {
    const report = { finished: false, changed: 0, resolved: 0, linkingMs: 0 };
    for (let attempt = 1; ; attempt++) {
      try {
        await this.settle(options, report);
        return report;
      } catch (error) {
        this.noticeEverything();
        this.outstanding = [];
        if (!isDamage(error) || attempt > MAX_DAMAGE_RETRIES) throw explainFailure(this.location.db, error);
        this.discard(this.connection?.identity);
      }
    }
  }

  releaseEngines(): void {
    this.sessions.closeAll();
  }

  close(): void {
    this.isClosed = true;
    this.releaseEngines();
    this.dropConnection();
  }

  /** The index, unless it is about to be replaced: it may then be too damaged to read. */
  private get lastingIndex(): Connection | undefined {
    const { index, replacement } = this;
    return replacement && (replacement.of === undefined || replacement.of === index?.identity) ? undefined : index;
  }

  private get hasNotices(): boolean {
    return this.noticed === "everything" || this.noticed.size > 0;
  }

  private async settle(
    { patienceMs = Number.POSITIVE_INFINITY, retryFailures = false }: UpdateOptions,
    report: UpdateReport,
  ): Promise<void> {
    const deadline = performance.now() + patienceMs;
    let mustRetry = this.wantsRetry(retryFailures);
    while (!this.isClosed) {
      const started = performance.now();
      await this.scan();
      if (this.level === "none" && !mustRetry) {
        report.finished = true;
        return;
      }
      prepareIndexFolder(this.location.db);
      const lock = WriterLock.tryAcquire(this.location.db);
      if (lock) {
        try {
          await this.write(lock, mustRetry, report);
        } finally {
          lock.release();
        }
        mustRetry = false;
        continue;
      }
      this.forgetWhatOthersStored();
      this.observer.onProgress?.({ stage: "waiting" });
      if (performance.now() > deadline) {
        report.finished = this.level === "none";
        return;
      }
      await sleep(Math.max(10, Math.min(250, 3 * (performance.now() - started))));
    }
  }

  private wantsRetry(evenSingleFiles: boolean): boolean {
    const index = this.lastingIndex;
    if (!index) return false;
    if (this.hasOutage) return evenSingleFiles || performance.now() - this.lastRetryAt > OUTAGE_RETRY_MS;
    return evenSingleFiles && LANGUAGE_SUPPORTS.some((support) => this.mayMend(new Backlog(index, support.id)));
  }

  /** Whether a retry may help. A broken engine can be repaired without any change to its program's stamp. */
  private mayMend(backlog: Backlog): boolean {
    return backlog.hasFailures() || backlog.layout?.engine?.isBroken === true;
  }

  /** Looks at the noticed paths on the disk, and keeps those that may differ from the index as `outstanding`. */
  private async scan(): Promise<void> {
    const { root } = this.location;
    const index = this.lastingIndex;
    if (!this.hasNotices) return;
    const files = index && new FileTable(index);
    const paths =
      this.noticed === "everything"
        ? undefined
        : new Set([...this.noticed, ...this.outstanding.map(({ path }) => path)]);
    this.noticed = new Set();
    this.isScanning = true;
    try {
      let suspects = paths && files && this.currentTree && lookAtPaths(root, this.currentTree, files, paths);
      if (!suspects) {
        this.currentTree = await openTree(this.location);
        const current = this.lastingIndex;
        suspects = sweep(root, this.currentTree, current && new FileTable(current));
      }
      this.outstanding = suspects;
    } finally {
      this.isScanning = false;
    }
  }

  private forgetWhatOthersStored(): void {
    const index = this.lastingIndex;
    if (!index) return;
    const files = new FileTable(index);
    const first = this.outstanding.findIndex((suspect) =>
      altersContent(inspect(this.location.root, suspect, files.at(suspect.path))),
    );
    this.outstanding = first < 0 ? [] : this.outstanding.slice(first);
  }

  private async write(lock: WriterLock, mustRetry: boolean, report: UpdateReport): Promise<void> {
    const index = await this.indexForWriting();
    const isLost = (): boolean =>
      this.isClosed ||
      this.connection !== index ||
      !lock.isHeld() ||
      !index.isCurrent() ||
      this.replacement !== undefined;
    if (mustRetry) this.retry(index);
    const resolvedBefore = report.resolved;
    do {
      // Another writer may have stored these changes while we waited for the lock, so they are looked at again.
      for (const { path } of this.outstanding) this.notice(path);
      await this.scan();
      if (isLost()) return;
      if (!index.meta("scanned"))
        this.sessions.warmUpFor(this.outstanding.flatMap(({ path, entry }) => (entry && !entry.skipped ? path : [])));
      report.changed += await this.storeOutstanding(index, isLost);
      const shouldYield = (): boolean => this.hasNotices || isLost();
      await allOrNothing([this.updateFamilies(index, isLost, report), this.useIdleTime(index, shouldYield)]);
      if (!shouldYield() && fileBacklogLevel(index) === "none") {
        const started = performance.now();
        this.observer.onProgress?.({ stage: "linking" });
        this.readAgain(index, await updateLinks(this.location.root, index, shouldYield));
        report.linkingMs += performance.now() - started;
      }
    } while (!isLost() && this.level !== "none");
    if (isLost()) return;
    index.write(() => new FactWriter(index).sweep());
    if (report.resolved - resolvedBefore > 200) index.checkpoint();
  }

  private async indexForWriting(): Promise<Connection> {
    const index = this.lastingIndex;
    this.replacement = undefined;
    if (index) return index;
    this.dropConnection();
    const created = await createIndex(this.location.db);
    // A query may have opened the index meanwhile.
    this.dropConnection();
    this.connection = created;
    return created;
  }

  private retry(index: Connection): void {
    this.lastRetryAt = performance.now();
    this.releaseEngines();
    index.write(() => {
      advanceEpoch(index);
      for (const { id } of LANGUAGE_SUPPORTS) {
        const backlog = new Backlog(index, id);
        if (backlog.outage !== undefined || this.mayMend(backlog)) backlog.retryFailures();
      }
    });
  }

  private async storeOutstanding(index: Connection, isLost: () => boolean): Promise<number> {
    const { root } = this.location;
    const files = new FileTable(index);
    const suspects = this.outstanding;
    function* changesIn(chunk: readonly Suspect[]): Generator<DiskChange> {
      for (const suspect of chunk) yield inspect(root, suspect, files.at(suspect.path));
    }
    let changed = 0;
    for (let done = 0; done < suspects.length; done += SCAN_CHUNK_FILES) {
      if (done > 0) await nextTurn();
      if (isLost()) return changed;
      changed += index.write(() => storeChanges(index, changesIn(suspects.slice(done, done + SCAN_CHUNK_FILES))));
      this.observer.onProgress?.({
        stage: "reading",
        done: Math.min(suspects.length, done + SCAN_CHUNK_FILES),
        total: suspects.length,
      });
    }
    this.outstanding = [];
    index.write(() => {
      if (!index.meta("scanned")) index.setMeta("scanned", true);
      invalidateLayouts(index, this.staleLayouts(index));
    });
    return changed;
  }

  /** The families whose layout rests on something that has changed outside the index. */
  private staleLayouts(index: Connection): Backlog[] {
    return LANGUAGE_SUPPORTS.flatMap((support) => {
      const backlog = new Backlog(index, support.id);
      const { layout } = backlog;
      if (!layout || layout.pending || backlog.outage !== undefined) return [];
      // Two servers with different engines on their PATH must not take turns at rebuilding.
      const stamp = support.engineStamp(this.location.root);
      if (layout.engineStamp === stamp) this.agreedEngines.set(support.id, stamp);
      const isCurrent = this.agreedEngines.get(support.id) === stamp && !hasChanged(layout.inputs);
      return isCurrent ? [] : [backlog];
    });
  }

  private async updateFamilies(index: Connection, isLost: () => boolean, report: UpdateReport): Promise<void> {
    const waiting = [...LANGUAGE_SUPPORTS];
    const work = async (): Promise<void> => {
      for (let next = waiting.shift(); next && !isLost(); next = waiting.shift())
        await this.updateFamily(index, next, isLost, report);
    };
    await allOrNothing(Array.from({ length: FAMILIES_AT_ONCE }, work));
  }

  /** Does, while the engines work, what does not need their answers. */
  private async useIdleTime(index: Connection, shouldYield: () => boolean): Promise<void> {
    const { root } = this.location;
    await nextTurn();
    this.readAgain(index, await updateTexts(root, index, shouldYield));
    const isIdle = (): boolean => !shouldYield() && hasMoreDirtyThan(index, 0);
    if (isIdle()) await prepareLinks(root, index, isIdle);
  }

  private async updateFamily(
    index: Connection,
    support: LanguageSupport,
    isLost: () => boolean,
    report: UpdateReport,
  ): Promise<void> {
    const incidents: string[] = [];
    await new FamilyUpdate(index, support, {
      root: this.location.root,
      engineStamp: () => support.engineStamp(this.location.root),
      view: () => this.views.of(index, support),
      session: () => {
        if (index.meta("writer") !== process.pid) index.setMeta("writer", process.pid);
        return this.sessions.main(support);
      },
      helper: () => this.sessions.helper(support),
      shouldYield: () => this.hasNotices || isLost(),
      onDrift: (path) => this.notice(path),
      onCommit: (resolved) => {
        report.resolved += resolved;
        const total = report.resolved + dirtyCount(index);
        this.observer.onProgress?.({ stage: "resolving", done: report.resolved, total });
      },
    })
      .run()
      .finally(() => incidents.push(...this.sessions.finish(support)));
    for (const message of incidents) this.observer.onIncident?.(message);
    if (incidents.length > 0 && !isLost())
      index.setMeta("incidents", [...(index.meta("incidents") ?? []), ...incidents].slice(-KEPT_INCIDENTS));
  }

  /** For files that were found to differ from what the index holds. */
  private readAgain(index: Connection, drifted: readonly string[]): void {
    for (const path of drifted) {
      new FileTable(index).distrust(path);
      this.notice(path);
    }
  }

  private dropConnection(): void {
    this.connection?.close();
    this.connection = undefined;
    this.noticeEverything();
  }
}
