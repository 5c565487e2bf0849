// Under `switch (event.name) { case "paid": … }`, `event.name` is "paid".
import type { Node } from "web-tree-sitter";
import { childrenOf, type FlowBuilder, field } from "../../syntax/flow/builder.js";
import type { FlowExpression } from "../../syntax/flow/flow.js";

const LEAVES = /^(break|continue|return|throw)_statement$/;
/** For the cases that are being read, innermost first: the text of what is tested, and its values. */
const openCases = new WeakMap<FlowBuilder, readonly (readonly [subject: string, value: FlowExpression])[]>();

const leaves = (statement: Node | undefined): boolean =>
  statement?.type === "statement_block" ? leaves(childrenOf(statement).at(-1)) : LEAVES.test(statement?.type ?? "");

export function readSwitch(node: Node, b: FlowBuilder): undefined {
  const [subject] = childrenOf(field(node, "value"));
  const tested = b.read(subject);
  const outer = openCases.get(b) ?? [];
  let options: FlowExpression[] = [];
  for (const branch of childrenOf(field(node, "body"))) {
    const value = field(branch, "value");
    options = [...options, value ? b.read(value) : tested];
    const statements = childrenOf(branch).slice(value ? 1 : 0);
    openCases.set(b, [[subject?.text ?? "", { is: "either", options }], ...outer]);
    b.inBlock(branch, true, () => statements.map((statement) => b.read(statement)));
    if (leaves(statements.at(-1))) options = [];
  }
  openCases.set(b, outer);
}

/** The values that an argument has in the case around it, if it is what a `switch` tests. */
export const caseValueOf = (argument: Node, b: FlowBuilder): FlowExpression | undefined =>
  openCases.get(b)?.find(([subject]) => subject === argument.text)?.[1];
