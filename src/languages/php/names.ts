import type { ImportAnswer } from "../../model/facts.js";
import { folderOf, joinPaths } from "../../model/paths.js";
import {
  type Declaration,
  declarationsIn,
  type Import,
  isNamed,
  type MemberExpression,
  type NameExpression,
  type ParsedFile,
  type Scope,
  type Site,
  type Space,
  scopesAround,
  TYPE_KINDS,
} from "../../syntax/parsed-file.js";
import type { NameRules } from "../parsed/dialect.js";
import {
  declared,
  doubting,
  type Meaning,
  NOT_KNOWN,
  nearestTo,
  OUTSIDE,
  onlyDeclarationOf,
  PROBABLY_OUTSIDE,
  wordSet,
} from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";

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

export class PhpNames implements NameRules {
  readonly commonNames = COMMON_NAMES;
  readonly trustsTypes = true;

  constructor(private readonly resolver: Resolver) {}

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
    const paths = meanings
      .flatMap((meaning) => (meaning.is === "declared" ? meaning.declarations : []))
      .map(({ path }) => path);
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
      const marked = (flag: string) => type.bases.filter((base) => isNamed(base.type) && base.type.flags.has(flag));
      const traits = marked("trait");
      const found = [...(skipsOwn ? [] : traits), ...type.bases.filter((base) => !traits.includes(base))].map(
        (base) => {
          const meaning = resolver.typeNamedBy(base.type);
          const holder = onlyDeclarationOf(meaning);
          return holder ? doubting(this.inherited(holder, name, space, false), meaning.sure) : PROBABLY_OUTSIDE;
        },
      );
      const [first, second] = found.filter(({ is }) => is !== "unknown");
      const hit = found.find(({ is }) => is === "declared");
      // An abstract method of a trait gives way to a later one, and `insteadof` changes the order.
      const isContested =
        marked("adapted").length > 0 ||
        (second && /\babstract\b/.test(onlyDeclarationOf(first as Meaning)?.signature ?? ""));
      return hit ? doubting(hit, hit === first && !isContested) : (first ?? NOT_KNOWN);
    });
  }

  useKind(_: Declaration, { kind, expression }: Site): Site["kind"] {
    return expression.flags.has("uncalled") ? "references" : kind;
  }

  /** A function sees no variable from outside itself. A closure sees those that it lists. */
  private variable({ name, scope }: NameExpression): Meaning {
    for (const each of scopesAround(scope)) {
      const local = this.resolver.boundIn(each, name, "value", 0);
      const closure = declared(each.kind === "type" ? [] : declarationsIn(each, name.slice(1)).filter(isClosure));
      if (local || closure) return local && closure ? NOT_KNOWN : ((local ?? closure) as Meaning);
      if (each.kind === "function" && each.declaration && !isClosure(each.declaration)) break;
    }
    return { is: "local", holds: {}, sure: true };
  }

  /** Several applications in one repository can each declare a name. */
  private find(space: Space, name: string, { path }: Scope): Meaning {
    const key = globalKey(space, name);
    const all = this.resolver.reader
      .offering(key)
      .flatMap(({ declarations }: ParsedFile) => declarations.filter((each) => globalKeyOf(each) === key));
    return declared(nearestTo(path, all)) ?? OUTSIDE;
  }
}
