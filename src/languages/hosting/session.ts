import { messageOf } from "../../model/errors.js";
import { factsOfFailure, type ImportAnswer } from "../../model/facts.js";
import type { Analysis, BatchPlan, FileImport, Layout, WorkspaceView } from "../analysis.js";
import type { LanguageSupport } from "../language.js";
import { HostProcess } from "./host-process.js";
import { applyChanges, type HostListener, type HostMethods } from "./protocol.js";

/** After this many files in a row have each crashed a fresh engine, the fault is not in the files. */
const MAX_FAILURES_IN_A_ROW = 4;

interface Running {
  readonly host: HostProcess;
  readonly sources: Map<string, string>;
  readonly configs: Map<string, string>;
  generation: number | undefined;
  seen: WorkspaceView | undefined;
}

/** The host cannot be started, or dies whatever it is asked. */
export class EngineUnavailable extends Error {}

/** The keys that each unchanged file provides, as the index has them. */
export type StoredKeys = () => ReadonlyMap<string, readonly string[]>;

/** Keeps a host running, in step with the view, and replaces it when it crashes or hangs. */
export class LanguageSession {
  private running: Running | undefined;
  private view: WorkspaceView = { sources: new Map(), configs: new Map(), repositories: [] };
  private generation = 0;
  private storedKeys: StoredKeys = () => new Map();
  private incidents: string[] = [];
  private failuresInARow = 0;
  /** Files of a batch that crashed. They go one by one, so that the culprit shows. */
  private readonly suspects = new Set<string>();
  /** A crash between two requests has no suspects, so after any crash a host does only what it is asked. */
  private hasCrashed = false;
  private closed = false;

  constructor(
    private readonly support: LanguageSupport,
    private readonly root: string,
    private readonly onParsed: HostListener["onParsed"],
    private readonly isAlone: () => boolean,
  ) {}

  /** Sets the view for the calls that follow. `generation` changes whenever the layout may have. */
  see(view: WorkspaceView, generation: number, storedKeys: StoredKeys): void {
    this.storedKeys = storedKeys;
    this.view = view;
    this.generation = generation;
  }

  /** Has the host load before the first call needs it. */
  warmUp(): void {
    this.start();
  }

  layout(): Promise<Layout> {
    return this.insist(() => this.call("layout"));
  }

  resolveImports(imports: readonly FileImport[]): Promise<ImportAnswer[] | undefined> {
    return this.insist(() => this.call("resolveImports", imports));
  }

  /** Analyses some of these files of one project, and at least one. A file that defeats the host gets a fault. */
  async analyze(paths: readonly string[], plan: BatchPlan): Promise<Analysis> {
    const [first = ""] = paths;
    try {
      return await this.tryAnalysis(this.suspects.delete(first) ? [first] : paths, plan);
    } catch (error) {
      this.noteCrash(error);
      for (const path of paths.slice(1)) this.suspects.add(path);
    }
    try {
      return await this.tryAnalysis([first], { ...plan, nextProjects: [] });
    } catch (error) {
      const message = `the ${this.support.id} engine failed: ${messageOf(error)}`;
      if (this.closed || ++this.failuresInARow > MAX_FAILURES_IN_A_ROW) throw new EngineUnavailable(message);
      const outline = await this.call("outline", first).catch(() => undefined);
      const facts = { ...factsOfFailure(first, message), ...outline };
      return { files: [facts], reach: undefined, drifted: [] };
    }
  }

  /** Describes the crashes that were survived since the last call. */
  takeIncidents(): string[] {
    return this.incidents.splice(0);
  }

  /** Ends the host. The next call starts another. */
  rest(): void {
    this.running?.host.stop("it was stopped");
    this.running = undefined;
  }

  close(): void {
    this.closed = true;
    this.rest();
  }

  private start(): Running {
    this.running ??= {
      host: new HostProcess(this.support, this.root, {
        onIncident: (message) => this.incidents.push(message),
        onParsed: this.onParsed,
      }),
      sources: new Map(),
      configs: new Map(),
      generation: undefined,
      seen: undefined,
    };
    return this.running;
  }

  private async tryAnalysis(paths: readonly string[], plan: BatchPlan): Promise<Analysis> {
    const analysis = await this.call("analyze", paths, { ...plan, mayWorkAhead: this.isAlone() && !this.hasCrashed });
    this.failuresInARow = 0;
    // The host holds some other text for these, so whatever hash comes next must reach it as a change.
    for (const path of analysis.drifted) this.running?.sources.set(path, "");
    return analysis;
  }

  private async insist<T>(attempt: () => Promise<T>): Promise<T> {
    try {
      return await attempt();
    } catch (error) {
      this.noteCrash(error);
    }
    return attempt().catch((error: unknown) => {
      throw new EngineUnavailable(`the ${this.support.id} engine failed: ${messageOf(error)}`);
    });
  }

  private noteCrash(error: unknown): void {
    this.hasCrashed = true;
    if (!this.closed)
      this.incidents.push(`The ${this.support.id} engine crashed and was restarted: ${messageOf(error)}`);
  }

  private async call<Method extends keyof HostMethods>(
    method: Method,
    ...parameters: Parameters<HostMethods[Method]>
  ): Promise<Awaited<ReturnType<HostMethods[Method]>>> {
    if (this.closed) throw new Error("it was stopped");
    const running = this.start();
    const { view } = this;
    const isSeen = running.seen === view;
    const change = {
      sources: isSeen ? new Map() : catchUp(running.sources, view.sources),
      configs: isSeen ? new Map() : catchUp(running.configs, view.configs),
      repositories: view.repositories,
      newLayout: running.generation !== this.generation,
      provides: running.seen ? new Map() : this.storedKeys(),
    };
    running.seen = view;
    running.generation = this.generation;
    try {
      return (await running.host.request({ change, method, parameters })) as Awaited<ReturnType<HostMethods[Method]>>;
    } catch (error) {
      this.running = undefined;
      throw error;
    }
  }
}

/** Makes `known` equal to `current`, and returns the difference. */
function catchUp(known: Map<string, string>, current: ReadonlyMap<string, string>): Map<string, string | undefined> {
  const changes = new Map<string, string | undefined>();
  for (const [path, hash] of current) if (known.get(path) !== hash) changes.set(path, hash);
  for (const path of known.keys()) if (!current.has(path)) changes.set(path, undefined);
  applyChanges(known, changes);
  return changes;
}
