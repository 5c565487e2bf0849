import { childrenOf, each, type FlowBuilder, field, firstChild, type NodeReaders } from "../../syntax/flow/builder.js";
import { combined, equal, not, OPAQUE, startsWith, truthy } from "../../syntax/flow/conditions.js";
import {
  type Condition,
  FALSE,
  type FlowExpression,
  literal,
  literalOf,
  NOTHING,
  type TableLiteral,
  UNKNOWN,
} from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Node } from "../../syntax/tree/tree.js";
import { moduleNameOf } from "./module-name.js";

const TRANSPARENT_TYPES = /(^|\.)(Optional|Annotated|Final|ClassVar)$/;

function bind(target: Node | undefined, value: FlowExpression, b: FlowBuilder, statement: Node): void {
  if (target?.type === "identifier") {
    if (b.shape) b.field(target, value);
    if (b.scope.names.has(`global ${target.text}`)) b.assign(b.name(target), value, statement);
    else b.declare(target.text, value, statement);
  } else if (target?.type === "attribute" || target?.type === "subscript") b.assign(b.read(target), value, statement);
  else if (target && /pattern|tuple|list/.test(target.type))
    for (const [index, item] of childrenOf(target).entries())
      bind(item, { is: "item", of: value, index }, b, statement);
  else b.read(target);
}

function routine(node: Node, b: FlowBuilder): FlowExpression {
  const name = field(node, "name");
  const { shape } = b;
  const parameters = childrenOf(field(node, "parameters")).filter(({ type }) => !type.endsWith("separator"));
  const receiver = shape && /^(self|cls)\b/.exec(parameters[0]?.text ?? "")?.[0];
  const made = b.routine(
    node,
    name,
    () => {
      if (receiver) b.declare(receiver, b.self);
      for (const [index, parameter] of parameters.slice(receiver ? 1 : 0).entries()) {
        const [, stars, own = ""] = parameter.text.match(/^(\**)([^\s:=]*)/) ?? [];
        const fallback = field(parameter, "value");
        const gathers = stars === "*" ? "positional" : stars ? "named" : undefined;
        b.declare(
          own,
          b.typed(
            field(parameter, "type"),
            b.parameter(index, own, { fallback: fallback && b.read(fallback), gathers }),
          ),
        );
      }
      const body = field(node, "body");
      if (!name) return b.read(body);
      b.readAll(body);
      b.returnsType(field(node, "return_type"));
      return undefined;
    },
    Boolean(receiver),
  );
  if (!name) return made;
  if (!shape) b.declare(name.text, made, node);
  else if (name.text === "__init__") shape.initializer = made;
  else b.field(name, /^@[\w.]*property\b/.test(node.previousNamedSibling?.text ?? "") ? b.call(node, made, []) : made);
  return made;
}

function call(node: Node, b: FlowBuilder): FlowExpression {
  const written = field(node, "function");
  if (written?.text === "super") return b.super();
  const callee = b.read(written);
  const positional: FlowExpression[] = [];
  const entries: TableLiteral["entries"] = [];
  for (const argument of childrenOf(field(node, "arguments"))) {
    if (argument.type === "keyword_argument")
      entries.push([field(argument, "name")?.text, b.read(field(argument, "value"))]);
    else if (argument.type === "dictionary_splat") entries.push([undefined, b.read(childrenOf(argument)[0])]);
    else positional.push(b.read(argument));
  }
  if (callee.is === "member" && callee.name === "append") b.change(callee.of, undefined, positional[0], node);
  if (callee.is !== "member" || callee.name !== "__init__") return b.call(node, callee, positional, entries);
  // `Base.__init__(self, x)` is `super().__init__(x)`.
  return b.superCall(b.call(node, callee, positional.slice(callee.of.is === "super" ? 0 : 1), entries));
}

