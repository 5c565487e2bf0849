// Nuxt imports composables, utilities and components for the files that name them.
import picomatch from "picomatch";
import { camelCase, pascalCase, splitByCase } from "scule";
import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import { memoized } from "../../../model/collections.js";
import { folderOf, isWithin, nameOf, withoutExtension } from "../../../model/paths.js";
import { isComponent, templateStartIn } from "../components/addendum.js";
import { originOf } from "../components/true-lines.js";
import { type FreeName, freeNamesIn } from "../syntax/free-names.js";
import type { SyntaxNode } from "../syntax/nodes.js";
import type { Additions, Find, Framework, Offered, SourceFile } from "./framework.js";
import { moduleOf } from "./imported-names.js";
import type { AutoImports, ComponentFolder, NuxtLayer } from "./nuxt-layers.js";
import { type Export, renderTags } from "./vue-tags.js";

interface NuxtOffer {
  /** An export's own name. */
  readonly name?: string;
  /** A module that `export *` passes on. */
  readonly passesOn?: string;
  /** The folder of the layer that has it as a component. */
  readonly layer?: string;
}

const IGNORED = /\.(stories|spec|test)\.\w+$|(^|\/)-[^/]*$/;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;
const OF_PINIA = /^(defineStore|storeToRefs)$/;
const matcherOf = memoized((glob: string) => picomatch(glob || "*"), 1000);

export const nuxt: Framework<NuxtOffer> = {
  name: "nuxt",

  offersOf(file) {
    const { path } = file;
    const { applications } = file.repository;
    const layers = [...applications.nuxtLayers.values()];
    if (layers.length === 0 || IGNORED.test(path)) return [];
    const isScanned = layers.some(({ app, server }) => [app, server].some((side) => rankIn(side, path) >= 0));
    // Any module of an application may be passed on by one that is scanned.
    const isModule = !isComponent(path) && (isScanned || applications.layersSeenFrom(path).length > 0);
    return [
      ...layers.flatMap((layer) => {
        const name = componentNameOf(path, layer.components);
        return name ? [[`component ${name}`, { layer: layer.folder }] as const] : [];
      }),
      ...(isModule && /\bexport\b/.test(file.text()) ? exportsOf(file) : []),
    ];
  },

  complete(file, find, additions) {
    const { path } = file;
    const layers = file.repository.applications.layersSeenFrom(path);
    if (layers.length === 0 || DECLARATION_FILE.test(path) || (isComponent(path) && !/\.vue$/i.test(path))) return;
    const componentsNamed = (tag: string): Export[] => {
      const name = pascalCase(tag);
      const found = [name, name.replace(/^Lazy(?=\p{Lu})/u, "")].flatMap((each) => find(`component ${each}`));
      const winner = layers.find(({ folder }) => found.some(({ layer }) => layer === folder));
      const paths = found.flatMap(({ layer, path }) => (layer === winner?.folder ? path : []));
      // One component can have a file for the client and one for the server.
      return [...new Set(paths)]
        .filter((each, at) => at === 0 || /\.(client|server)\./.test(each))
        .map((each) => ({ path: each, name: "default" }));
    };
    renderTags(file, additions, componentsNamed);

    const side = layers.some(({ serverFolder }) => isWithin(serverFolder, path)) ? "server" : "app";
    const exportNamed = (name: string): Export | undefined =>
      layers.flatMap((layer) => autoImportIn(layer[side], name, file, find) ?? [])[0];
    const syntax = file.syntax();
    if (syntax.commonJsModuleIndicator) return;
    const offsetOf = offsetFinder(file);
    syntax.forEachChild(({ moduleSpecifier, importClause }) => {
      const from = moduleSpecifier?.text;
      if (from !== "#imports" && from !== "#components") return;
      for (const part of importClause?.forEachChild(({ elements }) => elements) ?? []) {
        const name = (part.propertyName ?? part.name)?.text ?? "";
        const found = from === "#imports" ? exportNamed(name) : componentsNamed(name)[0];
        if (!found) continue;
        const offset = offsetOf(part.getStart());
        additions.writer.erase(
          part.getStart(),
          part.end + (syntax.text.slice(part.end).match(/^\s*,/)?.[0].length ?? 0),
        );
        additions.writer.accounts.push((account) => void account.add(name, additions.writer.lineAt(offset), "import"));
        addImport(additions, found, part.name?.text ?? name, offset);
      }
    });
    for (const { name, offset } of layers[0]?.importsByItself ? freeNames(file) : []) {
      const found = exportNamed(name);
      if (found && found.path !== path) addImport(additions, found, name, offsetOf(offset));
      else if (OF_PINIA.test(name) && layers.some(({ hasPinia }) => hasPinia))
        additions.addImport(`{ ${name} }`, "pinia", offsetOf(offset));
    }
  },
};

function addImport(additions: Additions, { path, name }: Export, local: string, offset: number): void {
  additions.addImport(`{ ${name} as ${local} }`, additions.specifierOf(path), offset);
}

