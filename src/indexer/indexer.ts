import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { updateLinks, warmLinks } from "../boundaries/link-update.js";
import type { LanguageSupport } from "../languages/language.js";
import { Catalog } from "../store/catalog.js";
import { type Connection, isDamage } from "../store/connection.js";
import { FactWriter } from "../store/fact-writer.js";
import { FileTable } from "../store/file-table.js";
import { History } from "../store/history.js";
import { explainFailure } from "../store/index-failure.js";
import { assertOursToReplace, createIndex, openIndex, prepareIndexFolder } from "../store/index-file.js";
import { AskedFiles } from "../store/work/asked-files.js";
import { Backlog, type BacklogLevel, backlogLevel, dirtyCount, isOnlySlowWorkLeft } from "../store/work/backlog.js";
import { WriterLock } from "../store/writer-lock.js";
import type { FileTree } from "../workspace/files/file-tree.js";
import type { Location } from "../workspace/location.js";
import { allOrNothing } from "./all-or-nothing.js";
import { type DiskChange, inspect, type Suspect } from "./changes.js";
import { Families, type FamilyWork, hasOutage } from "./families.js";
import { takeTurns } from "./family-turns.js";
import { hasMuchSlowWork } from "./freshness.js";
import { useIdleTime } from "./idle-work.js";
import { invalidateLayouts, storeChanges } from "./invalidation.js";
import { likelyEdits } from "./likely-edits.js";
import { importIndexes, outdatedIndexes } from "./scip/imports.js";
import { ownLanguagesIn } from "./scip/own-languages.js";
import { moveIndex, seedIndex } from "./seed.js";
import { Suspects } from "./suspects.js";
import type { IndexerObserver, UpdateOptions, UpdateReport } from "./update.js";

const SCAN_CHUNK_FILES = 400;
const MAX_DAMAGE_RETRIES = 3;
const QUESTION_DELAY_MS = 250;
const KEPT_INCIDENTS = 5;

/**
 * Brings the index up to date with the disk. A full build is an update of an empty index. The writer's lock is held
 * only while there is work, so any number of processes can share an index and none of them is special.
 */
export class Indexer {
  private connection: Connection | undefined;
  private readonly suspects: Suspects;
  private readonly families: Families;
  private replacement: { readonly of: string | undefined } | undefined;
  private isClosed = false;
  private isLastUpdate = false;

  constructor(
    private readonly location: Location,
    private readonly observer: IndexerObserver = {},
  ) {
    assertOursToReplace(location.db);
    this.suspects = new Suspects(location, () => this.lastingIndex);
    this.families = new Families(location.root, (files) => observer.onProgress?.({ stage: "parsing", ...files }));
  }

  get tree(): FileTree | undefined {
    return this.suspects.tree;
  }

  get hasWarmEngine(): boolean {
    return this.families.sessions.hasAny;
  }

  get index(): Connection | undefined {
    if (this.connection && !this.connection.isCurrent()) this.dropConnection();
    this.connection ??= openIndex(this.location.db);
    return this.connection;
  }

  /** What is left to do, as far as this process has been told of changes. */
  get level(): BacklogLevel {
    const { index } = this;
    if (
      !index ||
      !this.suspects.isEmpty ||
      this.replacement ||
      this.hasMoved(index) ||
      this.suspects.hasOtherRepositories(index) ||
      outdatedIndexes(this.location.root, index, this.tree?.scipIndexes ?? []).length > 0
    )
      return "edits";
    return this.families.staleLayouts(index).length > 0 ? "edits" : backlogLevel(index);
  }

  /** Whether every change that this process knows of is stored as work, and that is much. */
  hasStored(isMuch: (index: Connection) => boolean): boolean {
    const index = this.lastingIndex;
    if (!index?.meta("scanned")) return false;
    const isStored = this.suspects.isEmpty && !this.hasMoved(index);
    return isStored && isMuch(index);
  }

  /** At the start of a first build, keeps the engines from loading some other project before a question is stored. */
  expectQuestion(): void {
    const asked = this.lastingIndex && new AskedFiles(this.lastingIndex);
    if (asked?.isNothingResolved && !asked.hasOpenQuestion) asked.add(Date.now() + QUESTION_DELAY_MS, []);
  }

  get hasOutage(): boolean {
    const { index } = this;
    return index !== undefined && hasOutage(index);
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
    const report: UpdateReport = {
      finished: false,
      hasWritten: false,
      changed: 0,
      resolved: 0,
      linkingMs: 0,
      problems: [],
    };
    this.isLastUpdate = options.isLast ?? false;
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
    const likely = likelyEdits(index);
    for (const { support, path } of likely) this.families.warm(index, support, path);
    const isIdle = (): boolean => !this.isClosed && this.connection === index && !this.suspects.hasNotices;
    const paths = likely.map(({ path }) => path);
    // An update meets the same failure, and reports it.
    warmLinks(this.location.root, index, paths, isIdle).catch(() => undefined);
  }

  /** Ends the running update early. What is left of it is stored. */
  stop(): void {
    this.isClosed = true;
    this.releaseEngines();
  }

