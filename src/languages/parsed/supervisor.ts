import { join } from "node:path";
import { ServerFailure } from "../../lsp/client.js";
import { Engine, type MirroredSources } from "../../lsp/engine.js";
import { findByName, isAllowed, probe } from "../../lsp/programs.js";
import { type EngineReport, NO_ENGINE } from "../../model/facts.js";
import type { ProjectPlan } from "../analysis.js";
import type { HostServices } from "../hosting/protocol.js";
import type { EngineChoice, Survey } from "./dialect.js";
import type { FileChange, Locator, RunningEngine } from "./running-engine.js";

/** After this many failures in a row the fault is not in the files, and the engine is left alone. */
const MAX_FAILURES_IN_A_ROW = 4;

interface Installed {
  readonly choice: EngineChoice;
  readonly program: string;
}

/** A build from a source archive may have no number, and say `(devel)` or the like. */
const versionIn = (printed: string): string =>
  printed.match(/\d+\.\d+[\w.-]*/)?.[0] ?? printed.match(/\(.+\)/)?.[0] ?? "";

/** Chooses a family's engine, keeps it in step with the files, and replaces it when it fails. */
export class Supervisor {
  private chosen: { readonly report: EngineReport; readonly installed?: Installed } | undefined;
  private running: { readonly fingerprint: string; readonly ready: Promise<RunningEngine> } | undefined;
  private engine: RunningEngine | undefined;
  private retries: Promise<unknown> = Promise.resolve();
  private failuresInARow = 0;
  private lastFailure = "";

  constructor(
    private readonly choices: readonly EngineChoice[],
    private readonly root: string,
    private readonly sources: MirroredSources,
    private readonly host: HostServices,
  ) {}

  /** An engine counts as installed once it has run and shaken hands. It then loads while the files are parsed. */
  async choose(survey: Survey, project: ProjectPlan): Promise<EngineReport> {
    this.chosen ??= await this.tryEach(survey, project);
    return this.chosen.report;
  }

  /** The installed engines may have changed. */
  reconsider(): void {
    this.stop();
    this.chosen = undefined;
  }

  noteChange(path: string, change: FileChange): void {
    this.failuresInARow = 0;
    if (!this.engine?.follow(path, change)) this.stop();
  }

  /** Tries twice, and then throws a `ServerFailure`. The second try has the engine to itself, to find out who is at fault. */
  async ask<Answer>(
    survey: Survey,
    project: ProjectPlan,
    question: (engine: RunningEngine) => Promise<Answer>,
  ): Promise<Answer> {
    const ask = async (): Promise<Answer> => {
      if (this.failuresInARow >= MAX_FAILURES_IN_A_ROW) throw new ServerFailure(this.lastFailure);
      const installed = this.chosen?.installed as Installed;
      const started = this.start(installed, survey, project);
      try {
        const answers = await question(await started);
        this.failuresInARow = 0;
        return answers;
      } catch (error) {
        if (!(error instanceof ServerFailure)) throw error;
        this.lastFailure = `${installed.choice.name} failed: ${error.message}`;
        // All the files that were waiting hear of one crash.
        if (this.running?.ready === started) {
          this.stop();
          this.failuresInARow++;
          this.host.onIncident(`${installed.choice.name} crashed and was restarted: ${error.message}`);
        }
        throw new ServerFailure(this.lastFailure);
      }
    };
    for (let seen: unknown; seen !== this.retries; ) {
      seen = this.retries;
      await seen;
    }
    return ask().catch((error: unknown) => {
      if (!(error instanceof ServerFailure)) throw error;
      const retry = this.retries.then(ask);
      this.retries = retry.catch(() => undefined);
      return retry;
    });
  }

  private async tryEach(survey: Survey, project: ProjectPlan): Promise<NonNullable<Supervisor["chosen"]>> {
    let problem: string | undefined;
    let isBroken = false;
    for (const choice of this.choices) {
      const { name, formerName = name, find = findByName(name), versionArguments = ["--version"] } = choice;
      const isOn = isAllowed(name) || isAllowed(formerName);
      if (!isOn) problem ??= `${name} is switched off by TRUEGRAPH_ENGINES`;
      for (const { program, version } of isOn ? find(this.root) : []) {
        const printed = version ?? (await probe(program, versionArguments, this.root, this.host.scratchFolder()));
        try {
          if (printed === undefined) throw new ServerFailure(`${program} does not run`);
          await this.start({ choice, program }, survey, project);
          return {
            report: { name, version: versionIn(printed) },
            installed: { choice, program },
          };
        } catch (error) {
          if (!(error instanceof ServerFailure)) throw error;
          this.stop();
          isBroken = true;
          problem = `${name} cannot be used: ${error.message}`;
        }
      }
    }
    const name = this.choices.at(-1)?.name;
    return {
      report: name ? { name, version: "", isBroken, problem: problem ?? `${name} is not installed` } : NO_ENGINE,
    };
  }

  private start(installed: Installed, survey: Survey, { key, fingerprint }: ProjectPlan): Promise<RunningEngine> {
    if (this.running?.fingerprint !== fingerprint) {
      this.stop();
      this.running = { fingerprint, ready: this.launch(installed, survey, key) };
    }
    return this.running.ready;
  }

  private async launch({ choice, program }: Installed, survey: Survey, project: string): Promise<RunningEngine> {
    const setup = survey.setUp?.(choice.name, program, project);
    if (!setup) throw new Error(`${choice.name} has no set-up`);
    if (typeof setup === "function") {
      this.engine = await setup(this.sources, this.host);
      return this.engine;
    }
    const folder = join(this.host.scratchFolder(), "src");
    const server = await Engine.create(setup, this.sources, folder, this.host.onProgress);
    const engine = runningServer(server);
    this.engine = engine;
    await server.client.initialize();
    return engine;
  }

  stop(): void {
    this.running = undefined;
    this.engine?.stop();
    this.engine = undefined;
  }
}

function runningServer(server: Engine): Locator {
  return {
    follow(path, change) {
      if (change === "edited") server.update(path);
      return change === "edited";
    },
    definitions: (path, places) => server.definitions(path, places),
    stop: () => server.client.stop("it was stopped"),
  };
}
