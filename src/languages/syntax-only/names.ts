import { type DependencyName, nameIn, packageNamed } from "../../model/dependencies.js";
import type { EdgeFact, ImportAnswer } from "../../model/facts.js";
import { folderOf, joinPaths } from "../../model/paths.js";
import {
  CALLABLE_KINDS,
  type Declaration,
  declarationsIn,
  type Import,
  type MemberExpression,
  type NameExpression,
  type ParsedFile,
  type Site,
  type Space,
  TYPE_KINDS,
} from "../../syntax/parsed-file.js";
import { indexedBy } from "../parsed/declaration-index.js";
import {
  declared,
  doubting,
  type Meaning,
  moduleAt,
  NOT_KNOWN,
  nearestTo,
  PROBABLY_OUTSIDE,
} from "../parsed/meaning.js";
import type { NameRules } from "../parsed/name-rules.js";
import type { Resolver } from "../parsed/resolver.js";
import {
  dotted,
  extenderKey,
  fullNameOf,
  GLOBAL_IMPORTS,
  namesOf,
  namespaceKey,
  namespacesAround,
  symbolKey,
  tailKey,
} from "./full-names.js";

/** The few ways in which these languages' rules of naming differ. */
export interface Customs {
  readonly commonNames: ReadonlySet<string>;
  /** Whether code also sees the namespaces around its own. */
  readonly nestsNamespaces?: boolean;
  /** Whether a symbol is known in its own file alone, though nothing marks it so. */
  isInternal?(declaration: Declaration): boolean;
  readonly importsByUse?: boolean;
  /** What a path in an import leaves out. */
  readonly fileEnding?: string;
}

const knownAs = indexedBy(namesOf);
const isType = ({ kind }: Declaration): boolean => TYPE_KINDS.has(kind) || kind === "namespace";

/** The naming rules that the languages without an engine share. */
export class SyntaxOnlyNames implements NameRules {
  readonly commonNames: ReadonlySet<string>;
  readonly importsByUse: boolean;
  readonly hasImplicitSelf = true;
  readonly hasOpenTypes = true;
  private everywhere: readonly string[] | undefined;

  constructor(
    protected readonly resolver: Resolver,
    private readonly customs: Customs,
  ) {
    this.commonNames = customs.commonNames;
    this.importsByUse = customs.importsByUse ?? false;
  }

  fits(space: Space, declaration: Declaration | "local"): boolean {
    if (declaration === "local") return space !== "type";
    const { kind, name, qualifiedName, flags } = declaration;
    // A constructor must not hide the type whose name it bears.
    if (kind === "constructor" && qualifiedName.endsWith(`${name}.${name}`)) return false;
    if (space === "type") return isType(declaration) || flags.has("item");
    return flags.has("accessor") || !flags.has(space === "function" ? "uncallable" : "onlyCalled");
  }

  name({ name, scope, space, flags }: NameExpression): Meaning | undefined {
    return flags.has("absolute") ? this.inModule(`${scope.path}\0`, name, space) : undefined;
  }

  global({ name, scope, space }: NameExpression): Meaning {
    const around = namespacesAround(scope.namespace);
    const own = this.customs.nestsNamespaces ? around : around.slice(0, 1);
    for (const namespace of [...own, ...this.globalImports()]) {
      const found = this.inModule(`${scope.path}\0${namespace}`, name, space);
      if (found.is !== "unknown") return found;
    }
    const isNamespace = this.resolver.reader.pathsProviding(namespaceKey(name), false).length > 0;
    return isNamespace ? moduleAt(`${scope.path}\0${name}`) : PROBABLY_OUTSIDE;
  }

  imported({ path, scope }: Import, space: Space): Meaning {
    this.resolver.reader.noteWritten(namespaceKey(dotted(path)));
    const starts = this.customs.nestsNamespaces ? namespacesAround(scope.namespace) : [""];
    const found = starts.map((namespace) => this.inModule(`${scope.path}\0${namespace}`, dotted(path), space));
    return found.find(({ is }) => is !== "unknown") ?? PROBABLY_OUTSIDE;
  }

