import ts from "typescript5";

export const isAssignment = (node) =>
  ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;

export const isMemberAccess = (node) => ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);

export const isFunctionOrClassExpression = (node) =>
  ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isClassExpression(node);

/** These wrappers change a type or the grouping, but never the value. */
export const isTransparentWrapper = (node) =>
  ts.isParenthesizedExpression(node) ||
  ts.isAssertionExpression(node) ||
  ts.isSatisfiesExpression(node) ||
  ts.isNonNullExpression(node) ||
  ts.isExpressionWithTypeArguments(node);

export function unwrapValue(expression) {
  if (isTransparentWrapper(expression)) return unwrapValue(expression.expression);
  return isAssignment(expression) ? unwrapValue(expression.right) : expression;
}

/** Returns the `c` of `c`, `b.c` or `b["c"]`, and nothing for an expression that ends in no name. */
export function finalName(expression) {
  const value = unwrapValue(expression);
  if (ts.isIdentifier(value)) return value;
  if (ts.isPropertyAccessExpression(value)) return value.name;
  if (ts.isElementAccessExpression(value) && ts.isStringLiteralLike(value.argumentExpression)) {
    return value.argumentExpression;
  }
  return undefined;
}

/** Returns the `"m"` of `require("m")`. */
export function requiredSpecifier(expression) {
  const value = unwrapValue(expression);
  return ts.isCallExpression(value) && value.expression.getText() === "require" ? value.arguments[0] : undefined;
}

/** Recognises `require("m")`, `await import("m")` and their members. */
export function isImportedValue(expression) {
  const value = unwrapValue(expression);
  if (isMemberAccess(value) || ts.isAwaitExpression(value)) return isImportedValue(value.expression);
  return ts.isCallExpression(value) && ["require", "import"].includes(value.expression.getText());
}
