import type { Node } from "../../syntax/tree/tree.js";
import {
  type Access,
  accessOf,
  argumentReader,
  type Block,
  type Call,
  type Definition,
  extentOf,
  field,
  lastNameIn,
  lineOf,
  NO_NAMES,
  type Parameter,
  partsOf,
  type SignatureReader,
} from "../signatures.js";

const COPIED: Parameter = { name: "other", isRequired: true, passedBy: "position" };

const argumentOf = argumentReader({
  string: /^string_literal$/,
  number: /^number_literal$/,
  boolean: /^(true|false)$/,
});

/** The declarator that has the parameters, past any `*` and `&` of the result. */
function functionDeclaratorOf(node: Node | undefined): Node | undefined {
  const inner = node?.type === "reference_declarator" ? node.parts[0] : field(node, "declarator");
  return !inner || inner.type === "function_declarator" ? inner : functionDeclaratorOf(inner);
}

/** Nothing where a macro may stand for several of them. */
function parametersIn(list: Node | undefined): Parameter[] | undefined {
  const written = list?.children.filter(({ type, isNamed, isExtra }) => (isNamed && !isExtra) || type === "...") ?? [];
  if (list?.text.replace(/\s/g, "") === "(void)") return [];
  if (written.some(({ text, type }) => /^[A-Z_]{4,}\b(\(|$)/.test(text) || type.startsWith("preproc")))
    return undefined;
  return written.map((each) => {
    const [isRest, declarator] = [/^(\.\.\.|variadic)/.test(each.type), field(each, "declarator")];
    const type = declarator?.type === "identifier" ? field(each, "type")?.text : undefined;
    const isRequired = !isRest && each.type === "parameter_declaration";
    return { name: lastNameIn((declarator ?? each).text), isRequired, isRest, passedBy: "position", type };
  });
}

function functionAt(node: Node, inType = ""): Definition | undefined {
  const declarator = functionDeclaratorOf(node);
  const written = field(declarator, "declarator");
  if (!written || !/identifier$/.test(written.type) || /operator|~/.test(written.text)) return undefined;
  const [name = "", scope] = written.text
    .split("::")
    .map((part) => lastNameIn(part.trim()))
    .reverse();
  const owner = scope ?? inType;
  return {
    name,
    owner,
    line: written.endPosition.row + 1,
    parameters: parametersIn(field(declarator, "parameters")),
    isAbstract: /^virtual\b.*=\s*0\s*;$/s.test(node.text),
    isOverride: partsOf(declarator).some(({ type, text }) => type === "virtual_specifier" && text === "override"),
    isConstructor: name === owner,
    isPrototype: node.type !== "function_definition" && !field(node, "default_value"),
  };
}

const isInType = ({ parent }: Node): boolean =>
  (parent?.type === "template_declaration" ? parent.parent : parent)?.type === "field_declaration_list";
const freeFunctionAt = (node: Node): Definition | undefined => (isInType(node) ? undefined : functionAt(node));

function typeAt(node: Node): Block | undefined {
  const [name, body] = [lastNameIn(field(node, "name")?.text), field(node, "body")];
  if (!body) return undefined;
  const entries = body.parts.map((each) => (each.type === "template_declaration" ? (each.parts.at(-1) ?? each) : each));
  const members = entries.flatMap((each) => functionAt(each, name) ?? []);
  const bases = partsOf(node.parts.find(({ type }) => type === "base_class_clause")).filter(
    ({ type }) => type !== "access_specifier",
  );
  const isOpen = entries.some(
    ({ type, text }) => /^(preproc|using_declaration)/.test(type) || /^[A-Z][A-Z_\d]+\b ?[(;\n]/.test(text),
  );
  // Any type can be copied, and one without a constructor can be filled in.
  const implied = !isOpen && members.some(({ isConstructor }) => isConstructor) ? [COPIED] : undefined;
  return {
    name,
    ...extentOf(node, body),
    bases: bases.map(({ text }) => lastNameIn(text)),
    isAbstract: members.some(({ isAbstract }) => isAbstract) || "unless made",
    isOpen,
    members: [...members, { name, owner: name, line: lineOf(node), isConstructor: true, parameters: implied }],
  };
}

function callOf(callee: Node | undefined, list: Node | undefined): Call | undefined {
  const given = partsOf(list);
  const mayBeSeveral = given.some(
    ({ type, text }) => type === "parameter_pack_expansion" || /^[A-Z][A-Z_\d]+\(|__VA_ARGS__/.test(text),
  );
  if (!callee || mayBeSeveral || list?.type === "initializer_list") return undefined;
  const name = lastNameIn(callee.text.split("::").at(-1));
  return { name, line: callee.endPosition.row + 1, positional: given.map(argumentOf), named: NO_NAMES };
}

function callAt(node: Node): Call | undefined {
  const written = field(node, "function") ?? field(node, "type");
  return callOf(field(written, "field") ?? written, field(node, "arguments"));
}

/** `Cart cart;` and `Cart cart(1);` call a constructor. */
function variableAt(node: Node): Call | undefined {
  const [type, declarator] = [field(node, "type"), field(node, "declarator")];
  const list = field(declarator, "value");
  const isMade = list ? list.type === "argument_list" : declarator?.type === "identifier";
  return isMade && type?.type.endsWith("identifier") && !/^extern\b/.test(node.text) ? callOf(type, list) : undefined;
}

/** A member has the reach of the label above it. Nothing is known to be closed to a class's friends. */
function accessesIn(body: Node): Access[] {
  if (/\b(friend|FRIEND_\w+)\b|^\s*(#|[A-Z][A-Z_\d]+\b)/m.test(body.text)) return [];
  const usual = body.parent?.type === "class_specifier" ? "type" : "everywhere";
  return body.parts.flatMap((member) => {
    const label = body.parts.findLast(({ type, id }) => type === "access_specifier" && id < member.id);
    const name = field(functionDeclaratorOf(member) ?? member, "declarator");
    return name?.type === "field_identifier" ? accessOf(name, label ? [label] : [], usual) : [];
  });
}

export const signatureReader: SignatureReader = {
  grammars: ["cpp"],
  definitions: { function_definition: freeFunctionAt, declaration: freeFunctionAt },
  blocks: { class_specifier: typeAt, struct_specifier: typeAt },
  calls: { call_expression: callAt, new_expression: callAt, declaration: variableAt },
  accesses: { field_declaration_list: accessesIn },
  literalTypes: {
    string: /^bool$/,
    number: /^(bool|int|long|unsigned|float|double|size_t)$/,
    boolean: /^(bool|int|long|unsigned|float|double|size_t)$/,
  },
  hasOverloads: true,
  overrides: "the same",
  builtIns:
    /^(_*(str|mem|wcs)\w+|v?a?sn?printf|min|max|clamp|swap|make_unique|u?int\d+_t|s?size_t|bool|getline|static_assert)$/,
};
