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
import { projectPathOf } from "../../../workspace/location.js";
import { hashOf } from "../../../workspace/text.js";
import type { FileImport } from "../../analysis.js";
import type { Addendum } from "../components/addendum.js";
import { type ModuleAnswer, type ModuleResolution, moduleKindOf } from "../projects/module-resolution.js";
import type { SyntaxFile } from "../syntax/nodes.js";
import { treeOf } from "../syntax/tree.js";
import { EngineFiles } from "./engine-files.js";
import type { FileScans } from "./file-scans.js";
import type { Scripts } from "./scripts.js";
import { STAND_INS } from "./stand-ins.js";

export interface Roots {
  readonly paths: readonly string[];
  /** Absolute names. */
  readonly installed: readonly string[];
}

/** An empty module in every program, whose text is changed to make the engine start a new checker. */
const RENEWAL = "/truegraph-renewal.ts";

type Answered = FileImport & ModuleAnswer;

interface EngineState {
  readonly snapshot: Snapshot;
  readonly id: SyntheticProjectId;
  readonly resolver: ModuleResolver;
}

/** A project loaded in the engine, kept in step with edits. */
export class OpenProgram {
  /** Stays the same array while the same files are loaded. */
  fileNames: readonly string[] = [];
  private fileKeys: ReadonlySet<string> = new Set();
  private readonly files: EngineFiles;
  /** The files that the engine loaded by itself, as through `typeRoots`. */
  private readonly adopted = new Set<string>();
  /** The files whose imports the engine has answers for. */
  private reached: ReadonlySet<string> = new Set();
  /** The files that patterns and platforms add, and that no import leads the engine to. */
  private readonly further = new Set<string>();
  private state: EngineState | undefined;
  private configuration = "";
  private mustConfigure = true;
  private mustRenew = true;
  private renewals = 0;
  private hasGuesses = false;

  constructor(
    private readonly api: API,
    private readonly root: string,
    scripts: Scripts,
    scans: FileScans,
    private readonly libraries: Snapshot,
    readonly options: RawCompilerOptions,
    private readonly followsGuesses: boolean,
  ) {
    this.files = new EngineFiles(api, root, scripts, scans, options);
  }

  get size(): number {
    return this.files.size;
  }

  /** Whether any of its imports was resolved by a guess. */
  get restsOnGuesses(): boolean {
    return this.hasGuesses;
  }

  get mayHoldCommonJs(): boolean {
    return this.files.mayHoldCommonJs;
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

  forgetTypes(): void {
    this.mustRenew = true;
  }

  noteNewLayout(): void {
    this.mustConfigure = true;
  }

  /** Brings the engine up to date, and says whether that made it a new program. */
  refresh(roots: () => Roots, modules: ModuleResolution): boolean {
    if (this.files.reload()) this.mustConfigure = true;
    const isReconfigured = this.mustConfigure;
    if (!this.send(roots, modules)) return false;
    while ((this.listFiles() || isReconfigured) && this.adoptStrays()) this.send(roots, modules);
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
    return this.fileKeys.has(this.files.keyOf(path));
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
    return treeOf(file);
  }

  pathNamed(fileName: string): string | undefined {
    return this.pathOf(this.api.getCanonicalFileName(fileName));
  }

  hasAdopted(path: string): boolean {
    return this.adopted.has(path);
  }

  close(): void {
    this.state?.snapshot.dispose();
    this.state?.resolver.dispose();
  }

  private send(rootsOf: () => Roots, modules: ModuleResolution): boolean {
    const { options } = this;
    const roots = this.mustConfigure ? rootsOf() : undefined;
    const entries = roots && this.resolveFrom([...roots.paths, ...this.adopted], modules);
    const paths = [...new Set([...(roots?.paths ?? []), ...this.further])];
    const rootFiles = roots ? [...paths.map((path) => this.fileName(path)), ...roots.installed, RENEWAL] : [];
    const configuration = entries ? hashOf(JSON.stringify([rootFiles, entries])) : this.configuration;
    this.mustConfigure = false;
    const { sent, removed } = this.files.takeChanges();
    if (this.mustRenew) sent.push([RENEWAL, `export {}; // ${this.renewals++}`]);
    this.mustRenew = false;
    if (sent.length === 0 && removed.length === 0 && configuration === this.configuration) return false;

    const previous = this.state;
    if (!previous) for (const { fileName, text } of STAND_INS.values()) sent.push([fileName, text]);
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
      const snapshot = this.libraries.update({ fileSystem, createPrograms: [setup] });
      this.state = { snapshot, id: snapshot.operation.createdPrograms[0].id, resolver };
    }
    this.configuration = configuration;
    return true;
  }

