// What a language says of how calls fit functions, and heirs their bases. It is read from syntax alone, so it is as
// quick for a file's past as for its present. What a reader is not sure of it leaves out.
import type { Node } from "../syntax/tree/tree.js";

export type Literal = "string" | "number" | "boolean";

export interface Parameter {
  readonly name: string;
  readonly isRequired: boolean;
  readonly passedBy: "position" | "name" | "either";
  /** It gathers all further arguments, as `*args` and `**options` do. */
  readonly isRest?: boolean;
  /** As written. */
  readonly type?: string | undefined;
  /** If it takes an object: the keys which that must have. */
  readonly requiredKeys?: readonly string[] | undefined;
  /** All the keys which that may have, if its type is written in place. */
  readonly keys?: readonly string[] | undefined;
  /** Otherwise the name of the type whose abstract members it must have. */
  readonly keysOf?: string | undefined;
}

/** A function, a member, or a type that is called or filled in to make a value. */
export interface Definition {
  readonly name: string;
  /** The name of the type that it is a member of, or nothing. */
  readonly owner: string;
  readonly line: number;
  /** Without its receiver. A field has none, and nor has a function whose calls cannot be judged. */
  readonly parameters?: readonly Parameter[] | undefined;
  /** Whether a call through its type passes the receiver first, as `Cart.total(cart)` does. */
  readonly takesReceiver?: boolean;
  /** Whether further arguments are dropped without an error. */
  readonly ignoresExtras?: boolean;
  /** How many values it returns, where a caller must take them all. */
  readonly results?: number | undefined;
  /** As written. */
  readonly resultType?: string | undefined;
  /** The text of those decorators that may change how it is called. */
  readonly wrappers?: string;
  /** Whether heirs must implement it. */
  readonly isAbstract?: boolean;
  /** Whether it says that it overrides something, which is an error if it does not. */
  readonly isOverride?: boolean;
  readonly isConstructor?: boolean;
  /** It is a type that is filled in, and never called. */
  readonly isLiteral?: boolean;
  /** Whether its result must be awaited. */
  readonly isAsync?: boolean;
  /** It only declares a function, whose body is elsewhere. */
  readonly isPrototype?: boolean;
  /**
   * For a constructor that is made from fields: the name of the decorator or the base that makes it. Any other base must
   * be made likewise, and its fields come first.
   */
  readonly generator?: string | undefined;
}

export interface Argument {
  readonly text: string;
  readonly literal?: Literal | undefined;
  /** Set for an object whose keys are all written out. */
  readonly keys?: readonly string[] | undefined;
}

export interface Call {
  readonly name: string;
  /** The line of that name. */
  readonly line: number;
  /** The last name before the dot. */
  readonly receiver?: string | undefined;
  /** Whether its form shows that a receiver is among its arguments. Without this, `receiver` decides. */
  readonly passesReceiver?: boolean;
  readonly positional: readonly Argument[];
  readonly named: ReadonlyMap<string, Argument>;
  /** The function whose call is its only argument, where all of that one's results are passed on. */
  readonly spreadsResultsOf?: string | undefined;
  /** How many values it takes from the result, where that must be all of them. */
  readonly results?: number | undefined;
  /** Whether it uses the result in a way that a promise of that would not allow, as `load().id` does. */
  readonly needsValue?: boolean;
  /** It calls the constructor of its class's base. */
  readonly isSuper?: boolean;
  /** It fills in a type and calls nothing, as `Cart { items }` does. */
  readonly isLiteral?: boolean;
}

