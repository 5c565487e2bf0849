import { SyntaxKind as Kind } from "typescript/ast";
import { SymbolFlags } from "typescript/sync";
import {
  type AliasFact,
  type EdgeFact,
  listsMembersKey,
  type SymbolFact,
  type UnresolvedSite,
} from "../../../model/facts.js";
import type { EdgeKind } from "../../../model/graph.js";
import type { Account } from "../../../model/occurrences/account.js";
import type { IndirectTargets } from "../indirect/indirect-targets.js";
import { takesInjections } from "../indirect/injections.js";
import type { PlatformVariants } from "../indirect/platform-variants.js";
import { isJavaScript, isStringLike, loadedSpecifier, namingToken, type SyntaxNode } from "../syntax/nodes.js";
import type { Declared, Outline } from "../syntax/outline.js";
import { type PlaceAt, placeOfName } from "../syntax/places.js";
import { isHandedOn } from "../syntax/roles.js";
import { type ComputedSite, type FileSites, type NameUse, valuesOfPicked } from "../syntax/sites.js";
import { resolveComputed } from "./computed-members.js";
import type { DynamicUses } from "./dynamic-uses.js";
import type { EngineSymbol, Questions, Type } from "./questions.js";
import { type AnsweredKey, isImport } from "./site-questions.js";
import { type LostName, merge, NOTHING, type TargetFinder, type Targets } from "./targets.js";
import { type ImportOutcomes, isForeign, unresolvedNames } from "./unresolved-names.js";
import { keysOfName } from "./whole-modules.js";

/** Resolves the sites of one file into edges. */
export class SiteEdges {
  readonly edges: EdgeFact[] = [];
  readonly unresolved: UnresolvedSite[] = [];
  readonly aliases = new Map<string, AliasFact>();
  /** The ids of the classes and factories that it passes arguments to. */
  readonly constructed = new Set<string>();
  readonly moduleKeys: string[] = [];
  /** What the names that it imports stand for, by the names that it uses. */
  readonly importedAs = new Map<string, readonly Declared[]>();
  /** The called members whose sources could tell nothing more: methods, and those of dependencies. */
  private readonly settled = new Set<SyntaxNode | undefined>();

  constructor(
    private readonly questions: Questions,
    private readonly finder: TargetFinder,
    private readonly outline: Outline,
    private readonly placeAt: PlaceAt,
    private readonly outcomes: ImportOutcomes,
    private readonly dynamicUses: DynamicUses,
    private readonly account: Account,
    private readonly variants: PlatformVariants,
    private readonly indirect: IndirectTargets,
  ) {}

  addNames(sites: readonly NameUse[], symbols: readonly (EngineSymbol | undefined)[]): void {
    // Members that the compiler could not find are looked for by their receivers, which are best asked all at once.
    const receivers = sites
      .filter(
        ({ receiver, kind, binding }, at) =>
          receiver && !symbols[at] && (isJavaScript(receiver) || (kind === "calls" && binding?.nature === "other")),
      )
      .flatMap(({ receiver }) => namingToken(receiver) ?? []);
    this.questions.askImports(this.questions.symbolsAt(receivers))();
    sites.forEach((site, at) => {
      const { token, from, kind, receiver } = site;
      const { proved: found, guessed: elsewhere } = this.variants.split(site, this.targetsOf(site, symbols[at]));
      if (elsewhere !== NOTHING) {
        this.noteAlias(token, elsewhere);
        this.add(kind, from, elsewhere, token, kind === "references" && isHandedOn(token));
        this.addWrapped(site, elsewhere);
      }
      this.noteAlias(token, found);
      if (!receiver && site.binding?.imported?.name && !found.inferred)
        this.importedAs.set(token.text ?? "", found.through.length > 0 ? found.through.slice(0, 1) : found.targets);
      if (kind === "calls" && receiver && !mayHoldAnyFunction(receiver, found)) this.settled.add(token);
      if (kind === "calls" && (receiver ? token.parent : token).parent.arguments?.length !== 0)
        for (const target of found.targets) if (takesInjections(target)) this.constructed.add(target.id);
      const named = this.questions.throughImport(symbols[at]);
      if (named && named.flags & SymbolFlags.ValueModule) this.addModuleName(site, named);
      this.addUnresolved(from, unresolvedNames(site, found, this.outcomes), token);
      this.accountFor(site, elsewhere.targets.length > 0 ? { ...elsewhere, inferred: false } : found);
      if (kind === "extends" || kind === "implements") {
        const heir = this.outline.declared.get(enclosingHeir(token).index);
        if (heir && found.targets.length === 0) this.dynamicUses.addForeignBase(heir.id, token);
        // An anonymous class has no symbol that could inherit.
        this.add(heir ? kind : "references", from, found, token);
      } else {
        // The left side of `a.b = function () {}` declares b, or supplies the member b of a's type.
        const declares =
          receiver && token.parent.parent.left === token.parent && this.outline.declared.get(token.parent.parent.index);
        const others = declares
          ? { ...found, targets: found.targets.filter(({ id }) => id !== declares.id || id !== from) }
          : found;
        this.add(
          declares && declares.kind === "method" && declares.id === from ? "overrides" : kind,
          from,
          others,
          token,
          kind === "references" && site.meaning === "value" && found.targets.length > 0 && isHandedOn(token),
        );
      }
      if (found.through.length > 0) this.add("references", from, { ...found, targets: found.through }, token);
      this.addWrapped(site, found);
    });
  }

