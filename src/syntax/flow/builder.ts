import { append } from "../../model/collections.js";
import type { Node } from "../tree/tree.js";
import { not, OPAQUE } from "./conditions.js";
import {
  type ClassShape,
  type Condition,
  type Flow,
  type FlowCall,
  type FlowExpression,
  type FlowParameter,
  type FlowScope,
  literalOf,
  type Member,
  type Name,
  type Routine,
  type TableLiteral,
  UNKNOWN,
} from "./flow.js";

type Maybe = Node | null | undefined;

/** How to read each type of node. Any other is searched for these, and has no known value. */
export type NodeReaders = Readonly<Record<string, (node: Node, builder: FlowBuilder) => FlowExpression | undefined>>;

export const childrenOf = (node: Maybe): Node[] =>
  (node?.namedChildren ?? []).filter((child): child is Node => child !== null && !child.isExtra);
export const field = (node: Maybe, name: string): Node | undefined => node?.childForFieldName(name) ?? undefined;
export const lineOf = (node: Node): number => node.startPosition.row + 1;

/** Gives the same reader to several types of node. */
export function each(types: string, reader: NodeReaders[string]): NodeReaders {
  return Object.fromEntries(types.split(/\s+/).map((type) => [type, reader]));
}

export const skipped: NodeReaders[string] = () => UNKNOWN;
export const firstChild: NodeReaders[string] = (node, builder) => builder.read(childrenOf(node)[0]);

/** Keeps track of scopes while a language's readers go through a syntax tree. */
export class FlowBuilder {
  readonly flow: Flow;
  scope: FlowScope;
  /** The class or table whose members are being read, and what its methods' receiver stands for. */
  shape: ClassShape | undefined;
  self: FlowExpression = UNKNOWN;
  private guards: readonly Condition[] = [];
  private blockEnd = Number.POSITIVE_INFINITY;

  constructor(
    path: string,
    private readonly readers: NodeReaders,
  ) {
    const exports: TableLiteral = { is: "table", entries: [] };
    this.flow = {
      path,
      calls: [],
      shapes: [],
      assignments: [],
      writtenByKey: new Set(),
      definitions: new Map(),
      exports,
      wildcards: [],
    };
    this.scope = { flow: this.flow, parent: undefined, routine: undefined, names: new Map() };
  }

  read(node: Maybe): FlowExpression {
    if (!node) return UNKNOWN;
    const { type } = node;
    const reader = Object.hasOwn(this.readers, type) ? this.readers[type] : undefined;
    if (reader) return reader(node, this) ?? UNKNOWN;
    this.readAll(node);
    return UNKNOWN;
  }

  readAll(node: Maybe): FlowExpression[] {
    return childrenOf(node).map((child) => this.read(child));
  }

  /** Reads code that may or may not run. In some languages it is a scope too. */
  inBlock<Result>(node: Node, isScope: boolean, read: () => Result): Result {
    const { scope, blockEnd, guards } = this;
    if (isScope) this.scope = { ...scope, parent: scope, names: new Map() };
    this.blockEnd = node.endIndex;
    const result = read();
    Object.assign(this, { scope, blockEnd, guards });
    return result;
  }

  /**
   * Reads the two branches of a condition. All that each gives, assigns, calls or returns is guarded by it, and so is
   * the rest of the block if the first branch `leaves` it.
   */
  branches(condition: Condition, taken: Maybe, other: Maybe, leaves = false): FlowExpression {
    const { guards } = this;
    const options = [taken, other].map((node, at) => {
      this.guards = [...guards, at === 0 ? condition : not(condition)];
      return node ? this.guarded(this.inBlock(node, false, () => this.read(node))) : UNKNOWN;
    });
    if (!leaves || condition === OPAQUE) this.guards = guards;
    return { is: "either", options };
  }

  /** Reads one case of a switch. */
  under(condition: Condition, node: Node, read: () => void): void {
    this.inBlock(node, true, () => {
      this.guards = [...this.guards, condition];
      read();
    });
  }

  private guarded(value: FlowExpression): FlowExpression {
    const guards = this.guards.filter((guard) => guard !== OPAQUE);
    return guards.length > 0 ? { is: "guarded", guards, value } : value;
  }

  name(node: Node, name = node.text): Name {
    return { is: "name", name, line: lineOf(node), at: node.startIndex, scope: this.scope };
  }

  member(of: FlowExpression, node: Node, name = node.text): Member {
    return { is: "member", of, name, line: lineOf(node), flow: this.flow };
  }

  /** `table[key]`, which is a member if the key is written out. */
  subscript(of: FlowExpression, key: Maybe): FlowExpression {
    const written = this.read(key);
    const name = literalOf(written);
    if (!key || name === undefined) return { is: "item", of, index: undefined, key: written };
    return /^\d+$/.test(name) ? { is: "item", of, index: Number(name) } : this.member(of, key, name);
  }

  imported(module: string, name?: string): FlowExpression {
    return { is: "import", module, name, flow: this.flow };
  }

  typed(type: Maybe, value: FlowExpression): FlowExpression {
    return type ? { is: "typed", type: this.read(type), value } : value;
  }

  call(
    node: Node,
    callee: FlowExpression,
    positional: readonly FlowExpression[],
    entries: TableLiteral["entries"] = [],
    typeArgument?: FlowExpression,
  ): FlowCall {
    const line = callee.is === "name" || callee.is === "member" ? callee.line : lineOf(node);
    const named: TableLiteral = { is: "table", entries };
    const call: FlowCall = {
      is: "call",
      callee,
      positional,
      named,
      typeArgument,
      line,
      at: node.endIndex,
      scope: this.scope,
      guards: this.guards,
    };
    if (callee.is === "member" && callee.of.is === "call") callee.of.next = call;
    if (callee.is === "call") callee.appliedTo = positional[0];
    this.flow.calls.push(call);
    return call;
  }