  /** Says whether the engine has loaded other files than before. */
  private listFiles(): boolean {
    const [before, now] = [this.fileNames, this.program.getSourceFileNames()];
    if (now.length === before.length && now.every((name, at) => name === before[at])) return false;
    this.fileNames = now;
    this.fileKeys = new Set(now.map((name) => this.api.getCanonicalFileName(name)));
    return true;
  }

  /** Takes over the project's files that the engine read from disk, and says whether there were any. */
  private adoptStrays(): boolean {
    const strays = this.fileNames
      .flatMap((name) => this.pathNamed(name) ?? (isAbsolute(name) ? projectPathOf(this.root, name) : undefined) ?? [])
      .filter((path) => !this.reached.has(path) && !/(^|\/)node_modules\//.test(path));
    for (const path of strays) this.adopted.add(path);
    this.mustConfigure = strays.length > 0;
    // They now have paths, so whatever was made of the list is stale.
    if (this.mustConfigure) this.fileNames = [];
    return this.mustConfigure;
  }

  /** In one folder, `a.ts` may load a package by `require` and `b.mts` by `import`, and get different files. */
  private shareByFolder(answers: ReadonlyMap<string, readonly Answered[]>): Answered[] {
    const shared = new Map<string, Answered>();
    const keyOf = ({ mode, specifier }: Answered): string => `${moduleKindOf(mode)}\0${specifier}`;
    for (const [path, all] of answers) {
      const own = new Map<string, Answered>();
      for (const entry of all) if (entry.mode !== "dynamic" || !own.has(keyOf(entry))) own.set(keyOf(entry), entry);
      let folder = this.files.folderOf(path);
      const differs = ([key, entry]: [string, Answered]): boolean =>
        this.targetOf(shared.get(`${folder}\0${key}`) ?? entry) !== this.targetOf(entry);
      if ([...own].some(differs)) {
        this.files.setApart(path);
        folder = this.files.folderOf(path);
      }
      for (const [key, entry] of own) if (!shared.has(`${folder}\0${key}`)) shared.set(`${folder}\0${key}`, entry);
    }
    return [...shared.values()];
  }

  /** Follows imports from the roots, loading what they reach, and lists every answer for the engine. */
  private resolveFrom(roots: readonly string[], modules: ModuleResolution): ModuleResolutionEntry[] {
    const answers = new Map<string, Answered[]>();
    const seen = new Set(roots);
    this.further.clear();
    for (let frontier = roots; frontier.length > 0; ) {
      const imports = frontier.flatMap((path) => this.files.importsOf(path));
      const next: string[] = [];
      modules.resolve(imports).forEach((found, at) => {
        const entry = imports[at] as FileImport;
        const target = this.targetOf(found);
        const further = modules.furtherFilesOf(entry);
        for (const path of further) this.further.add(path);
        for (const path of target === undefined ? further : [target, ...further]) {
          if (!seen.has(path)) next.push(path);
          seen.add(path);
        }
        if (!answers.has(entry.path)) answers.set(entry.path, []);
        if (entry.mode !== "reference" && entry.mode !== "pattern")
          answers.get(entry.path)?.push({ ...entry, ...found });
      });
      frontier = next;
    }
    this.reached = seen;
    const shared = this.shareByFolder(answers);
    this.hasGuesses = shared.some(({ guessed }) => guessed);
    return shared.map((entry) => {
      const { path, specifier, mode, installed } = entry;
      const target = this.targetOf(entry);
      return {
        moduleName: specifier,
        containingDirectory: this.files.folderOf(path),
        resolutionMode: moduleKindOf(mode),
        result:
          target === undefined
            ? {
                resolvedFileName: installed?.resolvedFileName ?? STAND_INS.get(specifier)?.fileName,
                originalPath: installed?.originalPath,
                packageId: installed?.packageId,
              }
            : { resolvedFileName: this.fileName(target) },
      };
    });
  }
}
