import { SyntaxKind as Kind, NodeFlags } from "typescript/ast";
import { loadHeldBy } from "./module-values.js";
import { bindingRoot, importedBy, isFunctionKind, namingToken, type SyntaxNode } from "./nodes.js";
import type { Outline } from "./outline.js";

export type NameSpace = "value" | "type" | "namespace";

export interface BoundName {
  /** `local` can never be an edge's target; an `alias` is a local that a call goes through. */
  readonly nature: "local" | "alias" | "other";
  /** For an import: where it comes from, and its name there, which a whole namespace does not have. */
  readonly imported: { readonly specifier: string; readonly name: string | undefined } | undefined;
  /** For a variable or a parameter: what declares it, and the scope of its initializer. */
  readonly variable: { readonly node: SyntaxNode; readonly scope: BindingScope } | undefined;
  /** For a local that is no alias: the part of an object pattern that declares it. */
  readonly element: SyntaxNode | undefined;
  /** For a variable that holds a whole module: the call that loads it. */
  readonly load: SyntaxNode | undefined;
}

/** For what is no variable. All bindings have one shape, which keeps the code that reads them fast. */
export const boundAs = (nature: BoundName["nature"], imported?: BoundName["imported"]): BoundName => ({
  nature,
  imported,
  variable: undefined,
  element: undefined,
  load: undefined,
});

/** What the uses of one name share: the last of them, which is asked about for all. */
export interface NameKey {
  token: SyntaxNode;
  /** Whether it is looked up at the file's top level, or beyond. */
  readonly isAtTop: boolean;
}

class ByMeaning<Value> {
  private readonly maps: (Map<string, Value> | undefined)[] = [undefined, undefined, undefined];

  get(meaning: NameSpace, name: string): Value | undefined {
    return this.maps[slotOf(meaning)]?.get(name);
  }

  set(meaning: NameSpace, name: string, value: Value): Value {
    const slot = slotOf(meaning);
    this.maps[slot] = (this.maps[slot] ?? new Map<string, Value>()).set(name, value);
    return value;
  }
}

export const slotOf = (meaning: NameSpace): number => (meaning === "value" ? 0 : meaning === "type" ? 1 : 2);

/**
 * Lexical scopes, kept to spare the engine questions: a local needs none, and all the uses of one binding need one.
 * Whatever these rules do not settle is asked.
 */
export class BindingScope {
  private bindings: ByMeaning<BoundName> | undefined;
  private keys: ByMeaning<NameKey> | undefined;
  private readonly isLast: boolean;

  constructor(
    private readonly parent: BindingScope | undefined,
    readonly node: SyntaxNode,
  ) {
    this.isLast = !parent || isOpenEnded(node.kind);
  }

  add(meaning: NameSpace, name: string, binding: BoundName): void {
    this.bindings ??= new ByMeaning();
    if (binding.nature !== "local" || !this.own(meaning, name)) this.bindings.set(meaning, name, binding);
  }

  /** The scope that decides what a name means here. Namespaces and enums merge, so they may declare any name. */
  homeOf(meaning: NameSpace, name: string): BindingScope {
    let scope: BindingScope = this;
    while (!scope.isLast && !scope.own(meaning, name)) scope = scope.parent as BindingScope;
    return scope;
  }

  own(meaning: NameSpace, name: string): BoundName | undefined {
    return this.bindings?.get(meaning, name);
  }

  find(meaning: NameSpace, name: string): BoundName | undefined {
    return this.homeOf(meaning, name).own(meaning, name);
  }

  /** The key of a name whose home this is. */
  keyFor(meaning: NameSpace, name: string, token: SyntaxNode): NameKey {
    this.keys ??= new ByMeaning();
    const key = this.keys.get(meaning, name) ?? this.keys.set(meaning, name, { token, isAtTop: !this.parent });
    key.token = token;
    return key;
  }

  /** Whether the file's top level declares a name in any sense. */
  hasAtTop(name: string): boolean {
    return this.parent?.hasAtTop(name) ?? ALL_MEANINGS.some((meaning) => this.own(meaning, name));
  }

  get enclosingFunction(): BindingScope {
    const { kind } = this.node;
    return !this.parent || isFunctionKind(kind) || isOpenEnded(kind) ? this : this.parent.enclosingFunction;
  }
}

const isOpenEnded = (kind: Kind): boolean => kind === Kind.ModuleDeclaration || kind === Kind.EnumDeclaration;

