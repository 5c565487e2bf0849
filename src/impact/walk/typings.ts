// A package in JavaScript may describe itself in `typings/index.d.ts`. All edges of its users then end there, and none
// leads to the code in `lib`. Nothing checks that the two use the same names, so every importer counts.
import { conventionsOf } from "../../languages/registry.js";
import { getOrCreate } from "../../model/collections.js";
import { childOf, folderOf, foldersUpFrom } from "../../model/paths.js";
import { contentOf } from "../../query/overview/entry-points.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { further, guessed } from "../trails/trails.js";
import { ASIDE } from "./prose-files.js";
import type { AffectedNode, Walking } from "./walk.js";

export class Typings {
  /** By the path of a file of code. */
  private readonly describing = new Map<string, readonly string[]>();

  constructor(private readonly walking: Walking) {}

  reachUsersOf({ row, cause }: AffectedNode): void {
    const { context, walk } = this.walking;
    for (const path of getOrCreate(this.describing, row.path, () => this.findFor(row))) {
      // These only put the likeliest tests first.
      for (const namesake of context.graph.named(row.name))
        if (namesake.path === path) walk.reach(namesake.ref, further(cause, true));
      walk.load(path, guessed(cause, "import"));
    }
  }

  private findFor(row: NodeRow): string[] {
    const { context } = this.walking;
    const { modules, project } = conventionsOf(row);
    const isIndexed = (path: string): boolean => !!context.catalog.file(path);
    const twin = modules.declarationFileOf?.(row.path);
    if (!twin || isIndexed(twin) || row.role === "test" || ASIDE.test(row.path) || modules.loadedByFrameworks?.(row))
      return [];
    const manifests = foldersUpFrom(folderOf(row.path))
      .flatMap((folder) => project.manifests.map((name) => childOf(folder, name)))
      .filter(isIndexed);
    const paths = manifests.flatMap((manifest) => modules.typingsOf?.(manifest, contentOf(context, manifest)) ?? []);
    return [...new Set(paths)].filter(isIndexed);
  }
}