  private addModuleName(site: NameUse, module: EngineSymbol): void {
    const { token, from, kind, receiver, binding } = site;
    this.moduleKeys.push(...keysOfName(site, module, this.questions));
    if (kind === "references" && (receiver || !binding?.load))
      this.dynamicUses.addName(receiver ? token.parent : token, from, module);
  }

  /** Whoever calls `memo(Chart)` calls `Chart`. Another use counts if it goes by the name that `Chart` has or lends. */
  private addWrapped({ token, from, kind }: NameUse, found: Targets): void {
    if (found.wrapped.length === 0) return;
    const names = [token.text, ...found.targets.map(({ name }) => name)];
    const isMeant = ({ name }: Declared): boolean =>
      kind === "calls" || names.includes(name) || names.includes("default");
    const targets = found.wrapped.filter((inner) => isMeant(inner) && !found.targets.some(({ id }) => id === inner.id));
    this.noteAlias(token, { ...found, targets, through: found.targets });
    this.add(kind, from, { targets, inferred: true }, token);
  }

  /** Adds the calls of `handlers[type](event)`. It comes last, so as to repeat no edge. */
  addIndirectCalls(callees: FileSites["callees"]): void {
    let known: Set<string> | undefined;
    for (const { callee, from } of callees) {
      if (this.settled.has(namingToken(callee))) continue;
      const { targets } = this.indirect.ofCallee(callee);
      if (targets.length === 0) continue;
      known ??= new Set(this.edges.flatMap(({ kind, line, to }) => (kind === "calls" ? `${line} ${to}` : [])));
      const line = this.lineOf(callee);
      const others = targets.filter(({ id }) => !known?.has(`${line} ${id}`));
      this.add("calls", from, { targets: others, inferred: true }, callee);
    }
  }

  addComputed(sites: readonly ComputedSite[], keyTypes: readonly Type[], symbols: readonly SymbolFact[]): void {
    const { resolved, open } = resolveComputed(sites, keyTypes, this.questions, this.finder);
    this.dynamicUses.addComputed(open, symbols);
    for (const { site, found, lost } of resolved) {
      const { access, from, isCall } = site;
      const merged = merge(found);
      for (const { path } of [...merged.through, ...merged.targets]) this.moduleKeys.push(listsMembersKey(path));
      this.add(isCall ? "calls" : "references", from, merged, access);
      if (isCall) this.add("calls", from, { targets: merged.wrapped, inferred: true }, access);
      this.add("references", from, { ...merged, targets: merged.through }, access);
      this.addUnresolved(from, lost, access);
    }
  }

  addKeys(fileSites: FileSites, answered: readonly AnsweredKey[]): void {
    const { finder } = this;
    for (const { keys } of fileSites.keyed.filter(isImport))
      for (const { token } of keys) this.account.mark(token.getStart(), token.end, "import");
    for (const { key, reads, members } of answered) {
      const { entry, token, from } = key;
      const own = this.outline.declared.get(entry.index);
      if (members.length === 0) {
        if (!own) this.account.mark(token.getStart(), token.end, reads ? "member" : "key");
        continue;
      }
      const targets = new Map<string, Declared>();
      for (const member of members) {
        // An expected type may have been inferred from a literal, this one included; only declared members are written.
        if (!reads && member.declarations.some(({ kind }) => isLiteralEntry(kind))) continue;
        for (const target of finder.ofSymbol(member, "value", "first").targets) targets.set(target.id, target);
      }
      if (own) targets.delete(own.id);
      else if (targets.size > 0) this.account.mark(token.getStart(), token.end, "explained");
      const kind = !reads && own?.kind === "method" ? "overrides" : "references";
      this.add(kind, from, { targets: [...targets.values()], inferred: false }, token);
      // A call of such a local leads to the function, and so must a use that hands it on.
      const functions = [...targets.values()].filter((each) => each.kind === "function" || each.kind === "method");
      for (const use of functions.length > 0 ? valuesOfPicked(fileSites, entry) : [])
        this.add("references", use.from, { targets: functions, inferred: false }, use.token, isHandedOn(use.token));
    }
  }

