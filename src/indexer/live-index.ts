import { EventEmitter } from "node:events";
import { ENGINE_IDLE_MS } from "../lsp/limits.js";
import { messageOf, unlessRefused } from "../model/errors.js";
import { type Connection, isDamage } from "../store/connection.js";
import { type BacklogLevel, backlogLevel, hasMoreDirtyThan } from "../store/work/backlog.js";
import type { Location } from "../workspace/location.js";
import { isAlive } from "../workspace/runtime/processes.js";
import { type Freshness, hasMuchWork, type IndexKeeper, WAIT_FOR_EDITS_MS, WAIT_FOR_RIPPLES_MS } from "./freshness.js";
import { Indexer } from "./indexer.js";
import { Watcher } from "./watcher.js";

/** A save is often a truncation and then a write, and the empty file in between would ripple everywhere. */
const DEBOUNCE_MS = 25;
/** How long a server with no running engine waits, so that another server that has one can do the update. */
const DEFERENCE_MS = { event: 300, query: 40 };
/** A query waits only briefly for a ripple over more files than this, since it would not end in time anyway. */
const FEW_FILES = 12;
const WAIT_FOR_WIDE_RIPPLES_MS = 150;
/** A query does not wait at all for a ripple over more files than this. */
const TOO_MANY_FILES = 60;
/** The reply to a first question goes before the engines start. */
const WARMING_DELAY_MS = 100;
const REWATCH_MS = 300;
const HEARTBEAT_MS = 2000;

/** Keeps an index current for as long as a server runs. */
export class LiveIndex implements IndexKeeper {
  private readonly indexer: Indexer;
  private readonly steps = new EventEmitter().setMaxListeners(0);
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private watcher: Watcher | undefined;
  private watchProblem: string | undefined;
  private updateProblem: string | undefined;
  private isUpdating = false;
  private hasStarted = false;
  private isClosed = false;

  constructor(
    private readonly location: Location,
    private readonly watches: boolean,
    private readonly log: (message: string) => void,
    private readonly onSettled: () => void,
  ) {
    const step = (): void => void this.steps.emit("step");
    this.indexer = new Indexer(location, { onProgress: step, onSwept: step, onIncident: log });
    this.update();
    this.beat();
  }

  async refresh(signal?: AbortSignal, onLongWait?: () => void): Promise<Freshness> {
    const deadline = performance.now() + WAIT_FOR_EDITS_MS;
    await this.watcher?.catchUp();
    this.takeNotices();
    let level = this.level();
    if (level !== "none" || this.indexer.hasOutage) {
      this.updateProblem = undefined;
      if (this.hasWarmPeer()) await this.nextStep(DEFERENCE_MS.query);
      this.update();
      level = this.level();
    }
    let editsDoneAt: number | undefined;
    let hasWarned = false;
    while (level !== "none" && this.updateProblem === undefined && !signal?.aborted) {
      if (!hasWarned && this.isFarBehind(level)) {
        hasWarned = true;
        unlessRefused(() => this.indexer.expectQuestion());
        onLongWait?.();
      }
      // Edits that come after this point were made after the query, and do not hold it up.
      if (level === "ripples") editsDoneAt ??= performance.now();
      if (performance.now() >= (editsDoneAt === undefined ? deadline : editsDoneAt + this.patienceWithRipples())) break;
      await this.nextStep(50);
      level = this.level();
      if (level !== "none" && this.updateProblem === undefined) this.update();
    }
    if (level === "none") this.warmEngines();
    const notes = [
      level !== "none" && this.updateProblem && `The index could not be updated: ${this.updateProblem}`,
      this.watchProblem && `Files are not being watched (${this.watchProblem}), so each query sweeps the disk.`,
    ];
    return { indexing: level !== "none", notes: notes.filter((note) => typeof note === "string") };
  }

  discard(identity: string): void {
    this.indexer.discard(identity);
  }

  close(): void {
    this.isClosed = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.indexer.close();
  }

  private level(): BacklogLevel {
    // The update meets the same error, and mends or reports it.
    return unlessRefused(() => this.indexer.level) ?? "edits";
  }

  private isFarBehind(level: BacklogLevel): boolean {
    const isMuch = level === "ripples" ? (index: Connection) => hasMoreDirtyThan(index, FEW_FILES) : hasMuchWork;
    return unlessRefused(() => this.indexer.hasStored(isMuch)) ?? false;
  }

  private patienceWithRipples(): number {
    const index = this.level() === "ripples" ? this.indexer.index : undefined;
    if (!index) return WAIT_FOR_RIPPLES_MS;
    const { isDone = true, staleScans = 0 } = index.meta("linked") ?? {};
    const isWiderThan = (files: number): boolean => hasMoreDirtyThan(index, files) || (!isDone && staleScans > files);
    return isWiderThan(TOO_MANY_FILES) ? 0 : isWiderThan(FEW_FILES) ? WAIT_FOR_WIDE_RIPPLES_MS : WAIT_FOR_RIPPLES_MS;
  }

