import { SyntaxKind as Kind } from "typescript/ast";
import {
  declaredName,
  isIdentifier,
  isStringLike,
  loadedSpecifier,
  namingToken,
  type SyntaxFile,
  type SyntaxNode,
  unwrap,
} from "./nodes.js";
import type { FullOutline } from "./outline.js";
import { type Binding, bind, type Meaning, opensScope, Scope } from "./scopes.js";

/** A name in the code that may stand for a symbol. */
export interface Site {
  readonly token: SyntaxNode;
  readonly from: string;
  readonly kind: "calls" | "references" | "extends" | "implements";
  readonly meaning: Meaning;
  /** What stands before the dot, if anything does. */
  readonly receiver: SyntaxNode | undefined;
  /** Sites with equal keys stand for the same thing. */
  readonly key: string | undefined;
  /** How the name is bound or, for `a.b.c`, how `a` is. */
  readonly binding: Binding | undefined;
}

/** An object literal, JSX attribute list or destructuring pattern, whose keys name members of some type. */
export interface KeyedSites {
  readonly container: SyntaxNode;
  readonly keys: {
    readonly entry: SyntaxNode;
    readonly token: SyntaxNode;
    readonly name: string;
    readonly from: string;
  }[];
}

export interface ModuleUse {
  readonly specifier: string;
  readonly mode: "import" | "require" | "reference";
  readonly offset: number;
}

export interface FileSites {
  readonly sites: readonly Site[];
  readonly keyed: readonly KeyedSites[];
  /** Classes and interfaces that extend or implement something. */
  readonly heirs: readonly SyntaxNode[];
  readonly modules: readonly ModuleUse[];
}

type Role = Pick<Site, "kind" | "meaning">;
const CALL: Role = { kind: "calls", meaning: "value" };

export function sitesOf(file: SyntaxFile, path: string, { outline, owners }: FullOutline): FileSites {
  const found: { token: SyntaxNode; from: string; role: Role; scope: Scope }[] = [];
  const keyed = new Map<SyntaxNode, KeyedSites>();
  const heirs: SyntaxNode[] = [];
  const modules: ModuleUse[] = file.referencedFiles.map(({ fileName, pos }) => ({
    specifier: fileName,
    mode: "reference",
    offset: pos,
  }));
  const roles = new Map<SyntaxNode, Role>();
  const staticMode = /\.c[jt]s$/.test(path) ? "require" : "import";

  function useModule(literal: SyntaxNode | undefined, mode: ModuleUse["mode"]): void {
    if (literal && isStringLike(literal))
      modules.push({ specifier: literal.text ?? "", mode, offset: literal.end - 1 });
  }

  function assignRole(named: SyntaxNode | undefined, role: Role): void {
    const token = namingToken(named);
    if (token) roles.set(token, role);
  }

  function addKey(entry: SyntaxNode, token: SyntaxNode | undefined, from: string): void {
    const name = token?.kind === Kind.ComputedPropertyName ? undefined : declaredName(token);
    if (!token || name === undefined) return;
    const group = keyed.get(entry.parent) ?? { container: entry.parent, keys: [] };
    group.keys.push({ entry, token, name, from });
    keyed.set(entry.parent, group);
  }

  function noteCall(call: SyntaxNode, from: string, scope: Scope): void {
    const callee = unwrap(call.expression);
    const loaded = loadedSpecifier(call);
    const constructsSelf = call.kind === Kind.NewExpression && callee?.kind === Kind.ThisKeyword;
    if (loaded) useModule(loaded, isIdentifier(callee, "require") ? "require" : "import");
    else if (callee && (callee.kind === Kind.SuperKeyword || constructsSelf || loadedSpecifier(callee))) {
      found.push({ token: callee, from, role: CALL, scope });
    } else assignRole(callee, CALL);
  }

  function visit(node: SyntaxNode, outerFrom: string, outer: Scope): void {
    const kind = node.kind;
    if (kind <= Kind.LastToken) {
      const isName = kind === Kind.Identifier || kind === Kind.PrivateIdentifier;
      const role = roles.get(node) ?? (isName || isStringLike(node) ? roleAsReference(node, isName) : undefined);
      if (role) found.push({ token: node, from: outerFrom, role, scope: outer });
      return;
    }
    const from = owners.get(node.index)?.id ?? outerFrom;
    const scope = opensScope(kind) ? new Scope(outer, node) : outer;
    bind(node, outer, scope, outline);
    switch (kind) {
      case Kind.CallExpression:
      case Kind.NewExpression:
        noteCall(node, from, scope);
        break;
      case Kind.TaggedTemplateExpression:
        assignRole(node.tag, CALL);
        break;
      case Kind.Decorator:
        assignRole(node.expression, CALL);
        break;
      case Kind.JsxOpeningElement:
      case Kind.JsxSelfClosingElement:
        if (!/^[a-z]|-/.test(node.tagName?.text ?? "")) assignRole(node.tagName, CALL);
        break;
      case Kind.JsxClosingElement:
        return;
      case Kind.HeritageClause: {
        const isImplements = node.token === Kind.ImplementsKeyword;
        const meaning = isImplements || node.parent.kind === Kind.InterfaceDeclaration ? "type" : "value";
        for (const base of node.types ?? [])
          assignRole(base, { kind: isImplements ? "implements" : "extends", meaning });
        if (heirs.at(-1) !== node.parent) heirs.push(node.parent);
        break;
      }
      case Kind.ImportDeclaration:
      case Kind.JSImportDeclaration:
      case Kind.ExportDeclaration:
        useModule(node.moduleSpecifier, staticMode);
        break;
      case Kind.ExternalModuleReference:
        useModule(node.expression, "require");
        break;
      case Kind.ImportType:
        useModule(node.argument?.literal, staticMode);
        break;
      case Kind.ModuleDeclaration:
        if (file.moduleAugmentations.some((name) => name === node.name)) useModule(node.name, staticMode);
        break;
      case Kind.BindingElement:
        if (node.parent.kind === Kind.ObjectBindingPattern && !node.dotDotDotToken) {
          addKey(node, node.propertyName ?? node.name, from);
        }
        break;
      case Kind.PropertyAssignment:
      case Kind.ShorthandPropertyAssignment:
      case Kind.JsxAttribute:
        addKey(node, node.name, from);
        break;
      case Kind.MethodDeclaration:
      case Kind.GetAccessor:
        if (node.parent.kind === Kind.ObjectLiteralExpression) addKey(node, node.name, from);
        break;
    }
    // A decorator or a computed name stands outside the scope of what it is attached to.
    node.forEachChild((child) =>
      visit(child, from, child.kind === Kind.Decorator || child.kind === Kind.ComputedPropertyName ? outer : scope),
    );
  }

  const top = new Scope(undefined, file);
  file.forEachChild((child) => visit(child, path, top));

  // Names are looked up after the walk, as a declaration may follow its use.
  const sites = found.flatMap(({ token, from, role, scope }) => placeSite(token, from, role, scope) ?? []);
  return { sites, keyed: [...keyed.values()], heirs, modules };
}

