import { sep } from "node:path";
import { createFileSystemLayer } from "typescript/fs";
import type {
  API,
  Checker,
  ModuleResolutionEntry,
  ModuleResolver,
  Program,
  RawCompilerOptions,
  Snapshot,
  SyntheticProjectId,
} from "typescript/sync";
import { childOf, folderOf } from "../../../model/paths.js";
import { hashOf } from "../../../workspace/text.js";
import type { FileImport, ProjectReach } from "../../analysis.js";
import type { SourceTexts } from "../../hosting/source-texts.js";
import type { Project } from "../projects/grouping.js";
import { type ModuleResolution, moduleKindOf } from "../projects/module-resolution.js";
import type { SyntaxFile } from "../syntax/nodes.js";
import { likelyImports } from "./likely-imports.js";

interface EngineState {
  readonly snapshot: Snapshot;
  readonly id: SyntheticProjectId;
  readonly resolver: ModuleResolver;
}

/** A project loaded in the engine, kept in step with edits. */
export class OpenProgram {
  /** The likely imports of each file whose text the engine holds. */
  private readonly loaded = new Map<string, readonly FileImport[]>();
  private readonly stale = new Set<string>();
  private readonly pathsByKey = new Map<string, string>();
  private state: EngineState | undefined;
  private configuration = "";
  private mustConfigure = true;

  constructor(
    private readonly api: API,
    private readonly root: string,
    private readonly texts: SourceTexts,
  ) {}

  get size(): number {
    return this.loaded.size;
  }

  get checker(): Checker {
    return this.program.getProject().checker;
  }

  get program(): Program {
    const program = this.state?.snapshot.getProgram(this.state.id);
    if (!program) throw new Error("the engine did not load the project");
    return program;
  }

  noteChanged(path: string): void {
    if (this.loaded.has(path)) this.stale.add(path);
  }

  noteNewLayout(): void {
    this.mustConfigure = true;
  }

  /** Brings the engine up to date, and says whether that made it a new program. */
  refresh(project: Project, options: RawCompilerOptions, modules: ModuleResolution): boolean {
    const sent = new Map<string, string>();
    const load = (path: string): readonly FileImport[] => {
      const text = this.texts.read(path);
      const imports = likelyImports(path, text);
      sent.set(this.fileName(path), text);
      this.loaded.set(path, imports);
      this.pathsByKey.set(this.api.getCanonicalFileName(this.fileName(path)), path);
      return imports;
    };
    for (const path of this.stale) {
      if (!this.texts.has(path)) continue;
      const before = JSON.stringify(this.loaded.get(path));
      if (JSON.stringify(load(path)) !== before) this.mustConfigure = true;
    }
    const removed = [...this.stale].filter((path) => !this.texts.has(path));
    for (const path of removed) {
      this.loaded.delete(path);
      this.pathsByKey.delete(this.api.getCanonicalFileName(this.fileName(path)));
    }
    this.stale.clear();

    const roots = [...project.files, ...project.shared];
    const entries = this.mustConfigure ? this.resolveFrom(roots, modules, load) : undefined;
    const configuration = entries ? hashOf(JSON.stringify([roots, options, entries])) : this.configuration;
    this.mustConfigure = false;
    if (sent.size === 0 && removed.length === 0 && configuration === this.configuration) return false;

    const previous = this.state;
    const removedPaths = removed.map((path) => this.fileName(path));
    const fileSystem = createFileSystemLayer([...sent], { removedPaths });
    const resolver =
      previous && configuration === this.configuration
        ? previous.resolver
        : this.api.createModuleResolver(options, {
            moduleResolutions: { fallback: "resolve", entries: entries ?? [] },
          });
    const setup = {
      rootFiles: roots.map((path) => this.fileName(path)),
      compilerOptions: options,
      options: { moduleResolver: resolver },
    };
    if (previous) {
      const snapshot = previous.snapshot.update({
        fileSystem,
        fileNotifications: { changed: [...sent.keys()], deleted: removedPaths },
        reconfigurePrograms: resolver === previous.resolver ? [] : [{ id: previous.id, ...setup }],
        ensurePrograms: true,
      });
      this.state = { snapshot, id: previous.id, resolver };
      previous.snapshot.dispose();
      if (resolver !== previous.resolver) previous.resolver.dispose();
    } else {
      const snapshot = this.api.createSnapshot({ fileSystem, createPrograms: [setup] });
      this.state = { snapshot, id: snapshot.operation.createdPrograms[0].id, resolver };
    }
    this.configuration = configuration;
    return true;
  }

  /** The project path of a file that the engine names by its key, if the file is indexed. */
  pathOf(key: string): string | undefined {
    return this.pathsByKey.get(key);
  }

  has(path: string): boolean {
    return this.program.getSourceFileMetadata(this.fileName(path)) !== undefined;
  }

  fileName(path: string): string {
    return childOf(this.root.replaceAll(sep, "/"), path).replace(/\/$/, "");
  }

  syntaxOf(path: string): SyntaxFile {
    const file = this.program.getSourceFile(this.fileName(path));
    if (!file) throw new Error(`the engine did not load ${path}`);
    return file as unknown as SyntaxFile;
  }

  reachBeyond(project: Project): ProjectReach {
    const own = new Set(project.files);
    const foreign = this.program
      .getSourceFileNames()
      .map((name) => ({ name, path: this.pathOf(this.api.getCanonicalFileName(name)) }))
      .filter(({ path }) => path === undefined || !own.has(path));
    return {
      fingerprint: hashOf(
        foreign
          .map(({ name }) => name)
          .sort()
          .join("\n"),
      ),
      borrowed: foreign.flatMap(({ path }) => path ?? []),
    };
  }

  close(): void {
    this.state?.snapshot.dispose();
    this.state?.resolver.dispose();
  }

  /** Follows imports from the roots, loading what they reach, and lists every answer for the engine. */
  private resolveFrom(
    roots: readonly string[],
    modules: ModuleResolution,
    load: (path: string) => readonly FileImport[],
  ): ModuleResolutionEntry[] {
    const entries = new Map<string, ModuleResolutionEntry>();
    const seen = new Set(roots);
    for (let frontier = roots; frontier.length > 0; ) {
      const imports = frontier.flatMap((path) => this.loaded.get(path) ?? load(path));
      const next: string[] = [];
      modules.resolve(imports).forEach(({ answer, installed }, at) => {
        const { path, specifier, mode } = imports[at] as FileImport;
        const target = answer.outcome === "file" ? answer.target : undefined;
        if (target !== undefined && !seen.has(target)) {
          seen.add(target);
          next.push(target);
        }
        const key = `${folderOf(path)}\0${mode}\0${specifier}`;
        if (mode === "reference" || entries.has(key)) return;
        entries.set(key, {
          moduleName: specifier,
          containingDirectory: this.fileName(folderOf(path)),
          resolutionMode: moduleKindOf(mode),
          result:
            target === undefined
              ? {
                  resolvedFileName: installed?.resolvedFileName,
                  originalPath: installed?.originalPath,
                  packageId: installed?.packageId,
                }
              : { resolvedFileName: this.fileName(target) },
        });
      });
      frontier = next;
    }
    return [...entries.values()];
  }
}
