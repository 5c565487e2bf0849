// Calls, constructions and attributes, in C#'s flows.
import { childrenOf, type FlowBuilder, field } from "../../../syntax/flow/builder.js";
import { ofType } from "../../../syntax/flow/class-bodies.js";
import {
  type FlowCall,
  type FlowExpression,
  literal,
  type TableLiteral,
  UNKNOWN,
  writesSeenBy,
} from "../../../syntax/flow/flow.js";
import type { Node } from "../../../syntax/tree/tree.js";
import { classNamedBy, nameIn, typeArgumentsOf, typeOf } from "./types.js";

type Entries = TableLiteral["entries"];

const constructions = new WeakSet<FlowExpression>();

export function argumentsOf(list: Node | undefined, b: FlowBuilder): [FlowExpression[], Entries] {
  // `UriKind.Relative` says nothing of the address, and would be taken for a path after a base.
  const given = childrenOf(list).filter(({ text }) => !/^(System\.)?UriKind\./.test(text));
  const read = given.map((argument): Entries[number] => {
    const [first, second] = childrenOf(argument);
    if (second) return [first?.text, readAs(second, undefined, b)];
    return argument.type === "attribute_argument" && first?.type === "assignment_expression"
      ? memberSetBy(first, b)
      : [undefined, b.read(first)];
  });
  return [read.flatMap(([name, value]) => (name ? [] : value)), read.filter(([name]) => name)];
}

function memberSetBy(assignment: Node, b: FlowBuilder): Entries[number] {
  const name = field(assignment, "left")?.text ?? "";
  return [name, readAs(field(assignment, "right"), typeOfMember(name, assignment, b), b)];
}

/** What `new(…)` makes where a dependency's member is given it, as in `BaseAddress = new("http://shop")`. */
export const typeOfMember = (name: string, node: Node, b: FlowBuilder): FlowExpression | undefined =>
  /(Address|Uri)$/.test(name) ? b.name(node, "Uri") : undefined;

/** An expression in a place whose type is known, which `new(…)` then constructs. */
export function readAs(node: Node | undefined, type: FlowExpression | undefined, b: FlowBuilder): FlowExpression {
  return node?.type === "implicit_object_creation_expression" ? construction(node, type ?? UNKNOWN, b) : b.read(node);
}

/** What an initializer sets counts as arguments by name. */
export function construction(node: Node, type: FlowExpression, b: FlowBuilder): FlowExpression {
  const part = (wanted: string): Node | undefined => childrenOf(node).find((child) => child.type === wanted);
  const [positional, named] = argumentsOf(part("argument_list"), b);
  const initializers = childrenOf(part("initializer_expression"));
  if (initializers.some((each) => each.type !== "assignment_expression"))
    return { is: "list", items: initializers.map((item) => b.read(item)) };
  const call = b.call(node, type, positional, [...named, ...initializers.map((each) => memberSetBy(each, b))]);
  constructions.add(call);
  return call;
}

/** After `var request = new HttpRequestMessage()`, `request.Method = x` is as good as an initializer. */
export function addToInitializer(target: FlowExpression, value: FlowExpression): void {
  if (target.is !== "member" || target.of.is !== "name") return;
  for (const write of writesSeenBy(target.of)) {
    const made = write.value.is === "typed" ? write.value.value : write.value;
    if (made.is !== "call" || !constructions.has(made)) continue;
    const before = made.named.entries.findLast(([key]) => key === target.name)?.[1];
    made.named.entries.push([target.name, before ? { is: "either", options: [before, value] } : value]);
  }
}

export function invocation(node: Node, b: FlowBuilder): FlowExpression {
  const [written = node, list] = [field(node, "function"), field(node, "arguments")];
  if (written.type === "identifier" && written.text === "nameof")
    return literal(childrenOf(list)[0]?.text.replace(/.*\./, "") ?? "");
  const name = field(written, "name") ?? written;
  const types = typeArgumentsOf(name).flatMap((each) => typeOf(each, b) ?? []);
  const typeArgument: FlowExpression | undefined = types.length > 1 ? { is: "either", options: types } : types[0];
  const call = b.call(node, b.read(written), ...argumentsOf(list, b), typeArgument);
  return typeArgument && /^Get(Required)?(Keyed)?Service$/.test(nameIn(name).text) ? ofType(typeArgument, call) : call;
}

/** `[Route]` is read as `RouteAttribute`, which is its class. */
export function attributesOf(node: Node, b: FlowBuilder): FlowCall[] {
  return childrenOf(node)
    .filter(({ type }) => type === "attribute_list")
    .flatMap((list) => childrenOf(list).filter(({ type }) => type === "attribute"))
    .map((attribute) => {
      const [name = attribute, list] = childrenOf(attribute);
      const callee = classNamedBy(name, b, (written) => written.replace(/(Attribute)?$/, "Attribute"));
      return b.call(attribute, callee, ...argumentsOf(list, b));
    });
}
