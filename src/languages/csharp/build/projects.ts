// What a project file says that bears on the meaning of its code.
import { folderOf } from "../../../model/paths.js";
import { type BuildFiles, pathFrom } from "./build-files.js";
import { Evaluation, elementsIn, type Item, listIn } from "./evaluation.js";
import { constantsOf, type Framework, frameworkNamed, newestOf } from "./frameworks.js";

/** Adds the files that match a pattern or, without `isIncluded`, takes them away. */
export interface CompileRule {
  readonly isIncluded: boolean;
  readonly patterns: readonly string[];
  readonly exceptions: readonly string[];
}

export interface Project {
  readonly path: string;
  readonly assemblyName: string;
  /** What it is published as. The version is empty if it states none. */
  readonly packageId: string;
  readonly version: string;
  /** Set if its file cannot be read, so that nothing is known of what it refers to. */
  readonly isBroken: boolean;
  readonly framework: Framework | undefined;
  readonly languageVersion: string;
  readonly constants: readonly string[];
  /** The last rule that matches a file decides. */
  readonly rules: readonly CompileRule[];
  /** What follows `global using`. */
  readonly usings: readonly string[];
  readonly friends: readonly string[];
  readonly isWeb: boolean;
  readonly projects: readonly { readonly path: string; readonly aliases: readonly string[] }[];
  readonly packages: readonly { readonly id: string; readonly version: string }[];
  /** Assemblies by name, with their project paths if they have any. */
  readonly assemblies: readonly { readonly name: string; readonly path: string | undefined }[];
}

const words = (text: string): string[] => text.split(/\s+/);
const HOSTING = words(`Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection
  Microsoft.Extensions.Hosting Microsoft.Extensions.Logging`);
export const COMMON_USINGS = words(`System System.Collections.Generic System.IO System.Linq System.Net.Http
  System.Threading System.Threading.Tasks`);
const USINGS_BY_SDK: readonly (readonly [RegExp, readonly string[]])[] = [
  [/./, COMMON_USINGS],
  [/\.(Web|Worker|BlazorWebAssembly)$/i, HOSTING],
  [
    /\.Web$/i,
    words(`System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http
      Microsoft.AspNetCore.Routing`),
  ],
];

export function readProject(files: BuildFiles, path: string): Project {
  const folder = folderOf(path);
  const outer = new Evaluation(files, path);
  const chosen = outer.get("TargetFramework") ? undefined : newestOf(listIn(outer.get("TargetFrameworks")));
  const project = chosen ? new Evaluation(files, path, chosen) : outer;
  const isBroken = files.read(path) === undefined;
  const sdks = isBroken ? ["Microsoft.NET.Sdk.Web"] : project.sdks;
  const framework = frameworkNamed(
    project.get("TargetFramework") || `net${project.get("TargetFrameworkVersion").replace(/\D/g, "")}`,
  );
  const assemblyName = project.get("AssemblyName");
  return {
    path,
    assemblyName,
    packageId: project.get("PackageId") || assemblyName,
    version: project.get("PackageVersion") || project.get("Version") || project.get("VersionPrefix"),
    isBroken,
    framework,
    languageVersion: languageVersionOf(project, framework),
    constants: [
      ...project.get("DefineConstants").split(/[;,\s]+/),
      ...(sdks.length > 0 ? ["DEBUG", "TRACE", ...(framework ? constantsOf(framework) : [])] : []),
    ].filter((each) => /^\w+$/.test(each)),
    rules: rulesOf(project, folder, sdks.length > 0),
    usings: usingsOf(project, isBroken || /^(enable|true)$/i.test(project.get("ImplicitUsings")) ? sdks : []),
    friends: friendsOf(project),
    isWeb:
      sdks.some((sdk) => /\.Web$/i.test(sdk)) ||
      included(project.itemsOf("FrameworkReference")).some(([name]) => /AspNetCore/i.test(name)),
    projects: included(project.itemsOf("ProjectReference"))
      .filter(([, item]) => isCompiledAgainst(item, project))
      .flatMap(([written, item]) =>
        files
          .matching(folder, written)
          .map((each) => ({ path: each, aliases: item.list("Aliases").flatMap((names) => names.split(/[, ]+/)) })),
      ),
    packages: [...packagesOf(project), ...listedPackages(files, folder)],
    assemblies: included(project.itemsOf("Reference")).map(([name, item]) => ({
      name: name.replace(/,.*/s, ""),
      path: [...item.list("HintPath"), name].flatMap(
        (each) => (/\.dll$/i.test(each) && pathFrom(folder, each)) || [],
      )[0],
    })),
  };
}