  private takeNotices(): void {
    const { tree } = this.indexer;
    // An update that is still running may have found a folder, and writes into that one raise no event.
    if (this.isUpdating && tree && !this.watcher?.covers(tree.enteredFolders())) this.watcher?.retire();
    const touched = this.watcher?.takeTouched() ?? "unknown";
    if (touched === "unknown" || tree?.hasStaleRules()) this.indexer.noticeEverything();
    else for (const path of touched) this.indexer.notice(path);
  }

  private update(): void {
    if (this.isUpdating) return;
    this.isUpdating = true;
    const retryFailures = !this.hasStarted;
    this.hasStarted = true;
    this.indexer
      .update({ retryFailures })
      .then(({ resolved }) => {
        this.updateProblem = undefined;
        this.onSettled();
        if (retryFailures) this.warmEngines();
        if (resolved > 0 || !this.timers.has("idle")) this.releaseEnginesLater();
      })
      .catch((error: unknown) => {
        // An update that was under way has lost its connection. What was left of it is stored.
        if (this.isClosed) return;
        if (this.updateProblem !== messageOf(error)) this.log(`The index could not be updated: ${messageOf(error)}`);
        this.updateProblem = messageOf(error);
        this.releaseEnginesLater();
      })
      .finally(() => {
        this.isUpdating = false;
        this.reviewWatcher();
        this.steps.emit("step");
      });
  }

  /** An agent that starts a server or asks it a question will soon edit, and loading an engine takes seconds. */
  private warmEngines(): void {
    if (this.indexer.hasWarmEngine || this.timers.has("warm") || this.hasWarmPeer()) return;
    this.schedule("warm", WARMING_DELAY_MS, () => {
      if (this.isUpdating || this.indexer.hasWarmEngine) return;
      unlessRefused(() => this.indexer.warmEngines());
      this.releaseEnginesLater();
    });
  }

  private releaseEnginesLater(): void {
    if (!this.indexer.hasWarmEngine) return;
    this.schedule("idle", ENGINE_IDLE_MS, () =>
      this.isUpdating ? this.releaseEnginesLater() : this.indexer.releaseEngines(),
    );
  }

  /** Picks up work that has no event: a writer that died, a deleted index, a disk that has room again. */
  private beat(): void {
    this.schedule("heartbeat", HEARTBEAT_MS, () => {
      this.beat();
      if (this.isUpdating || !this.watches) return;
      try {
        const { index } = this.indexer;
        if (!index || backlogLevel(index) !== "none") this.update();
      } catch (error) {
        if (isDamage(error)) this.update();
        else this.updateProblem = messageOf(error);
      }
    });
  }

  /** A new watcher replaces one that misses folders. Until it is ready, queries sweep. */
  private reviewWatcher(): void {
    const { tree } = this.indexer;
    if (!this.watches || this.watchProblem || !tree || this.watcher?.covers(tree.enteredFolders())) return;
    this.watcher?.retire();
    if (this.timers.has("rewatch")) return;
    this.schedule("rewatch", this.watcher ? REWATCH_MS : 0, () => void this.rewatch());
  }

  private async rewatch(): Promise<void> {
    const onFailure = (problem: string): void => this.giveUpWatching(problem);
    const onActivity = (): void => {
      if (this.timers.has("debounce")) return;
      this.schedule("debounce", this.hasWarmPeer() ? DEFERENCE_MS.event : DEBOUNCE_MS, () => {
        this.takeNotices();
        this.update();
      });
    };
    try {
      await this.watcher?.close();
      this.watcher = new Watcher(this.location, new Set(this.indexer.tree?.enteredFolders()), {
        onActivity,
        onFailure,
      });
    } catch (error) {
      // Its folder cannot be made just now. Queries sweep, and the next update tries again.
      this.watcher = undefined;
      this.log(`Cannot watch yet: ${messageOf(error)}`);
    }
  }

  private giveUpWatching(problem: string): void {
    if (this.watchProblem) return;
    this.watchProblem = problem;
    void this.watcher?.close();
    this.watcher = undefined;
    this.log(`Files are not being watched: ${problem}`);
    try {
      this.indexer.index?.setMeta("watcher", { pid: process.pid, problem });
    } catch (error) {
      this.log(`That could not be recorded for status: ${messageOf(error)}`);
    }
  }

  private hasWarmPeer(): boolean {
    if (this.indexer.hasWarmEngine || this.updateProblem !== undefined) return false;
    const writer = unlessRefused(() => this.indexer.index?.meta("writer"));
    return writer !== undefined && writer !== process.pid && isAlive(writer);
  }

  private nextStep(timeoutMs: number): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        this.steps.off("step", done);
        resolve();
      };
      const timer = setTimeout(done, timeoutMs);
      this.steps.on("step", done);
    });
  }

  private schedule(name: string, delayMs: number, action: () => void): void {
    clearTimeout(this.timers.get(name));
    const timer = setTimeout(() => {
      this.timers.delete(name);
      action();
    }, delayMs);
    this.timers.set(name, timer);
  }
}
