import { childOf, joinPaths } from "../../model/paths.js";
import { longestPrefixOf, type PackageReader, type Requirement } from "../packages/manifest.js";
import { type GoModule, modulesAmong } from "./modules.js";

const tagIn = (version: string): string => version.replace(/\+.*/, "");

export const packageReader: PackageReader = {
  manager: "gomod",
  read: (files) =>
    modulesAmong(files.matching(/(^|\/)go\.(mod|sum|work)$/), files.text).map((module, _, all) => ({
      folder: module.folder,
      name: module.path,
      version: undefined,
      requirements: requirementsOf(module, all),
    })),
  // A build takes just the version that is required. One that has no tag ends with its commit.
  accepts(required, version) {
    const [commit, own] = [required.match(/\d{14}-([\da-f]{12})/)?.[1], version.match(/\+\d+\.g([\da-f]+)$/)?.[1]];
    return commit && own ? commit.startsWith(own) : tagIn(required) === tagIn(version);
  },
  // The tags of a module in the folder `cart` or `cart/v2` start with `cart/`.
  tagsOf({ name = "" }, folder) {
    const major = name.match(/[/.]v(\d+)$/)?.[1];
    return [joinPaths(folder.replace(new RegExp(`(^|/)v${major}$`), ""), `v${major ?? "[0-9]*"}.*`)];
  },
  providerOf(imported, { requirements }) {
    const required = longestPrefixOf(imported, "/", requirements, ({ name, alias = name }) => alias);
    return required && { name: required.name, version: required.range || undefined };
  },
};

/** The modules of a `go.work`, and those that are replaced by folders, are built from the disk. */
function requirementsOf(module: GoModule, all: readonly GoModule[]): Requirement[] {
  const path = childOf(module.folder, "go.mod");
  const members = module.members.includes(module.folder) ? module.members : [];
  const local = [
    ...module.replaced.map(({ prefix, folder }) => ({ name: prefix, folder })),
    ...all
      .filter((each) => each !== module && members.includes(each.folder))
      .map(({ path, folder }) => ({ name: path, folder })),
  ];
  return [
    ...local.map((each) => ({ ...each, range: "", path })),
    ...module.dependencies
      .filter((each) => !local.some(({ name }) => name === each.path))
      .map(({ path: alias, source }) => ({ name: source.path, range: source.version, alias, path })),
  ];
}