  releaseEngines(): void {
    this.families.sessions.closeAll();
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
    const before = this.lastingIndex;
    let mustRetry = before !== undefined && this.families.wantsRetry(before, retryFailures);
    while (!this.isClosed) {
      const started = performance.now();
      await this.suspects.scan();
      if (this.level === "none" && !mustRetry) {
        report.finished = true;
        report.problems = this.index ? new Catalog(this.index).scipProblems() : [];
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
        this.families.sessions.main(support).warmUp();
    }
    if (mustRetry) this.families.retry(index);
    const resolvedBefore = report.resolved;
    do {
      // Another writer may have stored these changes while we waited for the lock, so they are looked at again.
      if (index.meta("epoch") !== undefined) for (const { path } of this.suspects.outstanding) this.notice(path);
      await this.suspects.scan();
      if (isLost()) return;
      for (const path of importIndexes(this.location.root, index, this.tree?.scipIndexes ?? [])) this.notice(path);
      if (!index.meta("scanned"))
        this.families.sessions.warmUpFor(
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
      if (!shouldYield() && isOnlySlowWorkLeft(index) && new FileTable(index).areAllRead) {
        const started = performance.now();
        this.observer.onProgress?.({ stage: "linking" });
        this.readAgain(index, await updateLinks(this.location.root, index, shouldYield));
        report.linkingMs += performance.now() - started;
      }
    } while (!isLost() && this.level !== "none");
    if (isLost()) return;
    index.write(() => {
      new FactWriter(index).sweep();
      new History(index).forgetOldest();
    });
    if (report.resolved - resolvedBefore > 200) index.checkpoint();
  }

  private async indexForWriting(): Promise<Connection> {
    const [index, maySeed] = [this.lastingIndex, this.replacement === undefined];
    this.replacement = undefined;
    if (index) return index;
    this.replaceConnection(undefined);
    const seeded = maySeed ? await seedIndex(this.location, this.suspects.outstanding) : undefined;
    const created = seeded ?? (await createIndex(this.location.db));
    // A query may have opened the index meanwhile.
    this.replaceConnection(created);
    if (seeded || !this.suspects.isWholeDisk) this.noticeEverything();
    return created;
  }

  private async storeOutstanding(index: Connection, isLost: () => boolean): Promise<number> {
    const { root } = this.location;
    const files = new FileTable(index);
    const suspects = this.suspects.outstanding;
    const ownLanguageOf = ownLanguagesIn(index);
    function* changesIn(chunk: readonly Suspect[]): Generator<DiskChange> {
      for (const suspect of chunk) yield inspect(root, suspect, files.at(suspect.path), ownLanguageOf);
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
      this.suspects.storeRepositories(index);
      invalidateLayouts(index, this.families.staleLayouts(index));
    });
    return changed;
  }

  /** Without a watcher every query asks for a sweep. Most find nothing, and the engines need not stop for those. */
  private get hasFoundChanges(): boolean {
    const { suspects } = this;
    return (suspects.hasNotices && !suspects.needsSweep) || suspects.outstanding.length > 0;
  }

  private updateFamilies(index: Connection, isLost: () => boolean, report: UpdateReport): Promise<void> {
    const { suspects } = this;
    const shouldYield = (): boolean => this.hasFoundChanges || isLost();
    const work: Omit<FamilyWork, "shouldYield"> = {
      onDrift: (path) => this.notice(path),
      onCommit: (resolved) => {
        report.resolved += resolved;
        const total = report.resolved + dirtyCount(index);
        this.observer.onProgress?.({ stage: "resolving", done: report.resolved, total });
      },
      onEnd: (incidents) => {
        for (const message of incidents) this.observer.onIncident?.(message);
        if (incidents.length > 0 && !isLost())
          index.setMeta("incidents", [...(index.meta("incidents") ?? []), ...incidents].slice(-KEPT_INCIDENTS));
      },
    };
    return takeTurns({
      update: async (support) => {
        const pauses = (): boolean => shouldYield() || (support.hasSlowEngine === true && givesWay(index, support));
        await this.families.update(index, support, { ...work, shouldYield: pauses });
        if (this.isLastUpdate && !pauses()) this.families.sessions.close(support);
      },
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

  /** For files that were found to differ from what the index holds. */
  private readAgain(index: Connection, drifted: readonly string[]): void {
    for (const path of drifted) {
      new FileTable(index).distrust(path);
      this.notice(path);
    }
  }

  private dropConnection(): void {
    this.replaceConnection(undefined);
    this.noticeEverything();
  }

  private replaceConnection(connection: Connection | undefined): void {
    this.connection?.close();
    this.connection = connection;
  }
}

/** A slow engine takes minutes. Unless a question is open, the other families and the links go first: none rests on it. */
function givesWay(index: Connection, { id }: LanguageSupport): boolean {
  const backlog = new Backlog(index, id);
  if (index.meta("linkedEpoch") === index.meta("epoch") || !backlog.layout?.isSlow) return false;
  const hasFacts = backlog.editCount() === 0 && !backlog.hasRipples();
  return hasFacts && hasMuchSlowWork(index) && !new AskedFiles(index).hasOpenQuestion;
}