/** The body of a type, or a block that adds members to one. */
export interface Block {
  readonly name: string;
  readonly line: number;
  readonly endLine: number;
  /** Its text up to the members, with its decorators. */
  readonly header: string;
  /** The last names of the bases from which it may get members. */
  readonly bases: readonly string[];
  /**
   * Whether it may leave members unimplemented. `unless made` is so until something makes an instance. `if declared` is
   * a class that must still declare the members of its interfaces.
   */
  readonly isAbstract: boolean | "unless made" | "if declared";
  /** Whether it may have members that it does not spell out. */
  readonly isOpen?: boolean;
  /** The names of the members that a generator may give it. */
  readonly generates?: RegExp | undefined;
  readonly members: readonly Definition[];
  /** What each of its listings must name: an enum's cases, or the members that a new object must be given. */
  readonly mustBeListed?: readonly string[] | undefined;
  /** The lines that call its base's constructor without saying so, and hence with no arguments. */
  readonly impliedSuperCalls?: readonly number[] | undefined;
}

/** A `match` with no arm for all other cases, or the making of an object. */
export interface Listing {
  readonly line: number;
  readonly names: readonly string[];
  /** Names that lead to the type that it is about, or to a member of that. */
  readonly clues: readonly { readonly name: string; readonly line: number }[];
}

/** From where a symbol can be used, the narrowest first. */
export const REACHES = ["type", "package", "heirs", "everywhere"] as const;

/** What the modifiers of a symbol say. */
export interface Access {
  readonly name: string;
  readonly line: number;
  readonly reach: (typeof REACHES)[number];
  readonly isStatic: boolean;
}

export interface SourceText {
  readonly path: string;
  readonly text: string;
}

/** A place where a value must fit a type. Each side is a type's name, or what to look that up by. */
export interface Conversion {
  readonly line: number;
  readonly value: { readonly type: string } | { readonly resultOf: string };
  readonly into:
    | { readonly type: string }
    | { readonly field: string }
    | { readonly call: string; readonly at: number };
}

/** For a language in which a whole file can be a component. */
export interface PropsReader {
  requiredBy(file: SourceText, script: Node): string[];
  /** Whether a line of a file has an element of the component at a path, which surely does not give it a prop. */
  isLeftOut(prop: string, component: string, file: SourceText, line: number): boolean;
}

/** By the type of a node, what it stands for. */
export type ByNodeType<Result> = Readonly<Record<string, (node: Node) => Result | readonly Result[] | undefined>>;

export interface SignatureReader {
  /** The names of its tree-sitter grammars. The first is used, unless `scriptIn` names another. */
  readonly grammars: readonly string[];
  scriptIn?(path: string, text: string): { readonly code: string; readonly grammar: string };
  /** Whether a file is in a language that it reads. Without this, all of its family's are. */
  reads?(path: string): boolean;
  /** Those that are in no block. */
  readonly definitions: ByNodeType<Definition>;
  readonly blocks: ByNodeType<Block>;
  /** A call whose arguments cannot be counted, as with a spread, is left out. */
  readonly calls: ByNodeType<Call>;
  /** Set if a type implements an interface by having its methods. */
  readonly conversions?: ByNodeType<Conversion>;
  readonly accesses?: ByNodeType<Access>;
  readonly listings?: ByNodeType<Listing>;
  readonly props?: PropsReader;
  /** Whether a file is in another's package, or in what stands for that in the language. */
  isInPackageOf?(file: SourceText, home: SourceText): boolean;
  /** Where a type is loaded by its file's path: what is wrong with that, as a sentence. */
  misplacement?(file: SourceText): string | undefined;
  /** Whether a name may mean something in a file that neither declares nor imports it. */
  mayBeGlobal?(name: string, text: string, formerText: string): boolean;
  /**
   * Set if a local needs no declaration: it is `assigned`, or even `implied` by being passed to a function that fills it
   * in. The latter are written with a `$`.
   */
  readonly locals?: "assigned" | "implied";
  /** Text by which a file may give a function names that nothing declares, as `extract($row)` does. */
  readonly suppliesLocals?: RegExp;
  /** Text by which a module answers for the names that it does not declare. */
  readonly answersAnyName?: RegExp;
  /** Whether a list, which is a member of a class with this text, names fields of a type in strings. */
  listsFieldsOf?(type: string, list: string, classText: string): boolean;
  /**
   * For routes whose names make no links: what stands before a quoted name where it is given and where it is used, and a
   * line that gives names without writing them.
   */
  readonly routeNames?: { readonly given: RegExp; readonly used: RegExp; readonly implied: RegExp };
  /** Makes a file of one call, for those in templates and macros, which the grammar leaves unread. */
  fileWith?(call: string): string;
  /** The written types that take each literal. A type that is in none of these may take any. */
  readonly literalTypes: Readonly<Record<Literal, RegExp>>;
  /** Whether a call in this file, or of a function in it, may have any number of arguments without an error. */
  isLoose?(path: string): boolean;
  /** Text, on or just above a line, which says that the line is meant to fail. */
  readonly expectedError?: RegExp;
  /** Where a class is known by its namespace and not by its path: the statement that declares that, as its first group. */
  readonly namespace?: RegExp;
  /** Whether functions of one name are told apart by their parameters. */
  readonly hasOverloads?: boolean;
  /** What an override must take: its base's own parameters, all calls of that, some call of it, or no more than it. */
  readonly overrides: "the same" | "all calls" | "some call" | "no more";
  /** Set if a block implements one base alone, and not that one's bases. */
  readonly keepsBasesApart?: boolean;
  /** The names that mean something of the language's own once a project no longer declares them. */
  readonly builtIns?: RegExp;
  /** The members that every type has. */
  readonly universalMembers?: RegExp;
  /** The names that a base from outside the project is likely to have. Without this, it may have any. */
  readonly inheritedNames?: RegExp;
}