  /** A decorator without arguments counts as a call with none. */
  decorator(node: Node, written: FlowExpression): FlowCall {
    return written.is === "call" ? written : this.call(node, written, []);
  }

  decorate(target: FlowExpression, decorators: readonly FlowCall[]): void {
    if (target.is !== "routine" && target.is !== "shape") return;
    for (const call of decorators) {
      call.decorates = target;
      target.decorators.push(call);
    }
  }

  /** Binds a name in this scope from the end of `node`, or with no node from the start. */
  declare(name: string, value: FlowExpression, node?: Node, scope = this.scope, written = node): void {
    const write = {
      value,
      from: node?.endIndex ?? 0,
      until: this.blockEnd,
      routine: this.scope.routine,
      guards: this.guards,
    };
    append(scope.names, name, write);
    if (!node || scope.routine) return;
    // Other files see what a variable holds in the end. In a pattern, its name may be on a later line.
    const line = lineOf(written ?? node);
    this.define(name, line, { is: "name", name, line, at: Number.POSITIVE_INFINITY, scope });
  }

  /** Assigns to a member, or to the nearest variable of a name. */
  assign(target: FlowExpression, value: FlowExpression, node: Node): void {
    if (target.is === "name") {
      let scope = this.scope;
      while (!scope.names.has(target.name) && scope.parent) scope = scope.parent;
      this.declare(target.name, this.guarded(value), node, scope);
    } else if (target.is === "item" && target.of.is === "name") this.flow.writtenByKey.add(target.of.name);
    else if (target.is === "member") {
      this.flow.assignments.push({ target, value });
      this.change(target.of, target.name, value, node);
      if (target.of.is === "self" && target.of.type.is === "shape") this.addMember(target.of.type, target.name, value);
    }
  }

  /** Notes that a variable's table gets a member, or with no key that its list gets an item. */
  change(variable: FlowExpression, key: string | undefined, value: FlowExpression | undefined, node: Node): void {
    if (variable.is === "name" && value)
      this.scope.routine?.changes.push({ variable, key, value, at: node.endIndex, guards: this.guards });
  }

  define(name: string, line: number, value: FlowExpression): void {
    const { definitions } = this.flow;
    append(definitions, name, { line, value });
  }

  addMember({ members }: ClassShape, name: string, value: FlowExpression): void {
    append(members, name, value);
  }

  /** `read` declares the parameters and reads the body. What it gives is returned. */
  routine(node: Node, name: Maybe, read: (routine: Routine) => FlowExpression | undefined, isMethod = false): Routine {
    const { scope, self, shape, blockEnd, guards } = this;
    const line = lineOf(name ?? node);
    const routine: Routine = {
      is: "routine",
      name: name?.text,
      line,
      start: node.startIndex,
      end: node.endIndex,
      scope,
      parameters: [],
      changes: [],
      returns: [],
      decorators: [],
    };
    this.scope = { flow: this.flow, parent: scope, routine, names: new Map() };
    this.blockEnd = node.endIndex;
    if (isMethod) this.self = { is: "self", routine, type: self.is === "self" ? self.type : self };
    this.shape = undefined;
    const result = read(routine);
    if (result && result !== UNKNOWN) routine.returns.push(result);
    Object.assign(this, { scope, self, shape, blockEnd, guards });
    if (routine.name) this.define(routine.name, line, routine);
    return routine;
  }

  parameter(
    index: number,
    name: string,
    more: Partial<Pick<FlowParameter, "fallback" | "gathers">> = {},
  ): FlowParameter {
    const routine = this.scope.routine as Routine;
    const made: FlowParameter = {
      is: "parameter",
      routine,
      index,
      name,
      fallback: more.fallback,
      gathers: more.gathers,
    };
    routine.parameters.push(made);
    return made;
  }

  returns(value: FlowExpression): undefined {
    this.scope.routine?.returns.push(this.guarded(value));
  }

  /** A function with a written return type gives at least some instance of it. */
  returnsType(type: Maybe): void {
    const { routine } = this.scope;
    if (type && routine) routine.returns.push(this.typed(type, { is: "either", options: routine.returns.splice(0) }));
  }

  /** `read` reads the members. */
  class(node: Node, name: Maybe, bases: FlowExpression[], read: (shape: ClassShape) => void): ClassShape {
    const { self, shape: outer, flow } = this;
    const line = lineOf(name ?? node);
    const place = { line, start: node.startIndex, end: node.endIndex, flow };
    const shape: ClassShape = {
      is: "shape",
      name: name?.text ?? "default",
      ...place,
      bases,
      decorators: [],
      members: new Map(),
    };
    this.shape = shape;
    this.self = shape;
    read(shape);
    this.shape = outer;
    this.self = self;
    flow.shapes.push(shape);
    this.define(shape.name, line, shape);
    return shape;
  }

  /** Declares a member of the class that is being read. */
  field(name: Node, value: FlowExpression, text = name.text): void {
    if (this.shape) this.addMember(this.shape, text, value);
    if (value.is !== "routine") this.define(text, lineOf(name), value);
  }

  super(): FlowExpression {
    return this.self.is === "self" ? { is: "super", self: this.self } : UNKNOWN;
  }

  /** Notes a call of the base class's constructor. */
  superCall(call: FlowCall): FlowCall {
    if (this.self.is === "self" && this.self.type.is === "shape") this.self.type.superCall = call;
    return call;
  }
}
