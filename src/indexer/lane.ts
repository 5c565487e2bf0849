import { setTimeout as sleep } from "node:timers/promises";
import type { Analysis, BatchPlan } from "../languages/analysis.js";
import type { LanguageSession } from "../languages/hosting/session.js";
import type { AskedFile } from "../store/work/asked-files.js";
import type { Backlog, BatchWish } from "../store/work/backlog.js";

/** A few files are committed batch by batch, so that queries see them at once. */
const BRISK = { files: 48, milliseconds: 120, commitMs: 0 };
/** Many changed files go in long steps, since each transaction rewrites pages and adds a segment to every text index. */
const BULK = { files: 80, milliseconds: 300, commitMs: 600 };
/** A wide ripple is committed as seldom, but its batches are short, since a newer edit waits for the one under way. */
const WIDE = { ...BULK, milliseconds: 80 };
const YIELD_POLLING_MS = 20;
const QUESTION_POLLING_MS = 8;
const MAX_FILES_IN_A_HELPER = 8000;

export interface Batch extends Analysis {
  readonly project: string | undefined;
}

export interface Share extends Pick<BatchWish, "editsOnly" | "backwards"> {
  /** The files that some lane has taken and not yet stored. */
  readonly claimed: Set<string>;
  /** Whether changed files are first read by the name rules alone. */
  readonly drafts: boolean;
}

export interface LaneOutlet {
  /** The family's files that open questions need, or nothing if no question is open. */
  asked(): readonly AskedFile[] | undefined;
  /** What SCIP indexes say of these files. */
  indexed(paths: readonly string[]): BatchPlan["indexed"];
  shouldYield(): boolean;
  commit(batches: readonly Batch[]): void;
}

/** Feeds batches to one engine. A helper engine works from the end of the queue, so the two seldom load one project. */
export class Lane {
  private readonly pace: typeof BRISK;
  private nextProjects: readonly string[];
  private isQueueTold = false;
  /** Whether a question was open when the latest batch was sought. It may wait for files that are not stored yet. */
  private isAsked = false;

  constructor(
    private readonly session: LanguageSession,
    private readonly backlog: Backlog,
    private readonly share: Share,
    private readonly outlet: LaneOutlet,
  ) {
    const waiting = backlog.queue(share);
    const isLarge = waiting.length > BRISK.files;
    this.pace = isLarge ? (share.editsOnly ? BULK : WIDE) : BRISK;
    this.nextProjects = isLarge ? [...new Set(waiting.flatMap(({ project }) => project ?? []))] : [];
  }

  async run(): Promise<void> {
    const unstored: Batch[] = [];
    let commitAt = 0;
    for (let job: Promise<Batch | undefined> | undefined = this.start([]); job; ) {
      const batch: Batch | undefined = await job;
      if (!batch) break;
      unstored.push(batch);
      const { files, project, companions = [], drifted }: Batch = batch;
      // A helper that returns nothing is done, and frees its memory for the main engine.
      if (files.length === 0) this.session.rest();
      // The engine goes on with the next batch while this one is written.
      const goesOn: boolean = files.length > 0 && drifted.length === 0 && !this.outlet.shouldYield();
      job = goesOn ? this.start([...(project === undefined ? [] : [project]), ...companions]) : undefined;
      // The next batch may fail, and what came before it is kept all the same.
      const settled = job?.catch(() => undefined);
      if (job && performance.now() < commitAt && !this.isAsked && (await settled)) continue;
      try {
        this.store(unstored.splice(0));
      } catch (error) {
        await settled;
        throw error;
      }
      commitAt = performance.now() + this.pace.commitMs;
    }
  }

  /** While a question is open, only its files are begun, so that they have the cores to themselves. */
  private async start(projects: readonly string[]): Promise<Batch | undefined> {
    const { claimed, backwards } = this.share;
    let asked = this.outlet.asked();
    this.isAsked = asked !== undefined;
    for (; asked; asked = this.outlet.asked()) {
      const open = asked.filter(({ path }) => !claimed.has(path));
      if (open.length > 0) return this.startAsked(backwards ? open.reverse() : open);
      await sleep(QUESTION_POLLING_MS);
      if (this.outlet.shouldYield()) return undefined;
    }
    const files = this.backlog.next({ ...this.share, projects, except: claimed, limit: this.pace.files });
    if (files.length === 0) return undefined;
    this.nextProjects = this.nextProjects.filter((key) => key !== files[0]?.project);
    const queue = this.isQueueTold ? undefined : this.backlog.queue(this.share).map(({ path }) => path);
    this.isQueueTold = true;
    return this.analyze(files, { nextProjects: this.nextProjects, queue });
  }

  private startAsked(asked: readonly AskedFile[]): Promise<Batch | undefined> {
    const undrafted = asked.filter((file) => this.isToDraft(file));
    const waiting = undrafted.length > 0 ? undrafted : asked;
    const [project, ...nextProjects] = new Set(waiting.flatMap((file) => file.project ?? []));
    const files = waiting.filter((file) => file.project === (project ?? null)).slice(0, this.pace.files);
    this.isQueueTold = false;
    return this.analyze(files, { nextProjects, queue: waiting.map(({ path }) => path) });
  }

  private isToDraft({ dirty }: AskedFile): boolean {
    return this.share.drafts && dirty === 1;
  }

  private async analyze(
    files: readonly AskedFile[],
    next: Pick<BatchPlan, "nextProjects" | "queue">,
  ): Promise<Batch | undefined> {
    const { claimed, backwards } = this.share;
    const paths = files.map(({ path }) => path);
    for (const path of paths) claimed.add(path);
    const maxLoadedFiles = backwards ? MAX_FILES_IN_A_HELPER : undefined;
    const isDraft = files.some((file) => this.isToDraft(file));
    const [{ milliseconds }, indexed] = [this.pace, this.outlet.indexed(paths)];
    const job = this.session.analyze(paths, { ...next, milliseconds, maxLoadedFiles, isDraft, indexed });
    const analysis = await (backwards && !this.share.editsOnly ? this.unlessYielding(job) : job);
    if (!analysis) return undefined;
    const done = new Set(analysis.files.map(({ path }) => path));
    for (const path of paths) if (!done.has(path)) claimed.delete(path);
    return { ...analysis, project: files[0]?.project ?? undefined };
  }

  /** A helper may take seconds to load a program, and a newer edit does not wait for that. It ends with the update. */
  private async unlessYielding(job: Promise<Analysis>): Promise<Analysis | undefined> {
    for (;;) {
      const analysis = await Promise.race([job, sleep(YIELD_POLLING_MS, undefined)]);
      if (analysis || this.outlet.shouldYield()) return analysis;
    }
  }

  private store(batches: readonly Batch[]): void {
    this.outlet.commit(batches);
    for (const { files } of batches) for (const { path } of files) this.share.claimed.delete(path);
  }
}
