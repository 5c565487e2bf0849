import { setImmediate as nextTurn } from "node:timers/promises";
import { ServerFailure } from "../../lsp/client.js";
import type { EdgeFact, EngineReport, Fault, FileFacts, FileOutline } from "../../model/facts.js";
import { clausesOf } from "../../syntax/import-statements.js";
import type { Analysis, BatchPlan, Layout, ProjectPlan } from "../analysis.js";
import { type Conventions, isTestPath } from "../conventions.js";
import { type Analyzer, applyChanges, type HostServices, type ViewChange } from "../hosting/protocol.js";
import { SourceTexts } from "../hosting/source-texts.js";
import type { Dialect, Survey } from "./dialect.js";
import { graphOf, symbolsOf } from "./file-facts.js";
import { ParsedFiles } from "./parsed-files.js";
import { Reader } from "./reader.js";
import { Resolver } from "./resolver.js";
import type { AskEngine } from "./site-targets.js";
import { Supervisor } from "./supervisor.js";

/** How long parsing may keep the engine's requests for its settings waiting. */
const TURN_MS = 30;
/** While the engine answers for one group of files, the scope resolver works on the next. */
const GROUPS_AT_ONCE = 2;
/** Opening a file makes some engines drop what they are working on, so a group's files are opened together. */
const GROUP = { files: 16, sites: 4000 };

/** Analyses a family with tree-sitter, the scope resolver and, where one is installed, a language server. */
export class ParsedAnalyzer implements Analyzer {
  private readonly view = { sources: new Map<string, string>(), configs: new Map<string, string>() };
  private readonly texts: SourceTexts;
  private readonly files: ParsedFiles;
  private readonly supervisor: Supervisor;
  private surveyed: { readonly survey: Survey; readonly projectOf: ReadonlyMap<string, ProjectPlan> } | undefined;

  constructor(
    private readonly dialect: Dialect,
    private readonly conventions: Conventions,
    private readonly root: string,
    private readonly host: HostServices,
  ) {
    this.texts = new SourceTexts(root, this.view.sources);
    this.files = new ParsedFiles(dialect, this.texts);
    const { forEngines = (text) => text } = dialect;
    const sources = {
      paths: () => this.view.sources.keys(),
      read: (path: string) => forEngines(this.texts.read(path)),
    };
    this.supervisor = new Supervisor(dialect.engines, root, sources, host);
    process.on("exit", () => this.supervisor.stop());
  }

  apply({ sources, configs, newLayout, provides }: ViewChange): void {
    const created = new Set([...sources.keys()].filter((path) => !this.view.sources.has(path)));
    applyChanges(this.view.sources, sources);
    applyChanges(this.view.configs, configs);
    for (const [path, hash] of sources) {
      this.files.noteChanged(path, provides.get(path));
      this.supervisor.noteChange(path, hash === undefined ? "deleted" : created.has(path) ? "created" : "edited");
    }
    if (!newLayout) return;
    this.surveyed = undefined;
    // A config can decide whether an engine loads the project. If no source explains this layout, an install does.
    if (configs.size > 0 || sources.size === 0) this.supervisor.reconsider();
  }

  async layout(): Promise<Layout> {
    const { survey } = this.repository;
    // Files can be parsed while the engine starts.
    this.files.parser.workAhead();
    const { projects, inputs = {}, warnings = [] } = survey;
    return { projects, inputs, warnings, engine: await this.supervisor.choose(survey, projects[0] as ProjectPlan) };
  }

  /** Key dependencies already say which files a new or deleted one affects. */
  resolveImports(): undefined {
    return undefined;
  }

