import {
  childrenOf,
  each,
  type FlowBuilder,
  field,
  firstChild,
  lineOf,
  type NodeReaders,
  skipped,
} from "../../../syntax/flow/builder.js";
import {
  BLANK,
  FALSE,
  type FlowExpression,
  literal,
  literalOf,
  type Member,
  NOTHING,
  type TableLiteral,
  UNKNOWN,
} from "../../../syntax/flow/flow.js";
import type { FlowReader } from "../../../syntax/flow/reader.js";
import type { Node } from "../../../syntax/tree/tree.js";
import { scriptOf } from "../components/script.js";
import { branchReaders, caseValueOf } from "./branches.js";

import { bind, declared, FUNCTION, heldValue, keyOf, routine, shape } from "./declarations.js";

/** What `list.map(callback)` or `promise.then(callback)` calls its callback with. */
function givenToCallback({ name, of }: Member): FlowExpression | undefined {
  if (name === "then") return of;
  return /^(forEach|map|flatMap)$/.test(name) ? { is: "item", of, index: undefined } : undefined;
}

function call(node: Node, b: FlowBuilder): FlowExpression {
  const written = field(node, "function") ?? field(node, "constructor");
  const list = field(node, "arguments");
  const callee = b.read(written);
  const [first] = childrenOf(list);
  const given = callee.is === "member" && first && FUNCTION.test(first.type) ? givenToCallback(callee) : undefined;
  if (first && given)
    return b.call(node, callee, [
      routine(first, b, undefined, false, given),
      ...childrenOf(list)
        .slice(1)
        .map((each) => b.read(each)),
    ]);
  const positional = list?.type === "arguments" ? b.readAll(list) : [b.read(list)];
  const inCase = first && caseValueOf(first, b);
  if (inCase) positional[0] = inCase;
  if (callee.is === "member" && callee.name === "push")
    for (const item of positional) b.change(callee.of, undefined, item, node);
  const [target, copied] = positional;
  if (
    written?.text === "Object.assign" &&
    copied &&
    target?.is === "self" &&
    target.type.is === "shape" &&
    !target.type.initializer
  )
    target.type.copies = copied;
  const module = literalOf(positional[0]);
  if (module !== undefined && (written?.type === "import" || (callee.is === "name" && callee.name === "require")))
    return b.imported(module);
  const type = childrenOf(field(node, "type_arguments"))[0];
  const made = b.call(node, callee, list ? positional : [], [], type && b.read(type));
  return written?.type === "super" ? b.superCall(made) : made;
}

/** A component is called with its props, and `<Theme.Provider value={x}>` puts `x` into the context. */
function element(node: Node, b: FlowBuilder): undefined {
  const name = field(node, "name");
  const props: TableLiteral = { is: "table", entries: [] };
  for (const attribute of node.childrenForFieldName("attribute")) {
    const [first, given] = childrenOf(attribute);
    const isSpread = attribute?.type === "jsx_expression";
    props.entries.push(
      isSpread ? [undefined, b.read(childrenOf(first)[0])] : [first?.text, given ? b.read(given) : literal("true")],
    );
  }
  if (!name || !/^[A-Z]|\./.test(name.text)) return;
  const value = name.text.endsWith(".Provider") && props.entries.find(([key]) => key === "value");
  if (value) b.assign(b.read(name), value[1], node);
  else b.call(node, b.read(name), [props]);
}

function exportFrom(node: Node, b: FlowBuilder): undefined {
  const { entries } = b.flow.exports;
  const source = literalOf(b.read(field(node, "source")));
  const declaration = field(node, "declaration");
  const isDefault = node.children.some((child) => child?.type === "default");
  if (declaration || isDefault) {
    const value = b.read(declaration ?? field(node, "value"));
    if (isDefault) {
      entries.push(["default", value]);
      b.define("default", lineOf(node), value);
    } else if (declaration?.type === "type_alias_declaration") {
      // A variable of the same name comes first.
      entries.unshift([field(declaration, "name")?.text, value]);
    } else {
      for (const name of [declaration, ...childrenOf(declaration)].flatMap((part) => field(part, "name") ?? []))
        entries.push([
          name.text,
          { is: "name", name: name.text, line: lineOf(name), at: Number.POSITIVE_INFINITY, scope: b.scope },
        ]);
    }
    return;
  }
  const [clause] = childrenOf(node);
  if (clause?.type === "namespace_export") entries.push([childrenOf(clause)[0]?.text, b.imported(source ?? "")]);
  else if (clause?.type !== "export_clause") entries.push([undefined, source ? b.imported(source) : b.read(clause)]);
  for (const specifier of clause?.type === "export_clause" ? childrenOf(clause) : []) {
    const name = field(specifier, "name") ?? specifier;
    entries.push([(field(specifier, "alias") ?? name).text, source ? b.imported(source, name.text) : b.name(name)]);
  }
}

