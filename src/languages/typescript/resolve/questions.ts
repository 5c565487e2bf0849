import { SyntaxKind as Kind, type Node } from "typescript/ast";
import {
  type API,
  type Checker,
  type Symbol as EngineSymbol,
  isUnionType,
  type NodeHandle,
  SymbolFlags,
  type Type,
  TypeFlags,
} from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";
import type { OpenProgram } from "../programs/program.js";
import type { ModuleResolution } from "../projects/module-resolution.js";
import { isExportsObject, isIdentifier, loadedSpecifier, type SyntaxNode } from "../syntax/nodes.js";
import { type Outline, outlineOf } from "../syntax/outline.js";

export type { EngineSymbol, Type };

/** A declaration in an indexed file. */
export interface IndexedDeclaration {
  readonly path: string;
  readonly index: number;
  readonly outline: Outline;
}

export const asEngineNode = (node: SyntaxNode): Node => node as unknown as Node;

/** Re-exports can form a cycle. */
const MAX_REEXPORTS = 16;
const HAS_NO_MEMBERS =
  TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Never | TypeFlags.Undefined | TypeFlags.Null | TypeFlags.Void;

/** Asks one state of one program. A round trip costs more than most answers, so lists go in one batch. */
export class Questions {
  readonly checker: Checker;
  private readonly symbols = new WeakMap<SyntaxNode, EngineSymbol | undefined>();
  private readonly aliased = new Map<EngineSymbol, EngineSymbol>();
  private readonly members = new Map<Type, Map<string, readonly EngineSymbol[]>>();

  constructor(
    readonly api: API,
    readonly program: OpenProgram,
    readonly modules: ModuleResolution,
    private readonly outlines: Map<string, Outline>,
  ) {
    this.checker = program.checker;
  }

  symbolsAt(nodes: readonly SyntaxNode[]): (EngineSymbol | undefined)[] {
    const open = nodes.filter((node) => !this.symbols.has(node));
    const found = open.length === 0 ? [] : this.checker.getSymbolAtLocation(open.map(asEngineNode));
    for (const [at, node] of open.entries()) this.symbols.set(node, found[at]);
    return nodes.map((node) => this.symbols.get(node));
  }

  /** The indexed file that a `require("…")` or `import("…")` call loads. */
  fileLoadedBy(call: SyntaxNode): string | undefined {
    const specifier = loadedSpecifier(call)?.text;
    if (specifier === undefined) return undefined;
    const mode = isIdentifier(call.expression, "require") ? "require" : "dynamic";
    const [found] = this.modules.resolve([{ path: this.placeOf(call).path, specifier, mode }]);
    const target = found && this.program.targetOf(found);
    return target !== undefined && this.program.has(target) ? target : undefined;
  }

  moduleAt(path: string): EngineSymbol | undefined {
    return this.checker.getSymbolOfSourceFile(this.program.fileName(path));
  }

  exportOf(path: string, name: string): EngineSymbol | undefined {
    const module = this.program.has(path) ? this.moduleAt(path) : undefined;
    return module && this.checker.getMemberInModuleExports(module, name);
  }

  /** The assignments to `module.exports` in a file. */
  exportReplacementsIn(path: string): SyntaxNode[] {
    const nodes = (this.outlineOf(path).assignments.get("exports") ?? []).map((index) => this.nodeAt({ path, index }));
    return nodes.filter((node) => isExportsObject(node.left));
  }

  typesAt(nodes: readonly SyntaxNode[]): Type[] {
    return nodes.length === 0 ? [] : this.checker.getTypeAtLocation(nodes.map(asEngineNode));
  }

  /** Follows imports and re-exports. One that leads nowhere gives a symbol without declarations. */
  throughImports(symbols: readonly (EngineSymbol | undefined)[]): (EngineSymbol | undefined)[] {
    const open = [...new Set(symbols)].filter(
      (symbol): symbol is EngineSymbol =>
        symbol !== undefined && (symbol.flags & SymbolFlags.Alias) !== 0 && !this.aliased.has(symbol),
    );
    if (open.length > 0) this.followImports(open);
    return symbols.map((symbol) => symbol && (this.aliased.get(symbol) ?? symbol));
  }

  private followImports(imports: readonly EngineSymbol[]): void {
    this.api.batch(...imports.map((symbol) => this.checker.getAliasedSymbol.gen(symbol))).forEach((target, at) => {
      this.aliased.set(imports[at] as EngineSymbol, target);
    });
    if (this.program.mayHoldCommonJs) this.stopAtReassignedExports(imports);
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
      const links = this.api.batch(...open.map(({ link }) => this.checker.getImmediateAliasedSymbol.gen(link)));
      chains = open.flatMap(({ start }, at) => {
        const link = links[at];
        return link ? [{ start, link }] : [];
      });
    }
  }

  /** For each pair, the members of that name: one for each part of a union that has it. */
  membersOf(pairs: readonly { readonly type: Type | undefined; readonly name: string }[]): (readonly EngineSymbol[])[] {
    const open: { type: Type; name: string; known: Map<string, readonly EngineSymbol[]> }[] = [];
    const partsOf = (type: Type | undefined): readonly Type[] =>
      (type === undefined ? [] : isUnionType(type) ? type.getTypes() : [type]).filter(
        (part) => !(part.flags & HAS_NO_MEMBERS),
      );
    const split = pairs.map(({ type, name }) => ({ parts: partsOf(type), name }));
    for (const { parts, name } of split) {
      for (const type of parts) {
        const known = getOrCreate(this.members, type, () => new Map<string, readonly EngineSymbol[]>());
        if (!known.has(name)) open.push({ type, name, known: known.set(name, []) });
      }
    }
    const found = this.api.batch(...open.map(({ type, name }) => this.checker.getPropertyOfType.gen(type, name)));
    open.forEach(({ name, known }, at) => {
      const member = found[at];
      if (member) known.set(name, [member]);
    });
    return split.map(({ parts, name }) => parts.flatMap((type) => this.members.get(type)?.get(name) ?? []));
  }

  /** The declarations of a symbol that lie in indexed files. */
  placesOf(symbol: EngineSymbol): IndexedDeclaration[] {
    return symbol.declarations.flatMap((handle: NodeHandle) => {
      const path = this.program.pathOf(handle.path);
      return path === undefined ? [] : [{ path, index: handle.index, outline: this.outlineOf(path) }];
    });
  }

  placeOf(node: SyntaxNode): IndexedDeclaration {
    const path = this.program.pathOf(node.getSourceFile().path) ?? "";
    return { path, index: node.index, outline: this.outlineOf(path) };
  }

  nodeAt({ path, index }: Pick<IndexedDeclaration, "path" | "index">): SyntaxNode {
    return this.program.syntaxOf(path).getOrCreateNodeAtIndex(index);
  }

  outlineOf(path: string): Outline {
    return getOrCreate(this.outlines, path, () => outlineOf(this.program.syntaxOf(path), path).outline);
  }

  rememberOutline(path: string, outline: Outline): void {
    this.outlines.set(path, outline);
  }
}
