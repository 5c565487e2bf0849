// The rules for a file that clangd has read: where its answers lead, and what they add to the graph.
import { getOrCreate } from "../../model/collections.js";
import type { EdgeFact, ImportAnswer } from "../../model/facts.js";
import type { Parse } from "../../syntax/parse.js";
import { type Declaration, type Import, type ParsedFile, TYPE_KINDS } from "../../syntax/parsed-file.js";
import { indexedBy } from "../parsed/declaration-index.js";
import { distinctBy } from "../parsed/meaning.js";
import type { CompiledTarget, FurtherFacts } from "../parsed/name-rules.js";
import type { Resolver } from "../parsed/resolver.js";
import { declarationAt } from "../parsed/site-targets.js";
import { dotted, fullNameOf, symbolKey, tailKey } from "../syntax-only/full-names.js";
import { type Customs, SyntaxOnlyNames } from "../syntax-only/names.js";
import type { ClangdReading, Entity, VirtualMethod } from "./clangd/answers.js";
import { type IncludePaths, tailOf } from "./include-paths.js";
import { Inheritance } from "./inheritance.js";
import { linkablesIn, shapeAt } from "./linkage.js";
import { Linker } from "./linker.js";
import { madeDeclaration, madeSymbol } from "./made-symbols.js";
import { pastedNamesIn } from "./pasted-names.js";

const called = indexedBy(({ name }) => [name.replace(/\s/g, "")]);
const isFunction = ({ kind }: Declaration): boolean => /^(function|method|constructor)$/.test(kind);
const exactly = (declaration: Declaration): CompiledTarget => ({ declarations: [declaration], isGuess: false });

export class CompiledNames extends SyntaxOnlyNames {
  private readonly linker: Linker = new Linker(this.resolver, (entry) => this.filesOf(entry));
  private readonly inheritance: Inheritance = new Inheritance(this.resolver);
  private readonly targets = new Map<string, CompiledTarget>();
  private path = "";

  constructor(
    resolver: Resolver,
    customs: Customs,
    private readonly includePaths: IncludePaths,
  ) {
    super(resolver, customs);
  }

  /** Only includes pass a change on. Otherwise each edit would reach the callers of the callers of a file. */
  dependOnContext({ path, imports }: ParsedFile): void {
    this.path = path;
    for (const entry of imports) if (entry.flags.has("file")) this.filesOf(entry);
    this.resolver.reader.readOnlySurfacesFromNowOn();
  }

  override importAnswers(entry: Import): ImportAnswer[] {
    if (!entry.flags.has("file")) return super.importAnswers(entry);
    const files = this.filesOf(entry).filter((path) => this.resolver.reader.has(path));
    return files.length > 0 ? files.map((target) => ({ outcome: "file", target })) : [{ outcome: "unknown" }];
  }

  /** `compiledTarget` has chosen between a prototype and its body, and `furtherFacts` links them. */
  override aliased(): undefined {
    return undefined;
  }

  override furtherEdges(): EdgeFact[] {
    return [];
  }

  compiledTarget(entity: Entity): CompiledTarget {
    const target = this.targetOf(entity);
    const { namedAloneOn: line } = entity;
    const mayBeHidden = line !== undefined && this.inheritance.hasForeignBaseAt(this.path, line + 1);
    return mayBeHidden ? { ...target, isGuess: true } : target;
  }

  private targetOf(entity: Entity): CompiledTarget {
    const { path, line, character, name, isShaky } = entity;
    return getOrCreate(this.targets, `${path} ${line} ${character} ${name} ${isShaky}`, () => {
      const written = this.writtenAt(entity);
      if (!written) return this.unwritten(entity);
      const meant = entity.isDefined ? written : this.definitionOf(written, line + 1);
      // A header may define it once for each platform, and only one branch is compiled.
      const rivals = isFunction(written) && !isShaky ? [] : this.rivalsOf(written, meant);
      // Without a database, the defines that choose among a macro's variants are not known.
      const isGuessed = written.kind === "macro" && !this.includePaths.settings.hasDatabase && rivals.length > 0;
      if (isGuessed) return { declarations: [meant, ...rivals], isGuess: true };
      return isFunction(written)
        ? { declarations: [meant], isGuess: rivals.length > 0 }
        : { ...exactly(meant), variants: rivals };
    });
  }

  furtherFacts({ file, account }: Parse, { members, virtualMethods }: ClangdReading): FurtherFacts {
    // A class that a macro makes, as each `TEST` does, has no symbol, and so its members get none.
    const hasOwner = ({ owners }: Entity): boolean => owners.every((name) => called(file, name).length > 0);
    const made = distinctBy(
      members
        .filter((each) => hasOwner(each) && !this.writtenAt(each))
        .map((each) => madeSymbol(each, file, account.text)),
      "id",
    ).filter(({ id }) => !file.declarations.some((each) => each.id === id));
    const link = (from: string, to: string, line: number, isGuess = false): EdgeFact[] =>
      from === to ? [] : [{ kind: "overrides", from, to, line, resolution: isGuess ? "inferred" : "exact" }];
    const edges = [
      ...this.linker
        .pairsIn(file)
        .flatMap(({ definition, prototype }) =>
          link(definition.declaration.id, prototype.declaration.id, definition.line),
        ),
      ...made.flatMap(({ id, name, line, qualifiedName }) =>
        this.linker
          .named(name)
          .filter((each) => !each.isDefinition && each.declaration.qualifiedName === qualifiedName)
          .filter((each) => this.linker.includes(file.path, each.declaration.path))
          .flatMap(({ declaration }) => link(id, declaration.id, line)),
      ),
      ...virtualMethods.flatMap((method) => {
        const own = declarationAt(method.place, undefined, this.resolver);
        if (!own) return [];
        const { declarations, isGuess } = this.overriddenBy(own, method);
        return declarations.flatMap(({ id }) => link(own.id, id, method.place.line + 1, isGuess));
      }),
    ];
    const distinct = new Map(edges.map((edge) => [`${edge.from} ${edge.to}`, edge]));
    return { symbols: made, edges: [...distinct.values()], dynamicUses: pastedNamesIn(file, account.text) };
  }

