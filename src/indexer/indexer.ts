import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { updateLinks } from "../boundaries/link-update.js";
import type { LanguageSession } from "../languages/hosting/session.js";
import type { LanguageSupport } from "../languages/language.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import { AskedFiles } from "../store/asked-files.js";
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
import { type DiskChange, inspect, type Suspect } from "./changes.js";
import { takeTurns } from "./family-turns.js";
import { FamilyUpdate } from "./family-update.js";
import { useIdleTime } from "./idle-work.js";
import { advanceEpoch, invalidateLayouts, storeChanges } from "./invalidation.js";
import { likelyEdits } from "./likely-edits.js";
import { moveIndex, seedIndex } from "./seed.js";
import { Sessions } from "./sessions.js";
import { Suspects } from "./suspects.js";
import { Views } from "./views.js";

const SCAN_CHUNK_FILES = 400;
const MAX_DAMAGE_RETRIES = 3;
const OUTAGE_RETRY_MS = 10_000;
const KEPT_INCIDENTS = 5;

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
}

/**
 * Brings the index up to date with the disk. A full build is an update of an empty index. The writer's lock is held
 * only while there is work, so any number of processes can share an index and none of them is special.
 */
export class Indexer {
  private connection: Connection | undefined;
  private readonly suspects: Suspects;
  private readonly sessions: Sessions;
  private readonly views = new Views();
  /** A host takes one request at a time. */
  private readonly warming = new Map<LanguageSupport, Promise<unknown>>();
  /** By family, this process's engine stamp when it last matched the stored one. */
  private readonly agreedEngines = new Map<string, string>();
  private replacement: { readonly of: string | undefined } | undefined;
  private lastRetryAt = Number.NEGATIVE_INFINITY;
  private isClosed = false;

  constructor(
    private readonly location: Location,
    private readonly observer: IndexerObserver = {},
  ) {
    assertOursToReplace(location.db);
    this.suspects = new Suspects(location, () => this.lastingIndex);
    this.sessions = new Sessions(location.root, (files) => observer.onProgress?.({ stage: "parsing", ...files }));
  }

  get tree(): FileTree | undefined {
    return this.suspects.tree;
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
    if (!index || !this.suspects.isEmpty || this.replacement || this.hasMoved(index)) return "edits";
    return this.staleLayouts(index).length > 0 ? "edits" : backlogLevel(index);
  }

  /** Whether every change that this process knows of is stored as work, and that is more than so many files. */
  hasStoredMoreThan(files: number): boolean {
    const index = this.lastingIndex;
    if (!index?.meta("scanned")) return false;
    const isStored = this.suspects.isEmpty && !this.hasMoved(index);
    return isStored && hasMoreDirtyThan(index, files);
  }

  get hasOutage(): boolean {
    const { index } = this;
    return index !== undefined && LANGUAGE_SUPPORTS.some(({ id }) => new Backlog(index, id).outage !== undefined);
  }

  notice(path: string): void {
    this.suspects.notice(path);
  }

  noticeEverything(): void {
    this.suspects.noticeEverything();
  }

  /** Has the next update start from nothing. With an identity, only if that file is still the index by then. */
  discard(identity?: string): void {
    this.replacement = { of: identity };
  }

  /** Only one update may run at a time. It also takes in whatever is noticed while it runs. */
  async update(options: UpdateOptions = {}): Promise<UpdateReport> {
    const report = { finished: false, hasWritten: false, changed: 0, resolved: 0, linkingMs: 0 };
    for (let attempt = 1; ; attempt++) {
      try {
        await this.settle(options, report);
        return report;
      } catch (error) {
        this.noticeEverything();
        this.suspects.outstanding = [];
        if (!isDamage(error) || attempt > MAX_DAMAGE_RETRIES) throw explainFailure(this.location.db, error);
        this.discard(this.connection?.identity);
      }
    }
  }

  /** Loads the engines of a current index, so that the first edit need not wait for them. */
  warmEngines(): void {
    const index = this.lastingIndex;
    if (!index || backlogLevel(index) !== "none") return;
    for (const { support, path } of likelyEdits(index)) {
      const session = this.mainSession(index, support);
      const backlog = new Backlog(index, support.id);
      session.see(this.views.of(index, support), backlog.layout?.generation ?? 0, () =>
        backlog.keys.currentlyProvided(),
      );
      // Whatever fails here fails again in the update that needs it, which reports it.
      this.warming.set(
        support,
        session.analyze([path], { milliseconds: 0, nextProjects: [] }).catch(() => undefined),
      );
    }
  }

  /** Ends the running update early. What is left of it is stored. */
  stop(): void {
    this.isClosed = true;
    this.releaseEngines();
  }

  releaseEngines(): void {
    this.sessions.closeAll();
  }

  close(): void {
    this.stop();
    this.dropConnection();
  }

