import {
  type Binding,
  CALLABLE_KINDS,
  type Declaration,
  type Expression,
  type Import,
  type MemberExpression,
  type NameExpression,
  type Scope,
  type Space,
  TYPE_KINDS,
  type Typed,
} from "../../syntax/parsed-file.js";
import { Hierarchy } from "./hierarchy.js";
import {
  allOf,
  declarationsOf,
  declared,
  doubting,
  FOREIGN_MEMBER,
  FOREIGN_VALUE,
  isOneThing,
  just,
  type Meaning,
  NOT_KNOWN,
  onlyDeclarationOf,
  originsOf,
  originsOfMember,
  PROBABLY_OUTSIDE,
  withOrigins,
} from "./meaning.js";
import type { NameRules } from "./name-rules.js";
import type { Reader } from "./reader.js";

const ASSUMED: ReadonlySet<string> = new Set(["assumed"]);

/** The scope resolver: what names mean by a language's scope rules and by the types that are written down. */
export class Resolver {
  readonly rules: NameRules;
  readonly hierarchy: Hierarchy = new Hierarchy(this);
  private readonly known = new Map<unknown, Meaning>();
  private readonly imports: Readonly<Record<Space, Map<Import, Meaning>>> = {
    value: new Map(),
    function: new Map(),
    type: new Map(),
    macro: new Map(),
  };

  constructor(
    readonly reader: Reader,
    makeRules: (resolver: Resolver) => NameRules,
    readonly isTest: (path: string) => boolean,
  ) {
    this.rules = makeRules(this);
  }

  /** Works something out once. While that is under way the answer is not known, which ends any cycle. */
  once(key: unknown, work: () => Meaning): Meaning {
    const known = this.known.get(key);
    if (known) return known;
    this.known.set(key, NOT_KNOWN);
    const meaning = work();
    this.known.set(key, meaning);
    return meaning;
  }

  meaningOf(expression: Expression): Meaning {
    // This is `once` without a closure, as it runs several times for each site.
    let meaning = this.known.get(expression);
    if (meaning) return meaning;
    this.known.set(expression, NOT_KNOWN);
    meaning = this.evaluate(expression);
    this.known.set(expression, meaning);
    return meaning;
  }

  /** Like `meaningOf`, but a variable gives what it holds. */
  valueOf(expression: Expression): Meaning {
    return this.rules.heldBy?.(expression) ?? this.plainValueOf(expression);
  }

  /** `valueOf` by the common rules alone. */
  plainValueOf(expression: Expression): Meaning {
    const meaning = this.meaningOf(expression);
    if (meaning.is === "local") return doubting(this.heldBy(meaning.holds), meaning.sure);
    if (meaning.is === "outside" && meaning.by === "its owner's type") return PROBABLY_OUTSIDE;
    const declaration = onlyDeclarationOf(meaning);
    if (!declaration) return meaning;
    const isValue =
      declaration.kind === "variable" || declaration.kind === "field" || declaration.flags.has("property");
    if (isValue) return doubting(this.heldBy(declaration), meaning.sure && declaration.places.length === 1);
    const { owner } = declaration;
    return declaration.kind === "enum_member" && owner ? { is: "instance", of: owner, sure: false } : meaning;
  }

  /** A value of a written type. */
  instanceOf(type: Expression): Meaning {
    if (type.is === "many") {
      return {
        is: "many",
        of: this.instanceOf(type.inner),
        isPointer: type.flags.has("pointer"),
        sure: !type.flags.has("assumed"),
      };
    }
    if (type.is === "either")
      return { is: "either", options: type.options.map((each) => this.instanceOf(each)), sure: true };
    if (type.is === "literal") return FOREIGN_VALUE;
    const meaning = this.meaningOf(type);
    // A type parameter stands for its bound.
    if (meaning.is === "local") return doubting(this.heldBy(meaning.holds), false);
    const declaration = onlyDeclarationOf(meaning);
    if (meaning.is === "outside") return doubting(FOREIGN_VALUE, meaning.sure && this.rules.trustsTypes === true);
    if (!declaration || !TYPE_KINDS.has(declaration.kind)) return NOT_KNOWN;
    if (declaration.flags.has("alias")) return doubting(this.heldBy(declaration), meaning.sure);
    return { is: "instance", of: declaration, sure: meaning.sure && this.rules.trustsTypes === true };
  }

