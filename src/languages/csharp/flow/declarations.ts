// C#'s classes, methods, fields and properties, as a flow.
import { childrenOf, each, type FlowBuilder, field, type NodeReaders } from "../../../syntax/flow/builder.js";
import { declareField, ofType, readClass } from "../../../syntax/flow/class-bodies.js";
import type { FlowExpression, Routine } from "../../../syntax/flow/flow.js";
import type { Node } from "../../../syntax/tree/tree.js";
import { argumentsOf, attributesOf, readAs } from "./calls.js";
import { classNamedBy, typeOf } from "./types.js";

const partsOf = (node: Node | undefined, wanted: string): Node[] =>
  childrenOf(node).filter(({ type }) => type === wanted);

const modifiersOf = (node: Node | undefined): string[] => partsOf(node, "modifier").map(({ text }) => text);

/** What follows the `=` of a variable or a parameter. */
const initialValueOf = (node: Node): Node | undefined =>
  node.children.some(({ type }) => type === "=") ? childrenOf(node).at(-1) : undefined;

/** The parameters in a list, or a lambda's only one. The grammar gives a `params` array no node but its name. */
function parametersIn(list: Node | undefined): Node[] {
  if (list?.type === "implicit_parameter") return [list];
  return [...partsOf(list, "parameter"), ...(list?.childrenForFieldName("name") ?? [])];
}

const nameOf = (node: Node): Node => field(node, "name") ?? node;

function readParameters(list: Node | undefined, b: FlowBuilder): [name: Node, value: FlowExpression][] {
  return parametersIn(list).map((node, index) => {
    const [name, fallback] = [nameOf(node), initialValueOf(node)];
    const gathers = node.type === "identifier" ? "positional" : undefined;
    const parameter = b.parameter(index, name.text, { fallback: fallback && b.read(fallback), gathers });
    const value = ofType(typeOf(field(node, "type"), b), parameter);
    b.declare(name.text, value);
    return [name, value];
  });
}

/** A method, a constructor or a local function. */
function routineOf(node: Node, b: FlowBuilder, isMethod: boolean): Routine {
  const { shape } = b;
  const [list, body] = [field(node, "parameters"), field(node, "body")];
  const read = (routine: Routine): undefined => {
    routine.modifiers = [...modifiersOf(node), ...(body ? [] : ["abstract"])];
    if (modifiersOf(parametersIn(list)[0]).includes("this")) routine.extensionIn = shape?.name;
    readParameters(list, b);
    const [chained] = partsOf(node, "constructor_initializer");
    if (chained && /^:\s*base\b/.test(chained.text))
      b.superCall(b.call(chained, b.super(), ...argumentsOf(childrenOf(chained)[0], b)));
    const type = typeOf(field(node, "returns") ?? field(node, "type"), b);
    if (body?.type === "arrow_expression_clause") b.returns(readAs(childrenOf(body)[0], type, b));
    else b.read(body);
    if (type) routine.returns.push(ofType(type, { is: "either", options: routine.returns.splice(0) }));
  };
  const made = b.routine(node, nameOf(node), read, isMethod && !modifiersOf(node).includes("static"));
  b.decorate(made, attributesOf(node, b));
  return made;
}

function membersIn(body: Node | undefined): [name: string, isStatic: boolean][] {
  return childrenOf(body).flatMap((member): [string, boolean][] => {
    if (!/^(field|property|method)_declaration$/.test(member.type)) return [];
    const isStatic = modifiersOf(member).some((word) => word === "static" || word === "const");
    const declarators = partsOf(partsOf(member, "variable_declaration")[0], "variable_declarator");
    return (declarators.length > 0 ? declarators : [member]).map((each) => [nameOf(each).text, isStatic]);
  });
}

/** The parameters of a primary constructor are read as fields. */
function classOf(node: Node, b: FlowBuilder): FlowExpression {
  const [[primary], [baseList], body] = [
    partsOf(node, "parameter_list"),
    partsOf(node, "base_list"),
    field(node, "body"),
  ];
  const bases = childrenOf(baseList)
    .filter(({ type }) => type !== "argument_list")
    .map((base) => classNamedBy(field(base, "type") ?? base, b));
  const members = new Map([
    ...parametersIn(primary).map((each) => [nameOf(each).text, false] as const),
    ...membersIn(body),
  ]);
  const modifiers = [...modifiersOf(node), node.type === "interface_declaration" ? "interface" : "class"];
  const readPrimary = (): undefined => {
    for (const [name, value] of readParameters(primary, b)) declareField(b, name, undefined, [value]);
    const [given] = baseList?.descendantsOfType("argument_list") ?? [];
    if (given) b.superCall(b.call(given, b.super(), ...argumentsOf(given, b)));
  };
  const made = readClass(b, node, { name: field(node, "name"), bases, modifiers, members }, () => {
    const { shape } = b;
    const initializer = primary && b.routine(primary, undefined, readPrimary, true);
    b.readAll(body);
    if (shape && initializer) shape.initializer = initializer;
  });
  b.decorate(made, attributesOf(node, b));
  return made;
}

/** Calls `declare` for each variable of a declaration. */
function readVariables(
  declaration: Node | undefined,
  b: FlowBuilder,
  declare: (declarator: Node, type: FlowExpression | undefined, value: FlowExpression) => void,
): undefined {
  const type = typeOf(field(declaration, "type"), b);
  for (const each of partsOf(declaration, "variable_declarator"))
    declare(each, type, readAs(initialValueOf(each), type, b));
}

function property(node: Node, b: FlowBuilder): undefined {
  const [type, given] = [typeOf(field(node, "type"), b), field(node, "value")];
  const results = childrenOf(field(node, "accessors")).flatMap((accessor) => {
    const body = field(accessor, "body");
    const { returns } = b.routine(accessor, undefined, () => b.read(body));
    return field(accessor, "name")?.text === "get" ? returns : [];
  });
  const value = readAs(given?.type === "arrow_expression_clause" ? childrenOf(given)[0] : given, type, b);
  declareField(b, nameOf(node), type, [...results, value]);
}

export const declarations: NodeReaders = {
  ...each("class_declaration record_declaration struct_declaration interface_declaration", classOf),
  ...each("lambda_expression anonymous_method_expression", (node, b) =>
    b.routine(node, undefined, () => {
      readParameters(field(node, "parameters"), b);
      return b.read(childrenOf(node).at(-1));
    }),
  ),
  method_declaration: (node, b) => void b.field(nameOf(node), routineOf(node, b, true)),
  local_function_statement: (node, b) => void b.declare(nameOf(node).text, routineOf(node, b, false)),
  constructor_declaration: (node, b) => {
    const { shape } = b;
    const made = routineOf(node, b, true);
    // Of several constructors, the others usually call the longest.
    if (shape && made.parameters.length >= (shape.initializer?.parameters.length ?? 0)) shape.initializer = made;
    return undefined;
  },
  property_declaration: property,
  field_declaration: (node, b) =>
    readVariables(partsOf(node, "variable_declaration")[0], b, (declarator, type, value) =>
      declareField(b, nameOf(declarator), type, [value]),
    ),
  variable_declaration: (node, b) =>
    readVariables(node, b, (declarator, type, value) =>
      b.declare(nameOf(declarator).text, ofType(type, value), declarator),
    ),
  using_directive: (node, b) => {
    const [alias, target = node] = [field(node, "name"), childrenOf(node).at(-1)];
    if (alias) b.declare(alias.text, classNamedBy(target, b));
    else if (node.children.some(({ type }) => type === "static")) b.flow.wildcards.push(target.text);
    return undefined;
  },
};
