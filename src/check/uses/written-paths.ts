// Files that the edit took away, and that an import, a script, a build file or a template's name still leads to.
import { conventionsAt, settingsFamilyOf } from "../../languages/registry.js";
import { folderOf, joinPaths, nameOf, withoutExtension } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { describeVacated, mayBeGeneratedNow } from "./departures.js";
import { textsHolding } from "./written-names.js";

/** What stands before the path of a file that is run or loaded. */
const LOADS =
  /(\b(node|tsx|ts-node|bun|deno run|python[\d.]*|php|go run)["',]*( +-[\w-]+)* +|"(main|module|bin)": *|<script\b[^>]*\bsrc=|\b(require|include)(_once)?[ (]*__DIR__ *\. *|\b(templateUrl|styleUrl): *|\bstyleUrls: *\[)["']?$/;
/** Likewise for a path from the folder that the program runs in. */
const LOADS_FROM_ROOT = /\b(ParseFiles|ParseFS)\(.*["`]$/;
/** These name a source file only to build it. */
const BUILD_FILES = /(^|\/)(CMakeLists\.txt|Makefile\.am|meson\.build)$/;
const TEMPLATE_FOLDER = /^(.*\/)?(templates|views)\//;
/** What stands before the name of a template, as in `view("orders.list")` and `@extends("layout")`. */
const RENDERS =
  /(\b(view|render\w*|ModelAndView)\(|@(include|extends|component)\(|\{%-? *(include|extends|embed) )\s*["']$/;

export function writtenPaths(scene: Scene): Problem[] {
  const vacated = scene.edit.vacated.filter((gone) => !mayBeGeneratedNow(scene, gone));
  const ofAssets = (vacated.length > 0 ? scene.sites.strayImports() : []).flatMap((row) => {
    const gone = row.specifier.startsWith(".") ? joinPaths(folderOf(row.path), row.specifier) : "";
    const isLost = vacated.includes(gone) && !scene.syntaxes.readerOf(gone) && scene.isKept(row);
    return isLost ? problemAt(row, gone, describeVacated(scene, gone)) : [];
  });
  return [...ofAssets, ...vacated.flatMap((gone) => [...pathsTo(scene, gone), ...strandedIncludes(scene, gone)])];
}

function pathsTo(scene: Scene, gone: string): Problem[] {
  const name = nameOf(gone).replace(/(?<=.)\..*/, "");
  return textsHolding(scene, name.match(/\w+/g)?.at(-1) ?? name).flatMap(({ file: { path }, line }) => {
    const text = scene.textAt({ path, line });
    const isNamed = [...text.matchAll(/[\w@./-]+/g)].some(({ 0: token, index }) => {
      const before = text.slice(0, index);
      if (LOADS.test(before) || (BUILD_FILES.test(path) && !before.includes("#")))
        return joinPaths(folderOf(path), `./${token}`) === gone;
      if (LOADS_FROM_ROOT.test(before)) return [joinPaths("", token), joinPaths(folderOf(path), token)].includes(gone);
      const isQuoted = /["']$/.test(before) && /^["']/.test(text.slice(index + token.length));
      const isRendered =
        RENDERS.test(before) || (/\breturn "$/.test(before) && /@Controller\b/.test(scene.textOf(path)));
      return isQuoted && (isRendered ? namesTemplate(scene, token, gone) : namesModule(scene, token, gone));
    });
    return isNamed ? problemAt({ path, line }, gone, describeVacated(scene, gone)) : [];
  });
}

/** A template goes by its path below its folder, mostly without extensions, and in Blade with dots. */
function namesTemplate(scene: Scene, written: string, gone: string): boolean {
  const [folder] = gone.match(TEMPLATE_FOLDER) ?? [];
  const below = gone.slice(folder?.length);
  const stem = below.replace(/\.[^/]*$/, "");
  if (
    folder === undefined ||
    isOverridingTemplate(gone) ||
    (written !== below && written.replaceAll(".", "/") !== stem)
  )
    return false;
  // Another folder, or a file for another engine, may stand in for it.
  const standsIn = new RegExp(`(^|/)(templates|views)/${escapeRegExp(stem)}\\.[^/]*$`);
  const isRegistered = scene.edit.files.some(({ added }) =>
    [...added].some((line) => /\b(templates|views)\/?["']/.test(line)),
  );
  return !isRegistered && !scene.catalog.filesUnder("").some(({ path }) => standsIn.test(path));
}

/** Where a project puts its own version of a template that a dependency has too. */
export const isOverridingTemplate = (path: string): boolean =>
  /(^|\/)(templates\/(admin|registration|rest_framework|(social)?account|django|bundles)|views\/vendor)\//.test(path);

/** As a setting such as `"shop.urls"` does. */
function namesModule(scene: Scene, written: string, gone: string): boolean {
  const [stem, asPath] = [withoutExtension(gone), written.replaceAll(".", "/")];
  return (
    conventionsAt(gone).modules.loadedWith !== undefined &&
    /^\w+(\.\w+)+$/.test(written) &&
    `/${stem}`.endsWith(`/${asPath}`) &&
    !scene.catalog.hasFilesUnder(`${stem}/`) &&
    scene.catalog.filesEndingWith(asPath + gone.slice(stem.length)).length === 0
  );
}

const changesSettings = ({ edit }: Scene): boolean => edit.files.some(({ path }) => path && settingsFamilyOf(path));

/** The graph finds a header by the end of its path wherever it lies. A compiler does not look in a folder that is new. */
function strandedIncludes(scene: Scene, gone: string): Problem[] {
  const { edit } = scene;
  const path = edit.formerlyAt(gone)?.path;
  if (path === undefined || !conventionsAt(path).modules.definesApart || edit.files.some(({ outer }) => !outer))
    return [];
  return scene.sites.importsOf(path).flatMap((row) => {
    const folder = path.slice(0, -row.specifier.length);
    const isNew = scene.catalog.filesUnder(folder).every((each) => edit.previousPathOf(each.path) !== each.path);
    const isBeside = joinPaths(folderOf(row.path), row.specifier) === path;
    const isLost =
      [path, gone].every((each) => each.endsWith(`/${row.specifier}`) || each === row.specifier) && isNew && !isBeside;
    return isLost && scene.isKept(row) ? problemAt(row, gone, describeVacated(scene, gone)) : [];
  });
}

/** A type that was where its language looks for it, and whose name, namespace or file has changed without the others. */
export function misplacedTypes(scene: Scene): Problem[] {
  if (changesSettings(scene)) return [];
  return scene.edit.files.flatMap(({ path, previousPath, before, after }) => {
    const node = path === undefined ? undefined : scene.symbolsIn(path).find(({ kind }) => kind !== "namespace");
    const reader = node?.role === "main" ? scene.syntaxes.readerOf(node.path) : undefined;
    if (!node || !reader?.misplacement || previousPath === undefined) return [];
    const fault = reader.misplacement({ path: node.path, text: after });
    const wasFound = reader.misplacement({ path: previousPath, text: before }) === undefined;
    return fault && wasFound ? problemAt(node, node.id, `${fault} Make the two agree.`) : [];
  });
}
