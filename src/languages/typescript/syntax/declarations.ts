import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import type { SymbolKind } from "../../../model/graph.js";
import { aliasedToken, valueHeldBy } from "./aliases.js";
import { isDescriptorFunction, propertyDefinedBy } from "./descriptors.js";
import { extensibleBeside } from "./expandos.js";
import { listenerName } from "./listeners.js";
import {
  bindingRoot,
  declaredName,
  dottedName,
  finalValueOf,
  importedBy,
  isAssignment,
  isExportsObject,
  isFunctionValue,
  isIdentifier,
  isJavaScript,
  isStringLike,
  type SyntaxNode,
  unwrap,
} from "./nodes.js";
import { holdsState, isState } from "./vue-options.js";
import { isEmptiedBy } from "./writes.js";

/** What a node declares, if the graph has a symbol for it. */
export interface DeclaredSymbol {
  readonly name: string;
  readonly kind: SymbolKind;
  /** Where it belongs, when that is not the symbol around it: the class of `this`, or the `A` of `A.b = …`. */
  readonly holder?: "this" | { readonly name: string };
  readonly isStatic?: boolean;
  /** The sites inside it stay with the symbol around it. */
  readonly ownsNoSites?: boolean;
}

/** What the code around a node makes of it. */
export interface DeclarationContext {
  readonly inFunction: boolean;
  /** The kind of the nearest symbol around the node. */
  readonly ownerKind: SymbolKind | undefined;
}

const PLAIN_KINDS: ReadonlyMap<Kind, SymbolKind> = new Map([
  [Kind.FunctionDeclaration, "function"],
  [Kind.ClassDeclaration, "class"],
  [Kind.InterfaceDeclaration, "interface"],
  [Kind.EnumDeclaration, "enum"],
  [Kind.EnumMember, "enum_member"],
  [Kind.TypeAliasDeclaration, "type"],
  [Kind.JSTypeAliasDeclaration, "type"],
  [Kind.MethodDeclaration, "method"],
  [Kind.MethodSignature, "method"],
  [Kind.GetAccessor, "method"],
  [Kind.SetAccessor, "method"],
]);

export function declarationOf(node: SyntaxNode, around: DeclarationContext): DeclaredSymbol | undefined {
  if (isDescriptorFunction(node)) return undefined;
  const plain = PLAIN_KINDS.get(node.kind);
  if (plain) return named(node, plain, plain === "function" || plain === "class" ? "default" : undefined);
  switch (node.kind) {
    case Kind.Constructor:
      return { name: "constructor", kind: "constructor" };
    case Kind.ModuleDeclaration:
      return isStringLike(node.name) || isIdentifier(node.name, "global") ? undefined : named(node, "namespace");
    case Kind.PropertyDeclaration:
      return named(node, kindOfValue(node, "method") ?? "field");
    case Kind.PropertySignature:
      return typeMember(node);
    case Kind.Parameter:
      return parameterProperty(node);
    case Kind.VariableDeclaration:
    case Kind.BindingElement:
      return variable(node);
    case Kind.PropertyAssignment:
      return definedProperty(node) ?? tableEntry(node, around) ?? stateEntry(node);
    case Kind.CallExpression:
      return definedProperty(node);
    case Kind.ExportAssignment:
      return aliasedToken(node) ? undefined : exportedValue(node);
    case Kind.BinaryExpression:
      return isAssignment(node) ? assignedMember(node, around) : undefined;
    case Kind.ClassExpression:
      return named(node, "class");
    case Kind.FunctionExpression:
    case Kind.ArrowFunction:
      return isDescriptorFunction(node.parent)
        ? undefined
        : (named(node, "function") ?? routeHandler(node) ?? listener(node));
    default:
      return undefined;
  }
}

function named(node: SyntaxNode, kind: SymbolKind, fallback?: string): DeclaredSymbol | undefined {
  const name = declaredName(node.name) ?? fallback;
  return name === undefined ? undefined : { name, kind, isStatic: (node.modifierFlags & ModifierFlags.Static) !== 0 };
}

function kindOfValue(node: SyntaxNode, functionKind: SymbolKind): SymbolKind | undefined {
  const value = finalValueOf(valueHeldBy(node));
  return isFunctionValue(value) ? functionKind : value?.kind === Kind.ClassExpression ? "class" : undefined;
}

/** The members of an anonymous type, such as a parameter's, are symbols only if they are functions. */
function typeMember(node: SyntaxNode): DeclaredSymbol | undefined {
  return isInNamedType(node) || isFunctionType(node.type) ? named(node, "field") : undefined;
}

export function isInNamedType(member: SyntaxNode): boolean {
  let at = member.parent;
  while ((at.kind >= Kind.FirstTypeNode && at.kind <= Kind.LastTypeNode) || at.kind === Kind.PropertySignature) {
    at = at.parent;
  }
  return at.kind === Kind.InterfaceDeclaration || PLAIN_KINDS.get(at.kind) === "type";
}

