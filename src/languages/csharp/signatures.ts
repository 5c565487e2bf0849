import type { Node } from "../../syntax/tree/tree.js";
import {
  type Access,
  type Argument,
  accessOf,
  argumentReader,
  type Block,
  type Call,
  type Definition,
  extentOf,
  field,
  type Listing,
  lastNameIn,
  lineOf,
  type Parameter,
  partsOf,
  type SignatureReader,
} from "../signatures.js";

const plainArgument = argumentReader({
  string: /string_literal$/,
  number: /^(integer|real)_literal$/,
  boolean: /^boolean_literal$/,
});
const has = (node: Node, modifier: string): boolean =>
  node.parts.some(({ type, text }) => type === "modifier" && text === modifier);
const partOf = (node: Node | undefined, type: string): Node | undefined =>
  partsOf(node).find((each) => each.type === type);

/** The grammar leaves a `params` parameter loose in the list. */
function parametersIn(list: Node | undefined): Parameter[] {
  const written = partsOf(list).flatMap((each): Parameter | [] => {
    if (each.type !== "parameter") return [];
    const isRest = /(^|\] )params /.test(each.text);
    const isRequired =
      !isRest &&
      !each.children.some(({ type }) => /^(=|equals_value_clause)$/.test(type)) &&
      !each.text.includes("[Optional");
    return {
      name: field(each, "name")?.text ?? "",
      isRequired,
      isRest,
      passedBy: "either",
      type: field(each, "type")?.text,
    };
  });
  const rest = field(list, "name")?.text;
  return rest === undefined
    ? written
    : [...written, { name: rest, isRequired: false, isRest: true, passedBy: "position" }];
}

function memberAt(node: Node, owner: string, isInInterface: boolean): Definition[] {
  if (/^preproc_(if|elif|else|region)/.test(node.type))
    return node.parts
      .flatMap((each) => memberAt(each, owner, isInInterface))
      .map((each) => ({ ...each, isAbstract: false }));
  const [name, list] = [field(node, "name"), field(node, "parameters")];
  if (!name || !/^(method|constructor|property|event)_declaration$/.test(node.type)) return [];
  if (node.type === "constructor_declaration" && has(node, "static")) return [];
  const parameters = parametersIn(list);
  const isExtension = /^\(\s*(\[[^\]]*\]\s*)*this /.test(list?.text ?? "");
  const hasBody =
    field(node, "body") ??
    field(node, "value") ??
    partsOf(field(node, "accessors")).find((each) => field(each, "body"));
  return [
    {
      name: name.text,
      owner,
      line: lineOf(name),
      parameters: list && parameters.slice(isExtension ? 1 : 0),
      takesReceiver: isExtension,
      isAbstract: has(node, "abstract") || (isInInterface && !hasBody && !has(node, "static")),
      isOverride: has(node, "override") || partOf(node, "explicit_interface_specifier") !== undefined,
      isConstructor: node.type === "constructor_declaration",
    },
  ];
}

const declaredBy = (member: Node): Node[] =>
  partOf(member, "variable_declaration")?.parts.filter(({ type }) => type === "variable_declarator") ?? [member];

const requiredMembersIn = (body: Node | undefined): string[] =>
  partsOf(body)
    .filter((each) => has(each, "required"))
    .flatMap(declaredBy)
    .flatMap((each) => field(each, "name")?.text ?? []);

