import type { FileOutline, ImportAnswer } from "../../model/facts.js";
import type { Analysis, BatchPlan, FileImport, Layout, WorkspaceView } from "../analysis.js";

/** Hashes by path; no hash means that the file is gone. */
export type FileChanges = ReadonlyMap<string, string | undefined>;

/** What has changed since the last request. */
export interface ViewChange {
  readonly sources: FileChanges;
  readonly configs: FileChanges;
  readonly repositories: readonly string[];
  readonly newLayout: boolean;
  /** For a new host: the keys that each unchanged file provides, so that it need not parse them all to know. */
  readonly provides: ReadonlyMap<string, readonly string[]>;
}

/** A host's copy of the view. */
export class KnownView implements WorkspaceView {
  readonly sources = new Map<string, string>();
  readonly configs = new Map<string, string>();
  repositories: readonly string[] = [];

  apply({ sources, configs, repositories }: ViewChange): void {
    applyChanges(this.sources, sources);
    applyChanges(this.configs, configs);
    this.repositories = repositories;
  }
}

export function applyChanges(known: Map<string, string>, changes: FileChanges): void {
  for (const [path, hash] of changes) {
    if (hash === undefined) known.delete(path);
    else known.set(path, hash);
  }
}

type Eventually<Value> = Value | Promise<Value>;

/** One family's analysis, inside its host. Its answers depend on the view alone, never on what was asked before. */
export interface Analyzer {
  apply(change: ViewChange): void;
  layout(): Eventually<Layout>;
  /** Where stored imports lead after a new layout. Nothing if key dependencies cover that. */
  resolveImports(imports: readonly FileImport[]): Eventually<ImportAnswer[] | undefined>;
  /** Analyses files of one project. */
  analyze(paths: readonly string[], plan: BatchPlan): Eventually<Analysis>;
  /** Does a little of what the next batches will ask for, and says whether there was any such work. */
  workAhead?(): boolean;
  /** What the parser alone can tell of a file that crashed the host, or of a `text` that it once had. */
  outline(path: string, text?: string): Eventually<FileOutline>;
}

export interface Tally {
  readonly done: number;
  readonly total: number;
}

export interface HostListener {
  onIncident(message: string): void;
  /** Tells how far the first pass over a family's files has come. */
  onParsed(files: Tally): void;
}

export interface HostServices {
  /** A folder outside the project, which is deleted when the host ends. */
  scratchFolder(): string;
  onIncident(message: string): void;
  /** Says that a long request is still making progress. */
  onProgress(parsed?: Tally): void;
}

export type HostMethods = Omit<Analyzer, "apply" | "workAhead">;

export interface HostRequest {
  readonly change: ViewChange;
  readonly method: keyof HostMethods;
  readonly parameters: readonly unknown[];
  /** With the first request: the texts that its parent reads in place of files. */
  readonly earlier?: ReadonlyMap<string, string> | undefined;
}

export type HostMessage =
  | { readonly type: "progress"; readonly parsed: Tally | undefined }
  | { readonly type: "incident" | "error"; readonly message: string }
  | { readonly type: "result"; readonly result: unknown };
