import { setImmediate as nextTurn } from "node:timers/promises";
import { ServerFailure } from "../../lsp/client.js";
import { type EngineReport, type FileFacts, type FileOutline, NO_ENGINE } from "../../model/facts.js";
import { clausesOf } from "../../syntax/import-statements.js";
import type { Analysis, BatchPlan, Layout, ProjectPlan } from "../analysis.js";
import { type IndexedFile, indexedKey, outdatedFault } from "../compilers/indexed-file.js";
import { edgesToOtherFamilies, readingOfIndex, withOtherLanguages } from "../compilers/indexed-reading.js";
import type { Reading } from "../compilers/reading.js";
import { isTestPath } from "../conventions.js";
import { type Analyzer, type HostServices, KnownView, type ViewChange } from "../hosting/protocol.js";
import { SourceTexts } from "../hosting/source-texts.js";
import type { LanguageSupport } from "../language.js";
import type { PackageReader } from "../packages/manifest.js";
import { Siblings } from "../packages/siblings.js";
import type { Dialect, Survey } from "./dialect.js";
import { symbolsOf } from "./file-facts.js";
import { ParsedFiles } from "./parsed-files.js";
import { Reader } from "./reader.js";
import { Resolver } from "./resolver.js";
import { byCompiler, byLocator } from "./resolving.js";
import type { Compiler, Locator, RunningEngine } from "./running-engine.js";
import { Supervisor } from "./supervisor.js";

/** How long parsing may keep the engine's requests for its settings waiting. */
const TURN_MS = 30;
/** While the engine answers for one group of files, the scope resolver works on the next. */
const GROUPS_AT_ONCE = 2;
/** Opening a file makes some engines drop what they are working on, so a group's files are opened together. */
const GROUP = { files: 16, sites: 4000 };

/** The name rules go on as if there were none. */
const IN_PLACE_OF_AN_ENGINE: EngineReport = { name: NO_ENGINE.name, version: "" };

interface Repository {
  readonly survey: Survey;
  readonly siblings: Siblings;
  readonly projectOf: ReadonlyMap<string, ProjectPlan>;
  readonly needsEngine: boolean;
}

/** Analyses a family with tree-sitter, the scope resolver and, where one is installed, an engine. */
export class ParsedAnalyzer implements Analyzer {
  private readonly view = new KnownView();
  private readonly texts: SourceTexts;
  private readonly files: ParsedFiles;
  private readonly supervisor: Supervisor;
  private surveyed: Repository | undefined;