const OTHER_SCOPES: ReadonlySet<Kind> = new Set([
  Kind.Block,
  Kind.CaseBlock,
  Kind.CatchClause,
  Kind.ForStatement,
  Kind.ForInStatement,
  Kind.ForOfStatement,
  Kind.ClassDeclaration,
  Kind.ClassExpression,
  Kind.InterfaceDeclaration,
  Kind.TypeAliasDeclaration,
  Kind.JSTypeAliasDeclaration,
  Kind.MethodSignature,
  Kind.CallSignature,
  Kind.ConstructSignature,
  Kind.IndexSignature,
  Kind.FunctionType,
  Kind.ConstructorType,
  Kind.MappedType,
  Kind.ConditionalType,
]);

export function opensScope(kind: Kind): boolean {
  return OTHER_SCOPES.has(kind) || isFunctionKind(kind) || isOpenEnded(kind);
}

const OTHER = boundAs("other");
const LOCAL = boundAs("local");
const ALL_MEANINGS: readonly NameSpace[] = ["value", "type", "namespace"];

/** Records the name that `node` declares. `inner` is the node's own scope, if it opens one. */
export function bind(node: SyntaxNode, outer: BindingScope, inner: BindingScope, outline: Outline): void {
  switch (node.kind) {
    case Kind.Parameter:
    case Kind.VariableDeclaration:
    case Kind.BindingElement: {
      const root = bindingRoot(node);
      const isVar = root.parent.kind === Kind.VariableDeclarationList && !(root.parent.flags & NodeFlags.BlockScoped);
      if (node.name?.kind === Kind.Identifier)
        add(node, isVar ? outer.enclosingFunction : outer, ["value"], variableBinding(node, root, outer, outline));
      break;
    }
    case Kind.TypeParameter:
      // `infer T` is visible in one branch only, so it merely keeps this scope's questions apart.
      add(node, outer, ["type"], node.parent.kind === Kind.InferType ? OTHER : LOCAL);
      break;
    case Kind.FunctionDeclaration:
      add(node, outer, ["value"], OTHER);
      break;
    case Kind.FunctionExpression:
    case Kind.ClassExpression:
      add(node, inner, ["value", "type"], OTHER);
      break;
    case Kind.InterfaceDeclaration:
    case Kind.TypeAliasDeclaration:
    case Kind.JSTypeAliasDeclaration:
    case Kind.ClassDeclaration:
    case Kind.EnumDeclaration:
    case Kind.ModuleDeclaration:
      add(node, outer, ALL_MEANINGS, OTHER);
      break;
    case Kind.ImportClause:
    case Kind.NamespaceImport:
    case Kind.ImportSpecifier:
    case Kind.ImportEqualsDeclaration:
      add(node, outer, ALL_MEANINGS, importBinding(node));
      break;
  }
}

function add({ name }: SyntaxNode, scope: BindingScope, meanings: readonly NameSpace[], binding: BoundName): void {
  if (name?.kind === Kind.Identifier) for (const meaning of meanings) scope.add(meaning, name.text ?? "", binding);
}

function variableBinding(node: SyntaxNode, root: SyntaxNode, scope: BindingScope, outline: Outline): BoundName {
  const isPicked = node.parent.kind === Kind.ObjectBindingPattern && !node.dotDotDotToken;
  const isVariable = root.kind !== Kind.Parameter;
  const specifier = isVariable ? importedBy(root.initializer)?.text : undefined;
  let nature: BoundName["nature"] = "local";
  let imported: BoundName["imported"];
  if (specifier !== undefined) {
    const name = isPicked ? (node.propertyName ?? node.name)?.text : (namingToken(root.initializer)?.text ?? "default");
    imported = { specifier, name };
  }
  if (imported || (isVariable && outline.declared.has(node.index))) nature = "other";
  else if (isVariable && outline.aliases.has(node.index)) nature = "alias";
  const element = isPicked && nature === "local" ? node : undefined;
  return { nature, imported, variable: { node, scope }, element, load: loadHeldBy(node) };
}

function importBinding(node: SyntaxNode): BoundName {
  let specifier = node.moduleReference?.expression;
  for (let at = node; !specifier && at.kind !== Kind.SourceFile; at = at.parent) specifier = at.moduleSpecifier;
  if (specifier?.text === undefined) return OTHER;
  const listed = node.kind === Kind.ImportSpecifier ? (node.propertyName ?? node.name)?.text : "default";
  return boundAs("other", { specifier: specifier.text, name: node.kind === Kind.NamespaceImport ? undefined : listed });
}
