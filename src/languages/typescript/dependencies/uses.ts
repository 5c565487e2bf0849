import { SyntaxKind as Kind } from "typescript/ast";
import { append, getOrCreate, memoized } from "../../../model/collections.js";
import { DEFAULT_EXPORT, type DependencyFacts, type DependencyUse, isPackageId } from "../../../model/dependencies.js";
import type { ImportFact } from "../../../model/facts.js";
import { Account } from "../../../model/occurrences/account.js";
import type { EngineSymbol, Questions } from "../resolve/questions.js";
import { bindingRoot, importedBy, loadedSpecifier, namingToken, type SyntaxNode, unwrap } from "../syntax/nodes.js";
import { type PlaceAt, placeOfName } from "../syntax/places.js";
import { isHandedOn, receiverOf } from "../syntax/roles.js";
import type { FileSites, NameUse } from "../syntax/sites.js";
import { type Origin, Origins } from "./origins.js";
import { type Followed, packageOf, ReExports } from "./re-exports.js";

const isStandardLibrary = memoized((path: string) => /\/lib(\.[\w.]+)?\.d\.ts$/.test(path));

/** Finds what one file uses of its dependencies. Its sites must be resolved first, so that the compiler is asked no more. */
export class DependencyUses {
  private readonly uses: DependencyUse[] = [];
  private readonly outside = new Account("", "explained");
  /** The indexes of the tokens that are a use. */
  private readonly attributed = new Set<number>();
  /** The modules and names that lead to a declaration of the project's own, and so need not be followed. */
  private readonly own = new Map<string, (string | undefined)[]>();
  private readonly followed = new Map<string, Followed | undefined>();
  private readonly origins: Origins;
  private readonly reExports: ReExports;

  constructor(
    private readonly path: string,
    private readonly questions: Questions,
    private readonly placeAt: PlaceAt,
  ) {
    this.origins = new Origins(questions.outlineOf(path));
    this.reExports = new ReExports(questions);
  }

  /** What follows `templateStart` stands for a component's template. */
  factsOf(sites: FileSites, imports: readonly ImportFact[], templateStart: number): DependencyFacts {
    this.noteOwnImports(sites);
    this.addNames(sites);
    this.addBindings(sites);
    this.addOtherImports(sites, imports);
    this.addOutsideWords(sites, templateStart);
    return { uses: this.uses, outsideWords: this.outside.pack() };
  }

  private noteOwnImports({ sites }: FileSites): void {
    const { questions } = this;
    const asked = sites.filter(
      ({ token, key, receiver, binding }) =>
        key?.token === token && !receiver && binding?.imported && !binding.variable,
    );
    questions.symbolsAt(asked.map(({ token }) => token)).forEach((symbol, at) => {
      const places = symbol ? questions.placesOf(questions.throughImport(symbol)) : [];
      const { specifier = "", name } = asked[at]?.binding?.imported ?? {};
      if (places.some(({ outline, index }) => outline.declared.has(index) && !outline.aliases.has(index)))
        append(this.own, specifier, name);
    });
  }

  private addNames({ names }: FileSites): void {
    for (const { token, from, role, scope } of names) {
      const found = this.follow(this.origins.ofToken(token, scope, role.meaning));
      if (!found) continue;
      this.attributed.add(token.index);
      const value = outermost(receiverOf(token) ? token.parent : token);
      const { parent } = value;
      const member = namingToken(parent);
      const hasMember = member !== undefined && receiverOf(member) === value;
      // `axios.get` is one use, so a receiver counts only if its member is on another line.
      if (hasMember && this.lineOf(member) === this.lineOf(token)) continue;
      const isComputed = parent.kind === Kind.ElementAccessExpression && parent.expression === value && !hasMember;
      const isFollowed = parent.kind === Kind.VariableDeclaration && this.origins.isConstant(parent);
      if (isFollowed && (parent.name?.kind !== Kind.Identifier || importedBy(parent.initializer))) continue;
      const isValue = role.kind === "references" && role.meaning === "value";
      this.add(found, role.kind, from, token, isComputed || (isValue && !isFollowed && isHandedOn(token)));
    }
  }

  /** The names that imports and patterns take, as in `import { get } from "axios"` and `const { get } = axios`. */
  private addBindings({ bindings }: FileSites): void {
    for (const { node, from, scope } of bindings) {
      const { name, propertyName, dotDotDotToken } = node;
      if (name?.kind !== Kind.Identifier) continue;
      const isVariable = node.kind === Kind.VariableDeclaration || node.kind === Kind.BindingElement;
      const isImport = !isVariable || importedBy(bindingRoot(node).initializer) !== undefined;
      if (!isImport && node.kind === Kind.VariableDeclaration) continue;
      const origin = isVariable
        ? this.origins.ofDeclaration(dotDotDotToken ? node.parent.parent : node, scope)
        : this.origins.ofToken(name, scope, "value");
      const found = this.follow(origin);
      if (!found) continue;
      const token = propertyName ?? name;
      this.attributed.add(token.index);
      const handsOn = isVariable && (dotDotDotToken !== undefined || !this.origins.isConstant(node));
      this.add(found, isImport ? "imports" : "references", isImport ? this.path : from, token, handsOn, name.text);
    }
  }

