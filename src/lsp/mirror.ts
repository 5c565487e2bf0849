import { mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { getOrCreate } from "../model/collections.js";
import { childOf, folderOf, nameOf, withPlainCharacters, withPlainExtension } from "../model/paths.js";
import { projectPathOf } from "../workspace/location.js";
import { hashOf } from "../workspace/text.js";

const plainNameOf = (path: string): string => withPlainCharacters(withPlainExtension(path));

/**
 * A copy of a family's sources, which is all that its language server sees of a project. The server thus reads the
 * texts that the index holds, meets no config that could make it run a program, and can write nothing into the project.
 */
export class Mirror {
  readonly folder: string;
  private readonly paths = new Map<string, string | undefined>();
  /** The name of each source in the mirror, and the reverse. */
  private readonly names = new Map<string, string>();
  private readonly sources = new Map<string, string>();
  private readonly folders = new Set<string>();

  /** Empties the folder. */
  constructor(folder: string, sources: Iterable<string>) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    this.folder = realpathSync.native(folder);
    const all = [...sources].sort();
    for (const path of [...all.filter((each) => plainNameOf(each) === each), ...all]) {
      if (this.names.has(path) || this.admit(path)) continue;
      // `a.PY` lies beside an `a.py`.
      const plain = plainNameOf(path);
      this.admit(path, childOf(folderOf(plain), `x${hashOf(path).slice(0, 8)}-${nameOf(plain)}`));
    }
  }

  /** Gives a source a name that servers accept, and says whether that name was free. */
  private admit(path: string, name: string = plainNameOf(path)): boolean {
    if (this.sources.has(name)) return false;
    this.names.set(path, name);
    this.sources.set(name, path);
    return true;
  }

  fileOf(path: string): string {
    return join(this.folder, this.names.get(path) ?? withPlainCharacters(path));
  }

  uriOf(path: string): string {
    return pathToFileURL(this.fileOf(path)).href;
  }

  /** The project path of a URI, or nothing for one of a dependency. */
  pathOf(uri: string): string | undefined {
    const name = getOrCreate(this.paths, uri, () =>
      uri.startsWith("file:") ? projectPathOf(this.folder, fileURLToPath(uri)) : undefined,
    );
    return name && (this.sources.get(name) ?? name);
  }

  read(path: string): string {
    return readFileSync(this.fileOf(path), "utf8");
  }

  write(path: string, text: string): void {
    const file = this.fileOf(path);
    if (!this.folders.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    this.folders.add(dirname(file));
    writeFileSync(file, text);
  }

  remove(path: string): void {
    rmSync(this.fileOf(path), { force: true });
  }

  /** For a folder of dependencies. No source may lie under it, or writing the copy would write the original. */
  link(path: string, target: string): void {
    mkdirSync(dirname(this.fileOf(path)), { recursive: true });
    symlinkSync(target, this.fileOf(path), "junction");
  }
}
