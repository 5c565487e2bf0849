import { childOf } from "../../model/paths.js";
import { longestPrefixOf, type PackageReader, type Requirement, releaseOf } from "../packages/manifest.js";
import { acceptsInterval } from "../packages/ranges.js";
import { Downloads } from "./builds/downloads.js";
import { gradleModules } from "./builds/gradle.js";
import { mavenModules } from "./builds/maven.js";
import { type Dependency, keyOf } from "./builds/module.js";
import { BUILD_FILES } from "./conventions.js";

export const packageReader: PackageReader = {
  manager: "maven",
  read(files) {
    const texts = new Map(files.matching(BUILD_FILES).map((path) => [path, files.text(path)]));
    const modules = [...gradleModules(texts, []), ...mavenModules(texts, new Downloads(), [])];
    return [...new Map(modules.map((each) => [each.folder, each])).values()].map(
      ({ folder, artifact, dependencies }) => {
        const scripts = ["pom.xml", "build.gradle.kts", "build.gradle"].map((name) => childOf(folder, name));
        const path = scripts.find((each) => texts.has(each)) ?? folder;
        return {
          folder,
          name: artifact && keyOf(artifact),
          version: /^\d[^$]*$/.test(artifact?.version ?? "") ? artifact?.version : undefined,
          requirements: dependencies.map((each) => requirementOf(each, path)),
        };
      },
    );
  },
  accepts: acceptsInterval,
  // Only its jar says what an artifact holds. By custom its packages start with its group, and often go on with its name.
  providerOf(imported, { requirements }) {
    const groupOf = ({ name }: Requirement): string => name.replace(/:.*/, "");
    const nearest = longestPrefixOf(imported, ".", requirements, groupOf);
    const ofGroup = requirements.filter((each) => nearest && groupOf(each) === groupOf(nearest));
    const named = ofGroup.filter(({ name }) => imported.split(".").includes(name.replace(/.*[:-]/, "")));
    const [found, rival] = new Map((named.length > 0 ? named : ofGroup).map((each) => [each.name, each])).values();
    return found && !rival ? releaseOf(found) : undefined;
  },
};

function requirementOf({ artifact, module }: Dependency, path: string): Requirement {
  return artifact
    ? { name: keyOf(artifact), range: artifact.version, path }
    : { name: "", range: "", path, folder: module };
}
