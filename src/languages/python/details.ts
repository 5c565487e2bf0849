// What is kept of Python's syntax beside the facts that all languages have.

import { append, getOrCreate } from "../../model/collections.js";
import type { Captures } from "../../syntax/captures.js";
import { childrenOf } from "../../syntax/expressions.js";
import {
  type Declaration,
  type Expression,
  NO_FLAGS,
  type ParsedFile,
  type Scope,
  UNKNOWN,
} from "../../syntax/parsed-file.js";
import type { Regions } from "../../syntax/regions.js";
import type { Node } from "../../syntax/tree/tree.js";
import { wordSet } from "../parsed/meaning.js";

/** Of a class or a decorated function. */
interface Header {
  readonly decorators?: readonly Expression[];
  /** What its one `yield` gives. With a return type its body is sealed, and says nothing. */
  readonly yielded?: Expression | undefined;
  readonly metaclass?: Expression | undefined;
  /** The bases that are no names, such as `namedtuple(…)`. */
  readonly madeBases?: readonly Expression[];
}

/** Where a name may hold something else than its bindings say. */
export interface Changes {
  /** For each outermost function, or the file: the values to which a test or an assignment may narrow each name. */
  readonly narrowed: ReadonlyMap<Scope, ReadonlyMap<string, readonly Expression[]>>;
  /** Names that get a value where no binding shows it: after `global`, or as in `for self.row in rows`. */
  readonly written: ReadonlySet<string>;
  /** pyright reads `# type: Cart` as an annotation. */
  readonly hasTypeComments: boolean;
}

/** Stands for any `rows[key]` among the narrowed names. */
export const ELEMENT = "[]";
const NO_HEADER: Header = {};
const NAMED_BASES = /^(identifier|attribute|subscript|keyword_argument)$/;
const CONDITIONS: ReadonlySet<string | undefined> = wordSet(`
  if_statement while_statement assert_statement if_clause elif_clause not_operator boolean_operator comparison_operator
  conditional_expression parenthesized_expression`);
const WRAPPERS = /^(tuple|expression_list|parenthesized_expression|named_expression|keyword_argument)$/;
const CONSTANTS = /^(none|true|false|integer|float|string)$/;
/** The built-in functions that say nothing of a class. */
const NO_GUARDS = /^(len|(get|has)attr|any|all|bool|int|str)$/;

export const headerOf = ({ detail }: Declaration): Header => (detail as Header | undefined) ?? NO_HEADER;

export const changesIn = ({ detail }: ParsedFile): Changes => detail as Changes;

export function readHeader(definition: Node, read: (node: Node) => Expression): Header | undefined {
  if (definition.type === "class_definition") {
    const given = childrenOf(definition.childForFieldName("superclasses"));
    const metaclass = given.find((each) => each.childForFieldName("name")?.text === "metaclass")?.lastChild;
    const madeBases = given.filter(({ type }) => !NAMED_BASES.test(type)).map((each) => read(each));
    return metaclass || madeBases.length > 0
      ? { metaclass: metaclass ? read(metaclass) : undefined, madeBases }
      : undefined;
  }
  if (definition.type !== "function_definition" || definition.previousNamedSibling?.type !== "decorator")
    return undefined;
  const decorators = childrenOf(definition.parent)
    .slice(0, -1)
    .map((each) => read(each.firstNamedChild ?? each));
  if (definition.childForFieldName("return_type")) return { decorators };
  const [only, ...others] = definition.descendantsOfType("yield").filter((node) => node?.isNamed);
  const value = others.length === 0 && only?.childCount === 2 && only.firstNamedChild;
  return { decorators, yielded: value ? read(value) : undefined };
}

/** A narrowing can hold in the functions and comprehensions inside its own, so all of those share theirs. */
export function homeOf(scope: Scope): Scope {
  let home: Scope | undefined;
  for (let at = scope; ; at = at.parent) {
    if (!at.parent) return home ?? at;
    if (at.kind === "function") home = at;
  }
}

export function readChanges(captures: Captures, regions: Regions, read: (node: Node) => Expression): Changes {
  const narrowed = new Map<Scope, Map<string, Expression[]>>();
  const narrow = (node: Node | undefined, to: Expression): void => {
    if (!node) return;
    if (WRAPPERS.test(node.type)) for (const child of node.parts) narrow(child, UNKNOWN);
    const name = node.type === "subscript" ? ELEMENT : lastNameIn(node);
    if (name === "__class__") narrow(node.parts[0], UNKNOWN);
    else if (name)
      append(
        getOrCreate(narrowed, homeOf(regions.at(node.startIndex).scope), () => new Map()),
        name,
        to,
      );
  };
  for (const { node, callee, arguments: given } of captures.all("call")) {
    const name = callee?.type === "identifier" ? callee.text : "";
    if (name === "isinstance") {
      const [value, types] = given?.parts ?? [];
      for (const type of types?.type === "tuple" ? types.parts : types ? [types] : [])
        narrow(value, { is: "instance", inner: read(type), flags: NO_FLAGS });
    } else if (name === "issubclass" || (CONDITIONS.has(node.parent?.type) && !NO_GUARDS.test(name))) {
      // A function in a condition is no type guard if what it returns is known.
      narrow(given?.parts[0], read(node));
    }
  }
  for (const { node, variant, value } of captures.all("narrows")) {
    const operands = variant === "operands" ? node.parts.filter(({ type }) => !CONSTANTS.test(type)) : [];
    for (const one of operands) for (const other of operands) if (other !== one) narrow(one, read(other));
    if (variant === "") narrow(node, value ? read(value) : UNKNOWN);
    if (variant === "item" && value) narrow(node, { is: "element", inner: read(value), flags: NO_FLAGS });
  }
  const written = [...captures.all("nonlocal"), ...captures.all("written")].flatMap(
    ({ node }) => lastNameIn(node) ?? [],
  );
  const hasTypeComments = captures.all("surface").some(({ node }) => /^#\s*type:(?!\s*ignore)/.test(node.text));
  return { narrowed, written: new Set(written), hasTypeComments };
}

const lastNameIn = (node: Node): string | undefined =>
  node.type === "identifier" ? node.text : node.type === "attribute" ? node.lastChild?.text : undefined;
