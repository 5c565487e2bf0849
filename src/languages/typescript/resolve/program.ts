import { isAbsolute } from "node:path";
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
import { folderOf } from "../../../model/paths.js";
import { projectPathOf } from "../../../workspace/location.js";
import { hashOf } from "../../../workspace/text.js";
import type { FileImport, ProjectReach } from "../../analysis.js";
import type { SourceTexts } from "../../hosting/source-texts.js";
import type { Addendum } from "../components/script.js";
import type { Project } from "../projects/grouping.js";
import { type ModuleAnswer, type ModuleResolution, moduleKindOf } from "../projects/module-resolution.js";
import type { SyntaxFile } from "../syntax/nodes.js";
import { EngineFiles } from "./engine-files.js";

interface EngineState {
  readonly snapshot: Snapshot;
  readonly id: SyntheticProjectId;
  readonly resolver: ModuleResolver;
}

/** A project loaded in the engine, kept in step with edits. */
export class OpenProgram {
  private readonly files: EngineFiles;
  /** The files that the engine loaded by itself, as through `typeRoots`. */
  private readonly adopted = new Set<string>();
  /** The files whose imports the engine has answers for. */
  private reached: ReadonlySet<string> = new Set();
  private fileNames: readonly string[] = [];
  private state: EngineState | undefined;
  private configuration = "";
  private mustConfigure = true;
  private hasGuesses = false;

  constructor(
    private readonly api: API,
    private readonly root: string,
    texts: SourceTexts,
    readonly options: RawCompilerOptions,
    private readonly followsGuesses: boolean,
  ) {
    this.files = new EngineFiles(api, root, texts, options);
  }

  get size(): number {
    return this.files.size;
  }

  /** Whether any of its imports was resolved by a guess. */
  get restsOnGuesses(): boolean {
    return this.hasGuesses;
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
    this.files.noteChanged(path);
  }

  noteNewLayout(): void {
    this.mustConfigure = true;
  }

  /** Brings the engine up to date, and says whether that made it a new program. */
  refresh(project: Project, modules: ModuleResolution): boolean {
    if (this.files.reload()) this.mustConfigure = true;
    if (!this.send(project, modules)) return false;
    while (this.adoptStrays()) this.send(project, modules);
    return true;
  }

  /** The project path of a file that the engine names by its key, if the file is indexed. */
  pathOf(key: string): string | undefined {
    return this.files.pathOf(key);
  }

  /** The indexed file that an import leads to in this program. */
  targetOf({ answer, guessed }: ModuleAnswer): string | undefined {
    return answer.outcome === "file" && (this.followsGuesses || !guessed) ? answer.target : undefined;
  }

  has(path: string): boolean {
    return this.program.getSourceFileMetadata(this.fileName(path)) !== undefined;
  }

  fileName(path: string): string {
    return this.files.nameOf(path);
  }

  addendumOf(path: string): Addendum | undefined {
    return this.files.addendumOf(path);
  }

  syntaxOf(path: string): SyntaxFile {
    const file = this.program.getSourceFile(this.fileName(path));
    if (!file) throw new Error(`the engine did not load ${path}`);
    return file as unknown as SyntaxFile;
  }

  reachBeyond(project: Project): ProjectReach {
    const own = new Set(project.files);
    const foreign = this.fileNames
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

  private send(project: Project, modules: ModuleResolution): boolean {
    const { options } = this;
    const roots = [...project.files, ...project.shared];
    const entries = this.mustConfigure ? this.resolveFrom([...roots, ...this.adopted], modules) : undefined;
    const rootFiles = roots.map((path) => this.fileName(path));
    const configuration = entries ? hashOf(JSON.stringify([rootFiles, entries])) : this.configuration;
    this.mustConfigure = false;
    const { sent, removed } = this.files.takeChanges();
    if (sent.length === 0 && removed.length === 0 && configuration === this.configuration) return false;

    const previous = this.state;
    const fileSystem = createFileSystemLayer(sent, { removedPaths: removed });
    const resolver =
      previous && configuration === this.configuration
        ? previous.resolver
        : this.api.createModuleResolver(options, {
            moduleResolutions: { fallback: "resolve", entries: entries ?? [] },
          });
    const setup = { rootFiles, compilerOptions: options, options: { moduleResolver: resolver } };
    if (previous) {
      const snapshot = previous.snapshot.update({
        fileSystem,
        fileNotifications: { changed: sent.map(([name]) => name), deleted: removed },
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
    this.fileNames = this.program.getSourceFileNames();
    return true;
  }

  /** Takes over the project's files that the engine read from disk, and says whether there were any. */
  private adoptStrays(): boolean {
    const strays = this.fileNames
      .flatMap(
        (name) =>
          this.pathOf(this.api.getCanonicalFileName(name)) ??
          (isAbsolute(name) ? projectPathOf(this.root, name) : undefined) ??
          [],
      )
      .filter((path) => !this.reached.has(path) && !/(^|\/)node_modules\//.test(path));
    for (const path of strays) this.adopted.add(path);
    this.mustConfigure = strays.length > 0;
    return this.mustConfigure;
  }

  /** Follows imports from the roots, loading what they reach, and lists every answer for the engine. */
  private resolveFrom(roots: readonly string[], modules: ModuleResolution): ModuleResolutionEntry[] {
    const answers = new Map<string, FileImport & ModuleAnswer>();
    const seen = new Set(roots);
    for (let frontier = roots; frontier.length > 0; ) {
      const imports = frontier.flatMap((path) => this.files.importsOf(path));
      const next: string[] = [];
      modules.resolve(imports).forEach((found, at) => {
        const entry = imports[at] as FileImport;
        const target = this.targetOf(found);
        if (target !== undefined && !seen.has(target)) {
          seen.add(target);
          next.push(target);
        }
        const key = `${folderOf(entry.path)}\0${entry.mode}\0${entry.specifier}`;
        if (entry.mode !== "reference" && !answers.has(key)) answers.set(key, { ...entry, ...found });
      });
      frontier = next;
    }
    this.reached = seen;
    this.hasGuesses = [...answers.values()].some(({ guessed }) => guessed);
    return [...answers.values()].map((entry) => {
      const { path, specifier, mode, installed } = entry;
      const target = this.targetOf(entry);
      return {
        moduleName: specifier,
        containingDirectory: this.files.absolute(folderOf(path)),
        resolutionMode: moduleKindOf(mode),
        result:
          target === undefined
            ? {
                resolvedFileName: installed?.resolvedFileName,
                originalPath: installed?.originalPath,
                packageId: installed?.packageId,
              }
            : { resolvedFileName: this.fileName(target) },
      };
    });
  }
}
