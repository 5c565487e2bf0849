import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { codeOf, messageOf } from "../model/errors.js";
import { identityOf } from "../store/connection.js";
import { barrierFolderOf } from "../store/index-file.js";
import { type Location, projectPathOf } from "../workspace/location.js";

const BARRIER_TIMEOUT_MS = 500;
/** The kernel drops events without a word once its queue is full, so a burst is not trusted to be complete. */
const MAX_TRUSTED_EVENTS = 2000;

export type Touched = ReadonlySet<string> | "unknown";

export interface WatcherListener {
  /** Something happened that `takeTouched` will tell. */
  onActivity(): void;
  onFailure(problem: string): void;
}

/**
 * Watches a fixed set of folders. It uses chokidar's raw events, which arrive in the order of the writes: once the
 * event for a file of our own is in, so are those of all the writes before it.
 */
export class Watcher {
  private readonly watcher: FSWatcher;
  private readonly barrierFolder: string;
  private readonly rootIdentity: string | undefined;
  private readonly barriers = new Map<string, () => void>();
  private barrierCount = 0;
  private touched = new Set<string>();
  private eventCount = 0;
  /** False until it has started, and again once one of its folders has been replaced. */
  private isComplete = false;
  private isBroken = false;
  private mayHaveMissed = true;

  constructor(
    private readonly location: Location,
    private readonly folders: ReadonlySet<string>,
    private readonly listener: WatcherListener,
  ) {
    this.barrierFolder = barrierFolderOf(location.db);
    this.rootIdentity = identityOf(location.root);
    mkdirSync(this.barrierFolder, { recursive: true });
    const watched = new Set([this.barrierFolder, ...[...folders].map((folder) => join(location.root, folder))]);
    this.watcher = watch([location.root, this.barrierFolder], {
      // Raw events come for every entry of a watched folder, so chokidar need not track the files.
      ignored: (path) => !watched.has(resolve(path)),
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      atomic: false,
    });
    this.watcher.on("raw", (event, name, details) => this.onEvent(event, name, details as { watchedPath?: string }));
    this.watcher.on("error", (error) => this.fail(error));
    this.watcher.on("ready", () => {
      this.isComplete = true;
      this.mayHaveMissed = true;
      listener.onActivity();
    });
  }

  /** Whether it watches, or is about to watch, all these folders. */
  covers(folders: readonly string[]): boolean {
    return !this.isBroken && folders.every((folder) => this.folders.has(folder));
  }

  /** Stops trusting events, because the project now has folders that this watcher does not see. */
  retire(): void {
    this.isBroken = true;
  }

  /** Resolves once every write made before the call is in `takeTouched`. */
  async catchUp(): Promise<void> {
    // No watch is on the folder above the root, so nothing tells of a root that was moved away and made anew.
    this.isBroken ||= identityOf(this.location.root) !== this.rootIdentity;
    if (!this.isComplete || this.isBroken) return;
    const name = `${process.pid}-${this.barrierCount++}`;
    const file = join(this.barrierFolder, name);
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise<void>((arrived, failed) => {
        this.barriers.set(name, arrived);
        timer = setTimeout(() => failed(new Error("no event arrived")), BARRIER_TIMEOUT_MS);
        writeFileSync(file, "");
      });
    } catch {
      // Whatever the cause (a deleted index folder, a full disk, a busy machine), a sweep still gives the truth.
      this.isBroken = true;
    } finally {
      clearTimeout(timer);
      this.barriers.delete(name);
      rmSync(file, { force: true });
    }
  }

  takeTouched(): Touched {
    const isKnown = this.isComplete && !this.isBroken && !this.mayHaveMissed && this.eventCount < MAX_TRUSTED_EVENTS;
    const { touched } = this;
    this.touched = new Set();
    this.eventCount = 0;
    this.mayHaveMissed = false;
    return isKnown ? touched : "unknown";
  }

  close(): Promise<void> {
    return this.watcher.close();
  }

  private onEvent(event: string, name: string | null, { watchedPath }: { watchedPath?: string }): void {
    const absolute = name === null || watchedPath === undefined ? undefined : resolve(watchedPath, name);
    if (absolute?.startsWith(this.barrierFolder)) {
      this.barriers.get(basename(absolute))?.();
      return;
    }
    // chokidar also watches the folder around the barrier's, where every commit to the index would count as an edit.
    if (absolute?.startsWith(this.location.db)) return;
    const path = absolute === undefined ? undefined : projectPathOf(this.location.root, absolute);
    if (path === undefined) this.mayHaveMissed ||= absolute === undefined;
    else this.touched.add(path);
    // A watch belongs to the folder that was there, not to a new one of the same name.
    if (path !== undefined && event === "rename" && this.folders.has(path)) this.isBroken = true;
    this.eventCount++;
    this.listener.onActivity();
  }

  private fail(error: unknown): void {
    this.isBroken = true;
    const code = codeOf(error);
    if (code === "ENOENT") return;
    const setting = code === "ENOSPC" ? "max_user_watches" : "max_user_instances";
    const isLimit = code === "ENOSPC" || code === "EMFILE";
    this.listener.onFailure(
      isLimit ? `the system's limit on watches was reached; raise fs.inotify.${setting}` : messageOf(error),
    );
  }
}