  private accountFor(site: NameUse, found: Targets): void {
    const { targets, unknown, inferred, isComplete, isInline, lost } = found;
    const { token, receiver } = site;
    if (token.kind === Kind.CallExpression) return;
    // A guess is an edge to one symbol, and may yet mean a namesake.
    if (
      (unknown || (inferred && !isComplete) || isInline || this.hidesNamesake(site, found)) &&
      !isForeign(site, this.outcomes)
    )
      this.account.mark(token.getStart(), token.end, receiver || isInline ? "member" : "name");
    else if (targets.length > 0 && isStringLike(token)) this.account.mark(token.getStart(), token.end, "explained");
    // After `import { total as sum }` has lost its target, each `sum` may still mean `total`.
    for (const { name, member } of lost)
      if (name !== token.text) this.account.add(name, this.lineOf(token), member ? "member" : "name");
  }

  /** After `export default pick(Chart)`, an importer's `Chart` may well mean that function, though no edge says so. */
  private hidesNamesake({ token, receiver, binding }: NameUse, { targets, wrapped }: Targets): boolean {
    if (receiver || binding?.imported?.name !== "default" || wrapped.some(({ name }) => name === token.text))
      return false;
    if (targets.length === 0) return wrapped.length === 0;
    return targets.some(
      ({ name, path }) =>
        name === "default" &&
        [...this.questions.outlineOf(path).declared.values()].some((each) => each.name === token.text),
    );
  }

  private noteAlias(token: SyntaxNode, { targets, through }: Targets): void {
    if (targets.length === 0) return;
    const written = token.parent.kind === Kind.ExportSpecifier ? token.parent.name : token;
    const name = written?.kind === Kind.Identifier ? written.text : undefined;
    if (name === undefined || name === "default" || through[0]?.name === name) return;
    for (const target of targets)
      if (target.name !== name) this.aliases.set(`${name} ${target.id}`, { name, target: target.id });
  }

  private targetsOf(site: NameUse, symbol: EngineSymbol | undefined): Targets {
    const { token, kind, meaning, receiver, binding } = site;
    const reach = kind === "references" ? "first" : "final";
    if (loadedSpecifier(token)) return this.finder.ofLoadedModule(token, reach);
    if (binding?.element && token.kind === Kind.Identifier && !receiver)
      return this.finder.ofDestructuredLocal(binding.element);
    const found = this.finder.ofSymbol(symbol, meaning, reach);
    const typed = found.unknown && receiver ? this.finder.ofAssignedMember(receiver, token.text ?? "", reach) : found;
    return meaning !== "value" || isForeign(site, this.outcomes) ? typed : this.indirect.ofMember(site, typed, reach);
  }

  private addUnresolved(from: string, names: readonly LostName[], token: SyntaxNode): void {
    if (names.length === 0) return;
    const distinct =
      names.length === 1 ? names : new Map(names.map((each) => [`${each.member} ${each.name}`, each])).values();
    for (const { name, member } of distinct) this.unresolved.push({ name, member, from, line: this.lineOf(token) });
  }

  private lineOf(node: SyntaxNode): number {
    return this.placeAt(node.end - 1).line;
  }

  private add(
    kind: EdgeKind,
    from: string,
    { targets, inferred }: Pick<Targets, "targets" | "inferred">,
    token: SyntaxNode,
    handsOn = false,
  ): void {
    if (targets.length === 0) return;
    const resolution = inferred ? "inferred" : "exact";
    const line = this.lineOf(token);
    const column = token.text === undefined ? undefined : placeOfName(token, this.placeAt).column;
    for (const target of targets) {
      this.edges.push({
        kind,
        from,
        to: target.id,
        line,
        column,
        resolution,
        direct: isDirect(token, target),
        handsOn,
      });
    }
  }
}

/** Whether the receiver is written so that it cannot be of a subclass. */
function isDirect(token: SyntaxNode, { kind, isStatic }: Declared): boolean {
  if (kind !== "method" || token.parent.kind !== Kind.PropertyAccessExpression) return false;
  const receiver = token.parent.expression;
  if (receiver?.kind === Kind.SuperKeyword || receiver?.kind === Kind.NewExpression) return true;
  return isStatic && /^\p{Lu}/u.test(namingToken(receiver)?.text ?? "");
}

function mayHoldAnyFunction(receiver: SyntaxNode, { targets, isInline }: Targets): boolean {
  if (targets.length === 0) return isInline || receiver.kind === Kind.ThisKeyword;
  return targets.some(({ kind }) => kind === "field" || kind === "variable");
}

function enclosingHeir(token: SyntaxNode): SyntaxNode {
  return token.kind === Kind.HeritageClause ? token.parent : enclosingHeir(token.parent);
}

function isLiteralEntry(kind: Kind): boolean {
  return kind === Kind.PropertyAssignment || kind === Kind.ShorthandPropertyAssignment;
}