/** The names that some items include, less those that later ones remove. */
function included(items: readonly Item[]): (readonly [name: string, item: Item])[] {
  const kept = new Map<string, readonly [string, Item]>();
  for (const item of items) {
    for (const name of item.list("Include")) kept.set(name.toLowerCase(), [name, item]);
    for (const name of item.list("Remove")) kept.delete(name.toLowerCase());
  }
  return [...kept.values()];
}

const says = (item: Item, name: string, value: string): boolean => item.list(name)[0]?.toLowerCase() === value;

/** Only C# 14 gives old code another meaning, by the keywords `field` and `extension` and by conversions to spans. */
function languageVersionOf(project: Evaluation, framework: Framework | undefined): string {
  const written = project.get("LangVersion");
  const version = Number(written || (framework?.version ?? 0) / 100 + 4);
  return version < 14 ? "13" : "preview";
}

function rulesOf(project: Evaluation, folder: string, hasSdk: boolean): CompileRule[] {
  const from = (patterns: readonly string[]): string[] => patterns.flatMap((each) => pathFrom(folder, each) ?? []);
  const hasDefaults =
    hasSdk && !project.is("EnableDefaultItems", "false") && !project.is("EnableDefaultCompileItems", "false");
  const exceptions = from(["bin/**", "obj/**", "**/.*/**", ...listIn(project.get("DefaultItemExcludes"))]);
  return [
    ...(hasDefaults ? [{ isIncluded: true, patterns: from(["**"]), exceptions }] : []),
    ...project.itemsOf("Compile").map((item) => ({
      isIncluded: item.list("Remove").length === 0,
      patterns: from([...item.list("Include"), ...item.list("Remove")]),
      exceptions: from(item.list("Exclude")),
    })),
  ];
}

function usingsOf(project: Evaluation, sdks: readonly string[]): string[] {
  const items = project.itemsOf("Using");
  const removed = items.flatMap((item) => item.list("Remove"));
  const implicit = USINGS_BY_SDK.flatMap(([sdk, names]) => (sdks.some((each) => sdk.test(each)) ? names : []));
  const written = included(items).map(([name, item]) => {
    const [alias] = item.list("Alias");
    return `${alias ? `${alias} = ` : says(item, "Static", "true") ? "static " : ""}${name}`;
  });
  return [...new Set([...implicit.filter((name) => !removed.includes(name)), ...written])];
}

function friendsOf(project: Evaluation): string[] {
  const attributes = project
    .itemsOf("AssemblyAttribute")
    .filter((item) => item.list("Include")[0]?.includes("InternalsVisibleTo"));
  return [
    ...included(project.itemsOf("InternalsVisibleTo")).map(([name]) => name),
    ...attributes.flatMap((item) => item.list("_Parameter1")),
  ];
}

/** An analyzer is not, nor is a service that an Aspire host only starts. */
function isCompiledAgainst(reference: Item, project: Evaluation): boolean {
  const isHost = project.is("IsAspireHost", "true") || project.sdks.some((sdk) => /^Aspire\.AppHost/i.test(sdk));
  return (
    !says(reference, "ReferenceOutputAssembly", "false") &&
    (!isHost || says(reference, "IsAspireProjectResource", "false"))
  );
}

function packagesOf(project: Evaluation): Project["packages"] {
  const central = new Map(included(project.itemsOf("PackageVersion")).map(([id, item]) => [id.toLowerCase(), item]));
  return included(project.itemsOf("PackageReference")).map(([id, item]) => {
    const versions = [
      item.list("VersionOverride"),
      item.list("Version"),
      central.get(id.toLowerCase())?.list("Version"),
    ];
    return { id, version: versions.flat()[0] ?? "" };
  });
}

/** Those of an old project's `packages.config`. */
function listedPackages(files: BuildFiles, folder: string): Project["packages"] {
  const path = files.at(pathFrom(folder, "packages.config"));
  const list = path === undefined ? undefined : files.read(path);
  return (list ? elementsIn(list) : []).map(({ attributes: { id = "", version = "" } }) => ({ id, version }));
}