  /** The type that a written type names, through aliases. */
  typeNamedBy(type: Expression): Meaning {
    const meaning = this.meaningOf(type);
    const declaration = onlyDeclarationOf(meaning);
    if (!declaration) return meaning;
    const aliased = declaration.kind === "variable" ? this.rules.aliased?.(declaration) : undefined;
    if (aliased && TYPE_KINDS.has(aliased.kind)) return declared([aliased], meaning.sure) as Meaning;
    if (!declaration.flags.has("alias")) return TYPE_KINDS.has(declaration.kind) ? meaning : NOT_KNOWN;
    const { type: target } = declaration;
    return target
      ? doubting(
          this.once(`alias ${declaration.id}`, () => this.typeNamedBy(target)),
          meaning.sure,
        )
      : NOT_KNOWN;
  }

  /** The type whose body, or extension, a scope is in. */
  typeAround(scope: Scope): Meaning {
    let around: Scope | undefined = scope;
    while (around && around.kind !== "type" && !around.extension) around = around.parent;
    if (around?.extension) return this.typeNamedBy(around.extension.type);
    const type = around?.declaration?.kind === "enum_member" ? around.declaration.owner : around?.declaration;
    return type ? just(type) : NOT_KNOWN;
  }

  /** What a scope itself binds a name to, if anything. `offset` is where the name is used, if that is inside. */
  boundIn(scope: Scope, name: string, space: Space, offset?: number): Meaning | undefined {
    const all = scope.bindings.get(name);
    if (!all) return this.inWildcards(scope, name, space);
    if (all.length === 1) {
      const only = all[0] as Binding;
      return (this.isVisible(only, space, offset) && this.boundBy(only, space)) || this.inWildcards(scope, name, space);
    }
    const bindings = all.filter((binding) => this.isVisible(binding, space, offset));
    const last = bindings.at(-1);
    if (last?.is === "declaration" && last.flags.has("sequential")) return just(last);
    const locals = bindings.filter((binding) => binding.is === "local");
    const local = locals.at(-1);
    if (local) {
      // A hoisted local that is assigned twice may hold either value, unless its type is declared.
      const isOnly = local.from > 0 || bindings.length === 1;
      if (isOnly) return this.boundBy(local, space);
      if (bindings.length > locals.length) return NOT_KNOWN;
      const holds = { type: locals.find(({ type }) => type)?.type, flags: ASSUMED };
      return { is: "local", holds, sure: true };
    }
    const meanings = bindings.flatMap((binding) => this.boundBy(binding, space) ?? []);
    return meanings.length > 1 ? oneOf(meanings) : (meanings[0] ?? this.inWildcards(scope, name, space));
  }

  memberOf(receiver: Meaning, name: string, space: Space): Meaning {
    return doubting(this.findMember(receiver, name, space), receiver.sure);
  }

  fitting(declarations: readonly Declaration[], space: Space): Declaration[] {
    return declarations.filter((declaration) => this.rules.fits?.(space, declaration) ?? true);
  }

  private boundBy(binding: Binding, space: Space): Meaning | undefined {
    if (binding.is === "local") return { is: "local", holds: binding, sure: true };
    if (binding.is === "declaration") return just(binding);
    const known = this.imports[space];
    let meaning = known.get(binding);
    if (!meaning) {
      known.set(binding, NOT_KNOWN);
      meaning = this.rules.imported(binding, space);
      known.set(binding, meaning);
    }
    return meaning.is === "unknown" && binding.flags.has("perSpace") ? undefined : meaning;
  }

