import { sep } from "node:path";
import type { API, RawCompilerOptions } from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";
import { childOf, folderOf, nameOf, withPlainCharacters } from "../../../model/paths.js";
import type { FileImport } from "../../analysis.js";
import type { Addendum } from "../components/addendum.js";
import type { FileScans } from "./file-scans.js";
import { withJsxRuntime } from "./likely-imports.js";
import type { Scripts } from "./scripts.js";

interface EngineFile {
  readonly name: string;
  readonly key: string;
  readonly imports: readonly FileImport[];
  readonly addendum: Addendum | undefined;
}

/** The texts that one program is given in place of what is on disk, and the names that it knows them by. */
export class EngineFiles {
  /** Whether any of them may assign to `exports`, or once did. */
  mayHoldCommonJs = false;
  private readonly files = new Map<string, EngineFile>();
  private readonly folders = new Map<string, string>();
  private readonly apart = new Set<string>();
  private readonly stale = new Set<string>();
  private readonly pathsByKey = new Map<string, string>();
  private readonly unsent = new Map<string, string>();
  private readonly removed = new Set<string>();

  constructor(
    private readonly api: API,
    private readonly root: string,
    private readonly scripts: Scripts,
    private readonly scans: FileScans,
    private readonly options: RawCompilerOptions,
  ) {}

  get size(): number {
    return this.files.size;
  }

  noteChanged(path: string): void {
    if (this.files.has(path)) this.stale.add(path);
  }

  /** Reads the changed files again, and says whether imports must be resolved anew. */
  reload(): boolean {
    if (this.stale.size === 0) return false;
    const outlines = (): string =>
      JSON.stringify([...this.stale].map((path) => this.files.get(path)).map((file) => [file?.name, file?.imports]));
    const before = outlines();
    for (const path of this.stale) {
      this.unload(path);
      if (this.scripts.has(path)) this.load(path);
    }
    const hasChanged = outlines() !== before;
    this.stale.clear();
    return hasChanged;
  }

  /** The likely imports of a file, which is loaded if it was not. */
  importsOf(path: string): readonly FileImport[] {
    return (this.files.get(path) ?? this.load(path)).imports;
  }

  takeChanges(): { sent: [name: string, text: string][]; removed: string[] } {
    const changes = { sent: [...this.unsent], removed: [...this.removed] };
    this.unsent.clear();
    this.removed.clear();
    return changes;
  }

  /** The project path of a file that the engine names by its key, if the file is indexed. */
  pathOf(key: string): string | undefined {
    return this.pathsByKey.get(key);
  }

  nameOf(path: string): string {
    return this.files.get(path)?.name ?? this.absolute(path);
  }

  keyOf(path: string): string {
    return this.files.get(path)?.key ?? this.api.getCanonicalFileName(this.absolute(path));
  }

  addendumOf(path: string): Addendum | undefined {
    return this.files.get(path)?.addendum;
  }

  /** The folder in which the engine sees a file. */
  folderOf(path: string): string {
    const folder = this.apart.has(path) ? `${path}.(apart)` : folderOf(path);
    return getOrCreate(this.folders, folder, () => this.absolute(folder));
  }

  /** Moves a file to a folder of its own, since the engine takes one answer for each folder and specifier. */
  setApart(path: string): void {
    this.unload(path);
    this.apart.add(path);
    this.load(path);
  }

  private absolute(path: string): string {
    return childOf(this.root.replaceAll(sep, "/"), withPlainCharacters(path)).replace(/\/$/, "");
  }

  private load(path: string): EngineFile {
    const isIndexed = this.scripts.has(path);
    const script = this.scripts.of(path);
    const { code, suffix, addendum } = script;
    const loads = this.scans.loadsOf(path, script);
    const imports = withJsxRuntime(path, loads.imports, loads.jsx, this.options);
    const name = `${this.folderOf(path)}/${withPlainCharacters(nameOf(path))}${suffix}`;
    const file = { name, key: this.api.getCanonicalFileName(name), imports, addendum };
    this.mayHoldCommonJs ||= /jsx?$/.test(file.name) && /\bexports\b/.test(code);
    this.files.set(path, file);
    this.unsent.set(file.name, code);
    this.removed.delete(file.name);
    if (isIndexed) this.pathsByKey.set(file.key, path);
    return file;
  }

  private unload(path: string): void {
    const name = this.nameOf(path);
    this.pathsByKey.delete(this.keyOf(path));
    this.files.delete(path);
    this.unsent.delete(name);
    this.removed.add(name);
  }
}
