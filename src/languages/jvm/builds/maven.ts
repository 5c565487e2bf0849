import { XmlError } from "@rgrove/parse-xml";
import { groupBy } from "../../../model/collections.js";
import { folderOf, joinPaths, nameOf } from "../../../model/paths.js";
import { nearestTo } from "../../parsed/meaning.js";
import type { Downloads } from "./downloads.js";
import { type Artifact, type BuildFiles, type Dependency, keyOf, type Module, UNREAD } from "./module.js";
import { type Entry, type Model, Models, type Pom, parsePom } from "./pom.js";

export function mavenModules(files: BuildFiles, downloads: Downloads, warnings: string[]): Module[] {
  const paths = new Map<Pom, string>();
  const broken: Module[] = [];
  for (const [path, text] of files) {
    try {
      if (nameOf(path) === "pom.xml") paths.set(parsePom(text), path);
    } catch (error) {
      if (!(error instanceof XmlError)) throw error;
      const reason = error.message.replace(/ \(line[\s\S]*/, "");
      warnings.push(`${path}:${error.line}: ${reason}; the module is read without its dependencies`);
      broken.push({ ...UNREAD, folder: folderOf(path) });
    }
  }
  const byName = groupBy(
    [...paths].map(([pom, path]) => ({ pom, path })),
    ({ pom }) => pom.name,
  );
  /** A repository of samples may have several with the same coordinates. */
  const local = ({ group, name }: Artifact, from: string): { pom: Pom; path: string } | undefined =>
    nearestTo(
      from,
      (byName.get(name) ?? []).filter(
        ({ pom, path }) => path !== from && (pom.group === group || `${pom.group}${group}`.includes("${")),
      ),
    )[0];
  const models = new Models({
    parentOf(pom) {
      const [{ parent }, path] = [pom, paths.get(pom)];
      if (!parent || path === undefined) return parent && downloads.pomOf(parent);
      const wanted = joinPaths(folderOf(path), parent.path.replace(/\/?pom\.xml$/, ""));
      const atPath = byName.get(parent.name)?.find((each) => folderOf(each.path) === wanted);
      return (atPath ?? local(parent, path))?.pom ?? downloads.pomOf(parent);
    },
    find: (artifact) => local(artifact, "")?.pom ?? downloads.pomOf(artifact),
  });
  const modules = [...paths].map(([pom, path]): Module => {
    const { group, name, version, mainFolders, testFolders, dependencies, managed } = models.of(pom) as Model;
    const folder = folderOf(path);
    const inProject = (each: string): string => joinPaths(folder, each);
    return {
      folder,
      artifact: { group, name, version },
      mainFolders: mainFolders.map(inProject),
      testFolders: testFolders.map(inProject),
      dependencies: dependencies.map((entry) => dependencyOf(entry, local(entry, path)?.path)),
      versions: new Map([...managed.values()].map((each) => [keyOf(each), each.version])),
      isPartlyKnown: broken.length > 0,
    };
  });
  return [...modules, ...broken];
}

function dependencyOf(entry: Entry, localPom: string | undefined): Dependency {
  const { scope, type, classifier } = entry;
  const reach = /^(test|runtime)$/.test(scope) ? "tests" : entry.isOptional || scope === "provided" ? "own" : "users";
  const takesTests = type === "test-jar" || classifier === "tests";
  const artifact = takesTests ? { ...entry, classifier: "tests" } : entry;
  return { reach, artifact, module: localPom && folderOf(localPom), takesTests };
}
