// Puts a repository's projects together into the units that the helper compiles.
import { basename } from "node:path";
import { groupBy, memoized } from "../../model/collections.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import type { Siblings } from "../packages/siblings.js";
import { BuildFiles, matcherOf } from "./build/build-files.js";
import type { Framework } from "./build/frameworks.js";
import { type Installed, Packages } from "./build/packages.js";
import { COMMON_USINGS, type CompileRule, type Project, readProject } from "./build/projects.js";
import { STAND_INS, type StandIn, sourceOf, UNITY } from "./stand-ins.js";

/** What is compiled together. */
export interface Unit {
  readonly name: string;
  readonly framework: Framework | undefined;
  readonly languageVersion: string;
  readonly constants: readonly string[];
  /** All units that it refers to at any distance, by their numbers, with their aliases. They come before it. */
  readonly references: ReadonlyMap<number, readonly string[]>;
  readonly assemblies: readonly string[];
  /** Whether it gets ASP.NET Core's assemblies, which also stand for missing `Microsoft.Extensions` packages. */
  readonly usesWebFramework: boolean;
  /** The code that a build would generate from its settings. */
  readonly preamble: string;
}

/** For the files that are in no project, such as scripts and those of Unity. They see all projects. */
const LOOSE: Project = {
  path: "",
  assemblyName: "(loose files)",
  packageId: "",
  version: "",
  isBroken: true,
  framework: undefined,
  languageVersion: "13",
  constants: ["DEBUG", "TRACE"],
  rules: [],
  usings: COMMON_USINGS,
  friends: [],
  isWeb: true,
  projects: [],
  packages: [],
  assemblies: [],
};

export const assemblyNameOf = (file: string): string => basename(file, ".dll").toLowerCase();

export class Solution {
  readonly units: Unit[] = [];
  readonly projects: readonly Project[];
  readonly warnings: readonly string[];
  private readonly packages: Packages;
  private readonly installed: ReadonlyMap<Project, Installed>;
  private readonly numbers = new Map<Project | StandIn, number>();
  private readonly compilers: readonly { readonly unit: number; compiles(path: string): boolean }[];
  private readonly folders: ReadonlySet<string>;

  constructor(root: string, configs: Iterable<string>, siblings: Siblings) {
    const files = new BuildFiles(root, configs);
    const projects = files.paths.filter((path) => /\.csproj$/i.test(path)).map((path) => readProject(files, path));
    this.projects = projects.map((each) => withSiblings(each, projects, siblings));
    this.warnings = files.warnings;
    this.packages = new Packages(root);
    const all = [...this.projects, LOOSE];
    this.installed = new Map(all.map((each) => [each, this.packages.of(each)]));
    this.addInOrder(all, siblings);
    this.compilers = this.projects.map((each) => ({ unit: this.numberOf(each), compiles: compilerOf(each.rules) }));
    this.folders = new Set(this.projects.map(({ path }) => folderOf(path)));
  }

  get inputs(): Readonly<Record<string, string>> {
    return this.packages.inputs;
  }

  /** None for a file in a project's folder that this configuration leaves out. It needs nothing but the path. */
  readonly unitsOf = memoized((path: string): readonly number[] => {
    const units = this.compilers.filter(({ compiles }) => compiles(path)).map(({ unit }) => unit);
    const isLoose = units.length === 0 && !foldersUpFrom(folderOf(path)).some((folder) => this.folders.has(folder));
    return isLoose ? [this.numberOf(LOOSE)] : units;
  });

  /** Whether code in one file may name what another declares, in any configuration. */
  sees(from: string, path: string): boolean {
    const [own, others] = [this.unitsOf(from), this.unitsOf(path)];
    const refersTo = (unit: number, other: number): boolean =>
      unit === other || !!this.units[unit]?.references.has(other);
    return own.length === 0 || others.length === 0 || own.some((unit) => others.some((other) => refersTo(unit, other)));
  }

  private numberOf(project: Project | StandIn): number {
    return this.numbers.get(project) as number;
  }

  /** A reference that would close a cycle is dropped. */
  private addInOrder(all: readonly Project[], siblings: Siblings): void {
    const byPath = new Map(all.map((each) => [each.path, each]));
    const byName = groupBy(all, (each) => each.assemblyName.toLowerCase());
    const builderOf = (name: string, { path }: Project): Project | undefined =>
      byName.get(name.toLowerCase())?.findLast((each) => siblings.codebaseOf(each.path) === siblings.codebaseOf(path));
    // A package or an assembly that is not there may be the build of one of the repository's own projects.
    const written = memoized((project: Project) => [
      ...project.projects.flatMap(({ path }) => byPath.get(path) ?? []),
      ...(this.installed.get(project)?.missing ?? []).flatMap((name) => builderOf(name, project) ?? []),
    ]);
    const leadsTo = (from: Project, to: Project): boolean => {
      const reached = new Set([from]);
      for (const each of reached) for (const next of written(each)) reached.add(next);
      return reached.has(to);
    };
    const begun = new Set<Project>();
    const add = (project: Project): void => {
      if (begun.size === begun.add(project).size) return;
      const direct = project.isBroken ? this.projects.filter((each) => !leadsTo(each, project)) : written(project);
      for (const each of direct) add(each);
      const unit = this.unitOf(
        project,
        direct.filter((each) => this.numbers.has(each)),
      );
      this.numbers.set(project, this.units.push(unit) - 1);
    };
    for (const project of all) add(project);
  }

