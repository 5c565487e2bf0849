import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ImportAnswer } from "../../model/facts.js";
import { isWithin } from "../../model/paths.js";
import {
  type Declaration,
  type Import,
  isNamed,
  type MemberExpression,
  type NameExpression,
  NO_FLAGS,
  type ParsedFile,
  type Scope,
  type Site,
  type Space,
  scopesAround,
  TYPE_KINDS,
} from "../../syntax/parsed-file.js";
import type { NameRules } from "../parsed/dialect.js";
import {
  allOf,
  declared,
  doubting,
  type Meaning,
  moduleAt,
  NOT_KNOWN,
  OUTSIDE,
  onlyDeclarationOf,
  PROBABLY_OUTSIDE,
  wordSet,
} from "../parsed/meaning.js";
import type { Resolver } from "../parsed/resolver.js";
import { ModuleTree } from "./module-tree.js";
import { librariesSeenBy, type Package, packageAround } from "./packages.js";

/** Methods of standard traits that take their receiver by value, and so can win over a type's own. */
const TRAIT_METHODS = wordSet(`
  all any chain clone cloned cmp collect count enumerate eq filter find flatten fold for_each into into_iter last map max
  min partition position product rev skip sum take to_owned to_string try_into zip`);
const COMMON_NAMES = wordSet(`${[...TRAIT_METHODS].join(" ")}
  add and_then append arg args as_bytes as_mut as_ref as_slice as_str body borrow bytes call chars clear contains
  contains_key deref display entry env err expect extend finish first flush fmt get get_mut hash header headers id insert
  into_inner is_empty is_none is_some iter iter_mut join json keys kind layer len lines lock map_err message method name
  next ok or parse path peek poll pop push push_str read recv remove replace retain send set source span split
  starts_with status text trim unwrap uri value values write write_all write_str`);
/** The engine leads these on to the project's `from`, `try_from`, `from_str` and `fmt`. */
const FORWARDING = wordSet("into try_into parse to_string");
const STANDARD_CRATES = wordSet("std core alloc proc_macro test");
const VALUE_KINDS = wordSet("function method variable field enum_member struct");

export class RustNames implements NameRules {
  readonly commonNames = COMMON_NAMES;
  readonly forwardingNames = FORWARDING;
  readonly trustsTypes = true;
  readonly hasOpenTypes = true;
  readonly keepsBasesApart = true;
  private readonly tree: ModuleTree;
  private readonly modules: Scope[] = [];

  constructor(
    private readonly resolver: Resolver,
    private readonly root: string,
    private readonly packages: readonly Package[],
    crateRoots: ReadonlySet<string>,
  ) {
    this.tree = new ModuleTree(resolver.reader, crateRoots);
  }

  fits(space: Space, declaration: Declaration | "local"): boolean {
    if (declaration === "local") return space === "value" || space === "function";
    const { kind, flags } = declaration;
    if (space === "macro") return kind === "macro" || flags.has("macro");
    return space === "type"
      ? TYPE_KINDS.has(kind) || kind === "namespace" || kind === "enum_member"
      : VALUE_KINDS.has(kind);
  }

  /** A module sees nothing of the one around it but its macros. */
  sees(scope: Scope, { scope: from, space }: NameExpression): boolean {
    const around = scopesAround(from);
    return (
      space === "macro" || around.indexOf(scope) <= around.findIndex(({ kind }) => kind === "module" || kind === "file")
    );
  }

  name({ name, scope, flags }: NameExpression): Meaning | undefined {
    if (name === "Self") return this.resolver.typeAround(scope);
    if (flags.has("absolute")) return this.crateNamed(name, scope) ?? this.inCrateRoot(name, scope) ?? PROBABLY_OUTSIDE;
    if (name === "self")
      return this.moduleFor(scopesAround(scope).find(({ kind }) => kind === "module" || kind === "file"));
    if (name !== "crate" && name !== "super") return undefined;
    const { modules, sure } = this.tree.ancestry(scope);
    const isInFile = name === "super" && modules[0]?.kind === "module";
    return doubting(this.moduleFor(modules.at(name === "crate" ? -1 : 1)), sure || isInFile);
  }

