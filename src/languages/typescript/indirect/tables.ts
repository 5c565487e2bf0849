// A table is an object, an array or a `Map` whose entries are written out, and from which code picks by a computed key.
import { SyntaxKind as Kind } from "typescript/ast";
import { TypeFlags } from "typescript/sync";
import { partsOf } from "../resolve/computed-members.js";
import type { Questions } from "../resolve/questions.js";
import { prefixOf } from "../syntax/module-values.js";
import {
  declaredName,
  dottedName,
  finalValueOf,
  isAssignment,
  isFunctionKind,
  isIdentifier,
  isJavaScript,
  isStringLike,
  namingToken,
  type SyntaxNode,
  unwrap,
} from "../syntax/nodes.js";
import { writtenValuesOf } from "./written-values.js";

export interface TablePick {
  readonly table: SyntaxNode;
  /** Without one, it may be any entry. */
  readonly key?: SyntaxNode | undefined;
}

export interface TableEntry {
  /** Unknown if it is computed. */
  readonly name?: string | undefined;
  /** An expression, a method or a shorthand. */
  readonly value: SyntaxNode;
  /** Set in a `Map` without type arguments, for which the compiler lets one entry's class stand for all that look alike. */
  readonly isMistyped?: boolean;
}

/** Tables can spread each other. */
const MAX_SPREADS = 4;

/** For `table[key]`, `table.get(key)` and `table.find(…)`. */
export function pickOf(value: SyntaxNode): TablePick | undefined {
  if (value.kind === Kind.ElementAccessExpression && value.expression && !namingToken(value))
    return { table: value.expression, key: value.argumentExpression };
  const callee = value.kind === Kind.CallExpression ? unwrap(value.expression) : undefined;
  const method = callee?.kind === Kind.PropertyAccessExpression ? callee.name?.text : undefined;
  if (!callee?.expression || !/^(get|find|at)$/.test(method ?? "") || value.arguments?.length !== 1) return undefined;
  return { table: callee.expression, key: method === "get" ? value.arguments.at(0) : undefined };
}

/** For the variable of `for (const step of steps)`, and the parameter of `steps.forEach((step) => …)`. */
export function iterationOf(declaration: SyntaxNode): TablePick | undefined {
  const around = declaration.parent.parent;
  const callee = declaration.parent.parameters?.at(0) === declaration && around.arguments && unwrap(around.expression);
  const isCallback = callee && /^(forEach|map|flatMap|some|every|filter|find)$/.test(callee.name?.text ?? "");
  const isLoop = around.kind === Kind.ForOfStatement && around.initializer === declaration.parent;
  const all = unwrap(isLoop ? around.expression : isCallback ? callee.expression : undefined);
  const callsValues = all?.kind === Kind.CallExpression && all.expression?.name?.text === "values";
  const table = callsValues ? (all.arguments?.at(0) ?? all.expression?.expression) : all;
  return table && { table };
}

/** The entries that a key can pick. */
export function entriesPicked({ table, key }: TablePick, questions: Questions): TableEntry[] {
  const entries = entriesOf(table, questions);
  if (!key || entries.length === 0) return entries;
  const parts = partsOf(questions.typesAt([key])[0], questions);
  const names = parts.filter(({ flags }) => flags & TypeFlags.StringLiteral).map(({ value }) => value);
  const fits = (name: string): boolean =>
    names.length > 0 && names.length === parts.length ? names.includes(name) : name.startsWith(prefixOf(key));
  return entries.filter(({ name }) => name === undefined || fits(name));
}

export function entriesOf(table: SyntaxNode | undefined, questions: Questions, steps = MAX_SPREADS): TableEntry[] {
  if (steps === 0) return [];
  const spread = (each: SyntaxNode | undefined): TableEntry[] => entriesOf(each, questions, steps - 1);
  return writtenValuesOf(table, questions).flatMap((value): TableEntry[] => {
    const given = [...(value.arguments ?? [])];
    if (/^Object\.(freeze|assign|seal)$/.test(dottedName(value.expression) ?? "")) return given.flatMap(spread);
    const isMap = value.kind === Kind.NewExpression && isIdentifier(value.expression, "Map");
    if (isMap) {
      const isMistyped = !value.typeArguments && !value.parent.type;
      const pairs = spread(given[0]).flatMap(({ value: pair }) => {
        const [key, held] = unwrap(pair)?.elements ?? [];
        return held ? { name: literalOf(key), value: held, isMistyped } : [];
      });
      return [...pairs, ...addedTo(value)];
    }
    if (value.kind !== Kind.ObjectLiteralExpression && value.kind !== Kind.ArrayLiteralExpression) return [];
    const written = [...(value.properties ?? value.elements ?? [])].flatMap((entry) => {
      if (entry.kind === Kind.SpreadAssignment || entry.kind === Kind.SpreadElement) return spread(entry.expression);
      const isNamed = value.properties && entry.name?.kind !== Kind.ComputedPropertyName;
      return { name: isNamed ? declaredName(entry.name) : undefined, value: entry.initializer ?? entry };
    });
    return [...written, ...addedTo(value)];
  });
}

const literalOf = (key: SyntaxNode | undefined): string | undefined => (isStringLike(key) ? key?.text : undefined);

/**
 * What a table's own file adds to it, by `table[key] = value`, `set` or `push`. The functions of TypeScript are left out
 * unless they hold the table, since other files do not learn of an edit in a sealed body.
 */
function addedTo(table: SyntaxNode): TableEntry[] {
  let holder = table.parent;
  while (finalValueOf(holder) === table && !isAssignment(holder)) holder = holder.parent;
  const name = (holder.name ?? namingToken(holder.left))?.text;
  if (name === undefined) return [];
  const isVariable = holder.kind === Kind.VariableDeclaration;
  const isTable = (node: SyntaxNode | undefined): boolean =>
    namingToken(node)?.text === name && isVariable === (unwrap(node)?.kind === Kind.Identifier);
  const added: TableEntry[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.kind <= Kind.LastToken || (isFunctionKind(node.kind) && !isJavaScript(node))) return;
    const { left, right, expression: callee } = node;
    if (isAssignment(node) && right && isTable(left?.expression))
      added.push({ name: namingToken(left)?.text, value: right });
    else if (node.kind === Kind.CallExpression && isTable(callee?.expression)) {
      const [first, second] = node.arguments ?? [];
      if (callee?.name?.text === "set" && second) added.push({ name: literalOf(first), value: second });
      else if (callee?.name?.text === "push" && first) added.push({ value: first });
    }
    node.forEachChild(visit);
  };
  (isVariable ? holder.parent.parent.parent : holder.getSourceFile()).forEachChild(visit);
  return added;
}
