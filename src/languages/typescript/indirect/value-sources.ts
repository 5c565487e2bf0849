// Where the compiler has no type for a value, the code often still shows where that value comes from.

import { SyntaxKind as Kind, ModifierFlags, NodeFlags } from "typescript/ast";
import { append, partitionPoint } from "../../../model/collections.js";
import { isComponent } from "../components/addendum.js";
import type { Questions } from "../resolve/questions.js";
import { choicesOf, declaredName, isFunctionKind, isIdentifier, type SyntaxNode, unwrap } from "../syntax/nodes.js";
import type { Outline } from "../syntax/outline.js";
import { receiverOf } from "../syntax/roles.js";
import type { FileSites } from "../syntax/sites.js";
import { isScript } from "../syntax/surface.js";
import type { Injections } from "./injections.js";
import { entriesPicked, iterationOf, pickOf, type TablePick } from "./tables.js";

/** The value of `node`, or what its `members` lead to, one after the other. */
export interface Source {
  readonly node: SyntaxNode;
  readonly members: readonly string[];
  /** The last step that the compiler does not take. With `start` there was none. */
  readonly by: "start" | "assignment" | "injection" | "table" | "mistyped table";
}

/** Places where a name may be assigned to without standing left of `=`, as in `[a, b] = pair`. */
const MAY_ASSIGN: ReadonlySet<Kind> = new Set([
  Kind.ArrayLiteralExpression,
  Kind.ShorthandPropertyAssignment,
  Kind.PropertyAssignment,
  Kind.SpreadElement,
  Kind.SpreadAssignment,
  Kind.ForOfStatement,
  Kind.ForInStatement,
]);
const MAX_CONSTANTS = 3;
const MAX_SOURCES = 1000;

/** Follows one file's variables and fields back to what is assigned to them, injected, or picked from a table. */
export class ValueSources {
  private readonly known = new Map<SyntaxNode | string, readonly Source[]>();
  /** In the order of their indexes. */
  private readonly names: FileSites["names"];
  private readonly rewritten = new Map<string, SyntaxNode[]>();

  constructor(
    { names }: FileSites,
    private readonly outline: Outline,
    private readonly questions: Questions,
    private readonly injections: Injections,
  ) {
    this.names = names.filter(({ token }) => token.kind === Kind.Identifier && !receiverOf(token));
    for (const { token } of outline.reassignedNames.size > 0 ? this.names : [])
      if (outline.reassignedNames.has(token.text ?? "")) append(this.rewritten, token.text ?? "", token);
  }

  /** The sources that tell more than the expression's own type does. */
  of(expression: SyntaxNode | undefined): Source[] {
    return this.ofValue(expression).filter(({ by }) => by !== "start");
  }

  /** For a value that is taken from a `Map` at once or through constants, as in `const op = operators.get(id)`. */
  mistyped(expression: SyntaxNode | undefined, steps = MAX_CONSTANTS): Source[] {
    return choicesOf(expression).flatMap((value) => {
      const pick = value.kind === Kind.CallExpression && pickOf(value);
      if (pick) return this.ofPick({ table: pick.table }).filter(({ by }) => by === "mistyped table");
      const variable = this.declarationOf(value);
      if (!variable || variable.type || steps === 0) return [];
      const iteration = iterationOf(variable);
      return iteration
        ? this.ofPick(iteration).filter(({ by }) => by === "mistyped table")
        : this.mistyped(variable.initializer, steps - 1);
    });
  }

  /** Whether a name is a variable that only `=` in its own file can give a value, and always that of a `new`. */
  isOnlyConstructed(name: SyntaxNode | undefined): boolean {
    const variable = name && this.declarationOf(name);
    if (variable?.kind !== Kind.VariableDeclaration || !(variable.parent.flags & NodeFlags.Let)) return false;
    const statement = variable.parent.parent;
    const file = variable.getSourceFile();
    // Other scripts, other files' namespaces and a component's template can assign too.
    const isShared =
      statement.kind !== Kind.VariableStatement ||
      statement.parent.kind === Kind.ModuleBlock ||
      (statement.parent === file && (isScript(file) || isComponent(this.questions.placeOf(file).path)));
    return (
      !isShared &&
      !this.usesOf(variable).some(({ parent }) => MAY_ASSIGN.has(parent.kind)) &&
      this.valuesOf(variable).every(({ kind }) => kind === Kind.NewExpression)
    );
  }

  private ofValue(expression: SyntaxNode | undefined): readonly Source[] {
    const choices = choicesOf(expression);
    return choices.length === 1
      ? this.ofChoice(choices[0] as SyntaxNode)
      : choices.flatMap((value) => this.ofChoice(value));
  }

  private ofChoice(value: SyntaxNode): readonly Source[] {
    if (value.kind === Kind.AwaitExpression) return this.ofValue(value.expression);
    const pick = pickOf(value);
    const name = value.kind === Kind.PropertyAccessExpression ? value.name?.text : undefined;
    let found: readonly Source[] = [];
    if (pick) found = this.ofPick(pick);
    else if (value.kind === Kind.Identifier) found = this.ofDeclaration(this.declarationOf(value));
    else if (name !== undefined && unwrap(value.expression)?.kind === Kind.ThisKeyword)
      found = this.ofField(value, name);
    else if (name !== undefined) found = withMember(this.of(value.expression), name);
    return found.some(({ by }) => by !== "start") ? found : [{ node: value, members: [], by: "start" }];
  }

