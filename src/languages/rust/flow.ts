import { append } from "../../model/collections.js";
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
  type FlowScope,
  literal,
  literalOf,
  type TableLiteral,
  UNKNOWN,
} from "../../syntax/flow/flow.js";
import { interpolate, PLACEHOLDERS } from "../../syntax/flow/formats.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Node } from "../../syntax/tree/tree.js";

/** Types that stand for what they hold. */
const WRAPPERS = /(^|::)(Arc|Rc|Box|Option|Result|Mutex|RwLock|State|Data|Extension|Lazy|LazyLock)$/;
/** Calls that give what their function gives. */
const INITIALIZERS = /(\bLazy(Lock)?::new|\.get_or_init)$/;

function bind(pattern: Node | undefined, value: FlowExpression, b: FlowBuilder, statement?: Node): void {
  const inner = childrenOf(pattern).filter(
    (child) => child.id !== field(pattern, "type")?.id && child.type !== "mutable_specifier",
  );
  if (pattern?.type === "identifier") b.declare(pattern.text, value, statement);
  for (const [index, part] of inner.entries())
    bind(part, inner.length === 1 ? value : { is: "item", of: value, index }, b, statement);
}

/** The arguments of a macro or an attribute are bare tokens. Literals, paths and fields are read from them. */
function tokenArguments(tree: Node | undefined, b: FlowBuilder): [FlowExpression[], TableLiteral["entries"]] {
  const groups: Node[][] = [[]];
  for (const token of tree?.children.slice(1, -1) ?? []) {
    if (token?.type === ",") groups.push([]);
    else if (token && !token.isExtra && !/^(&|\*|mutable_specifier)$/.test(token.type)) groups.at(-1)?.push(token);
  }
  const read = ([first, ...rest]: readonly Node[]): FlowExpression =>
    rest.reduce(
      (value: FlowExpression, token) => {
        if (token.type === "identifier") return b.member(value, token);
        if (token.type === "token_tree") return b.call(token, value, tokenArguments(token, b)[0]);
        return /^(\.|::|\?|await)$/.test(token.text) ? value : UNKNOWN;
      },
      first?.type === "token_tree" ? UNKNOWN : b.read(first),
    );
  const isNamed = (tokens: readonly Node[]): boolean => tokens[1]?.type === "=";
  // An attribute may repeat a name, as in `method = "PUT", method = "PATCH"`.
  const named = new Map<string | undefined, FlowExpression[]>();
  for (const [key, , ...tokens] of groups.filter(isNamed)) append(named, key?.text, read(tokens));
  return [
    groups.filter((tokens) => tokens.length > 0 && !isNamed(tokens)).map(read),
    [...named].map(([key, options]) => [key, { is: "either", options }]),
  ];
}

function macro(node: Node, b: FlowBuilder): FlowExpression {
  const name = field(node, "macro")?.text.split("::").at(-1) ?? "";
  if (!/^(format|concat|vec|routes|services)$/.test(name)) return UNKNOWN;
  const [items, entries] = tokenArguments(childrenOf(node).at(-1), b);
  if (name === "concat") return { is: "joined", parts: items };
  if (name !== "format") return { is: "list", items };
  const fill = (key: string | number): FlowExpression =>
    typeof key === "number"
      ? (items[key + 1] ?? UNKNOWN)
      : (entries.find(([given]) => given === key)?.[1] ?? b.name(node, key));
  return { is: "joined", parts: interpolate(literalOf(items[0]) ?? "{}", PLACEHOLDERS.braces, fill) };
}

function attributesOf(node: Node, b: FlowBuilder): FlowCall[] {
  const calls: FlowCall[] = [];
  for (
    let item = node.previousNamedSibling;
    item?.type === "attribute_item" || item?.isExtra;
    item = item.previousNamedSibling
  ) {
    const [attribute] = item.isExtra ? [] : childrenOf(item);
    if (attribute)
      calls.push(b.call(item, b.read(childrenOf(attribute)[0]), ...tokenArguments(field(attribute, "arguments"), b)));
  }
  return calls;
}

