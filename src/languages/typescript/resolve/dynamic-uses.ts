// What a file reaches without naming it: the exports of a module that it uses as a value, and computed members.

import { SyntaxKind as Kind } from "typescript/ast";
import { SymbolFlags, TypeFlags } from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";
import type { DynamicUse, SymbolFact } from "../../../model/facts.js";
import { prefixOf, type WholeUse, wholeUseOf } from "../syntax/module-values.js";
import { type SyntaxNode, unwrap } from "../syntax/nodes.js";
import { isGivenAway } from "../syntax/roles.js";
import type { ComputedSite, PatternSite } from "../syntax/sites.js";
import { nameOf } from "./checker.js";
import { partsOf } from "./computed-members.js";
import type { EngineSymbol, Questions, Type } from "./questions.js";
import { merge, type TargetFinder } from "./targets.js";

interface Reach extends Pick<DynamicUse, "reaches" | "target"> {
  /** The name that it has in its module or object. */
  readonly name?: string;
}

/** Such a symbol may be merged with a namespace, and its uses are still its own. */
const NO_MERE_MODULE = SymbolFlags.Class | SymbolFlags.Function | SymbolFlags.Enum;

export class DynamicUses {
  readonly all: DynamicUse[] = [];
  private readonly added = new Map<string, Set<string>>();
  private readonly exports = new Map<EngineSymbol, readonly Reach[]>();
  private readonly members = new Map<Type, readonly Reach[]>();

  constructor(
    private readonly questions: Questions,
    private readonly finder: TargetFinder,
    private readonly lineOf: (node: SyntaxNode) => number,
  ) {}

  /** For a name such as `ops` after `import * as ops`. */
  addName(value: SyntaxNode, from: string, module: EngineSymbol): void {
    const use = isModule(module) && wholeUseOf(value, false);
    if (use) this.addModule(module, use, value, from);
  }

  /** For a call of `require` or `import`, or a variable that holds its result. */
  addLoaded(value: SyntaxNode, from: string, load: SyntaxNode): void {
    const use = wholeUseOf(value);
    const path = use && this.questions.fileLoadedBy(load);
    const module = path && this.questions.moduleAt(path);
    if (use && module) this.addModule(module, use, value, from);
  }

  /** For the files that a glob or a computed path loads. */
  addPattern({ call, load, from }: PatternSite, paths: readonly string[]): void {
    for (const path of load.runs ? paths : []) {
      const module = this.questions.moduleAt(path);
      if (module) this.addModule(module, { picks: load.picks }, call.expression ?? call, from);
      const { targets, wrapped } = merge(
        this.questions.exportReplacementsIn(path).map((node) => this.finder.ofWritten(node, "final")),
      );
      const reached = [...targets, ...wrapped].map(({ id }): Reach => ({ reaches: "symbol", target: id }));
      this.add(reached, call.expression ?? call, { from, prefix: "", isCall: false });
    }
  }

  /** For functions that no name hands on. The entries of a variable's object go wherever that variable does. */
  addGivenAway(path: string, symbols: readonly SymbolFact[]): void {
    const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
    for (const [index, { id, kind }] of this.questions.outlineOf(path).declared) {
      const symbol = byId.get(id);
      if (!symbol || (kind !== "method" && kind !== "function" && kind !== "class")) continue;
      const ownerKind = byId.get(symbol.owner ?? "")?.kind;
      if (kind === "method" && (ownerKind === "variable" || ownerKind === "field")) continue;
      if (!isGivenAway(this.questions.nodeAt({ path, index }))) continue;
      const use = { from: symbol.owner ?? path, line: symbol.line, prefix: "", isCall: false };
      this.all.push({ ...use, reaches: "symbol", target: id });
    }
  }

  addForeignBase(heir: string, base: SyntaxNode): void {
    const use = { from: heir, target: heir, line: this.lineOf(base), prefix: base.text ?? "", isCall: false };
    this.all.push({ ...use, reaches: "foreign base" });
  }

  /** For accesses whose keys can be any string. */
  addComputed(sites: readonly ComputedSite[], symbols: readonly SymbolFact[]): void {
    const receivers = sites.map(({ access }) => unwrap(access.expression) as SyntaxNode);
    const types = this.questions.typesAt(receivers);
    sites.forEach(({ access, from, isCall }, at) => {
      const parts = partsOf(types[at], this.questions);
      let reached = parts.flatMap((part) => this.membersOf(part));
      const isUntyped = parts.some(({ flags }) => flags & (TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive));
      if (reached.length === 0 && !isUntyped) return;
      const key = access.argumentExpression as SyntaxNode;
      const prefix = prefixOf(isCall || !isUntyped ? this.valueOf(key) : key);
      if (isUntyped) {
        const owner = receivers[at]?.kind === Kind.ThisKeyword && symbols.find(({ id }) => id === from)?.owner;
        if (owner) reached = [{ reaches: "members", target: owner }];
        else if (isCall || prefix !== "") reached = [{ reaches: "unknown" }];
      }
      this.add(reached, access, { from, prefix, isCall });
    });
  }

