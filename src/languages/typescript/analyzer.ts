import { API } from "typescript/sync";
import { type FileFacts, type FileOutline, factsOfFailure, type ImportAnswer } from "../../model/facts.js";
import { tooDeepAt } from "../../model/nesting.js";
import type { Analysis, BatchPlan, FileImport, Layout } from "../analysis.js";
import { type Analyzer, KnownView, type ViewChange } from "../hosting/protocol.js";
import { SourceTexts } from "../hosting/source-texts.js";
import { scriptOf } from "./components/script.js";
import { onTrueLines } from "./components/true-lines.js";
import { Constructions } from "./indirect/injections.js";
import { type Analysed, Batches } from "./programs/batches.js";
import { readParsed } from "./programs/likely-imports.js";
import { Scripts } from "./programs/scripts.js";
import { Waiting } from "./programs/waiting.js";
import { USUAL, WarmPrograms } from "./programs/warm-programs.js";
import type { Project } from "./projects/grouping.js";
import { type RepositoryLayout, surveyRepository } from "./projects/repository.js";
import { indexingOptions } from "./projects/tsconfigs.js";
import { factsOf, withGuessesMarked } from "./resolve/file-facts.js";
import { type Meanwhile, Reading } from "./resolve/reading.js";
import { clashes } from "./resolve/script-clashes.js";
import { importsAndExportsOf } from "./syntax/import-statements.js";
import { outlineOf } from "./syntax/outline.js";
import { isGlobal, isScript } from "./syntax/surface.js";

/** Drives the compiler. Every call blocks, so this runs in a process of its own. */
export class TypeScriptAnalyzer implements Analyzer {
  private readonly api: API;
  private readonly view = new KnownView();
  private readonly waiting: Waiting;
  private readonly texts: SourceTexts;
  private readonly scripts: Scripts;
  private readonly programs: WarmPrograms;
  private readonly constructions: Constructions;
  private readonly batches = new Batches({
    projectOf: (path) => this.repository.projectOf.get(path),
    analyze: (...batch) => this.analyzeBatch(...batch),
  });
  private surveyed: RepositoryLayout | undefined;

  constructor(private readonly root: string) {
    this.api = new API({ cwd: root });
    this.waiting = new Waiting(this.api);
    this.texts = new SourceTexts(root, this.view.sources);
    this.scripts = new Scripts(this.api, this.texts, () => this.repository);
    this.programs = new WarmPrograms(this.api, root, this.scripts);
    this.constructions = new Constructions(this.texts);
  }

  apply(change: ViewChange): void {
    const { sources, configs, newLayout } = change;
    if (!newLayout && sources.size + configs.size === 0) return;
    this.batches.noteChange();
    this.view.apply(change);
    if (newLayout) {
      this.surveyed?.modules.dispose();
      this.surveyed = undefined;
      this.programs.noteNewLayout();
    }
    const changed = [...sources.keys()];
    for (const path of changed) this.constructions.noteChanged(path);
    for (const path of [...changed, ...this.scripts.noteChanged(changed, newLayout)]) this.programs.noteChanged(path);
  }

  layout(): Layout {
    return this.repository.layout;
  }

  resolveImports(imports: readonly FileImport[]): ImportAnswer[] {
    return this.repository.modules.resolve(imports).map(({ answer }) => answer);
  }

  analyze(paths: readonly string[], plan: BatchPlan): Analysis {
    return { ...this.batches.analyze(paths, plan), drifted: this.texts.takeDrifted() };
  }

  workAhead(): boolean {
    // A host is started while the files are still being read.
    if (!this.surveyed) this.programs.loadLibraries(indexingOptions({}, this.root));
    return this.batches.workAhead();
  }

  outline(path: string, text: string = this.texts.read(path)): FileOutline {
    const script = scriptOf(path, text);
    return readParsed(this.api, path, script, (file) => {
      const facts = { ...factsOfFailure(path, ""), symbols: outlineOf(file, path).symbols() };
      const { symbols } = onTrueLines(facts, script.addendum, script.code);
      return { symbols, ...importsAndExportsOf(file, symbols) };
    });
  }

  private get repository(): RepositoryLayout {
    this.surveyed ??= surveyRepository(this.api, this.root, this.view, this.texts);
    return this.surveyed;
  }

  private analyzeBatch(
    project: Project,
    paths: readonly string[],
    waiting: () => Iterable<string>,
    plan: BatchPlan,
  ): Analysed {
    const begun = this.programs.begin(this.repository, project, waiting, plan);
    if (!begun) return { files: [], reach: undefined };
    const deadline = performance.now() + plan.milliseconds;
    const files: FileFacts[] = [];
    const held = paths.filter(begun.holds);
    for (const [at, path] of held.entries()) {
      files.push(this.analyzeFile(path, project, held[at + 1]));
      if (performance.now() > deadline) break;
    }
    return { files, reach: begun.reach, companions: begun.companions };
  }

  private analyzeFile(path: string, project: Project, next: string | undefined): FileFacts {
    try {
      const { questions: shared } = this.programs.open(this.repository, project, USUAL);
      const file = shared.program.syntaxOf(path);
      const isolated = isScript(file) && clashes(file, shared);
      const readNext = next !== undefined && shared.has(next) ? Reading.ahead(next, shared) : undefined;
      const meanwhile: Meanwhile = (ask, chore) => this.waiting.during(ask, () => [chore(), readNext?.()]);
      const factsIn = (followsGuesses: boolean): FileFacts => {
        const { questions, finder } = this.programs.open(this.repository, project, { isolated, followsGuesses });
        return factsOf(path, questions, finder, (name) => this.constructions.filesIn(project, name), meanwhile);
      };
      // Types carry a guess through any number of files, so only a second opinion shows which edges rest on one.
      const facts = shared.program.restsOnGuesses ? withGuessesMarked(factsIn(true), factsIn(false)) : factsIn(true);
      return {
        ...this.scripts.withKeys(facts),
        global: isGlobal(file),
        fault: this.texts.refusalOf(path) ?? facts.fault,
      };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return {
        ...factsOfFailure(path, ""),
        fault: tooDeepAt(1),
      };
    }
  }
}
