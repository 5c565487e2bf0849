import { childOf, folderOf, foldersUpFrom, joinPaths, nameOf, withPlainExtension } from "../../model/paths.js";
import { type Declaration, type ParsedFile, type Scope, scopesAround } from "../../syntax/parsed-file.js";
import type { Reader } from "../parsed/reader.js";

const childKey = (path: string): string => `mod ${path}`;
/** Provided by `a.RS`, which is what `mod a;` loads where there is no `a.rs`. */
const spellingKey = (plain: string): string => `spelled ${plain}`;
const isFileModule = ({ flags }: Declaration): boolean => flags.has("bodiless");

/** The files that `mod name;` can mean. A crate's root and a `mod.rs` have their children beside them. */
function filesMeantBy(module: Declaration, ownsFolder: boolean): string[] {
  const { path, name, detail, scope } = module;
  const inline = scopesAround(scope)
    .flatMap(({ kind, declaration }) =>
      kind === "module" && declaration ? [String(declaration.detail ?? declaration.name)] : [],
    )
    .reverse();
  const base = ownsFolder || (detail && inline.length === 0) ? folderOf(path) : path.slice(0, -".rs".length);
  return (typeof detail === "string" ? [detail] : [`${name}.rs`, `${name}/mod.rs`]).map((file) =>
    joinPaths(base, ...inline, file),
  );
}

const fileModulesIn = ({ declarations }: ParsedFile): Declaration[] => declarations.filter(isFileModule);

/** A file cannot know by itself whether it is a root, so it provides its children's paths for either case. */
export function moduleKeysOf(file: ParsedFile): string[] {
  const children = fileModulesIn(file).flatMap((each) => [...filesMeantBy(each, true), ...filesMeantBy(each, false)]);
  const plain = withPlainExtension(file.path);
  return [
    ...children.map((path) => childKey(withPlainExtension(path))),
    ...(plain === file.path ? [] : [spellingKey(plain)]),
  ];
}

/** How files hang together as the modules of crates. */
export class ModuleTree {
  private readonly parents = new Map<string, Declaration[]>();

  constructor(
    private readonly reader: Reader,
    private readonly roots: ReadonlySet<string>,
  ) {}

  /** The scope that holds a module's items. */
  bodyOf(module: Declaration): Scope | undefined {
    return isFileModule(module) ? this.fileOf(module)?.scope : module.inner;
  }

  fileOf(module: Declaration): ParsedFile | undefined {
    const path = this.placesOf(module).find((each) => this.reader.has(each));
    return path === undefined ? undefined : this.reader.file(path);
  }

  placesOf(module: Declaration): string[] {
    const { path } = module;
    const ownsFolder =
      nameOf(withPlainExtension(path)) === "mod.rs" ||
      this.roots.has(path) ||
      this.declarationsOf(path)[0]?.detail !== undefined;
    return filesMeantBy(module, ownsFolder).map((place) =>
      this.reader.has(place) ? place : (this.reader.pathsProviding(spellingKey(place)).at(-1) ?? place),
    );
  }

  /** The `mod` items that load a file. Several crates can share one, and a macro may load it with none. */
  declarationsOf(path: string): Declaration[] {
    const known = this.parents.get(path);
    if (known || this.roots.has(path)) return known ?? [];
    this.parents.set(path, []);
    const found = this.reader
      .filesProviding(childKey(withPlainExtension(path)))
      .flatMap(fileModulesIn)
      .filter((each) => each.path !== path && this.placesOf(each).includes(path));
    this.parents.set(path, found);
    return found;
  }

  /** A module and those around it, up to its crate's root. It is `sure` if there is just one such line. */
  ancestry(scope: Scope): { modules: Scope[]; sure: boolean } {
    const modules: Scope[] = [];
    let sure = true;
    for (
      let at: Scope | undefined = scope;
      at && !modules.some(({ kind, path }) => kind === "file" && path === at?.path);
    ) {
      modules.push(...scopesAround(at).filter(({ kind }) => kind === "module" || kind === "file"));
      if (this.roots.has(at.path)) break;
      const parents = this.declarationsOf(at.path);
      sure &&= parents.length === 1;
      at = parents[0]?.scope ?? this.likelyParentOf(at.path);
    }
    return { modules, sure };
  }

  /** Makes a file depend on its parents and children, along which a change spreads through the whole crate. */
  dependOnNeighbours(file: ParsedFile): void {
    this.declarationsOf(file.path);
    for (const module of fileModulesIn(file)) this.fileOf(module);
  }

  private likelyParentOf(path: string): Scope | undefined {
    const places = foldersUpFrom(folderOf(path))
      .slice(0, 2)
      .flatMap((folder) => [...["mod.rs", "lib.rs", "main.rs"].map((name) => childOf(folder, name)), `${folder}.rs`]);
    const found = places.find((place) => place !== path && this.reader.has(place));
    return found === undefined ? undefined : this.reader.file(found)?.scope;
  }
}
