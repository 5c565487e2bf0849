import { mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { projectPathOf } from "../workspace/location.js";

/**
 * A copy of a family's sources, which is all that its language server sees of a project. The server thus reads the
 * texts that the index holds, meets no config that could make it run a program, and can write nothing into the project.
 */
export class Mirror {
  readonly folder: string;
  private readonly paths = new Map<string, string | undefined>();

  /** Empties the folder. */
  constructor(folder: string) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    this.folder = realpathSync.native(folder);
  }

  fileOf(path: string): string {
    return join(this.folder, path);
  }

  uriOf(path: string): string {
    return pathToFileURL(this.fileOf(path)).href;
  }

  /** The project path of a URI, or nothing for one of a dependency. */
  pathOf(uri: string): string | undefined {
    if (!this.paths.has(uri))
      this.paths.set(uri, uri.startsWith("file:") ? projectPathOf(this.folder, fileURLToPath(uri)) : undefined);
    return this.paths.get(uri);
  }

  read(path: string): string {
    return readFileSync(this.fileOf(path), "utf8");
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(this.fileOf(path)), { recursive: true });
    writeFileSync(this.fileOf(path), text);
  }

  /** For a folder of dependencies. No source may lie under it, or writing the copy would write the original. */
  link(path: string, target: string): void {
    mkdirSync(dirname(this.fileOf(path)), { recursive: true });
    symlinkSync(target, this.fileOf(path), "junction");
  }
}
