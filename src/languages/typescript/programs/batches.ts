import { getOrCreate } from "../../../model/collections.js";
import type { FileFacts } from "../../../model/facts.js";
import type { Analysis, BatchPlan } from "../../analysis.js";
import type { Project } from "../projects/grouping.js";

/** A request that comes meanwhile waits for the step to end. */
const STEP = { files: 16, milliseconds: 10 };
const MAX_FILES_AHEAD = 240;

export type Analysed = Omit<Analysis, "drifted">;

export interface BatchWork {
  projectOf(path: string): Project | undefined;
  /** `waiting` gives the batch, and then the project's files that will be asked for after it. */
  analyze(project: Project, paths: readonly string[], waiting: () => Iterable<string>, plan: BatchPlan): Analysed;
}

/**
 * The files that the writer will ask for. It is often busy when a batch is done, so the host goes on with those files,
 * in the writer's own order, and keeps their facts until it asks.
 */
export class Batches {
  /** By the keys of their projects. */
  private readonly queue = new Map<string, Set<string>>();
  private readonly ready = new Map<string, { readonly facts: FileFacts; readonly batch: Analysed }>();
  /** Unset while nothing may be done ahead. `loaded` are the keys of the projects that the last program holds. */
  private course: { readonly plan: BatchPlan; readonly loaded: readonly string[] } | undefined;

  constructor(private readonly work: BatchWork) {}

  noteChange(): void {
    this.ready.clear();
    this.queue.clear();
    this.course = undefined;
  }

  analyze(paths: readonly string[], plan: BatchPlan): Analysed {
    if (plan.queue) this.expect(plan.queue);
    if (!plan.mayWorkAhead) this.course = undefined;
    const ready = paths.flatMap((path) => this.ready.get(path) ?? []);
    const open = paths.filter((path) => !this.ready.delete(path));
    const batch = open.length === 0 && ready[0] ? { ...ready[0].batch, files: [] } : this.run(open, plan);
    return { ...batch, files: [...ready.map(({ facts }) => facts), ...batch.files] };
  }

  /** Analyses a few files that nobody has asked for yet, and says whether there were any. */
  workAhead(): boolean {
    if (!this.course || this.ready.size >= MAX_FILES_AHEAD) return false;
    const { plan, loaded } = this.course;
    const [first] = this.queue.keys();
    const key = loaded.find((each) => this.queue.has(each)) ?? first;
    if (key === undefined) return false;
    const paths: string[] = [];
    for (const path of this.waitingIn(key, [])) if (paths.push(path) === STEP.files) break;
    const { files, ...rest } = this.run(paths, { ...plan, milliseconds: STEP.milliseconds });
    for (const facts of files) this.ready.set(facts.path, { facts, batch: { ...rest, files: [] } });
    return files.length > 0;
  }

  private expect(queue: readonly string[]): void {
    const expected = new Set(queue);
    for (const path of this.ready.keys()) if (!expected.delete(path)) this.ready.delete(path);
    this.queue.clear();
    for (const path of expected) {
      const project = this.work.projectOf(path);
      if (project) getOrCreate(this.queue, project.key, () => new Set()).add(path);
    }
  }

  private run(paths: readonly string[], given: BatchPlan): Analysed {
    const project = this.work.projectOf(paths[0] ?? "");
    if (!project) throw new Error(`${paths[0]} is in no project`);
    const plan = { ...given, queue: undefined, nextProjects: given.nextProjects.filter((key) => key !== project.key) };
    const batch = this.work.analyze(project, paths, () => this.waitingIn(project.key, paths), plan);
    const left = this.queue.get(project.key);
    for (const { path } of batch.files) left?.delete(path);
    if (left?.size === 0) this.queue.delete(project.key);
    this.course = plan.mayWorkAhead ? { plan, loaded: [project.key, ...(batch.companions ?? [])] } : undefined;
    return batch;
  }

  private *waitingIn(project: string, batch: readonly string[]): Generator<string> {
    yield* batch;
    yield* this.queue.get(project) ?? [];
  }
}
