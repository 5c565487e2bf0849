// What is kept of a file once its syntax tree is gone. Offsets and columns count UTF-16 units.
import type { SymbolKind } from "../model/graph.js";
import type { LineColumn } from "../model/positions.js";

/** The properties that a query pattern gave with `#set!`. */
export type Flags = ReadonlySet<string>;

/** Some languages keep types, functions, macros and other values apart, so that one name can be each of them. */
export type Space = "value" | "function" | "type" | "macro";

interface Named {
  readonly name: string;
  readonly space: Space;
  readonly scope: Scope;
  readonly offset: number;
  readonly flags: Flags;
}

export type NameExpression = Named & { readonly is: "name" };
export type MemberExpression = Named & { readonly is: "member"; readonly receiver: Expression };

/**
 * An expression or a written type, cut down to what name resolution needs: `cart.items().first` is a `member` of a
 * `call` of a `member` of the `name` cart.
 */
export type Expression =
  | NameExpression
  | MemberExpression
  | CallExpression
  /** A value of the type `inner`, a collection of it, or one of its elements. */
  | { readonly is: "instance" | "many" | "element"; readonly inner: Expression; readonly flags: Flags }
  /** One name's share in `a, b = inner`. */
  | { readonly is: "part"; readonly inner: Expression; readonly position: number }
  | { readonly is: "tuple"; readonly items: readonly Expression[] }
  | { readonly is: "either"; readonly options: readonly Expression[] }
  | { readonly is: "self" | "own type" | "super"; readonly scope: Scope }
  /** Only an argument that is kept has its `text`. */
  | { readonly is: "literal" | "unknown"; readonly text?: string };

/** The result of calling `inner`. It has `arguments` if the language's `keepsArgumentsOf` asks for them. */
export interface CallExpression {
  readonly is: "call";
  readonly inner: Expression;
  readonly flags: Flags;
  readonly arguments?: readonly { readonly keyword: string | undefined; readonly value: Expression }[] | undefined;
}

/** What a declaration or a local holds, as far as it is written down. For a function, what it returns. */
export interface Typed {
  type?: Expression | undefined;
  value?: Expression | undefined;
}

export interface Local extends Typed {
  readonly is: "local";
  readonly flags: Flags;
  /** The offset from which it can be named. */
  readonly from: number;
  /** The offset at which what binds it ends. */
  readonly end: number;
}

export interface Import {
  readonly is: "import";
  readonly path: string;
  /** The member of `path` that is imported, where the syntax sets it apart. */
  readonly member: string | undefined;
  readonly alias: string | undefined;
  readonly flags: Flags;
  readonly scope: Scope;
  readonly line: number;
  /** Where the last name of what it takes stands, or the text between the quotes of a path. */
  readonly place?: LineColumn | undefined;
}

/** A statement that holds imports and runs no code. */
export interface ImportStatement {
  readonly line: number;
  readonly endLine: number;
  /** What it starts with, such as `use` or `pub(crate)`. */
  readonly keyword: string;
  /** Whether other files can import its names from this one. */
  readonly isExport: boolean;
}

export interface Base {
  readonly kind: "extends" | "implements";
  readonly type: Expression;
}

/** A block that adds members to a type that is declared elsewhere, such as Rust's `impl`. */
export interface Extension {
  type: Expression;
  readonly bases: Base[];
}

export interface Declaration extends Typed {
  readonly is: "declaration";
  id: string;
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: SymbolKind;
  readonly path: string;
  /** The symbol that is written around it. */
  readonly owner: Declaration | undefined;
  readonly extension: Extension | undefined;
  /** The scope that it is declared in, and the one that it opens. */
  readonly scope: Scope;
  inner: Scope | undefined;
  readonly line: number;
  endLine: number;
  /** Its columns on those two lines. */
  readonly column: number;
  endColumn: number;
  /** The offsets at which it first starts and ends. */
  readonly start: number;
  readonly end: number;
  /** Where its name stands, once for each overload or assignment. */
  readonly places: LineColumn[];
  /** What its further assignments give it. */
  rewrites?: Typed[];
  readonly signature: string;
  doc: string;
  readonly decorators: string[];
  readonly bases: Base[];
  /** The fewest and the most arguments that it takes. */
  arity: readonly [number, number] | undefined;
  flags: Flags;
  /** Whatever the language's `detailOf` made of it. */
  detail?: unknown;
}

export type Binding = Local | Import | Declaration;

export interface Scope {
  readonly kind: "file" | "module" | "type" | "function" | "block";
  readonly path: string;
  readonly parent: Scope | undefined;
  readonly declaration: Declaration | undefined;
  readonly extension: Extension | undefined;
  /** The package or namespace that is in force, as written. */
  namespace: string;
  readonly bindings: Map<string, Binding[]>;
  /** Imports that bring in all of a module's names. */
  readonly wildcards: Import[];
}

export interface Site extends LineColumn {
  readonly kind: "calls" | "references" | Base["kind"];
  readonly expression: NameExpression | MemberExpression;
  readonly from: Declaration | undefined;
  readonly argumentCount?: number | undefined;
  /** Whether what it names is taken as a value, and not as a type or for one of its members. */
  readonly isValue?: boolean;
}

/** A member that is looked up by a value, as in `getattr(self, name)` and `$this->$name()`. */
export interface Lookup {
  /** None stands for the file's own module, as in `globals()[name]`. */
  readonly receiver: Expression | undefined;
  /** The id of the symbol around it. */
  readonly from: string | undefined;
  readonly line: number;
  /** The name, if it is written out as a string. */
  readonly name: string | undefined;
  readonly prefix: string;
  readonly isCall: boolean;
  readonly flags: Flags;
}

export interface ParsedFile {
  readonly path: string;
  readonly scope: Scope;
  /** The first package or namespace that it declares. */
  readonly namespace: string;
  readonly declarations: readonly Declaration[];
  readonly extensions: readonly Extension[];
  readonly imports: readonly Import[];
  readonly lookups: readonly Lookup[];
  readonly importStatements: readonly ImportStatement[];
  readonly importLines: readonly number[];
  readonly errorLine: number | undefined;
  /** Whatever the language's `fileDetailOf` made of it. */
  readonly detail?: unknown;
}

export const TYPE_KINDS: ReadonlySet<string> = new Set(["class", "interface", "trait", "struct", "enum", "type"]);
export const CALLABLE_KINDS: ReadonlySet<string> = new Set(["function", "method", "constructor", "macro"]);
export const NO_FLAGS: Flags = new Set();
export const UNKNOWN: Expression = { is: "unknown" };

/** `None`, `null` or `nil`. */
export const NOTHING: Expression = { is: "literal" };

export const isNamed = (expression: Expression): expression is NameExpression | MemberExpression =>
  expression.is === "name" || expression.is === "member";

export function scopesAround(scope: Scope): Scope[] {
  const scopes = [scope];
  for (let at = scope.parent; at; at = at.parent) scopes.push(at);
  return scopes;
}

export function declarationsIn(scope: Scope | undefined, name: string): Declaration[] {
  return (scope?.bindings.get(name) ?? []).filter((binding) => binding.is === "declaration");
}
