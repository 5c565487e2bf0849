// Gradle's scripts are programs. What they declare in the usual forms is read off their text, in Groovy and in Kotlin.
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { childOf, folderOf, foldersUpFrom, joinPaths, nameOf } from "../../../model/paths.js";
import { valueAt } from "../../conventions.js";
import type { Artifact, BuildFiles, Dependency, Module } from "./module.js";

const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\//g;
/** A configuration and its arguments, which go on in the next line after a comma or an opening bracket. */
const DECLARATION = /\b(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?))\b["']?((?:[,(]\s*|[^\n;])+)/g;
const SOURCE_FOLDERS = /\b(?:srcDirs?|setSrcDirs)\b(.*)/g;
/** Opens a block that is about other projects, or about the build itself. */
const FOR_OTHERS = /(?<=^[ \t]*)(?:(?:sub|all)projects|buildscript|project\(\s*["'][^"']+["']\s*\))\s*\{/gm;
/** Signs that dependencies are declared where they are not read. */
const HIDDEN_LOGIC = /\bapply\W+from\b|\bproject\(\s*(?:[a-z]+\s*[).+]|"[^"]*\$)|\bincludeBuild\b|\bconfigure\(/;

const stringsIn = (text: string): string[] =>
  [...text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map(([, a, b]) => a ?? b ?? "");
/** `spring-web`, `spring.web` and `springWeb` are one name to an accessor. */
const plain = (name: string): string => name.replace(/[-_.:]/g, "").toLowerCase();

/** The text between the braces that open at the end of each match, and all the other text. */
function splitBlocks(script: string, opener: RegExp): { blocks: [head: string, body: string][]; rest: string } {
  const blocks: [string, string][] = [];
  let [rest, done] = ["", 0];
  for (const { 0: head, index } of script.matchAll(opener)) {
    if (index < done) continue;
    let end = index + head.length;
    for (let depth = 1; end < script.length && depth > 0; end++)
      depth += Number(script[end] === "{") - Number(script[end] === "}");
    blocks.push([head, script.slice(index + head.length, end - 1)]);
    rest += script.slice(done, index);
    done = end;
  }
  return { blocks, rest: rest + script.slice(done) };
}

/** Puts in the values of `$name` and `${name}`. */
const expand = (text: string, definitions: string): string =>
  text.replace(
    /\$\{?(?:\w+\.)*(\w+)\}?/g,
    (_, name: string) => definitions.match(new RegExp(`\\b${name}["']?\\s*[=:,]\\s*["']?([\\w.+-]+)`))?.[1] ?? "",
  );

/** One settings file and the projects below it. */
class Build {
  /** The folders of its projects, by their plain paths. */
  readonly folders = new Map<string, string>();
  private readonly catalog: ReadonlyMap<string, readonly Artifact[]>;
  private readonly settings: string;

  constructor(
    private readonly root: string,
    private readonly files: BuildFiles,
    warnings: string[],
  ) {
    this.settings = this.script(root, "settings");
    this.catalog = catalogsIn(files, childOf(root, "gradle"), warnings);
    this.folders.set("", root);
    for (const [, list = ""] of this.settings.matchAll(/\binclude\b((?:[,(]\s*|[^\n;])+)/g))
      for (const path of stringsIn(list))
        this.folders.set(plain(path), joinPaths(root, path.replace(/^:/, "").replaceAll(":", "/")));
    for (const [, path = "", value = ""] of this.settings.matchAll(
      /project\(\s*["']([^"']+)["']\s*\)\.projectDir\s*=(.*)/g,
    ))
      this.folders.set(
        plain(path),
        joinPaths(
          root,
          stringsIn(value)
            .at(-1)
            ?.replace(/^\$\{?\w+\}?\//, "") ?? "",
        ),
      );
  }

  /** A project that the settings do not list by name, as when they walk the folders. */
  adopt(folder: string): void {
    if ([...this.folders.values()].includes(folder)) return;
    for (const name of [folder.slice(this.root.length).replaceAll("/", ""), nameOf(folder)])
      if (!this.folders.has(plain(name))) this.folders.set(plain(name), folder);
  }

  moduleAt(folder: string): Module {
    const split = (each: string): ReturnType<typeof splitBlocks> => splitBlocks(this.script(each, "build"), FOR_OTHERS);
    const above = foldersUpFrom(folder).filter((each) => each.length >= this.root.length);
    const applies = (head: string, from: string): boolean =>
      head.startsWith("project")
        ? this.folders.get(plain(stringsIn(head)[0] ?? "")) === folder
        : head.startsWith("all") || (head.startsWith("sub") && from !== folder);
    const shared = above.flatMap((from) =>
      split(from).blocks.flatMap(([head, body]) => (applies(head, from) ? body : [])),
    );
    const script = [split(folder).rest, ...shared].join("\n");
    const definitions = above
      .flatMap((each) => [this.script(each, "build"), this.files.get(childOf(each, "gradle.properties")) ?? ""])
      .join("\n");
    const sets = splitBlocks(script, /\bsourceSets\s*\{/g).blocks.map(([, body]) =>
      splitBlocks(body, /(?:\w+|\w+\("\w+"\))\s*\{/g),
    );
    const lines = [
      ...sets.flatMap(({ blocks }) => blocks),
      ...script
        .split("\n")
        .map((line): [string, string] => [line.match(/^(.*)\.java\.(?:srcDir|setSrc)/)?.[1] ?? "", line]),
    ];
    const foldersOf = (set: RegExp): string[] =>
      lines
        .flatMap(([head, body]) => (set.test(head) ? [...body.matchAll(SOURCE_FOLDERS)] : []))
        .flatMap(([, list = ""]) => stringsIn(list).map((each) => joinPaths(folder, each)));
    return {
      folder,
      artifact: this.artifactOf(folder, script, definitions),
      mainFolders: foldersOf(/\bmain\b/),
      testFolders: foldersOf(/test/i),
      dependencies: [...script.matchAll(DECLARATION)].flatMap(([, name = "", list = ""]) =>
        this.dependenciesIn(name, list, definitions),
      ),
      versions: new Map(),
      isPartlyKnown:
        HIDDEN_LOGIC.test(script + this.settings + this.script(this.root, "build")) ||
        this.script(childOf(this.root, "buildSrc"), "build") !== "",
    };
  }

  /** A publication may give other coordinates than the project's own group, name and version. */
  private artifactOf(folder: string, script: string, definitions: string): Artifact | undefined {
    const properties = foldersUpFrom(folder)
      .flatMap((each) => (each.length >= this.root.length && this.files.get(childOf(each, "gradle.properties"))) || [])
      .join("\n");
    const assigned = (names: string, text = script, value = `[^"'\\n]+`): string | undefined =>
      text.match(
        new RegExp(`(?:^|[{;])[ \\t]*(?:project\\.)?(?:${names})(?:\\.set)?[ =(]+["'](${value})["'](?!,)`, "m"),
      )?.[1];
    // A task has a group too, such as "verification".
    const dottedGroupIn = (text: string): string | undefined => assigned("groupId|group", text, "[\\w-]+\\.[\\w.-]+");
    const property = (names: string): string | undefined =>
      properties.match(new RegExp(`^(?:${names}) *= *(\\S+)`, "m"))?.[1];
    const ownName = (folder === this.root && assigned("rootProject\\.name", this.settings)) || nameOf(folder);
    const [
      group = dottedGroupIn(script) ??
        property("group|GROUP") ??
        dottedGroupIn(definitions) ??
        assigned("groupId|group"),
      name = assigned("artifactId") ?? property("POM_ARTIFACT_ID") ?? ownName,
      version = assigned("version") ?? property("version|VERSION_NAME") ?? "",
    ] = stringsIn(script.match(/\bcoordinates\(\s*"[^"]*",\s*"[^)]*/)?.[0] ?? "");
    return artifactAt(expand([group, name, version].join(":"), definitions))[0];
  }

  private dependenciesIn(configuration: string, list: string, definitions: string): Dependency[] {
    const reach = /test/i.test(configuration) ? "tests" : /^(api|compile)$/.test(configuration) ? "users" : "own";
    const takesTests = /testFixtures\(|\.test\.output|configuration\W+test/.test(list);
    const modules = [...list.matchAll(/\bproject\(\s*(?:path\s*[:=]\s*)?["']([^"']+)|\bprojects\.([\w.]+)/g)].flatMap(
      ([, path, accessor]) => this.folders.get(plain(path ?? accessor ?? "")) ?? [],
    );
    const named = (key: string): string => list.match(new RegExp(`\\b${key}\\s*[:=]\\s*["']([^"']+)`))?.[1] ?? "";
    const artifacts = [
      ...[...stringsIn(list), ["group", "name", "version"].map(named).join(":")].flatMap((each) =>
        artifactAt(expand(each, definitions)),
      ),
      ...[...list.matchAll(/\b\w+(?:\.\w+)+/g)].flatMap(
        ([accessor]) => this.catalog.get(plain(accessor.replace(/\.get$/, ""))) ?? [],
      ),
    ];
    return [
      ...modules.map((module): Dependency => ({ reach, module, takesTests })),
      ...artifacts.map((artifact): Dependency => ({ reach, artifact, takesTests })),
    ];
  }

  private script(folder: string, name: string): string {
    const path = childOf(folder, `${name}.gradle`);
    const text = this.files.get(path) ?? this.files.get(`${path}.kts`) ?? "";
    return text.replace(STRING_OR_COMMENT, (each) => (each.startsWith("/") ? "" : each));
  }
}

function artifactAt(coordinates: string): Artifact[] {
  const [group, name, version = "", classifier = ""] = coordinates.split(":");
  return group && name ? [{ group, name, version, classifier }] : [];
}

/** The libraries and bundles of a folder's version catalogs, by their plain accessors. */
function catalogsIn(files: BuildFiles, folder: string, warnings: string[]): Map<string, readonly Artifact[]> {
  const found = new Map<string, readonly Artifact[]>();
  for (const [path, text] of files) {
    if (folderOf(path) !== folder || !path.endsWith(".versions.toml")) continue;
    const prefix = nameOf(path).replace(".versions.toml", "");
    try {
      const content: unknown = getStaticTOMLValue(parseTOML(text));
      for (const [alias, entry] of Object.entries(valueAt(content, "libraries") ?? {})) {
        const at = (...keys: string[]): string | undefined =>
          [valueAt(entry, ...keys)].find((each) => typeof each === "string");
        const version = at("version") ?? valueAt(content, "versions", at("version", "ref") ?? "") ?? "";
        found.set(
          plain(prefix + alias),
          artifactAt(at() ?? `${at("module") ?? `${at("group")}:${at("name")}`}:${version}`),
        );
      }
      for (const [alias, members] of Object.entries(valueAt(content, "bundles") ?? {}))
        found.set(
          plain(`${prefix}bundles${alias}`),
          [members].flat().flatMap((each) => found.get(plain(prefix + each)) ?? []),
        );
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      warnings.push(`${path}:${error.lineNumber}: ${error.message}; its libraries count as missing`);
    }
  }
  return found;
}

export function gradleModules(files: BuildFiles, warnings: string[]): Module[] {
  const foldersWith = (name: RegExp): string[] =>
    [...files.keys()].filter((path) => name.test(nameOf(path))).map(folderOf);
  const builds = new Map(foldersWith(/^settings\.gradle/).map((root) => [root, new Build(root, files, warnings)]));
  const owners = new Map<string, Build>();
  for (const build of builds.values()) for (const folder of build.folders.values()) owners.set(folder, build);
  for (const folder of foldersWith(/^build\.gradle/).filter((each) => !owners.has(each))) {
    const build =
      foldersUpFrom(folder).flatMap((each) => builds.get(each) ?? [])[0] ?? new Build(folder, files, warnings);
    build.adopt(folder);
    owners.set(folder, build);
  }
  return [...owners].map(([folder, build]) => build.moduleAt(folder));
}