/** A name in the template that the script has too, but does not use by itself, may be a prop. */
function freeNames(file: SourceFile): FreeName[] {
  const syntax = file.syntax();
  const start = templateStartIn(syntax.text);
  const isProp = ({ name }: FreeName): boolean =>
    new RegExp(`[{,;\\n]\\s*${name.replaceAll("$", "\\$")}\\??\\s*:|["']${name.replaceAll("$", "\\$")}["']`).test(
      syntax.text.slice(0, start),
    );
  return freeNamesIn(syntax, file.path).filter((each) => each.offset < start || !isProp(each));
}

/** Turns a place in the code into the start of the line that it stands for. */
function offsetFinder(file: SourceFile): (offset: number) => number {
  const { code, addendum } = file.script();
  return (offset) => {
    const written = code.slice(0, offset).split("\n").length;
    const line = originOf(addendum, written)?.line ?? written;
    return line === 1
      ? 0
      : file
          .text()
          .split("\n", line - 1)
          .join("\n").length + 1;
  };
}

/** What the config lists comes first, and of the rest the last that is scanned. */
function autoImportIn(side: AutoImports, name: string, file: SourceFile, find: Find<NuxtOffer>): Export | undefined {
  const listed = side.listed.findLast(({ as }) => as === name);
  const path = listed && file.repository.lookup.atPath(listed.from, [], false);
  if (listed && path !== undefined) return { path, name: listed.name };
  const rankOf = (offer: Offered<NuxtOffer>): number => {
    const paths = new Set([offer.path]);
    for (const each of offer.name === "default" ? [] : paths)
      for (const { path, passesOn } of find("export *")) if (passesOn === each) paths.add(path);
    return Math.max(...[...paths].map((each) => rankIn(side, each)));
  };
  const ranked = find(`export ${name}`).map((offer) => ({ ...offer, rank: rankOf(offer) }));
  const best = ranked.sort((a, b) => a.rank - b.rank).at(-1);
  return best && best.rank >= 0 ? { path: best.path, name: best.name ?? name } : undefined;
}

/** The last of the scanned places that has a file. Of a folder, only the top level is scanned. */
function rankIn({ scanned }: AutoImports, path: string): number {
  return scanned.findLastIndex((place) =>
    /[*{]/.test(place) ? matcherOf(place)(path) : [path, folderOf(path), withoutExtension(path)].includes(place),
  );
}

function exportsOf(file: SourceFile): [string, NuxtOffer][] {
  const stem = withoutExtension(nameOf(file.path));
  const base = stem === "index" ? nameOf(folderOf(file.path)) : stem;
  const offers: [string, NuxtOffer][] = [];
  const offer = (name: string): number =>
    offers.push([`export ${name !== "default" ? name : /[-_.]/.test(base) ? camelCase(base) : base}`, { name }]);
  const offerNamesOf = ({ name, elements, declarations }: SyntaxNode): void => {
    if (name?.kind === Kind.Identifier) offer(name.text ?? "");
    else for (const part of name?.elements ?? elements ?? declarations ?? []) offerNamesOf(part);
  };
  file.syntax().forEachChild((statement) => {
    const { kind, modifierFlags, exportClause, moduleSpecifier, declarationList } = statement;
    if (kind === Kind.ExportAssignment || modifierFlags & ModifierFlags.Default) offer("default");
    else if (exportClause || modifierFlags & ModifierFlags.Export)
      offerNamesOf(exportClause ?? declarationList ?? statement);
    else if (kind === Kind.ExportDeclaration) {
      const { target } = moduleOf(file, moduleSpecifier?.text ?? "");
      if (target !== undefined) offers.push(["export *", { passesOn: target }]);
    }
  });
  return offers;
}

/** `components/plot/Card.vue` and `components/plot/PlotCard.vue` are both `PlotCard`. */
function componentNameOf(path: string, folders: NuxtLayer["components"]): string | undefined {
  const folder = folders.find(
    (each) => isWithin(each.path, path) && each.extensions.some((end) => path.endsWith(`.${end}`)),
  );
  if (!folder || DECLARATION_FILE.test(path) || /(M|[.-]m)ixin\.\w+$/.test(path)) return undefined;
  const stem = withoutExtension(nameOf(path)).replace(/(\.(client|server))?(\.global|\.island)*$/, "");
  const own = splitByCase(stem.toLowerCase() !== "index" ? stem : folder.pathPrefix ? "" : nameOf(folderOf(path)));
  const before = prefixOf(path, folder);
  const plain = (words: readonly string[]): string => `${words.join("/").toLowerCase()}/`;
  const repeated = before.findIndex((_, at) => plain(own).startsWith(plain(before.slice(at))));
  return pascalCase([...(repeated < 0 ? before : before.slice(0, repeated)), ...own]);
}

/** A folder in parentheses only groups. */
function prefixOf(path: string, { path: top, prefix, pathPrefix }: ComponentFolder): string[] {
  const folders = pathPrefix ? folderOf(path).slice(top.length).split("/") : [];
  return [prefix, ...folders].filter((name) => !/^(\(.*\))?$/.test(name)).flatMap((name) => splitByCase(name));
}
