// Where a Nuxt application keeps what, as its config and its folders say. An application is its own first layer.
import { childOf, folderOf, isWithin, nameOf } from "../../../model/paths.js";
import { type Aliases, aliasedPath } from "./aliases.js";
import { asList, asObject, asText, type Data, type DataObject, HERE, pathFrom } from "./config-data.js";

export interface ComponentFolder {
  readonly path: string;
  readonly prefix: string;
  /** Whether the folders below it are part of a component's name. */
  readonly pathPrefix: boolean;
  readonly extensions: readonly string[];
}

/** The exports that one side of an application gets without importing them. */
export interface AutoImports {
  /** Folders, files and globs. */
  readonly scanned: readonly string[];
  /** The single exports that the config lists. */
  readonly listed: readonly { readonly name: string; readonly as: string; readonly from: string }[];
}

export interface NuxtLayer {
  readonly folder: string;
  readonly serverFolder: string;
  readonly aliases: Aliases;
  /** The folders of the layers that it extends. The first wins. */
  readonly bases: readonly string[];
  readonly app: AutoImports;
  readonly server: AutoImports;
  /** The deepest comes first. */
  readonly components: readonly ComponentFolder[];
  /** If not, a name must be imported from `#imports`. */
  readonly importsByItself: boolean;
  readonly hasPinia: boolean;
}

export interface NuxtSurroundings {
  readonly sources: readonly string[];
  /** The folders that have a config. */
  readonly layerFolders: readonly string[];
  readonly isNuxt2: boolean;
  folderOfPackage(name: string): string | undefined;
}

/** In Nuxt 3 too, `app` may hold the router's options. */
const IN_SOURCE_FOLDER = /^(app\.vue$|(pages|components|composables|layouts|utils|plugins|middleware|stores)\/)/i;

export function nuxtLayerAt(folder: string, config: DataObject, around: NuxtSurroundings): NuxtLayer {
  const app = childOf(folder, "app");
  const hasApp = around.sources.some(
    (path) => isWithin(app, path) && IN_SOURCE_FOLDER.test(path.slice(app.length + 1)),
  );
  const source = pathFrom(folder, asText(config.srcDir) ?? (hasApp ? "app" : ""));
  const shared = pathFrom(folder, asText(asObject(config.dir).shared) ?? "shared");
  // Nuxt 3 has the server in the source folder, and Nuxt 4 beside it.
  const inSource = childOf(source, "server");
  const isInSource = config.serverDir === undefined && around.sources.some((path) => isWithin(inSource, path));
  const serverFolder = isInSource ? inSource : pathFrom(folder, asText(config.serverDir) ?? "server");

  const own = { "~": source, "@": source, "~~": folder, "@@": folder, "#shared": shared, "#server": serverFolder };
  const written = Object.entries(asObject(config.alias)).flatMap(([name, target]) => {
    const text = asText(target) ?? "";
    const path = text.startsWith(HERE) || text.startsWith(".") ? pathFrom(folder, text) : aliasedPath(own, text);
    return path === undefined ? [] : [[name.replace(/\/\*?$/, ""), path.replace(/\/\*$/, "")]];
  });
  const aliases: Aliases = { ...own, ...Object.fromEntries(written) };
  const place = (base: string, text: string): string =>
    aliasedPath(aliases, text) ?? pathFrom(text.startsWith(HERE) ? folder : base, text);
  const places = (base: string, data: Data): string[] =>
    asList(data).flatMap((each) => (typeof each === "string" ? place(base, each) : []));

  const autoImports = (base: string, usual: readonly string[], settings: Data): AutoImports => {
    const { dirs, imports, scan } = asObject(settings);
    const scanned = [...usual, childOf(shared, "utils"), childOf(shared, "types"), ...places(base, dirs)];
    return {
      scanned: around.isNuxt2 || scan === false ? [] : scanned,
      listed: asList(imports).flatMap((entry) => {
        const { name, as = name, from } = asObject(entry);
        return typeof name === "string" && typeof from === "string"
          ? { name, as: String(as), from: place(base, from) }
          : [];
      }),
    };
  };
  const hasPinia = asList(config.modules).some((each) => asList(each)[0] === "@pinia/nuxt");
  const stores = hasPinia ? places(source, asObject(config.pinia).storesDirs ?? "stores") : [];
  const extended = asList(config.extends).flatMap((each) => {
    const text = asText(asList(each)[0]);
    return text === undefined ? [] : (around.folderOfPackage(text) ?? place(folder, text));
  });
  const local = around.layerFolders.filter((each) => folderOf(each) === childOf(folder, "layers")).reverse();
  const named = local.map((each) => [`#layers/${nameOf(each)}`, each]);
  return {
    folder,
    serverFolder,
    aliases: { ...Object.fromEntries(named), ...aliases },
    bases: [...local, ...extended],
    app: autoImports(source, [...places(source, ["composables", "utils"]), ...stores], config.imports),
    server: autoImports(serverFolder, [`${serverFolder}/utils/**`], asObject(config.nitro).imports),
    components: componentFolders(config.components ?? !around.isNuxt2)
      .map((each) => ({ ...each, path: place(source, each.path) }))
      .sort((a, b) => b.path.split("/").length - a.path.split("/").length),
    importsByItself: asObject(config.imports).autoImport !== false,
    hasPinia,
  };
}

function componentFolders(setting: Data): ComponentFolder[] {
  if (setting === true) return componentFolders(["components/islands", "components/global", "components"]);
  if (Array.isArray(setting)) return setting.flatMap(componentFolders);
  const {
    dirs,
    path = setting,
    prefix,
    pathPrefix,
    extensions = ["vue", "js", "jsx", "ts", "tsx"],
  } = asObject(setting);
  if (typeof path !== "string") return typeof setting === "object" ? componentFolders(dirs ?? true) : [];
  const plain = asList(extensions).map((each) => String(each).replace(/^\./, ""));
  return [{ path, prefix: asText(prefix) ?? "", pathPrefix: pathPrefix !== false, extensions: plain }];
}