  private findMember(receiver: Meaning, name: string, space: Space): Meaning {
    switch (receiver.is) {
      case "module":
        return this.rules.inModule?.(receiver.key, name, space) ?? NOT_KNOWN;
      case "instance":
        return this.inherited(receiver.of, name, space, receiver.skipsOwn ?? false);
      case "many":
        return receiver.isPointer ? doubting(this.memberOf(receiver.of, name, space), false) : PROBABLY_OUTSIDE;
      case "either":
        return this.inEach(receiver.options, name, space);
      case "declared": {
        const owner = onlyDeclarationOf(receiver);
        if (!owner)
          return this.inEach(
            receiver.declarations.map((each) => doubting(just(each), false)),
            name,
            space,
          );
        if (owner.kind === "namespace") return this.rules.inNamespace?.(owner, name, space) ?? NOT_KNOWN;
        if (owner.flags.has("alias")) return doubting(this.memberOf(this.heldBy(owner), name, space), false);
        return TYPE_KINDS.has(owner.kind) ? this.inherited(owner, name, space, false) : NOT_KNOWN;
      }
      case "outside":
        return receiver.by === "its type" ? FOREIGN_MEMBER : withOrigins(receiver, originsOfMember(receiver, name));
      default:
        return NOT_KNOWN;
    }
  }

  private inherited(type: Declaration, name: string, space: Space, skipsOwn: boolean): Meaning {
    return this.rules.inherited?.(type, name, space, skipsOwn) ?? this.hierarchy.member(type, name, space, skipsOwn);
  }

  private inEach(options: readonly Meaning[], name: string, space: Space): Meaning {
    const each = options.map((option) => this.memberOf(option, name, space));
    const all =
      allOf(each.flatMap(declarationsOf)) ?? (each.every(({ is }) => is === "outside") ? FOREIGN_MEMBER : NOT_KNOWN);
    return { ...all, sure: all.is !== "unknown" && each.every(({ sure }) => sure) };
  }

  private evaluate(expression: Expression): Meaning {
    switch (expression.is) {
      case "name":
        return this.rules.name?.(expression) ?? this.lookUp(expression);
      case "member":
        return this.member(expression);
      case "call":
        return this.resultOf(this.valueOf(expression.inner));
      case "instance":
      case "many":
        return this.instanceOf(expression.is === "many" ? expression : expression.inner);
      case "element":
        return this.elementOf(this.valueOf(expression.inner));
      case "either":
        return { is: "either", options: expression.options.map((each) => this.valueOf(each)), sure: true };
      case "own type":
        return this.typeAround(expression.scope);
      case "self":
      case "super": {
        const type = this.typeAround(expression.scope);
        const of = onlyDeclarationOf(type);
        return of
          ? { is: "instance", of, skipsOwn: expression.is === "super", sure: type.sure }
          : doubting(type, false);
      }
      default:
        return expression.is === "literal" ? PROBABLY_OUTSIDE : NOT_KNOWN;
    }
  }

  private lookUp(expression: NameExpression): Meaning {
    const { name, space, offset } = expression;
    for (let scope: Scope | undefined = expression.scope; scope; scope = scope.parent) {
      if (scope !== expression.scope && this.rules.sees?.(scope, expression) === false) continue;
      const found = this.boundIn(scope, name, space, offset);
      // Most languages reach a type's members only through a receiver.
      if (found && (scope.kind !== "type" || found.is !== "declared" || this.rules.hasImplicitSelf)) return found;
      if (!this.rules.hasImplicitSelf || (scope.kind !== "type" && !scope.extension)) continue;
      const member = this.memberOf(this.typeAround(scope), name, space);
      if (member.is === "declared") return member;
    }
    return this.rules.global(expression);
  }

