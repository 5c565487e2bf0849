import type { ImportAnswer } from "../../model/facts.js";
import { folderOf, joinPaths } from "../../model/paths.js";
import {
  type Base,
  type Declaration,
  declarationsIn,
  type Expression,
  type Import,
  isNamed,
  type Local,
  type MemberExpression,
  type NameExpression,
  NO_FLAGS,
  type ParsedFile,
  type Scope,
  type Site,
  type Space,
  scopesAround,
  TYPE_KINDS,
  UNKNOWN,
} from "../../syntax/parsed-file.js";
import {
  declarationsOf,
  declared,
  doubting,
  type Meaning,
  NOT_KNOWN,
  nearestTo,
  onlyDeclarationOf,
  PROBABLY_OUTSIDE,
  wordSet,
} from "../parsed/meaning.js";
import type { NameRules } from "../parsed/name-rules.js";
import type { Resolver } from "../parsed/resolver.js";
import { undeclared } from "./dependencies.js";
import type { Adaptation } from "./syntax.js";

const COMMON_NAMES = wordSet(`
  add all append bind call clear close connect count create current debug delete error execute expects fetch filter find
  first flush format get getArguments getAttribute getBody getCode getContents getFile getHeader getHeaders getId getIterator
  getLine getMessage getMethod getName getPath getPrevious getSize getTimestamp getType getUri getValue handle has info
  invoke jsonSerialize key log map method modify next offsetGet open prepare push query read render reset rewind run save
  seek send set setValue then toArray toString update valid wait warning where with write`);

const spaceOf = ({ kind }: Declaration): Space =>
  TYPE_KINDS.has(kind)
    ? "type"
    : kind === "function" || kind === "method" || kind === "constructor"
      ? "function"
      : "value";
/** The names of classes and functions know no case. */
const globalKey = (space: Space, name: string): string => `${space} ${space === "value" ? name : name.toLowerCase()}`;
const qualified = (namespace: string, name: string): string => (namespace ? `${namespace}\\${name}` : name);
const isClosure = ({ flags }: Declaration): boolean => flags.has("assigned");

/** The key under which any file can find a declaration, if it is no member and no closure. */
export function globalKeyOf(declaration: Declaration): string | undefined {
  const { scope, name } = declaration;
  const isGlobal = scope.kind !== "type" && !isClosure(declaration) && name !== "class";
  return isGlobal ? globalKey(spaceOf(declaration), qualified(scope.namespace, name)) : undefined;
}

const localsIn = ({ bindings }: Scope, name: string): Local[] =>
  (bindings.get(name) ?? []).filter((each) => each.is === "local");
const heldIn = ({ type, value }: Local): Expression =>
  type ? { is: "instance", inner: type, flags: NO_FLAGS } : (value ?? UNKNOWN);

/** A variable that is assigned several times may hold any of those values. */
function anyOf(locals: readonly Local[]): Meaning | undefined {
  if (locals.length <= 1) return locals[0] && { is: "local", holds: locals[0], sure: true };
  const holds = { value: { is: "either", options: locals.map(heldIn) } as const, flags: new Set(["assumed"]) };
  return { is: "local", holds, sure: true };
}

export class PhpNames implements NameRules {
  readonly commonNames = COMMON_NAMES;
  readonly trustsTypes = true;

  constructor(
    private readonly resolver: Resolver,
    private readonly vendorsOf: (path: string) => ReadonlySet<string>,
  ) {}

  fits(space: Space, declaration: Declaration | "local"): boolean {
    return declaration === "local" || spaceOf(declaration) === space;
  }

  name(expression: NameExpression): Meaning {
    const { name, scope, flags } = expression;
    if (name.startsWith("$")) return this.variable(expression);
    const own = /^(self|static|parent)$/i.test(name) ? this.resolver.typeAround(scope) : undefined;
    const parent = own && onlyDeclarationOf(own)?.bases[0]?.type;
    const meaning = name === "parent" && parent ? this.resolver.meaningOf(parent) : (own ?? this.global(expression));
    return doubting(meaning, !flags.has("documented"));
  }

  /** A function or a constant that its namespace lacks is looked for in the global one. A class is not. */
  global({ name, scope, space }: NameExpression): Meaning {
    const [first = "", ...rest] = name.split("\\");
    if (first === "") return this.find(space, rest.join("\\"), scope);
    if (first === "namespace") return this.find(space, qualified(scope.namespace, rest.join("\\")), scope);
    const entry = scopesAround(scope)
      .filter(({ namespace }) => namespace === scope.namespace)
      .flatMap(
        ({ bindings }) =>
          bindings.get(first) ??
          [...bindings].find(([bound]) => bound.toLowerCase() === first.toLowerCase())?.[1] ??
          [],
      )
      .find(
        (binding): binding is Import => binding.is === "import" && binding.flags.has(rest.length > 0 ? "type" : space),
      );
    if (entry) return this.find(space, [entry.path, ...rest].join("\\"), scope);
    const found = this.find(space, qualified(scope.namespace, name), scope);
    return found.is === "declared" || space === "type" || rest.length > 0 ? found : this.find(space, name, scope);
  }

