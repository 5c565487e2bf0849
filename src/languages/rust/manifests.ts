import { childOf, folderOf, foldersUpFrom } from "../../model/paths.js";
import { valueAt } from "../conventions.js";
import { type PackageReader, releaseOf, textOf } from "../packages/manifest.js";
import { acceptsSemver } from "../packages/ranges.js";
import { asCode, dependenciesOf, workspaceAround } from "./dependencies.js";

export const packageReader: PackageReader = {
  manager: "cargo",
  read(files) {
    const paths = files.matching(/(^|\/)Cargo\.toml$/);
    const manifests = new Map(paths.map((path) => [folderOf(path), files.toml(path)]));
    return [...manifests].flatMap(([folder, content]) => {
      if (!valueAt(content, "package")) return [];
      const workspace = manifests.get(workspaceAround(folder, manifests));
      const field = (key: string): unknown =>
        valueAt(content, "package", key, "workspace")
          ? valueAt(workspace, "workspace", "package", key)
          : valueAt(content, "package", key);
      return {
        folder,
        name: textOf(field("name")),
        version: textOf(field("version")),
        isPrivate: field("publish") === false,
        requirements: dependenciesOf(folder, manifests),
      };
    });
  },
  // To cargo, `1.2` means `^1.2`.
  accepts: (range, version) =>
    acceptsSemver(range.replace(/(^|,) *(?=\d[^*,]*(,|$))/g, " ^").replaceAll(",", " "), version),
  providerOf(imported, { folder, requirements }, files) {
    const required = requirements.find(({ name, alias = name }) => asCode(alias) === imported);
    const lock =
      foldersUpFrom(folder)
        .map((each) => files.text(childOf(each, "Cargo.lock")))
        .find(Boolean) ?? "";
    const locked = [...lock.matchAll(/^name = "(.+)"\nversion = "(.+)"/gm)].findLast(
      ([, name, version = ""]) => name === required?.name && packageReader.accepts(required?.range ?? "", version),
    );
    return required && releaseOf(required, locked?.[2]);
  },
};
