import type { Analysis } from "../languages/analysis.js";
import type { LanguageSession } from "../languages/hosting/session.js";
import type { Backlog, BatchWish } from "../store/backlog.js";

/** A ripple goes in short steps, so that a newer edit does not wait behind it. */
const BRISK = { files: 48, milliseconds: 120, commitMs: 0 };
/** Many changed files go in long ones, since each transaction rewrites pages and adds a segment to every text index. */
const BULK = { files: 80, milliseconds: 300, commitMs: 600 };
const MAX_FILES_IN_A_HELPER = 8000;

export interface Batch extends Analysis {
  readonly project: string | undefined;
}

export interface Share extends Pick<BatchWish, "editsOnly" | "backwards"> {
  /** The files that some lane has taken and not yet stored. */
  readonly claimed: Set<string>;
}

export interface LaneOutlet {
  shouldYield(): boolean;
  commit(batches: readonly Batch[]): void;
}

/** Feeds batches to one engine. A helper engine works from the end of the queue, so the two seldom load one project. */
export class Lane {
  private readonly pace: typeof BRISK;
  private nextProjects: readonly string[];
  private untoldQueue: readonly string[] | undefined;

  constructor(
    private readonly session: LanguageSession,
    private readonly backlog: Backlog,
    private readonly share: Share,
    private readonly outlet: LaneOutlet,
  ) {
    const waiting = backlog.queue(share);
    const isLarge = waiting.length > BRISK.files;
    this.pace = isLarge && share.editsOnly ? BULK : BRISK;
    this.nextProjects = isLarge ? [...new Set(waiting.flatMap(({ project }) => project ?? []))] : [];
    this.untoldQueue = waiting.map(({ path }) => path);
  }

  async run(): Promise<void> {
    const unstored: Batch[] = [];
    let commitAt = 0;
    for (let job = this.start([]); job; ) {
      const batch: Batch = await job;
      unstored.push(batch);
      const { files, project, companions = [], drifted } = batch;
      // A helper that returns nothing is done, and frees its memory for the main engine.
      if (files.length === 0) this.session.rest();
      // The engine goes on with the next batch while this one is written.
      const goesOn = files.length > 0 && drifted.length === 0 && !this.outlet.shouldYield();
      job = goesOn ? this.start([...(project === undefined ? [] : [project]), ...companions]) : undefined;
      // The next batch may fail, and what came before it is kept all the same.
      const settled = job?.catch(() => undefined);
      if (job && performance.now() < commitAt && (await settled)) continue;
      try {
        this.store(unstored.splice(0));
      } catch (error) {
        await settled;
        throw error;
      }
      commitAt = performance.now() + this.pace.commitMs;
    }
  }

  private start(projects: readonly string[]): Promise<Batch> | undefined {
    const { claimed } = this.share;
    const { files: limit, milliseconds } = this.pace;
    const files = this.backlog.next({ ...this.share, projects, except: claimed, limit });
    if (files.length === 0) return undefined;
    const paths = files.map(({ path }) => path);
    const project = files[0]?.project ?? undefined;
    for (const path of paths) claimed.add(path);
    this.nextProjects = this.nextProjects.filter((key) => key !== project);
    const maxLoadedFiles = this.share.backwards ? MAX_FILES_IN_A_HELPER : undefined;
    const plan = { milliseconds, nextProjects: this.nextProjects, queue: this.untoldQueue, maxLoadedFiles };
    this.untoldQueue = undefined;
    return this.session.analyze(paths, plan).then((analysis) => {
      const done = new Set(analysis.files.map(({ path }) => path));
      for (const path of paths) if (!done.has(path)) claimed.delete(path);
      return { ...analysis, project };
    });
  }

  private store(batches: readonly Batch[]): void {
    this.outlet.commit(batches);
    for (const { files } of batches) for (const { path } of files) this.share.claimed.delete(path);
  }
}
