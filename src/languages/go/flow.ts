import { getOrCreate } from "../../model/collections.js";
import {
  childrenOf,
  each,
  type FlowBuilder,
  field,
  firstChild,
  type NodeReaders,
  skipped,
} from "../../syntax/flow/builder.js";
import { type FlowExpression, literal, literalOf, UNKNOWN, writesSeenBy } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Node } from "../../syntax/tree/tree.js";

const namesIn = (node: Node | undefined): Node[] =>
  (node?.childrenForFieldName("name") ?? []).filter((name): name is Node => name?.isNamed === true);

/** With several results, the first is the value and the rest are errors and the like. */
function pairUp(targets: readonly Node[], values: Node | undefined, b: FlowBuilder): [Node, FlowExpression][] {
  const read = b.readAll(values);
  return targets.map((target, at) => [target, read[at] ?? UNKNOWN]);
}

function routine(node: Node, b: FlowBuilder, name = field(node, "name")): FlowExpression {
  return b.routine(node, name, (own) => {
    const [receiver] = childrenOf(field(node, "receiver"));
    for (const self of namesIn(receiver))
      b.declare(self.text, { is: "self", routine: own, type: b.read(field(receiver, "type")) });
    let index = 0;
    for (const group of childrenOf(field(node, "parameters"))) {
      const names = namesIn(group);
      const gathers = group.type.startsWith("variadic") ? "positional" : undefined;
      for (const [at, { text }] of names.entries())
        b.declare(text, b.typed(field(group, "type"), b.parameter(index + at, text, { gathers })));
      index += names.length || 1;
    }
    b.readAll(field(node, "body"));
    const result = field(node, "result");
    b.returnsType(result?.type === "parameter_list" ? field(childrenOf(result)[0], "type") : result);
    return undefined;
  });
}

const declaredTypes = new WeakMap<FlowBuilder, ReadonlyMap<string | undefined, Node | undefined>>();

/** What a type's name stands for, if this file says. */
function underlying(type: Node | undefined, b: FlowBuilder): Node | undefined {
  if (type?.type !== "type_identifier") return type;
  const specs = (): Node[] =>
    childrenOf(type.tree.rootNode)
      .filter((node) => node.type === "type_declaration")
      .flatMap(childrenOf);
  const types = getOrCreate(
    declaredTypes,
    b,
    () => new Map(specs().map((spec) => [field(spec, "name")?.text, field(spec, "type")])),
  );
  return types.get(type.text) ?? type;
}

const fieldsOf = (type: Node | undefined): string[] =>
  childrenOf(type?.type === "struct_type" ? childrenOf(type)[0] : undefined).flatMap((member) =>
    namesIn(member).length > 0 ? namesIn(member).map(({ text }) => text) : "",
  );

function urlFrom(entries: readonly [string, FlowExpression][]): FlowExpression {
  const parts = new Map(entries);
  const host = parts.get("Host");
  return { is: "joined", parts: [...(host ? ["http://", host] : []), parts.get("Path") ?? ""] };
}

/** Whether a variable holds a `url.URL`, which is taken for its text. */
function holdsUrl(variable: FlowExpression): boolean {
  return (
    variable.is === "name" &&
    writesSeenBy(variable).some(
      ({ value }) =>
        value.is === "joined" ||
        (value.is === "call" &&
          value.callee.is === "member" &&
          value.callee.name === "Parse" &&
          value.callee.of.is === "name" &&
          value.callee.of.name === "url"),
    )
  );
}

/** In `u.Path = path.Join(u.Path, "users")`, the old path is in the URL's text already. */
function withoutOwnPath(value: FlowExpression): FlowExpression {
  const parts = value.is === "call" ? value.positional : value.is === "joined" ? value.parts : [];
  const [first, ...rest] = parts;
  if (typeof first !== "object" || first.is !== "member" || first.name !== "Path") return value;
  return { is: "joined", parts: value.is === "call" ? rest.flatMap((part) => ["/", part]) : rest };
}

function composite(body: Node | undefined, type: Node | undefined, b: FlowBuilder): FlowExpression {
  const form = underlying(type, b);
  const inner = field(form, "element") ?? field(form, "value");
  const read = (element: Node | undefined): FlowExpression => {
    const [value] = childrenOf(element);
    return value?.type === "literal_value" ? composite(value, inner, b) : b.read(value);
  };
  const elements = childrenOf(body);
  const fields = elements[0]?.type === "literal_element" ? fieldsOf(form) : [];
  if (fields.length > 0)
    return {
      is: "table",
      entries: elements.map((element, at) => [fields[at] ?? "", read(element)]),
      type: b.read(type),
    };
  if (field(form, "element") || elements[0]?.type === "literal_element")
    return { is: "list", items: elements.map(read) };
  const entries = elements.map((element): [string, FlowExpression] => {
    const key = childrenOf(field(element, "key"))[0];
    return [(key?.type === "identifier" ? key.text : literalOf(b.read(key))) ?? "", read(field(element, "value"))];
  });
  if (type?.text === "url.URL") return urlFrom(entries);
  if (inner) return { is: "table", entries };
  const table = { is: "table", entries, type: b.read(type) } as const;
  for (const [name, value] of entries)
    if (body) b.flow.assignments.push({ target: b.member(table, body, name), value });
  // A dependency's struct is set up by its literal, as other things are by a call.
  return body && type?.type === "qualified_type"
    ? { is: "either", options: [b.call(body, table.type, [], entries), table], isFallback: true }
    : table;
}

