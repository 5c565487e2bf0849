import { getOrCreate } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import { type Declaration, type Expression, isNamed, scopesAround } from "../../syntax/parsed-file.js";
import { onlyDeclarationOf } from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import type { Packages } from "./packages.js";
import type { GoDetail, Shape } from "./shapes.js";
import { STANDARD_INTERFACES, STANDARD_STRUCTS, type Type } from "./standard-interfaces.js";

/** One of the project's, or the type of one of a standard interface. */
export type Method = { readonly declaration: Declaration } | { readonly declaration?: undefined; readonly type: Type };

export interface MethodSet {
  /** By name; an unexported name also carries its package. */
  readonly methods: ReadonlyMap<string, Method>;
  /** Embedded types of dependencies, whose methods are not known. */
  readonly foreign: ReadonlySet<string>;
}

/** A type parameter is its name after this mark. */
export const PARAMETER_MARK = "?";
const SYNONYMS: Readonly<Record<string, string>> = { byte: "uint8", rune: "int32", any: "interface{}" };
const MAX_ALIAS_DEPTH = 20;

export const membersWrittenIn = ({ inner }: Declaration): Declaration[] =>
  [...(inner?.bindings.values() ?? [])].flat().filter((binding) => binding.is === "declaration");

/** A member's key in a method set. */
export const methodNameOf = ({ name, path }: Declaration): string =>
  /^\p{Lu}/u.test(name) ? name : `${name} ${folderOf(path)}`;

/** Works out which methods a type has, its own and the promoted ones. */
export class MethodSets {
  private readonly known = new Map<string, MethodSet>();
  private readonly types = new Map<Declaration, Type>();

  constructor(
    private readonly resolver: Resolver,
    private readonly packages: Packages,
  ) {}

  /** Only a method whose name some interface wants needs its signature resolved. */
  typeOf(method: Method): Type {
    const { declaration } = method;
    if (!declaration) return method.type;
    return getOrCreate(this.types, declaration, () => this.resolve((declaration.detail as GoDetail).shape, 0));
  }

  of(type: Declaration): MethodSet {
    return getOrCreate(this.known, type.id, () => this.collect(type));
  }

  /** Goes one level of embedding at a time. A name hides those below it, and in a struct two at one level cancel. */
  private collect(type: Declaration): MethodSet {
    const methods = new Map<string, Method>();
    const [foreign, taken, seen] = [new Set<string>(), new Set<string>(), new Set([type.id])];
    for (let level: (Declaration | string)[] = [type]; level.length > 0; ) {
      const members = level.map((each) => (typeof each === "string" ? standardMethods(each) : this.ownMembers(each)));
      for (const [name, method] of members.flatMap((each) => [...each])) {
        const isAmbiguous = type.kind !== "interface" && members.filter((each) => each.has(name)).length > 1;
        if (method && !taken.has(name) && !isAmbiguous) methods.set(name, method);
        taken.add(name);
      }
      for (const each of level)
        if (typeof each === "string" && !Object.hasOwn(STANDARD_INTERFACES, each)) foreign.add(each);
      level = level
        .flatMap((each) => (typeof each === "string" ? [] : each.bases))
        .map((base) => onlyDeclarationOf(this.resolver.typeNamedBy(base.type)) ?? String(this.named(base.type, 0)))
        .filter((each) => typeof each === "string" || (!seen.has(each.id) && seen.add(each.id)));
    }
    return { methods, foreign };
  }

  /** A field has no method, and hides one all the same. */
  private ownMembers(type: Declaration): Map<string, Method | undefined> {
    const members = new Map<string, Method | undefined>();
    for (const declaration of [...membersWrittenIn(type), ...this.packages.methodsOf(type)])
      members.set(methodNameOf(declaration), declaration.kind === "method" ? { declaration } : undefined);
    return members;
  }

  private resolve(shape: Shape, depth: number): Type {
    if (typeof shape === "string") return shape;
    return "is" in shape ? this.named(shape, depth) : shape.map((each) => this.resolve(each, depth));
  }

  private named(type: Expression, depth: number): Type {
    if (!isNamed(type)) return "";
    const meaning = this.resolver.meaningOf(type);
    if (meaning.is === "local") return PARAMETER_MARK + type.name;
    if (meaning.is === "declared") {
      const [{ flags, detail, path, qualifiedName }] = meaning.declarations;
      const isAlias = flags.has("alias") && depth < MAX_ALIAS_DEPTH;
      return isAlias ? this.resolve((detail as GoDetail).shape, depth + 1) : `${folderOf(path)}#${qualifiedName}`;
    }
    if (type.is === "name" || type.receiver.is !== "name") return SYNONYMS[type.name] ?? type.name;
    // A dependency's package goes by the last word of its path, whatever a file calls it.
    const renamed = scopesAround(type.scope).at(-1)?.bindings.get(type.receiver.name)?.[0];
    const written = renamed?.is === "import" ? renamed.path.replace(/[./]v\d+$/, "") : type.receiver.name;
    return `${written.split(/[/-]/).at(-1)}.${type.name}`;
  }
}

function standardMethods(name: string): Map<string, Method> {
  const methods = [STANDARD_INTERFACES, STANDARD_STRUCTS].find((table) => Object.hasOwn(table, name))?.[name];
  return new Map(Object.entries(methods ?? {}).map(([method, type]) => [method, { type }]));
}
