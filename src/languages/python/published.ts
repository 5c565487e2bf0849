// Which of a distribution's folders and modules those who install it can import.
import { childOf, isWithin, nameOf, withoutExtension } from "../../model/paths.js";
import { stringsIn, valueAt } from "../conventions.js";
import type { ManifestFiles } from "../packages/manifest-files.js";
import { declaredRoots } from "./declared-roots.js";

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

/** Those that its manifests list. Without a list, all in its folder of sources but for tests, scripts and the like. */
export function publishedIn(folder: string, manifests: readonly string[], files: ManifestFiles): string[] {
  const modules = files.matching(MODULES).filter((path) => isWithin(folder, path));
  const topsIn = (root: string): string[] =>
    modules.flatMap(
      (path) =>
        (isWithin(root, path) &&
          path
            .slice(root.length)
            .match(/[^/]+/)
            ?.map((top) => childOf(root, top))) ||
        [],
    );
  const sourceFolders = SOURCE_FOLDERS.map((name) => childOf(folder, name)).filter(
    (each) => !files.has(`${each}/__init__.py`),
  );
  const roots = [
    ...manifests.filter((path) => /\.(toml|cfg)$/.test(path)).flatMap((path) => declaredRoots(files.root, path)),
    ...sourceFolders,
  ];
  const tops = [...new Set([...roots, folder].flatMap(topsIn))].filter((each) => !roots.includes(each));
  const listed = new Set(manifests.flatMap((path) => listsIn(path, files)).flatMap((list) => list.match(/\w+/g) ?? []));
  const nameAt = (top: string): string => withoutExtension(nameOf(top));
  const shared = tops.filter((top) => !UNSHARED.test(nameAt(top)));
  const choices = [
    shared.filter((top) => listed.has(nameAt(top))),
    shared.filter((top) => isWithin(childOf(folder, "src"), top)),
  ];
  return choices.find(({ length }) => length > 0) ?? shared;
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
