import { createFileSystemLayer } from "typescript/fs";
import type { API, RawCompilerOptions, Snapshot } from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";

/** A program without files loads no library. */
const ANCHOR = "/truegraph-libraries.d.ts";

/** A program that starts from one of these need not read the standard library's hundred files again. */
export class LibrarySnapshots {
  private readonly byLibraries = new Map<string, Snapshot>();

  constructor(private readonly api: API) {}

  /** The snapshot has read nothing of the project, and so can hold nothing stale. */
  for({ lib = [], target }: RawCompilerOptions): Snapshot {
    const key = lib.join();
    const compilerOptions = { lib, types: [], ...(target === undefined ? {} : { target }) };
    return getOrCreate(this.byLibraries, key, () =>
      this.api.createSnapshot({
        fileSystem: createFileSystemLayer([[ANCHOR, ""]]),
        createPrograms: [{ rootFiles: [ANCHOR], compilerOptions }],
      }),
    );
  }
}
