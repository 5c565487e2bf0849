// A unit is a set of sources with one class path: a module's main code, its tests, or the other files in its folder.
import { join } from "node:path";
import { getOrCreate } from "../../../model/collections.js";
import { childOf, folderOf, foldersUpFrom } from "../../../model/paths.js";
import { readTextIfPossible } from "../../../workspace/text.js";
import type { WorkspaceView } from "../../analysis.js";
import type { Siblings } from "../../packages/siblings.js";
import { Downloads } from "./downloads.js";
import { gradleModules } from "./gradle.js";
import { mavenModules } from "./maven.js";
import { type Artifact, type Dependency, keyOf, type Module, UNREAD } from "./module.js";

/** Stands for all units but those of tests. Of their namesakes, a file means the one that lies nearest to it. */
const ANY_OTHER = "*";

export interface Unit {
  /** `main FOLDER`, `test FOLDER` or `other FOLDER`. */
  readonly name: string;
  /** The units on its class path, in order, from itself on. */
  readonly sees: readonly string[];
  readonly jars: readonly string[];
}

export class Units {
  readonly all: Unit[] = [];
  readonly warnings: string[] = [];
  readonly downloads = new Downloads();
  /** By the folder whose files they hold. */
  readonly roots = new Map<string, Unit>();
  private readonly modules: ReadonlyMap<string, Module>;
  private readonly byFolder = new Map<string, Unit>();

  constructor(root: string, { configs, sources }: WorkspaceView, siblings: Siblings) {
    // A script in Kotlin is a source too.
    const scripts = [...sources.keys()].filter((path) => /(^|\/)(build|settings)\.gradle\.kts$/.test(path));
    const files = new Map(
      [...configs.keys(), ...scripts].sort().map((path) => [path, readTextIfPossible(join(root, path)) ?? ""]),
    );
    const found = [...gradleModules(files, this.warnings), ...mavenModules(files, this.downloads, this.warnings)];
    this.modules = new Map(found.map((module) => [module.folder, withSiblings(module, siblings)]));
    const loose: Unit = { name: "other", sees: [ANY_OTHER], jars: [] };
    this.all.push(loose);
    this.roots.set("", loose);
    const declared: [string, Unit][] = [];
    for (const module of this.modules.values()) {
      const [main, test] = [this.unitOf(module, "main"), this.unitOf(module, "test")];
      const other = {
        ...test,
        name: `other ${module.folder}`,
        sees: [`other ${module.folder}`, ...test.sees, ANY_OTHER],
      };
      this.all.push(main, test, other);
      this.roots.set(module.folder, other).set(childOf(module.folder, "src/main"), main);
      for (const name of ["src/test", "src/testFixtures"]) this.roots.set(childOf(module.folder, name), test);
      for (const folder of module.mainFolders) declared.push([folder, main]);
      for (const folder of module.testFolders) declared.push([folder, test]);
    }
    for (const [folder, unit] of declared) this.roots.set(folder, unit);
  }

  of(path: string): Unit {
    const folder = folderOf(path);
    return getOrCreate(
      this.byFolder,
      folder,
      () => foldersUpFrom(folder).flatMap((each) => this.roots.get(each) ?? [])[0] as Unit,
    );
  }

  private unitOf(module: Module, set: "main" | "test"): Unit {
    const name = `${set} ${module.folder}`;
    const sees = new Set([name, `main ${module.folder}`]);
    const artifacts: Artifact[] = [];
    let { isPartlyKnown } = module;
    const queue = new Set<Dependency>(module.dependencies.filter(({ reach }) => set === "test" || reach !== "tests"));
    for (const dependency of queue) {
      if (dependency.module === undefined) artifacts.push(...(dependency.artifact ? [dependency.artifact] : []));
      else {
        if (dependency.takesTests) sees.add(`test ${dependency.module}`);
        sees.add(`main ${dependency.module}`);
        const used = this.modules.get(dependency.module) ?? UNREAD;
        isPartlyKnown ||= used.isPartlyKnown;
        for (const each of used.dependencies) if (each.reach === "users") queue.add(each);
      }
    }
    if (isPartlyKnown) sees.add(ANY_OTHER);
    return { name, sees: [...sees], jars: this.downloads.jarsOf(artifacts, module.versions) };
  }
}

/** In another repository an artifact means the module that publishes it, whichever tool builds that. */
function withSiblings(module: Module, siblings: Siblings): Module {
  const dependencies = module.dependencies.map((each) => {
    if (!each.artifact) return each;
    const isOwn = each.module !== undefined && siblings.codebaseOf(each.module) === siblings.codebaseOf(module.folder);
    const published = siblings.requiredBy(module.folder, keyOf(each.artifact));
    return { ...each, module: published?.folder ?? (isOwn ? each.module : undefined) };
  });
  return { ...module, dependencies };
}