function routine(node: Node, b: FlowBuilder): FlowExpression {
  const name = field(node, "name");
  const { shape } = b;
  const made = b.routine(
    node,
    name,
    () => {
      const parameters = childrenOf(field(node, "parameters")).filter(
        ({ type }) => !/^(self_parameter|attribute_item)$/.test(type),
      );
      for (const [index, parameter] of parameters.entries()) {
        const pattern = field(parameter, "pattern") ?? parameter;
        bind(pattern, b.typed(field(parameter, "type"), b.parameter(index, pattern.text)), b);
      }
      b.returns(b.read(field(node, "body")));
      b.returnsType(field(node, "return_type"));
      return undefined;
    },
    shape !== undefined,
  );
  if (!name) return made;
  b.decorate(made, attributesOf(node, b));
  if (shape) b.field(name, made);
  else b.declare(name.text, made);
  return made;
}

function use(node: Node | undefined, prefix: readonly string[], b: FlowBuilder): undefined {
  const segmentsOf = (path: Node | undefined): string[] =>
    [...prefix, ...(path?.text.split(/\s*::\s*/) ?? [])].filter(Boolean);
  if (node?.type === "use_list") for (const item of childrenOf(node)) use(item, prefix, b);
  else if (node?.type === "scoped_use_list") use(field(node, "list"), segmentsOf(field(node, "path")), b);
  else if (node?.type === "use_wildcard") b.flow.wildcards.push(segmentsOf(childrenOf(node)[0]).join("::"));
  else {
    const segments = segmentsOf(node?.type === "use_as_clause" ? field(node, "path") : node);
    if (segments.at(-1) === "self") segments.pop();
    b.declare(field(node, "alias")?.text ?? segments.at(-1) ?? "", b.imported(segments.join("::")));
  }
}

/** A path starts at a module, which no function or variable hides, as in `fn rocket() { rocket::build() }`. */
function moduleNamed(name: string, b: FlowBuilder): FlowExpression {
  for (let scope: FlowScope | undefined = b.scope; scope; scope = scope.parent) {
    const used = scope.names.get(name)?.find(({ value }) => value.is === "import");
    if (used) return used.value;
  }
  const paths = [name, ...b.flow.wildcards.map((module) => `${module}::${name}`)];
  return { is: "either", options: paths.map((path) => b.imported(path)) };
}

const scoped: NodeReaders[string] = (node, b) => {
  const [path, name] = [field(node, "path"), field(node, "name") ?? node];
  if (path?.type === "identifier" && /^[a-z]/.test(path.text)) return b.member(moduleNamed(path.text, b), name);
  return path ? b.member(path.type === "self" ? b.name(path) : b.read(path), name) : b.name(name);
};