function isFunctionType(type: SyntaxNode | undefined): boolean {
  if (type?.kind === Kind.ParenthesizedType) return isFunctionType(type.type);
  if (type?.kind === Kind.UnionType) return [...(type.types ?? [])].some(isFunctionType);
  return type?.kind === Kind.FunctionType || type?.kind === Kind.ConstructorType;
}

function parameterProperty(node: SyntaxNode): DeclaredSymbol | undefined {
  if (node.parent.kind !== Kind.Constructor || !(node.modifierFlags & ModifierFlags.ParameterPropertyModifier)) {
    return undefined;
  }
  const field = named(node, "field");
  return field && { ...field, holder: "this", ownsNoSites: true };
}

function variable(node: SyntaxNode): DeclaredSymbol | undefined {
  if (node.name?.kind !== Kind.Identifier) return undefined;
  const root = bindingRoot(node);
  if (root.kind !== Kind.VariableDeclaration) return undefined;
  const held = node === root ? kindOfValue(node, "function") : undefined;
  if (held) return named(node, held);
  const statement = root.parent.parent;
  const container = statement.kind === Kind.VariableStatement ? statement.parent.kind : undefined;
  if (container !== Kind.SourceFile && container !== Kind.ModuleBlock) return undefined;
  const isImport = importedBy(root.initializer) !== undefined && !(statement.modifierFlags & ModifierFlags.Export);
  return isImport ? undefined : named(node, "variable");
}

/**
 * An object literal's entry is a symbol if it holds a function. In a module-level table it also is one if it holds a
 * function wrapped in a call, a further table of symbols, or a value that others could call or name as a constant.
 */
function tableEntry(node: SyntaxNode, around: DeclarationContext): DeclaredSymbol | undefined {
  const held = kindOfValue(node, "method");
  if (held) return named(node, held);
  if (isProcedure(finalValueOf(node.initializer))) return named(node, "field");
  const isExported = isExportsTable(node.parent);
  const inTable = isExported || around.ownerKind === "variable" || around.ownerKind === "field";
  if (around.inFunction || !inTable || aliasedToken(node)) return undefined;
  const value = finalValueOf(node.initializer);
  if (holdsFunction(value)) return named(node, "field");
  const isComputed = value?.kind === Kind.CallExpression && !importedBy(value) && isHeldDirectly(node.parent);
  const field = isComputed || isConstantTable(node.parent) ? named(node, "field") : undefined;
  return field && { ...field, ownsNoSites: true };
}

function stateEntry(node: SyntaxNode): DeclaredSymbol | undefined {
  if (holdsState(node)) return named(node, "field");
  const field = isState(node) ? named(node, "field") : undefined;
  return field && { ...field, ownsNoSites: true };
}

/** `byId: procedure.query(() => …)` is called by its name from afar, even if a function makes its router. */
function isProcedure(value: SyntaxNode | undefined): boolean {
  const member = value?.kind === Kind.CallExpression ? value.expression?.name?.text : undefined;
  return /^(query|mutation|subscription)$/.test(member ?? "") && isFunctionValue(value?.arguments?.at(0));
}

function holdsFunction(value: SyntaxNode | undefined): boolean {
  if (value?.kind === Kind.CallExpression) {
    return [...(value.arguments ?? [])].some((argument) => isFunctionValue(argument) || holdsFunction(argument));
  }
  if (value?.kind !== Kind.ObjectLiteralExpression) return false;
  return [...(value.properties ?? [])].some((entry) => {
    const inner = finalValueOf(entry.initializer);
    return entry.kind === Kind.MethodDeclaration || isFunctionValue(inner) || holdsFunction(inner);
  });
}

/** The node that holds a value, past casts and `Object.freeze`. */
function holderOfValue(value: SyntaxNode): SyntaxNode {
  const parent = value.parent;
  const freezes = parent.kind === Kind.CallExpression && dottedName(parent.expression) === "Object.freeze";
  return freezes || (parent.expression === value && finalValueOf(parent) !== parent) ? holderOfValue(parent) : parent;
}

function isHeldDirectly(table: SyntaxNode): boolean {
  const holder = holderOfValue(table);
  if (holder.kind === Kind.PropertyAssignment) return isHeldDirectly(holder.parent);
  return holder.kind === Kind.VariableDeclaration || holder.kind === Kind.ExportAssignment || isExportsTable(table);
}

function isExportsTable(table: SyntaxNode): boolean {
  const holder = holderOfValue(table);
  return isAssignment(holder) && isExportsObject(holder.left);
}

function isConstantTable(table: SyntaxNode): boolean {
  const parent = table.parent;
  const isConstant = parent.kind === Kind.CallExpression || isIdentifier(parent.type?.typeName, "const");
  return isConstant && holderOfValue(table).kind === Kind.VariableDeclaration;
}

function exportedValue(node: SyntaxNode): DeclaredSymbol {
  const kind = kindOfValue(node, "function");
  const ownName = kind && declaredName(finalValueOf(valueHeldBy(node))?.name);
  return { name: ownName ?? "default", kind: kind ?? "variable" };
}