  global({ name, scope, space }: NameExpression): Meaning {
    if (space === "macro") return this.macroNamed(name, scope, true) ?? PROBABLY_OUTSIDE;
    return (space === "type" ? this.crateNamed(name, scope) : undefined) ?? PROBABLY_OUTSIDE;
  }

  imported(entry: Import, space: Space): Meaning {
    return this.follow(entry.path.split("::"), entry.scope, space);
  }

  importAnswers(entry: Import): ImportAnswer[] {
    const { scope, flags, path } = entry;
    if (flags.has("module") && scope.declaration) {
      const file = this.tree.fileOf(scope.declaration);
      const isSkipped = (): boolean =>
        this.tree.placesOf(scope.declaration as Declaration).some((each) => existsSync(join(this.root, each)));
      return [file ? { outcome: "file", target: file.path } : { outcome: isSkipped() ? "external" : "missing" }];
    }
    // An import leads to the file of the last module on its path.
    for (const segments = path.split("::"); segments.at(-1); segments.pop()) {
      const body = this.bodyOf(this.follow(segments, scope, "type"));
      if (body) return [{ outcome: "file", target: body.path }];
    }
    return [{ outcome: "external" }];
  }

  isReexport({ flags }: Import): boolean {
    return flags.has("public");
  }

  inModule(key: string, name: string, space: Space): Meaning {
    const scope = this.modules[Number(key)] as Scope;
    if (name === "super") return this.name({ is: "name", name, space, scope, offset: 0, flags: NO_FLAGS }) ?? NOT_KNOWN;
    const found = this.resolver.boundIn(scope, name, space);
    return found ?? (space === "macro" ? this.macroNamed(name, scope, false) : undefined) ?? NOT_KNOWN;
  }

  inNamespace(module: Declaration, name: string, space: Space): Meaning {
    return this.resolver.memberOf(this.moduleFor(this.tree.bodyOf(module)), name, space);
  }

  /** Only a type's own fields and methods are settled here. Which trait's method is meant takes type inference. */
  member(receiver: Meaning, { name, space, flags, receiver: written }: MemberExpression): Meaning | undefined {
    const isDotted = flags.has("dot");
    // The project can add a trait's methods to any type of a dependency.
    if (receiver.is === "outside")
      return receiver.sure && !receiver.by && !isDotted && !/^[a-z]/.test(name) ? OUTSIDE : PROBABLY_OUTSIDE;
    // In `Shape::Line { length }` the field is the variant's.
    const isVariant = isDotted && isNamed(written) && written.space === "type";
    const held = isVariant
      ? this.resolver.meaningOf(written)
      : receiver.is === "many" && receiver.isPointer
        ? doubting(receiver.of, false)
        : receiver;
    const named = onlyDeclarationOf(held);
    const type =
      held.is === "instance"
        ? held.of
        : named && !named.flags.has("alias") && named.kind !== "namespace"
          ? named
          : undefined;
    if (!type) return undefined;
    const isField = isDotted && (space !== "function" || flags.has("field"));
    const own = this.resolver.hierarchy
      .ownMembers(type, name, isField ? "value" : space)
      .filter(
        ({ kind, extension }) => (kind === "field" && !extension) === isField || (!isDotted && type.kind === "trait"),
      );
    const inherent = own.filter(({ extension }) => !extension?.bases.length);
    const isSettled =
      held.sure && !(isDotted && !isField && TRAIT_METHODS.has(name)) && (isDotted || type.kind !== "trait");
    // A trait's method that takes its receiver by value comes before an own one that borrows it.
    if (isDotted && inherent.length > 0 && own.length > inherent.length) return declared(own, false);
    if (isField || own.length > 0)
      return (
        (type.signature.includes("<") ? declared : allOf)(inherent, isSettled) ?? declared(own, false) ?? NOT_KNOWN
      );
    return doubting(this.resolver.hierarchy.member(type, name, space, true), false);
  }