const nodes: NodeReaders = {
  ...each("identifier type_identifier crate super", (node, b) => {
    const name = b.name(node);
    return name.is === "name" && name.name === "Self" && b.self.is === "self" ? b.self.type : name;
  }),
  ...each("string_literal raw_string_literal", (node) => literal(node.text.replace(/^\w*#*"|"#*$/g, ""))),
  ...each(
    "parenthesized_expression await_expression try_expression generic_function generic_type_with_turbofish else_clause unary_expression",
    firstChild,
  ),
  ...each("attribute_item inner_attribute_item macro_definition enum_item trait_item", skipped),
  ...each("function_item closure_expression", routine),
  ...each("scoped_identifier scoped_type_identifier", scoped),
  ...each("array_expression tuple_expression", (node, b) => ({ is: "list", items: b.readAll(node) })),
  ...each(
    "let_declaration let_condition",
    (node, b) => void bind(field(node, "pattern"), b.typed(field(node, "type"), b.read(field(node, "value"))), b, node),
  ),
  ...each("const_item static_item", (node, b) => {
    const [name, value] = [field(node, "name") ?? node, b.read(field(node, "value"))];
    if (!b.shape) b.declare(name.text, value);
    b.field(name, value);
    return undefined;
  }),
  self: (_, b) => b.self,
  integer_literal: (node) => literal(node.text),
  macro_invocation: macro,
  reference_expression: (node, b) => b.read(field(node, "value")),
  reference_type: (node, b) => b.read(field(node, "type")),
  generic_type: (node, b) => {
    const type = field(node, "type");
    return b.read(WRAPPERS.test(type?.text ?? "") ? childrenOf(field(node, "type_arguments"))[0] : type);
  },
  field_expression: (node, b) => b.member(b.read(field(node, "value")), field(node, "field") ?? node),
  call_expression: (node, b) => {
    const written = field(node, "function");
    const [callee, positional] = [b.read(written), b.readAll(field(node, "arguments"))];
    const [first] = positional;
    return first && INITIALIZERS.test(written?.text.slice(-20) ?? "")
      ? b.call(node, first, [])
      : b.call(node, callee, positional);
  },
  binary_expression: (node, b) => {
    const parts = b.readAll(node);
    return field(node, "operator")?.text === "+" ? { is: "joined", parts } : UNKNOWN;
  },
  assignment_expression: (node, b) => void b.assign(b.read(field(node, "left")), b.read(field(node, "right")), node),
  struct_expression: (node, b) => {
    const table: TableLiteral = { is: "table", entries: [], type: b.read(field(node, "name")) };
    for (const entry of childrenOf(field(node, "body"))) {
      const name = entry.type === "base_field_initializer" ? undefined : (field(entry, "field") ?? entry);
      const value = b.read(childrenOf(entry).at(-1));
      table.entries.push([name?.text, value]);
      if (name) b.flow.assignments.push({ target: b.member(table, name), value });
    }
    return table;
  },
  block: (node, b) => b.inBlock(node, true, () => b.readAll(node).at(-1)),
  expression_statement: (node, b) => {
    const value = b.read(childrenOf(node)[0]);
    return node.lastChild?.type === ";" ? UNKNOWN : value;
  },
  if_expression: (node, b) => b.inBlock(node, true, () => ({ is: "either", options: b.readAll(node).slice(1) })),
  match_expression: (node, b) => {
    const subject = b.read(field(node, "value"));
    const options = childrenOf(field(node, "body")).map((arm) =>
      b.inBlock(arm, true, () => {
        bind(field(arm, "pattern"), subject, b);
        return b.read(field(arm, "value"));
      }),
    );
    return { is: "either", options };
  },
  for_expression: (node, b) =>
    void b.inBlock(node, true, () => {
      const source = field(node, "value");
      bind(field(node, "pattern"), { is: "item", of: b.read(source), index: undefined }, b, source);
      b.read(field(node, "body"));
    }),
  return_expression: (node, b) => b.returns(b.read(childrenOf(node)[0])),
  use_declaration: (node, b) => use(field(node, "argument"), [], b),
  mod_item: (node, b) => void b.inBlock(node, true, () => b.readAll(field(node, "body"))),
  struct_item: (node, b) =>
    b.class(node, field(node, "name"), [], () => {
      for (const member of childrenOf(field(node, "body"))) {
        const name = member.type === "field_declaration" ? field(member, "name") : undefined;
        if (name) b.field(name, b.typed(field(member, "type"), UNKNOWN));
      }
    }),
  impl_item: (node, b) => {
    const [type, trait] = [field(node, "type"), field(node, "trait")];
    return b.class(node, field(type, "type") ?? type, trait ? [b.read(trait)] : [], () => {
      b.self = b.read(type);
      b.readAll(field(node, "body"));
    });
  },
};

export const flowReader: FlowReader = {
  grammars: ["rust"],
  nodes,
  rulePathOf: (module) => module.replaceAll("::", "."),
  functions: {
    firstArgument: /^(String\.from|Some|Ok|(.*\.)?(Url\.parse|(Arc|Box|Rc|Mutex|RwLock)\.new))$/,
    environmentVariable: /^((std\.)?env\.var|env)$/,
  },
  methods: {
    receiver:
      /^(to_string|to_owned|as_str|as_ref|into|parse|clone|unwrap|expect|ok|map_err|(with_)?context|lock|trim\w*|replace)$/,
    receiverOrFallback: /^unwrap_or(_else)?$/,
    resolvedUrl: /^join$/,
    joinedList: /^join$/,
  },
};
