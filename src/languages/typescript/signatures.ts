import { escapeRegExp } from "../../model/words.js";
import type { Node } from "../../syntax/tree/tree.js";
import {
  type Access,
  type Argument,
  accessOf,
  ancestorOf,
  argumentReader,
  type Block,
  type Call,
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
import { propsReader } from "./components/props.js";
import { flowReader } from "./flow/reader.js";

const FUNCTIONS = /^(arrow_function|function_expression|generator_function|function_type)$/;
const OBJECT_TYPES = /^(object_type|interface_body)$/;
const COMPONENT_TYPE = /^(React\.)?(FC|FunctionComponent)</;
/** An element's children, and these, are passed in ways of their own. */
const UNWRITTEN_PROPS = ["children", "ref", "key"];
/** What runtimes, test runners and the usual plug-ins for automatic imports supply. */
const GLOBALS =
  /^(process|Buffer|console|crypto|performance|location|history|navigator|event|React|describe|it|test|expect|assert|vi|jest|(before|after)\w*|define\w+|withDefaults|(set|clear)(Timeout|Interval|Immediate)|Text(En|De)coder|__\w+|require|_|\$)$/;
const OF_BROWSERS = /^(window|document|self|(local|session)Storage|WebSocket|EventSource|Worker|JSX)$/;
const OF_EVERY_OBJECT = /^(toString|toLocaleString|valueOf|constructor)\b/;
/** An argument of such a type may be left out: `void`, or a type parameter that may stand for it. */
const MAY_BE_VOID = /\bvoid\b|^([A-Z]|T[A-Z]\w*)$/;

const plainArgument = argumentReader({ string: /^(template_)?string$/, number: /^number$/, boolean: /^(true|false)$/ });
const typeOf = (node: Node | undefined): Node | undefined => partsOf(field(node, "type"))[0];
const unquoted = (node: Node | undefined): string => node?.text.replace(/^["']|["']$/g, "") ?? "";
const isRequiredMember = (member: Node): boolean =>
  /^(property|method)_signature$/.test(member.type) &&
  !hasChild(member, "?") &&
  /^[\w$"']/.test(member.text) &&
  !OF_EVERY_OBJECT.test(member.text);

/** What a type says of the keys of an object that is passed for it. `defaultProps` makes any prop optional. */
function keysIn(type: Node | undefined): Pick<Parameter, "requiredKeys" | "keys" | "keysOf"> {
  if (!type || type.tree.text.includes("defaultProps")) return {};
  const name = type.text.match(/^(\w+)$|^Readonly<(\w+)>$/);
  if (type.type !== "object_type") return { keysOf: name?.[1] ?? name?.[2] };
  const namesOf = (members: readonly Node[]): string[] => members.map((member) => unquoted(field(member, "name")));
  const keys = hasChild(type, "index_signature") ? undefined : [...namesOf(type.parts), ...UNWRITTEN_PROPS];
  return { requiredKeys: namesOf(type.parts.filter(isRequiredMember)), keys };
}

/** Without types, a parameter is needed if the body always computes with it or looks into it, and never tests it. */
function isNeeded(name: string, body: Node | undefined): boolean {
  const word = `(?<![\\w$.])${escapeRegExp(name)}(?![\\w$])`;
  const tested = `(!|typeof |if ?\\(|&& |\\|\\| )${word}(?![.([])|${word}\\s*(&&|\\|\\||\\?|[!=]?=[^>])|\\barguments\\b`;
  const used = `${word}([.([]| [-+*/%] )| [-+*/%] ${word}|\\$\\{${word}`;
  const [alwaysRun = ""] = body?.text.match(/^.*?(\bif ?\([^)&|]*|\bcase\b|&&|\|\||\?|$)/s) ?? [];
  return new RegExp(used).test(alwaysRun) && !new RegExp(tested).test(body?.text ?? "");
}

function parametersOf(node: Node): Pick<Definition, "parameters" | "isAsync"> {
  const single = field(node, "parameter");
  const written = single ? [single] : partsOf(field(node, "parameters"));
  const isTyped = field(node, "return_type") !== undefined || written.some((each) => field(each, "type"));
  const parameters = written.flatMap((each): Parameter | [] => {
    const [pattern, type] = [field(each, "pattern") ?? each, typeOf(each)];
    if (pattern.type === "this") return [];
    const isRest = pattern.type === "rest_pattern";
    const mayBeLeftOut =
      isRest || each.type === "optional_parameter" || field(each, "value") || MAY_BE_VOID.test(type?.text ?? "");
    const isDemanded = isTyped || pattern.type !== "identifier" || isNeeded(pattern.text, field(node, "body"));
    return {
      name: pattern.text.replace(/^([{[]).*([}\]])$/s, "$1…$2"),
      isRequired: !mayBeLeftOut && isDemanded,
      passedBy: "position",
      isRest,
      type: type?.text,
      ...keysIn(type),
    };
  });
  return { parameters, isAsync: hasChild(node, "async") };
}

/** A function that a variable or a field holds. If that has a type, the type decides how it is called. */
function heldBy(node: Node): Pick<Definition, "parameters" | "isAsync"> {
  const type = typeOf(node);
  const held = type ?? field(node, "value");
  const props = type && COMPONENT_TYPE.test(type.text) ? partsOf(field(type, "type_arguments"))[0] : undefined;
  if (props) return { parameters: [{ name: "props", isRequired: true, passedBy: "position", ...keysIn(props) }] };
  return held && FUNCTIONS.test(held.type) ? parametersOf(held) : {};
}

function named(node: Node, owner: string, rest: Partial<Definition>): Definition | undefined {
  const name = field(node, "name") ?? field(node, "key");
  return name && { name: unquoted(name), owner, line: lineOf(name), ...rest };
}

/** Callers see the overloads of a function, and not its implementation. */
function isImplementation(node: Node): boolean {
  const statement = node.parent?.type === "export_statement" ? node.parent : node;
  const before = statement.parent?.parts.findLast(({ id }) => id < statement.id);
  const overload = field(before, "declaration") ?? before;
  return (
    !node.type.endsWith("signature") &&
    /^(function|method)_signature$/.test(overload?.type ?? "") &&
    field(overload, "name")?.text === field(node, "name")?.text
  );
}

const functionAt = (node: Node): Definition | undefined =>
  isImplementation(node) ? undefined : named(node, "", parametersOf(node));

function membersOf(body: Node | undefined, owner: string): Definition[] {
  return partsOf(body).flatMap((member) => {
    if (isImplementation(member)) return [];
    const isMethod = member.type.includes("method") && !hasChild(member, "get") && !hasChild(member, "set");
    const isConstructor = field(member, "name")?.text === "constructor";
    const own = named(member, owner, {
      ...(isMethod ? parametersOf(member) : heldBy(member)),
      isAbstract: OBJECT_TYPES.test(body?.type ?? "")
        ? isRequiredMember(member)
        : hasChild(member, "abstract") && !hasChild(member, "?"),
      isOverride: hasChild(member, "override_modifier"),
      isConstructor,
    });
    // As in `constructor(private cart: Cart)`.
    const properties = partsOf(isConstructor ? field(member, "parameters") : undefined)
      .filter((each) => hasChild(each, "accessibility_modifier") || hasChild(each, "readonly"))
      .map((each) => ({ name: field(each, "pattern")?.text ?? "", owner, line: lineOf(each) }));
    return [...(own ? [own] : []), ...properties];
  });
}

function classAt(node: Node): Block {
  const [name, body] = [field(node, "name")?.text ?? "default", field(node, "body")];
  const heritage = partsOf(node.parts.find(({ type }) => type === "class_heritage"));
  const isMerged = new RegExp(`\\binterface ${escapeRegExp(name)}\\b`).test(node.tree.text);
  return {
    name,
    ...extentOf(node, body),
    bases: heritage.flatMap((clause) =>
      clause.type === "extends_clause" ? lastNameIn(field(clause, "value")?.text) : [],
    ),
    isAbstract: node.type.startsWith("abstract") && "if declared",
    isOpen: isMerged || hasChild(body, "index_signature") || /Object\.assign\(this\b/.test(node.text),
    members: membersOf(body, name),
  };
}

function typeAt(node: Node): Block {
  const name = field(node, "name")?.text ?? "";
  const value = field(node, "body") ?? field(node, "value");
  const body = value && OBJECT_TYPES.test(value.type) ? value : undefined;
  const parts = value?.type === "intersection_type" ? value.parts : [];
  const bases = [...partsOf(node.parts.find(({ type }) => type === "extends_type_clause")), ...parts];
  return {
    name,
    ...extentOf(node, body),
    bases: bases.flatMap(({ type, text }) => (type === "object_type" ? [] : lastNameIn(text))),
    isAbstract: true,
    isOpen: (!body && parts.length === 0) || hasChild(body, "index_signature"),
    members: [body, ...parts].flatMap((each) => (each && OBJECT_TYPES.test(each.type) ? membersOf(each, name) : [])),
  };
}

/** An object that is declared to be of a type must have its members, as a call must have its arguments. */
function literalOf(node: Node): Definition | undefined {
  const parameters: Parameter[] = [
    { name: "", isRequired: true, passedBy: "position", ...keysIn(field(node, "name")) },
  ];
  return named(node, "", { parameters, isLiteral: true });
}

function argumentOf(node: Node): Argument {
  const keys =
    node.type === "object" ? node.parts.map((each) => field(each, "key") ?? field(each, "name") ?? each) : [];
  const isPlain = node.type === "object" && keys.every(({ type }) => !/^(spread|computed)/.test(type));
  return { ...plainArgument(node), keys: isPlain ? keys.map(unquoted) : undefined };
}

function callOf(callee: Node | undefined, positional: readonly Argument[]): Call | undefined {
  const name = field(callee, "property") ?? callee;
  const isSuper = name?.type === "super";
  if (!name || !(isSuper || name.type.endsWith("identifier"))) return undefined;
  return { name: name.text, line: lineOf(name), positional, named: NO_NAMES, isSuper };
}

function callAt(node: Node): Call | undefined {
  const list = field(node, "arguments");
  if ((list && list.type !== "arguments") || hasChild(list, "spread_element")) return undefined;
  const callee = field(node, "function") ?? field(node, "constructor");
  // The grammar takes `await load<T>()` for a call of `await load`.
  const isAwaited = callee?.type === "await_expression";
  const call = callOf(isAwaited ? callee.parts[0] : callee, partsOf(list).map(argumentOf));
  return call && { ...call, needsValue: !isAwaited && isLookedInto(node) };
}

/** As in `load().id` and `const { id } = load()`, and not in `load().then(show)`. */
function isLookedInto({ parent }: Node): boolean {
  if (parent?.type === "variable_declarator") return field(parent, "name")?.type.endsWith("pattern") ?? false;
  return parent?.type === "member_expression" && !/^(then|catch|finally)$/.test(field(parent, "property")?.text ?? "");
}

/** An element is a call with one object. */
function elementAt(node: Node): Call | undefined {
  const attributes = node.childrenForFieldName("attribute");
  if (attributes.some(({ type }) => type !== "jsx_attribute")) return undefined;
  const keys = [...attributes.map((each) => each.parts[0]?.text ?? ""), ...UNWRITTEN_PROPS];
  const call = callOf(field(node, "name"), [{ text: "", keys }]);
  return call && { ...call, isLiteral: true };
}

/** The type that an expression is declared to have: by its variable, by `satisfies`, or as a function's result. */
function declaredTypeOf(node: Node): Node | undefined {
  const { parent } = node;
  if (parent?.type === "satisfies_expression") return parent.parts[1];
  if (parent?.type === "variable_declarator") return typeOf(parent);
  if (parent?.type === "parenthesized_expression") return declaredTypeOf(parent);
  if (parent?.type === "array") {
    const list = declaredTypeOf(parent);
    return list?.type === "array_type" ? list.parts[0] : undefined;
  }
  if (parent?.type !== "return_statement" && parent?.type !== "arrow_function") return undefined;
  const result = partsOf(field(ancestorOf(node, /function|^method_definition$/), "return_type"))[0];
  return result?.text.startsWith("Promise<") ? partsOf(field(result, "type_arguments"))[0] : result;
}

function typedObjectAt(node: Node): Call | undefined {
  const type = declaredTypeOf(node);
  const call = type?.type === "type_identifier" ? callOf(type, [argumentOf(node)]) : undefined;
  return call && { ...call, isLiteral: true };
}

const accessAt = (node: Node): Access | [] =>
  accessOf(field(node, "name") ?? field(node, "pattern"), node.children, "everywhere");

export const signatureReader: SignatureReader = {
  grammars: flowReader.grammars,
  scriptIn: flowReader.scriptIn,
  definitions: {
    function_declaration: functionAt,
    generator_function_declaration: functionAt,
    function_signature: functionAt,
    variable_declarator: (node) => {
      const held = heldBy(node);
      return held.parameters && node.parent?.text.startsWith("const") ? named(node, "", held) : undefined;
    },
    object: (node) =>
      // An object with a declared type is called by that type's signatures.
      node.parent?.type === "variable_declarator" && !typeOf(node.parent)
        ? membersOf(node, field(node.parent, "name")?.text ?? "").filter(({ parameters }) => parameters)
        : undefined,
    interface_declaration: literalOf,
    type_alias_declaration: literalOf,
  },
  blocks: {
    class_declaration: classAt,
    abstract_class_declaration: classAt,
    interface_declaration: typeAt,
    type_alias_declaration: typeAt,
  },
  calls: {
    call_expression: callAt,
    new_expression: callAt,
    jsx_opening_element: elementAt,
    jsx_self_closing_element: elementAt,
    object: typedObjectAt,
  },
  accesses: {
    method_definition: accessAt,
    public_field_definition: accessAt,
    required_parameter: (node) => (hasChild(node, "accessibility_modifier") ? accessAt(node) : []),
  },
  props: propsReader,
  mayBeGlobal: (name) => GLOBALS.test(name) || OF_BROWSERS.test(name) || name in globalThis,
  fileWith: (call) => call,
  literalTypes: { string: /^string$/, number: /^number$/, boolean: /^boolean$/ },
  isLoose: (path) => !/\.[cm]?tsx?$/i.test(path),
  expectedError: /@ts-(expect-error|ignore)|\bexpectError\b|\.toThrow|\bthrows\(/,
  overrides: "no more",
  builtIns: /^(fetch|structuredClone|URL(SearchParams)?|Re(quest|sponse)|Headers|FormData|Blob|File|AbortController)$/,
};
