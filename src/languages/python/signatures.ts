import { escapeRegExp } from "../../model/words.js";
import type { Node } from "../../syntax/tree/tree.js";
import {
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
  type Parameter,
  partsOf,
  type SignatureReader,
} from "../signatures.js";

/** These leave a function's parameters as they are. */
const PLAIN_DECORATOR = /^@(\w+\.)*(staticmethod|classmethod|abstractmethod|override|final|cache|lru_cache)\b/;
const NOT_CALLED = /^@(\w+\.)*(\w*property|setter|getter|deleter|singledispatch\w*|register)\b/;
const BUILT_INS = `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr compile complex dict dir
  divmod enumerate eval exec filter float format frozenset hash hex id input int isinstance iter len list map max min
  next object oct open ord pow print property range repr reversed round set slice sorted str sum tuple type vars zip
  (Base)?Exception(Group)? (Connection|FileNotFound|FileExists|ModuleNotFound|Permission|Recursion|Timeout)\\w*Error`;
/** What the classes of the common frameworks have, and their subclasses often replace without calling it. */
const INHERITED = `__\\w+__ id pk objects Meta Config model_\\w+ (async_)?(save|delete|clean|validate|create|update|get|post|put|patch|list|run|close|start|stop|read|write|send|render|dispatch|handle|copy|keys|items|values|dict|json|name|request)
  get_(queryset|object|context_data|serializer\\w*|form\\w*|success_url|permissions|template_names|initial|urls|\\w+_display)
  (perform|has|to|from|assert|filter|paginate|form|visit|on)_\\w+ (setUp|tearDown|assert)\\w* \\w+_(class|classes|set|id)
  queryset model fields template_name client user logger`;
/** Those of Django's models, forms and admin pages, and of its REST framework. */
const FIELD_LISTS =
  /^(fields|exclude|ordering|unique_together|list_(display|filter)|(search|read_?only|ordering|filterset)_fields)$/;

const anyOf = (words: string): RegExp => new RegExp(`^(${words.split(/\s+/).join("|")})$`);
const argumentOf = argumentReader({ string: /string$/, number: /^(integer|float)$/, boolean: /^(true|false)$/ });
const decoratorsOf = ({ parent }: Node): string[] =>
  parent?.type === "decorated_definition" ? parent.parts.slice(0, -1).map(({ text }) => text) : [];
const statementsOf = (type: Node): Node[] =>
  partsOf(field(type, "body")).map((each) =>
    each.type === "expression_statement" ? (each.parts[0] ?? each) : (field(each, "definition") ?? each),
  );
const basesOf = (type: Node): string[] =>
  partsOf(field(type, "superclasses")).flatMap(({ type, text }) =>
    type === "keyword_argument" ? [] : lastNameIn(text),
  );

function parametersOf(node: Node): Parameter[] {
  const written = partsOf(field(node, "parameters"));
  const slash = written.findIndex(({ text }) => text === "/");
  const star = written.findIndex(({ text }) => /^\*(?!\*)/.test(text));
  return written.flatMap((each, at): Parameter | [] => {
    const [, stars, name] = each.text.match(/^(\**)\s*([\p{L}\p{N}_]+)/u) ?? [];
    if (!name) return [];
    const isNamed = stars === "**" || (star >= 0 && at > star);
    const passedBy = isNamed ? "name" : stars || at < slash ? "position" : "either";
    return {
      name,
      isRequired: !stars && !field(each, "value"),
      passedBy,
      isRest: !!stars,
      type: field(each, "type")?.text,
    };
  });
}

function functionAt(node: Node, owner: string): Definition | undefined {
  const [name, decorators] = [field(node, "name"), decoratorsOf(node)];
  const has = (pattern: RegExp): boolean => decorators.some((text) => pattern.test(text));
  if (!name || has(/\boverload$/)) return undefined;
  const all = parametersOf(node);
  const isBound = owner !== "" && !has(/staticmethod$/) && !all[0]?.isRest;
  return {
    name: name.text,
    owner,
    line: lineOf(name),
    parameters: has(NOT_CALLED) ? undefined : all.slice(isBound ? 1 : 0),
    results: resultsOf(node),
    takesReceiver: isBound && !has(/classmethod$/),
    wrappers: decorators.filter((text) => !PLAIN_DECORATOR.test(text)).join(),
    isAbstract: has(/\babstract(method|property)$/),
    isOverride: has(/\boverride$/),
    isConstructor: name.text === "__init__",
    isAsync: hasChild(node, "async") && node.descendantsOfType("yield").length === 0,
  };
}

/** The constructor that a dataclass, a named tuple or a Pydantic model gets from its annotated fields. */
function generatedConstructor(type: Node, owner: string): Definition | undefined {
  const fields = statementsOf(type).filter((each) => each.type === "assignment" && field(each, "type"));
  const [decorators, bases] = [decoratorsOf(type).join(), basesOf(type).join()];
  const isDataclass = /^@(dataclasses\.)?dataclass(\((\s*(frozen|slots|eq|order|repr)=\w+,?)*\))?$/.test(decorators);
  // A class with one base and no decorator is a model if that base turns out to be one.
  const isModel = !isDataclass && decorators === "" && /^\w+$/.test(bases) && bases !== "NamedTuple";
  const isKnown = isModel
    ? !/alias|validator|Annotated/.test(type.text)
    : (isDataclass && !/KW_ONLY|kw_only/.test(type.text)) || bases === "NamedTuple";
  if (fields.length === 0 && decorators === "" && !/metaclass|def __new__/.test(type.text)) return undefined;
  const parameters = fields.flatMap((each): Parameter | [] => {
    const [name = "", type = "", value] = ["left", "type", "right"].map((part) => field(each, part)?.text);
    if (/\bClassVar\b/.test(type) || /\binit=False/.test(value ?? "") || (isModel && name.startsWith("_"))) return [];
    const isRequired = value === undefined && !(isModel && /\b(Optional|None|Any)\b/.test(type));
    return { name, isRequired, passedBy: isModel ? "name" : "either", type: isModel ? undefined : type };
  });
  if (isModel) parameters.push({ name: "extra", isRequired: false, passedBy: "name", isRest: true });
  const generator = isModel ? "BaseModel" : isDataclass ? "dataclass" : "NamedTuple";
  const own = { name: "__init__", owner, line: lineOf(type), isConstructor: true };
  return { ...own, generator, parameters: isKnown ? parameters : undefined };
}

