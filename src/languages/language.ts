import type { FileFacts, ImportAnswer, ImportRequest } from "../model/facts.js";

/** A family of languages that one engine understands. Loading it must be cheap: heavy code waits for `open`. */
export interface LanguageSupport {
  readonly id: string;
  /** Language names by file extension, dot included. */
  readonly extensions: Readonly<Record<string, string>>;
  readonly engine: EngineDescription;
  /** Whether a file can change how sources are grouped, or where their imports lead. */
  isConfig(path: string): boolean;
  open(root: string): Promise<LanguageSession>;
}

export interface EngineDescription {
  readonly name: string;
  /** What to do when the engine does not answer. */
  readonly installHint: string;
  /** A change of this value makes every file of the family stale. */
  version(): string;
}

/** The files of one family as the index knows them: content hashes by project path. */
export interface WorkspaceView {
  readonly sources: ReadonlyMap<string, string>;
  readonly configs: ReadonlyMap<string, string>;
}

/** Files that are compiled together and share globals: a tsconfig, a Go package, a Rust crate. */
export interface ProjectPlan {
  readonly key: string;
  /** Covers all that is not a source file and can change the project's edges. */
  readonly fingerprint: string;
  /** Every source file is in exactly one project. */
  readonly files: readonly string[];
}

export interface Layout {
  readonly projects: readonly ProjectPlan[];
  /** Stamps, by absolute path, of what the layout depends on and the index does not hold. */
  readonly inputs: Readonly<Record<string, string>>;
  /** Faults in configs that were worked around, each as `PATH:LINE: message`. */
  readonly warnings: readonly string[];
}

/** What a project turned out to load besides its own files. When it changes, so may any of its edges. */
export interface ProjectReach {
  readonly fingerprint: string;
  /** Source files that belong to other projects. */
  readonly borrowed: readonly string[];
}

export interface Analysis {
  /** Facts for some of the files that were asked for, and at least one. */
  readonly files: readonly FileFacts[];
  readonly reach: ProjectReach | undefined;
  /** Files whose text on disk was not what the view's hash promised. */
  readonly drifted: readonly string[];
}

export interface FileImport extends ImportRequest {
  readonly path: string;
}

/** A running engine. Its answers depend on the view alone, never on what was asked before. */
export interface LanguageSession {
  /** Sets the view for the calls that follow. `generation` changes whenever the layout may have. */
  see(view: WorkspaceView, generation: number): void;
  layout(): Promise<Layout>;
  resolveImports(imports: readonly FileImport[]): Promise<ImportAnswer[]>;
  /** Analyses files of one project. A file that defeats the engine comes back with a fault. */
  analyze(paths: readonly string[]): Promise<Analysis>;
  /** Describes the crashes that were survived since the last call. */
  takeIncidents(): string[];
  close(): void;
}

/** The engine cannot be started, or dies whatever it is asked. */
export class EngineUnavailable extends Error {}
