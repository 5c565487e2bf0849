import { SyntaxKind as Kind } from "typescript/ast";
import { dottedName, isAssignment, isExportsObject, isStringLike, type SyntaxNode, unwrap } from "./nodes.js";
import type { NameSpace } from "./scopes.js";

/** What the code around a name does with it. */
export interface Role {
  readonly kind: "calls" | "references" | "extends" | "implements";
  readonly meaning: NameSpace;
}

export function receiverOf(token: SyntaxNode): SyntaxNode | undefined {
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

/** Whether a name's value leaves the expression, as in `map(total)` and `{ total }`, and not in `total.length`. */
export function isHandedOn(token: SyntaxNode): boolean {
  let value = receiverOf(token) ? token.parent : token;
  while (unwrap(value.parent) === unwrap(value)) value = value.parent;
  const { parent } = value;
  // To export a name the CommonJS way is no more than to export it.
  if (isExportsValue(value) || (parent.parent?.kind === Kind.ObjectLiteralExpression && isExportsValue(parent.parent)))
    return false;
  switch (parent.kind) {
    case Kind.PropertyAccessExpression:
      return /^(bind|call|apply)$/.test(parent.name?.text ?? "");
    case Kind.BinaryExpression:
      return parent.operatorToken?.kind === Kind.EqualsToken
        ? parent.right === value
        : CHOICES.has(parent.operatorToken?.kind);
    default:
      return !INSPECTIONS.has(parent.kind);
  }
}

const isExportsValue = ({ parent }: SyntaxNode): boolean =>
  isAssignment(parent) && [parent.left, parent.left?.expression].some(isExportsObject);

/**
 * Whether a function is given away where it is declared, as in `on(function tick() {})` and `on({ tick() {} })`. What is
 * assigned to a module's exports or to a prototype is used by its name.
 */
export function isGivenAway(declaration: SyntaxNode): boolean {
  const isEntry = declaration.parent.kind === Kind.ObjectLiteralExpression;
  const isNamedValue = declaration.kind === Kind.FunctionExpression || declaration.kind === Kind.ClassExpression;
  if (!isEntry && !(isNamedValue && declaration.name)) return false;
  let value = isEntry ? declaration.parent : declaration;
  while (unwrap(value.parent) === unwrap(value)) value = value.parent;
  const { parent } = value;
  if (isEntry) return !/(^|\.)(exports|prototype)$/.test(dottedName(parent.left) ?? "");
  return parent.expression !== value
    ? parent.initializer !== value && !isAssignment(parent)
    : !parent.arguments && parent.kind !== Kind.ExportAssignment;
}

const CHOICES: ReadonlySet<Kind | undefined> = new Set([
  Kind.BarBarToken,
  Kind.QuestionQuestionToken,
  Kind.AmpersandAmpersandToken,
  Kind.CommaToken,
  Kind.BarBarEqualsToken,
  Kind.QuestionQuestionEqualsToken,
]);
const INSPECTIONS: ReadonlySet<Kind> = new Set([
  Kind.TypeQuery,
  Kind.QualifiedName,
  Kind.TypeOfExpression,
  Kind.PrefixUnaryExpression,
  Kind.IfStatement,
  Kind.ElementAccessExpression,
  Kind.LiteralType,
]);

export function isLookedUpByScope(token: SyntaxNode): boolean {
  const { kind } = outermostName(token).parent;
  return kind !== Kind.ImportType && kind !== Kind.ExportSpecifier && kind !== Kind.ExportAssignment;
}

function outermostName(token: SyntaxNode): SyntaxNode {
  return token.parent.kind === Kind.QualifiedName ? outermostName(token.parent) : token;
}

export const CALL: Role = { kind: "calls", meaning: "value" };
export const VALUE: Role = { kind: "references", meaning: "value" };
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
export function roleAsReference(token: SyntaxNode, isName: boolean): Role | undefined {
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
