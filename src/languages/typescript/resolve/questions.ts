import { SyntaxKind as Kind } from "typescript/ast";
import { SymbolFlags, TypeFlags } from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";
import type { OpenProgram } from "../programs/program.js";
import type { ModuleResolution } from "../projects/module-resolution.js";
import { isExportsObject, isIdentifier, loadedSpecifier, type SyntaxFile, type SyntaxNode } from "../syntax/nodes.js";
import { type FullOutline, type Outline, outlineOf } from "../syntax/outline.js";
import { forgetTree } from "../syntax/tree.js";
import { Checker, type EngineSymbol, type Later, type Type } from "./checker.js";

export type { EngineSymbol, Type };

/** A declaration in an indexed file. */
export interface IndexedDeclaration {
  readonly path: string;
  readonly index: number;
  readonly outline: Outline;
}

export interface Member {
  readonly type: Type | undefined;
  readonly name: string;
}

/** Re-exports can form a cycle. */
const MAX_REEXPORTS = 16;
export const HAS_NO_MEMBERS =
  TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Never | TypeFlags.Undefined | TypeFlags.Null | TypeFlags.Void;

/** A file is often outlined as a target before its own turn comes. */
const FULL_OUTLINES = new WeakMap<SyntaxFile, FullOutline>();

/** Asks one state of one program, and remembers the answers. A round trip costs more than most answers do. */
export class Questions {
  readonly checker: Checker;
  private readonly files = new Map<string, SyntaxFile>();
  private readonly loaded = new Map<string, boolean>();
  /** By the compiler's key for a file, and a node's index. */
  private readonly symbols = new Map<string, Map<number, EngineSymbol | undefined>>();
  private readonly types = new WeakMap<SyntaxNode, Type>();
  private readonly aliased = new Map<EngineSymbol, EngineSymbol>();
  private readonly places = new Map<EngineSymbol, readonly IndexedDeclaration[]>();
  private readonly unions = new Map<Type, Later<readonly Type[]>>();
  private readonly members = new Map<Type, Map<string, Later<EngineSymbol | undefined>>>();
  private readonly allMembers = new Map<Type, readonly EngineSymbol[]>();

  constructor(
    readonly program: OpenProgram,
    readonly modules: ModuleResolution,
    private readonly outlines: Map<string, Outline>,
  ) {
    this.checker = new Checker(program.checker);
  }

  syntaxOf(path: string): SyntaxFile {
    return getOrCreate(this.files, path, () => this.program.syntaxOf(path));
  }

  /** Whether the program holds a file. */
  has(path: string): boolean {
    return this.files.has(path) || getOrCreate(this.loaded, path, () => this.program.has(path));
  }

  /** The nodes are of one file. */
  symbolsAt(nodes: readonly SyntaxNode[]): (EngineSymbol | undefined)[] {
    return this.askSymbolsAt(nodes)();
  }

  askSymbolsAt(nodes: readonly SyntaxNode[]): Later<(EngineSymbol | undefined)[]> {
    const known = this.knownSymbolsIn(nodes[0]);
    const open = [...new Set(nodes.filter(({ index }) => !known.has(index)))];
    const found = this.checker.symbolsAt(open);
    return () => {
      found().forEach((symbol, at) => void known.set((open[at] as SyntaxNode).index, symbol));
      return nodes.map(({ index }) => known.get(index));
    };
  }

  /** The variable in `{ total }`. */
  askShorthand(entry: SyntaxNode): Later<EngineSymbol | undefined> {
    const known = this.knownSymbolsIn(entry);
    const found = known.has(entry.index) ? undefined : this.checker.valueOfShorthand(entry);
    return () => getOrCreate(known, entry.index, () => found?.());
  }

  /** By their indexes, the symbols that need no question among the names in a node's file. */
  knownSymbolsIn(node: SyntaxNode | undefined): Map<number, EngineSymbol | undefined> {
    return getOrCreate(this.symbols, node?.getSourceFile().path ?? "", () => new Map());
  }

  /** The indexed file that a `require("…")` or `import("…")` call loads. */
  fileLoadedBy(call: SyntaxNode): string | undefined {
    const specifier = loadedSpecifier(call)?.text;
    if (specifier === undefined) return undefined;
    const mode = isIdentifier(call.expression, "require") ? "require" : "dynamic";
    const [found] = this.modules.resolve([{ path: this.placeOf(call).path, specifier, mode }]);
    const target = found && this.program.targetOf(found);
    return target !== undefined && this.has(target) ? target : undefined;
  }

  moduleAt(path: string): EngineSymbol | undefined {
    return this.checker.moduleOf(this.program.fileName(path))();
  }

  exportOf(path: string, name: string): EngineSymbol | undefined {
    const module = this.has(path) ? this.moduleAt(path) : undefined;
    return module && this.checker.exportOf(module, name)();
  }

  /** The assignments to `module.exports` in a file. */
  exportReplacementsIn(path: string): SyntaxNode[] {
    const nodes = (this.outlineOf(path).assignments.get("exports") ?? []).map((index) => this.nodeAt({ path, index }));
    return nodes.filter((node) => isExportsObject(node.left));
  }

  typesAt(nodes: readonly SyntaxNode[]): Type[] {
    return this.askTypesAt(nodes)();
  }

