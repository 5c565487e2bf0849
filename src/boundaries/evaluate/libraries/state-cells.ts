// What a UI library keeps for a component: its state, its refs and its contexts. Each holds whatever is put into it.
import { getOrCreate } from "../../../model/collections.js";
import { meaningOf } from "../../../syntax/flow/conditions.js";
import { type FlowCall, type FlowExpression, UNKNOWN, writesSeenBy } from "../../../syntax/flow/flow.js";
import type { CallContext, Values } from "../values.js";

const holds = (variable: FlowExpression, isWanted: (value: FlowExpression) => boolean): boolean =>
  variable.is === "name" &&
  writesSeenBy(variable).some(({ value }) => isWanted(value.is === "typed" ? value.value : value));

/** The first value of a cell and the later ones. Where those are unknown, `useRef<Socket>()` holds some `Socket`. */
function contentOf(
  { positional: [first = UNKNOWN], typeArgument: type }: FlowCall,
  later: readonly FlowExpression[],
): FlowExpression {
  const value: FlowExpression = { is: "either", options: [...later, first] };
  return type ? { is: "typed", type, value } : value;
}

const givenToCells = new WeakMap<FlowCall, readonly FlowExpression[]>();

/** The first arguments of the calls that set a cell. */
function givenTo(cell: FlowCall, isSetting: (call: FlowCall) => boolean): readonly FlowExpression[] {
  return getOrCreate(givenToCells, cell, () =>
    cell.scope.flow.calls.filter(isSetting).flatMap(({ positional }) => positional.slice(0, 1)),
  );
}

/** The content of a cell that is written to through one of its members, as in `ref.current = x`. */
export function contentThrough(member: string, cell: FlowCall): FlowExpression {
  const writes = cell.scope.flow.assignments.filter(
    ({ target }) => target.name === member && holds(target.of, (value) => value === cell),
  );
  return contentOf(
    cell,
    writes.map(({ value }) => value),
  );
}

/** The pair of `const [value, setValue] = useState(first)`. */
export function statePair(cell: FlowCall, context: CallContext): Values {
  const isSetter = (value: FlowExpression): boolean => value.is === "item" && value.of === cell && value.index === 1;
  const given = givenTo(cell, ({ callee, positional }) => positional[0]?.is !== "routine" && holds(callee, isSetter));
  // `useState(() => connect())` begins with what the function gives.
  const positional = cell.positional.map((first) =>
    first.is === "routine" ? { ...cell, callee: first, positional: [] } : first,
  );
  return [
    {
      is: "list",
      items: [contentOf({ ...cell, positional }, given), UNKNOWN].map((expression) => ({ expression, context })),
    },
  ];
}

/** The content of a field that is written to with `this.field.set(x)`. */
export function contentOfSignal(cell: FlowCall): FlowExpression {
  const isCell = (field: FlowExpression): boolean =>
    field.is === "member" &&
    field.of.is === "self" &&
    field.of.type.is === "shape" &&
    (field.of.type.members.get(field.name) ?? []).some((held) => meaningOf(held) === cell);
  const given = givenTo(cell, ({ callee }) => callee.is === "member" && callee.name === "set" && isCell(callee.of));
  return contentOf(cell, given);
}
