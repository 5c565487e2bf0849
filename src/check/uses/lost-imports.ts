// Imports that led to a file of the project before the edit, and lead nowhere now.
import { conventionsAt, settingsFamilyOf } from "../../languages/registry.js";
import { folderOf, joinPaths, nameOf, topicOf } from "../../model/paths.js";
import { holdsWord, identifiersIn } from "../../model/words.js";
import type { ImportRow } from "../../store/site-reader.js";
import type { Past } from "../past.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { type Departures, describeLoss, describeVacated, mayBeGeneratedNow } from "./departures.js";
import { linesOfImport, mayGetAnyName } from "./imports.js";

/** Those that lead to no file and name something that went, and those of a file that moved. */
export function suspectImports(scene: Scene, departures: Departures): ImportRow[] {
  const { edit } = scene;
  const vacated = edit.vacated.filter((path) => scene.syntaxes.readerOf(path));
  // A new namespace gives each class of its file another full name.
  const renamespaced = edit.files.flatMap(({ path, outer }) =>
    path !== undefined &&
    outer &&
    outer.topLevel !== "none" &&
    scene.symbolsIn(path).some(({ name }) => name === topicOf(path))
      ? topicOf(path)
      : [],
  );
  const topLevel = [...departures].flatMap(([name, all]) => (all.some(({ owner }) => owner === undefined) ? name : []));
  const names = [...vacated.flatMap((path) => [topicOf(path), nameOf(folderOf(path))]), ...renamespaced, ...topLevel];
  const endings = new Set(names.filter(Boolean));
  if (endings.size === 0) return [];
  const namesOne = (specifier: string): boolean =>
    specifier
      .replace(/\.\w*[jt]sx?$|\.(vue|svelte|astro|php|h\w*)$/, "")
      .split(/[/\\]|::|\.(?=[^/]*$)/)
      .concat(topicOf(specifier), nameOf(specifier))
      .some((part) => endings.has(part));
  const hasMoved = (path: string): boolean => (edit.previousPathOf(path) ?? path) !== path;
  const stray = scene.sites
    .strayImports()
    .filter(({ path, specifier }) => namesOne(specifier) || (hasMoved(path) && specifier.startsWith(".")));
  // `from . import cart` still leads to the package.
  const ofPackages = vacated.flatMap((gone) =>
    scene
      .occurrencesOf(topicOf(gone))
      .filter(({ kind, file, name }) => kind === "import" && !leadsTo(scene, file.path, name))
      .map(
        ({ file: { path }, line, name }): ImportRow => ({ path, line, specifier: name, target: null, isWildcard: 0 }),
      ),
  );
  return [...stray, ...ofPackages].filter((row) => scene.isKept(row));
}

function leadsTo(scene: Scene, path: string, name: string): boolean {
  return scene
    .edgesIn(path)
    .some(({ target, targetName, kind }) => (kind === "imports" ? topicOf(target) : targetName) === name);
}

export function lostImports(
  scene: Scene,
  past: Past,
  suspects: readonly ImportRow[],
  departures: Departures,
): Problem[] {
  const { edit } = scene;
  return suspects.flatMap((row) => {
    const { path, specifier } = row;
    const formerPath = edit.previousPathOf(path) ?? "";
    const isPickedFromPackage = (file: string): boolean => topicOf(file) === specifier && edit.vacated.includes(file);
    const [, target] =
      past.importsIn(path).find(([written, file]) => written === specifier || (file && isPickedFromPackage(file))) ??
      [];
    if (!target || becameDependency(scene, specifier) || scene.expectsError(row)) return [];
    const now = edit.formerlyAt(target);
    // A file that is only ignored now has left the index, and is no part of the edit.
    if (now ? mayBeGeneratedNow(scene, target) : !scene.node(target)) return [];
    const departure = departures.get(identifiersIn(specifier).at(-1) ?? "")?.find((each) => each.path === target);
    if (departure && now?.path === target) return problemAt(row, departure.id, describeLoss(departure));
    if (now && now.path !== target) return problemAt(row, target, describeVacated(scene, target));
    if (formerPath !== path)
      return problemAt(
        row,
        formerPath,
        `This file was moved from ${formerPath}, and "${specifier}" no longer leads to ${target}. Update the import.`,
      );
    return now
      ? problemAt(row, target, `"${specifier}" no longer names what ${target} declares. Update the import.`)
      : [];
  });
}

/** Where every import can be imported again: those of a name that its module had only imported, and no longer does. */
export function importsOfDroppedNames(scene: Scene): Problem[] {
  return scene.edit.files.flatMap(({ path, outer, after }) => {
    if (path === undefined || !outer || !conventionsAt(path).modules.takesImportedName) return [];
    const dropped = outer.reboundNames.filter(
      (name) =>
        !holdsWord(after, name) &&
        !scene.catalog.pathsRightIn(folderOf(path)).some((each) => topicOf(each) === name) &&
        !scene.catalog.hasFilesUnder(`${joinPaths(folderOf(path), name)}/`),
    );
    if (dropped.length === 0 || mayGetAnyName(scene, path)) return [];
    return scene.sites.importsOf(path).flatMap((row) =>
      linesOfImport(scene, row).flatMap((line) => {
        const place = { path: row.path, line };
        const taken = scene.textAt(place).replace(/^\s*from \S+|\bas \w+|#.*/g, "");
        const name = /^\s*from\b/.test(scene.textAt(row)) ? dropped.find((each) => holdsWord(taken, each)) : undefined;
        const isDirect = scene.sites
          .importsIn(row.path)
          .every((each) => each.line !== row.line || each.target === path);
        return name !== undefined && isDirect && !scene.expectsError(place)
          ? problemAt(place, path, `${path} no longer imports \`${name}\`. Take it from where it is declared.`)
          : [];
      }),
    );
  });
}

/** A folder of copied code may have made way for the package that it was copied from. */
function becameDependency({ edit }: Scene, specifier: string): boolean {
  const name = specifier.match(/^@?[\w-]+(\.\w+\/[\w.-]+)?(\/[\w-]+)?/)?.[0].toLowerCase();
  const candidates = name === undefined ? [] : [name, name.replace(/\/.*/, "").replaceAll("_", "-")];
  return edit.files.some(
    ({ path, added }) =>
      path !== undefined &&
      settingsFamilyOf(path) &&
      [...added].some((line) => candidates.some((each) => holdsWord(line.toLowerCase(), each))),
  );
}