  askTypesAt(nodes: readonly SyntaxNode[]): Later<Type[]> {
    const open = nodes.filter((node) => !this.types.has(node));
    const found = this.checker.typesAt(open);
    return () => {
      found().forEach((type, at) => void this.types.set(open[at] as SyntaxNode, type));
      return nodes.map((node) => this.types.get(node) as Type);
    };
  }

  /** Follows imports and re-exports. One that leads nowhere gives a symbol without declarations. */
  throughImport<Named extends EngineSymbol | undefined>(symbol: Named): Named | EngineSymbol {
    if (!symbol || !(symbol.flags & SymbolFlags.Alias)) return symbol;
    if (!this.aliased.has(symbol)) this.askImports([symbol])();
    return this.aliased.get(symbol) ?? symbol;
  }

  /** Prepares `throughImport` for many symbols at once. */
  askImports(symbols: readonly (EngineSymbol | undefined)[]): Later<void> {
    const isOpen = (symbol: EngineSymbol | undefined): symbol is EngineSymbol =>
      symbol !== undefined && (symbol.flags & SymbolFlags.Alias) !== 0 && !this.aliased.has(symbol);
    const imports = [...new Set(symbols.filter(isOpen))];
    const targets = imports.map((symbol) => this.checker.endOfAlias(symbol));
    return () => {
      targets.forEach((target, at) => void this.aliased.set(imports[at] as EngineSymbol, target()));
      if (this.program.mayHoldCommonJs) this.stopAtReassignedExports(imports);
    };
  }

  /** The compiler follows the last of several `exports.a = b`, as if the others were not there. */
  private stopAtReassignedExports(imports: readonly EngineSymbol[]): void {
    const isReassigned = (symbol: EngineSymbol): boolean =>
      symbol.declarations.some(({ kind }) => kind === Kind.BinaryExpression) &&
      this.placesOf(symbol).some(({ outline, index }) => outline.rivalWrites.has(index));
    let chains = imports.map((start) => ({ start, link: start }));
    for (let steps = 0; chains.length > 0 && steps < MAX_REEXPORTS; steps++) {
      for (const { start, link } of chains) if (isReassigned(link)) this.aliased.set(start, link);
      // The `default` that the compiler makes up for a CommonJS module has no declaration, and asking about it panics.
      const open = chains.filter(
        ({ start, link }) =>
          link.flags & SymbolFlags.Alias && link.declarations.length > 0 && link !== this.aliased.get(start),
      );
      const links = open.map(({ link }) => this.checker.nextOfAlias(link));
      chains = open.flatMap(({ start }, at) => {
        const link = links[at]?.();
        return link ? [{ start, link }] : [];
      });
    }
  }

  /** The parts of a union, or else the type itself. */
  askParts(type: Type): Later<readonly Type[]> {
    if (!(type.flags & TypeFlags.Union)) return () => [type];
    return getOrCreate(this.unions, type, () => this.checker.partsOfUnion(type));
  }

  /** For each pair, the members of that name: one for each part of a union that has it. */
  membersOf(pairs: readonly Member[]): (readonly EngineSymbol[])[] {
    return this.askMembers(pairs)();
  }

  askMembers(pairs: readonly Member[]): Later<(readonly EngineSymbol[])[]> {
    const parts = pairs.map(({ type }) => type && this.askParts(type));
    const asked = pairs.map(({ name }, at) =>
      (parts[at]?.() ?? []).filter(({ flags }) => !(flags & HAS_NO_MEMBERS)).map((part) => this.askMember(part, name)),
    );
    return () => asked.map((each) => each.map((member) => member()).filter((member) => member !== undefined));
  }

  private askMember(type: Type, name: string): Later<EngineSymbol | undefined> {
    const known = getOrCreate(this.members, type, () => new Map());
    return getOrCreate(known, name, () => this.checker.memberOf(type, name));
  }

  allMembersOf(type: Type): readonly EngineSymbol[] {
    return getOrCreate(this.allMembers, type, () => this.checker.membersOf(type)());
  }

  /** The declarations of a symbol that lie in indexed files. */
  placesOf(symbol: EngineSymbol): readonly IndexedDeclaration[] {
    return getOrCreate(this.places, symbol, () => {
      const places: IndexedDeclaration[] = [];
      for (const { path: key, index } of symbol.declarations) {
        const path = this.program.pathOf(key);
        if (path !== undefined) places.push({ path, index, outline: this.outlineOf(path) });
      }
      return places;
    });
  }

  placeOf(node: SyntaxNode): IndexedDeclaration {
    const path = this.program.pathOf(node.getSourceFile().path) ?? "";
    return { path, index: node.index, outline: this.outlineOf(path) };
  }

  nodeAt({ path, index }: Pick<IndexedDeclaration, "path" | "index">): SyntaxNode {
    return this.syntaxOf(path).getOrCreateNodeAtIndex(index);
  }

  outlineOf(path: string): Outline {
    return this.outlines.get(path) ?? this.fullOutlineOf(path).outline;
  }

  fullOutlineOf(path: string): FullOutline {
    const file = this.syntaxOf(path);
    const full = getOrCreate(FULL_OUTLINES, file, () => outlineOf(file, path));
    this.outlines.set(path, full.outline);
    return full;
  }

  /** Lets go of the nodes of a file whose analysis is over. */
  finish(path: string): void {
    forgetTree(this.syntaxOf(path));
    this.files.delete(path);
    this.loaded.set(path, true);
  }
}
