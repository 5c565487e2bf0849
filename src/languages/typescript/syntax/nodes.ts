import { SyntaxKind as Kind, NodeFlags } from "typescript/ast";

/**
 * A node of the compiler's tree, as `tree.ts` reads it: one class for every kind, whose named children are absent
 * where the kind has none. `index` is its place in the file, and is what a symbol's declarations point at.
 */
export interface SyntaxNode {
  readonly kind: Kind;
  readonly index: number;
  readonly pos: number;
  readonly end: number;
  readonly flags: NodeFlags;
  readonly modifierFlags: number;
  readonly parent: SyntaxNode;
  readonly text?: string;
  readonly token?: Kind;
  readonly name?: SyntaxNode;
  readonly propertyName?: SyntaxNode;
  readonly expression?: SyntaxNode;
  readonly argumentExpression?: SyntaxNode;
  readonly argument?: SyntaxNode;
  readonly literal?: SyntaxNode;
  readonly initializer?: SyntaxNode;
  readonly body?: SyntaxNode;
  readonly type?: SyntaxNode;
  readonly typeName?: SyntaxNode;
  readonly head?: SyntaxNode;
  readonly tag?: SyntaxNode;
  readonly tagName?: SyntaxNode;
  readonly left?: SyntaxNode;
  readonly right?: SyntaxNode;
  readonly whenTrue?: SyntaxNode;
  readonly whenFalse?: SyntaxNode;
  readonly operatorToken?: SyntaxNode;
  readonly asteriskToken?: SyntaxNode;
  readonly dotDotDotToken?: SyntaxNode;
  readonly moduleSpecifier?: SyntaxNode;
  readonly moduleReference?: SyntaxNode;
  readonly declarationList?: SyntaxNode;
  readonly exportClause?: SyntaxNode;
  readonly importClause?: SyntaxNode;
  readonly isTypeOnly?: boolean;
  readonly phaseModifier?: Kind;
  readonly arguments?: SyntaxList;
  readonly parameters?: SyntaxList;
  readonly elements?: SyntaxList;
  readonly typeArguments?: SyntaxList;
  readonly templateSpans?: SyntaxList;
  readonly modifiers?: SyntaxList;
  readonly members?: SyntaxList;
  readonly properties?: SyntaxList;
  readonly declarations?: SyntaxList;
  readonly heritageClauses?: SyntaxList;
  readonly types?: SyntaxList;
  getStart(): number;
  getText(): string;
  getSourceFile(): SyntaxFile;
  /** Stops at the first child for which `visit` returns something, and leaves out the kinds up to `above`. */
  forEachChild<T>(visit: (child: SyntaxNode) => T, above?: Kind): T | undefined;
}

export interface SyntaxList extends ReadonlyArray<SyntaxNode> {
  readonly pos: number;
}

export interface SyntaxFile extends SyntaxNode {
  readonly text: string;
  readonly path: string;
  /** What the compiler knows this very tree by. */
  readonly handleFileKey: string;
  readonly externalModuleIndicator: unknown;
  readonly commonJsModuleIndicator: unknown;
  readonly moduleAugmentations: readonly SyntaxNode[];
  readonly referencedFiles: readonly { readonly fileName: string; readonly pos: number }[];
  getOrCreateNodeAtIndex(index: number): SyntaxNode;
}

export const isJavaScript = (node: SyntaxNode): boolean => (node.flags & NodeFlags.JavaScriptFile) !== 0;

export const isFunctionValue = (node: SyntaxNode | undefined): boolean =>
  node?.kind === Kind.ArrowFunction || node?.kind === Kind.FunctionExpression;

export const isStringLike = (node: SyntaxNode | undefined): boolean =>
  node?.kind === Kind.StringLiteral || node?.kind === Kind.NoSubstitutionTemplateLiteral;

export const isAssignment = (node: SyntaxNode | undefined): boolean =>
  node?.kind === Kind.BinaryExpression && node.operatorToken?.kind === Kind.EqualsToken;

export const isIdentifier = (node: SyntaxNode | undefined, text: string): boolean =>
  node?.kind === Kind.Identifier && node.text === text;