  imported({ path, flags, scope }: Import, space: Space): Meaning {
    return flags.has(space) ? this.find(space, path, scope) : NOT_KNOWN;
  }

  importAnswers(entry: Import): ImportAnswer[] {
    if (entry.flags.has("file")) {
      const target = joinPaths(folderOf(entry.scope.path), `./${entry.path}`);
      return [this.resolver.reader.has(target) ? { outcome: "file", target } : { outcome: "unknown" }];
    }
    const meanings = (["type", "function", "value"] as const).map((space) => this.imported(entry, space));
    const paths = meanings.flatMap(declarationsOf).map(({ path }) => path);
    return paths.length > 0 ? paths.map((target) => ({ outcome: "file", target })) : [{ outcome: "external" }];
  }

  member(receiver: Meaning, { name, space }: MemberExpression): Meaning | undefined {
    return name.startsWith("$") ? this.resolver.memberOf(receiver, name.slice(1), space) : undefined;
  }

  /** A class's own member comes first, then its traits', then its parent's, and last its interfaces'. */
  inherited(type: Declaration, name: string, space: Space, skipsOwn: boolean): Meaning {
    const { resolver } = this;
    const isIt = (member: Declaration): boolean =>
      spaceOf(member) === space && globalKey(space, member.name) === globalKey(space, name);
    const own = skipsOwn ? undefined : declared(resolver.hierarchy.allOwnMembers(type).filter(isIt));
    if (own) return own;
    return resolver.once(`inherited ${type.id} ${name} ${space} ${skipsOwn}`, () => {
      const traits = type.bases.filter((base) => isNamed(base.type) && base.type.flags.has("trait"));
      const adapted = (type.detail as Adaptation[] | undefined)?.find(
        (each) => each.name === name && !skipsOwn && space === "function",
      );
      const isChosen = ({ type: trait }: Base): boolean =>
        !adapted?.trait || (isNamed(trait) && `\\${trait.name}`.endsWith(`\\${adapted.trait}`));
      const found = [
        ...(skipsOwn ? [] : traits.filter(isChosen)),
        ...type.bases.filter((base) => !traits.includes(base)),
      ].map((base) => {
        const meaning = resolver.typeNamedBy(base.type);
        const holder = onlyDeclarationOf(meaning);
        return holder
          ? doubting(this.inherited(holder, adapted?.method ?? name, space, false), meaning.sure)
          : PROBABLY_OUTSIDE;
      });
      const [first, second] = found.filter(({ is }) => is !== "unknown");
      const hit = found.find(({ is }) => is === "declared");
      // An abstract method of a trait gives way to a later one.
      const isContested = second && /\babstract\b/.test(onlyDeclarationOf(first as Meaning)?.signature ?? "");
      return hit ? doubting(hit, hit === first && !isContested) : (first ?? NOT_KNOWN);
    });
  }

  /** When a variable is given a value of unknown type, the engine goes on with the type that it had before. */
  distrusts({ expression }: Site, [answer]: readonly Declaration[]): boolean {
    if (!answer || expression.is !== "member" || expression.receiver.is !== "name") return false;
    const { name, scope, offset } = expression.receiver;
    const locals =
      scopesAround(scope)
        .map((each) => localsIn(each, name))
        .find((found) => found.length > 0) ?? [];
    const [latest, ...earlier] = locals.filter(({ end }) => end <= offset).reverse();
    const membersIn = (local: Local) =>
      declarationsOf(this.resolver.memberOf(this.resolver.valueOf(heldIn(local)), expression.name, expression.space));
    if (!latest || latest.flags.has("narrows") || membersIn(latest).length > 0) return false;
    return earlier.some((local) => membersIn(local).some(({ id }) => id === answer.id));
  }

  useKind(_: Declaration, { kind, expression }: Site): Site["kind"] {
    return expression.flags.has("uncalled") ? "references" : kind;
  }

  /** A function sees no variable from outside itself. A closure sees those that it lists. */
  private variable({ name, scope }: NameExpression): Meaning {
    for (const each of scopesAround(scope)) {
      const local = anyOf(localsIn(each, name));
      const closure = declared(each.kind === "type" ? [] : declarationsIn(each, name.slice(1)).filter(isClosure));
      if (local || closure) return local && closure ? NOT_KNOWN : ((local ?? closure) as Meaning);
      if (each.kind === "function" && each.declaration && !isClosure(each.declaration)) break;
    }
    return { is: "local", holds: {}, sure: true };
  }

  /** Several applications in one repository can each declare a name. */
  private find(space: Space, name: string, scope: Scope): Meaning {
    const key = globalKey(space, name);
    this.resolver.reader.noteWritten(key);
    const all = this.resolver.reader
      .filesProviding(key)
      .flatMap(({ declarations }: ParsedFile) => declarations.filter((each) => globalKeyOf(each) === key));
    return (
      declared(nearestTo(scope.path, all)) ?? undeclared(name, scope, this.resolver.reader, this.vendorsOf(scope.path))
    );
  }
}
