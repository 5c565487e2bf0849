// Java's classes, methods, fields and annotations, as a flow.
import { childrenOf, each, type FlowBuilder, field, type NodeReaders } from "../../../syntax/flow/builder.js";
import { declareField, ofType, readClass } from "../../../syntax/flow/class-bodies.js";
import { type FlowCall, type FlowExpression, type Routine, UNKNOWN } from "../../../syntax/flow/flow.js";
import type { Node } from "../../../syntax/tree/tree.js";

const KINDS: Readonly<Record<string, string>> = {
  interface_declaration: "interface",
  annotation_type_declaration: "annotation",
};

const modifiersNodeOf = (node: Node): Node | undefined => childrenOf(node).find(({ type }) => type === "modifiers");

const modifiersOf = (node: Node): string[] =>
  modifiersNodeOf(node)?.children.flatMap(({ isNamed, type }) => (isNamed ? [] : type)) ?? [];

/** Nothing for a type that no framework's object has. */
export function typeOf(node: Node | undefined, b: FlowBuilder): FlowExpression | undefined {
  const type = node && !/^(var|String|Object)$/.test(node.text) ? b.read(node) : UNKNOWN;
  return type === UNKNOWN ? undefined : type;
}

/** A lone argument also goes by its name, which is `value`. */
function annotationsOf(node: Node, b: FlowBuilder): FlowCall[] {
  return childrenOf(modifiersNodeOf(node)).map((annotation) => {
    const entries = childrenOf(field(annotation, "arguments")).map((argument): [string, FlowExpression] =>
      argument.type === "element_value_pair"
        ? [field(argument, "key")?.text ?? "", b.read(field(argument, "value"))]
        : ["value", b.read(argument)],
    );
    const positional = entries.flatMap(([key, value]) => (key === "value" ? value : []));
    return b.call(annotation, writtenType(field(annotation, "name") ?? annotation, b), positional, entries);
  });
}

function writtenType(node: Node, b: FlowBuilder): FlowExpression {
  const scope = field(node, "scope");
  return scope ? b.member(writtenType(scope, b), field(node, "name") ?? node) : { ...b.name(node), isType: true };
}

/** An annotation may say what a field or a parameter is filled with, as `@Value("${url}")` does. */
function filled(node: Node, value: FlowExpression, b: FlowBuilder): FlowExpression {
  const fillers = annotationsOf(node, b).filter(({ positional }) => positional.length > 0);
  return fillers.length > 0 ? { is: "either", options: [...fillers, value], isFallback: true } : value;
}

/** Declares the parameters in a list, or a lambda's only one. */
function readParameters(list: Node | undefined, b: FlowBuilder): [name: Node, value: FlowExpression][] {
  const nodes = list?.type === "identifier" ? [list] : childrenOf(list);
  return nodes.map((node, index) => {
    const isRest = node.type === "spread_parameter";
    const name = field(isRest ? childrenOf(node).at(-1) : node, "name") ?? node;
    const parameter = b.parameter(index, name.text, { gathers: isRest ? "positional" : undefined });
    const value = ofType(typeOf(field(node, "type"), b), filled(node, parameter, b));
    b.declare(name.text, value);
    return [name, value];
  });
}

function method(node: Node, b: FlowBuilder): Routine {
  const { shape } = b;
  const [name = node, body] = [field(node, "name"), field(node, "body")];
  const modifiers = [...modifiersOf(node), ...(body ? [] : ["abstract"])];
  const read = (routine: Routine): FlowExpression => {
    routine.modifiers = modifiers;
    readParameters(field(node, "parameters"), b);
    b.read(body);
    const type = typeOf(field(node, "type"), b);
    if (type) routine.returns.push(ofType(type, { is: "either", options: routine.returns.splice(0) }));
    // An annotation's element may have a default.
    return b.read(field(node, "value"));
  };
  const made = b.routine(node, name, read, !modifiers.includes("static"));
  b.decorate(made, annotationsOf(node, b));
  if (node.type !== "constructor_declaration") b.field(name, made);
  // Of several constructors, the others usually call the longest.
  else if (shape && made.parameters.length >= (shape.initializer?.parameters.length ?? 0)) shape.initializer = made;
  return made;
}

function membersIn(body: Node | undefined): [name: string, isStatic: boolean][] {
  return childrenOf(body).flatMap((member): [string, boolean][] => {
    if (member.type === "enum_body_declarations") return membersIn(member);
    if (!/^((field|constant|method)_declaration|enum_constant)$/.test(member.type)) return [];
    const isStatic = /constant/.test(member.type) || modifiersOf(member).includes("static");
    const declarators = member.childrenForFieldName("declarator");
    return (declarators.length > 0 ? declarators : [member]).map((each) => [field(each, "name")?.text ?? "", isStatic]);
  });
}

/** A class of any kind. One without a name is given its base. */
export function classOf(node: Node, body: Node | undefined, bases: FlowExpression[], b: FlowBuilder): FlowExpression {
  const components = field(node, "parameters");
  const members = new Map([
    ...childrenOf(components).map((each) => [field(each, "name")?.text ?? "", false] as const),
    ...membersIn(body),
  ]);
  const modifiers = [...modifiersOf(node), KINDS[node.type] ?? "class"];
  const made = readClass(b, node, { name: field(node, "name"), bases, modifiers, members }, () => {
    const { shape } = b;
    const readComponents = (): undefined => {
      for (const [name, value] of readParameters(components, b)) declareField(b, name, undefined, [value]);
    };
    const initializer = components && b.routine(components, undefined, readComponents, true);
    b.readAll(body);
    if (shape && initializer) shape.initializer = initializer;
  });
  b.decorate(made, annotationsOf(node, b));
  return made;
}

export const declarations: NodeReaders = {
  ...each("method_declaration constructor_declaration annotation_type_element_declaration", method),
  ...each(
    "class_declaration interface_declaration record_declaration enum_declaration annotation_type_declaration",
    (node, b) => {
      const bases = childrenOf(node).flatMap((clause) => {
        if (clause.type === "superclass") return b.readAll(clause);
        return /^(super|extends)_interfaces$/.test(clause.type) ? b.readAll(childrenOf(clause)[0]) : [];
      });
      return classOf(node, field(node, "body"), bases, b);
    },
  ),
  ...each("field_declaration constant_declaration", (node, b) => {
    const type = typeOf(field(node, "type"), b);
    for (const declarator of node.childrenForFieldName("declarator")) {
      const value = filled(node, b.read(field(declarator, "value")), b);
      declareField(b, field(declarator, "name") ?? declarator, type, [value]);
    }
    return undefined;
  }),
  enum_constant: (node, b) =>
    void declareField(b, field(node, "name") ?? node, undefined, [
      b.call(node, b.self, b.readAll(field(node, "arguments"))),
    ]),
  lambda_expression: (node, b) =>
    b.routine(node, undefined, () => {
      readParameters(field(node, "parameters"), b);
      return b.read(field(node, "body"));
    }),
  import_declaration: (node, b) => {
    const [path, asterisk] = childrenOf(node);
    if (asterisk) b.flow.wildcards.push(path?.text ?? "");
    else b.declare(field(path, "name")?.text ?? "", b.imported(path?.text ?? ""));
    return undefined;
  },
};