  private filesOf({ path: specifier, scope, flags }: Import): string[] {
    this.resolver.reader.dependOn(tailKey(tailOf(specifier)), true);
    return this.includePaths.filesOf(scope.path, { specifier, isAngled: flags.has("angled") });
  }

  /** A function that a macro makes stands at that macro's name, so the place alone is not enough. */
  private writtenAt({ path, line, character, name }: Entity): Declaration | undefined {
    const file = path === undefined ? undefined : this.resolver.reader.file(path);
    const namesakes = called(file, name.replace(/\s/g, ""));
    const onLine = namesakes.filter(({ places }) => places.some((place) => place.line === line + 1));
    return onLine.find(({ places }) => places.some(({ column }) => column === character)) ?? onLine[0];
  }

  /** A prototype stands for its body if there is just one, and that is no fake of a test. */
  private definitionOf(written: Declaration, line: number): Declaration {
    const { isTest, reader } = this.resolver;
    const prototype = linkablesIn(reader.fileAround(written.scope)).find(
      (each) => each.declaration === written && each.line === line,
    );
    const [only, ...others] = prototype ? this.linker.definitionsOf(prototype) : [];
    const isFake = only && isTest(only.declaration.path) && !isTest(written.path);
    return only && others.length === 0 && !isFake ? only.declaration : written;
  }

  /** For what has no symbol where clangd found it: `class Cart;`, a friend, or a function that a macro makes. */
  private unwritten(entity: Entity): CompiledTarget {
    const { path, name, namespaces, owners, sort, isDefined } = entity;
    const fullName = dotted(...namespaces, ...owners, name);
    if (sort === "macro") return { declarations: [], isGuess: false };
    if (sort === "type") {
      const types = this.declaring(fullName).filter(({ kind }) => TYPE_KINDS.has(kind));
      return { declarations: isDefined ? [] : types, isGuess: isDefined ? types.length > 0 : types.length > 1 };
    }
    const linked = isDefined ? [] : this.linker.named(name).filter((each) => each.fullName === fullName);
    const bodies = distinctBy(
      linked.filter(({ isDefinition }) => isDefinition).map(({ declaration }) => declaration),
      "id",
    );
    // The body of a friend sees its class. That of a function which C declares by its first call does not see that.
    const [seeing, ...more] = bodies.filter((each) => path !== undefined && this.linker.includes(each.path, path));
    if (seeing && more.length === 0) return exactly(seeing);
    if (bodies.length > 0 || path === undefined) return { declarations: bodies, isGuess: bodies.length > 0 };
    // A field that a macro declares stands in that macro's body, which may be in another file than its struct.
    const home = owners.length > 0 ? this.ownerOf(entity)?.path : isDefined && sort === "function" ? path : undefined;
    const file = home !== undefined && /^\w+$/.test(name) ? this.resolver.reader.file(home) : undefined;
    return file ? exactly(madeDeclaration({ ...entity, path: home }, file)) : { declarations: [], isGuess: true };
  }

  private ownerOf({ namespaces, owners }: Entity): Declaration | undefined {
    const [only, ...others] = this.declaring(dotted(...namespaces, ...owners)).filter(
      ({ inner, path }) => inner && this.linker.includes(this.path, path),
    );
    return others.length === 0 ? only : undefined;
  }

  private declaring(fullName: string): Declaration[] {
    const name = fullName.slice(fullName.lastIndexOf(".") + 1);
    return this.resolver.reader
      .filesProviding(symbolKey(fullName))
      .flatMap((file) => called(file, name).filter((each) => fullNameOf(each) === fullName));
  }

  /** Its namesakes in the files that this one may include. */
  private rivalsOf(written: Declaration, meant: Declaration): Declaration[] {
    const fullName = written.kind === "field" ? undefined : fullNameOf(written);
    const isAnother = (each: Declaration): boolean =>
      isFunction(each)
        ? each.places.some(({ line }) => this.definitionOf(each, line).id !== meant.id)
        : !each.flags.has("prototype");
    return this.resolver.reader
      .candidates(written.name)
      .filter((each) => each.id !== written.id && each.id !== meant.id && each.kind === written.kind)
      .filter((each) => fullName !== undefined && fullNameOf(each) === fullName && !isSpecialized(each, written))
      .filter((each) => this.linker.includes(this.path, each.path) && isAnother(each));
  }

  private overriddenBy(method: Declaration, { place, overridden }: VirtualMethod): CompiledTarget {
    const { resolver } = this;
    const shape = shapeAt(resolver.reader.fileAround(method.scope), place.line + 1, place.character);
    if (shape && overridden.length === 0) return this.inheritance.overriddenBy(method, shape);
    return {
      declarations: overridden.flatMap((each) => declarationAt(each, undefined, resolver) ?? []),
      isGuess: false,
    };
  }
}

/** `Box<int>` beside `Box<T>` is another type, and no variant. */
const isSpecialized = (...pair: Declaration[]): boolean =>
  pair.some(({ signature, name }) => signature.includes(`${name}<`));
