import type { Node } from "../../syntax/tree/tree.js";
import {
  ancestorOf,
  argumentReader,
  type Block,
  type Call,
  type Conversion,
  type Definition,
  extentOf,
  field,
  hasChild,
  lastNameIn,
  lineOf,
  NO_NAMES,
  type Parameter,
  partsOf,
  type SignatureReader,
} from "../signatures.js";

const FUNCTIONS = /^(function_declaration|method_declaration|func_literal)$/;
const argumentOf = argumentReader({
  string: /string_literal$/,
  number: /^(int|float)_literal$/,
  boolean: /^(true|false)$/,
});

/** One declaration can name several, as `a, b int` does. */
function parametersIn(list: Node | undefined): Parameter[] {
  if (list && list.type !== "parameter_list")
    return [{ name: "", isRequired: true, passedBy: "position", type: list.text }];
  return partsOf(list).flatMap((each) => {
    const [names, type] = [each.childrenForFieldName("name").map(({ text }) => text), field(each, "type")?.text];
    const isRest = each.type.startsWith("variadic");
    return (names.length > 0 ? names : [type ?? ""]).map(
      (name): Parameter => ({ name, isRequired: !isRest, passedBy: "position", isRest, type }),
    );
  });
}

function functionAt(
  node: Node,
  owner = lastNameIn(parametersIn(field(node, "receiver"))[0]?.type),
): Definition | undefined {
  const [name, results] = [field(node, "name"), parametersIn(field(node, "result"))];
  if (!name) return undefined;
  return {
    name: name.text,
    owner,
    line: lineOf(name),
    parameters: parametersIn(field(node, "parameters")),
    takesReceiver: owner !== "",
    results: results.length,
    resultType: results[0]?.type,
    isAbstract: node.type === "method_elem",
  };
}

function typeAt(node: Node): Block {
  const [name, type] = [field(node, "name")?.text ?? "", field(node, "type")];
  const entries = type?.type === "struct_type" ? partsOf(type.parts[0]) : partsOf(type);
  const isWrittenOut = /^(struct|interface)_type$/.test(type?.type ?? "");
  const embedded = isWrittenOut ? entries.filter((each) => !field(each, "name")) : [];
  return {
    name,
    ...extentOf(node, isWrittenOut ? type : undefined),
    bases: embedded.map((each) => lastNameIn((field(each, "type") ?? each).text)),
    isAbstract: type?.type === "interface_type",
    isOpen: node.type === "type_alias",
    members: entries.flatMap((each) => (each.type === "method_elem" && functionAt(each, name)) || []),
  };
}

function calleeOf(call: Node): Node | undefined {
  const callee = field(call, "function");
  const name = field(callee, "field") ?? callee;
  return name?.type.endsWith("identifier") ? name : undefined;
}

/** In `cart, err := load()`, two. */
function resultsTakenFrom(call: Node): number | undefined {
  const { parent } = call;
  const isOneOfSeveral = /^(expression|argument)_list$/.test(parent?.type ?? "") && partsOf(parent).length > 1;
  if (isOneOfSeveral || /^((binary|unary|selector)_expression|literal_element)$/.test(parent?.type ?? "")) return 1;
  const statement = parent?.type === "expression_list" ? parent.parent : undefined;
  if (statement?.type === "return_statement") return parametersIn(field(ancestorOf(call, FUNCTIONS), "result")).length;
  const isAssigned = /^(short_var_declaration|assignment_statement)$/.test(statement?.type ?? "");
  return isAssigned ? partsOf(field(statement, "left")).length : undefined;
}

function callAt(node: Node): Call | undefined {
  const [name, list] = [calleeOf(node), field(node, "arguments")];
  const given = partsOf(list);
  if (!name || hasChild(list, "variadic_argument")) return undefined;
  const receiver = field(field(node, "function"), "operand")?.text;
  return {
    name: name.text,
    line: lineOf(name),
    receiver: receiver && (receiver.match(/^\(\*([\w.]+)\)$|\w+$/)?.[0].match(/(\w+)\)?$/)?.[1] ?? "()"),
    positional: given.map(argumentOf),
    named: NO_NAMES,
    results: resultsTakenFrom(node),
    spreadsResultsOf:
      given.length === 1 && given[0]?.type === "call_expression" ? (calleeOf(given[0])?.text ?? "") : undefined,
  };
}