function impliedSuperCallsIn(type: Node): number[] {
  if (partOf(type, "base_list")?.text.includes("(") || /^\s*#if/m.test(type.text)) return [];
  const written = partsOf(field(type, "body")).filter(
    (each) => each.type === "constructor_declaration" && !has(each, "static"),
  );
  return (written.length > 0 ? written : [type])
    .filter((each) => !partOf(each, "constructor_initializer"))
    .map((each) => lineOf(field(each, "name") ?? each));
}

function typeAt(node: Node): Block {
  const [name, body] = [field(node, "name")?.text ?? "", field(node, "body")];
  const [isInterface, isPartial] = [node.type === "interface_declaration", has(node, "partial")];
  const own = { owner: name, line: lineOf(field(node, "name") ?? node) };
  const primary = partOf(node, "parameter_list");
  const parameters = parametersIn(primary);
  const bases = partsOf(partOf(node, "base_list")).flatMap(({ type, text }) =>
    type === "argument_list" ? [] : lastNameIn(text),
  );
  const isValue = node.type === "struct_declaration" || node.children.some(({ type }) => type === "struct");
  return {
    name,
    ...extentOf(node, body),
    // By custom, only the name of an interface is an I before a capital.
    bases: bases.filter((base) => isInterface || !/^I[A-Z]/.test(base)),
    isAbstract: isInterface || (has(node, "abstract") && "if declared"),
    isOpen: isPartial,
    mustBeListed: isPartial || node.text.includes("SetsRequiredMembers") ? undefined : requiredMembersIn(body),
    impliedSuperCalls: isPartial || isInterface ? undefined : impliedSuperCallsIn(node),
    members: [
      ...partsOf(body).flatMap((each) => memberAt(each, name, isInterface)),
      ...(node.type === "record_declaration" ? parameters.map((each) => ({ ...own, name: each.name })) : []),
      ...(primary || isPartial
        ? [{ ...own, name, isConstructor: true, parameters: isPartial ? undefined : parameters }]
        : []),
      ...(isValue ? [{ ...own, name, isConstructor: true, parameters: [] }] : []),
    ],
  };
}

function callOf(callee: Node | undefined, list: Node | undefined, receiver?: string): Call | undefined {
  const given = partsOf(list).map((each): [name: string | undefined, value: Argument] => [
    field(each, "name")?.text ?? partOf(each, "name_colon")?.parts[0]?.text,
    plainArgument(each.parts.at(-1) ?? each),
  ]);
  const firstNamed = given.findIndex(([name]) => name !== undefined);
  // A name may also stand before an argument that is in its own place.
  if (!callee || (firstNamed >= 0 && given.slice(firstNamed).some(([name]) => name === undefined))) return undefined;
  return {
    name: lastNameIn(callee.text),
    line: lineOf(callee),
    receiver,
    positional: given.flatMap(([name, value]) => (name === undefined ? value : [])),
    named: new Map(given.flatMap(([name, value]) => (name === undefined ? [] : [[name, value] as const]))),
  };
}

function invocationAt(node: Node): Call | undefined {
  const written = field(node, "function");
  const callee = written?.type === "conditional_access_expression" ? written.parts.at(-1) : written;
  const receiver = field(callee, "name") && (field(callee, "expression")?.text.match(/\w+$/)?.[0] ?? "()");
  return callOf(field(callee, "name") ?? callee, field(node, "arguments"), receiver);
}

function initializerAt(node: Node): Call | undefined {
  const call = callOf(node.children[1], partOf(node, "argument_list"));
  return call && { ...call, isSuper: true };
}

/** `new(1)` names no type, so it is read where that stands before it: `Cart cart = new(1)`. */
function typeMadeBy(creation: Node): Node | undefined {
  const declaration = creation.parent?.type === "variable_declarator" ? creation.parent.parent : undefined;
  return field(creation, "type") ?? field(declaration, "type");
}

const creationAt = (node: Node): Call | undefined => callOf(typeMadeBy(node), partOf(node, "argument_list"));

function initializedAt(creation: Node): Listing | undefined {
  const [type, given] = [typeMadeBy(creation), partsOf(partOf(creation, "initializer_expression"))];
  if (!type || !/^[\w.]+$/.test(type.text) || given.some((each) => !field(each, "left"))) return undefined;
  const names = given.map((each) => field(each, "left")?.text ?? "");
  return { line: lineOf(creation), names, clues: [{ name: lastNameIn(type.text), line: lineOf(type) }] };
}

function accessAt(node: Node): Access[] {
  const isOpen = node.parent?.parent?.type === "interface_declaration" || partOf(node, "explicit_interface_specifier");
  return declaredBy(node).flatMap((each) => accessOf(field(each, "name"), node.parts, isOpen ? "everywhere" : "type"));
}

export const signatureReader: SignatureReader = {
  grammars: ["c-sharp"],
  reads: (path) => /\.cs$/i.test(path),
  definitions: {},
  blocks: {
    class_declaration: typeAt,
    struct_declaration: typeAt,
    interface_declaration: typeAt,
    record_declaration: typeAt,
  },
  calls: {
    invocation_expression: invocationAt,
    object_creation_expression: (node) => callOf(field(node, "type"), field(node, "arguments")),
    implicit_object_creation_expression: creationAt,
    constructor_initializer: initializerAt,
  },
  accesses: { method_declaration: accessAt, property_declaration: accessAt, field_declaration: accessAt },
  listings: { object_creation_expression: initializedAt, implicit_object_creation_expression: initializedAt },
  // A setter has `value`, and a file of top-level statements has `args`.
  mayBeGlobal: (name) => /^(value|field|args)$/.test(name),
  literalTypes: {
    string: /^string\??$/,
    number: /^(s?byte|u?short|u?int|u?long|float|double|decimal)\??$/,
    boolean: /^bool\??$/,
  },
  namespace: /^\s*namespace ([\w.]+)/m,
  hasOverloads: true,
  overrides: "the same",
  universalMembers: /^(Equals|GetHashCode|ToString|GetType|Deconstruct)$/,
};
