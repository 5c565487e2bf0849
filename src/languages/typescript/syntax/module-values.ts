import { SyntaxKind as Kind, ModifierFlags } from "typescript/ast";
import {
  dottedName,
  importedBy,
  isExportsObject,
  isFunctionValue,
  isIdentifier,
  isStringLike,
  loadedSpecifier,
  namingToken,
  type SyntaxNode,
  unwrap,
} from "./nodes.js";
import type { Outline } from "./outline.js";

/**
 * Whether the result of `require("…")` or `import("…")` is used as it stands, which makes the call a use of what the
 * module exports by default. It is not if it is thrown away, or only gets names whose own uses will count.
 */
export function isUsedWhole(call: SyntaxNode, outline: Outline): boolean {
  const isRequire = isIdentifier(call.expression, "require");
  let value = call;
  let isPromise = !isRequire;
  for (;;) {
    const { parent } = value;
    const method = isPromise && parent.parent?.expression === parent ? parent.name?.text : undefined;
    if (parent.kind === Kind.AwaitExpression) isPromise = false;
    else if (method === "then") return !isFunctionValue(unwrap(parent.parent.arguments?.at(0)));
    else if (method === "catch" || method === "finally") value = parent;
    else if (parent.expression === value && isAccess(parent)) {
      if (!isRequire) return false;
    } else if (unwrap(parent) === parent) break;
    value = value.parent;
  }
  const { parent } = value;
  if (parent.kind === Kind.ExpressionStatement || parent.kind === Kind.VoidExpression) return false;
  if (parent.kind !== Kind.VariableDeclaration || isPromise) return true;
  return isRequire && (outline.declared.has(parent.index) || !importedBy(parent.initializer));
}

const isAccess = ({ kind }: SyntaxNode): boolean =>
  kind === Kind.PropertyAccessExpression || kind === Kind.ElementAccessExpression;

/** How a module is used as one value. */
export interface WholeUse {
  /** Whether it only asks which exports there are. */
  readonly isOfNames?: boolean;
  /** The export that it picks by a string, as `vi.spyOn(ops, "add")` does. */
  readonly picks?: string | undefined;
  /** For `ops[key]`. */
  readonly key?: SyntaxNode | undefined;
  readonly isCall?: boolean;
}

/** The outermost expression that has the same value, once it is awaited. */
function outermost(node: SyntaxNode): SyntaxNode {
  const { parent } = node;
  return parent.kind === Kind.AwaitExpression || unwrap(parent) !== parent ? outermost(parent) : node;
}

/** Gives nothing if the code names the exports that it uses, or only hands the module on under a name. */
export function wholeUseOf(module: SyntaxNode, mayBePromise = true): WholeUse | undefined {
  const value = outermost(module);
  const { parent } = value;
  switch (parent.kind) {
    case Kind.PropertyAccessExpression: {
      const method = mayBePromise && parent.parent.expression === parent ? parent.name?.text : undefined;
      if (method === "catch" || method === "finally") return wholeUseOf(parent.parent);
      // In `import("./ops").then((ops) => …)` it is the uses of the parameter that count.
      const isFollowed = loadedSpecifier(module) && isFunctionValue(unwrap(parent.parent.arguments?.at(0)));
      return method === "then" && !isFollowed ? {} : undefined;
    }
    case Kind.QualifiedName:
    case Kind.TypeQuery:
    case Kind.ExportSpecifier:
    case Kind.ExportAssignment:
    case Kind.ExpressionStatement:
    case Kind.VoidExpression:
      return undefined;
    case Kind.ElementAccessExpression: {
      const access = outermost(parent);
      const isCall = access.parent.expression === access && access.parent.arguments !== undefined;
      return namingToken(parent) ? undefined : { key: parent.argumentExpression, isCall };
    }
    case Kind.VariableDeclaration:
      if (parent.name?.kind !== Kind.Identifier) return parent.name?.forEachChild((part) => part.dotDotDotToken) && {};
      // The uses of a variable that holds a load are followed, but only in its own file.
      return loadedSpecifier(module) && !(parent.parent.parent.modifierFlags & ModifierFlags.Export) ? undefined : {};
    case Kind.NewExpression:
    case Kind.CallExpression: {
      if (parent.expression === value) return undefined;
      const callee = dottedName(parent.expression) ?? "";
      const second = parent.arguments?.at(1);
      const picks = /\b(spyOn|spy|stub|method|replace(Property)?)$/.test(callee) && isStringLike(second);
      return {
        isOfNames: /^Object\.(keys|getOwnPropertyNames)$/.test(callee),
        picks: picks ? second?.text : undefined,
      };
    }
    default:
      return isExportsObject(parent.left) ? undefined : {};
  }
}

/** The load whose whole result a variable holds, as `ops` does in `const ops = require("./ops")` and `.then((ops) => …)`. */
export function loadHeldBy({ kind, parent, initializer }: SyntaxNode): SyntaxNode | undefined {
  const callee = kind === Kind.Parameter && isFunctionValue(parent) ? parent.parent.expression : undefined;
  const held = callee?.name?.text === "then" ? callee.expression : unwrap(initializer);
  const load = unwrap(held?.kind === Kind.AwaitExpression ? held.expression : held);
  return loadedSpecifier(load) && load;
}

/** How every string that an expression builds starts: `do_` for `do_${verb}` and `"do_" + verb`. */
export function prefixOf(key: SyntaxNode): string {
  const value = unwrap(key);
  if (value?.operatorToken?.kind === Kind.PlusToken && value.left) return prefixOf(value.left);
  return (isStringLike(value) ? value : value?.head)?.text ?? "";
}
