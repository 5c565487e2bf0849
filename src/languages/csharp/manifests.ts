import { folderOf } from "../../model/paths.js";
import { longestPrefixOf, type PackageReader, releaseOf } from "../packages/manifest.js";
import { acceptsInterval } from "../packages/ranges.js";
import { BuildFiles } from "./build/build-files.js";
import { readProject } from "./build/projects.js";
import { BUILD_FILES } from "./conventions.js";

export const packageReader: PackageReader = {
  manager: "nuget",
  read(files) {
    const builds = new BuildFiles(files.root, files.matching(BUILD_FILES));
    return files.matching(/\.csproj$/i).map((path) => {
      const { packageId, version, packages, projects, assemblies } = readProject(builds, path);
      return {
        folder: folderOf(path),
        name: packageId,
        version: /^\d[\w.+-]*$/.test(version) ? version : undefined,
        requirements: [
          ...packages.map(({ id, version: range }) => ({ name: id, range, path })),
          ...projects.map((each) => ({ name: "", range: "", path, folder: folderOf(each.path) })),
          ...assemblies.map(({ name }) => ({ name, range: "", path })),
        ],
      };
    });
  },
  accepts: acceptsInterval,
  // By custom a package's namespaces start with its id.
  providerOf(imported, { requirements }) {
    const versioned = requirements.filter(({ range }) => range !== "");
    const found = longestPrefixOf(imported.toLowerCase(), ".", versioned, ({ name }) => name.toLowerCase());
    return found && releaseOf(found);
  },
};
