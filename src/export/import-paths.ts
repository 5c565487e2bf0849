// Finds the paths by which other packages import each symbol, through any re-exports. Each is defined beside the symbol's
// own name, and is the very symbol that an importer's index refers to.
import type { ProjectPackages } from "../languages/packages/project-packages.js";
import { conventionsOf } from "../languages/registry.js";
import { getOrCreate, memoized } from "../model/collections.js";
import { childOf, folderOf } from "../model/paths.js";
import { ALL_NAMES } from "../model/positions.js";
import type { SymbolPackage } from "../model/scip/symbols.js";
import type { QueryContext } from "../query/context.js";
import { PackageFolders } from "../query/unused/package-folders.js";
import type { PlacedFile, PlacedNode, PositionTable } from "../store/position-table.js";
import { importedSymbol } from "./symbol-names.js";

/** Modules that hand each other on would give paths without end. The shortest are kept. */
const MOST_PATHS = 16;
const KEPT_MODULES = 200;

interface Step {
  readonly home: SymbolPackage;
  readonly path: string;
  readonly node: PlacedNode;
}

type Given = readonly [name: string, node: PlacedNode];

export class ImportPaths {
  private readonly byNode = new Map<number, Set<string>>();
  private readonly namesIn = memoized((node: number): Given[] => {
    const holder = this.table.node(node);
    return holder ? this.givenBy(holder, new Set()) : [];
  }, KEPT_MODULES);

  constructor(
    private readonly context: QueryContext,
    private readonly table: PositionTable,
    private readonly packages: ProjectPackages,
  ) {}

  /** Gives the symbols of each node's paths, by the node's row. */
  find(files: readonly PlacedFile[]): ReadonlyMap<number, ReadonlySet<string>> {
    for (let steps = this.modulesAmong(files); steps.length > 0; ) steps = steps.flatMap((step) => this.take(step));
    return this.byNode;
  }

  private modulesAmong(files: readonly PlacedFile[]): Step[] {
    const folders = new PackageFolders(this.context);
    const pathsByManifest = new Map<string, (file: string, namespace: string | undefined) => string[]>();
    return files.flatMap((file) => {
      const { api, modules } = conventionsOf(file);
      // A test shares its namespace with other files. A module of its own may be a helper for users, as `django.test` is.
      const home = file.role === "test" && !modules.needsImports ? undefined : this.packages.publisherOf(file);
      const manifest = home && api && folders.manifestOf(file.path, api);
      const [node, importPathsIn] = [this.table.nodeWithId(file.path), api?.importPathsIn];
      if (!home || !manifest || !node || !importPathsIn) return [];
      const pathsOf = getOrCreate(pathsByManifest, manifest, () =>
        importPathsIn(folders.packageOf(manifest), home.name),
      );
      const inPackage = file.path.slice(childOf(folderOf(manifest), "").length);
      return pathsOf(inPackage, this.table.moduleNamesOf(file.path)?.namespace).map((path) => ({ home, path, node }));
    });
  }

  /** Notes one path, and gives those that go on from it. */
  private take({ home, path, node }: Step): Step[] {
    const [known, symbol] = [getOrCreate(this.byNode, node.ref, () => new Set<string>()), importedSymbol(home, path)];
    if (known.has(symbol) || known.size >= MOST_PATHS) return [];
    const { modules } = conventionsOf(node);
    // A module and its default export have one path, as in `axios(url)` and `axios.get(url)`.
    const next = this.namesIn(node.ref).map(([name, inner]) => ({
      home,
      path: node.kind === "file" && name === modules.defaultExport ? path : childOf(path, name),
      node: inner,
    }));
    const isOneModule = modules.needsImports && !next.some((step) => step.path === path && step.node.ref !== node.ref);
    if (node.kind !== "file" || isOneModule) known.add(symbol);
    return next.filter((step) => step.path !== path || step.node.kind !== "file");
  }

  private givenBy(holder: PlacedNode, seen: Set<number>): Given[] {
    if (seen.has(holder.ref) || /^(function|method|constructor)$/.test(holder.kind)) return [];
    seen.add(holder.ref);
    const { table } = this;
    const isModule = holder.kind === "file" || holder.kind === "namespace";
    const { hidesOthers = false, exported = [] } = (isModule && table.moduleNamesOf(holder.path)) || {};
    const prefix = holder.kind === "file" ? "" : `${holder.qualifiedName.replaceAll(".", "/")}/`;
    const handedOn = exported.flatMap(({ name, target }): Given[] => {
      const node = name.startsWith(prefix) && !name.includes("/", prefix.length) && table.nodeWithId(target);
      return node ? [[name.slice(prefix.length), node]] : [];
    });
    const own = holder.kind !== "file" ? table.membersOf(holder.ref) : hidesOthers ? [] : topLevelIn(table, holder);
    const named = [
      ...own.filter((node) => isVisible(node, holder)).map((node): Given => [node.name, node]),
      ...handedOn.filter(([name]) => name !== ALL_NAMES),
    ];
    // A module's own names hide those that a wildcard brings, and no wildcard brings a default export.
    const hidden = new Set([conventionsOf(holder).modules.defaultExport, ...named.map(([name]) => name)]);
    const brought = handedOn.flatMap(([name, node]) => (name === ALL_NAMES ? this.givenBy(node, seen) : []));
    return [...named, ...brought.filter(([name]) => !hidden.has(name))];
  }
}

const topLevelIn = (table: PositionTable, { path }: PlacedNode): PlacedNode[] =>
  table.nodesIn(path).filter(({ kind, name, qualifiedName }) => kind !== "file" && name === qualifiedName);

/** A constructor goes by its class. */
function isVisible(node: PlacedNode, holder: PlacedNode): boolean {
  const visible = conventionsOf(node).api?.isVisible?.(node, holder.kind === "file" ? undefined : holder);
  return node.kind !== "constructor" && (visible ?? !/^[^(=]*\bprivate\b|^#/.test(node.signature));
}
