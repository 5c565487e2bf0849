import {
  type Analysis,
  EngineUnavailable,
  type LanguageSession,
  type LanguageSupport,
  type WorkspaceView,
} from "../languages/language.js";
import { factsOfFailure } from "../model/facts.js";
import { Backlog, type SourceState } from "../store/backlog.js";
import type { Connection } from "../store/connection.js";
import { FactWriter } from "../store/fact-writer.js";
import { FileTable } from "../store/file-table.js";
import { storeLayout, storeRelinks, storeRipples } from "./invalidation.js";

const BATCH_FILES = 64;

export interface UpdateControl {
  session(): Promise<LanguageSession>;
  /** Whether the disk or the index has changed, so that the work must stop for a new scan. */
  shouldYield(): boolean;
  onCommit(resolved: readonly string[], left: number): void;
  onDrift(path: string): void;
}

interface Job {
  readonly batch: readonly SourceState[];
  readonly analysis: Promise<Analysis>;
}

/** Works off one language family's backlog: the layout, then the changed files, then all that they affect. */
export class FamilyUpdate {
  private readonly backlog: Backlog;

  constructor(
    private readonly connection: Connection,
    private readonly support: LanguageSupport,
    private readonly control: UpdateControl,
  ) {
    this.backlog = new Backlog(connection, support.id);
  }

  async run(): Promise<void> {
    const { backlog, connection } = this;
    if (!backlog.layout?.pending && backlog.dirtyCount() === 0 && !backlog.hasRipples()) return;
    const view = this.view();
    if (view.sources.size === 0) {
      connection.write(() => {
        storeLayout(backlog, { projects: [], inputs: {}, warnings: [] });
        backlog.layout = undefined;
        connection.setMeta(`outage:${this.support.id}`, undefined);
      });
      return;
    }
    try {
      const session = await this.control.session();
      session.see(view, backlog.layout?.generation ?? 0);
      if (backlog.layout?.pending) await this.updateLayout(session, backlog.layout.generation);
      await this.resolveDirtyFiles(session);
    } catch (error) {
      if (!(error instanceof EngineUnavailable)) throw error;
      if (!this.control.shouldYield()) connection.write(() => this.recordOutage(error.message));
    }
  }

  private view(): WorkspaceView {
    const sources = new Map<string, string>();
    const configs = new Map<string, string>();
    for (const { path, hash, family, skipped } of new FileTable(this.connection).all()) {
      if (family === this.support.id) sources.set(path, hash);
      else if (skipped === null && this.support.isConfig(path)) configs.set(path, hash);
    }
    return { sources, configs };
  }

  private async updateLayout(session: LanguageSession, generation: number): Promise<void> {
    const { backlog } = this;
    const layout = await session.layout();
    const imports = backlog.imports();
    const answers = await session.resolveImports(
      imports.map(({ path, specifier, mode }) => ({ path, specifier, mode })),
    );
    const engineVersion = this.support.engine.version();
    const projects = layout.projects.map((project) => ({
      ...project,
      fingerprint: `${engineVersion} ${project.fingerprint}`,
    }));
    this.connection.write(() => {
      storeLayout(backlog, { ...layout, projects });
      storeRelinks(backlog, imports, answers);
      backlog.layout = { generation, pending: false, engineVersion, inputs: layout.inputs, warnings: layout.warnings };
    });
  }

  private async resolveDirtyFiles(session: LanguageSession): Promise<void> {
    const { backlog, control } = this;
    const start = (batch: readonly SourceState[]): Job | undefined => {
      if (batch.length === 0) return undefined;
      const analysis = session.analyze(batch.map(({ path }) => path));
      // If the commit in between fails, nobody is left to await this.
      analysis.catch(() => undefined);
      return { batch, analysis };
    };
    let job: Job | undefined;
    let project: string | undefined;
    // One batch is always done, so that a stream of edits cannot starve the work.
    for (let isFirst = true; job || isFirst || !control.shouldYield(); isFirst = false) {
      if (!job && backlog.next(1, [], undefined)[0]?.dirty !== 1 && backlog.hasRipples()) {
        this.connection.write(() => storeRipples(backlog));
        control.onCommit([], backlog.dirtyCount());
      }
      job ??= start(backlog.next(BATCH_FILES, [], project));
      if (!job) return;
      const [first] = job.batch;
      const analysis: Analysis = await job.analysis;
      project = first?.project ?? undefined;
      // The engine goes on with the next batch while this one is written.
      const following: SourceState[] =
        control.shouldYield() || analysis.drifted.length > 0
          ? []
          : backlog.next(
              BATCH_FILES,
              analysis.files.map(({ path }) => path),
              project,
            );
      job = (following[0]?.dirty === 1) === (first?.dirty === 1) ? start(following) : undefined;
      try {
        this.commit(analysis, project);
      } catch (error) {
        await Promise.allSettled([job?.analysis]);
        throw error;
      }
    }
  }

  private commit({ files, reach, drifted }: Analysis, project: string | undefined): void {
    const { backlog, connection, control } = this;
    connection.write(() => {
      const writer = new FactWriter(connection);
      for (const facts of files) {
        const before = backlog.source(facts.path);
        if (!before) continue;
        writer.replace(before.id, facts);
        backlog.markResolved(before, facts);
      }
      if (reach && project !== undefined && backlog.saveReach(project, reach.fingerprint, reach.borrowed))
        backlog.markProject(project);
      for (const path of drifted) new FileTable(connection).distrust(path);
    });
    for (const path of drifted) control.onDrift(path);
    control.onCommit(
      files.map(({ path }) => path),
      backlog.dirtyCount(),
    );
  }

  /** The old facts of an edited file would point at the wrong lines, so they go. */
  private recordOutage(message: string): void {
    const writer = new FactWriter(this.connection);
    for (const { id, path, dirty } of this.backlog.sources())
      if (dirty === 1) writer.replace(id, factsOfFailure(path, message));
    this.backlog.recordOutage(message);
  }
}
