// How values flow through one file, in terms that every language shares. Offsets count UTF-16 units.

export interface Name {
  readonly is: "name";
  readonly name: string;
  readonly line: number;
  readonly at: number;
  readonly scope: FlowScope;
  /** Where `this.` may be left out: what it is a member of, if it is inherited. */
  readonly receiver?: FlowExpression;
  /** It stands where only a type can, as the first word of `HttpClient HttpClient { get; }` does. */
  readonly isType?: true;
}

export interface Member {
  readonly is: "member";
  readonly of: FlowExpression;
  readonly name: string;
  readonly line: number;
  readonly flow: Flow;
}

/** A call, a construction, a decorator or an attribute. */
export interface FlowCall {
  readonly is: "call";
  readonly callee: FlowExpression;
  readonly positional: readonly FlowExpression[];
  readonly named: TableLiteral;
  readonly typeArgument: FlowExpression | undefined;
  /** The line of the callee's name, which is also that of the call's edge. */
  readonly line: number;
  /** Where it ends, which no other call shares. */
  readonly at: number;
  readonly scope: FlowScope;
  /** The conditions under which it is made. */
  readonly guards?: readonly Condition[];
  decorates?: Routine | ClassShape;
  /** What its result is called with, as in `route("/x")(handler)`. */
  appliedTo?: FlowExpression | undefined;
  /** The call that is made on its result. */
  next?: FlowCall;
}

/** An object, a dictionary or a struct. An entry without a key is spread into it. */
export interface TableLiteral {
  readonly is: "table";
  readonly entries: [key: string | undefined, value: FlowExpression][];
  readonly type?: FlowExpression | undefined;
}

export interface Routine {
  readonly is: "routine";
  readonly name: string | undefined;
  readonly line: number;
  readonly start: number;
  readonly end: number;
  /** The scope that it is written in. */
  readonly scope: FlowScope;
  readonly parameters: FlowParameter[];
  readonly changes: Change[];
  readonly returns: FlowExpression[];
  readonly decorators: FlowCall[];
  /** The offset of its body, if that is a block, which may begin with directives. */
  blockAt?: number;
  /** As a callback in Node's style does, it takes an error before its value. */
  takesError?: boolean;
  /** The declared type of its first parameter. */
  firstType?: FlowExpression;
  /** In `const plugin: FastifyPlugin = (app) => …`, the variable's type, from which `app` gets its own. */
  heldAs?: FlowExpression | undefined;
  /** Words such as `public` and `static`. A method that has this list may have overloads. */
  modifiers?: readonly string[];
  /** For an extension method, whose first parameter is what it is called on: the name of its class. */
  extensionIn?: string | undefined;
}

/** `init.method = value`, or with no key `parts.push(value)`. */
export interface Change {
  readonly variable: Name;
  readonly key: string | undefined;
  readonly value: FlowExpression;
  /** Where the statement ends. */
  readonly at: number;
  readonly guards: readonly Condition[];
}

/** A class, a struct, or a block that implements a trait. */
export interface ClassShape {
  readonly is: "shape";
  readonly name: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly flow: Flow;
  readonly bases: FlowExpression[];
  readonly decorators: FlowCall[];
  /** All that is declared as, or assigned to, each member. */
  readonly members: Map<string, FlowExpression[]>;
  /** What its constructor copies into it, as `Object.assign(this, options)` does. */
  copies?: FlowExpression;
  initializer?: Routine;
  superCall?: FlowCall;
  /** Words such as `abstract`, `interface` and `annotation`. */
  modifiers?: readonly string[];
}

export interface FlowParameter {
  readonly is: "parameter";
  readonly routine: Routine;
  readonly index: number;
  readonly name: string;
  readonly fallback: FlowExpression | undefined;
  /** It gathers the remaining arguments, by position or by name. */
  readonly gathers: "positional" | "named" | undefined;
}

export interface FlowImport {
  readonly is: "import";
  readonly module: string;
  /** Absent for the module itself. */
  readonly name: string | undefined;
  readonly flow: Flow;
}

/** The receiver of a method, which is by default an instance of `type`. */
export interface Self {
  readonly is: "self";
  readonly routine: Routine;
  readonly type: FlowExpression;
}

