import { nameOf, withoutExtension } from "../../model/paths.js";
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
  hasChild,
  type Listing,
  lastNameIn,
  lineOf,
  listingOfCases,
  NO_NAMES,
  type Parameter,
  partsOf,
  type SignatureReader,
  type SourceText,
} from "../signatures.js";

/** Lombok's annotations, which add members and constructors. */
const GENERATES = /@(\w+\.)*(Data|Value|Getter|Setter|With|(Super)?Builder|\w+ArgsConstructor|Delegate|Slf4j|Log\w*)\b/;
const OF_LOMBOK = /^((get|set|is|with)[A-Z]\w*|(to)?[bB]uilder|log|name|ordinal|compareTo)$/;
const OF_ENUMS = /^(name|ordinal|compareTo)$/;
const PACKAGE = /^package ([\w.]+);/m;

const argumentOf = argumentReader({
  string: /^string_literal$/,
  number: /(integer|point)_literal$/,
  boolean: /^(true|false)$/,
});
const modifiersOf = (node: Node): Node | undefined => node.parts.find(({ type }) => type === "modifiers");

function parametersIn(list: Node | undefined): Parameter[] {
  return partsOf(list).flatMap((each): Parameter | [] => {
    if (each.type === "receiver_parameter") return [];
    const isRest = each.type === "spread_parameter";
    const name = (field(each, "name") ?? field(each.parts.at(-1), "name"))?.text ?? "";
    const type = field(each, "type")?.text.concat(field(each, "dimensions")?.text ?? "");
    return { name, isRequired: !isRest, isRest, passedBy: "position", type };
  });
}

function methodAt(node: Node, owner: string): Definition | [] {
  const [name, modifiers] = [field(node, "name"), modifiersOf(node)];
  if (!name || !/^(method|constructor)_declaration$/.test(node.type)) return [];
  return {
    name: name.text,
    owner,
    line: lineOf(name),
    parameters: parametersIn(field(node, "parameters")),
    isAbstract: !field(node, "body") && !hasChild(modifiers, "native"),
    isOverride: /@Override\b/.test(modifiers?.text ?? ""),
    isConstructor: node.type === "constructor_declaration",
  };
}

function membersIn(body: Node | undefined, owner: string): Definition[] {
  return partsOf(body)
    .flatMap((each) => (each.type === "enum_body_declarations" ? each.parts : each))
    .flatMap((each) => methodAt(each, owner));
}

/** The parameters of each constructor that Lombok may give a class. None are known where it also changes the fields. */
function lombokConstructorsOf(type: Node): (Parameter[] | undefined)[] {
  const annotations = modifiersOf(type)?.text ?? "";
  if (/\b(Value|SuperBuilder|FieldDefaults)\b/.test(annotations)) return [undefined];
  const fields = partsOf(field(type, "body"))
    .filter((each) => each.type === "field_declaration" && !hasChild(modifiersOf(each), "static"))
    .flatMap((each) =>
      each.childrenForFieldName("declarator").map((declarator) => ({
        name: field(declarator, "name")?.text ?? "",
        isSet: field(declarator, "value") !== undefined && !modifiersOf(each)?.text.includes("Builder.Default"),
        modifiers: modifiersOf(each)?.text ?? "",
      })),
    );
  const taking = (some: typeof fields): Parameter[] =>
    some.map(({ name }) => ({ name, isRequired: true, passedBy: "position" }));
  const required = fields.filter(({ isSet, modifiers }) => !isSet && /\b(final|NonNull)\b/.test(modifiers));
  const all = fields.filter(({ isSet, modifiers }) => !isSet || !/\bfinal\b/.test(modifiers));
  const hasOwn = /ArgsConstructor\b/.test(annotations) || hasChild(field(type, "body"), "constructor_declaration");
  return [
    ...(/\bNoArgsConstructor\b/.test(annotations) ? [[]] : []),
    ...(/\bRequiredArgsConstructor\b/.test(annotations) || (!hasOwn && /\bData\b/.test(annotations))
      ? [taking(required)]
      : []),
    ...(/\b(AllArgsConstructor|Builder)\b/.test(annotations) ? [taking(all)] : []),
  ];
}

function impliedSuperCallsIn(type: Node): number[] {
  const written = partsOf(field(type, "body")).filter((each) => each.type === "constructor_declaration");
  return (written.length > 0 ? written : [type])
    .filter((each) => !hasChild(field(each, "body"), "explicit_constructor_invocation"))
    .map((each) => lineOf(field(each, "name") ?? each));
}

