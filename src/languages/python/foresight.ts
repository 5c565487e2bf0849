// An engine has no answer to most questions about untyped code: it knows nothing of a parameter without an annotation,
// of a package that is not installed, or of what comes from those. This works out when that is so, by following a
// value as an engine does. Wherever it cannot tell, the engine is asked.
import { getOrCreate } from "../../model/collections.js";
import {
  type Declaration,
  declarationsIn,
  type Expression,
  isNamed,
  type Local,
  type MemberExpression,
  type NameExpression,
  NOTHING,
  type Scope,
  type Typed,
} from "../../syntax/parsed-file.js";
import { type Meaning, onlyDeclarationOf, originsOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { type Changes, changesIn, ELEMENT, headerOf, homeOf } from "./details.js";
import type { EngineReach } from "./engines.js";
import { fixtureFor } from "./fixtures.js";
import { binderOf, localsOf, type Use } from "./locals.js";

interface Reach extends EngineReach {
  /** Whether it reads a stub in place of a file. */
  isStubbed(path: string): boolean;
}

/** A function or a class of the project, or an instance of that class. */
interface Thing {
  readonly of: Declaration;
  readonly isInstance: boolean;
}

/** All that an engine can take a value for, apart from `None` and from what it knows nothing of. Else undefined. */
type Seen = readonly Thing[] | undefined;

/** A class with all its ancestors in the project. */
interface Lineage {
  readonly classes: readonly Declaration[];
  /** The members that an engine can find beside theirs, if that is known. */
  readonly others: readonly RegExp[] | undefined;
}

const BLANK: Seen = [];
const MAX_DEPTH = 60;
const MAX_THINGS = 12;
/** The members of `object`, and those that a class has from `type` or `ABCMeta`. */
const [OF_OBJECTS, OF_CLASSES] = [/^__/, /^(__|mro$|register$)/];
/** The standard bases that most classes have, with every member that they add. */
const STANDARD_BASES: readonly (readonly [base: RegExp, members: RegExp])[] = [
  [/^(object|Generic|Protocol|ABC|ABCMeta|type)$/, OF_CLASSES],
  [/^((Base)?Exception|(Value|Type|Runtime|Key|Lookup)Error)$/, /^(args|add_note|with_traceback)$/],
  [
    /^TestCase$/,
    /^(_|(assert|fail|skip|add|do|enter|setUp|tearDown)|(run|debug|id|subTest|maxDiff|longMessage|shortDescription|countTestCases|defaultTestResult)$)/,
  ],
];
/** The standard decorators after which a function still gives nothing but what it returns. */
const PLAIN_DECORATORS =
  /^((class|static|abstract)method|(cached_)?property|(lru_)?cache|wraps|(async)?contextmanager|override|final|skip\w*)$/;

export class Foresight {
  private readonly known = new Map<Expression | Typed, Seen>();
  private readonly lineages = new Map<Declaration, Lineage>();
  /** What is being worked out, and whether that has led back to it. */
  private readonly open = new Map<Expression | Typed, boolean>();
  /** What has been worked out since some value led back to itself. */
  private readonly onTrust: (Expression | Typed)[] = [];
  private cycles = 0;

  constructor(
    private readonly resolver: Resolver,
    private readonly reach: Reach,
  ) {}

  /** The members that an engine can lead to, if those are sure to be all. */
  candidatesFor({ receiver, name }: MemberExpression): Declaration[] | undefined {
    const owners = this.see(receiver);
    if (!owners || name.startsWith("__")) return undefined;
    const found: Declaration[] = [];
    for (const owner of owners) {
      const members = this.membersOf(owner, name, receiver.is === "super");
      if (!members) return undefined;
      found.push(...members);
    }
    return found;
  }

  private see(expression: Expression): Seen {
    return this.once(expression, this.evaluate);
  }

  /** A value that leads back to itself, as in `rows = rows.filter()`, is blank if taking it for blank makes it so. */
  private once<Key extends Expression | Typed>(key: Key, work: (this: Foresight, key: Key) => Seen): Seen {
    const { known, open, onTrust } = this;
    if (known.has(key) || open.size > MAX_DEPTH) return known.get(key);
    if (open.has(key)) {
      if (!open.get(key)) this.cycles++;
      open.set(key, true);
      return BLANK;
    }
    const first = onTrust.length;
    open.set(key, false);
    let seen = work.call(this, key);
    if (open.get(key)) {
      this.cycles--;
      if (seen?.length !== 0) seen = undefined;
      for (const each of seen ? [] : onTrust.splice(first)) known.set(each, undefined);
    }
    open.delete(key);
    known.set(key, seen);
    if (this.cycles > 0) onTrust.push(key);
    return seen;
  }

  private evaluate(expression: Expression): Seen {
    switch (expression.is) {
      case "name":
        return this.narrowed(expression, this.named(expression));
      case "member":
        return this.narrowed(expression, this.member(expression));
      case "instance":
        return this.annotated(expression.inner);
      case "call":
        return this.returnedBy(expression.inner);
      case "element":
      case "part":
        return this.elementOf(expression.inner, expression.is === "element" && expression.flags.has("enters"));
      case "self":
      case "super":
        return this.self(expression.scope, expression.is === "super");
      default:
        return expression === NOTHING ? BLANK : undefined;
    }
  }

  private changesAround(scope: Scope): Changes {
    return changesIn(this.resolver.reader.fileAround(scope));
  }

  /** Adds all that the code around may narrow a name to. */
  private narrowed({ name, scope }: Use, seen: Seen): Seen {
    if (!seen) return undefined;
    const { narrowed, written, hasTypeComments } = this.changesAround(scope);
    if (written.has(name) || (hasTypeComments && this.reach.infers)) return undefined;
    const values = narrowed.get(homeOf(scope))?.get(name);
    // No test makes a class into something else.
    if (!values || (seen.length === 1 && seen[0]?.of.name === name)) return seen;
    return both(
      seen,
      union(values, (value) => this.see(value)),
    );
  }

  private self(scope: Scope, isSuper: boolean): Seen {
    const use = { name: "self", scope };
    const [first, ...others] = localsOf(use) ?? [];
    // In a class that a method declares, `self` is still the method's.
    const home = isSuper ? scope : binderOf(use)?.parent;
    const isPlain = others.length === 0 && !first?.type && !first?.value;
    const of =
      isPlain && home && (isSuper || home.kind === "type") && onlyDeclarationOf(this.resolver.typeAround(home));
    // In a class method `super()` stands for the class.
    return of ? this.narrowed(use, [{ of, isInstance: first !== undefined }]) : undefined;
  }

  private named(expression: NameExpression): Seen {
    const meaning = this.resolver.meaningOf(expression);
    // As in `@total.setter`, the name of a property is not its value.
    if (onlyDeclarationOf(meaning)?.flags.has("property")) return undefined;
    if (meaning.is !== "local") return this.meant(meaning);
    const { name } = expression;
    const binder = binderOf(expression);
    return union(localsOf(expression), (local) =>
      local.type || local.value ? this.once(local, this.assigned) : this.parameter(local, name, binder as Scope),
    );
  }

  private parameter({ flags }: Local, name: string, { declaration, bindings, parent }: Scope): Seen {
    if (!declaration || flags.has("gathers") || !(flags.has("argument") || flags.has("blank"))) return undefined;
    const isReceiver = bindings.keys().next().value === name;
    if (parent?.kind === "type" && (isReceiver || this.reach.infers)) return undefined;
    // An engine that can read pytest may know what a test is passed.
    return this.reach.finds("pytest") && fixtureFor(declaration, name, this.resolver.reader) ? undefined : BLANK;
  }

  private meant(meaning: Meaning): Seen {
    if (!meaning.sure) return undefined;
    if (meaning.is === "declared") return this.once(meaning.declarations[0], this.symbol);
    const origins = originsOf(meaning);
    return origins.length > 0 && !origins.some(({ path }) => this.reach.finds(path.split("/", 1)[0] as string))
      ? BLANK
      : undefined;
  }

  /** An assignment narrows a declared type, so both count. */
  private assigned({ type, value }: Typed): Seen {
    if (!type) return value && this.see(value);
    return value ? both(this.annotated(type), this.see(value)) : this.annotated(type);
  }

  private annotated(type: Expression): Seen {
    if (!isNamed(type)) return type === NOTHING ? BLANK : undefined;
    const meaning = this.resolver.meaningOf(type);
    if (meaning.is === "outside" && type.name === "Any") return BLANK;
    const named =
      meaning.is === "local" || onlyDeclarationOf(meaning)?.kind === "variable" ? undefined : this.see(type);
    return union(named, ({ of, isInstance }) =>
      of.kind === "class" && !isInstance ? [{ of, isInstance: true }] : undefined,
    );
  }

  private symbol(symbol: Declaration): Seen {
    const { kind, rewrites = [], flags, path } = symbol;
    if (this.reach.isStubbed(path) || this.changesAround(symbol.scope).written.has(symbol.name)) return undefined;
    if (kind === "variable" || kind === "field")
      return this.narrowed(
        symbol,
        union([symbol, ...rewrites], (write) => this.assigned(write)),
      );
    if (kind === "type" || (rewrites.length > 0 && !flags.has("property"))) return undefined;
    const decorated = union(headerOf(symbol).decorators ?? [], (decorator) => {
      const callee = decorator.is === "call" ? decorator.inner : decorator;
      const isPlain = isNamed(callee) && PLAIN_DECORATORS.test(callee.name);
      return isPlain && this.resolver.meaningOf(callee).is === "outside" ? BLANK : this.returnedBy(decorator);
    });
    if (!flags.has("property")) return both([{ of: symbol, isInstance: false }], decorated);
    // What is assigned to a cached property takes its place.
    const assigned = union(rewrites, ({ value }) => (value ? this.see(value) : BLANK));
    return both(both(this.resultOf(symbol), assigned), decorated);
  }

  private member(expression: MemberExpression): Seen {
    const { receiver, name } = expression;
    if (isNamed(receiver) && this.resolver.meaningOf(receiver).is === "module")
      return this.meant(this.resolver.meaningOf(expression));
    if (name.startsWith("__")) return undefined;
    return union(this.see(receiver), (owner) => {
      const members = this.membersOf(owner, name, receiver.is === "super");
      if (members?.length === 0) return this.through(owner, ["__getattr__", "__getattribute__"]);
      return union(members, (member) =>
        union(this.once(member, this.symbol), (value) =>
          value.isInstance ? both([value], this.through(value, ["__get__"])) : [value],
        ),
      );
    });
  }

  private returnedBy(callee: Expression): Seen {
    return union(this.see(callee), (thing) => {
      if (thing.isInstance) return this.through(thing, ["__call__"]);
      if (thing.of.kind !== "class") return this.resultOf(thing.of);
      const made = { of: thing.of, isInstance: true };
      const { classes } = this.lineageOf(thing.of);
      const makers = classes.flatMap(({ inner }) => declarationsIn(inner, "__new__"));
      const own = union(makers, (maker) => (maker.type ? this.resultOf(maker) : BLANK));
      const byMetaclass = union(this.metaclassesOf(classes), (metaclass) => this.through(metaclass, ["__call__"]));
      return both(both([made], own), byMetaclass);
    });
  }

  private resultOf({ type }: Declaration): Seen {
    return type ? this.annotated(type) : this.reach.infers ? undefined : BLANK;
  }

  /** What `with`, `for`, an index or unpacking takes from a value. */
  private elementOf(whole: Expression, isEntered: boolean): Seen {
    const scope = scopeOf(whole);
    if (!scope) return undefined;
    const seen = union(this.see(whole), (thing) => {
      if (!thing.isInstance) return undefined;
      if (isEntered) return this.through(thing, ["__enter__", "__aenter__"]);
      return this.through(thing, ["__getitem__", "__iter__", "__aiter__"])?.length === 0 ? BLANK : undefined;
    });
    return this.narrowed({ name: ELEMENT, scope }, seen);
  }

  /** What special methods such as `__call__` return. */
  private through(thing: Thing, names: readonly string[]): Seen {
    const { classes, others } = this.lineageOf(thing.of);
    const owners = thing.isInstance
      ? classes
      : this.metaclassesOf(classes)?.flatMap(({ of }) => this.lineageOf(of).classes);
    const methods = owners?.flatMap(({ inner }) => names.flatMap((name) => declarationsIn(inner, name)));
    return union(others && methods, (method) =>
      method.kind === "method" && !method.rewrites ? this.resultOf(method) : undefined,
    );
  }

  /** Every member of a name in a class and its ancestors, since an engine joins those that are assigned. */
  private membersOf({ of, isInstance }: Thing, name: string, skipsOwn: boolean): Declaration[] | undefined {
    if (of.kind !== "class" || (isInstance ? OF_OBJECTS : OF_CLASSES).test(name)) return undefined;
    const { classes, others } = this.lineageOf(of);
    const isWhole = others?.every((members) => !members.test(name));
    const found: Declaration[] = [];
    for (const { inner, scope } of skipsOwn ? classes.slice(1) : classes) {
      if (this.changesAround(scope).written.has(name)) return undefined;
      const bindings = inner?.bindings.get(name);
      if (!bindings && inner?.bindings.has("__slots__")) return undefined;
      for (const binding of bindings ?? []) {
        if (binding.is !== "declaration") return undefined;
        found.push(binding);
      }
    }
    // A base that is not the project's comes first only if the member is found nowhere before it.
    if (!isWhole && !this.resolver.memberOf({ is: "instance", of, skipsOwn, sure: true }, name, "value").sure)
      return undefined;
    const metaclasses = isInstance ? [] : this.metaclassesOf(classes);
    const ofMetaclasses = metaclasses?.map((metaclass) => this.membersOf(metaclass, name, false));
    return ofMetaclasses?.every((members) => members !== undefined) ? found.concat(...ofMetaclasses) : undefined;
  }

  private metaclassesOf(classes: readonly Declaration[]): Seen {
    return union(classes, (each) => {
      const { metaclass } = headerOf(each);
      return union(metaclass && !this.standardMembersOf(metaclass) ? this.classesIn(metaclass) : BLANK, ({ of }) => [
        { of, isInstance: true },
      ]);
    });
  }

  private lineageOf(type: Declaration): Lineage {
    return getOrCreate(this.lineages, type, () => {
      this.lineages.set(type, { classes: [type], others: undefined });
      const written = [...type.bases.map((base) => base.type), ...(headerOf(type).madeBases ?? [])];
      const above = written.flatMap((base): Lineage[] => {
        const members = this.standardMembersOf(base);
        if (members) return [{ classes: [], others: [members] }];
        return this.classesIn(base)?.map(({ of }) => this.lineageOf(of)) ?? [{ classes: [], others: undefined }];
      });
      // `await` and a slice are read as the value itself, which they are not if such a method says otherwise.
      const isOpen = ["__await__", "__getitem__"].some((name) =>
        declarationsIn(type.inner, name).some((each) => each.type),
      );
      const isKnown = !isOpen && above.every(({ others }) => others);
      return {
        classes: [...new Set([type, ...above.flatMap(({ classes }) => classes)])],
        others: isKnown ? [...new Set(above.flatMap(({ others }) => others ?? []))] : undefined,
      };
    });
  }

  private standardMembersOf(base: Expression): RegExp | undefined {
    const meaning = this.resolver.meaningOf(base);
    const isStandard =
      meaning.is === "outside" && originsOf(meaning).every(({ path }) => /^(abc|typing|unittest)\//.test(path));
    return isStandard && isNamed(base) ? STANDARD_BASES.find(([name]) => name.test(base.name))?.[1] : undefined;
  }

  private classesIn(written: Expression): Seen {
    const seen = this.see(written);
    return seen?.every(({ of, isInstance }) => of.kind === "class" && !isInstance) ? seen : undefined;
  }
}

function both(a: Seen, b: Seen): Seen {
  if (!a || !b) return undefined;
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const all = [
    ...a,
    ...b.filter((thing) => !a.some((each) => each.of === thing.of && each.isInstance === thing.isInstance)),
  ];
  return all.length > MAX_THINGS ? undefined : all;
}

function union<Item>(items: readonly Item[] | undefined, see: (item: Item) => Seen): Seen {
  let all: Seen = items && BLANK;
  for (let at = 0; all && items && at < items.length; at++) all = both(all, see(items[at] as Item));
  return all;
}

const scopeOf = (expression: Expression): Scope | undefined =>
  "scope" in expression ? expression.scope : "inner" in expression ? scopeOf(expression.inner) : undefined;