/** JavaScript's ways of declaring by assignment: exports, prototype methods, fields on `this`, and `table.f = …`. */
function assignedMember(node: SyntaxNode, around: DeclarationContext): DeclaredSymbol | undefined {
  const { left } = node;
  if (left?.kind !== Kind.PropertyAccessExpression) return undefined;
  const name = left.name?.text ?? "";
  const value = finalValueOf(node.right);
  const receiver = left.expression;
  if (receiver?.kind === Kind.ThisKeyword) {
    if (!isJavaScript(node) || !around.inFunction) return undefined;
    const kind = kindOfValue(node, "method");
    return { name, kind: kind ?? "field", holder: "this", ownsNoSites: kind === undefined };
  }
  const isAlias = aliasedToken(node) !== undefined || importedBy(value) !== undefined;
  if (dottedName(left) === "module.exports") {
    const isComputed = value?.kind === Kind.CallExpression || value?.kind === Kind.NewExpression;
    const isOwnValue = isComputed && !isAlias && node.parent.kind === Kind.ExpressionStatement;
    return kindOfValue(node, "function") || isOwnValue ? exportedValue(node) : undefined;
  }
  if (isExportsObject(receiver)) {
    const isPlaceholder = value?.kind === Kind.VoidExpression || node.parent.kind === Kind.VariableDeclaration;
    return isAlias || isPlaceholder ? undefined : { name, kind: kindOfValue(node, "function") ?? "variable" };
  }
  const holder = dottedName(receiver);
  if (holder === undefined) return undefined;
  const kind = kindOfValue(node, "method") ?? (isAlias ? undefined : expandoField(node, holder, around));
  if (kind === undefined) return undefined;
  const onPrototype = holder.endsWith(".prototype");
  // Inside a function, `element.onclick = () => …` installs a callback and declares nothing.
  if (around.inFunction && !onPrototype && !value?.name && !extensibleBeside(node, holder)) return undefined;
  return memberOf(holder, name, kind);
}

/** `api.get = verb()` declares a member of the function `api`, and `A.prototype.m = wrap(f)` one of its instances. */
function expandoField(node: SyntaxNode, holder: string, around: DeclarationContext): SymbolKind | undefined {
  const isComputed = finalValueOf(node.right)?.kind === Kind.CallExpression;
  if (holder.endsWith(".prototype")) return isComputed && !around.inFunction ? "field" : undefined;
  if (node.left?.name?.text === "prototype" || isEmptiedBy(node)) return undefined;
  return extensibleBeside(node, holder) === "open" && (!around.inFunction || holdsFunction(finalValueOf(node.right)))
    ? "field"
    : undefined;
}

function definedProperty(node: SyntaxNode): DeclaredSymbol | undefined {
  const { name, receiver } = propertyDefinedBy(node) ?? {};
  if (name === undefined) return undefined;
  if (isExportsObject(receiver)) return { name, kind: "function" };
  if (receiver?.kind === Kind.ThisKeyword) return { name, kind: "method", holder: "this" };
  const holder = dottedName(unwrap(receiver));
  return holder === undefined ? { name, kind: "method" } : memberOf(holder, name, "method");
}

function memberOf(holder: string, name: string, kind: SymbolKind): DeclaredSymbol {
  return { name, kind, holder: { name: holder.replace(/\.prototype$/, "") }, isStatic: !holder.endsWith(".prototype") };
}

function listener(node: SyntaxNode): DeclaredSymbol | undefined {
  const name = listenerName(node);
  return name === undefined ? undefined : { name, kind: "function" };
}

const HTTP_METHOD = /^(get|post|put|patch|delete|head|options|all)$/;

/** The last argument of `app.get("/orders", …)` or `app.route("/orders").get(…)` is named for its route. */
function routeHandler(node: SyntaxNode): DeclaredSymbol | undefined {
  const call = node.parent;
  const callee = call.kind === Kind.CallExpression ? call.expression : undefined;
  const method = callee?.kind === Kind.PropertyAccessExpression ? (callee.name?.text ?? "") : "";
  if (!callee || call.arguments?.at(call.arguments.length - 1) !== node) return undefined;
  // A wrapper such as `asyncHandler(…)` may stand between.
  if (!HTTP_METHOD.test(method))
    return call.arguments.length === 1 && callee.kind === Kind.Identifier ? routeHandler(call) : undefined;
  for (let at: SyntaxNode | undefined = call; at?.kind === Kind.CallExpression; at = at.expression?.expression) {
    const route: SyntaxNode | undefined = at.arguments?.at(0);
    const givesRoute = at === call || at.expression?.name?.text === "route";
    // A router may go without the slash, as in `router.post("orders.list", …)`.
    const isOnRouter = at === call && /router$/i.test(dottedName(callee.expression) ?? "");
    if (givesRoute && isStringLike(route) && (isOnRouter || /^[/*]/.test(route?.text ?? ""))) {
      return { name: `${method.toUpperCase()} ${route?.text}`, kind: "function" };
    }
  }
  return undefined;
}
