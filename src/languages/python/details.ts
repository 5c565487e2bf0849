// What is kept of Python's syntax beside the facts that all languages have.

import { getOrCreate } from "../../model/collections.js";
import type { Captures } from "../../syntax/captures.js";
import { childrenOf } from "../../syntax/expressions.js";
import type { Declaration, Expression, ParsedFile, Scope } from "../../syntax/parsed-file.js";
import type { Regions } from "../../syntax/regions.js";
import type { Node } from "../../syntax/tree/tree.js";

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
  /** For each outermost function, or the file: the names whose type a test or an assignment may narrow in it. */
  readonly narrowed: ReadonlyMap<Scope, ReadonlySet<string>>;
  /** Names that get a value where no binding shows it: after `global`, or as in `for self.row in rows`. */
  readonly written: ReadonlySet<string>;
}

/** Stands for any `rows[key]` among the narrowed names. */
export const ELEMENT = "[]";
const NO_HEADER: Header = {};
const NAMED_BASES = /^(identifier|attribute|subscript|keyword_argument)$/;
const CONDITIONS =
  /^((if|while|assert)_statement|(el)?if_clause|(not|boolean|comparison)_operator|(conditional|parenthesized)_expression)$/;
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

export function readChanges(captures: Captures, regions: Regions): Changes {
  const narrowed = new Map<Scope, Set<string>>();
  const narrow = (node: Node | null | undefined): void => {
    if (!node) return;
    const { type } = node;
    if (/^(tuple|expression_list|parenthesized_expression|named_expression|keyword_argument)$/.test(type))
      for (const child of childrenOf(node)) narrow(child);
    const name = type === "subscript" ? ELEMENT : lastNameIn(node);
    if (name) getOrCreate(narrowed, homeOf(regions.at(node.startIndex).scope), () => new Set()).add(name);
  };
  // Any function in a condition may be a type guard.
  for (const { node, callee, arguments: given } of captures.all("call")) {
    const isTest = CONDITIONS.test(node.parent?.type ?? "") || /^is(instance|subclass)$/.test(callee?.text ?? "");
    if (isTest && !NO_GUARDS.test(callee?.text ?? "")) narrow(given?.firstNamedChild);
  }
  for (const { node, variant } of captures.all("narrows")) {
    const operands = variant === "operands" ? childrenOf(node) : [node];
    if (operands.length === 2 && operands.some(({ type }) => CONSTANTS.test(type))) continue;
    for (const each of operands) narrow(each.text.endsWith(".__class__") ? each.firstChild : each);
  }
  const written = [...captures.all("nonlocal"), ...captures.all("written")].flatMap(
    ({ node }) => lastNameIn(node) ?? [],
  );
  return { narrowed, written: new Set(written) };
}

const lastNameIn = (node: Node): string | undefined =>
  node.type === "identifier" ? node.text : node.type === "attribute" ? node.lastChild?.text : undefined;