function placeSite(token: SyntaxNode, from: string, role: Role, scope: Scope): Site | undefined {
  const receiver = receiverOf(token);
  const { kind, meaning } = role;
  if (receiver || token.kind !== Kind.Identifier || !isLookedUpByScope(token)) {
    let root = receiver;
    while (root?.kind === Kind.PropertyAccessExpression) root = root.expression;
    const binding = root?.kind === Kind.Identifier ? scope.find("value", root.text ?? "").binding : undefined;
    return { token, from, kind, meaning, receiver, key: undefined, binding };
  }
  const name = token.text ?? "";
  const { scope: home, binding } = scope.find(meaning, name);
  if (binding?.nature === "local" || (binding?.nature === "alias" && kind === "references")) return undefined;
  if (!binding && (name === "undefined" || name === "const")) return undefined;
  const key =
    token.parent.kind === Kind.ShorthandPropertyAssignment ? undefined : `${home.node.index} ${meaning} ${name}`;
  return { token, from, kind, meaning, receiver, key, binding };
}

function receiverOf(token: SyntaxNode): SyntaxNode | undefined {
  const parent = token.parent;
  switch (parent.kind) {
    case Kind.PropertyAccessExpression:
      return parent.end === token.end ? parent.expression : undefined;
    case Kind.QualifiedName:
      return parent.end === token.end ? parent.left : undefined;
    case Kind.ElementAccessExpression:
      return isStringLike(token) && parent.argumentExpression === token ? parent.expression : undefined;
    default:
      return undefined;
  }
}

function isLookedUpByScope(token: SyntaxNode): boolean {
  const { kind } = outermostName(token).parent;
  return kind !== Kind.ImportType && kind !== Kind.ExportSpecifier && kind !== Kind.ExportAssignment;
}

function outermostName(token: SyntaxNode): SyntaxNode {
  return token.parent.kind === Kind.QualifiedName ? outermostName(token.parent) : token;
}

const VALUE: Role = { kind: "references", meaning: "value" };
const TYPE: Role = { kind: "references", meaning: "type" };
/** Also for places such as `export { a }`, which take every meaning that the name has. */
const NAMESPACE: Role = { kind: "references", meaning: "namespace" };

const NEVER_USES: ReadonlySet<Kind> = new Set([
  Kind.ImportSpecifier,
  Kind.LabeledStatement,
  Kind.BreakStatement,
  Kind.ContinueStatement,
  Kind.TypePredicate,
  Kind.JsxNamespacedName,
  Kind.JsxOpeningElement,
  Kind.JsxSelfClosingElement,
]);

/** The role of a name that is not called or inherited from; nothing if it declares rather than uses. */
function roleAsReference(token: SyntaxNode, isName: boolean): Role | undefined {
  const parent = token.parent;
  if (!isName) {
    const indexesType = parent.kind === Kind.LiteralType && parent.parent.kind === Kind.IndexedAccessType;
    return indexesType || receiverOf(token) ? VALUE : undefined;
  }
  switch (parent.kind) {
    case Kind.PropertyAccessExpression:
    case Kind.ShorthandPropertyAssignment:
      return VALUE;
    case Kind.TypeReference:
      return TYPE;
    case Kind.ImportType:
      return NAMESPACE;
    case Kind.QualifiedName: {
      const whole = outermostName(token);
      if (whole.parent.kind === Kind.TypeQuery) return VALUE;
      return whole.end === token.end && whole.parent.kind === Kind.TypeReference ? TYPE : NAMESPACE;
    }
    case Kind.ExportAssignment:
      return NAMESPACE;
    case Kind.ExportSpecifier:
      return (parent.propertyName ?? parent.name) === token ? NAMESPACE : undefined;
    default:
      return NEVER_USES.has(parent.kind) || parent.name === token || parent.propertyName === token ? undefined : VALUE;
  }
}
