import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import type { Connection } from "../store/connection.js";
import { FileTable } from "../store/file-table.js";
import { Backlog } from "../store/work/backlog.js";
import type { FileTree } from "../workspace/files/file-tree.js";
import type { Location } from "../workspace/location.js";
import { altersContent, inspect, lookAtPaths, openTree, type Suspect, sweep } from "./changes.js";
import { invalidateLayouts } from "./invalidation.js";

/** Where the disk may differ from the index, as far as this process has been told. */
export class Suspects {
  tree: FileTree | undefined;
  /** What was looked at and found different, but is not stored yet. */
  outstanding: readonly Suspect[] = [];
  /** The folders of the repositories below the root, as of the last sweep. */
  private repositories: readonly string[] = [];
  /** What has to be looked at before the index can be called current. */
  private noticed: Set<string> | "everything" = "everything";
  private isScanning = false;
  private readonly wholeDisks = new WeakSet<readonly Suspect[]>();

  constructor(
    private readonly location: Location,
    private readonly index: () => Connection | undefined,
  ) {}

  get hasNotices(): boolean {
    return this.noticed === "everything" || this.noticed.size > 0;
  }

  /** Whether `outstanding` was compared with no index, and so is all that an empty one lacks. */
  get isWholeDisk(): boolean {
    return this.wholeDisks.has(this.outstanding);
  }

  /** Whether there is nothing to go by but that something may have changed, somewhere. */
  get needsSweep(): boolean {
    return this.noticed === "everything";
  }

  get isEmpty(): boolean {
    return !this.hasNotices && !this.isScanning && this.outstanding.length === 0;
  }

  hasOtherRepositories(index: Connection): boolean {
    return this.repositories.join("\0") !== (index.meta("repositories") ?? []).join("\0");
  }

  /** `git init` in a folder changes no file, but what its code sees of the others. */
  storeRepositories(index: Connection): void {
    if (!this.hasOtherRepositories(index)) return;
    index.setMeta("repositories", this.repositories);
    const laidOut = LANGUAGE_SUPPORTS.map(({ id }) => new Backlog(index, id)).filter(({ layout }) => layout);
    invalidateLayouts(index, laidOut);
  }

  notice(path: string): void {
    if (this.noticed !== "everything") this.noticed.add(path);
  }

  noticeEverything(): void {
    this.noticed = "everything";
  }

  /** Looks at the noticed paths on the disk, and keeps those that may differ from the index as `outstanding`. */
  async scan(): Promise<void> {
    const { root } = this.location;
    const index = this.index();
    if (!this.hasNotices) return;
    const files = index && new FileTable(index);
    const paths =
      this.noticed === "everything"
        ? undefined
        : new Set([...this.noticed, ...this.outstanding.map(({ path }) => path)]);
    this.noticed = new Set();
    this.isScanning = true;
    try {
      let suspects = paths && files && this.tree && lookAtPaths(root, this.tree, files, paths);
      if (!suspects) {
        this.tree = await openTree(this.location);
        const current = this.index();
        suspects = sweep(root, this.tree, current && new FileTable(current));
        this.repositories = this.tree.repositories;
        if (!current) this.wholeDisks.add(suspects);
      }
      this.outstanding = suspects;
    } catch (error) {
      this.noticeEverything();
      throw error;
    } finally {
      this.isScanning = false;
    }
  }

  forgetWhatOthersStored(): void {
    const index = this.index();
    if (!index) return;
    const files = new FileTable(index);
    const first = this.outstanding.findIndex((suspect) =>
      altersContent(inspect(this.location.root, suspect, files.at(suspect.path))),
    );
    this.outstanding = first < 0 ? [] : this.outstanding.slice(first);
  }
}