  private ofDeclaration(node: SyntaxNode | undefined): readonly Source[] {
    if (!node) return [];
    return this.once(node, () => {
      if (node.kind === Kind.BindingElement) {
        const name = node.parent.kind === Kind.ObjectBindingPattern && declaredName(node.propertyName ?? node.name);
        return name && !node.dotDotDotToken ? withMember(this.ofDeclaration(node.parent.parent), name) : [];
      }
      const iteration = iterationOf(node);
      if (iteration) return this.ofPick(iteration);
      if (node.kind === Kind.Parameter)
        return this.injections.argumentsFor(node).map((given) => ({ node: given, members: [], by: "injection" }));
      const values = this.valuesOf(node);
      const sources = values.flatMap((value) => this.ofValue(value));
      return values.length === 1 && choicesOf(node.initializer)[0] === values[0] ? sources : sources.map(asAssigned);
    });
  }

  private ofField(access: SyntaxNode, name: string): readonly Source[] {
    const owner = classAround(access);
    return this.once(`${owner.index} ${name}`, () => {
      const assigned = (this.outline.assignments.get(name) ?? [])
        .map((index) => access.getSourceFile().getOrCreateNodeAtIndex(index))
        .filter((node) => node.left?.expression?.kind === Kind.ThisKeyword && classAround(node) === owner)
        .flatMap(({ right }) => choicesOf(right).filter((value) => !isNothing(value)));
      const parameters = [...(owner.members ?? [])]
        .flatMap((member) => (member.kind === Kind.Constructor ? [...(member.parameters ?? [])] : []))
        .filter((each) => each.name?.text === name && each.modifierFlags & ModifierFlags.ParameterPropertyModifier);
      return [
        ...assigned.flatMap((value) => this.ofValue(value)).map(asAssigned),
        ...parameters.flatMap((each) => this.ofDeclaration(each)),
      ];
    });
  }

  private ofPick(pick: TablePick): Source[] {
    let root = unwrap(pick.table);
    while (root?.kind === Kind.PropertyAccessExpression) root = unwrap(root.expression);
    const declaration = root && this.declarationOf(root);
    // Most of what is indexed is a parameter or a call's result, and needs no question.
    if (root?.kind === Kind.CallExpression || declaration?.kind === Kind.Parameter) return [];
    return entriesPicked(pick, this.questions).map(({ value, isMistyped }) => ({
      node: value,
      members: [],
      by: isMistyped ? "mistyped table" : "table",
    }));
  }

  private valuesOf(variable: SyntaxNode): SyntaxNode[] {
    const assigned = this.usesOf(variable).flatMap((token) => {
      let target = token;
      while (unwrap(target.parent) === token) target = target.parent;
      const operator = (target.parent.left === target && target.parent.operatorToken?.kind) || Kind.Unknown;
      return operator >= Kind.FirstAssignment && operator <= Kind.LastAssignment ? [target.parent.right] : [];
    });
    return [variable.initializer, ...assigned].flatMap(choicesOf).filter((value) => !isNothing(value));
  }

  private usesOf(variable: SyntaxNode): SyntaxNode[] {
    return (this.rewritten.get(variable.name?.text ?? "") ?? []).filter(
      (token) => this.declarationOf(token) === variable,
    );
  }

  private declarationOf(name: SyntaxNode): SyntaxNode | undefined {
    if (name.kind !== Kind.Identifier) return undefined;
    const { names } = this;
    const use = names[partitionPoint(names.length, (at) => (names[at]?.token.index ?? 0) < name.index)];
    return use?.token === name ? use.scope.find("value", name.text ?? "")?.variable?.node : undefined;
  }

  private once(key: SyntaxNode | string, find: () => readonly Source[]): readonly Source[] {
    if (!this.known.has(key)) {
      // Variables can be assigned to each other.
      this.known.set(key, []);
      this.known.set(key, find().slice(0, MAX_SOURCES));
    }
    return this.known.get(key) ?? [];
  }
}

const asAssigned = (source: Source): Source => (source.by === "start" ? { ...source, by: "assignment" } : source);

const withMember = (sources: readonly Source[], name: string): Source[] =>
  sources.map((source) => ({ ...source, members: [...source.members, name] }));

const isNothing = (value: SyntaxNode): boolean => value.kind === Kind.NullKeyword || isIdentifier(value, "undefined");

/** For the methods of an object that is the object, and for a constructor function and its prototype the file. */
function classAround(node: SyntaxNode): SyntaxNode {
  const { kind, parent } = node;
  if (kind === Kind.SourceFile || kind === Kind.ClassDeclaration || kind === Kind.ClassExpression) return node;
  return isFunctionKind(kind) && parent.kind === Kind.ObjectLiteralExpression ? parent : classAround(parent);
}
