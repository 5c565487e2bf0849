import { type API, ModuleDetectionKind, type RawCompilerOptions } from "typescript/sync";
import type { BatchPlan, ProjectReach } from "../../analysis.js";
import { isHuge, type Project } from "../projects/grouping.js";
import type { RepositoryLayout } from "../projects/repository.js";
import { Questions } from "../resolve/questions.js";
import { TargetFinder } from "../resolve/targets.js";
import type { Outline } from "../syntax/outline.js";
import { FileScans } from "./file-scans.js";
import { ImportGraph } from "./import-graph.js";
import { LibrarySnapshots } from "./library-snapshots.js";
import { OpenProgram } from "./program.js";
import { type ProgramPlan, rootsOf, sizeOf, sliceOf, withCompanions } from "./program-plans.js";
import { ProgramReach } from "./program-reach.js";
import type { Scripts } from "./scripts.js";

/** Recently used programs stay open for the next edit, within these bounds. */
const MAX_OPEN_PROGRAMS = 3;
const MAX_OPEN_FILES = 4000;
/** The trees and types that were looked at are dropped once they are those of this many files. */
const MAX_FILES_IN_MEMORY = 4000;

/** The ways in which one project can be loaded. */
export interface Variant {
  /** Treats every script as a module, so that none sees another's names. */
  readonly isolated: boolean;
  readonly followsGuesses: boolean;
}

export const USUAL: Variant = { isolated: false, followsGuesses: true };

/** One state of one program. */
export interface Loaded {
  readonly questions: Questions;
  readonly finder: TargetFinder;
}

/** A project that is ready for a batch. */
export interface Begun {
  readonly reach: ProjectReach;
  readonly companions: readonly string[];
  holds(path: string): boolean;
}

interface Warm {
  readonly program: OpenProgram;
  readonly plan: ProgramPlan;
  readonly fingerprint: string | undefined;
  current?: Loaded | undefined;
  reach?: ProgramReach | undefined;
}

/** The programs that the engine has open, and which of them answers for a project. */
export class WarmPrograms {
  private readonly scans: FileScans;
  private readonly libraries: LibrarySnapshots;
  private readonly outlines = new Map<string, Outline>();
  /** Companions all lead to one entry. */
  private readonly byKey = new Map<string, Warm>();
  /** The least recently used comes first. */
  private readonly entries = new Set<Warm>();
  private graph: ImportGraph | undefined;

  constructor(
    private readonly api: API,
    private readonly root: string,
    private readonly scripts: Scripts,
  ) {
    this.scans = new FileScans(api, scripts);
    this.libraries = new LibrarySnapshots(api);
  }

  /** Programs with other options get the same trees for the libraries that they have in common with these. */
  loadLibraries(options: RawCompilerOptions): void {
    this.libraries.for(options);
  }

  noteChanged(path: string): void {
    this.outlines.delete(path);
    for (const { program } of this.entries) program.noteChanged(path);
    if (!this.scans.noteChanged(path)) return;
    this.graph?.noteChanged(path);
    this.forgetPlans();
  }

  noteNewLayout(): void {
    this.graph = undefined;
    this.forgetPlans();
    for (const { program } of this.entries) program.noteNewLayout();
  }

  /** Loads a project for the first of its waiting files. Gives nothing if that would take too large a program. */
  begin(
    repository: RepositoryLayout,
    project: Project,
    waiting: () => Iterable<string>,
    batch: BatchPlan,
  ): Begun | undefined {
    if (this.outlines.size > MAX_FILES_IN_MEMORY) this.freeMemory();
    const [first = ""] = waiting();
    const known = this.byKey.get(keyOf(project.key, USUAL));
    if (!known || known.plan.slice?.has(first) === false) {
      const graph = this.graphOf(repository);
      const candidates = batch.nextProjects.flatMap((key) =>
        this.byKey.has(keyOf(key, USUAL)) ? [] : (repository.projects.get(key) ?? []),
      );
      const plan = isHuge(project) ? sliceOf(graph, project, waiting()) : withCompanions(graph, project, candidates);
      const { maxLoadedFiles = Number.POSITIVE_INFINITY } = batch;
      if (repository.projectOf.size > maxLoadedFiles && sizeOf(graph, plan) > maxLoadedFiles) return undefined;
      // An earlier slice stays open a little longer, since the engine shares the trees of open programs.
      for (const [key, other] of this.byKey) if (other.plan === known?.plan) this.byKey.delete(key);
      this.add(repository, plan, USUAL);
    }
    const entry = this.current(repository, project, USUAL);
    const { projects, slice } = entry.plan;
    if (entry.reach?.fileNames !== entry.program.fileNames)
      entry.reach = new ProgramReach(entry.program, this.scans, projects.length > 1 ? [] : project.files);
    return {
      reach: entry.reach.beyond(project),
      companions: projects.map(({ key }) => key).filter((key) => batch.nextProjects.includes(key)),
      holds: (path) => repository.projectOf.get(path) === project && (slice?.has(path) ?? true),
    };
  }

