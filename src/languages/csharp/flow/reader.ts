import {
  childrenOf,
  each,
  type FlowBuilder,
  field,
  firstChild,
  type NodeReaders,
  skipped,
} from "../../../syntax/flow/builder.js";
import { assignTo, bareName, keepBuilt, ofType } from "../../../syntax/flow/class-bodies.js";
import { type FlowExpression, literal, NOTHING, UNKNOWN } from "../../../syntax/flow/flow.js";
import type { FlowReader } from "../../../syntax/flow/reader.js";
import { blank } from "../../../syntax/source-text.js";
import type { Node } from "../../../syntax/tree/tree.js";
import { addToInitializer, construction, invocation, readAs, typeOfMember } from "./calls.js";
import { declarations } from "./declarations.js";
import { classNamedBy, nameIn, typeOf } from "./types.js";

function assignment(node: Node, b: FlowBuilder): FlowExpression {
  const target = b.read(field(node, "left"));
  const type = "name" in target ? typeOfMember(target.name ?? "", node, b) : undefined;
  const given = readAs(field(node, "right"), type, b);
  const value: FlowExpression =
    field(node, "operator")?.text === "+=" ? { is: "joined", parts: [target, given] } : given;
  addToInitializer(target, value);
  assignTo(b, target, value, node);
  return value;
}

function interpolated(node: Node, b: FlowBuilder): FlowExpression {
  // After `$$`, a single brace is no placeholder and needs no escape.
  const hasEscapes = !node.text.startsWith("$$");
  const parts = childrenOf(node).flatMap((part): (string | FlowExpression)[] => {
    if (part.type === "interpolation") return [b.read(childrenOf(part)[1])];
    if (part.type !== "string_content") return [];
    return [hasEscapes ? part.text.replace(/([{}])\1/g, "$1") : part.text];
  });
  return { is: "joined", parts };
}

const nodes: NodeReaders = {
  ...declarations,
  ...each("parenthesized_expression await_expression arrow_expression_clause argument", firstChild),
  ...each("attribute_list file_scoped_namespace_declaration enum_declaration", skipped),
  ...each("identifier generic_name", (node, b) => bareName(b, nameIn(node))),
  ...each(
    "block for_statement if_statement using_statement switch_section",
    (node, b) => void b.inBlock(node, true, () => b.readAll(node)),
  ),
  ...each("string_literal character_literal", (node) => literal(node.text.slice(1, -1).replace(/\\(\W)/g, "$1"))),
  // The grammar takes `["a", "b"]` for the end of `list?["a", "b"]`.
  ...each("initializer_expression element_binding_expression collection_expression", (node, b) => ({
    is: "list",
    items: b.readAll(node),
  })),
  ...each("array_creation_expression implicit_array_creation_expression", (node, b) => b.readAll(node).at(-1)),
  verbatim_string_literal: (node) => literal(node.text.slice(2, -1)),
  raw_string_literal: (node) => literal(childrenOf(node)[1]?.text.trim() ?? ""),
  interpolated_string_expression: interpolated,
  integer_literal: (node) => literal(node.text),
  real_literal: (node) => literal(node.text),
  null_literal: () => NOTHING,
  predefined_type: (node, b) => b.name(node),
  this: (_, b) => b.self,
  base: (_, b) => b.super(),
  member_access_expression: (node, b) =>
    /^[sS]tring\.Empty$/.test(node.text)
      ? literal("")
      : b.member(b.read(field(node, "expression")), nameIn(field(node, "name") ?? node)),
  conditional_access_expression: (node, b) => {
    const [of, name] = [b.read(field(node, "condition")), field(childrenOf(node).at(-1), "name")];
    return name ? b.member(of, nameIn(name)) : UNKNOWN;
  },
  element_access_expression: (node, b) =>
    b.subscript(b.read(field(node, "expression")), childrenOf(field(node, "subscript"))[0]),
  invocation_expression: invocation,
  object_creation_expression: (node, b) => construction(node, classNamedBy(field(node, "type") ?? node, b), b),
  implicit_object_creation_expression: (node, b) => construction(node, UNKNOWN, b),
  typeof_expression: (node, b) => typeOf(field(node, "type"), b),
  cast_expression: (node, b) => ofType(typeOf(field(node, "type"), b), b.read(field(node, "value"))),
  as_expression: (node, b) => ofType(typeOf(field(node, "right"), b), b.read(field(node, "left"))),
  postfix_unary_expression: (node, b) => (node.text.endsWith("!") ? b.read(childrenOf(node)[0]) : UNKNOWN),
  conditional_expression: (node, b) => ({ is: "either", options: b.readAll(node).slice(1) }),
  switch_expression: (node, b) => ({ is: "either", options: b.readAll(node).slice(1) }),
  switch_expression_arm: (node, b) => b.read(childrenOf(node).at(-1)),
  throw_expression: () => ({ is: "either", options: [] }),
  binary_expression: (node, b) => {
    const [parts, operator] = [b.readAll(node), field(node, "operator")?.text];
    if (operator === "??") return { is: "either", options: parts, isFallback: true };
    return operator === "+" ? { is: "joined", parts } : UNKNOWN;
  },
  assignment_expression: assignment,
  expression_statement: (node, b) => void keepBuilt(b, node, b.read(childrenOf(node)[0]), /\bStringBuilder\b/),
  foreach_statement: (node, b) =>
    void b.inBlock(node, true, () => {
      const item: FlowExpression = { is: "item", of: b.read(field(node, "right")), index: undefined };
      b.declare(field(node, "left")?.text ?? "", ofType(typeOf(field(node, "type"), b), item));
      b.read(field(node, "body"));
    }),
  return_statement: (node, b) => b.returns(b.read(childrenOf(node)[0])),
};

export const flowReader: FlowReader = {
  grammars: ["c-sharp"],
  nodes,
  // The code of every branch of an `#if` counts.
  scriptIn: (_, text) => ({ code: text.replace(/^[ \t]*#[ \t]*[a-z]+\b.*/gm, blank), grammar: "c-sharp" }),
  rulePathOf: (module) => (/^(System|Microsoft|Refit)\b/.test(module) ? "" : module),
  hasExtensions: true,
  sameMembers: /^(Value|Result|AbsoluteUri|PathAndQuery)$/,
  functions: {
    urlText: /^Uri$/,
    firstAsText: /^(StringBuilder|QueryHelpers\.AddQueryString)$/,
    environmentVariable: /^Environment\.GetEnvironmentVariable$/,
    format: /^[sS]tring\.Format$/,
  },
  methods: {
    receiver: /^(ToString|Trim(Start|End)?|ConfigureAwait)$/,
    longerText: /^Append$/,
    replacement: /^Replace$/,
    lowerCase: /^ToLower(Invariant)?$/,
  },
};