  /** By custom a package's names are small, so `org.acme.Table.of` is `Table.of` in `org.acme`. */
  foreignName(entry: Import): DependencyName | undefined {
    const [, inPackage, name] = entry.path.match(/^(\p{Ll}[\w.]*?)\.(\p{Lu}.*|\w+)$/u) ?? [];
    const isOutside = (space: Space): boolean => this.imported(entry, space).is === "outside";
    if (!inPackage || !name || entry.flags.size > 0 || !isOutside("type") || !isOutside("function")) return undefined;
    return name.split(".").reduce(nameIn, packageNamed(inPackage, "."));
  }

  importAnswers(entry: Import): ImportAnswer[] {
    const { path, scope, flags } = entry;
    const { reader } = this.resolver;
    const { fileEnding = "" } = this.customs;
    const tail = path.endsWith(fileEnding) ? path : path + fileEnding;
    const beside = joinPaths(folderOf(scope.path), `./${tail}`);
    const meanings =
      flags.has("file") || flags.has("bindsNothing")
        ? []
        : (["type", "function"] as const).map((space) => this.imported(entry, space));
    const files = !flags.has("file")
      ? meanings.flatMap((meaning) => (meaning.is === "declared" ? meaning.declarations : []))
      : beside !== scope.path && reader.has(beside)
        ? [{ path: beside }]
        : nearestTo(
            scope.path,
            reader
              .pathsProviding(tailKey(tail))
              .filter((each) => each !== scope.path)
              .map((each) => ({ path: each })),
          );
    const isKnown = files.length === 1 || (files.length > 1 && !flags.has("file"));
    return isKnown ? files.map((file) => ({ outcome: "file", target: file.path })) : [{ outcome: "unknown" }];
  }

  /** The key of a namespace is the path of the file that asks, a NUL, and the namespace. */
  inModule(key: string, name: string, space: Space): Meaning {
    const [from = "", namespace = ""] = key.split("\0");
    const full = dotted(namespace, name);
    const found = this.best(
      from,
      this.named(full, space).filter((each) => this.isSeen(each, from)),
    );
    if (found || space === "function") return found ?? NOT_KNOWN;
    return this.resolver.reader.pathsProviding(namespaceKey(full), false).length > 0
      ? moduleAt(`${from}\0${full}`)
      : NOT_KNOWN;
  }

  inNamespace(namespace: Declaration, name: string, space: Space): Meaning {
    return this.inherited(namespace, name, space, false);
  }

  inherited(type: Declaration, name: string, space: Space, skipsOwn: boolean): Meaning {
    const { resolver } = this;
    const full = fullNameOf(type);
    const members =
      full === undefined
        ? resolver.fitting(declarationsIn(type.inner, name), space)
        : this.named(`${full}.${name}`, space);
    return (
      (skipsOwn ? undefined : this.best(type.path, members)) ??
      resolver.once(`inherited ${type.id} ${name} ${space}`, () => {
        const parts = full === undefined ? [type] : this.named(full, "type");
        const bases = parts
          .flatMap((part) => resolver.hierarchy.basesOf(part))
          .map((base) => resolver.meaningOf(base.type));
        const found = bases.map((base) => (base.is === "declared" ? resolver.memberOf(base, name, space) : NOT_KNOWN));
        return doubting(found.find(({ is }) => is === "declared") ?? NOT_KNOWN, false);
      })
    );
  }

  /** A member that its receiver lacks may be a function that extends it. */
  member(receiver: Meaning, { name, space, scope }: MemberExpression): Meaning | undefined {
    if (space !== "function" || this.commonNames.has(name) || receiver.is === "declared") return undefined;
    if (this.resolver.memberOf(receiver, name, space).is === "declared") return undefined;
    const extenders = this.extendersNamed(name);
    const isRival = ({ kind, id }: Declaration): boolean =>
      kind === "method" && !extenders.some((each) => each.id === id);
    if (receiver.is === "unknown" && this.resolver.reader.candidates(name).some(isRival)) return undefined;
    // One that is itself a member extends a type only within its own.
    const isVisible = ({ kind, flags, path }: Declaration): boolean =>
      kind === "function" || flags.has("static") || path === scope.path;
    return declared(
      extenders.filter((each) => isVisible(each) && this.isSeen(each, scope.path)),
      false,
    );
  }