  open(repository: RepositoryLayout, project: Project, variant: Variant): Loaded {
    return this.current(repository, project, variant).current as Loaded;
  }

  private current(repository: RepositoryLayout, project: Project, variant: Variant): Warm {
    const { modules, fingerprints } = repository;
    let entry = this.byKey.get(keyOf(project.key, variant));
    // The engine remembers what it read of the installed packages, and only a new program forgets it.
    if (entry && entry.fingerprint !== fingerprints.get(entry.plan.projects[0].key)) {
      this.close(entry);
      entry = undefined;
    }
    const usual = this.byKey.get(keyOf(project.key, USUAL))?.plan;
    entry ??= this.add(repository, usual?.slice ? usual : { projects: [project] }, variant);
    this.entries.delete(entry);
    this.entries.add(entry);
    const { program, plan } = entry;
    if (
      program.refresh(() => rootsOf(this.graphOf(repository), plan, repository.projects), modules) ||
      entry.current?.questions.modules !== modules
    ) {
      const questions = new Questions(program, modules, this.outlines);
      entry.current = { questions, finder: new TargetFinder(questions) };
      this.closeOldPrograms(project);
    }
    return entry;
  }

  private add({ fingerprints }: RepositoryLayout, plan: ProgramPlan, variant: Variant): Warm {
    const [{ key, options: own }] = plan.projects;
    const options = variant.isolated ? { ...own, moduleDetection: ModuleDetectionKind.Force } : own;
    const libraries = this.libraries.for(options);
    const { api, root, scripts, scans } = this;
    const program = new OpenProgram(api, root, scripts, scans, libraries, options, variant.followsGuesses);
    const entry = { program, plan, fingerprint: fingerprints.get(key) };
    for (const project of plan.projects) this.byKey.set(keyOf(project.key, variant), entry);
    return entry;
  }

  private graphOf(repository: RepositoryLayout): ImportGraph {
    this.graph ??= new ImportGraph(this.scans, repository);
    return this.graph;
  }

  private freeMemory(): void {
    this.outlines.clear();
    this.api.clearSourceFileCache();
    for (const { program } of this.entries) program.forgetTypes();
  }

  /** What justified companions and slices may no longer hold. */
  private forgetPlans(): void {
    for (const entry of this.entries) {
      entry.reach = undefined;
      if (entry.plan.projects.length > 1 || entry.plan.slice) this.close(entry);
    }
  }

  private closeOldPrograms(inUse: Project): void {
    const openFiles = (): number => [...this.entries].reduce((sum, { program }) => sum + program.size, 0);
    const needed = new Set(
      [...this.byKey.values()].filter(({ plan }) => plan.projects.some(({ key }) => key === inUse.key)),
    );
    for (const entry of this.entries) {
      if (this.entries.size <= MAX_OPEN_PROGRAMS && openFiles() <= MAX_OPEN_FILES) return;
      if (!needed.has(entry)) this.close(entry);
    }
  }

  private close(entry: Warm): void {
    entry.program.close();
    this.entries.delete(entry);
    for (const [key, other] of this.byKey) if (other === entry) this.byKey.delete(key);
  }
}

const keyOf = (project: string, { isolated, followsGuesses }: Variant): string =>
  `${isolated} ${followsGuesses} ${project}`;