export const lineOf = (node: Node): number => node.startPosition.row + 1;
export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;
export const partsOf = (node: Node | null | undefined): Node[] => node?.parts ?? [];
export const hasChild = (node: Node | null | undefined, type: string): boolean =>
  node?.children.some((child) => child.type === type) ?? false;

/** `Cart` for `shop.Cart<T>`, `*shop::Cart` and `\Shop\Cart`. */
export const lastNameIn = (text = ""): string =>
  text.replace(/(?<=\w)\s*[<[(].*/s, "").match(/[\p{L}\p{N}_$]+$/u)?.[0] ?? "";

export function ancestorOf(node: Node, types: RegExp): Node | undefined {
  let around = node.parent;
  while (around && !types.test(around.type)) around = around.parent;
  return around ?? undefined;
}

/** For a language that says `private`, `protected` and `public`. Without any of them, a symbol has the `usual` reach. */
export function accessOf(name: Node | undefined, modifiers: readonly Node[], usual: Access["reach"]): Access | [] {
  const has = (word: string): boolean => modifiers.some(({ text }) => text === word);
  const written = has("protected") ? "heirs" : has("private") ? "type" : usual;
  const reach = has("public") || has("internal") ? "everywhere" : written;
  return name ? { name: name.text.replace(/^\$/, ""), line: lineOf(name), reach, isStatic: has("static") } : [];
}

/** For the names of all the cases that a `match` or a `switch` has. */
export function listingOfCases(node: Node, cases: readonly Node[]): Listing {
  const clues = cases.map((each) => ({ name: each.text, line: lineOf(each) }));
  return { line: lineOf(node), names: clues.map(({ name }) => name), clues };
}

/** Where a block lies, and what stands before its body. */
export function extentOf(node: Node, body: Node | undefined): Pick<Block, "line" | "endLine" | "header"> {
  const header = node.tree.text.slice(node.startIndex, body?.startIndex ?? node.endIndex);
  return { line: lineOf(node), endLine: node.endPosition.row + 1, header: header.replace(/\s+/g, " ").trim() };
}

/** Makes the reader of arguments for a grammar, from the types of its literals' nodes. */
export function argumentReader(types: Readonly<Record<Literal, RegExp>>): (node: Node) => Argument {
  const literals = Object.keys(types) as Literal[];
  return ({ text, type }) => ({ text, literal: literals.find((literal) => types[literal].test(type)) });
}

export const NO_NAMES: ReadonlyMap<string, Argument> = new Map();