function typeAt(node: Node): Block {
  const [name, body] = [field(node, "name")?.text ?? "", field(node, "body")];
  const [own, components] = [{ owner: name, line: lineOf(field(node, "name") ?? node) }, field(node, "parameters")];
  const isOpen = GENERATES.test(node.text) && node.tree.text.includes("lombok");
  const isInterface = node.type === "interface_declaration";
  const bases = isInterface
    ? partsOf(node.parts.find(({ type }) => type === "extends_interfaces")?.parts[0])
    : partsOf(field(node, "superclass"));
  const ofRecord = components ? parametersIn(components) : [];
  return {
    name,
    ...extentOf(node, body),
    bases: bases.map(({ text }) => lastNameIn(text)),
    // An enum's constants may each implement what it leaves open.
    isAbstract:
      isInterface ||
      hasChild(modifiersOf(node), "abstract") ||
      partsOf(body).some((each) => each.type === "enum_constant" && field(each, "body")),
    generates: isOpen ? OF_LOMBOK : node.type === "enum_declaration" ? OF_ENUMS : undefined,
    mustBeListed: partsOf(body).flatMap((each) => (each.type === "enum_constant" && field(each, "name")?.text) || []),
    impliedSuperCalls: field(node, "superclass") && impliedSuperCallsIn(node),
    members: [
      ...membersIn(body, name),
      ...ofRecord.map((each) => ({ ...own, name: each.name, parameters: [] })),
      ...[...(components ? [ofRecord] : []), ...(isOpen ? lombokConstructorsOf(node) : [])].map((parameters) => ({
        ...own,
        name,
        isConstructor: true,
        parameters,
      })),
    ],
  };
}

function anonymousClassAt(node: Node): Block | undefined {
  const body = node.parts.find(({ type }) => type === "class_body");
  const name = `new ${lastNameIn(field(node, "type")?.text)}`;
  return (
    body && { name, ...extentOf(node, body), bases: [name.slice(4)], isAbstract: false, members: membersIn(body, name) }
  );
}

function callOf(node: Node, callee: Node | undefined): Call | undefined {
  const positional = partsOf(field(node, "arguments")).map(argumentOf);
  const isSuper = node.type === "explicit_constructor_invocation";
  return callee && { name: lastNameIn(callee.text), line: lineOf(callee), positional, named: NO_NAMES, isSuper };
}

/** Only a `switch` that gives a value must have every case. */
function switchAt(node: Node): Listing | undefined {
  const givesValue = /^(return_statement|variable_declarator|assignment_expression|argument_list)$/;
  const labels = partsOf(field(node, "body")).flatMap(({ parts }) =>
    parts.filter(({ type }) => type === "switch_label"),
  );
  const isPlain = labels.every(({ text }) => /^case\s[\w\s,]+$/.test(text) && !/\bdefault\b/.test(text));
  return isPlain && givesValue.test(node.parent?.type ?? "")
    ? listingOfCases(node, labels.flatMap(partsOf))
    : undefined;
}

/** Lombok's accessors lead to their field, whose own reach then says nothing. Its `@UtilityClass` makes all static. */
function accessAt(node: Node): Access[] {
  const isField = node.type === "field_declaration";
  if (node.tree.text.includes(isField ? "lombok" : "@UtilityClass")) return [];
  const isOpen = /^(interface|annotation_type)_body$/.test(node.parent?.type ?? "");
  return (isField ? node.childrenForFieldName("declarator") : [node]).flatMap((each) =>
    accessOf(field(each, "name"), modifiersOf(node)?.children ?? [], isOpen ? "everywhere" : "package"),
  );
}

function misplacement({ path, text }: SourceText): string | undefined {
  const name = text.match(/^public (?:\w+ )*(?:class|interface|enum|record) (\w+)(?=.*\{\s*\}?$)/m)?.[1];
  return name && name !== withoutExtension(nameOf(path))
    ? `\`${name}\` is public, so its file must be called ${name}.java.`
    : undefined;
}

export const signatureReader: SignatureReader = {
  grammars: ["java"],
  reads: (path) => /\.java$/i.test(path),
  definitions: {},
  blocks: {
    class_declaration: typeAt,
    interface_declaration: typeAt,
    enum_declaration: typeAt,
    record_declaration: typeAt,
    object_creation_expression: anonymousClassAt,
  },
  calls: {
    method_invocation: (node) => callOf(node, field(node, "name")),
    object_creation_expression: (node) => callOf(node, field(node, "type")),
    explicit_constructor_invocation: (node) => callOf(node, field(node, "constructor")),
  },
  accesses: {
    method_declaration: accessAt,
    field_declaration: accessAt,
    class_declaration: accessAt,
    interface_declaration: accessAt,
    enum_declaration: accessAt,
    record_declaration: accessAt,
  },
  listings: { switch_expression: switchAt },
  isInPackageOf: (file, home) => file.text.match(PACKAGE)?.[1] === home.text.match(PACKAGE)?.[1],
  misplacement,
  mayBeGlobal: (name, text) => name === "log" && text.includes("lombok"),
  literalTypes: {
    string: /^String$/,
    number: /^(byte|short|int|long|float|double|char|Integer|Long|Double)$/,
    boolean: /^[bB]oolean$/,
  },
  namespace: PACKAGE,
  hasOverloads: true,
  overrides: "the same",
  universalMembers: /^(equals|hashCode|toString|clone|finalize)$/,
  builtIns: /^(Record|Module|Process|Thread|Number|Error|Package|Void|\w+Exception)$/,
};