  useKind(target: Declaration, { kind, expression, from }: Site): Site["kind"] {
    // Most of these languages list a base class and interfaces alike.
    if (kind === "extends" && target.kind === "interface" && from?.kind !== "interface") return "implements";
    const isCalled = CALLABLE_KINDS.has(target.kind) || target.flags.has("accessor");
    return kind === "references" && isCalled && expression.flags.has("mayCall") ? "calls" : kind;
  }

  /** A prototype stands for its function's body, if there is just one. */
  aliased(declaration: Declaration): Declaration | undefined {
    const namesakes = declaration.flags.has("prototype") ? this.named(fullNameOf(declaration) ?? "", "function") : [];
    const [body, ...others] = namesakes.filter(
      (each) => !each.flags.has("prototype") && this.isSeen(each, declaration.path),
    );
    return others.length === 0 ? body : undefined;
  }

  /** A function's body is linked to its prototype as an override is, so that either leads to the other. */
  furtherEdges({ declarations }: ParsedFile): EdgeFact[] {
    return declarations.flatMap((body) => {
      const isBody = CALLABLE_KINDS.has(body.kind) && !body.flags.has("prototype") && !body.flags.has("internal");
      const namesakes = isBody ? this.named(fullNameOf(body) ?? "", "function") : [];
      return nearestTo(
        body.path,
        namesakes.filter(({ flags }) => flags.has("prototype")),
      ).map(
        ({ id }): EdgeFact => ({ kind: "overrides", from: body.id, to: id, line: body.line, resolution: "inferred" }),
      );
    });
  }

  protected isSeen(declaration: Declaration, from: string): boolean {
    const { path, flags } = declaration;
    const isHidden = flags.has("internal") || (this.resolver.isTest(path) && !this.resolver.isTest(from));
    return path === from || !(isHidden || this.customs.isInternal?.(declaration));
  }

  protected named(full: string, space: Space): Declaration[] {
    const name = full.slice(full.lastIndexOf(".") + 1);
    this.resolver.reader.noteWritten(symbolKey(full));
    const all = this.resolver.reader.filesProviding(symbolKey(full)).flatMap((file) => knownAs(file, full));
    return this.resolver.fitting(
      all.filter((each) => each.name === name),
      space,
    );
  }

  /** A body comes before a prototype, and of a type's parts the one in the file that is named for it. */
  private best(from: string, namesakes: readonly Declaration[]): Meaning | undefined {
    const bodies = namesakes.filter(({ flags }) => !flags.has("prototype"));
    const types = namesakes.filter(isType);
    if (types.length === 0) return declared(nearestTo(from, bodies.length > 0 ? bodies : namesakes));
    const plain = (text: string): string => text.replace(/^.*\/|\.\w+$|_/g, "").toLowerCase();
    const homely = types.filter(({ path, name }) => plain(path) === plain(name));
    const [first] = nearestTo(from, types.some(({ path }) => path === from) || homely.length === 0 ? types : homely);
    return doubting(declared([first as Declaration]) as Meaning, types.length === 1);
  }

  protected extendersNamed(name: string): Declaration[] {
    return this.resolver.reader
      .filesProviding(extenderKey(name))
      .flatMap(({ declarations }) => declarations.filter((each) => each.name === name && each.flags.has("extension")));
  }

  private globalImports(): readonly string[] {
    this.everywhere ??= this.resolver.reader
      .filesProviding(GLOBAL_IMPORTS)
      .flatMap(({ imports }) => imports.flatMap(({ flags, path }) => (flags.has("global") ? [path] : [])));
    return this.everywhere;
  }
}
