// How values flow through one file, in terms that every language shares. Offsets count UTF-16 units.

export interface Name {
  readonly is: "name";
  readonly name: string;
  readonly line: number;
  readonly at: number;
  readonly scope: Scope;
}

export interface Member {
  readonly is: "member";
  readonly of: Expression;
  readonly name: string;
  readonly line: number;
  readonly flow: Flow;
}

/** A call, a construction, a decorator or an attribute. */
export interface Call {
  readonly is: "call";
  readonly callee: Expression;
  readonly positional: readonly Expression[];
  readonly named: Table;
  readonly typeArgument: Expression | undefined;
  /** That of the callee's name, as on an edge. */
  readonly line: number;
  /** Where it ends, which no other call shares. */
  readonly at: number;
  readonly scope: Scope;
  decorates?: Routine | Shape;
  /** The call that is made on its result. */
  next?: Call;
}

/** An object, a dictionary or a struct. An entry without a key is spread into it. */
export interface Table {
  readonly is: "table";
  readonly entries: [key: string | undefined, value: Expression][];
  readonly type?: Expression | undefined;
}

export interface Routine {
  readonly is: "routine";
  readonly name: string | undefined;
  readonly line: number;
  readonly start: number;
  readonly end: number;
  /** The scope that it is written in. */
  readonly scope: Scope;
  readonly returns: Expression[];
  readonly decorators: Call[];
  /** As a callback in Node's style does, it takes an error before its value. */
  takesError?: boolean;
  /** The type of the variable that holds it, which is the only type that its parameters may have. */
  heldAs?: Expression | undefined;
}

/** A class, a struct, or a block that implements a trait. */
export interface Shape {
  readonly is: "shape";
  readonly name: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly flow: Flow;
  readonly bases: Expression[];
  readonly decorators: Call[];
  /** All that is declared as, or assigned to, each member. */
  readonly members: Map<string, Expression[]>;
  initializer?: Routine;
  superCall?: Call;
}

export interface Parameter {
  readonly is: "parameter";
  readonly routine: Routine;
  readonly index: number;
  readonly name: string;
  readonly fallback: Expression | undefined;
  /** It gathers the remaining arguments, by position or by name. */
  readonly gathers: "positional" | "named" | undefined;
}

export interface Import {
  readonly is: "import";
  readonly module: string;
  /** Absent for the module itself. */
  readonly name: string | undefined;
  readonly flow: Flow;
}

export interface Guard {
  readonly sides: readonly Expression[];
  readonly areEqual: boolean;
}

export type Expression =
  | Name
  | Member
  | Call
  | Table
  | Routine
  | Shape
  | Parameter
  | Import
  /** Strings, or lists, put end to end. */
  | { readonly is: "joined"; readonly parts: readonly (string | Expression)[] }
  | { readonly is: "list"; readonly items: readonly Expression[] }
  /** One item of a list, or any. */
  | { readonly is: "item"; readonly of: Expression; readonly index: number | undefined }
  /** Any of the options; with `isFallback`, the first that is known. */
  | { readonly is: "either"; readonly options: readonly Expression[]; readonly isFallback?: boolean }
  /** A value that is only there if two strings are equal, or if they differ. */
  | (Guard & { readonly is: "guarded"; readonly value: Expression })
  /** A value that is, if nothing more is known of it, some instance of a type. */
  | { readonly is: "typed"; readonly type: Expression; readonly value: Expression }
  /** The receiver of a method, which is by default an instance of `type`. */
  | { readonly is: "self"; readonly routine: Routine; readonly type: Expression }
  | { readonly is: "unknown" };

export interface Write {
  readonly value: Expression;
  /** The offsets between which it is sure to have happened. */
  readonly from: number;
  readonly until: number;
  readonly routine: Routine | undefined;
}

export interface Scope {
  readonly flow: Flow;
  readonly parent: Scope | undefined;
  readonly routine: Routine | undefined;
  readonly names: Map<string, Write[]>;
}

/** Something that the graph may have a symbol for. */
export interface Definition {
  readonly line: number;
  readonly value: Expression;
}

export interface Flow {
  readonly path: string;
  /** Inner calls come before those around them. */
  readonly calls: Call[];
  readonly shapes: Shape[];
  /** Assignments to members. */
  readonly assignments: { readonly target: Member; readonly value: Expression }[];
  readonly definitions: Map<string, Definition[]>;
  /** What a JavaScript module exports. `default` is also what it assigns to `module.exports`. */
  readonly exports: Table;
  /** The modules whose names are all in scope. */
  readonly wildcards: string[];
}

export const UNKNOWN: Expression = { is: "unknown" };

export const literal = (text: string): Expression => ({ is: "joined", parts: [text] });

export function literalOf(expression: Expression | undefined): string | undefined {
  const parts = expression?.is === "joined" ? expression.parts : undefined;
  return parts?.every((part) => typeof part === "string") ? parts.join("") : undefined;
}

/** The writes that a name may read: the last that is sure to have happened, and those that may have since. */
export function writesSeenBy({ name, at, scope: start }: Name): Write[] {
  let hoisted: Write[] = [];
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    const writes = scope.names.get(name);
    if (!writes) continue;
    // From inside another function, a variable is read at some later time.
    const isLater = scope.routine !== start.routine;
    const seen: Write[] = [];
    for (const write of writes.toReversed()) {
      const isOwn = write.routine === start.routine;
      if (isOwn && write.from > at) continue;
      seen.push(write);
      if (
        isOwn
          ? write.until >= at
          : isLater &&
            write.routine === scope.routine &&
            write.until >= (scope.routine?.end ?? Number.POSITIVE_INFINITY) - 1
      )
        break;
    }
    if (seen.length > 0) return seen;
    if (hoisted.length === 0) hoisted = writes.filter(({ value }) => value.is === "routine" || value.is === "shape");
  }
  return hoisted;
}
