import { childOf, folderOf, foldersUpFrom, nameOf, withoutExtension } from "../../model/paths.js";
import { type ApiConventions, type Package, valueAt } from "../conventions.js";

/** The methods that the standard library and frameworks look for on an object that they are given. */
const DUCK_TYPED =
  /^(_\w+_|(on|do|process|visit|handle|to|from|pytest|has|resolve)_\w+|get_user|authenticate|a?close|clear|default|emit|fileno|filter|fit|flush|format|get|handle|isatty|items|keys|open|predict|read\w*|run|seek\w*|send|tell|transform|update|values|writ\w+|db_for_\w+|allow_\w+|deconstruct|validate)$/;
const isPrivate = (name: string): boolean => /^_(?!_\w+__)/.test(name);

export const api: ApiConventions = {
  manifest: /^(pyproject\.toml|setup\.py)$/,
  openIn(home) {
    const isPublished = isDistribution(home);
    return ({ kind, name, path, file }) => {
      if (/^__\w+__$/.test(name)) return true;
      if (kind === "method") return DUCK_TYPED.test(name) || (isPublished && !isPrivate(name));
      if (isPrivate(name)) return false;
      // A framework reads a module of settings whole.
      if (kind === "variable" && /settings|conf/.test(path)) return true;
      return (isPublished || nameOf(file) === "__init__.py") && !file.split("/").some(isPrivate);
    };
  },
  importPathsIn(home) {
    const files = new Set(isDistribution(home) ? home.files : []);
    return (file) => {
      if (!files.has(file) || /^test\/|(^|\/)(tests\/|test_[^/]*$)/.test(file)) return [];
      const module = withoutExtension(file).replace(/\/__init__$/, "");
      // A namespace package has no `__init__.py`, so both the manifest's folder and that of the top package may be a root.
      const root = foldersUpFrom(folderOf(file)).find((each) => !files.has(childOf(each, "__init__.py")));
      const isInPackage = root !== folderOf(file) && root !== undefined;
      return [module.replace(/^src\//, ""), ...(isInPackage && root !== "" ? [module.slice(root.length + 1)] : [])];
    };
  },
};

/** Applications have a `pyproject.toml` too. One counts as a distribution unless it shows that it is none. */
function isDistribution({ manifest = "", content, files }: Package): boolean {
  if (files.includes("setup.py") || manifest.endsWith(".py")) return true;
  const isOff = [
    valueAt(content, "tool", "poetry", "package-mode"),
    valueAt(content, "tool", "uv", "package"),
  ].includes(false);
  const isNamed = [
    valueAt(content, "build-system"),
    valueAt(content, "project"),
    valueAt(content, "tool", "poetry"),
  ].some(Boolean);
  const isApplication = files.some(
    (file) => /^([^/]+\/)?manage\.py$/.test(file) && !/^(tests?|examples?|demo|sandbox)/.test(file),
  );
  return isNamed && !isOff && (!isApplication || valueAt(content, "build-system") !== undefined);
}
