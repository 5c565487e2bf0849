import {
  childrenOf,
  each,
  type FlowBuilder,
  field,
  firstChild,
  type NodeReaders,
  skipped,
} from "../../syntax/flow/builder.js";
import {
  type FlowCall,
  type FlowExpression,
  literal,
  literalOf,
  type TableLiteral,
  UNKNOWN,
} from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Node } from "../../syntax/tree/tree.js";

function argumentsOf(list: Node | undefined, b: FlowBuilder): [FlowExpression[], TableLiteral["entries"]] {
  const read = childrenOf(list).map((argument): TableLiteral["entries"][number] => [
    field(argument, "name")?.text,
    b.read(childrenOf(argument).at(-1)),
  ]);
  return [read.flatMap(([name, value]) => (name ? [] : value)), read.filter(([name]) => name)];
}

/** Attributes, and the annotations in a doc comment that came before them, such as `@Route("/a", methods={"GET"})`. */
function marksOf(node: Node, b: FlowBuilder): FlowCall[] {
  const attributes = (field(node, "attributes")?.descendantsOfType("attribute") ?? []).flatMap((attribute) =>
    attribute
      ? b.call(attribute, b.read(childrenOf(attribute)[0]), ...argumentsOf(field(attribute, "parameters"), b))
      : [],
  );
  const doc = node.previousNamedSibling?.type === "comment" ? node.previousNamedSibling : undefined;
  const annotations = [...(doc?.text.matchAll(/@([A-Z]\w*)\(((?:"[^"]*"|[^")])*)\)/g) ?? [])].map(
    ({ 1: name, 2: text = "", index }) => {
      const read = [...text.matchAll(/(?:(\w+)\s*=\s*)?("[^"]*"|\{(?:"[^"]*"|[^"}])*\})/g)].map(
        ([, key, value = ""]): TableLiteral["entries"][number] => {
          const items = [...value.matchAll(/"([^"]*)"/g)].map(([, item = ""]) => literal(item));
          return [key, value.startsWith("{") ? { is: "list", items } : (items[0] ?? UNKNOWN)];
        },
      );
      const call = b.call(
        node,
        b.name(doc ?? node, name),
        read.flatMap(([key, value]) => (key ? [] : value)),
        read.filter(([key]) => key),
      );
      return Object.assign(call, { at: (doc?.startIndex ?? 0) + index });
    },
  );
  return [...attributes, ...annotations];
}

function routine(node: Node, b: FlowBuilder, name = field(node, "name")): FlowExpression {
  const { shape } = b;
  const isMethod = node.type === "method_declaration";
  const made = b.routine(
    node,
    name,
    (routine) => {
      for (const [index, parameter] of childrenOf(field(node, "parameters")).entries()) {
        const own = field(parameter, "name")?.text ?? "";
        const fallback = field(parameter, "default_value");
        const value = b.typed(
          field(parameter, "type"),
          b.parameter(index, own.slice(1), { fallback: fallback && b.read(fallback) }),
        );
        b.declare(own, value);
        if (index === 0 && value.is === "typed") routine.firstType = value.type;
        if (shape && parameter.type === "property_promotion_parameter") b.addMember(shape, own.slice(1), value);
      }
      const result = b.read(field(node, "body"));
      b.returnsType(field(node, "return_type"));
      return result;
    },
    isMethod,
  );
  b.decorate(made, name ? marksOf(node, b) : []);
  if (shape && name && isMethod) b.field(name, made);
  if (shape && name?.text === "__construct") shape.initializer = made;
  return made;
}

function call(node: Node, b: FlowBuilder): FlowExpression {
  const [name, receiver] = [field(node, "name"), field(node, "object") ?? field(node, "scope")];
  const callee = name ? b.member(b.read(receiver), name) : b.read(childrenOf(node)[0]);
  const list = childrenOf(node).at(-1);
  if (childrenOf(list)[0]?.type === "variadic_placeholder") return callee;
  const made = b.call(node, callee, ...argumentsOf(list?.type === "arguments" ? list : undefined, b));
  return name?.text === "__construct" && receiver?.text === "parent" ? b.superCall(made) : made;
}

function assignment(node: Node, b: FlowBuilder): FlowExpression {
  const [target, given] = [b.read(field(node, "left")), b.read(field(node, "right"))];
  const value: FlowExpression =
    field(node, "operator")?.text === ".=" ? { is: "joined", parts: [target, given] } : given;
  if (target.is === "name") b.declare(target.name, value, node);
  else b.assign(target, value, node);
  return value;
}

const nodes: NodeReaders = {
  ...each("parenthesized_expression named_type optional_type", firstChild),
  ...each("interface_declaration attribute_list null text primitive_type", skipped),
  ...each("function_definition method_declaration anonymous_function arrow_function", (node, b) => routine(node, b)),
  ...each(
    "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression object_creation_expression",
    call,
  ),
  ...each("assignment_expression augmented_assignment_expression", assignment),
  ...each("member_access_expression nullsafe_member_access_expression scoped_property_access_expression", (node, b) => {
    const name = field(node, "name") ?? node;
    return b.member(b.read(childrenOf(node)[0]), name, name.text.replace(/^\$/, ""));
  }),
  ...each("string encapsed_string", (node, b) => ({
    is: "joined",
    parts: childrenOf(node).map((part) =>
      /^(string_content|escape_sequence)$/.test(part.type) ? part.text.replace(/^\\(\W)$/, "$1") : b.read(part),
    ),
  })),
  ...each("class_declaration trait_declaration enum_declaration", (node, b) => {
    const bases = [...childrenOf(node), ...childrenOf(field(node, "body"))]
      .filter(({ type }) => type === "base_clause" || type === "use_declaration")
      .flatMap((clause) => b.readAll(clause));
    const made = b.class(node, field(node, "name"), bases, () => b.readAll(field(node, "body")));
    b.decorate(made, marksOf(node, b));
    return made;
  }),
  ...each("const_element enum_case", (node, b) => {
    const [name = node, value] = childrenOf(node);
    b.field(name, b.read(value));
    return undefined;
  }),
  ...each("require_expression require_once_expression include_expression include_once_expression", (node, b) =>
    b.call(node, b.name(node, "require"), b.readAll(node)),
  ),
  name: (node, b) => b.name(node),
  qualified_name: (node, b) => {
    // The whole name serves a dependency's class, and its last part is where an edge to the project's starts.
    const [root = "", ...between] = node.text.split("\\").slice(0, -1);
    const start =
      root === ""
        ? b.imported(between.join("\\"))
        : between.reduce((of, name): FlowExpression => b.member(of, node, name), b.name(node, root));
    return b.member(start, childrenOf(node).at(-1) ?? node);
  },
  // Outside a class, `$this` is whatever a closure is bound to.
  variable_name: (node, b) => (node.text === "$this" && b.self !== UNKNOWN ? b.self : b.name(node)),
  relative_scope: (node, b) => (node.text === "parent" ? UNKNOWN : b.self),
  integer: (node) => literal(node.text),
  union_type: (node, b) => ({ is: "either", options: b.readAll(node) }),
  cast_expression: (node, b) => b.read(field(node, "value")),
  class_constant_access_expression: (node, b) => {
    const [of, name = node] = childrenOf(node);
    return name.text === "class" ? b.read(of) : b.member(b.read(of), name);
  },
  subscript_expression: (node, b) => b.subscript(b.read(childrenOf(node)[0]), childrenOf(node)[1]),
  array_creation_expression: (node, b) => {
    const elements = childrenOf(node).map((element) => b.readAll(element));
    if (elements.every((parts) => parts.length === 1)) return { is: "list", items: elements.flat() };
    // Classes are no names, so `[Paid::class => Mailer::class]` is read as a list of pairs.
    if (childrenOf(node).every((element) => childrenOf(element)[0]?.text.endsWith("::class")))
      return { is: "list", items: elements.map((items) => ({ is: "list", items })) };
    return {
      is: "table",
      entries: elements.map((parts) => [parts.length > 1 ? (literalOf(parts[0]) ?? "") : "", parts.at(-1) ?? UNKNOWN]),
    };
  },
  binary_expression: (node, b) => {
    const [parts, operator] = [b.readAll(node), field(node, "operator")?.text];
    if (operator === "??") return { is: "either", options: parts, isFallback: true };
    return operator === "." ? { is: "joined", parts } : UNKNOWN;
  },
  conditional_expression: (node, b) => {
    const parts = b.readAll(node);
    return { is: "either", options: parts.slice(-2), isFallback: parts.length === 2 };
  },
  compound_statement: (node, b) => void b.inBlock(node, false, () => b.readAll(node)),
  return_statement: (node, b) => b.returns(b.read(childrenOf(node)[0])),
  property_declaration: (node, b) => {
    for (const element of childrenOf(node).filter(({ type }) => type === "property_element")) {
      const name = field(element, "name") ?? element;
      b.field(name, b.typed(field(node, "type"), b.read(field(element, "default_value"))), name.text.slice(1));
    }
    return undefined;
  },
  namespace_use_declaration: (node, b) => {
    const prefix = childrenOf(node).find(({ type }) => type === "namespace_name")?.text;
    for (const clause of node.descendantsOfType("namespace_use_clause")) {
      const path = [prefix, childrenOf(clause)[0]?.text].filter(Boolean).join("\\").replace(/^\\/, "");
      b.declare(field(clause, "alias")?.text ?? path.slice(path.lastIndexOf("\\") + 1), b.imported(path));
    }
    return undefined;
  },
};

export const flowReader: FlowReader = {
  grammars: ["php"],
  nodes,
  rulePathOf: (module) => module.replaceAll("\\", "."),
  isQualifiedName: (module) => module.includes("\\"),
  handlerMethod: "__invoke",
  environment: /^\$_ENV$/,
  functions: {
    firstArgument: /^([lr]?trim|base_path|url)$/,
    environmentVariable: /^(getenv|env)$/,
    printf: /^sprintf$/,
    routeByName: /^route$/,
    mergedTables: /^array_merge$/,
    instanceOfType: /^(app|resolve)$/,
  },
  methods: { receiver: /^(toString|trim\w*|replace)$/ },
};
