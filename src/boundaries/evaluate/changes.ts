// What a function does to a table, a list or a URL between making it and using it.
import { type Change, type Name, writesSeenBy } from "../../syntax/flow/flow.js";
import { truthOf } from "./conditions.js";
import type { Evaluation } from "./evaluation.js";
import { type CallContext, standingFor, type Value, type Values } from "./values.js";

const MAX_VARIANTS = 8;

/** A change in a branch that cannot be decided gives the value both with it and without. */
export function afterChanges(evaluator: Evaluation, name: Name, values: Values, context: CallContext): Values {
  const changes = name.scope.routine?.changes;
  if (!evaluator.isThorough || !changes?.length) return values;
  const own = changes.filter(({ variable, at }) => variable.name === name.name && at <= name.at);
  const writes = own.length > 0 ? writesSeenBy(name) : [];
  let results = values;
  for (const change of own.filter(({ variable }) => writesSeenBy(variable).some((write) => writes.includes(write)))) {
    const parts = change.guards.filter((guard) => !writes.some(({ guards }) => guards.includes(guard)));
    const isMade = parts.length === 0 || truthOf(evaluator, { is: "all", parts }, context);
    if (isMade === false) continue;
    const changed = results.flatMap((value) => applied(evaluator, change, value, context));
    // Only the members that say where a request goes are worth keeping variants for.
    const matters = /^(method|type|url|path(name)?|href|base\w*)?$/i.test(change.key ?? "");
    results = isMade || !matters || results.length >= MAX_VARIANTS ? changed : [...new Set([...results, ...changed])];
  }
  return results;
}

function applied(
  evaluator: Evaluation,
  { key, value: expression }: Change,
  value: Value,
  context: CallContext,
): Values {
  if (key === undefined)
    return [value.is === "list" ? { is: "list", items: [...value.items, { expression, context }] } : value];
  if (value.is === "text" || (value.is === "unknown" && /^(pathname|href)$/.test(key)))
    return evaluator.language.sameMembers?.test(key) && key !== "value"
      ? evaluator.values(expression, context)
      : [value];
  if (value.is !== "table") return [value];
  const before = standingFor(value, context);
  return [
    {
      is: "table",
      table: {
        is: "table",
        entries: [
          [undefined, before.expression],
          [key, expression],
        ],
      },
      context: before.context,
    },
  ];
}
