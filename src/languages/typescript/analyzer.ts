import { API, ModuleDetectionKind } from "typescript/sync";
import { type FileFacts, factsOfFailure, type ImportAnswer } from "../../model/facts.js";
import type { Analysis, FileImport, Layout, ProjectReach } from "../analysis.js";
import { type Analyzer, applyChanges, BATCH_MS, type HostServices, type ViewChange } from "../hosting/protocol.js";
import { SourceTexts } from "../hosting/source-texts.js";
import { onTrueLines, scriptOf } from "./components/script.js";
import type { Project } from "./projects/grouping.js";
import { type Repository, surveyRepository } from "./projects/repository.js";
import { factsOf, withGuessesMarked } from "./resolve/file-facts.js";
import { OpenProgram } from "./resolve/program.js";
import { Questions } from "./resolve/questions.js";
import { clashes } from "./resolve/script-clashes.js";
import { TargetFinder } from "./resolve/targets.js";
import type { SyntaxFile } from "./syntax/nodes.js";
import { type Outline, outlineOf } from "./syntax/outline.js";
import { isGlobal, isScript } from "./syntax/surface.js";

/** Recently used programs stay open for the next edit, within these bounds. */
const MAX_OPEN_PROGRAMS = 3;
const MAX_OPEN_FILES = 4000;

/** The ways in which one project can be loaded. */
interface Variant {
  /** Treats every script as a module, so that none sees another's names. */
  readonly isolated: boolean;
  readonly followsGuesses: boolean;
}

const USUAL: Variant = { isolated: false, followsGuesses: true };

interface Warm {
  readonly program: OpenProgram;
  readonly project: string;
  readonly fingerprint: string | undefined;
  current?: { readonly questions: Questions; readonly finder: TargetFinder; readonly reach: ProjectReach };
}

/** Drives the compiler. Every call blocks, so this runs in a process of its own. */
export class TypeScriptAnalyzer implements Analyzer {
  private readonly api: API;
  private readonly view = { sources: new Map<string, string>(), configs: new Map<string, string>() };
  private readonly texts: SourceTexts;
  private readonly outlines = new Map<string, Outline>();
  private readonly warm = new Map<string, Warm>();
  private surveyed: Repository | undefined;

  constructor(
    private readonly root: string,
    host: HostServices,
  ) {
    this.api = new API({ cwd: root });
    this.texts = new SourceTexts(root, this.view.sources);
    // The API does not offer this, and a compiler that hangs can only be stopped by its process id.
    host.onEngine(
      (this.api as unknown as { client: { channel?: { child?: { pid?: number } } } }).client.channel?.child?.pid,
    );
  }

  apply({ sources, configs, newLayout }: ViewChange): void {
    applyChanges(this.view.sources, sources);
    applyChanges(this.view.configs, configs);
    for (const path of sources.keys()) {
      this.outlines.delete(path);
      for (const { program } of this.warm.values()) program.noteChanged(path);
    }
    if (!newLayout) return;
    this.surveyed?.modules.dispose();
    this.surveyed = undefined;
    for (const { program } of this.warm.values()) program.noteNewLayout();
  }

  layout(): Layout {
    return this.repository.layout;
  }

  resolveImports(imports: readonly FileImport[]): ImportAnswer[] {
    return this.repository.modules.resolve(imports).map(({ answer }) => answer);
  }

  analyze(paths: readonly string[]): Analysis {
    const project = this.repository.projectOf.get(paths[0] ?? "");
    if (!project) throw new Error(`${paths[0]} is in no project`);
    const { reach } = this.open(project, USUAL);
    const deadline = performance.now() + BATCH_MS;
    const files: FileFacts[] = [];
    for (const path of paths) {
      if (this.repository.projectOf.get(path) !== project) continue;
      files.push(this.analyzeFile(path, project));
      if (performance.now() > deadline) break;
    }
    return { files, reach, drifted: this.texts.takeDrifted() };
  }

  /** The symbols of a file that the checker cannot get through. This needs only the parser. */
  outline(path: string, message: string, text: string = this.texts.read(path)): FileFacts {
    const { code, suffix, addendum } = scriptOf(path, text);
    const parsed = this.api.createSourceFile(path + suffix, code);
    try {
      const symbols = outlineOf(parsed.sourceFile as unknown as SyntaxFile, path).symbols();
      return onTrueLines({ ...factsOfFailure(path, message), symbols }, addendum);
    } finally {
      parsed.dispose();
    }
  }

  private get repository(): Repository {
    this.surveyed ??= surveyRepository(this.api, this.root, this.view);
    return this.surveyed;
  }

  private analyzeFile(path: string, project: Project): FileFacts {
    try {
      const { questions: shared } = this.open(project, USUAL);
      const file = shared.program.syntaxOf(path);
      const isolated = isScript(file) && clashes(file, shared);
      const factsIn = (followsGuesses: boolean): FileFacts => {
        const { questions, finder } = this.open(project, { isolated, followsGuesses });
        return factsOf(path, questions, finder);
      };
      // Types carry a guess through any number of files, so only a second opinion shows which edges rest on one.
      const facts = shared.program.restsOnGuesses ? withGuessesMarked(factsIn(true), factsIn(false)) : factsIn(true);
      return { ...facts, global: isGlobal(file) };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return {
        ...factsOfFailure(path, ""),
        fault: { cause: "syntax", line: 1, message: "nested too deeply to analyse" },
      };
    }
  }

  private open(project: Project, { isolated, followsGuesses }: Variant): NonNullable<Warm["current"]> {
    const key = `${isolated} ${followsGuesses} ${project.key}`;
    const fingerprint = this.repository.layout.projects.find((plan) => plan.key === project.key)?.fingerprint;
    let entry = this.warm.get(key);
    this.warm.delete(key);
    // The engine remembers what it read of the installed packages, and only a new program forgets it.
    if (entry && entry.fingerprint !== fingerprint) {
      entry.program.close();
      entry = undefined;
    }
    const options = isolated ? { ...project.options, moduleDetection: ModuleDetectionKind.Force } : project.options;
    entry ??= {
      program: new OpenProgram(this.api, this.root, this.texts, options, followsGuesses),
      project: project.key,
      fingerprint,
    };
    this.warm.set(key, entry);
    const { program } = entry;
    const { modules } = this.repository;
    if (program.refresh(project, modules) || entry.current?.questions.modules !== modules) {
      const questions = new Questions(this.api, program, modules, this.outlines);
      entry.current = { questions, finder: new TargetFinder(questions), reach: program.reachBeyond(project) };
      this.closeOldPrograms(project);
    }
    return entry.current;
  }

  private closeOldPrograms(inUse: Project): void {
    const openFiles = (): number => [...this.warm.values()].reduce((sum, { program }) => sum + program.size, 0);
    for (const [key, { program, project }] of this.warm) {
      if (this.warm.size <= MAX_OPEN_PROGRAMS && openFiles() <= MAX_OPEN_FILES) return;
      if (project === inUse.key) continue;
      program.close();
      this.warm.delete(key);
    }
  }
}
