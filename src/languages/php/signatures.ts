import { folderOf, nameOf, withoutExtension } from "../../model/paths.js";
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
  hasChild,
  lastNameIn,
  lineOf,
  type Parameter,
  partsOf,
  type SignatureReader,
  type SourceText,
} from "../signatures.js";

const NAMESPACE = /\bnamespace ([\w\\]+) *[;{]/;

const plainArgument = argumentReader({ string: /string$/, number: /^(integer|float)$/, boolean: /^boolean$/ });
const bare = (node: Node | undefined): string => node?.text.replace(/^[&$]+/, "") ?? "";

function functionAt(node: Node, owner = ""): Definition | undefined {
  const name = field(node, "name");
  if (!name) return undefined;
  const parameters = partsOf(field(node, "parameters")).map((each): Parameter => {
    const isRest = each.type === "variadic_parameter";
    const isRequired = !isRest && !field(each, "default_value");
    return { name: bare(field(each, "name")), isRequired, isRest, passedBy: "either", type: field(each, "type")?.text };
  });
  return {
    name: name.text,
    owner,
    line: lineOf(name),
    parameters,
    ignoresExtras: true,
    isAbstract: owner !== "" && !field(node, "body"),
    isOverride: /#\[\\?Override\b/.test(field(node, "attributes")?.text ?? ""),
    isConstructor: name.text === "__construct",
  };
}

function typeAt(node: Node): Block {
  const name = field(node, "name")?.text ?? "class@anonymous";
  const body = field(node, "body");
  const traits = partsOf(body).filter(({ type }) => type === "use_declaration");
  const bases = [...node.parts.filter(({ type }) => type === "base_clause"), ...traits].flatMap(partsOf);
  const members = partsOf(body).flatMap((each) => (each.type === "method_declaration" && functionAt(each, name)) || []);
  return {
    name,
    ...extentOf(node, body),
    bases: bases.map(({ text }) => lastNameIn(text)),
    isAbstract: /^(interface|trait)/.test(node.type) || hasChild(node, "abstract_modifier"),
    isOpen: members.some((each) => /^__(call|callStatic|get)$/.test(each.name)),
    members,
  };
}

function callOf(callee: Node | undefined, list: Node | undefined): Call | undefined {
  const given = partsOf(list);
  if (!callee || !/name$/.test(callee.type) || callee.type === "variable_name") return undefined;
  if (given.some(({ text }) => text.startsWith("..."))) return undefined;
  const argumentOf = (argument: Node): Argument => {
    const value = plainArgument(argument.parts.at(-1) ?? argument);
    // PHP turns a numeric text into a number where it needs one.
    return {
      text: value.text.replace(/^\$/, ""),
      literal: /^["'][\d.]|\$/.test(value.text) ? undefined : value.literal,
    };
  };
  return {
    name: lastNameIn(callee.text),
    line: lineOf(callee),
    positional: given.filter((each) => !field(each, "name")).map(argumentOf),
    named: new Map(
      given.filter((each) => field(each, "name")).map((each) => [bare(field(each, "name")), argumentOf(each)]),
    ),
  };
}

const methodCallAt = (node: Node): Call | undefined => callOf(field(node, "name"), field(node, "arguments"));

/** What a trait declares belongs to each class that uses it. */
function accessAt(node: Node): Access[] {
  if (node.parent?.parent?.type === "trait_declaration") return [];
  const elements = node.parts.filter(({ type }) => type.endsWith("_element")).map(({ parts: [name] }) => name);
  return (elements.length > 0 ? elements : [field(node, "name")]).flatMap((name) =>
    accessOf(name, node.parts, "everywhere"),
  );
}

/** By PSR-4, a class's name is its file's, and the end of its namespace is that of a folder whose name is capitalised. */
function misplacement({ path, text }: SourceText): string | undefined {
  const name = text.match(/^(?:(?:final|abstract|readonly) )*(?:class|interface|trait|enum) (\w+)/m)?.[1];
  const [namespace, folder] = [text.match(NAMESPACE)?.[1], nameOf(folderOf(path))];
  if (name === undefined || namespace === undefined) return undefined;
  const isFound =
    name === withoutExtension(nameOf(path)) && (!/^[A-Z]/.test(folder) || lastNameIn(namespace) === folder);
  return isFound ? undefined : `The autoloader will not find \`${namespace}\\${name}\` at this path.`;
}

export const signatureReader: SignatureReader = {
  grammars: ["php"],
  definitions: { function_definition: (node) => functionAt(node) },
  blocks: {
    class_declaration: typeAt,
    interface_declaration: typeAt,
    trait_declaration: typeAt,
    enum_declaration: typeAt,
    anonymous_class: typeAt,
  },
  calls: {
    function_call_expression: (node) => callOf(field(node, "function"), field(node, "arguments")),
    member_call_expression: methodCallAt,
    nullsafe_member_call_expression: methodCallAt,
    scoped_call_expression: methodCallAt,
    object_creation_expression: ({ parts: [type, list] }) => callOf(type, list),
  },
  accesses: {
    method_declaration: accessAt,
    property_declaration: accessAt,
    property_promotion_parameter: accessAt,
    const_declaration: accessAt,
  },
  misplacement,
  // Functions and constants fall back to the global namespace, and a file that is in it sees its classes.
  mayBeGlobal: (name, text) => !/^[A-Z]\w*[a-z]/.test(name) || !NAMESPACE.test(text),
  locals: "implied",
  suppliesLocals: /(?<![\w>:$])(extract|parse_str|preg_match(_all)?)\(/,
  routeNames: {
    given: /(->name\(|\bRoute\(.*\bname: ?)$/,
    used: /\b(route|to_route|path|redirectToRoute|generateUrl)\( ?$/,
    implied: /[rR]esources?\(|\b(name|as)\W+[\w.]*[._]["']|::routes\(/,
  },
  // Unless a file asks for strict types, only a text that is no number is refused.
  literalTypes: {
    string: /^(string|bool)$/,
    number: /^(int|float|string|bool)$/,
    boolean: /^(int|float|string|bool)$/,
  },
  namespace: NAMESPACE,
  expectedError: /expectException|@phpstan-ignore|@psalm-suppress/,
  overrides: "all calls",
  builtIns: /^(str|array|mb|is|json|ctype)_\w+$/,
  inheritedNames:
    /^(__\w+|(get|set|is|has|to|assert|create|find|where|with)([A-Z]\w*)?|save|delete|update|boot\w*|handle|run|render|make|all|query|fill\w*|table|casts|attributes|setUp|tearDown|count|validate\w*|user|app|id)$/,
};
