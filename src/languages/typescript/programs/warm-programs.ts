import { type API, ModuleDetectionKind } from "typescript/sync";
import type { ProjectReach } from "../../analysis.js";
import type { SourceTexts } from "../../hosting/source-texts.js";
import type { Project } from "../projects/grouping.js";
import type { Repository } from "../projects/repository.js";
import { Questions } from "../resolve/questions.js";
import { TargetFinder } from "../resolve/targets.js";
import type { Outline } from "../syntax/outline.js";
import { Companions } from "./companions.js";
import { FileScans } from "./file-scans.js";
import { LibrarySnapshots } from "./library-snapshots.js";
import { OpenProgram } from "./program.js";
import { ProgramReach } from "./program-reach.js";

/** Recently used programs stay open for the next edit, within these bounds. */
const MAX_OPEN_PROGRAMS = 3;
const MAX_OPEN_FILES = 4000;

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

interface Warm {
  readonly program: OpenProgram;
  /** The keys of the projects that it holds; more than one if they are companions. */
  readonly projects: readonly string[];
  readonly fingerprint: string | undefined;
  current?: Loaded;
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
  private companions: Companions | undefined;

  constructor(
    private readonly api: API,
    private readonly root: string,
    private readonly texts: SourceTexts,
  ) {
    this.scans = new FileScans(api, texts);
    this.libraries = new LibrarySnapshots(api);
  }

  noteChanged(path: string): void {
    this.outlines.delete(path);
    for (const { program } of this.entries) program.noteChanged(path);
    if (this.scans.noteChanged(path)) this.forgetSurroundings();
  }

  noteNewLayout(): void {
    this.forgetSurroundings();
    for (const { program } of this.entries) program.noteNewLayout();
  }

  /** Opens a project, together with those of `next` that can share its program. */
  begin(
    repository: Repository,
    project: Project,
    next: readonly string[],
  ): { reach: ProjectReach; companions: string[] } {
    if (next.length > 0 && !this.byKey.has(keyOf(project.key, USUAL))) {
      this.companions ??= new Companions(this.scans, repository.modules, repository.projectOf);
      const candidates = next.flatMap((key) =>
        this.byKey.has(keyOf(key, USUAL)) ? [] : (repository.projects.get(key) ?? []),
      );
      this.add(repository, [project, ...this.companions.of(project, candidates)], USUAL);
    }
    const entry = this.current(repository, project, USUAL);
    if (entry.reach?.fileNames !== entry.program.fileNames)
      entry.reach = new ProgramReach(entry.program, this.scans, entry.projects.length > 1 ? [] : project.files);
    return { reach: entry.reach.beyond(project), companions: entry.projects.filter((key) => next.includes(key)) };
  }

  open(repository: Repository, project: Project, variant: Variant): Loaded {
    return this.current(repository, project, variant).current as Loaded;
  }

  private current(repository: Repository, project: Project, variant: Variant): Warm {
    const { modules, projects, fingerprints } = repository;
    let entry = this.byKey.get(keyOf(project.key, variant));
    // The engine remembers what it read of the installed packages, and only a new program forgets it.
    if (entry && entry.fingerprint !== fingerprints.get(entry.projects[0] ?? "")) {
      this.close(entry);
      entry = undefined;
    }
    entry ??= this.add(repository, [project], variant);
    this.entries.delete(entry);
    this.entries.add(entry);
    const { program, projects: keys } = entry;
    const roots = (): string[] => [
      ...new Set(keys.flatMap((key) => projects.get(key) ?? []).flatMap(({ files, shared }) => [...files, ...shared])),
    ];
    if (program.refresh(roots, modules) || entry.current?.questions.modules !== modules) {
      const questions = new Questions(this.api, program, modules, this.outlines);
      entry.current = { questions, finder: new TargetFinder(questions) };
      this.closeOldPrograms(project);
    }
    return entry;
  }

  private add({ fingerprints }: Repository, projects: readonly [Project, ...Project[]], variant: Variant): Warm {
    const [{ key, options: own }] = projects;
    const options = variant.isolated ? { ...own, moduleDetection: ModuleDetectionKind.Force } : own;
    const entry = {
      program: new OpenProgram(
        this.api,
        this.root,
        this.texts,
        this.libraries.for(options),
        options,
        variant.followsGuesses,
      ),
      projects: projects.map((project) => project.key),
      fingerprint: fingerprints.get(key),
    };
    for (const each of entry.projects) this.byKey.set(keyOf(each, variant), entry);
    return entry;
  }

  /** What made projects companions may no longer hold. */
  private forgetSurroundings(): void {
    this.companions = undefined;
    for (const entry of this.entries) {
      entry.reach = undefined;
      if (entry.projects.length > 1) this.close(entry);
    }
  }

  private closeOldPrograms(inUse: Project): void {
    const openFiles = (): number => [...this.entries].reduce((sum, { program }) => sum + program.size, 0);
    for (const entry of this.entries) {
      if (this.entries.size <= MAX_OPEN_PROGRAMS && openFiles() <= MAX_OPEN_FILES) return;
      if (!entry.projects.includes(inUse.key)) this.close(entry);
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
