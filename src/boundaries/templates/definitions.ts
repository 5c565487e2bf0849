// The functions that a call gives names to in templates.
import type { FlowExpression } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { ROOT, type Value, type Values } from "../evaluate/values.js";
import { hasHole } from "../facts.js";
import type { TemplateRule } from "../frameworks/templates/engine.js";
import type { MatchedCall } from "../scan/matched-call.js";
import type { TemplateFinding } from "./facts.js";

type Definition = Extract<TemplateFinding, { does: "defines" }>;

interface Entry {
  /** Without one, it goes by its own. */
  readonly name: string | undefined;
  readonly values: Values;
  readonly line: number;
}

export function definitionsBy(matched: MatchedCall, rule: NonNullable<TemplateRule["defines"]>): Definition[] {
  const { evaluator, call, receiver } = matched;
  // An object's id is the path and the offset of the call that made it.
  const library = receiver?.id.replace(/:\d+$/, "") ?? "";
  const entries = rule.table ? entriesInTables(matched, rule.table) : entriesOfOne(matched, rule);
  return entries.flatMap(({ name, values, line }) => {
    const meant = values.flatMap((value) => behind(evaluator, value));
    return meant.flatMap((value) => {
      const isCallable = value.is === "function" || value.is === "class";
      const symbol = isCallable && (value.symbol ?? (value.routine.name && evaluator.inputs.symbolOf(value.routine)));
      if (!symbol) return [];
      return {
        does: "defines",
        space: rule.space,
        name: name ?? symbol.name,
        symbol: symbol.id,
        // What a wrapper does with a function is not known.
        isGuess: meant.length > 1 || !values.includes(value),
        library,
        line,
        isDecorator: call.decorates !== undefined && !rule.table,
      };
    });
  });
}

/** `money` for `cached(money)`, and `make_filter` for `make_filter(options)` if what that gives has no name. */
function behind(evaluator: Evaluator, value: Value): Values {
  if (!value.madeBy) return [value];
  const { call, context } = value.madeBy;
  const functionsIn = (expression: FlowExpression | undefined): Values =>
    evaluator.values(expression, context).filter(({ is }) => is === "function");
  const wrapped = functionsIn(call.positional[0]);
  if (wrapped.length > 0) return wrapped;
  return value.is === "function" && (value.symbol ?? value.routine.name) ? [value] : functionsIn(call.callee);
}

function entriesOfOne(matched: MatchedCall, rule: NonNullable<TemplateRule["defines"]>): Entry[] {
  const { evaluator, call } = matched;
  const outer = call.scope.flow.calls.find(({ callee }) => callee === call);
  const values = outer ? evaluator.values(outer.positional[0], ROOT) : matched.values(rule.function);
  // In `register.filter(wrap(money))`, the only argument is no name.
  const names = matched.texts(rule.name).filter(({ text }) => !hasHole(text));
  return names.map(({ text }) => ({ name: text || undefined, values, line: (outer ?? call).line }));
}

function entriesInTables(matched: MatchedCall, selector: string): Entry[] {
  const { evaluator, call } = matched;
  const tables = matched
    .values(selector)
    .flatMap((value) => (value.is === "function" ? evaluator.called(value, call, ROOT) : value));
  const written = tables.flatMap((table) =>
    table.is !== "table"
      ? []
      : evaluator.members.namesIn(table).map((name): Entry => {
          const held = table.table.entries.find(([key]) => key === name)?.[1];
          return { name, values: evaluator.members.of(table, name), line: lineOf(held) ?? call.line };
        }),
  );
  return [...written, ...assignedLater(evaluator, tables, matched)];
}

/** `filters["money"] = money`, before `filters` is handed over. */
function assignedLater(evaluator: Evaluator, tables: Values, { call }: MatchedCall): Entry[] {
  const literals = new Set(tables.map((value) => value.is === "table" && value.table));
  return call.scope.flow.assignments
    .filter(({ target: { of } }) => of.is === "name")
    .filter(({ target }) => evaluator.values(target.of, ROOT).some((of) => of.is === "table" && literals.has(of.table)))
    .map(({ target: { name, line }, value }) => ({ name, values: evaluator.values(value, ROOT), line }));
}

const lineOf = (expression: FlowExpression | undefined): number | undefined =>
  expression && "line" in expression ? expression.line : undefined;
