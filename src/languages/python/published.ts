// Which of a distribution's folders and modules those who install it can import.
import { childOf, folderOf, foldersUpFrom, isWithin, nameOf, withoutExtension } from "../../model/paths.js";
import { stringsIn, valueAt } from "../conventions.js";
import type { ManifestFiles } from "../packages/manifest-files.js";
import { declaredRoots } from "./declared-roots.js";
import { normalized } from "./requirements.js";

export const SOURCE_FOLDERS = ["src", "lib", "python"];
/** Every distribution has its own of these, and none imports another's. */
export const UNSHARED = /^(tests?|testing|docs?|examples?|scripts?|benchmarks?|setup|conftest|noxfile|__\w+__)$/;

const MODULES = /\.py[iw]?$/i;
const LISTS_IN_PYPROJECT = [
  ["setuptools", "packages"],
  ["setuptools", "py-modules"],
  ["poetry", "packages"],
  ["hatch", "build", "targets", "wheel", "packages"],
  ["flit", "module", "name"],
  ["uv", "build-backend", "module-name"],
];
/** `packages=["cart"]` in a `setup.py`, or `packages = cart` and the indented lines after it in a `setup.cfg`. */
const LIST = /\b(?:packages|py_modules|include) *= *(?:\[([^\]]*)\]|(?!find)([\w, ]*(?:\n[ \t]+[\w.*]+$)*)$)/gm;
const FINDS_PACKAGES = /\bfind(_namespace)?(_packages\b|:)|\.find\]|\bfind *=/;

/**
 * Those that its manifests list. Without a list, what build tools take by themselves: all in `src`, or else the package
 * of the distribution's name, or else every package but for tests, scripts and the like.
 */
export function publishedIn(
  folder: string,
  name: string | undefined,
  manifests: readonly string[],
  files: ManifestFiles,
): string[] {
  const nameAt = (top: string): string => withoutExtension(nameOf(top));
  const shared = topsIn(folder, manifests, files).filter((top) => !UNSHARED.test(nameAt(top)));
  const listed = new Set(manifests.flatMap((path) => listsIn(path, files)).flatMap((list) => list.match(/\w+/g) ?? []));
  const findsAll = manifests.some((path) => /\.(toml|cfg|py)$/.test(path) && FINDS_PACKAGES.test(files.text(path)));
  const choices = [
    shared.filter((top) => listed.has(nameAt(top))),
    shared.filter((top) => isWithin(childOf(folder, "src"), top)),
    shared.filter((top) => !findsAll && normalized(nameAt(top)) === name),
    shared.filter((top) => !MODULES.test(top)),
  ];
  return choices.find(({ length }) => length > 0) ?? shared;
}

/** The packages and modules that lie right in a distribution's folder, or in one of its folders of sources. */
function topsIn(folder: string, manifests: readonly string[], files: ManifestFiles): string[] {
  const roots = new Set([
    folder,
    ...manifests.filter((path) => /\.(toml|cfg)$/.test(path)).flatMap((path) => declaredRoots(files.root, path)),
    ...SOURCE_FOLDERS.map((name) => childOf(folder, name)).filter((each) => !files.has(`${each}/__init__.py`)),
  ]);
  const modules = files.matching(MODULES).filter((path) => isWithin(folder, path));
  return [...new Set(modules.flatMap((path) => foldersUpFrom(path).find((each) => roots.has(folderOf(each))) ?? []))];
}

function listsIn(path: string, files: ManifestFiles): string[] {
  if (/setup\.(py|cfg)$/.test(path)) return [...files.text(path).matchAll(LIST)].map(([, a, b]) => a ?? b ?? "");
  const lists = path.endsWith(".toml")
    ? LISTS_IN_PYPROJECT.map((keys) => valueAt(files.toml(path), "tool", ...keys))
    : [];
  return stringsIn(lists.map((list) => (valueAt(list, "find") ? valueAt(list, "find", "include") : list))).map(
    ([, text]) => text,
  );
}
