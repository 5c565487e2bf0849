import type { ProjectPackages } from "../languages/packages/project-packages.js";
import { conventionsOf } from "../languages/registry.js";
import { getOrCreate, memoized } from "../model/collections.js";
import { type DependencyName, packageIn } from "../model/dependencies.js";
import { folderOf } from "../model/paths.js";
import { type Descriptor, formatSymbol, isSimpleName, type SymbolPackage } from "../model/scip/symbols.js";
import type { PlacedNode, PositionTable } from "../store/position-table.js";

const KEPT_NODES = 20_000;
const CALLABLE = /^(function|method|constructor)$/;

const DESCRIPTORS: Readonly<Record<PlacedNode["kind"], Descriptor["is"]>> = {
  file: "namespace",
  namespace: "namespace",
  class: "type",
  interface: "type",
  trait: "type",
  struct: "type",
  enum: "type",
  type: "type",
  function: "method",
  method: "method",
  constructor: "method",
  macro: "macro",
  enum_member: "term",
  field: "term",
  variable: "term",
} as const;

/** A node, with what its occurrences need. */
export interface NamedNode extends PlacedNode {
  readonly symbol: string;
  /** The names by which code can mean it. */
  readonly spellings: readonly string[];
}

/**
 * The symbol of what an import path leads to in a package, as `cart/parse` does. An importer that lacks the package knows
 * neither the file nor the kind, so these are no part of it.
 */
export function importedSymbol(home: SymbolPackage, path: string): string {
  const names = (path || "default").split("/");
  return formatSymbol(
    home,
    names.map((name, at) => ({ name, is: at < names.length - 1 ? "namespace" : "term" })),
  );
}

/** Gives the graph's nodes, and what it uses of dependencies, their SCIP symbols. */
export class SymbolNames {
  private readonly providers = new Map<string, SymbolPackage | undefined>();
  readonly named = memoized((ref: number): NamedNode | undefined => {
    const node = this.table.node(ref);
    if (!node) return undefined;
    const ofClass = node.kind === "constructor" ? this.ownerOf(node)?.spellings : undefined;
    return {
      ...node,
      symbol: formatSymbol(this.packages.publisherOf(node), this.descriptorsOf(node)),
      spellings: [node.name, ...this.table.aliasesOf(node.id), ...(ofClass ?? [])],
    };
  }, KEPT_NODES);

  constructor(
    private readonly table: PositionTable,
    private readonly packages: ProjectPackages,
  ) {}

  ownerOf({ owner }: PlacedNode): NamedNode | undefined {
    return owner === null ? undefined : this.named(owner);
  }

  /** Whether it is declared in a function, and matters to no other file. */
  isLocal(node: PlacedNode): boolean {
    return CALLABLE.test(this.ownerOf(node)?.kind ?? "") && this.table.isKeptIn(node.ref, node.path);
  }

  /** The symbol of a path in the package of a dependency's id. The standard library, for one, is in no package. */
  ofDependency({ id, path }: DependencyName, user: Pick<PlacedNode, "path" | "family">): string | undefined {
    const key = [packageIn(id), user.family, folderOf(user.path)].join("\0");
    const provider = getOrCreate(this.providers, key, () => this.packages.providerOf(packageIn(id), user));
    const { withoutPackageName = String } = conventionsOf(user).api ?? {};
    return provider && importedSymbol(provider, withoutPackageName(path));
  }

  private descriptorsOf(node: PlacedNode): Descriptor[] {
    const { id, path, name, qualifiedName, kind } = node;
    const inFile = path.split("/").map((part): Descriptor => ({ name: part, is: "namespace" }));
    if (kind === "file") return inFile;
    // An id ends in what tells it from its namesakes, as in `Van.fmt~Debug` and `run~2`.
    const mark = id.slice(path.length + 1 + qualifiedName.length + 1);
    const is = DESCRIPTORS[kind];
    const own: Descriptor =
      is === "method" && isSimpleName(mark)
        ? { name, is, disambiguator: mark }
        : { name: mark ? `${name}~${mark}` : name, is };
    const [owner, holder] = [
      this.ownerOf(node),
      qualifiedName.slice(0, Math.max(0, qualifiedName.length - name.length - 1)),
    ];
    if (owner?.path === path && owner.qualifiedName === holder) return [...this.descriptorsOf(owner), own];
    return [
      ...inFile,
      ...(holder ? holder.split(".") : []).map((part): Descriptor => ({ name: part, is: "type" })),
      own,
    ];
  }
}
