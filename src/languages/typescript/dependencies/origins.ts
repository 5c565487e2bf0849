// Which import an expression starts at, read off one file's syntax.
import { SyntaxKind as Kind } from "typescript/ast";
import { keepsItsValue } from "../syntax/aliases.js";
import { loadHeldBy } from "../syntax/module-values.js";
import { declaredName, isIdentifier, loadedSpecifier, namingToken, type SyntaxNode, unwrap } from "../syntax/nodes.js";
import type { Outline } from "../syntax/outline.js";
import { receiverOf } from "../syntax/roles.js";
import type { BindingScope, BoundName, NameSpace } from "../syntax/scopes.js";

/** `axios.get` is the names `default` and `get` of the module `axios`. */
export interface Origin {
  readonly specifier: string;
  readonly names: readonly string[];
}

/** Constants can be defined by each other. */
const MAX_DEPTH = 40;

export const withName = (origin: Origin | undefined, name: string | undefined): Origin | undefined =>
  origin && name !== undefined ? { specifier: origin.specifier, names: [...origin.names, name] } : undefined;

export const moduleOrigin = (specifier: SyntaxNode | undefined): Origin | undefined =>
  specifier?.text === undefined ? undefined : { specifier: specifier.text, names: [] };

export class Origins {
  constructor(private readonly outline: Outline) {}

  /** For a name in the code: `get` in `axios.get`, or `axios`. */
  ofToken(token: SyntaxNode, scope: BindingScope, meaning: NameSpace, depth = 0): Origin | undefined {
    const receiver = receiverOf(token);
    if (receiver) return withName(this.ofValue(receiver, scope, depth), token.text);
    const { parent } = token;
    if (token.kind !== Kind.Identifier) return moduleOrigin(loadedSpecifier(token));
    const source = parent.kind === Kind.ExportSpecifier ? parent.parent.parent.moduleSpecifier : undefined;
    if (source) return withName(moduleOrigin(source), token.text);
    if (parent.kind === Kind.ImportType) return withName(moduleOrigin(parent.argument?.literal), token.text);
    const name = token.text ?? "";
    const binding = scope.find(meaning, name) ?? scope.find("value", name);
    return binding && this.ofBinding(binding, depth);
  }

  ofValue(expression: SyntaxNode | undefined, scope: BindingScope, depth = 0): Origin | undefined {
    const value = unwrap(expression);
    if (!value || depth > MAX_DEPTH) return undefined;
    if (value.kind === Kind.AwaitExpression) return moduleOrigin(loadedSpecifier(unwrap(value.expression)));
    // Without `await`, what `import()` gives is a promise.
    if (value.kind === Kind.CallExpression)
      return isIdentifier(value.expression, "require") ? moduleOrigin(loadedSpecifier(value)) : undefined;
    const token = value.kind === Kind.BinaryExpression ? undefined : namingToken(value);
    return token && this.ofToken(token, scope, "value", depth + 1);
  }

  /** What a variable or a part of a pattern is given. */
  ofDeclaration(node: SyntaxNode, scope: BindingScope, depth = 0): Origin | undefined {
    if (node.kind === Kind.VariableDeclaration) return this.ofValue(node.initializer, scope, depth);
    if (node.kind === Kind.Parameter) return moduleOrigin(loadedSpecifier(loadHeldBy(node)));
    if (node.parent.kind !== Kind.ObjectBindingPattern || node.dotDotDotToken) return undefined;
    return withName(this.ofDeclaration(node.parent.parent, scope, depth), declaredName(node.propertyName ?? node.name));
  }

  /** Whether the uses of a variable count as uses of what it is given. */
  isConstant(node: SyntaxNode): boolean {
    return keepsItsValue(node, (name) => this.outline.writers.has(name));
  }

  private ofBinding({ variable, imported }: BoundName, depth: number): Origin | undefined {
    if (!variable) return imported && { specifier: imported.specifier, names: imported.name ? [imported.name] : [] };
    const origin = this.ofDeclaration(variable.node, variable.scope, depth + 1);
    return origin && this.isConstant(variable.node) ? origin : undefined;
  }
}