  private unitOf(project: Project, direct: readonly Project[]): Unit {
    const { assemblies: own, missing } = this.installed.get(project) as Installed;
    const standIns = STAND_INS.filter(
      (each) => missing.some((id) => each.packages.test(id)) || (project === LOOSE && each === UNITY),
    );
    const references = new Map<number, readonly string[]>();
    for (const each of direct)
      for (const far of this.units[this.numberOf(each)]?.references.keys() ?? []) references.set(far, []);
    for (const each of direct)
      references.set(this.numberOf(each), project.projects.find(({ path }) => path === each.path)?.aliases ?? []);
    for (const each of standIns) references.set(this.standInFor(each), []);
    const referenced = [...references.keys()].map((number) => this.units[number] as Unit);
    const files = [...direct.flatMap((each) => this.units[this.numberOf(each)]?.assemblies ?? []), ...own];
    const assemblies = new Map(files.map((file) => [assemblyNameOf(file), file]));
    // Of assemblies with one name, a project goes before a package, and that before a stand-in.
    const standing = new Set(STAND_INS.map((each) => this.numbers.get(each)));
    const projects = [...references.keys()].flatMap((number) =>
      standing.has(number) ? [] : (this.units[number]?.name ?? []),
    );
    const built = new Set([project.assemblyName, ...projects].map((name) => name.toLowerCase()));
    for (const number of references.keys()) {
      const name = this.units[number]?.name.toLowerCase() ?? "";
      if (standing.has(number) && (assemblies.has(name) || built.has(name))) references.delete(number);
    }
    return {
      name: project.assemblyName,
      framework: project.framework,
      languageVersion: project.languageVersion,
      constants: project.constants,
      references,
      assemblies: [...assemblies].flatMap(([name, file]) => (built.has(name) ? [] : file)),
      usesWebFramework: project.isWeb || missing.length > 0 || referenced.some((unit) => unit.usesWebFramework),
      preamble: [
        ...project.usings.map((each) => `global using ${each};`),
        ...project.friends.map(
          (name) => `[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(${JSON.stringify(name)})]`,
        ),
      ].join("\n"),
    };
  }

  private standInFor(standIn: StandIn): number {
    const { name } = standIn;
    const empty = {
      framework: undefined,
      constants: [],
      references: new Map(),
      assemblies: [],
      usesWebFramework: false,
    };
    if (!this.numbers.has(standIn))
      this.numbers.set(
        standIn,
        this.units.push({ ...empty, name, languageVersion: "13", preamble: sourceOf(standIn) }) - 1,
      );
    return this.numberOf(standIn);
  }
}

/** A package that another repository publishes becomes a reference to its project. */
function withSiblings(project: Project, all: readonly Project[], siblings: Siblings): Project {
  const publisherOf = (id: string): Project | undefined => {
    const manifest = siblings.requiredBy(folderOf(project.path), id);
    return (
      manifest && all.find(({ path, packageId }) => packageId === manifest.name && folderOf(path) === manifest.folder)
    );
  };
  const names = [...project.packages.map(({ id }) => id), ...project.assemblies.map(({ name }) => name)];
  const published = names.flatMap((name) => publisherOf(name) ?? []).map(({ path }) => ({ path, aliases: [] }));
  const packages = project.packages.filter(({ id }) => !publisherOf(id));
  return { ...project, packages, projects: [...project.projects, ...published] };
}

function compilerOf(rules: readonly CompileRule[]): (path: string) => boolean {
  // An old project lists each of its files.
  const isPlain = ({ isIncluded, patterns, exceptions }: CompileRule): boolean =>
    isIncluded && exceptions.length === 0 && !/[*?]/.test(patterns.join());
  if (rules.every(isPlain)) {
    const listed = new Set(rules.flatMap(({ patterns }) => patterns.map((each) => each.toLowerCase())));
    return (path) => listed.has(path.toLowerCase());
  }
  const matchers = rules.map(({ isIncluded, patterns, exceptions }) => {
    const [wanted, unwanted] = [patterns.map(matcherOf), exceptions.map(matcherOf)];
    const isMatch = (path: string): boolean =>
      wanted.some((each) => each(path)) && !unwanted.some((each) => each(path));
    return { isIncluded, isMatch };
  });
  return (path) => matchers.findLast(({ isMatch }) => isMatch(path))?.isIncluded ?? false;
}
