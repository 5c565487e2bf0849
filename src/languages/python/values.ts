// What variables, `with` statements and calls give, where Python's rules say more than the common ones.

import {
  type CallExpression,
  type Declaration,
  type Expression,
  isNamed,
  type Local,
  type NameExpression,
  NOTHING,
  type Typed,
  UNKNOWN,
} from "../../syntax/parsed-file.js";
import { doubting, type Meaning, NOT_KNOWN, onlyDeclarationOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { headerOf } from "./details.js";
import { fixtureFor } from "./fixtures.js";
import { binderOf } from "./locals.js";
import { hasForeignBase } from "./resolution-order.js";

/** What these return follows from their arguments. */
export const PASSING_CALLS = /^(list|sorted|reversed|set|tuple|iter|next|cast|enumerate|zip|module_from_spec)$/;
const GIVES_WHAT_IT_YIELDS = /^@[\w.]*(contextmanager|fixture)\b/;
/** A longer chain of variables, or one with more assignments, is left to the engine. */
const [MAX_DEPTH, MAX_WRITES] = [100, 200];

export class Values {
  private readonly known = new Map<Expression, Meaning>();
  private depth = 0;

  constructor(
    private readonly resolver: Resolver,
    private readonly byLibraries: (expression: Expression) => Meaning | undefined,
  ) {}

  heldBy(expression: Expression): Meaning | undefined {
    const known = this.known.get(expression);
    if (known) return known;
    if (this.depth > MAX_DEPTH) return NOT_KNOWN;
    // That ends any cycle, such as that of `node = node.next`.
    this.known.set(expression, NOT_KNOWN);
    this.depth++;
    const value = this.byLibraries(expression) ?? this.byLanguage(expression) ?? this.resolver.plainValueOf(expression);
    this.depth--;
    this.known.set(expression, value);
    return value;
  }

  private byLanguage(expression: Expression): Meaning | undefined {
    switch (expression.is) {
      case "name":
        return this.inLocal(expression) ?? this.inSymbol(expression);
      case "member":
        return this.inSymbol(expression);
      case "call":
        return this.returnedBy(expression);
      case "element":
        return expression.flags.has("enters") ? this.entered(expression.inner) : undefined;
      case "tuple": {
        const of = this.agreedBy(expression.items.map((value) => ({ value })));
        return of && { is: "many", of, isPointer: false, sure: true };
      }
      case "part":
        return this.partOf(expression.inner, expression.position);
      case "many":
        return expression.flags.has("ofValues")
          ? { is: "many", of: this.resolver.valueOf(expression.inner), isPointer: false, sure: true }
          : undefined;
      default:
        return undefined;
    }
  }

  private inLocal(expression: NameExpression): Meaning | undefined {
    const { resolver } = this;
    const { name, offset } = expression;
    if (resolver.meaningOf(expression).is !== "local") return undefined;
    const binder = binderOf(expression);
    const writes = (binder?.bindings.get(name) ?? []).filter((each): each is Local => each.is === "local");
    if (writes.some(({ type }) => type)) return undefined;
    if (writes.length > 1) {
      // In `rows = rows.filter(…)` the last one that has ended is meant, unless a branch or a loop says otherwise.
      const last = writes.findLast((each) => each.end <= offset && !isNone(each));
      const isEachMade = writes.every(
        (each) => isNone(each) || (each.value?.is === "call" && each.value.inner.is === "name"),
      );
      return (isEachMade ? this.agreedBy(writes) : undefined) ?? (last && doubting(resolver.heldBy(last), false));
    }
    const fixture = binder?.declaration && fixtureFor(binder.declaration, name, resolver.reader);
    return fixture && doubting(this.yielded(fixture) ?? resolver.heldBy(fixture), false);
  }

  private inSymbol(expression: Expression): Meaning | undefined {
    const { resolver } = this;
    const meaning = resolver.meaningOf(expression);
    const symbol = onlyDeclarationOf(meaning);
    if (symbol?.kind !== "field" && symbol?.kind !== "variable") return undefined;
    const writes = [symbol, ...(symbol.rewrites ?? [])];
    const annotated = writes.find(({ type }) => type);
    const first = writes.find((each) => !isNone(each)) ?? symbol;
    const value =
      annotated || writes.length === 1
        ? resolver.heldBy(annotated ?? symbol)
        : (this.agreedBy(writes) ?? doubting(resolver.heldBy(first), false));
    // A descriptor in a class's body stands for another value.
    const isInBody = symbol.kind === "field" && !symbol.flags.has("onSelf") && value.is === "instance";
    const isDescriptor = isInBody && (this.has(value.of, "__get__") || hasForeignBase(value.of, /Field$/, resolver));
    return doubting(
      value,
      meaning.sure && !isDescriptor && (value.is === "instance" || value.is === "many" || writes.length === 1),
    );
  }

  /** The class of which every assignment gives an instance, apart from those of `None`. */
  private agreedBy(writes: readonly Typed[]): Meaning | undefined {
    if (writes.length > MAX_WRITES) return undefined;
    const values = writes.filter((each) => !isNone(each)).map((each) => this.resolver.heldBy(each));
    const [first] = values;
    const agree = first?.is === "instance" && values.every((each) => each.is === "instance" && each.of === first.of);
    return agree
      ? doubting(
          first,
          values.every(({ sure }) => sure),
        )
      : undefined;
  }

  private returnedBy(call: CallExpression): Meaning | undefined {
    const { resolver } = this;
    const callee = resolver.valueOf(call.inner);
    const target = onlyDeclarationOf(callee);
    if (target?.kind === "class")
      return this.has(target, "__new__") ? doubting(resolver.plainValueOf(call), false) : undefined;
    // A decorator may change what a function returns, and a written type is still taken at its word.
    if (target?.type && /^(function|method)$/.test(target.kind) && !target.rewrites)
      return isNamed(target.type) && target.type.name === "Self" && call.inner.is === "member"
        ? asInstance(resolver.valueOf(call.inner.receiver))
        : undefined;
    const given = call.arguments?.[0]?.value;
    if (!given || callee.is !== "outside" || !isNamed(call.inner) || !PASSING_CALLS.test(call.inner.name))
      return undefined;
    if (call.inner.name === "cast") return resolver.instanceOf(given);
    const items = call.inner.is === "name" ? resolver.valueOf(given) : NOT_KNOWN;
    if (items.is !== "many" || /^(enumerate|zip)$/.test(call.inner.name)) return undefined;
    const { of, sure } = items;
    return call.inner.name === "next" ? doubting(of, sure) : { is: "many", of, isPointer: false, sure };
  }

  /** What a name gets in `cart, total = whole`. */
  private partOf(whole: Expression, position: number): Meaning {
    const { resolver } = this;
    const itemIn = (many: Expression | undefined): Meaning => {
      const value = many ? resolver.valueOf(many) : NOT_KNOWN;
      return value.is === "many" ? doubting(value.of, value.sure) : NOT_KNOWN;
    };
    const call = whole.is === "element" ? whole.inner : whole;
    if (call.is !== "call")
      return whole.is === "tuple" ? resolver.valueOf(whole.items[position] ?? UNKNOWN) : itemIn(whole);
    const callee = resolver.meaningOf(call.inner);
    if (call !== whole && callee.is === "outside" && call.inner.is === "name") {
      const at = { zip: position, enumerate: position - 1 }[call.inner.name];
      return itemIn(at === undefined ? undefined : call.arguments?.[at]?.value);
    }
    const maker = onlyDeclarationOf(callee);
    const type = call !== whole && maker?.type?.is === "many" ? maker.type.inner : call === whole && maker?.type;
    if (type && type.is === "tuple") return doubting(resolver.instanceOf(type.items[position] ?? UNKNOWN), callee.sure);
    const given = call === whole && maker?.value?.is === "tuple" ? maker.value.items[position] : undefined;
    return given ? doubting(resolver.valueOf(given), callee.sure && !maker?.flags.has("assumed")) : itemIn(whole);
  }

  /** What `with manager as value` binds. */
  private entered(manager: Expression): Meaning {
    const { resolver } = this;
    const callee = manager.is === "call" ? resolver.meaningOf(manager.inner) : NOT_KNOWN;
    const maker = onlyDeclarationOf(callee);
    const yielded = maker && this.yielded(maker);
    if (yielded) return doubting(yielded, callee.sure);
    const value = resolver.valueOf(manager);
    if (value.is !== "instance") return NOT_KNOWN;
    const enter = ["__enter__", "__aenter__"].flatMap(
      (name) => onlyDeclarationOf(resolver.memberOf(value, name, "function")) ?? [],
    )[0];
    const givesItself =
      enter?.value?.is === "self" || (enter?.type && isNamed(enter.type) && enter.type.name === "Self");
    return givesItself ? value : enter ? doubting(resolver.heldBy(enter), value.sure) : NOT_KNOWN;
  }

  /** What a context manager or a fixture yields. */
  private yielded(maker: Declaration): Meaning | undefined {
    const { decorators, type } = maker;
    if (!decorators.some((text) => GIVES_WHAT_IT_YIELDS.test(text))) return undefined;
    // Many write the type of what is yielded as the function's own.
    if (type) return this.resolver.instanceOf(type.is === "many" && type.flags.has("yields") ? type.inner : type);
    const { yielded } = headerOf(maker);
    return yielded && this.resolver.valueOf(yielded);
  }

  private has(type: Declaration, name: string): boolean {
    return this.resolver.memberOf({ is: "instance", of: type, sure: true }, name, "function").is === "declared";
  }
}

const isNone = ({ value }: Typed): boolean => value === NOTHING;

function asInstance(value: Meaning): Meaning {
  const of = onlyDeclarationOf(value);
  return of?.kind === "class" ? { is: "instance", of, sure: false } : value.is === "instance" ? value : NOT_KNOWN;
}
