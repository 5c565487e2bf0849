import { existsSync } from "node:fs";
import { join } from "node:path";
import { packageNamed } from "../../model/dependencies.js";
import type { ImportAnswer } from "../../model/facts.js";
import { isWithin } from "../../model/paths.js";
import {
  type Binding,
  type Declaration,
  type Import,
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
import {
  declared,
  doubting,
  type Meaning,
  moduleAt,
  NOT_KNOWN,
  onlyDeclarationOf,
  outsideAt,
  PROBABLY_OUTSIDE,
  wordSet,
} from "../parsed/meaning.js";
import type { NameRules } from "../parsed/name-rules.js";
import type { Resolver } from "../parsed/resolver.js";
import { memberOfType, TRAIT_METHODS } from "./members.js";
import { ModuleTree } from "./module-tree.js";
import { type CargoPackage, librariesSeenBy, packageAround } from "./packages.js";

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
    private readonly packages: readonly CargoPackage[],
    crateRoots: ReadonlySet<string>,
  ) {
    this.tree = new ModuleTree(resolver.reader, crateRoots);
  }

  fits(space: Space, declaration: Declaration | "local"): boolean {
    if (declaration === "local") return space === "value" || space === "function";
    const { kind, flags } = declaration;
    if (space === "macro") return (kind === "macro" && !flags.has("dormant")) || flags.has("macro");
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

  handsOn({ flags, scope }: Import): boolean {
    return flags.has("public") || (flags.has("module") && scope.declaration?.signature.startsWith("pub ") === true);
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

  /** A glob brings in what a module keeps private only from a module around its own. */
  starImported({ scope }: Import, source: Meaning, name: string, space: Space): Meaning {
    const body = this.bodyOf(source);
    const isPublic = (binding: Binding): boolean =>
      binding.is === "declaration" ? /^(pub\b|\w+!)/.test(binding.signature) : binding.flags.has("public");
    const isVisible = !body || (body.bindings.get(name) ?? body.wildcards).some(isPublic) || space === "macro";
    return isVisible || this.tree.ancestry(scope).modules.includes(body)
      ? this.resolver.memberOf(source, name, space)
      : NOT_KNOWN;
  }

  member(receiver: Meaning, member: MemberExpression): Meaning | undefined {
    return memberOfType(receiver, member, this.resolver);
  }

  /** Only a trait is derived, and only a procedural macro is an attribute. */
  mayBeGuessed({ kind }: Declaration, site: Site): boolean {
    return site.kind === "implements"
      ? kind === "trait"
      : !site.expression.flags.has("attribute") || kind === "function";
  }

  /** An `impl` anywhere in the crate, or in a library that it uses, can change what a method call means. */
  dependOnContext(file: ParsedFile): void {
    this.tree.dependOnNeighbours(file);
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
    return STANDARD_CRATES.has(name) || own?.dependencies.some((each) => each.name === name)
      ? outsideAt(packageNamed(name))
      : undefined;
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
    const seen = near.length > 0 || !isAnywhere ? near : macros.filter(isUsed);
    const awake = seen.filter(({ flags }) => !flags.has("dormant"));
    return declared(awake, false) ?? declared(seen, false);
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
