import { groupBy } from "../../model/collections.js";
import { childOf, folderOf, joinPaths, withoutExtension } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import { type ApiConventions, type Declared, type Package, stringsIn, valueAt } from "../conventions.js";

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const COMPONENT = /\.(vue|svelte|astro)$/;
const MAIN_FIELDS = ["main", "module", "source", "svelte", "types", "typings"];
const MAIN_MODULE = /^(src\/|lib\/)?(index|main|mod|public[-_]api|server|app)\.[cm]?[jt]sx?$/;
/** The methods that runtimes and libraries look for on an object that they are given. */
const CALLBACKS =
  /^(on[A-Za-z_]\w*|(handle|to|ng|component|before|after|will|did)[A-Z]\w*|\w+Callback|apply|close|connect|destroy|disconnect|dispose|emit|end|fetch|flush|get|handle|has|init|install|load|parse|read|render|resolve|run|set|start|stop|subscribe|transform|unsubscribe|update|use|validate|write)$/;

export const api: ApiConventions = {
  manifest: /^(package|deno|jsr)\.json$/,
  openIn(home) {
    const entries = entriesOf(home);
    const isLibrary = !entries || [...entries].some((file) => /\bexports?\b/.test(home.textOf(file)));
    return (symbol) => {
      const { kind, name, owner, path, signature, isExported, file } = symbol;
      if (isAmbient(symbol) || (kind !== "method" && !isStatement(symbol))) return true;
      // A class reaches other projects as a value too, though no entry exports it.
      if (kind === "method")
        return !/^(\w+ )*private |^(\w+ )*#/.test(signature) && (isLibrary || CALLBACKS.test(name));
      if (!isExported) return false;
      if (owner || COMPONENT.test(path) || /\bexport\s+default\b/.test(symbol.source)) return true;
      return !entries || entries.has(file) || MAIN_MODULE.test(file);
    };
  },
  importPathsIn(home) {
    const paths = groupBy(importableIn(home), ([, file]) => file);
    return (file) => paths.get(file)?.map(([path]) => path) ?? [];
  },
  withoutPackageName: (path) => path.replace(/^(@[^/]*\/)?[^/]*\/?/, ""),
};

/** The sources that other packages can import, each with what follows the package's name in the import. */
function importableIn({ content, files }: Package): (readonly [path: string, file: string])[] {
  const sources = files.filter((file) => SOURCE.test(file));
  const field = (key: string): unknown => valueAt(content, "publishConfig", key) ?? valueAt(content, key);
  const exported = field("exports");
  const mains = stringsIn(MAIN_FIELDS.map(field)).map(([, target]) => target);
  const hasSubpaths = Object.keys(exported ?? {}).some((key) => key.startsWith("."));
  // Without `exports`, any file that is published can be imported too.
  const builtInto = folderOf(joinPaths(mains[0] ?? ""));
  const everyFile = mains.length > 0 && { [`./${childOf(builtInto, "*")}`]: childOf(builtInto, "*.js") };
  const subpaths = hasSubpaths ? exported : { ".": exported ?? [...mains, "index.js"], ...(!exported && everyFile) };
  return Object.entries(subpaths ?? {}).flatMap(([subpath, targets]) =>
    stringsIn(targets).flatMap(([, target]) =>
      matchesOf(joinPaths(target), sources).map(
        ([file, star]) => [subpath.slice(2).replace("*", () => star), file] as const,
      ),
    ),
  );
}

const isAmbient = ({ source, line, fileLines }: Declared): boolean =>
  /^\s*(export )?declare /m.test(source) ||
  /^(export )?declare /.test(fileLines.findLast((text, at) => at < line && /^\S/.test(text)) ?? "");

/** Not a function with a name that is a value, as in `(function boot() {})()`. */
const isStatement = ({ line, fileLines }: Declared): boolean =>
  /^\s*(@|(export|exports|module|async|abstract|const|let|var|function|class|interface|type|enum)\b)/.test(
    fileLines[line - 1] ?? "",
  ) && !/[(,=:?|&[]\s*$/.test(fileLines.findLast((text, at) => at < line - 1 && /^\s*[^\s/*]/.test(text)) ?? "");

/** Nothing if the package is published and its entries cannot all be traced to sources: any export may then be one. */
function entriesOf({ content, files }: Package): ReadonlySet<string> | undefined {
  const fields = ["exports", "browser", ...MAIN_FIELDS];
  const targets = stringsIn(
    [content, valueAt(content, "publishConfig")].map((each) => fields.map((key) => valueAt(each, key))),
  )
    .map(([, target]) => joinPaths(target))
    .filter((target) => SOURCE.test(target) || !/\.\w+$/.test(target));
  const sources = files.filter((file) => SOURCE.test(file));
  const found = targets.map((target) => matchesOf(target, sources).map(([file]) => file));
  // `npm init` writes `"main": "index.js"` into applications that never have such a file.
  const isLost = found.some((each, at) => each.length === 0 && targets[at] !== "index.js");
  const isPublishedWhole = targets.length === 0 && valueAt(content, "files") !== undefined && !valueAt(content, "bin");
  return isLost || isPublishedWhole ? undefined : new Set(found.flat());
}

/** A manifest names what the build makes, such as `dist/esm/icons/*.js` for `src/icons/add.ts`, where the star is `add`. */
function matchesOf(target: string, sources: readonly string[]): (readonly [file: string, star: string])[] {
  const parts = (SOURCE.test(target) ? withoutExtension(target).replace(/\.(esm|cjs|umd|min)$/, "") : target).split(
    "/",
  );
  const tails = [0, 1, 2].map((dropped) => parts.slice(dropped).join("/")).filter(Boolean);
  const stems = tails.map((tail) => tail.split("*").map(escapeRegExp).join("(.*)"));
  const found = stems.map((stem) => {
    const pattern = new RegExp(`^(?:src/|source/|lib/)?${stem}(?:/index)?$`);
    return sources.flatMap((file) => {
      const match = pattern.exec(withoutExtension(file));
      return match ? [[file, match[1]?.replace(/\/index$/, "") ?? ""] as const] : [];
    });
  });
  return found.find((each) => each.length > 0) ?? [];
}
