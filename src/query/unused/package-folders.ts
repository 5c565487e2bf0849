import type { ApiConventions, Package } from "../../languages/conventions.js";
import { memoized } from "../../model/collections.js";
import { childOf, folderOf, foldersUpFrom, nameOf } from "../../model/paths.js";
import type { QueryContext } from "../context.js";
import { contentOf } from "../overview/entry-points.js";

/** Finds the manifest above a file, and gathers what conventions ask of its package. */
export class PackageFolders {
  private readonly pathsIn = memoized((folder: string) => this.context.catalog.pathsRightIn(folder));

  constructor(private readonly context: QueryContext) {}

  manifestOf(path: string, { manifest }: ApiConventions): string | undefined {
    return foldersUpFrom(folderOf(path))
      .flatMap((folder) => this.pathsIn(folder))
      .find((each) => manifest.test(nameOf(each)));
  }

  packageOf(manifest: string | undefined): Package {
    const { context } = this;
    const folder = folderOf(manifest ?? "");
    const prefix = folder && `${folder}/`;
    return {
      manifest,
      text: manifest ? context.textOf(manifest) : "",
      content: manifest && /\.(json|toml)$/.test(manifest) ? contentOf(context, manifest) : undefined,
      files: context.catalog.filesUnder(prefix).map(({ path }) => path.slice(prefix.length)),
      textOf: (file) => context.textOf(childOf(folder, file)),
    };
  }
}