/** What is known of an expression's type: `&Cart{}`, `new(Cart)`, `(*Cart)(nil)`, `NewCart()`, or a local that holds one. */
function typeOfValue(node: Node | undefined, followsLocals = true): Conversion["value"] | undefined {
  if (node?.type === "unary_expression") return typeOfValue(field(node, "operand"), followsLocals);
  if (node?.type === "composite_literal") return { type: lastNameIn(field(node, "type")?.text) };
  const made = node?.text.match(/^(?:new\(|\(\*)([\w.]+)\)(?:\(nil\))?$/)?.[1];
  if (made) return { type: lastNameIn(made) };
  const callee = node?.type === "call_expression" ? calleeOf(node) : undefined;
  if (callee) return { resultOf: callee.text };
  if (node?.type !== "identifier" || !followsLocals) return undefined;
  const declaration = declarationOf(node);
  const type = field(declaration, "type");
  if (type) return /^\*?[\w.]+$/.test(type.text) ? { type: lastNameIn(type.text) } : undefined;
  return typeOfValue(partsOf(field(declaration, "right"))[0], false);
}

/** That of a local, a parameter or a receiver. */
function declarationOf(name: Node): Node | undefined {
  const around = ancestorOf(name, FUNCTIONS);
  return ["parameter_declaration", "var_spec", "short_var_declaration"]
    .flatMap((type) => around?.descendantsOfType(type) ?? [])
    .filter((each) => (field(each, "name") ?? partsOf(field(each, "left"))[0])?.text === name.text)
    .sort((a, b) => a.id - b.id)
    .findLast(({ endIndex }) => endIndex < name.startIndex);
}

function assignmentAt(node: Node): Conversion[] {
  const [[target], [value]] = [partsOf(field(node, "left")), partsOf(field(node, "right"))];
  const type = target?.type === "identifier" ? field(declarationOf(target), "type") : undefined;
  return conversion(value, type ? { type: lastNameIn(type.text) } : { field: field(target, "field")?.text ?? "" });
}

function conversion(node: Node | undefined, into: Conversion["into"]): Conversion[] {
  const value = typeOfValue(node);
  return node && value ? [{ line: lineOf(node), value, into }] : [];
}

export const signatureReader: SignatureReader = {
  grammars: ["go"],
  definitions: { function_declaration: (node) => functionAt(node), method_declaration: (node) => functionAt(node) },
  blocks: { type_spec: typeAt, type_alias: typeAt },
  calls: { call_expression: callAt },
  conversions: {
    var_spec: (node) => conversion(partsOf(field(node, "value"))[0], { type: lastNameIn(field(node, "type")?.text) }),
    return_statement: (node) => {
      const [result] = parametersIn(field(ancestorOf(node, FUNCTIONS), "result"));
      return conversion(partsOf(node.parts[0])[0], { type: lastNameIn(result?.type) });
    },
    call_expression: (node) =>
      partsOf(field(node, "arguments")).flatMap((each, at) =>
        conversion(each, { call: calleeOf(node)?.text ?? "", at }),
      ),
    keyed_element: ({ parts: [key, value] }) => conversion(value?.parts[0], { field: key?.text ?? "" }),
    assignment_statement: assignmentAt,
    composite_literal: (node) => {
      const type = lastNameIn(field(field(node, "type"), "element")?.text ?? field(field(node, "type"), "value")?.text);
      return partsOf(field(node, "body")).flatMap((each) =>
        conversion((field(each, "value") ?? each).parts[0], { type }),
      );
    },
  },
  literalTypes: { string: /^string$/, number: /^(u?int\d*|float\d+|byte|rune)$/, boolean: /^bool$/ },
  overrides: "the same",
  builtIns: /^(min|max|clear|any|comparable|new|copy|close|delete|len|cap|print|println)$/,
};