/** The name that a package is likely to declare. */
const packageNameOf = (path: string): string =>
  (
    path
      .replace(/[/.]v\d+$/, "")
      .split("/")
      .at(-1) ?? ""
  ).replace(/^go-|[.-]go$/g, "");

const nodes: NodeReaders = {
  ...each("identifier type_identifier package_identifier", (node, b) => b.name(node)),
  ...each("interpreted_string_literal raw_string_literal", (node) => literal(node.text.slice(1, -1))),
  ...each("parenthesized_expression pointer_type unary_expression generic_type", firstChild),
  ...each("interface_type function_type package_clause", skipped),
  ...each("method_declaration func_literal", (node, b) => routine(node, b)),
  ...each(
    "block if_statement for_statement expression_case default_case",
    (node, b) => void b.inBlock(node, true, () => b.readAll(node)),
  ),
  ...each("const_spec var_spec", (node, b) => {
    for (const [name, value] of pairUp(namesIn(node), field(node, "value"), b))
      b.declare(name.text, b.typed(field(node, "type"), value), node);
    return undefined;
  }),
  function_declaration: (node, b) => void b.declare(field(node, "name")?.text ?? "", routine(node, b)),
  int_literal: (node) => literal(node.text),
  selector_expression: (node, b) => {
    const [operand, name = node] = [field(node, "operand"), field(node, "field")];
    // The constant may be part of a pattern, as in `http.MethodGet + " /users"`.
    if (/^Method[A-Z]/.test(name.text) && operand?.text === "http")
      return literal(name.text.slice("Method".length).toUpperCase());
    return b.member(b.read(operand), name);
  },
  qualified_type: (node, b) => b.member(b.read(field(node, "package")), field(node, "name") ?? node),
  index_expression: (node, b) => b.subscript(b.read(field(node, "operand")), field(node, "index")),
  type_assertion_expression: (node, b) => b.typed(field(node, "type"), b.read(field(node, "operand"))),
  variadic_argument: (node, b) => ({ is: "spread", of: b.read(childrenOf(node)[0]) }),
  composite_literal: (node, b) => composite(field(node, "body"), field(node, "type"), b),
  call_expression: (node, b) => {
    const callee = b.read(field(node, "function"));
    const list = field(node, "arguments");
    if (callee.is === "name" && callee.name === "new") return b.typed(childrenOf(list)[0], UNKNOWN);
    return b.call(node, callee, b.readAll(list));
  },
  binary_expression: (node, b) => {
    const parts = b.readAll(node);
    return field(node, "operator")?.text === "+" ? { is: "joined", parts } : UNKNOWN;
  },
  short_var_declaration: (node, b) => {
    const [targets, right] = [childrenOf(field(node, "left")), field(node, "right")];
    const [first] = childrenOf(right);
    if (first?.type === "func_literal" && targets.length === 1)
      b.declare(targets[0]?.text ?? "", routine(first, b, targets[0]), node);
    else for (const [name, value] of pairUp(targets, right, b)) b.declare(name.text, value, node);
    return undefined;
  },
  assignment_statement: (node, b) => {
    for (const [written, value] of pairUp(childrenOf(field(node, "left")), field(node, "right"), b)) {
      const target = b.read(written);
      if (target.is === "member" && target.name === "Path" && holdsUrl(target.of))
        b.assign(target.of, { is: "joined", parts: [target.of, "/", withoutOwnPath(value)] }, node);
      else
        b.assign(
          target,
          field(node, "operator")?.text === "+=" ? { is: "joined", parts: [target, value] } : value,
          node,
        );
    }
    return undefined;
  },
  range_clause: (node, b) => {
    const of = b.read(field(node, "right"));
    for (const [at, name] of childrenOf(field(node, "left")).entries())
      b.declare(name.text, at === 1 ? { is: "item", of, index: undefined } : UNKNOWN, node);
    return undefined;
  },
  return_statement: (node, b) => b.returns(b.readAll(childrenOf(node)[0])[0] ?? UNKNOWN),
  import_spec: (node, b) => {
    const path = literalOf(b.read(field(node, "path"))) ?? "";
    const name = field(node, "name")?.text ?? packageNameOf(path);
    if (name === ".") b.flow.wildcards.push(path);
    else b.declare(name, b.imported(path));
    return undefined;
  },
  type_spec: (node, b) => {
    const type = field(node, "type");
    if (type?.type !== "struct_type") return undefined;
    return b.class(node, field(node, "name"), [], ({ bases }) => {
      for (const member of childrenOf(childrenOf(type)[0])) {
        const names = namesIn(member);
        if (names.length === 0) bases.push(b.read(field(member, "type")));
        for (const name of names) b.field(name, b.typed(field(member, "type"), UNKNOWN));
      }
    });
  },
};

export const flowReader: FlowReader = {
  grammars: ["go"],
  nodes,
  // `echo/v4` is `echo`. No major version is written `v1`, so that is a part of the package's name.
  rulePathOf: (module) => module.replace(/[/.]v(?!1\b)\d+(?=$|\/)/g, ""),
  handlerMethod: "ServeHTTP",
  functions: {
    firstArgument: /^(string|strings\.Trim\w*|net\/url\.Parse)$/,
    secondArgument: /^flag\.String$/,
    environmentVariable: /^os\.(Getenv|LookupEnv)$/,
    joinedPath: /^(net\/url\.JoinPath|path\.Join)$/,
    printf: /^fmt\.Sprintf$/,
  },
  methods: { receiver: /^String$/, resolvedUrl: /^ResolveReference$/, joinedPath: /^JoinPath$/ },
};
