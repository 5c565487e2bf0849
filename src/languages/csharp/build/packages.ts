// The assemblies of the packages that are already on this machine. Nothing is restored.
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { parseXml, type XmlElement, XmlError } from "@rgrove/parse-xml";
import { parse } from "jsonc-parser";
import { getOrCreate, memoized } from "../../../model/collections.js";
import { folderOf, nameOf, withoutExtension } from "../../../model/paths.js";
import { stampAt } from "../../../workspace/stamps.js";
import { readTextIfPossible } from "../../../workspace/text.js";
import { stringsIn, valueAt } from "../../conventions.js";
import { byVersion, namesIn } from "../sdks.js";
import { elementsIn } from "./evaluation.js";
import { type Framework, frameworkNamed, newestOf } from "./frameworks.js";
import type { Project } from "./projects.js";

export interface Installed {
  readonly assemblies: readonly string[];
  /** The ids of the packages that are not there, and the names of such assemblies. */
  readonly missing: readonly string[];
}

/** The assemblies of a package, by its id in lower case. */
type Restored = ReadonlyMap<string, { readonly folder: string; readonly assemblies: readonly string[] }>;

const ANY_FRAMEWORK: Framework = { identifier: ".NETCoreApp", version: Number.MAX_SAFE_INTEGER, platform: "" };
const entriesOf = (value: unknown): [string, unknown][] => Object.entries(value ?? {});
const isThere = (path: string): boolean => /^\d/.test(stampAt(path));

/** Such a file has megabytes, and is wanted again whenever a source comes or goes. */
const restoredBy = memoized((stampAndFile: string): Restored => {
  const assets: unknown = parse(readTextIfPossible(stampAndFile.replace(/^\S+ /, "")) ?? "");
  const targets = new Map(entriesOf(valueAt(assets, "targets")));
  const target = targets.get(newestOf([...targets.keys()]) ?? "") ?? [...targets.values()][0];
  const caches = entriesOf(valueAt(assets, "packageFolders")).flatMap(([cache]) => (isAbsolute(cache) ? cache : []));
  return new Map(
    entriesOf(target).flatMap(([key, library]) => {
      const folders = stringsIn(valueAt(assets, "libraries", key, "path")).flatMap(([, path]) =>
        caches.map((cache) => join(cache, path)),
      );
      const folder = folders.find(isThere) ?? folders[0];
      if (folder === undefined || valueAt(library, "type") !== "package") return [];
      const assemblies = entriesOf(valueAt(library, "compile")).flatMap(([path]) =>
        path.endsWith(".dll") ? join(folder, path) : [],
      );
      return [[folderOf(key).toLowerCase(), { folder, assemblies }]];
    }),
  );
}, 2000);

export class Packages {
  /** The stamps of all that was looked for, by absolute path. */
  readonly inputs: Record<string, string> = {};
  private readonly cache = process.env.NUGET_PACKAGES || join(homedir(), ".nuget", "packages");
  private readonly contents = new Map<string, { assemblies: string[]; dependencies: Project["packages"] }>();

  constructor(private readonly root: string) {}

  /** A restore has worked out the versions. What it does not list is looked up in the user's cache. */
  of({ path, packages, assemblies: referenced, framework = ANY_FRAMEWORK }: Project): Installed {
    const assemblies: string[] = [];
    const missing: string[] = [];
    const seen = new Set<string>();
    for (const [id, each] of this.restoredFor(path)) {
      if (!this.has(each.folder)) continue;
      seen.add(id);
      assemblies.push(...each.assemblies);
    }
    // The nearest mention of a package decides its version.
    const wanted = [...packages];
    for (const { id, version } of wanted) {
      if (seen.size === seen.add(id.toLowerCase()).size) continue;
      const folder = this.folderOf(id, version);
      const content = folder === undefined ? undefined : this.contentOf(folder, id, framework);
      if (!content) missing.push(id);
      assemblies.push(...(content?.assemblies ?? []));
      wanted.push(...(content?.dependencies ?? []));
    }
    for (const each of referenced) {
      if (each.path !== undefined && this.has(join(this.root, each.path))) assemblies.push(join(this.root, each.path));
      else if (!seen.has(each.name.toLowerCase()) && !/^(System|Microsoft\.CSharp)\b/.test(each.name))
        missing.push(each.name);
    }
    return { assemblies, missing };
  }

  private has(path: string): boolean {
    this.inputs[path] ??= stampAt(path);
    return /^\d/.test(this.inputs[path]);
  }

  private restoredFor(project: string): Restored {
    const file = [join(folderOf(project), "obj"), join("artifacts", "obj", withoutExtension(nameOf(project)))]
      .map((folder) => join(this.root, folder, "project.assets.json"))
      .find((each) => this.has(each));
    return file === undefined ? new Map() : restoredBy(`${this.inputs[file]} ${file}`);
  }

  /** As NuGet would, it takes the lowest version that will do. If none will, the highest is better than none. */
  private folderOf(id: string, range: string): string | undefined {
    const folder = join(this.cache, id.toLowerCase());
    if (!/^\w[\w.-]*$/.test(id) || !this.has(folder)) return undefined;
    const least = range.match(/\d[\w.-]*/)?.[0].toLowerCase() ?? "";
    // A version is whole once it has this file.
    const versions = namesIn(folder)
      .filter((each) => this.has(join(folder, each, ".nupkg.metadata")))
      .sort(byVersion);
    const version = versions.find((each) => byVersion(each, least) >= 0) ?? versions.at(-1);
    return version && join(folder, version);
  }

  private contentOf(
    folder: string,
    id: string,
    framework: Framework,
  ): { assemblies: string[]; dependencies: Project["packages"] } {
    return getOrCreate(this.contents, `${folder} ${JSON.stringify(framework)}`, () => {
      const [library] = ["ref", "lib"].flatMap((kind) => {
        const name = newestOf(namesIn(join(folder, kind)), framework);
        return name ? join(folder, kind, name) : [];
      });
      const assemblies = library
        ? namesIn(library).flatMap((name) => (name.endsWith(".dll") ? join(library, name) : []))
        : [];
      return { assemblies, dependencies: dependenciesIn(join(folder, `${id.toLowerCase()}.nuspec`), framework) };
    });
  }
}

function dependenciesIn(nuspec: string, framework: Framework): Project["packages"] {
  const within = (parents: readonly XmlElement[], name: string): XmlElement[] =>
    parents.flatMap(elementsIn).filter((each) => each.name === name);
  try {
    const { root } = parseXml(readTextIfPossible(nuspec) ?? "");
    const lists = within(within(root ? [root] : [], "metadata"), "dependencies");
    const groups = new Map(within(lists, "group").map((group) => [shortName(group.attributes.targetFramework), group]));
    const group = groups.get(newestOf([...groups.keys()], framework) ?? "");
    return within(group ? [group] : lists, "dependency").map(({ attributes: { id = "", version = "" } }) => ({
      id,
      version,
    }));
  } catch (error) {
    // Its own assemblies are of use without its dependencies.
    if (error instanceof XmlError) return [];
    throw error;
  }
}

/** `netstandard2.0` for `.NETStandard2.0`, and `net462` for `.NETFramework4.6.2`. */
function shortName(name = ""): string {
  const short = name.replace(/^\.NETFramework(.*)/, (_, version: string) => `net${version.replaceAll(".", "")}`);
  return frameworkNamed(short) ? short : short.slice(1);
}
