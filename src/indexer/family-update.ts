import type { ProjectPlan, WorkspaceView } from "../languages/analysis.js";
import { EngineUnavailable, type LanguageSession } from "../languages/hosting/session.js";
import type { LanguageSupport } from "../languages/language.js";
import type { FileFacts } from "../model/facts.js";
import { factsOfFailure } from "../model/facts.js";
import type { Connection } from "../store/connection.js";
import { FactWriter } from "../store/fact-writer.js";
import { FileTable } from "../store/file-table.js";
import { AskedFiles } from "../store/work/asked-files.js";
import { Backlog } from "../store/work/backlog.js";
import { linesOf, readProjectFile } from "../workspace/text.js";
import { allOrNothing } from "./all-or-nothing.js";
import { MANY_SLOW_FILES } from "./freshness.js";
import { invalidateLayouts, storeLayout, storeRelinks, storeRipples } from "./invalidation.js";
import { type Batch, Lane } from "./lane.js";
import { ScipReadings } from "./scip/readings.js";
import { isWorthAHelper } from "./sessions.js";

export interface UpdateControl {
  readonly root: string;
  engineStamp(): string;
  view(): WorkspaceView;
  session(): Promise<LanguageSession>;
  /** A further engine, which lasts only as long as this update. */
  helper(): LanguageSession;
  /** Whether the disk or the index has changed, so that the work must stop for a new scan. */
  shouldYield(): boolean;
  onCommit(resolvedFiles: number): void;
  onDrift(path: string): void;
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
    const view = this.control.view();
    if (view.sources.size === 0) {
      connection.write(() => {
        storeLayout(backlog, { projects: [] });
        backlog.layout = undefined;
        connection.setMeta(`siblings:${this.support.id}`, undefined);
        connection.setMeta(`outage:${this.support.id}`, undefined);
      });
      return;
    }
    try {
      // Another process may have laid the family out for other engines than this one can find.
      const engineStamp = this.control.engineStamp();
      if (backlog.layout?.engineStamp && backlog.layout.engineStamp !== engineStamp) {
        connection.write(() => invalidateLayouts(connection, [backlog]));
      }
      const session = this.show(view, await this.control.session());
      if (backlog.layout?.pending) await this.updateLayout(session, backlog.layout.generation, engineStamp);
      await this.resolveDirtyFiles(session, view);
    } catch (error) {
      if (!(error instanceof EngineUnavailable)) throw error;
      if (!this.control.shouldYield()) connection.write(() => this.recordOutage(error.message));
    }
  }

  private show(view: WorkspaceView, session: LanguageSession): LanguageSession {
    session.see(view, this.backlog.layout?.generation ?? 0, () => this.backlog.keys.currentlyProvided());
    return session;
  }

  private async updateLayout(session: LanguageSession, generation: number, engineStamp: string): Promise<void> {
    const { backlog } = this;
    const layout = await session.layout();
    const imports = backlog.imports();
    const answers = await session.resolveImports(
      imports.map(({ path, specifier, mode }) => ({ path, specifier, mode })),
    );
    const { engine, inputs, warnings, siblingLinks } = layout;
    const projects = layout.projects.map((project) => ({
      ...project,
      fingerprint: JSON.stringify([engine, project.portableFingerprint ?? project.fingerprint, project.fingerprint]),
    }));
    this.connection.write(() => {
      if (backlog.layout?.hasMoved) this.adoptFingerprints(projects);
      storeLayout(backlog, { projects });
      if (answers) storeRelinks(backlog, imports, answers);
      const isSlow = this.support.hasSlowEngine === true && engine.problem === undefined;
      backlog.layout = { generation, pending: false, engineStamp, engine, isSlow, inputs, warnings };
      this.connection.setMeta(`siblings:${this.support.id}`, siblingLinks?.length ? siblingLinks : undefined);
    });
  }

  /** In another checkout every stamp and absolute path is new, so a fingerprint's last part does not count. */
  private adoptFingerprints(projects: readonly ProjectPlan[]): void {
    const content = (fingerprint = ""): string => fingerprint.slice(0, fingerprint.lastIndexOf(","));
    const stored = new Map(this.backlog.projects().map(({ key, fingerprint }) => [key, fingerprint]));
    for (const { key, fingerprint } of projects)
      if (content(stored.get(key)) === content(fingerprint)) this.backlog.saveProject(key, fingerprint);
  }

  /** Changed files go first, so that queries see them; what they affect is worked out when they are all in. */
  private async resolveDirtyFiles(session: LanguageSession, view: WorkspaceView): Promise<void> {
    const { backlog, control } = this;
    const asked = new AskedFiles(this.connection);
    const readings = ScipReadings.open(control.root, this.connection, this.support);
    let helper: LanguageSession | undefined;
    // One round is always begun, so that a stream of edits cannot starve the work.
    do {
      const edits = backlog.editCount();
      const editsOnly = edits > 0;
      if (!editsOnly && backlog.hasRipples()) {
        this.connection.write(() => storeRipples(backlog, control.root));
        control.onCommit(0);
      }
      const waiting = backlog.dirtyCount();
      const isSlow = backlog.layout?.isSlow === true;
      // Even one batch of a slow engine would keep the rest waiting.
      if (waiting === 0 || (isSlow && !editsOnly && control.shouldYield())) return;
      // A ripple finds the main engine warm, and so takes about half as long for a file.
      if (isWorthAHelper(this.support, editsOnly ? edits : waiting / 2)) helper ??= this.show(view, control.helper());
      const drafts = isSlow && edits > MANY_SLOW_FILES;
      const claimed = new Set<string>();
      const lanes = [session, ...(helper ? [helper] : [])].map((lane) =>
        new Lane(
          lane,
          backlog,
          { editsOnly, drafts, backwards: lane === helper, claimed },
          {
            asked: () => (asked.hasOpenQuestion ? asked.waitingIn(this.support.id) : undefined),
            indexed: (paths) => readings?.of(paths),
            shouldYield: () => control.shouldYield(),
            commit: (batches) => this.commit(batches),
          },
        ).run(),
      );
      await allOrNothing(lanes);
    } while (!control.shouldYield());
  }

  private commit(batches: readonly Batch[]): void {
    const { backlog, connection, control } = this;
    const drifted = batches.flatMap((batch) => batch.drifted);
    connection.write(() => {
      const writer = new FactWriter(connection);
      for (const { files, reach, project } of batches) {
        const replacements = files.flatMap((facts) => {
          const before = backlog.source(facts.path);
          const isNewText = before?.dirty === 1 || before?.faultCause === "engine";
          return before ? { file: before.id, facts, isNewText, before } : [];
        });
        writer.replaceAll(replacements);
        for (const { facts, before } of replacements) {
          backlog.markResolved(before, namingBadEncoding(facts, control.root));
          backlog.keys.replace(before.id, facts.keys);
        }
        if (reach && project !== undefined && backlog.saveReach(project, reach.fingerprint, reach.borrowed))
          backlog.markProject(project);
      }
      writer.flush();
      for (const path of drifted) new FileTable(connection).distrust(path);
    });
    for (const path of drifted) control.onDrift(path);
    control.onCommit(batches.reduce((sum, { files }) => sum + files.length, 0));
  }

  /** The old facts of an edited file would point at the wrong lines, so they go. */
  private recordOutage(message: string): void {
    const writer = new FactWriter(this.connection);
    for (const { id, path, dirty } of this.backlog.sources()) {
      if (dirty !== 1) continue;
      writer.replace(id, factsOfFailure(path, message));
      this.backlog.keys.replace(id);
    }
    writer.flush();
    this.backlog.recordOutage(message);
  }
}

/** Bytes that could not be decoded are harmless in a comment or a string, and a syntax error in a name. */
function namingBadEncoding(facts: FileFacts, root: string): FileFacts {
  const { fault } = facts;
  if (fault?.cause !== "syntax") return facts;
  if (!linesOf(readProjectFile(root, facts.path))[fault.line - 1]?.includes("\uFFFD")) return facts;
  return { ...facts, fault: { ...fault, message: "not UTF-8, and no encoding is declared; save the file as UTF-8" } };
}