  /** The index, unless it is about to be replaced: it may then be too damaged to read. */
  private get lastingIndex(): Connection | undefined {
    const { index, replacement } = this;
    return replacement && (replacement.of === undefined || replacement.of === index?.identity) ? undefined : index;
  }

  /** Whether the index was copied from another folder, as a seed or from a cache. */
  private hasMoved(index: Connection): boolean {
    return index.meta("root") !== this.location.root;
  }

  private async settle(
    { patienceMs = Number.POSITIVE_INFINITY, retryFailures = false, isInBackground = false }: UpdateOptions,
    report: UpdateReport,
  ): Promise<void> {
    const deadline = performance.now() + patienceMs;
    let mustRetry = this.wantsRetry(retryFailures);
    while (!this.isClosed) {
      const started = performance.now();
      await this.suspects.scan();
      if (this.level === "none" && !mustRetry) {
        report.finished = true;
        return;
      }
      if (isInBackground && !this.lastingIndex) return;
      prepareIndexFolder(this.location.db);
      const lock = WriterLock.tryAcquire(this.location.db);
      if (lock) {
        report.hasWritten = true;
        try {
          await this.write(lock, mustRetry, report);
        } finally {
          lock.release();
        }
        mustRetry = false;
        continue;
      }
      this.suspects.forgetWhatOthersStored();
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

  private async write(lock: WriterLock, mustRetry: boolean, report: UpdateReport): Promise<void> {
    const index = await this.indexForWriting();
    const isLost = (): boolean =>
      this.isClosed ||
      this.connection !== index ||
      !lock.isHeld() ||
      !index.isCurrent() ||
      this.replacement !== undefined;
    if (this.hasMoved(index)) {
      for (const support of index.write(() => moveIndex(index, this.location.root)))
        this.sessions.main(support).warmUp();
    }
    if (mustRetry) this.retry(index);
    const resolvedBefore = report.resolved;
    do {
      // Another writer may have stored these changes while we waited for the lock, so they are looked at again.
      for (const { path } of this.suspects.outstanding) this.notice(path);
      await this.suspects.scan();
      if (isLost()) return;
      if (!index.meta("scanned"))
        this.sessions.warmUpFor(
          this.suspects.outstanding.flatMap(({ path, entry }) => (entry && !entry.skipped ? path : [])),
        );
      report.changed += await this.storeOutstanding(index, isLost);
      this.observer.onSwept?.();
      const shouldYield = (): boolean => this.suspects.hasNotices || isLost();
      const resolving = this.updateFamilies(index, isLost, report);
      const meanwhile = useIdleTime(index, {
        root: this.location.root,
        resolving,
        shouldYield: (isResolving) => this.hasFoundChanges || (!isResolving && this.suspects.hasNotices),
        isLost,
        onDrift: (paths) => this.readAgain(index, paths),
      });
      await allOrNothing([resolving, meanwhile]);
      if (!shouldYield() && fileBacklogLevel(index) === "none" && new FileTable(index).areAllRead) {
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
    const [index, maySeed] = [this.lastingIndex, this.replacement === undefined];
    this.replacement = undefined;
    if (index) return index;
    this.dropConnection();
    const seeded = maySeed ? await seedIndex(this.location, this.suspects.outstanding) : undefined;
    const created = seeded ?? (await createIndex(this.location.db));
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
    const suspects = this.suspects.outstanding;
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
    this.suspects.outstanding = [];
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

  /** Without a watcher every query asks for a sweep. Most find nothing, and the engines need not stop for those. */
  private get hasFoundChanges(): boolean {
    const { suspects } = this;
    return (suspects.hasNotices && !suspects.needsSweep) || suspects.outstanding.length > 0;
  }

  private updateFamilies(index: Connection, isLost: () => boolean, report: UpdateReport): Promise<void> {
    const { suspects } = this;
    const shouldYield = (): boolean => this.hasFoundChanges || isLost();
    return takeTurns({
      update: (support) => this.updateFamily(index, support, shouldYield, isLost, report),
      asked: () => new AskedFiles(index).families(),
      meanwhile: async () => {
        if (!suspects.needsSweep) return;
        await suspects.scan();
        this.observer.onSwept?.();
      },
      shouldYield,
      isLost,
    });
  }

  private async updateFamily(
    index: Connection,
    support: LanguageSupport,
    shouldYield: () => boolean,
    isLost: () => boolean,
    report: UpdateReport,
  ): Promise<void> {
    const incidents: string[] = [];
    await new FamilyUpdate(index, support, {
      root: this.location.root,
      engineStamp: () => support.engineStamp(this.location.root),
      view: () => this.views.of(index, support),
      session: async () => {
        await this.warming.get(support);
        return this.mainSession(index, support);
      },
      helper: () => this.sessions.helper(support),
      shouldYield,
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

  private mainSession(index: Connection, support: LanguageSupport): LanguageSession {
    if (index.meta("writer") !== process.pid) index.setMeta("writer", process.pid);
    return this.sessions.main(support);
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