function assignment(node: Node, b: FlowBuilder): FlowExpression {
  const left = field(node, "left");
  const target = b.read(left);
  const value = heldValue(field(node, "right"), field(left, "property"), b);
  const isSum = field(node, "operator")?.text === "+=";
  b.assign(target, isSum ? { is: "joined", parts: [target, value] } : value, node);
  const [isExport, name = "default"] = left?.text.match(/^(?:module\.)?exports(?:\.(\w+))?$/) ?? [];
  if (isExport) b.flow.exports.entries.push([name, value]);
  if (target.is === "member" && value.is !== "routine") b.define(isExport ? name : target.name, lineOf(node), value);
  return value;
}

const nodes: NodeReaders = {
  ...each("identifier type_identifier shorthand_property_identifier", (node, b) => b.name(node)),
  ...each("ambient_declaration regex jsx_text jsx_closing_element object_type function_type", skipped),
  ...each(
    "parenthesized_expression await_expression non_null_expression satisfies_expression computed_property_name type_annotation type_query template_substitution",
    firstChild,
  ),
  ...each("call_expression new_expression", call),
  ...each("arrow_function function_expression generator_function", (node, b) => routine(node, b)),
  ...each("function_declaration generator_function_declaration", (node, b) => declared(node, routine(node, b), b)),
  ...each("class class_declaration abstract_class_declaration", (node, b) => declared(node, shape(node, b), b)),
  ...each("assignment_expression augmented_assignment_expression", assignment),
  ...each("string template_string", (node, b) => ({
    is: "joined",
    parts: childrenOf(node).map((part) =>
      part.type === "template_substitution" ? b.read(part) : part.text.replace(/^\\(\W)$/, "$1"),
    ),
  })),
  ...each("jsx_opening_element jsx_self_closing_element", element),
  jsx_expression: firstChild,
  statement_block: (node, b) => void b.inBlock(node, true, () => b.readAll(node)),
  ...branchReaders,
  ...each("null undefined", () => NOTHING),
  false: () => FALSE,
  super: (_, b) => b.super(),
  ...each("number true", (node) => literal(node.text)),
  this: (_, b) => b.self,
  as_expression: (node, b) => b.typed(childrenOf(node)[1], b.read(childrenOf(node)[0])),
  member_expression: (node, b) => b.member(b.read(field(node, "object")), field(node, "property") ?? node),
  nested_type_identifier: (node, b) => b.member(b.read(field(node, "module")), field(node, "name") ?? node),
  generic_type: (node, b) => {
    const name = field(node, "name");
    const [first] = childrenOf(field(node, "type_arguments"));
    if (name?.text !== "ReturnType") return b.read(/^(Promise|Awaited)$/.test(name?.text ?? "") ? first : name);
    // It is what a call would give, but no call is made.
    b.call(node, b.read(first), [{ is: "spread", of: UNKNOWN }]);
    return b.flow.calls.pop();
  },
  lookup_type: (node, b) => b.subscript(b.read(childrenOf(node)[0]), childrenOf(childrenOf(node)[1])[0]),
  type_alias_declaration: (node, b) => {
    const value = b.read(field(node, "value"));
    b.define(field(node, "name")?.text ?? "", lineOf(node), value);
    return value;
  },
  interface_declaration: (node, b) => {
    for (const member of childrenOf(field(node, "body"))) {
      const name = member.type === "property_signature" ? field(member, "name") : undefined;
      if (name) b.define(name.text, lineOf(name), b.typed(field(member, "type"), UNKNOWN));
    }
    return undefined;
  },
  ...each("union_type intersection_type", (node, b) => ({ is: "either", options: b.readAll(node) })),
  subscript_expression: (node, b) => b.subscript(b.read(field(node, "object")), field(node, "index")),
  array: (node, b) => ({ is: "list", items: b.readAll(node) }),
  spread_element: (node, b) => ({ is: "spread", of: b.read(childrenOf(node)[0]) }),
  binary_expression: (node, b) => {
    const [parts, operator] = [b.readAll(node), field(node, "operator")?.text];
    if (operator === "||" || operator === "??") return { is: "either", options: parts, isFallback: true };
    if (operator === "&&") return parts[1];
    return operator === "+" ? { is: "joined", parts } : UNKNOWN;
  },
  object: (node, b) => {
    const table: TableLiteral = { is: "table", entries: [] };
    const { self } = b;
    for (const entry of childrenOf(node)) {
      const key = field(entry, "key") ?? field(entry, "name");
      const isMethod = entry.type === "method_definition" || field(entry, "value")?.type === "function_expression";
      b.self = isMethod ? table : self;
      if (entry.type === "spread_element") table.entries.push([undefined, b.read(childrenOf(entry)[0])]);
      else if (!key) table.entries.push([entry.text, b.read(entry)]);
      else {
        const value = entry.type === "pair" ? heldValue(field(entry, "value"), key, b, isMethod) : routine(entry, b);
        if (value.is === "call") b.define(key.text, lineOf(key), value);
        table.entries.push([keyOf(key, b), key.previousSibling?.type === "get" ? b.call(entry, value, []) : value]);
      }
    }
    b.self = self;
    return table;
  },
  enum_declaration: (node, b) => {
    const members = childrenOf(field(node, "body"));
    const entries: TableLiteral["entries"] = members.map((member) => [
      field(member, "name")?.text ?? "",
      b.read(field(member, "value")),
    ]);
    for (const [name = "", value] of entries)
      b.define(name, lineOf(members.find((member) => field(member, "name")?.text === name) ?? node), value);
    b.declare(field(node, "name")?.text ?? "", { is: "table", entries }, node);
    return undefined;
  },
  variable_declarator: (node, b) => {
    const [name, type] = [field(node, "name"), field(node, "type")];
    const value = field(node, "value") ? heldValue(field(node, "value"), name, b) : NOTHING;
    if (value.is === "routine") value.heldAs = type && b.read(type);
    const isBlank = node.parent?.firstChild?.type !== "const" && literalOf(value) === "";
    bind(name, value.is === "routine" ? value : isBlank ? BLANK : b.typed(type, value), b, node);
    return undefined;
  },
  for_in_statement: (node, b) =>
    void b.inBlock(node, true, () => {
      const source = field(node, "right");
      bind(field(node, "left"), { is: "item", of: b.read(source), index: undefined }, b, source);
      b.read(field(node, "body"));
    }),
  return_statement: (node, b) => b.returns(b.read(childrenOf(node)[0])),
  export_statement: exportFrom,
  import_statement: (node, b) => {
    const [clause] = childrenOf(node);
    const module = literalOf(b.read(field(node, "source") ?? field(clause, "source"))) ?? "";
    for (const part of childrenOf(clause)) {
      if (part.type === "identifier")
        b.declare(part.text, b.imported(module, clause?.type === "import_clause" ? "default" : undefined));
      else if (part.type === "namespace_import") b.declare(childrenOf(part)[0]?.text ?? "", b.imported(module));
      for (const specifier of part.type === "named_imports" ? childrenOf(part) : []) {
        const name = field(specifier, "name")?.text ?? "";
        b.declare(field(specifier, "alias")?.text ?? name, b.imported(module, name));
      }
    }
    return undefined;
  },
};