function conditionOf(node: Node | undefined, b: FlowBuilder): Condition {
  const parts = childrenOf(node);
  if (node?.type === "not_operator") return not(conditionOf(parts[0], b));
  if (node?.type === "boolean_operator")
    return combined(
      field(node, "operator")?.text === "and" ? "all" : "any",
      parts.map((part) => conditionOf(part, b)),
    );
  const operator = node?.type === "comparison_operator" && parts.length === 2 ? field(node, "operators")?.text : "";
  if (/^([=!]=|is\b.*)$/.test(operator ?? "")) {
    const same = equal(b.read(parts[0]), b.read(parts[1]));
    return /^(==|is)$/.test(operator ?? "") ? same : not(same);
  }
  const value = b.read(node);
  if (value.is !== "call" || value.callee.is !== "member") return truthy(value);
  return value.callee.name === "startswith" ? startsWith(value.callee.of, value.positional[0] ?? UNKNOWN) : OPAQUE;
}

function imports(node: Node, b: FlowBuilder): undefined {
  const module = field(node, "module_name")?.text;
  if (module && childrenOf(node).at(-1)?.type === "wildcard_import") b.flow.wildcards.push(module);
  for (const clause of node.childrenForFieldName("name")) {
    const path = (field(clause, "name") ?? clause)?.text ?? "";
    const alias = field(clause, "alias")?.text;
    const [root = ""] = path.split(".");
    b.declare(alias ?? root, module ? b.imported(module, path) : b.imported(alias ? path : root));
  }
}