  /** Only a trait is derived, and only a procedural macro is an attribute. */
  mayBeGuessed({ kind }: Declaration, site: Site): boolean {
    return site.kind === "implements"
      ? kind === "trait"
      : !site.expression.flags.has("attribute") || kind === "function";
  }

  /** An `impl` anywhere in the crate, or in a library that it uses, can change what a method call means. */
  wantContext(file: ParsedFile): void {
    this.tree.wantNeighbours(file);
    const own = packageAround(this.packages, file.path);
    for (const { root } of own ? librariesSeenBy(this.packages, own) : []) this.resolver.reader.has(root);
  }

  private follow(segments: readonly string[], scope: Scope, space: Space): Meaning {
    const isAbsolute = segments[0] === "";
    const [name = "", ...rest] = segments.slice(isAbsolute ? 1 : 0);
    const flags = isAbsolute ? new Set(["absolute"]) : NO_FLAGS;
    const first: NameExpression = {
      is: "name",
      name,
      space: rest.length > 0 ? "type" : space,
      scope,
      offset: 0,
      flags,
    };
    // In the 2015 edition an import starts at the crate's root.
    const isOld = packageAround(this.packages, scope.path)?.edition === "2015" && !/^(self|super|crate)$/.test(name);
    const start =
      (isOld && !isAbsolute ? this.inCrateRoot(name, scope, first.space) : undefined) ?? this.resolver.meaningOf(first);
    return rest.reduce(
      (holder, segment, at) => this.resolver.memberOf(holder, segment, at < rest.length - 1 ? "type" : space),
      start,
    );
  }

  private inCrateRoot(name: string, scope: Scope, space: Space = "type"): Meaning | undefined {
    const { modules, sure } = this.tree.ancestry(scope);
    const found = this.resolver.boundIn(modules.at(-1) as Scope, name, space);
    return found && doubting(found, sure);
  }

  private crateNamed(name: string, { path }: Scope): Meaning | undefined {
    const own = packageAround(this.packages, path);
    const library = own && librariesSeenBy(this.packages, own).find((each) => each.name === name);
    if (library) return this.moduleFor(this.resolver.reader.file(library.root)?.scope);
    return STANDARD_CRATES.has(name) || own?.dependencies.some((each) => each.name === name) ? OUTSIDE : undefined;
  }

  /** Where `macro_rules!` can be seen depends on the order of the text, so this is a guess for an engine to check. */
  private macroNamed(name: string, { path }: Scope, isAnywhere: boolean): Meaning | undefined {
    const own = packageAround(this.packages, path);
    const macros = this.resolver.reader
      .candidates(name)
      .filter(({ kind, qualifiedName }) => kind === "macro" && qualifiedName === name);
    const near = macros.filter((each) => packageAround(this.packages, each.path) === own);
    const isUsed = (each: Declaration): boolean =>
      own?.dependencies.some(({ folder }) => folder !== undefined && isWithin(folder, each.path)) ?? false;
    return declared(near, false) ?? declared(isAnywhere ? macros.filter(isUsed) : [], false);
  }

  private bodyOf(meaning: Meaning): Scope | undefined {
    if (meaning.is === "module") return this.modules[Number(meaning.key)];
    const module = onlyDeclarationOf(meaning);
    return module?.kind === "namespace" ? this.tree.bodyOf(module) : undefined;
  }

  private moduleFor(scope: Scope | undefined): Meaning {
    if (!scope) return NOT_KNOWN;
    if (!this.modules.includes(scope)) this.modules.push(scope);
    return moduleAt(String(this.modules.indexOf(scope)));
  }
}