/** What a branch tests. Only tests of parameters are told apart, since nothing else is sure to keep its value. */
export type Condition =
  /** `value === text`, or `value.startsWith(text)`. */
  | { readonly is: "equal" | "prefix"; readonly value: FlowExpression; readonly text: FlowExpression }
  /** `if (value)`, or `value !== null`. */
  | { readonly is: "truthy" | "present"; readonly value: FlowExpression }
  | { readonly is: "not"; readonly of: Condition }
  | { readonly is: "all" | "any"; readonly parts: readonly Condition[] }
  | { readonly is: "opaque" };

export type FlowExpression =
  | Name
  | Member
  | FlowCall
  | TableLiteral
  | Routine
  | ClassShape
  | FlowParameter
  | FlowImport
  | Self
  /** Strings, or lists, put end to end. */
  | { readonly is: "joined"; readonly parts: readonly (string | FlowExpression)[] }
  | { readonly is: "list"; readonly items: readonly FlowExpression[] }
  /** One item of a list, or any; with `key`, the member that it names. */
  | {
      readonly is: "item";
      readonly of: FlowExpression;
      readonly index: number | undefined;
      readonly key?: FlowExpression;
    }
  /** `...list` among arguments or items. */
  | { readonly is: "spread"; readonly of: FlowExpression }
  /** Any of the options; with `isFallback`, the first that is known. */
  | { readonly is: "either"; readonly options: readonly FlowExpression[]; readonly isFallback?: boolean }
  /** A value in a branch, which is dropped if one of the conditions cannot hold. */
  | { readonly is: "guarded"; readonly guards: readonly Condition[]; readonly value: FlowExpression }
  /** A value with a declared type. If the value is unknown, it counts as some instance of the type. */
  | { readonly is: "typed"; readonly type: FlowExpression; readonly value: FlowExpression }
  /** The receiver, with the members of its method's base classes. */
  | { readonly is: "super"; readonly self: Self }
  | { readonly is: "unknown" };

export interface Write {
  readonly value: FlowExpression;
  /** The offsets between which it is sure to have happened. */
  readonly from: number;
  readonly until: number;
  readonly routine: Routine | undefined;
  readonly guards: readonly Condition[];
}

export interface FlowScope {
  readonly flow: Flow;
  readonly parent: FlowScope | undefined;
  readonly routine: Routine | undefined;
  readonly names: Map<string, Write[]>;
}

/** Something that the graph may have a symbol for. */
export interface FlowDefinition {
  readonly line: number;
  readonly value: FlowExpression;
}

export interface Flow {
  readonly path: string;
  /** Inner calls come before those around them. */
  readonly calls: FlowCall[];
  readonly shapes: ClassShape[];
  /** Assignments to members. */
  readonly assignments: { readonly target: Member; readonly value: FlowExpression }[];
  /** The variables that are written to by a computed key, as in `config[key] = value`. */
  readonly writtenByKey: Set<string>;
  readonly definitions: Map<string, FlowDefinition[]>;
  /** What a JavaScript module exports. `default` is also what it assigns to `module.exports`. */
  readonly exports: TableLiteral;
  /** The modules whose names are all in scope. */
  readonly wildcards: string[];
}

export const UNKNOWN: FlowExpression = { is: "unknown" };

/** `null`, `undefined` or `None`. It is no more known than any value, but decides a condition. */
export const NOTHING: FlowExpression = { is: "unknown" };
export const FALSE: FlowExpression = { is: "unknown" };
/** The value of `let id = ""`. If no code assigns to the variable, a template does. */
export const BLANK: FlowExpression = { is: "joined", parts: [] };

export const literal = (text: string): FlowExpression => ({ is: "joined", parts: [text] });

export function literalOf(expression: FlowExpression | undefined): string | undefined {
  const parts = expression?.is === "joined" ? expression.parts : undefined;
  return parts?.every((part) => typeof part === "string") ? parts.join("") : undefined;
}

/** The writes that a name may read: the last that is sure to have happened, and those that may have since. */
export function writesSeenBy({ name, at, scope: start }: Name): Write[] {
  let hoisted: Write[] = [];
  for (let scope: FlowScope | undefined = start; scope; scope = scope.parent) {
    const writes = scope.names.get(name);
    if (!writes) continue;
    // From inside another function, a variable is read at some later time.
    const isLater = scope.routine !== start.routine;
    const seen: Write[] = [];
    for (let index = writes.length - 1; index >= 0; index--) {
      const write = writes[index] as Write;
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