const nodes: NodeReaders = {
  ...each("parenthesized_expression await type interpolation", firstChild),
  ...each("function_definition lambda", routine),
  ...each("import_statement import_from_statement", imports),
  ...each("list tuple set expression_list", (node, b) => ({ is: "list", items: b.readAll(node) })),
  ...each("return_statement yield", (node, b) => b.returns(b.read(childrenOf(node)[0]))),
  ...each("for_statement for_in_clause", (node, b) => {
    const source = field(node, "right") ?? node;
    const of = b.read(source);
    // A loop is how some consumers are read.
    if (of.is === "name" || of.is === "member") b.call(source, b.member(of, source, "__iter__"), []);
    bind(field(node, "left"), { is: "item", of, index: undefined }, b, source);
    b.read(field(node, "body"));
    return undefined;
  }),
  ...each("list_comprehension generator_expression", (node, b) => {
    const [body, ...clauses] = childrenOf(node);
    // Its variables are bound after the body in the text, and before it in time.
    return b.inBlock(node, true, () => {
      for (const clause of clauses) {
        if (clause.type !== "for_in_clause") b.read(clause);
        else
          bind(
            field(clause, "left"),
            { is: "item", of: b.read(field(clause, "right")), index: undefined },
            b,
            node.firstChild ?? node,
          );
      }
      return { is: "list", items: [b.read(body)] };
    });
  }),
  call,
  none: () => NOTHING,
  false: () => FALSE,
  identifier: (node, b) => {
    const name = b.name(node);
    // The receiver is known at once, so that what is assigned to its members reaches the class.
    return name.is === "name" && /^(self|cls)$/.test(name.name) && b.self.is === "self" ? b.self : name;
  },
  ...each("integer true", (node) => literal(node.text)),
  attribute: (node, b) => b.member(b.read(field(node, "object")), field(node, "attribute") ?? node),
  subscript: (node, b) => {
    const [of, key] = [field(node, "value"), field(node, "subscript")];
    return TRANSPARENT_TYPES.test(of?.text ?? "") ? b.read(key) : b.subscript(b.read(of), key);
  },
  generic_type: (node, b) => {
    const [name, parameters] = childrenOf(node);
    return b.read(TRANSPARENT_TYPES.test(name?.text ?? "") ? childrenOf(parameters)[0] : name);
  },
  union_type: (node, b) => ({ is: "either", options: b.readAll(node) }),
  string: (node, b) => ({
    is: "joined",
    parts: childrenOf(node)
      .slice(1, -1)
      .map((part) => (part.type === "interpolation" ? b.read(part) : part.text)),
  }),
  concatenated_string: (node, b) => ({ is: "joined", parts: b.readAll(node) }),
  list_splat: (node, b) => ({ is: "spread", of: b.read(childrenOf(node)[0]) }),
  dictionary: (node, b) => ({
    is: "table",
    entries: childrenOf(node).map((entry) =>
      entry.type === "pair"
        ? [literalOf(b.read(field(entry, "key"))) ?? "", b.read(field(entry, "value"))]
        : [undefined, b.read(childrenOf(entry)[0])],
    ),
  }),
  binary_operator: (node, b) => {
    const [operator, parts] = [field(node, "operator"), b.readAll(node)];
    const [left = UNKNOWN, right = UNKNOWN] = parts;
    if (operator?.text === "%")
      return b.call(node, b.member(left, operator), right.is === "list" ? right.items : [right]);
    if (operator?.text === "|") return { is: "either", options: parts };
    // As in `BASE_DIR / "templates"`.
    if (operator?.text === "/" && right.is === "joined") return { is: "joined", parts: [left, "/", right] };
    return operator?.text === "+" ? { is: "joined", parts } : UNKNOWN;
  },
  boolean_operator: (node, b) => ({ is: "either", options: b.readAll(node), isFallback: true }),
  conditional_expression: (node, b) => {
    const [taken, test, other] = childrenOf(node);
    return b.branches(conditionOf(test, b), taken, other);
  },
  ...each("if_statement elif_clause", (node, b) => {
    const taken = field(node, "consequence");
    const isFirst = node.type === "if_statement";
    const leaves = isFirst && /^(return|raise|continue)_statement$/.test(childrenOf(taken).at(-1)?.type ?? "");
    const other = isFirst
      ? field(node, "alternative")
      : childrenOf(node.parent).find(({ startIndex }) => startIndex > node.startIndex);
    return b.branches(conditionOf(field(node, "condition"), b), taken, other, leaves);
  }),
  assignment: (node, b) => {
    const value = b.typed(field(node, "type"), b.read(field(node, "right")));
    bind(field(node, "left"), value, b, node);
    return value;
  },
  augmented_assignment: (node, b) => void bind(field(node, "left"), { is: "joined", parts: b.readAll(node) }, b, node),
  as_pattern: (node, b) => void bind(childrenOf(field(node, "alias"))[0], b.read(childrenOf(node)[0]), b, node),
  global_statement: (node, b) => {
    for (const name of childrenOf(node)) b.declare(`global ${name.text}`, UNKNOWN);
    return undefined;
  },
  block: (node, b) =>
    void (node.parent?.type === "with_statement" ? b.readAll(node) : b.inBlock(node, false, () => b.readAll(node))),
  decorated_definition: (node, b) => {
    const marks = childrenOf(node).filter(({ type }) => type === "decorator");
    const decorators = marks.map((mark) => b.decorator(mark, b.read(childrenOf(mark)[0])));
    b.decorate(b.read(field(node, "definition")), decorators);
    return undefined;
  },
  class_definition: (node, b) => {
    const name = field(node, "name");
    const bases = childrenOf(field(node, "superclasses")).map((base) =>
      b.read(base.type === "subscript" ? field(base, "value") : base),
    );
    const made = b.class(node, name, bases, () => b.inBlock(node, true, () => b.readAll(field(node, "body"))));
    b.declare(name?.text ?? "", made, node);
    return made;
  },
};

export const flowReader: FlowReader = {
  grammars: ["python"],
  nodes,
  moduleNameOf,
  hasGetters: true,
  environment: /(^|\.)env(iron)?$/,
  sameMembers: /^value$/,
  functions: {
    firstArgument: /^(str|(.*\.)?(Path|URL))$/,
    defaultArgument: /^(pydantic\.Field|dataclasses\.field)$/,
    environmentVariable: /^(os\.(getenv|environ\.get)|getenv|env|decouple\.config)$/,
    resolvedUrl: /^urllib\.parse\.urljoin$/,
    joinedPath: /^(posixpath|os\.path)\.join$/,
    routeByName: /^((django\.(urls|shortcuts)|rest_framework\.reverse)\.reverse(_lazy)?|flask\.url_for)$/,
    memberOfObject: /^getattr$/,
    namedArguments: /^dict$/,
  },
  methods: {
    receiver: /^([lr]?strip|removesuffix|encode|clone|as_asgi|__a?enter__)$/,
    replacement: /^replace$/,
    split: /^split$/,
    lowerCase: /^lower$/,
    upperCase: /^upper$/,
    renamedReceiver: /^as_view$/,
    format: /^format$/,
    printf: /^%$/,
    joinedList: /^join$/,
  },
};
