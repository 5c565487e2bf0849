// Reads variables, functions and classes into a flow.

import { childrenOf, type FlowBuilder, field, firstChild } from "../../../syntax/flow/builder.js";
import { type FlowCall, type FlowExpression, literalOf, NOTHING, UNKNOWN } from "../../../syntax/flow/flow.js";
import type { Node } from "../../../syntax/tree/tree.js";

export const FUNCTION = /^(arrow_function|function_expression|generator_function)$/;
/** What these return does what the function that they are given does. */
const KEEPS_FUNCTION = /^(\w+\.)?(useCallback|useMemoizedFn|debounce|throttle|memoize|once|cache)$/;

export const keyOf = (node: Node | undefined, b: FlowBuilder): string =>
  (node?.type === "string" || node?.type === "computed_property_name" ? literalOf(b.read(node)) : node?.text) ?? "";

/** The `Socket` of `({ socket }: { socket: Socket })`. */
function typeOfEntry(pattern: Node, key: Node): Node | undefined {
  const [whole] = childrenOf(field(pattern.parent, "type"));
  const members = whole?.type === "object_type" ? childrenOf(whole) : [];
  return field(
    members.find((member) => field(member, "name")?.text === key.text),
    "type",
  );
}

export function bind(pattern: Node | undefined, value: FlowExpression, b: FlowBuilder, statement?: Node): void {
  const orElse = (node: Node, given: FlowExpression): FlowExpression => ({
    is: "either",
    options: [given, b.read(field(node, "right"))],
    isFallback: true,
  });
  const type = pattern?.type;
  if (!pattern) return;
  if (type === "identifier" || type === "shorthand_property_identifier_pattern")
    b.declare(pattern.text, value, statement, b.scope, pattern);
  else if (type === "assignment_pattern") bind(field(pattern, "left"), orElse(pattern, value), b, statement);
  else if (type === "rest_pattern") bind(childrenOf(pattern)[0], value, b, statement);
  else if (type === "array_pattern")
    for (const [index, item] of childrenOf(pattern).entries())
      bind(item, { is: "item", of: value, index }, b, statement);
  else if (type === "object_pattern") {
    for (const entry of childrenOf(pattern)) {
      const key = field(entry, "key") ?? field(entry, "left") ?? entry;
      const member = entry.type === "rest_pattern" ? value : b.typed(typeOfEntry(pattern, key), b.member(value, key));
      const given = entry.type === "object_assignment_pattern" ? orElse(entry, member) : member;
      bind(field(entry, "value") ?? key, given, b, statement);
    }
  }
}

const decoratorsOf = (node: Node, b: FlowBuilder): FlowCall[] =>
  node
    .childrenForFieldName("decorator")
    .flatMap((child) => (child ? b.decorator(child, firstChild(child, b) ?? UNKNOWN) : []));

export function routine(
  node: Node,
  b: FlowBuilder,
  name = field(node, "name"),
  isMethod = node.type === "method_definition",
  item?: FlowExpression,
): FlowExpression {
  const { shape } = b;
  return b.routine(
    node,
    name,
    (routine) => {
      const lone = field(node, "parameter");
      const first = lone ?? field(childrenOf(field(node, "parameters"))[0], "pattern");
      routine.takesError = /^_?err(or)?\d*$/.test(first?.text ?? "");
      if (lone) b.declare(lone.text, item ?? b.parameter(0, lone.text));
      for (const [index, parameter] of childrenOf(field(node, "parameters")).entries()) {
        const pattern = field(parameter, "pattern");
        const fallback = field(parameter, "value");
        const gathers = pattern?.type === "rest_pattern" ? "positional" : undefined;
        const given = b.parameter(index, pattern?.type === "identifier" ? pattern.text : "", {
          fallback: fallback ? b.read(fallback) : parameter.type === "optional_parameter" ? NOTHING : undefined,
          gathers,
        });
        // What a decorator injects comes before what the type says.
        const options = [...decoratorsOf(parameter, b), b.typed(field(parameter, "type"), given)];
        const value: FlowExpression =
          options.length > 1 ? { is: "either", options, isFallback: true } : (options[0] ?? given);
        bind(pattern, index === 0 && item ? b.typed(field(parameter, "type"), item) : value, b);
        if (
          shape &&
          pattern &&
          name?.text === "constructor" &&
          /\b(private|protected|public|readonly)\s/.test(parameter.text)
        )
          b.addMember(shape, pattern.text, value);
      }
      const body = field(node, "body");
      if (body?.type === "statement_block") routine.blockAt = body.startIndex;
      if (body?.type === "statement_block") b.readAll(body);
      else b.returns(b.read(body));
      b.returnsType(field(node, "return_type"));
      return undefined;
    },
    isMethod,
  );
}

/** A function goes by the name of what holds it. */
export function heldValue(
  value: Node | undefined,
  name: Node | undefined,
  b: FlowBuilder,
  isMethod = false,
): FlowExpression {
  const isKept = value?.type === "call_expression" && KEEPS_FUNCTION.test(field(value, "function")?.text ?? "");
  const held = isKept ? childrenOf(field(value, "arguments"))[0] : value;
  return held && FUNCTION.test(held.type) ? routine(held, b, name, isMethod) : b.read(value);
}

export function shape(node: Node, b: FlowBuilder): FlowExpression {
  const heritage = childrenOf(childrenOf(node).find(({ type }) => type === "class_heritage"));
  const bases = heritage.flatMap((clause) =>
    field(clause, "value") ? b.read(field(clause, "value")) : b.readAll(clause),
  );
  const made = b.class(node, field(node, "name"), bases, (own) => {
    let decorators: FlowCall[] = [];
    for (const member of childrenOf(field(node, "body"))) {
      if (member.type === "method_signature" || field(member, "name")?.previousSibling?.type === "set") continue;
      const name = field(member, "name");
      if (member.type === "decorator") decorators.push(b.decorator(member, firstChild(member, b) ?? UNKNOWN));
      else if (name) {
        const isMethod = member.type === "method_definition";
        const value = isMethod ? routine(member, b) : heldValue(field(member, "value"), name, b, true);
        b.decorate(value, [...decorators, ...decoratorsOf(member, b)]);
        decorators = [];
        if (value.is === "routine" && name.text === "constructor") own.initializer = value;
        // A field that starts empty is filled later, often by a template or a framework.
        const isBlank = literalOf(value) === "" && !/^[^=]*\breadonly /.test(member.text);
        const isGetter = isMethod && name.previousSibling?.type === "get";
        b.field(name, isGetter ? b.call(member, value, []) : b.typed(field(member, "type"), isBlank ? UNKNOWN : value));
      }
    }
  });
  b.decorate(made, [...(node.parent ? decoratorsOf(node.parent, b) : []), ...decoratorsOf(node, b)]);
  return made;
}

export function declared(node: Node, value: FlowExpression, b: FlowBuilder): FlowExpression {
  const name = field(node, "name");
  if (name) b.declare(name.text, value);
  return value;
}
