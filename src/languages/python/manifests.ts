import { satisfies, valid, validRange } from "@renovatebot/pep440";
import { groupBy } from "../../model/collections.js";
import { childOf, folderOf, joinPaths, nameOf } from "../../model/paths.js";
import { valueAt } from "../conventions.js";
import {
  forDevelopment,
  type Manifest,
  type PackageReader,
  type Requirement,
  releaseOf,
  textOf,
} from "../packages/manifest.js";
import type { ManifestFiles } from "../packages/manifest-files.js";
import { acceptsSemver } from "../packages/ranges.js";
import { LOCK_FILES, REQUIREMENT_FILES, VIRTUAL_ENVIRONMENTS } from "./conventions.js";
import { publishedIn } from "./published.js";
import { normalized, requirementIn, requirementsInScript, requirementsInToml } from "./requirements.js";

const DESCRIPTIONS = /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile)$/;
const VERSION_MODULES = ["__init__", "__about__", "__version__", "_version", "version"];

export const packageReader: PackageReader = {
  manager: "python",
  read(files) {
    const paths = [DESCRIPTIONS, REQUIREMENT_FILES, LOCK_FILES].flatMap((pattern) => files.matching(pattern));
    // A `setup.py` in a package is a module like any other.
    const described = paths.filter(
      (path) => !files.has(childOf(folderOf(path), "__init__.py")) || !path.endsWith(".py"),
    );
    const homes = groupBy(described, (path) => folderOf(path).replace(/(^|\/)requirements$/, ""));
    return [...homes].map(([folder, own]) => manifestOf(folder, own, files));
  },
  accepts(range, version) {
    // Poetry also knows npm's forms, such as `^1.2`.
    if (/^[\d^*]|^~[^=]|\|/.test(range)) return acceptsSemver(range.replaceAll(",", " "), version);
    if (range === "" || !validRange(range) || !valid(version)) return undefined;
    // A branch on its way to a release, such as `2.1.dev0`, counts as that release.
    return [version, version.replace(/\.?dev.*/, "")].some((each) => satisfies(each, range, { prereleases: true }));
  },
  providerOf(imported, { folder, requirements }, files) {
    const [top = ""] = imported.split(".");
    const holds = ({ path }: Requirement): boolean =>
      `\n${files.text(childOf(path, "RECORD"))}`.search(`\n${top}[/.]`) >= 0;
    const locked = files
      .namesIn(folder)
      .flatMap((name) => (LOCK_FILES.test(name) ? lockedIn(childOf(folder, name), files) : []));
    const named = [...installedIn(folder, files), ...locked, ...requirements].filter(
      ({ name }) => name === normalized(top),
    );
    const found =
      named.find(({ range }) => range.startsWith("==")) ?? named[0] ?? installedIn(folder, files).find(holds);
    return found && releaseOf(found);
  },
};

function manifestOf(folder: string, paths: readonly string[], files: ManifestFiles): Manifest {
  const textAt = (name: string): string =>
    paths.includes(childOf(folder, name)) ? files.text(childOf(folder, name)) : "";
  const project = textAt("pyproject.toml") ? files.toml(childOf(folder, "pyproject.toml")) : undefined;
  const field = (key: string): string | undefined =>
    textOf(valueAt(project, "project", key) ?? valueAt(project, "tool", "poetry", key)) ??
    inConfig(textAt("setup.cfg"), "metadata", key) ??
    inScript(textAt("setup.py"), key);
  const isPackage = valueAt(project, "tool", "poetry", "package-mode") !== false;
  const [name, version] = [isPackage ? field("name") : undefined, field("version")];
  const declared = paths.flatMap((path) => (LOCK_FILES.test(path) ? [] : requirementsAt(path, files)));
  // Code freely imports what its packages bring along.
  const brought = [
    ...installedIn(folder, files),
    ...paths.flatMap((path) => (LOCK_FILES.test(path) ? lockedIn(path, files) : [])),
  ];
  const names = new Set(declared.map((each) => each.name));
  return {
    folder,
    name: name && normalized(name),
    version:
      version && /^(?!0\.0\.0$)\d/.test(version)
        ? version
        : name && computedVersion(folder, name, version, project, files),
    published: publishedIn(folder, name && normalized(name), paths, files),
    requirements: [
      ...declared,
      ...brought.filter((each) => names.size < names.add(each.name).size).map(forDevelopment),
    ],
  };
}