  /** A package that is loaded for its effects, or handed on whole. */
  private addOtherImports({ modules }: FileSites, imports: readonly ImportFact[]): void {
    const lines = new Set(this.uses.map(({ line }) => line));
    const named = new Set(this.uses.flatMap(({ kind, id }) => (kind === "imports" ? id.split("#", 1) : [])));
    modules.forEach(({ specifier, mode }, at) => {
      const found = mode === "reference" ? undefined : this.packageOf(specifier);
      const line = imports[at]?.line ?? 1;
      if (found && !lines.has(line) && !(mode === "import" && named.has(found.id)))
        this.uses.push({ ...found, kind: "imports", from: this.path, line, handsOn: false });
    });
  }

  private addOutsideWords({ sites, keyed }: FileSites, templateStart: number): void {
    const isOpen = (token: SyntaxNode): boolean => token.pos < templateStart && !this.attributed.has(token.index);
    const members = sites.filter(({ token, receiver }) => receiver && isOpen(token));
    this.questions.symbolsAt(members.map(({ token }) => token)).forEach((symbol, at) => {
      const { token } = members[at] as NameUse;
      if (this.mayBeOfDependency(this.questions.throughImport(symbol)))
        this.outside.add(token.text ?? "", this.lineOf(token), "member");
    });
    for (const { token, receiver, binding } of sites) {
      if (receiver || !binding?.imported) continue;
      const { specifier, name } = binding.imported;
      if (name && isOpen(token) && !this.isOwn(specifier, name) && !binding.variable)
        this.outside.add(name, this.lineOf(token), "name");
    }
    for (const { container, keys } of keyed) {
      const isOfValue = container.kind === Kind.ObjectBindingPattern && bindingRoot(container.parent).initializer;
      for (const { token, name } of isOfValue ? keys : [])
        if (isOpen(token)) this.outside.add(name, this.lineOf(token), "member");
    }
  }

  private mayBeOfDependency(symbol: EngineSymbol | undefined): boolean {
    if (!symbol || symbol.declarations.length === 0) return true;
    const { length } = this.questions.placesOf(symbol);
    const isInstalled = ({ path }: { readonly path: string }): boolean =>
      this.questions.program.pathOf(path) === undefined && !isStandardLibrary(path);
    return length < symbol.declarations.length && symbol.declarations.some(isInstalled);
  }

  private packageOf(specifier: string): Followed | undefined {
    return specifier.startsWith(".") ? undefined : packageOf(specifier, this.reExports.answerTo(this.path, specifier));
  }

  private follow(origin: Origin | undefined): Followed | undefined {
    if (!origin || this.isOwn(origin.specifier, origin.names[0])) return undefined;
    const key = `${origin.specifier}\0${origin.names.join("\0")}`;
    return getOrCreate(this.followed, key, () => this.followOnce(origin));
  }

  private isOwn(specifier: string, name: string | undefined): boolean {
    return this.own.get(specifier)?.includes(name) ?? false;
  }

  private followOnce(origin: Origin): Followed | undefined {
    const found = this.reExports.follow(this.path, origin);
    if (typeof found !== "object") return undefined;
    return isPackageId(found.id) && origin.names.length > 0 ? asDefault(found) : found;
  }

  private add(
    found: Followed,
    kind: DependencyUse["kind"],
    from: string,
    token: SyntaxNode,
    handsOn: boolean,
    alias?: string,
  ): void {
    // What `require` gives can be called or extended as it is.
    const isUsedItself = isPackageId(found.id) && kind !== "imports" && kind !== "references";
    const line = this.lineOf(loadedSpecifier(token) ?? token);
    const { id, path, inferred } = isUsedItself ? asDefault(found) : found;
    this.uses.push({ id, path, inferred, kind, from, line, place: placeOfName(token, this.placeAt), handsOn, alias });
  }

  private lineOf(node: SyntaxNode): number {
    return this.placeAt(node.end - 1).line;
  }
}

const asDefault = ({ id, path, inferred }: Followed): Followed => ({ id: id + DEFAULT_EXPORT, path, inferred });

/** The expression around a value that only adds parentheses or a cast. */
function outermost(value: SyntaxNode): SyntaxNode {
  return unwrap(value.parent) === unwrap(value) ? outermost(value.parent) : value;
}