  private addModule(module: EngineSymbol, use: WholeUse, value: SyntaxNode, from: string): void {
    const { picks, isOfNames, key, isCall = false } = use;
    const reached = this.exportsOf(module).filter(({ reaches, name }) =>
      picks === undefined ? !isOfNames || reaches === "export list" : name === picks,
    );
    this.add(reached, value, { from, prefix: key ? prefixOf(this.valueOf(key)) : "", isCall });
  }

  private add(reached: readonly Reach[], node: SyntaxNode, use: Pick<DynamicUse, "from" | "prefix" | "isCall">): void {
    const line = this.lineOf(node);
    // A function that takes one module whole many times has a fact for each export only once.
    const kind = `${use.from} ${use.prefix} ${use.isCall}`;
    const known = getOrCreate(this.added, kind, () => new Set());
    for (const { name = use.prefix, ...reach } of reached) {
      const isNew = name.startsWith(use.prefix) && known.size < known.add(`${reach.reaches} ${reach.target}`).size;
      if (isNew) this.all.push({ ...use, ...reach, line });
    }
  }

  private exportsOf(module: EngineSymbol): readonly Reach[] {
    const known = this.exports.get(module);
    if (known) return known;
    // Modules can export each other.
    this.exports.set(module, []);
    const { questions } = this;
    const files = module.declarations.some(({ kind }) => kind === Kind.SourceFile) ? questions.placesOf(module) : [];
    // `module.exports = { add, sub }`
    const assigned = questions
      .typesAt(files.flatMap(({ path }) => questions.exportReplacementsIn(path).flatMap(({ right }) => right ?? [])))
      .filter(
        (type) =>
          (questions.checker.symbolOf(type)()?.flags ?? 0) & (SymbolFlags.ObjectLiteral | SymbolFlags.ValueModule),
      )
      .flatMap((type) => questions.allMembersOf(type));
    const own = questions.placesOf(module).length > 0 ? questions.checker.exportsOf(module)() : [];
    const reached = [
      ...files.map(({ path }): Reach => ({ reaches: "export list", target: path })),
      ...this.symbolsAmong([...own, ...assigned]),
    ];
    this.exports.set(module, reached);
    return reached;
  }

  private membersOf(type: Type): readonly Reach[] {
    return getOrCreate(this.members, type, () => this.findMembers(type));
  }

  private findMembers(type: Type): Reach[] {
    const { questions } = this;
    const symbol = type.flags & TypeFlags.Object ? questions.checker.symbolOf(type)() : undefined;
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection)) || isModule(symbol)) return [];
    if (!symbol || !(symbol.flags & (SymbolFlags.Class | SymbolFlags.Interface)))
      return this.symbolsAmong(questions.allMembersOf(type).filter((each) => this.isOurs(each)));
    return questions.placesOf(symbol).flatMap(({ outline, index }): Reach[] => {
      const target = outline.declared.get(index)?.id;
      return target === undefined ? [] : [{ reaches: "members", target }];
    });
  }

  private isOurs({ declarations }: EngineSymbol): boolean {
    return declarations.some(({ path }) => this.questions.program.pathOf(path) !== undefined);
  }

  private symbolsAmong(entries: readonly EngineSymbol[]): Reach[] {
    this.questions.askImports(entries)();
    return entries.flatMap((entry) => {
      const [name, value] = [nameOf(entry), this.questions.throughImport(entry)];
      // `export * as ops`
      const inner = isModule(value) ? this.exportsOf(value).map((reach) => ({ ...reach, name })) : [];
      const { targets, through, wrapped } = this.finder.ofSymbol(entry, "value", "final");
      const values = [...through, ...targets, ...wrapped].filter(({ kind }) => kind !== "type" && kind !== "interface");
      return [...inner, ...values.map(({ id }): Reach => ({ reaches: "symbol", target: id, name }))];
    });
  }

  /** A variable as the key stands for its value, if it keeps that. */
  private valueOf(key: SyntaxNode): SyntaxNode {
    const name = unwrap(key);
    const [symbol] = name?.kind === Kind.Identifier ? this.questions.symbolsAt([name]) : [];
    const [place] = symbol ? this.questions.placesOf(symbol) : [];
    const declaration = place && !place.outline.reassignedNames.has(name?.text ?? "") && this.questions.nodeAt(place);
    return (declaration && declaration.kind === Kind.VariableDeclaration && declaration.initializer) || key;
  }
}

const isModule = (symbol: EngineSymbol | undefined): boolean =>
  !!symbol && (symbol.flags & SymbolFlags.ValueModule) !== 0 && !(symbol.flags & NO_MERE_MODULE);
