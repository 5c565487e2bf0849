import type { Captures, Subject } from "./captures.js";
import {
  type CallExpression,
  type Expression,
  isNamed,
  NO_FLAGS,
  NOTHING,
  type Space,
  UNKNOWN,
} from "./parsed-file.js";
import type { Regions } from "./regions.js";
import type { Node } from "./tree/tree.js";

const WRAPPERS = ["instance", "many", "element"] as const;
/** A longer chain of calls or members is left to the engine. */
const MAX_DEPTH = 60;

/** Its named children, without comments. */
export const childrenOf = (node: Node | null | undefined): Node[] => node?.parts ?? [];

/** Turns captured nodes into expressions. */
export class Expressions {
  /** By the ids of their nodes. */
  private readonly known: (Expression | undefined)[];
  /** A call's site and its result share one, since a resolver works out each object anew. */
  private readonly callees = new Map<Subject, Expression>();

  constructor(
    private readonly captures: Captures,
    private readonly regions: Regions,
    private readonly keepsArgumentsOf: RegExp | undefined,
  ) {
    this.known = new Array(captures.tree.size);
  }

  of(node: Node | undefined, depth = 0): Expression {
    if (!node || depth > MAX_DEPTH) return UNKNOWN;
    const expression = this.known[node.id] ?? this.read(node, depth + 1);
    this.known[node.id] = expression;
    return expression;
  }

  /** The node of the name that an expression ends with, as `c` in `a.b.c<T>`. */
  nameNodeOf(node: Node | undefined): Node | undefined {
    if (!node || this.captures.at("identifier", node)) return node;
    return this.captures.at("member", node)?.name ?? this.nameNodeOf(this.captures.at("same", node)?.inner);
  }

  /** What a call calls. Some grammars put the receiver and the name right in the call. */
  calleeOf(call: Subject, depth = 0): Expression {
    const callee = this.callees.get(call) ?? this.readCallee(call, depth);
    this.callees.set(call, callee);
    return callee;
  }

  private readCallee(call: Subject, depth: number): Expression {
    const callee = call.callee ? this.of(call.callee, depth) : this.member(call, depth);
    if (!isNamed(callee)) return callee;
    // A spread would give the copy a hidden class of its own, and slow down all who read expressions.
    const { name, scope, offset, flags } = callee;
    const space = (call.variant as Space) || "function";
    return callee.is === "name"
      ? { is: "name", name, space, scope, offset, flags }
      : { is: "member", receiver: callee.receiver, name, space, scope, offset, flags };
  }

  /** A member as a site, which is the same object as where it is a receiver or a value. */
  memberSite(member: Subject): Expression {
    const own = this.member(member);
    const known = this.of(member.node);
    // The node may be read as something else first, or name several members.
    if (own.is !== "member" || known.is !== "member" || known.offset !== own.offset) return own;
    return known.receiver === own.receiver && known.space === own.space && known.flags === own.flags ? known : own;
  }

  private member({ receiver, name, variant, flags }: Subject, depth = 0): Expression {
    if (!name) return UNKNOWN;
    const { scope } = this.regions.at(name.startIndex);
    const space = (variant as Space) || "value";
    return {
      is: "member",
      receiver: this.of(receiver, depth),
      name: name.text,
      space,
      scope,
      offset: name.startIndex,
      flags,
    };
  }

  private call(call: Subject, depth: number): CallExpression {
    const inner = this.calleeOf(call, depth);
    if (!isNamed(inner) || !this.keepsArgumentsOf?.test(inner.name)) return { is: "call", inner, flags: NO_FLAGS };
    const given = childrenOf(call.arguments).map((node) => {
      const member = this.captures.at("member", node);
      const { name, value = node } = member?.flags.has("keyword") ? member : {};
      const read = this.of(value, depth);
      return { keyword: name?.text, value: read.is === "literal" ? { is: read.is, text: value.text } : read };
    });
    return { is: "call", inner, flags: NO_FLAGS, arguments: given };
  }

  private keyword(is: "self" | "own type" | "super", node: Node): Expression {
    return { is, scope: this.regions.at(node.startIndex).scope };
  }

  private read(node: Node, depth: number): Expression {
    const { captures } = this;
    if (captures.at("self", node)) return this.keyword("self", node);
    if (captures.at("ownType", node)) return this.keyword("own type", node);
    if (captures.at("super", node)) return this.keyword("super", node);
    const identifier = captures.at("identifier", node);
    if (identifier) {
      const { scope } = this.regions.at(node.startIndex);
      const space = (identifier.variant as Space) || "value";
      return { is: "name", name: node.text, space, scope, offset: node.startIndex, flags: identifier.flags };
    }
    const same = captures.at("same", node);
    const tuple = captures.at("tuple", node);
    if (tuple) return { is: "tuple", items: childrenOf(tuple.inner ?? node).map((child) => this.of(child, depth)) };
    for (const is of WRAPPERS) {
      if (same && is === "element") return this.of(same.inner, depth);
      const wrapper = captures.at(is, node);
      if (wrapper) return { is, inner: this.of(wrapper.inner, depth), flags: wrapper.flags };
    }
    const either = captures.at("either", node);
    if (either) {
      const options = node.parts.filter((child) => child !== either.from);
      return { is: "either", options: options.map((child) => this.of(child, depth)) };
    }
    const call = captures.at("call", node);
    if (call) return this.call(call, depth);
    const member = captures.at("member", node);
    if (member) return this.member(member, depth);
    const literal = captures.at("literal", node);
    return literal?.variant === "none" ? NOTHING : literal ? { is: "literal" } : UNKNOWN;
  }
}
