// What the indexer and a language tell each other.

import type { EngineReport, FileFacts, ImportRequest } from "../model/facts.js";
import type { SiblingLink } from "../model/siblings.js";
import type { IndexedFile } from "./compilers/indexed-file.js";

/** The files of one family as the index knows them: content hashes by project path. */
export interface WorkspaceView {
  readonly sources: ReadonlyMap<string, string>;
  readonly configs: ReadonlyMap<string, string>;
  /** The folders of the git repositories below the root. */
  readonly repositories: readonly string[];
}

/** Files that are compiled together and share globals: a tsconfig, a Go package, a Rust crate. */
export interface ProjectPlan {
  readonly key: string;
  /** Covers all that is not a source file and can change the project's edges. */
  readonly fingerprint: string;
  /** If that holds stamps or absolute paths: one of content alone, which is the same in another checkout. */
  readonly portableFingerprint?: string | undefined;
  /** Every source file is in exactly one project. */
  readonly files: readonly string[];
}

export interface Layout {
  readonly projects: readonly ProjectPlan[];
  /** Stamps, by absolute path, of what the layout depends on and the index does not hold. */
  readonly inputs: Readonly<Record<string, string>>;
  /** Faults in configs that were worked around, each as `PATH:LINE: message`. */
  readonly warnings: readonly string[];
  readonly engine: EngineReport;
  readonly siblingLinks?: readonly SiblingLink[];
}

/** What a project turned out to see without importing it. When that changes, so may any of its edges. */
export interface ProjectReach {
  readonly fingerprint: string;
  /** The source files among that, which belong to other projects. */
  readonly borrowed: readonly string[];
}

export interface BatchPlan {
  /** No file is begun after this long. */
  readonly milliseconds: number;
  /** Other projects with much to do, in the order in which they will be asked for. */
  readonly nextProjects: readonly string[];
  /** Likewise the files. They are told once, and hold until they are told again. */
  readonly queue?: readonly string[] | undefined;
  /** Keeps a second engine from doubling the memory of a huge program. */
  readonly maxLoadedFiles?: number | undefined;
  /** Whether this engine will be asked for all of the queue, and so may go on with it between batches. */
  readonly mayWorkAhead?: boolean;
  /** Asks for what the name rules alone make of the files. They will be asked for again. */
  readonly isDraft?: boolean;
  /** By path, what SCIP indexes say of the files. */
  readonly indexed?: ReadonlyMap<string, IndexedFile> | undefined;
}

export interface Analysis {
  /** Facts for some of the files that were asked for, and at least one unless `maxLoadedFiles` forbids it. */
  readonly files: readonly FileFacts[];
  readonly reach: ProjectReach | undefined;
  /** Projects that are now loaded too, and so are best asked for next. */
  readonly companions?: readonly string[];
  /** Files whose text on disk was not what the view's hash promised. */
  readonly drifted: readonly string[];
}

export interface FileImport extends ImportRequest {
  readonly path: string;
}
