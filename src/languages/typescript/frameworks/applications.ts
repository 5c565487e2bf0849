import { folderOf, foldersUpFrom } from "../../../model/paths.js";
import type { Packages } from "../projects/packages.js";
import { type Aliases, aliasedPath } from "./aliases.js";
import type { DataObject } from "./config-data.js";
import { NUXT_CONFIG, SVELTE_CONFIG } from "./config-names.js";
import { type NuxtLayer, nuxtLayerAt } from "./nuxt-layers.js";
import { svelteKitAliases } from "./sveltekit.js";

/** The applications whose frameworks would generate a tsconfig and declarations, which a bare clone lacks. */
export class Applications {
  /** These two go by the folder of the config. */
  readonly nuxtLayers = new Map<string, NuxtLayer>();
  private readonly aliases = new Map<string, Aliases>();

  constructor(sources: readonly string[], packages: Packages, read: (config: string) => DataObject) {
    const versionAt = (folder: string, name: string): unknown =>
      packages.around(folder).find(({ dependencies }) => name in dependencies)?.dependencies[name];
    for (const path of sources.filter((each) => SVELTE_CONFIG.test(each)))
      if (versionAt(folderOf(path), "@sveltejs/kit") !== undefined)
        this.aliases.set(folderOf(path), svelteKitAliases(folderOf(path), read(path)));
    const configs = sources.filter((each) => NUXT_CONFIG.test(each));
    for (const path of configs) {
      const folder = folderOf(path);
      const layer = nuxtLayerAt(folder, read(path), {
        sources,
        layerFolders: configs.map(folderOf),
        isNuxt2: /^\D?2\./.test(String(versionAt(folder, "nuxt"))),
        folderOfPackage: (name) => packages.find(name, folder)?.folder,
      });
      this.nuxtLayers.set(folder, layer);
      this.aliases.set(folder, layer.aliases);
    }
  }

  /** All that was read, for a fingerprint. */
  get settings(): unknown {
    return [[...this.aliases], [...this.nuxtLayers]];
  }

  /** The folder of the nearest application around a file. */
  homeOf(path: string): string | undefined {
    return this.aliases.size === 0 ? undefined : foldersUpFrom(folderOf(path)).find((each) => this.aliases.has(each));
  }

  /** Where an alias leads from a file. Other layers lend those that the file's own does not have. */
  aliasedPath(path: string, specifier: string): string | undefined {
    const layers = this.layersSeenFrom(path).map(({ aliases }) => aliases);
    const home = this.homeOf(path);
    const own = home === undefined ? {} : (this.aliases.get(home) ?? {});
    return [own, ...layers].flatMap((aliases) => aliasedPath(aliases, specifier) ?? [])[0];
  }

  /** The layers of the application that a file is part of, the winning one first. A layer of several has only its own. */
  layersSeenFrom(path: string): NuxtLayer[] {
    const home = this.homeOf(path);
    let top = home === undefined ? undefined : this.nuxtLayers.get(home);
    for (const passed = new Set<NuxtLayer>(); top && !passed.has(top); ) {
      const { folder } = top;
      passed.add(top);
      const [heir, rival] = [...this.nuxtLayers.values()].filter(({ bases }) => bases.includes(folder));
      if (heir && !rival) top = heir;
    }
    return top ? [...this.withBases(top, new Set())] : [];
  }

  private withBases(layer: NuxtLayer | undefined, found: Set<NuxtLayer>): Set<NuxtLayer> {
    if (!layer || found.has(layer)) return found;
    found.add(layer);
    for (const folder of layer.bases) this.withBases(this.nuxtLayers.get(folder), found);
    return found;
  }
}