  constructor(
    private readonly dialect: Dialect,
    private readonly support: Pick<LanguageSupport, "conventions" | "hasSlowEngine"> & {
      readonly packageReader?: PackageReader | undefined;
    },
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

  apply(change: ViewChange): void {
    const { sources, configs, newLayout, provides } = change;
    const created = new Set([...sources.keys()].filter((path) => !this.view.sources.has(path)));
    this.view.apply(change);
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
    const { survey, siblings } = this.repository;
    // Files can be parsed while the engine starts.
    this.files.parser.workAhead();
    const { projects, warnings = [] } = survey;
    const inputs = { ...siblings.inputs, ...survey.inputs };
    const engine = await this.engineFor(projects[0] as ProjectPlan);
    return { projects, inputs, warnings, engine, siblingLinks: siblings.links };
  }

  /** Key dependencies already say which files a new or deleted one affects. */
  resolveImports(): undefined {
    return undefined;
  }

  async analyze(
    paths: readonly string[],
    { milliseconds, queue: next, isDraft, indexed }: BatchPlan,
  ): Promise<Analysis> {
    const { projectOf } = this.repository;
    const project = projectOf.get(paths[0] ?? "");
    if (!project) throw new Error(`${paths[0]} is in no project`);
    const engine = await this.engineFor(project);
    const usesEngine = engine.problem === undefined && !isDraft;
    if (next && usesEngine) await this.announce([...paths, ...next], project);
    await this.indexChangedFiles();
    const deadline = performance.now() + milliseconds;
    const files: FileFacts[] = [];
    const queue = paths.filter((path) => projectOf.get(path) === project);
    const isSlow = this.support.hasSlowEngine && usesEngine;
    const work = async (): Promise<void> => {
      while (queue.length > 0) {
        const group = isSlow ? queue.splice(0, 1) : this.takeGroup(queue);
        files.push(
          ...(await Promise.all(
            group.map((path) => this.analyzeFile(path, project, engine, isDraft, indexed?.get(path))),
          )),
        );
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

  private get repository(): Repository {
    if (this.surveyed) return this.surveyed;
    const siblings = new Siblings(this.root, this.view, this.support.packageReader);
    const own = this.dialect.survey(this.root, this.view, siblings);
    const survey = { ...own, projects: own.projects.map((plan) => siblings.withBasis(plan)) };
    const projectOf = new Map(survey.projects.flatMap((plan) => plan.files.map((path) => [path, plan] as const)));
    this.surveyed = {
      survey,
      siblings,
      projectOf,
      needsEngine: [...projectOf.keys()].some(this.dialect.isCompiled ?? Boolean),
    };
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

  /** A compiler is not started for a family that has none of its files. */
  private async engineFor(project: ProjectPlan): Promise<EngineReport> {
    const { survey, needsEngine } = this.repository;
    return needsEngine ? this.supervisor.choose(survey, project) : NO_ENGINE;
  }

  /** Lets a compiler start on the queue while the files are parsed. A failure shows when their turn comes. */
  private async announce(paths: readonly string[], project: ProjectPlan): Promise<void> {
    const compiled = paths.filter((path) => this.dialect.isCompiled?.(path));
    if (compiled.length > 0) await this.ask(project, async (engine: Compiler) => engine.expect(compiled));
  }

  private ask<Engine extends RunningEngine, Answer>(
    project: ProjectPlan,
    question: (engine: Engine) => Promise<Answer>,
  ): Promise<Answer | ServerFailure> {
    const answer = this.supervisor.ask(this.repository.survey, project, (engine) => question(engine as Engine));
    return answer.catch((error: unknown) => {
      if (error instanceof ServerFailure) return error;
      throw error;
    });
  }

  private async analyzeFile(
    path: string,
    project: ProjectPlan,
    engine: EngineReport,
    isDraft = false,
    indexed?: IndexedFile,
  ): Promise<FileFacts> {
    const { survey, siblings } = this.repository;
    const { engines, isCompiled, importsByAddress } = this.dialect;
    const parsed = this.files.takeSites(path);
    const { file, surface, isolated } = parsed;
    const report = isCompiled?.(path) === false ? NO_ENGINE : engine;
    const hasRoughRules = isCompiled !== undefined || engines.length === 0;
    const reader = new Reader(this.files, siblings.viewOf(siblings.codebaseOf(path)), importsByAddress);
    const resolverFor = (name: string): Resolver => {
      const isTest = (each: string): boolean => isTestPath(each, this.support.conventions);
      const resolver = new Resolver(reader, (each) => survey.rules(each, name), isTest);
      resolver.rules.dependOnContext?.(file, parsed.sites);
      return resolver;
    };
    const fromIndex = indexed?.isCurrent ? readingOfIndex(indexed, parsed, reader) : undefined;
    const read = async (): Promise<Reading | ServerFailure> => {
      const own = await this.ask(project, (run: Compiler) => run.read(path, parsed));
      return fromIndex && isCompiled && !(own instanceof ServerFailure)
        ? withOtherLanguages(own, fromIndex, isCompiled)
        : own;
    };
    const { graph, fault: found } =
      fromIndex && report.problem !== undefined
        ? await byCompiler(parsed, IN_PLACE_OF_AN_ENGINE, resolverFor, async () => fromIndex)
        : hasRoughRules
          ? await byCompiler(parsed, report, resolverFor, isDraft ? undefined : read)
          : await byLocator(parsed, report, resolverFor, (places) =>
              this.ask(project, (run: Locator) => run.definitions(path, places)),
            );
    const fault = indexed && found?.cause === "no engine" ? outdatedFault(indexed) : found;
    const keys = { provides: this.files.providedBy(parsed), dependsOn: reader.dependsOn };
    if (indexed) keys.provides.set(indexedKey(path), String(indexed.isCurrent));
    const { importLines } = file;
    const worst = this.texts.refusalOf(path) ?? fault;
    const further = indexed?.isCurrent ? edgesToOtherFamilies(indexed, parsed, (each) => this.files.has(each)) : [];
    const edges = further.length > 0 ? [...graph.edges, ...further] : graph.edges;
    return { ...graph, edges, path, surface, isolated, importLines, global: false, fault: worst, keys };
  }
}
