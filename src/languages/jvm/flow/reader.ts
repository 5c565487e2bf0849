import {
  childrenOf,
  each,
  type FlowBuilder,
  field,
  firstChild,
  type NodeReaders,
  skipped,
} from "../../../syntax/flow/builder.js";
import { assignTo, bareName, keepBuilt, ofType, typeName } from "../../../syntax/flow/class-bodies.js";
import { type FlowExpression, literal, NOTHING, UNKNOWN } from "../../../syntax/flow/flow.js";
import type { FlowReader } from "../../../syntax/flow/reader.js";
import type { Node } from "../../../syntax/tree/tree.js";
import { classOf, declarations, typeOf } from "./declarations.js";

function declareLocal(node: Node, type: Node | undefined, b: FlowBuilder): undefined {
  b.declare(field(node, "name")?.text ?? "", ofType(typeOf(type, b), b.read(field(node, "value"))), node);
}

function invocation(node: Node, b: FlowBuilder): FlowExpression {
  const [receiver, name = node] = [field(node, "object"), field(node, "name")];
  // Methods and variables have their names apart, so `get` may be both.
  const callee = receiver ? b.member(b.read(receiver), name) : bareName(b, name, false);
  return b.call(node, callee, b.readAll(field(node, "arguments")));
}

const nodes: NodeReaders = {
  ...declarations,
  ...each("parenthesized_expression generic_type class_literal", firstChild),
  ...each("package_declaration module_declaration array_type modifiers", skipped),
  ...each("array_initializer element_value_array_initializer", (node, b) => ({ is: "list", items: b.readAll(node) })),
  ...each(
    "block constructor_body for_statement if_statement try_with_resources_statement switch_block_statement_group",
    (node, b) => void b.inBlock(node, true, () => b.readAll(node)),
  ),
  ...each("string_literal character_literal", (node) =>
    literal(node.text.replace(/^"""\s*|\s*"""$|^["']|["']$/g, "").replace(/\\(\W)/g, "$1")),
  ),
  ...each("field_access scoped_type_identifier", (node, b) => {
    const parts = childrenOf(node);
    return b.member(b.read(parts[0]), parts.at(-1) ?? node);
  }),
  identifier: (node, b) => bareName(b, node),
  type_identifier: (node, b) => typeName(b, node),
  this: (_, b) => b.self,
  super: (_, b) => b.super(),
  null_literal: () => NOTHING,
  decimal_integer_literal: (node) => literal(node.text.replace(/\D/g, "")),
  method_invocation: invocation,
  method_reference: (node, b) => {
    const [of, name] = childrenOf(node);
    return name ? b.member(b.read(of), name) : b.read(of);
  },
  object_creation_expression: (node, b) => {
    const type = b.read(field(node, "type"));
    const call = b.call(node, type, b.readAll(field(node, "arguments")));
    const body = childrenOf(node).at(-1);
    if (body?.type === "class_body") classOf(node, body, [type], b);
    return call;
  },
  explicit_constructor_invocation: (node, b) => {
    const given = b.readAll(field(node, "arguments"));
    return field(node, "constructor")?.type === "super" ? b.superCall(b.call(node, b.super(), given)) : UNKNOWN;
  },
  array_creation_expression: (node, b) => b.read(field(node, "value")),
  array_access: (node, b) => b.subscript(b.read(field(node, "array")), field(node, "index")),
  cast_expression: (node, b) => ofType(typeOf(field(node, "type"), b), b.read(field(node, "value"))),
  ternary_expression: (node, b) => ({ is: "either", options: b.readAll(node).slice(1) }),
  binary_expression: (node, b) => {
    const parts = b.readAll(node);
    return field(node, "operator")?.text === "+" ? { is: "joined", parts } : UNKNOWN;
  },
  switch_expression: (node, b) => {
    b.read(field(node, "condition"));
    const cases = childrenOf(field(node, "body")).map((each) =>
      b.inBlock(each, false, () => (each.type === "switch_rule" ? b.readAll(each).at(-1) : b.read(each))),
    );
    return { is: "either", options: cases.map((value) => value ?? UNKNOWN) };
  },
  assignment_expression: (node, b) => {
    const [target, given] = [b.read(field(node, "left")), b.read(field(node, "right"))];
    const value: FlowExpression =
      field(node, "operator")?.text === "+=" ? { is: "joined", parts: [target, given] } : given;
    assignTo(b, target, value, node);
    return value;
  },
  expression_statement: (node, b) => {
    const value = b.read(childrenOf(node)[0]);
    keepBuilt(b, node, value, /[bB]uilder\b|^StringBuffer/);
    return value;
  },
  local_variable_declaration: (node, b) => {
    for (const declarator of node.childrenForFieldName("declarator")) declareLocal(declarator, field(node, "type"), b);
    return undefined;
  },
  resource: (node, b) => declareLocal(node, field(node, "type"), b),
  enhanced_for_statement: (node, b) =>
    void b.inBlock(node, true, () => {
      const item: FlowExpression = { is: "item", of: b.read(field(node, "value")), index: undefined };
      b.declare(field(node, "name")?.text ?? "", ofType(typeOf(field(node, "type"), b), item));
      b.read(field(node, "body"));
    }),
  return_statement: (node, b) => b.returns(b.read(childrenOf(node)[0])),
};

const URI_BUILDER = /org\.springframework\.web\.[\w.]+\.\w*UriComponentsBuilder/.source;

export const flowReader: FlowReader = {
  grammars: ["java"],
  nodes,
  // Kotlin is of the same family, and is not read.
  scriptIn: (path, text) => ({ code: /\.java$/i.test(path) ? text : "", grammar: "java" }),
  isQualifiedName: () => true,
  functions: {
    firstArgument: /^(String\.valueOf|java\.util\.Objects\.requireNonNull)$|\.beans\.factory\.annotation\.Value$/,
    urlText: /^java\.net\.(URL|URI(\.create)?)$/,
    firstAsText: new RegExp(
      `^(StringBu(ilder|ffer)|okhttp3\\.HttpUrl\\.(parse|get)|${URI_BUILDER}\\.(from(Path|HttpUrl|Uri(String)?)|newInstance))$`,
    ),
    environmentVariable: /^System\.(getenv|getProperty)$/,
    printf: /^String\.format$/,
    format: /^java\.text\.MessageFormat\.format$/,
  },
  methods: {
    receiver: /^(toString|trim|strip)$/,
    sameText:
      /^(build(AndExpand)?|encode|expand|newBuilder|toU(ri|RI|RL)(String)?|(add(Encoded)?Q|replaceQ|q)uery\w*|uriVariables)$/,
    longerText: /^(append|path)$/,
    longerPath: /^(pathSegment|addPathSegments?)$/,
    replacement: /^replace$/,
    lowerCase: /^toLowerCase$/,
    resolvedUrl: /^resolve$/,
    printf: /^formatted$/,
    concatenation: /^concat$/,
  },
};