function classAt(node: Node): Block {
  const name = field(node, "name")?.text ?? "";
  // Calling an enum looks a member up, whatever its `__init__` takes.
  const isEnum = basesOf(node).some((base) => /(Enum|Flag|Choices)$/.test(base));
  const members = statementsOf(node).flatMap((each): Definition | [] => {
    if (isEnum && field(each, "name")?.text === "__init__") return [];
    if (each.type === "function_definition") return functionAt(each, name) ?? [];
    return each.type === "assignment" ? { name: field(each, "left")?.text ?? "", owner: name, line: lineOf(each) } : [];
  });
  const generated = members.some(({ isConstructor }) => isConstructor) ? undefined : generatedConstructor(node, name);
  const extent = extentOf(node, field(node, "body"));
  const header = [...decoratorsOf(node), extent.header.replace(/ ?#.*/, "")].join(" ");
  return {
    name,
    ...extent,
    header,
    bases: basesOf(node),
    isAbstract: /\b(ABC|ABCMeta|Protocol)\b/.test(header) || members.some((each) => each.isAbstract) || "unless made",
    isOpen: /def __getattr(ibute)?__|setattr\(self\b|self\.__dict__/.test(node.text),
    members: [...members, ...(generated ? [generated] : [])],
  };
}

/** In `cart, total = load()`, two. */
function resultsTakenFrom({ parent }: Node): number | undefined {
  const targets = parent?.type === "assignment" ? field(parent, "left") : undefined;
  return targets?.type === "pattern_list" && !targets.text.includes("*") ? targets.parts.length : undefined;
}

/** How many values a function returns, if it always writes out a tuple of one length. */
function resultsOf(node: Node): number | undefined {
  const lengths = node.descendantsOfType("return_statement").map(({ parts: [value] }) => {
    const isTuple = value && /^(expression_list|tuple)$/.test(value.type) && !hasChild(value, "list_splat");
    return isTuple ? value.parts.length : undefined;
  });
  return new Set(lengths).size === 1 && node.descendantsOfType("function_definition").length === 1
    ? lengths[0]
    : undefined;
}

/** A coroutine that is dropped never runs. One that is put in a variable is awaited later, if its function can await. */
function needsValue(call: Node): boolean {
  const { parent } = call;
  if (parent?.type !== "assignment") return /^(expression_statement|attribute|subscript)$/.test(parent?.type ?? "");
  return !/\b(await|asyncio|anyio|trio|loop)\b/.test((ancestorOf(call, /^function_definition$/) ?? call.tree).text);
}

function callAt(node: Node): Call | undefined {
  const [callee, list] = [field(node, "function"), field(node, "arguments")];
  const name = field(callee, "attribute") ?? callee;
  const given = list?.type === "argument_list" ? list.parts : list ? [list] : [];
  if (name?.type !== "identifier" || given.some(({ type }) => type.endsWith("splat"))) return undefined;
  const receiver = field(callee, "object")?.text;
  const keywords = given.filter(({ type }) => type === "keyword_argument");
  return {
    name: name.text,
    line: lineOf(name),
    receiver: receiver && (/^type\(|__class__$/.test(receiver) ? undefined : (receiver.match(/\w+$/)?.[0] ?? "()")),
    positional: given.filter((each) => !keywords.includes(each)).map(argumentOf),
    results: resultsTakenFrom(node),
    needsValue: needsValue(node),
    named: new Map(keywords.map((each) => [field(each, "name")?.text ?? "", argumentOf(field(each, "value") ?? each)])),
  };
}

function isMethod({ parent }: Node): boolean {
  const statement = parent?.type === "decorated_definition" ? parent.parent : parent;
  return statement?.parent?.type === "class_definition";
}

export const signatureReader: SignatureReader = {
  grammars: ["python"],
  definitions: {
    // One under an `if` in a class is a method too, and its receiver would be miscounted.
    function_definition: (node) =>
      isMethod(node) || /^\(\s*(self|cls)\b/.test(field(node, "parameters")?.text ?? "")
        ? undefined
        : functionAt(node, ""),
  },
  blocks: { class_definition: classAt },
  calls: { call: callAt },
  literalTypes: { string: /^(str|bytes)$/, number: /^(int|float|bool)$/, boolean: /^(bool|int|float)$/ },
  listsFieldsOf: (type, list, classText) =>
    FIELD_LISTS.test(list) &&
    new RegExp(`(^\\s*class |\\bmodel = |\\bregister\\()(\\w+\\.)*${escapeRegExp(type)}\\b`).test(classText),
  locals: "assigned",
  suppliesLocals: /^from \S+ import \*/m,
  answersAnyName: /^(def )?__getattr__\b/m,
  expectedError: /[rR]aises\w*\(|type: ignore/,
  overrides: "some call",
  builtIns: anyOf(BUILT_INS),
  inheritedNames: anyOf(INHERITED),
};