  async analyze(paths: readonly string[], { milliseconds }: BatchPlan): Promise<Analysis> {
    const { survey, projectOf } = this.repository;
    const project = projectOf.get(paths[0] ?? "");
    if (!project) throw new Error(`${paths[0]} is in no project`);
    const engine = await this.supervisor.choose(survey, project);
    await this.indexChangedFiles();
    const deadline = performance.now() + milliseconds;
    const files: FileFacts[] = [];
    const queue = paths.filter((path) => projectOf.get(path) === project);
    const work = async (): Promise<void> => {
      while (queue.length > 0) {
        const group = this.takeGroup(queue);
        files.push(...(await Promise.all(group.map((path) => this.analyzeFile(path, project, engine)))));
        if (performance.now() > deadline) return;
      }
    };
    await Promise.all(Array.from({ length: GROUPS_AT_ONCE }, work));
    return { files, reach: undefined, drifted: this.texts.takeDrifted() };
  }

  async outline(path: string, text?: string): Promise<FileOutline> {
    await this.files.parser.loadGrammars([path]);
    const file = text === undefined ? this.files.file(path) : this.files.parser.readOther(path, text);
    return { symbols: symbolsOf(file, ({ owner }) => owner), importLines: file.importLines, clauses: clausesOf(file) };
  }

  private get repository(): NonNullable<ParsedAnalyzer["surveyed"]> {
    if (this.surveyed) return this.surveyed;
    const survey = this.dialect.survey(this.root, this.view);
    const projectOf = new Map(survey.projects.flatMap((plan) => plan.files.map((path) => [path, plan] as const)));
    this.surveyed = { survey, projectOf };
    return this.surveyed;
  }

  private async indexChangedFiles(): Promise<void> {
    await this.files.parser.loadGrammars(this.view.sources.keys());
    for (let until = performance.now() + TURN_MS; this.files.indexNext(); ) {
      if (performance.now() < until) continue;
      const total = this.view.sources.size;
      this.host.onProgress({ done: total - this.files.parser.waitingCount, total });
      await nextTurn();
      until = performance.now() + TURN_MS;
    }
  }

  private takeGroup(queue: string[]): string[] {
    let [count, sites] = [0, 0];
    while (count < Math.min(queue.length, GROUP.files) && sites < GROUP.sites)
      sites += this.files.parser.siteCount(queue[count++] as string) ?? GROUP.sites / 2;
    return queue.splice(0, count);
  }

  private async analyzeFile(path: string, project: ProjectPlan, { name, problem }: EngineReport): Promise<FileFacts> {
    const { survey } = this.repository;
    const parsed = this.files.takeSites(path);
    const { surface, isolated } = parsed;
    const { importLines, errorLine } = parsed.file;
    const hasNoEngine = this.dialect.engines.length === 0;
    let fault: Fault | undefined;
    if (problem !== undefined) fault = { cause: "no engine", line: 1, message: problem };
    // Macros defeat the grammars of languages such as C, whose files are degraded in any case.
    if (errorLine !== undefined && !hasNoEngine) fault = { cause: "syntax", line: errorLine, message: "syntax error" };
    fault = this.texts.refusalOf(path) ?? fault;
    const ask: AskEngine = async (sites) => {
      if (problem !== undefined) return undefined;
      if (sites.length === 0) return [];
      const places = sites.map(({ line, column }) => ({ line: line - 1, character: column }));
      return this.supervisor.definitions(survey, project, path, places).catch((error: unknown) => {
        if (!(error instanceof ServerFailure)) throw error;
        fault = { cause: "engine", line: 1, message: error.message };
        return undefined;
      });
    };
    const reader = new Reader(this.files);
    const graph = await graphOf(
      parsed,
      new Resolver(
        reader,
        (each) => survey.rules(each, name),
        (each) => isTestPath(each, this.conventions),
      ),
      ask,
    );
    const edges = hasNoEngine ? graph.edges.map(unconfirmed) : graph.edges;
    const keys = { provides: this.files.providedBy(parsed), dependsOn: reader.dependsOn };
    return { ...graph, path, surface, isolated, importLines, global: false, edges, fault, keys };
  }
}

/** Without an engine to check them against, a language's rules are too rough to vouch for a use. */
function unconfirmed(edge: EdgeFact): EdgeFact {
  return ["calls", "references", "overrides"].includes(edge.kind) ? { ...edge, resolution: "inferred" } : edge;
}
