import { childOf, foldersUpFrom, joinPaths } from "../../model/paths.js";
import { valueAt } from "../conventions.js";
import { entriesOf, type Requirement, textOf } from "../packages/manifest.js";

/** Each parsed `Cargo.toml`, by its folder. */
type Manifests = ReadonlyMap<string, unknown>;

export interface WrittenDependency extends Requirement {
  readonly isForDevelopment: boolean;
  readonly isOptional: boolean;
}

export const asCode = (name: string): string => name.replaceAll("-", "_");

export const workspaceAround = (folder: string, manifests: Manifests): string =>
  foldersUpFrom(folder).find((each) => valueAt(manifests.get(each), "workspace")) ?? folder;

export function folderIn(base: string, entry: unknown): string | undefined {
  const path = textOf(valueAt(entry, "path"));
  return path === undefined ? undefined : joinPaths(base, path);
}

/** Those of every kind and platform, with what the workspace says of them. */
export function dependenciesOf(folder: string, manifests: Manifests): WrittenDependency[] {
  const top = workspaceAround(folder, manifests);
  const [manifest, workspace] = [manifests.get(folder), manifests.get(top)];
  const patches = new Map(entriesOf(valueAt(workspace, "patch")).flatMap(([, patched]) => entriesOf(patched)));
  const sections = [manifest, ...entriesOf(valueAt(manifest, "target")).map(([, section]) => section)];
  return sections.flatMap((section) =>
    ["dependencies", "build-dependencies", "dev-dependencies"].flatMap((kind) =>
      entriesOf(valueAt(section, kind)).map(([key, entry]) => {
        const inherited = valueAt(entry, "workspace")
          ? valueAt(workspace, "workspace", "dependencies", key)
          : undefined;
        const source = inherited ?? entry;
        const original = textOf(valueAt(entry, "package") ?? valueAt(inherited, "package"));
        const tagged = textOf(valueAt(source, "tag"))?.match(/\d+\.\d+.*/)?.[0];
        return {
          name: original ?? key,
          alias: original && key,
          range: textOf(source) ?? textOf(valueAt(source, "version")) ?? (tagged ? `=${tagged}` : ""),
          path: childOf(inherited ? top : folder, "Cargo.toml"),
          folder: folderIn(folder, entry) ?? folderIn(top, inherited) ?? folderIn(top, patches.get(original ?? key)),
          isForDevelopment: kind !== "dependencies",
          isOptional: !!valueAt(entry, "optional"),
        };
      }),
    ),
  );
}