  private member(expression: MemberExpression): Meaning {
    const receiver = this.valueOf(expression.receiver);
    const special = this.rules.member?.(receiver, expression);
    if (special) return special;
    const found = this.memberOf(receiver, expression.name, expression.space);
    // A dependency's object may hold one of the project's, so only its module's own names are surely foreign.
    return found.is === "outside" && !found.by && expression.receiver.is === "call" ? PROBABLY_OUTSIDE : found;
  }

  private inWildcards(scope: Scope, name: string, space: Space): Meaning | undefined {
    if (scope.wildcards.length === 0) return undefined;
    const found = scope.wildcards.map((entry) =>
      this.once(`${scope.path} ${entry.line} ${entry.path} * ${name} ${space}`, () => {
        const source = this.rules.imported(entry, "type");
        return this.rules.starImported?.(entry, source, name, space) ?? this.memberOf(source, name, space);
      }),
    );
    const hits = found.filter(({ is }) => is === "declared" || is === "module");
    return hits.length > 0 ? oneOf(hits) : undefined;
  }

  private isVisible(binding: Binding, space: Space, offset: number | undefined): boolean {
    if (binding.is === "import") return true;
    if (binding.is === "declaration") {
      const from = binding.flags.has("sequential") ? binding.end : binding.flags.has("ordered") ? binding.start : 0;
      const isAhead = (offset ?? 0) < from;
      return !isAhead && (this.rules.fits?.(space, binding) ?? true);
    }
    if (offset === undefined || offset < binding.from) return false;
    return binding.flags.has("type") ? space !== "macro" : (this.rules.fits?.(space, "local") ?? true);
  }

  heldBy(typed: Typed): Meaning {
    return this.once(typed, () => {
      const held = typed.type ? this.instanceOf(typed.type) : typed.value ? this.valueOf(typed.value) : NOT_KNOWN;
      const isAssumed = "flags" in typed && (typed.flags as ReadonlySet<string>).has("assumed");
      const isUntyped = held.is === "outside" && held.by !== "its type";
      return doubting(held, !isAssumed && this.rules.trustsTypes === true && !isUntyped);
    });
  }

  private resultOf(callee: Meaning): Meaning {
    const declaration =
      callee.is === "declared" && isOneThing(callee.declarations) ? callee.declarations[0] : undefined;
    if (!declaration) return callee.is === "outside" ? PROBABLY_OUTSIDE : NOT_KNOWN;
    if (CALLABLE_KINDS.has(declaration.kind) && declaration.kind !== "constructor") {
      return doubting(this.heldBy(declaration), callee.sure);
    }
    if (declaration.flags.has("alias")) return doubting(this.heldBy(declaration), callee.sure);
    const of = TYPE_KINDS.has(declaration.kind) ? declaration : declaration.owner;
    return of ? { is: "instance", of, sure: callee.sure && this.rules.trustsTypes === true } : NOT_KNOWN;
  }

  private elementOf(collection: Meaning): Meaning {
    if (collection.is === "many") return doubting(collection.of, collection.sure);
    // A named type can be a collection too.
    const underlying = collection.is === "instance" ? this.heldBy(collection.of) : NOT_KNOWN;
    return underlying.is === "many" ? doubting(underlying.of, collection.sure) : NOT_KNOWN;
  }
}

/** Several bindings of one name: sure only if they agree. */
function oneOf(meanings: readonly Meaning[]): Meaning {
  const [first = NOT_KNOWN] = meanings;
  const sure = meanings.every((meaning) => meaning.sure && meaning.is === first.is);
  const declarations = meanings.flatMap(declarationsOf);
  const keys = new Set(meanings.map((meaning) => (meaning.is === "module" ? meaning.key : "")));
  return (
    allOf(declarations, sure) ?? doubting(withOrigins(first, meanings.flatMap(originsOf)), sure && keys.size === 1)
  );
}