export const flowReader: FlowReader = {
  grammars: ["tsx", "typescript"],
  nodes,
  scriptIn(path, text) {
    const { code, suffix, addendum } = scriptOf(path, text);
    return {
      code: addendum ? code.split("\n", addendum.firstLine - 1).join("\n") : code,
      grammar: /\.[cm]?ts$/i.test(path + suffix) ? "typescript" : "tsx",
    };
  },
  rulePathOf: (module) => module.replace(/^node:/, ""),
  hasExports: true,
  hasGetters: true,
  environment: /(^|\.)env$/,
  globalObject: /^(window|globalThis)\b/,
  requestState: /^(var|locals|state)$/,
  componentMembers: /^(prototype|globalProperties)$/,
  sameMembers: /^(value|href|pathname)$/,
  functions: {
    firstArgument:
      /^(String|Symbol(\.for)?|Object\.(freeze|seal)|Promise\.resolve|util\.promisify|encodeURI|(.*\.)?URL|(vue\.)?(reactive|readonly|unref|toValue)|react\.(use(Context|Callback)|cache)|jotai\.useAtomValue|fetch-retry|\$app\/paths\.resolve|\$(state|derived)|ufo\.with\w+)$/,
    calledArgument: /^((react\.)?useMemo|(vue\.|@angular\/core\.)?computed)$/,
    environmentVariable: /^(env|Deno\.env\.get)$/,
    joinedPath: /^(path(\.posix)?\.join|url-join|ufo\.joinURL)$/,
    urlEntry: /^query-string\.stringifyUrl$/,
    lowerFirst: /^(lodash|es-toolkit)[\w/-]*[./](lowerFirst|camelCase)$/,
    plural: /^pluralize(\.plural)?$/,
    tableEntries: /^Object\.entries$/,
    tableValues: /^Object\.values$/,
    mergedTables:
      /^(Object\.assign|defu(\.defu)?|deepmerge|(lodash(-es)?[./]|_\.|\$\.)(merge|extend|assign|defaults))$/,
    signalCell: /^@angular\/core\.signal$/,
    valueCell: /^((vue|@vue\/composition-api|@nuxtjs\/composition-api)\.)?(ref|shallowRef)$/,
    statePair: /^react\.useState$/,
    firstOfPair: /^jotai\.useAtom$/,
    refCell: /^react\.useRef$/,
    sharedCell: /^(react\.createContext|jotai\.atom)$/,
    instanceOfType: /^@angular\/core\.inject$/,
  },
  methods: {
    receiver: /^(toString|trim\w*|clone|filter)$/,
    replacement: /^replace(All)?$/,
    split: /^split$/,
    slice: /^(slice|substring)$/,
    lowerCase: /^toLowerCase$/,
    upperCase: /^toUpperCase$/,
    callback: /^then$/,
    boundFunction: /^bind$/,
    concatenation: /^concat$/,
    joinedList: /^join$/,
  },
};