function requirementsAt(path: string, files: ManifestFiles): Requirement[] {
  if (/\.toml$|Pipfile$/.test(path)) return requirementsInToml(files.toml(path), path);
  const text = files.text(path);
  if (path.endsWith(".py")) return requirementsInScript(text, path);
  const lists =
    nameOf(path) === "setup.cfg"
      ? [
          inConfig(text, "options", "install_requires") ?? "",
          sectionOf(text, "options.extras_require").replace(/^\S+ *=/gm, ""),
        ]
      : [text];
  const found = lists.flatMap((list) => list.split("\n")).flatMap((line) => requirementIn(line, path));
  return /dev|test|doc|lint/.test(nameOf(path)) ? found.map(forDevelopment) : found;
}

const sectionOf = (config: string, name: string): string =>
  config
    .split(/^\[/m)
    .find((section) => section.startsWith(`${name}]`))
    ?.replace(/.*/, "") ?? "";

/** A value goes on over the indented lines that follow. */
const inConfig = (config: string, section: string, key: string): string | undefined =>
  sectionOf(config, section)
    .match(new RegExp(`^${key}[ \\t]*[=:](.*(?:\\n[ \\t].*)*)`, "m"))?.[1]
    ?.trim();

/** An argument of `setup()` that is a string, or the name of one. */
function inScript(script: string, key: string): string | undefined {
  const call = script.slice(Math.max(0, script.search(/^[^#\n]*(?<!def )\bsetup\(/m)));
  const [, text, constant] = call.match(new RegExp(`\\b${key} *= *(?:["']([^"'\\n]+)["']|(\\w+)) *[,)\\n]`)) ?? [];
  return text ?? (constant && script.match(new RegExp(`^${constant} *= *["']([^"'\\n]+)`, "m"))?.[1]);
}

/** Build tools take the version from a module: the one that the manifest names, or the package itself. */
function computedVersion(
  folder: string,
  name: string,
  written: string | undefined,
  project: unknown,
  files: ManifestFiles,
): string | undefined {
  const tool = (...keys: string[]): string | undefined => textOf(valueAt(project, "tool", ...keys));
  const attribute = tool("setuptools", "dynamic", "version", "attr") ?? written?.match(/^attr: *(.+)/)?.[1];
  const module =
    attribute?.replace(/\.\w+$/, "") ?? tool("flit", "module", "name") ?? normalized(name).replaceAll("-", "_");
  const stems = ["", "src"].map((root) => joinPaths(root, module.replaceAll(".", "/")));
  const modules = stems.flatMap((stem) => [`${stem}.py`, ...VERSION_MODULES.map((each) => `${stem}/${each}.py`)]);
  return [tool("hatch", "version", "path") ?? tool("pdm", "version", "path") ?? [], modules]
    .flat()
    .map((path) => joinPaths(folder, path))
    .filter((path) => files.has(path))
    .map(
      (path) => files.text(path).match(/^(?:__version__|VERSION)(?: *: *str)? *= *["'](\d[^"']*)["'] *(?:#|$)/m)?.[1],
    )
    .find(Boolean);
}

const lockedIn = (path: string, files: ManifestFiles): Requirement[] =>
  [...files.text(path).matchAll(/^name = "(.+)"\nversion = "(.+)"/gm)].flatMap(([, name, version]) =>
    requirementIn(`${name}==${version}`, path),
  );

/** Each has a folder such as `acme_cart-1.2.0.dist-info`, which is its `path`. */
function installedIn(home: string, files: ManifestFiles): Requirement[] {
  return VIRTUAL_ENVIRONMENTS.map((name) => childOf(home, name))
    .flatMap((each) => [`${each}/Lib`, ...files.namesIn(`${each}/lib`).map((python) => `${each}/lib/${python}`)])
    .flatMap((lib) => files.namesIn(`${lib}/site-packages`).map((name) => `${lib}/site-packages/${name}`))
    .flatMap((path) => {
      const [, name, version] = nameOf(path).match(/^(.+?)-(\d.*)\.dist-info$/) ?? [];
      return name ? requirementIn(`${name}==${version}`, path) : [];
    });
}