export function isFunctionKind(kind: Kind): boolean {
  switch (kind) {
    case Kind.FunctionDeclaration:
    case Kind.FunctionExpression:
    case Kind.ArrowFunction:
    case Kind.MethodDeclaration:
    case Kind.Constructor:
    case Kind.GetAccessor:
    case Kind.SetAccessor:
    case Kind.ClassStaticBlockDeclaration:
      return true;
    default:
      return false;
  }
}

/** Strips what changes nothing at run time: parentheses, casts and type arguments. */
export function unwrap(node: SyntaxNode | undefined): SyntaxNode | undefined {
  switch (node?.kind) {
    case Kind.ParenthesizedExpression:
    case Kind.NonNullExpression:
    case Kind.AsExpression:
    case Kind.SatisfiesExpression:
    case Kind.TypeAssertionExpression:
    case Kind.ExpressionWithTypeArguments:
      return unwrap(node.expression);
    default:
      return node;
  }
}

/** The value that ends a chain such as `a = b = value`. */
export function finalValueOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const value = unwrap(node);
  return isAssignment(value) ? finalValueOf(value?.right) : value;
}

/** The values that an expression chooses among: both sides of `a ?? b`, of `a || b` and of `c ? a : b`. */
export function choicesOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const value = finalValueOf(node);
  if (value?.kind === Kind.ConditionalExpression) return [value.whenTrue, value.whenFalse].flatMap(choicesOf);
  const operator = value?.kind === Kind.BinaryExpression && value.operatorToken?.kind;
  if (operator === Kind.QuestionQuestionToken || operator === Kind.BarBarToken)
    return [value?.left, value?.right].flatMap(choicesOf);
  return value ? [value] : [];
}

/** The token that says what an expression or a type names: `c` in `c`, `b.c` and `b["c"]`. */
export function namingToken(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = unwrap(node);
  switch (inner?.kind) {
    case Kind.Identifier:
      return inner;
    case Kind.PropertyAccessExpression:
      return inner.name;
    case Kind.QualifiedName:
      return inner.right;
    case Kind.TypeReference:
      return namingToken(inner.typeName);
    case Kind.ElementAccessExpression:
      return isStringLike(inner.argumentExpression) ? inner.argumentExpression : undefined;
    case Kind.BinaryExpression:
      return inner.operatorToken?.kind === Kind.CommaToken ? namingToken(inner.right) : undefined;
    default:
      return undefined;
  }
}

/** The text of `a.b.c`, if the expression is nothing more than that. */
export function dottedName(node: SyntaxNode | undefined): string | undefined {
  if (node?.kind === Kind.Identifier) return node.text;
  if (node?.kind !== Kind.PropertyAccessExpression) return undefined;
  const receiver = dottedName(node.expression);
  return receiver === undefined ? undefined : `${receiver}.${node.name?.text}`;
}

export function isExportsObject(node: SyntaxNode | undefined): boolean {
  const name = dottedName(node);
  return name === "exports" || name === "module.exports";
}

export function declaredName(name: SyntaxNode | undefined): string | undefined {
  if (name?.kind !== Kind.ComputedPropertyName) return name?.text || undefined;
  return isStringLike(name.expression) ? name.expression?.text : name.getText().replace(/\s+/g, " ");
}

export function entryNamed(object: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  return [...(finalValueOf(object)?.properties ?? [])].findLast((entry) => declaredName(entry.name) === name);
}

/** The specifier of a `require("…")` or `import("…")` call. */
export function loadedSpecifier(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.kind !== Kind.CallExpression) return undefined;
  const callee = node.expression;
  if (callee?.kind !== Kind.ImportKeyword && !isIdentifier(callee, "require")) return undefined;
  const specifier = node.arguments?.at(0);
  return isStringLike(specifier) ? specifier : undefined;
}

/** The specifier in an initializer that only imports, such as `require("x").y` or `await import("x")`. */
export function importedBy(initializer: SyntaxNode | undefined): SyntaxNode | undefined {
  const value = unwrap(initializer);
  const passesThrough = value?.kind === Kind.AwaitExpression || value?.kind === Kind.PropertyAccessExpression;
  return passesThrough ? importedBy(value.expression) : loadedSpecifier(value);
}

/** The variable or parameter declaration that a destructured name is part of. */
export function bindingRoot(node: SyntaxNode): SyntaxNode {
  return node.kind === Kind.BindingElement ? bindingRoot(node.parent.parent) : node;
}
