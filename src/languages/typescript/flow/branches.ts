// Reads the conditions of `if`, `?:` and `switch` into a flow.

import { childrenOf, each, type FlowBuilder, field, type NodeReaders } from "../../../syntax/flow/builder.js";
import { combined, equal, not, OPAQUE, startsWith, truthy } from "../../../syntax/flow/conditions.js";
import { type Condition, type FlowExpression, literal, UNKNOWN } from "../../../syntax/flow/flow.js";
import type { Node } from "../../../syntax/tree/tree.js";

/** The text that `/^https?:/` asks a string to start with, as far as it is plain. */
const ANCHORED = /^\/\^\(?([\w:]+)(?![?*|])[^|]*$/;
/** For the cases that are being read, innermost first: the text of what is tested, and its values. */
const openCases = new WeakMap<FlowBuilder, readonly (readonly [subject: string, value: FlowExpression])[]>();

function conditionOf(node: Node | undefined, b: FlowBuilder): Condition {
  const operator = field(node, "operator")?.text ?? "";
  const parts = childrenOf(node);
  if (node?.type === "parenthesized_expression") return conditionOf(parts[0], b);
  if (operator === "!") return not(conditionOf(parts[0], b));
  if (operator === "&&" || operator === "||")
    return combined(
      operator === "&&" ? "all" : "any",
      parts.map((part) => conditionOf(part, b)),
    );
  if (/^[=!]==?$/.test(operator)) {
    const same = equal(b.read(parts[0]), b.read(parts[1]));
    return operator.startsWith("!") ? not(same) : same;
  }
  const value = b.read(node);
  if (value.is !== "call" || value.callee.is !== "member") return truthy(value);
  const { name, of } = value.callee;
  const [argument = UNKNOWN] = value.positional;
  if (name === "startsWith") return startsWith(of, argument);
  const pattern = name === "test" ? field(field(node, "function"), "object") : childrenOf(field(node, "arguments"))[0];
  const [, start] = (/^(test|match)$/.test(name) && pattern?.text.match(ANCHORED)) || [];
  // A string with that start may still fail the rest of the pattern.
  return start ? combined("all", [startsWith(name === "test" ? argument : of, literal(start)), OPAQUE]) : OPAQUE;
}

function leaves(node: Node | undefined): boolean {
  if (node?.type === "statement_block") return leaves(childrenOf(node).at(-1));
  return /^(return|throw|break|continue)_statement$/.test(node?.type ?? "");
}

export const branchReaders: NodeReaders = {
  ...each("if_statement ternary_expression", (node, b) => {
    const taken = field(node, "consequence");
    return b.branches(conditionOf(field(node, "condition"), b), taken, field(node, "alternative"), leaves(taken));
  }),
  switch_statement: (node, b) => {
    const [subject] = childrenOf(field(node, "value"));
    const tested = b.read(subject);
    const outer = openCases.get(b) ?? [];
    const earlier: Condition[] = [];
    /** The labels that lead into the case, its own and those that fall through. */
    let labels: { readonly value: FlowExpression; readonly condition: Condition }[] = [];
    for (const branch of childrenOf(field(node, "body"))) {
      const label = field(branch, "value");
      const body = childrenOf(branch).slice(label ? 1 : 0);
      const value = label ? b.read(label) : tested;
      const condition = label ? equal(tested, value) : not(combined("any", [...earlier]));
      earlier.push(condition);
      labels = [...labels, { value, condition }];
      openCases.set(b, [[subject?.text ?? "", { is: "either", options: labels.map((each) => each.value) }], ...outer]);
      b.under(
        combined(
          "any",
          labels.map((each) => each.condition),
        ),
        branch,
        () => body.map((statement) => b.read(statement)),
      );
      if (leaves(body.at(-1))) labels = [];
    }
    openCases.set(b, outer);
    return undefined;
  },
};

/** Under `switch (event.name) { case "paid": … }`, the argument `event.name` is "paid". */
export const caseValueOf = (argument: Node, b: FlowBuilder): FlowExpression | undefined =>
  openCases.get(b)?.find(([subject]) => subject === argument.text)?.[1];
