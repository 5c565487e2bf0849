import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { memoized } from "../../model/collections.js";
import { nameIn, packageNamed } from "../../model/dependencies.js";
import { type EdgeFact, type ImportAnswer, listsMembersKey, passesOnKey } from "../../model/facts.js";
import { childOf, folderOf, isWithin, nameOf } from "../../model/paths.js";
import {
  type Declaration,
  declarationsIn,
  type Expression,
  type Import,
  isNamed,
  type MemberExpression,
  type NameExpression,
  type ParsedFile,
  type Scope,
  type Site,
  type Space,
  scopesAround,
} from "../../syntax/parsed-file.js";
import {
  declared,
  doubting,
  type Meaning,
  moduleAt,
  NOT_KNOWN,
  OUTSIDE,
  onlyDeclarationOf,
  outsideAt,
  PROBABLY_OUTSIDE,
  wordSet,
} from "../parsed/meaning.js";
import type { Foreseen, NameRules } from "../parsed/name-rules.js";
import { Resolver } from "../parsed/resolver.js";
import { Django } from "./django.js";
import { topOfDottedName } from "./dotted-names.js";
import { reachOf } from "./engines.js";
import type { Environment } from "./environments.js";
import { fixtureUses } from "./fixtures.js";
import { Foresight } from "./foresight.js";
import { importFactsOf } from "./import-facts.js";
import { keywordMeaning } from "./keywords.js";
import { type Loaded, Loads } from "./loads.js";
import { Modules, moduleOf } from "./modules.js";
import { resolutionOrder } from "./resolution-order.js";
import { isStandard } from "./standard-values.js";
import { Values } from "./values.js";

const COMMON_NAMES = wordSet(`
  add append cancel clear close commit connect copy count decode difference discard done encode endswith error execute
  exists extend fileno find flush format get getvalue group groups index info insert isatty items join json keys load
  lower match mkdir name next open pop popitem post put read readable readline readlines recv release remove replace
  resolve result reverse run search seek seekable send set setdefault sort split start startswith stop strip sub tell
  truncate update upper values wait warning writable write writelines debug exception log acquire reset parse dump
  dumps loads delete filter all first save fetch submit title detach`);

const MAX_FACTORY_DEPTH = 8;

/** What is the same for all of a repository's files. */
interface Setting {
  readonly root: string;
  readonly engine: string;
  readonly environmentOf: ReadonlyMap<string, Environment>;
}

export class PythonNames implements NameRules {
  readonly commonNames = COMMON_NAMES;
  readonly memberWithAllNames = "__dict__";
  private readonly modules: Modules;
  private readonly loads: Loads;
  private readonly django: Django;
  private readonly values: Values;
  private foresight: Foresight | undefined;
  private trusting: Resolver | undefined;

  constructor(
    private readonly resolver: Resolver,
    private readonly setting: Setting,
    readonly trustsTypes = false,
  ) {
    this.modules = new Modules(resolver.reader, (path) => setting.environmentOf.get(path)?.roots ?? []);
    this.loads = new Loads(resolver, this.modules);
    this.django = new Django(resolver, this.modules);
    this.values = new Values(resolver, (each) => this.loads.moduleFrom(each) ?? this.django.heldBy(each));
  }

  imported({ path, member, flags, scope }: Import, space: Space): Meaning {
    const module = this.modules.named(path, scope.path);
    if (module === undefined) {
      const source = packageNamed(flags.has("bindsRoot") ? path.replace(/\..*/, "") : path, ".");
      return outsideAt(member === undefined ? source : nameIn(source, member));
    }
    if (flags.has("bindsRoot"))
      return moduleAt(
        module
          .split("/")
          .slice(0, module.split("/").length - path.split(".").length + 1)
          .join("/"),
      );
    if (member === undefined) return moduleAt(module);
    // In `__init__.py`, `from . import x` can only mean the submodule.
    const isOwn = this.modules.filesOf(module).some((file) => file.path === scope.path);
    return isOwn && this.modules.exists(childOf(module, member))
      ? moduleAt(childOf(module, member))
      : this.inModule(module, member, space);
  }

  importAnswers({ path, member, scope }: Import): ImportAnswer[] {
    const module = this.modules.named(path, scope.path);
    if (module === undefined) return [{ outcome: "external" }];
    const submodule = member === undefined ? [] : this.modules.filesOf(childOf(module, member)).slice(0, 1);
    const files = [...this.modules.filesOf(module).slice(0, 1), ...submodule];
    if (files.length > 0) return files.map((file) => ({ outcome: "file", target: file.path }));
    if (!path.startsWith(".")) return [{ outcome: "unknown" }];
    const wanted = this.modules.exists(module) && member !== undefined ? childOf(module, member) : module;
    return [{ outcome: this.isOnDisk(wanted) ? "external" : "missing" }];
  }

  isReexport({ scope, member, alias }: Import): boolean {
    return (
      scope.kind === "file" && member !== undefined && (alias === member || /^__init__\./.test(nameOf(scope.path)))
    );
  }

  /** Any import can be imported again, but one that its file has no use for is there to be. */
  handsOn(entry: Import, isUsed: boolean): boolean {
    return this.isReexport(entry) || (entry.scope.kind === "file" && !isUsed && !entry.flags.has("bindsRoot"));
  }

  /** A class's body is no enclosing scope for the functions in it. */
  sees(scope: Scope): boolean {
    return scope.kind !== "type";
  }

  /** In a class's body a name is the class's own only once it is assigned, and never one that is set on `self`. */
  name(expression: NameExpression): Meaning | undefined {
    const { scope, name } = expression;
    if (expression.flags.has("inText")) return topOfDottedName(expression, this.modules);
    if (name === "cls") return this.ownClass(scope);
    if (scope.kind !== "type" || !scope.parent) return undefined;
    const own = declarationsIn(scope, name);
    if (own.length === 0) return undefined;
    const earlier = own.filter(({ flags, end }) => !flags.has("onSelf") && end <= expression.offset);
    return (
      declared(earlier) ??
      this.resolver.meaningOf({
        ...expression,
        scope: scopesAround(scope).find(({ kind }) => kind !== "type") ?? scope,
      })
    );
  }

  global({ scope }: NameExpression): Meaning {
    for (let at: Scope | undefined = scope; at; at = at.parent) if (at.wildcards.length > 0) return PROBABLY_OUTSIDE;
    return OUTSIDE;
  }

  inModule(module: string, name: string, space: Space): Meaning {
    for (const file of this.modules.filesOf(module)) {
      const found = this.resolver.boundIn(file.scope, name, space);
      if (found && found.is !== "unknown") return found.is === "local" ? NOT_KNOWN : found;
    }
    return this.modules.exists(childOf(module, name)) ? moduleAt(childOf(module, name)) : NOT_KNOWN;
  }

  starImported(_: Import, source: Meaning, name: string, space: Space): Meaning {
    if (source.is !== "module") return NOT_KNOWN;
    for (const file of this.modules.filesOf(source.key)) {
      const { exportList } = importFactsOf(file);
      if (exportList?.names.has(name)) return this.inModule(source.key, name, space);
      const found = exportList?.isComplete ? undefined : this.resolver.boundIn(file.scope, name, space);
      if (found) return name.startsWith("_") ? NOT_KNOWN : doubting(found, !exportList);
    }
    return NOT_KNOWN;
  }

  inherited(type: Declaration, name: string, space: Space, skipsOwn: boolean): Meaning {
    let sure = true;
    for (const each of resolutionOrder(type, this.resolver)) {
      if (skipsOwn && each === type) continue;
      if (typeof each === "string") sure = false;
      const found = typeof each === "string" ? undefined : each.inner && this.resolver.boundIn(each.inner, name, space);
      if (found) return doubting(found, sure);
    }
    return sure ? NOT_KNOWN : PROBABLY_OUTSIDE;
  }

  /** `Cart().total()` needs no engine. Nor does `make().total()` if `make` only constructs, which ty would not infer. */
  member(owner: Meaning, expression: MemberExpression): Meaning | undefined {
    const { receiver, name, space, flags } = expression;
    if (flags.has("keyword")) return this.django.lookupOf(expression) ?? keywordMeaning(expression, this.resolver);
    if (flags.has("inText")) {
      const found = this.resolver.memberOf(owner, name, space);
      const isLabel = found.is === "unknown" && receiver.is === "name";
      return doubting((isLabel && this.django.modelLabelled(receiver.name, name)) || found, false);
    }
    const type = this.constructedBy(receiver, 0);
    return type ? this.inherited(type, name, space, false) : this.django.member(owner, name);
  }

  heldBy(expression: Expression): Meaning | undefined {
    return this.values.heldBy(expression);
  }

  foresee(site: Site): Foreseen | undefined {
    const { expression } = site;
    if (expression.is !== "member") return undefined;
    const { resolver } = this;
    if (isStandard(expression.receiver, resolver)) return "outside";
    this.foresight ??= this.foresightIn(expression.scope.path);
    const found = this.foresight.candidatesFor(expression);
    if (!found) return undefined;
    if (found.length === 0) return "nothing new";
    const only = onlyDeclarationOf(resolver.meaningOf(expression));
    // A call of a field also leads to the function that it holds.
    if (!only || (site.kind === "calls" && only.kind !== "method")) return undefined;
    return found.every((each) => each === only) && this.proves(site, only) ? "nothing new" : undefined;
  }

  /**
   * An engine gives up on `self.cart.total()` if the class around has a base that is not installed.
   * It goes by constructors and annotations elsewhere, so these count here too.
   */
  proves({ expression }: Site, target: Declaration): boolean {
    const { reader, isTest } = this.resolver;
    this.trusting ??= new Resolver(reader, (each) => new PythonNames(each, this.setting, true), isTest);
    const meaning = this.trusting.meaningOf(expression);
    return meaning.sure && onlyDeclarationOf(meaning)?.id === target.id;
  }

  /** In a mixin, `super()` leads to whatever class is listed after it. And no engine follows `sys.path`. */
  distrusts({ expression }: Site, answer: readonly Declaration[]): boolean {
    for (const module of this.modules.hidden)
      if (answer.some(({ path }) => isWithin(module, moduleOf(path)))) return true;
    const isSuper = expression.is === "member" && expression.receiver.is === "super" && expression.name !== "__init__";
    return isSuper && answer.length === 0 && this.resolver.meaningOf(expression).is === "unknown";
  }

  mayBeOurs({ expression }: Site): boolean {
    return expression.is === "member" && this.django.isRelation(expression.receiver);
  }

  furtherEdges(file: ParsedFile): EdgeFact[] {
    return [...fixtureUses(file, this.resolver.reader), ...this.loads.edgesOf(file)];
  }

  loadedBlindly(file: ParsedFile): Loaded[] {
    return this.loads.in(file).filter(({ isBlind }) => isBlind);
  }

  /** `Box[int](…)` calls the class, and `table[key](…)` does not call the table. */
  useKind({ kind }: Declaration, site: Site): Site["kind"] {
    return site.expression.flags.has("indexed") && kind !== "class" ? "references" : site.kind;
  }

  /** A stub stands for its source, and a name that a module assigns once for the function or class that it holds. */
  aliased(declaration: Declaration): Declaration | undefined {
    const { path, id, kind, places, value } = declaration;
    if (/\.pyi$/i.test(path)) {
      const source = this.resolver.reader.file(path.slice(0, -1));
      return source?.declarations.find((each) => each.id === source.path + id.slice(path.length));
    }
    if (kind !== "variable" || places.length > 1 || !value || !isNamed(value)) return undefined;
    const meaning = this.resolver.meaningOf(value);
    const target = meaning.sure ? onlyDeclarationOf(meaning) : undefined;
    return target?.kind === "function" || target?.kind === "class" ? target : undefined;
  }

  /** A module also has the names that it imports with `*`. */
  takeWhole(module: string | ParsedFile): ParsedFile[] {
    const own = typeof module === "string" ? this.modules.filesOf(module) : [module];
    for (const { path } of own) this.resolver.reader.dependOn(listsMembersKey(path), false);
    const files = new Map(own.map((file) => [file.path, file]));
    for (const { path, scope } of files.values()) {
      const sources = scope.wildcards.flatMap((entry) => this.modules.named(entry.path, path) ?? []);
      for (const file of sources.flatMap((source) => this.modules.filesOf(source))) files.set(file.path, file);
    }
    return [...files.values()];
  }

  /** What a package's `__init__.py` imports can change what its submodules' names mean to an engine. */
  dependOnContext({ imports }: ParsedFile): void {
    for (const entry of imports) {
      const module = this.modules.named(entry.path, entry.scope.path);
      for (const { path } of module === undefined ? [] : this.modules.filesOf(module)) {
        this.resolver.reader.has(path);
        if (entry.flags.has("wildcard")) this.resolver.reader.dependOn(passesOnKey(path), false);
      }
      if (!entry.flags.has("bindsRoot") || module === undefined) continue;
      for (let [at, left] = [module, entry.path.split(".").length - 1]; left > 0; left--) {
        at = folderOf(at);
        this.modules.filesOf(at);
      }
    }
  }

  private foresightIn(own: string): Foresight {
    const { resolver, modules, setting } = this;
    const { infers, finds } = reachOf(setting.engine, setting.environmentOf.get(own));
    return new Foresight(resolver, {
      infers,
      finds: memoized((top: string) => finds(top) || modules.mayBeOurs(top) || modules.mayBeOurs(`${top}-stubs`)),
      isStubbed: (path) => /\.pyi$/i.test(path) || (path !== own && modules.filesOf(moduleOf(path)).length > 1),
    });
  }

  /** `cls` is the class where it is a method's parameter, and nothing else is assigned to it. */
  private ownClass(scope: Scope): Meaning | undefined {
    const binder = scopesAround(scope).find(({ bindings }) => bindings.has("cls"));
    const [only, ...others] = binder?.bindings.get("cls") ?? [];
    const isReceiver =
      only?.flags.has("argument") && others.length === 0 && binder?.bindings.keys().next().value === "cls";
    return isReceiver && binder.parent?.kind === "type" ? this.resolver.typeAround(binder) : undefined;
  }

  private constructedBy(value: Expression | undefined, depth: number): Declaration | undefined {
    if (!value || depth > MAX_FACTORY_DEPTH) return undefined;
    const meaning = this.resolver.meaningOf(value.is === "call" ? value.inner : value);
    if (value.is !== "call") {
      const holds = meaning.is === "local" && !meaning.holds.type ? meaning.holds : undefined;
      return holds?.value?.is === "call" ? this.constructedBy(holds.value, depth + 1) : undefined;
    }
    const callee = meaning.sure ? onlyDeclarationOf(meaning) : undefined;
    if (callee?.kind === "class") {
      const hasOwnMaker = this.inherited(callee, "__new__", "value", false).is === "declared";
      return hasOwnMaker ? undefined : callee;
    }
    const isPlain =
      (callee?.kind === "function" || callee?.kind === "method") &&
      !callee.flags.has("assumed") &&
      !callee.flags.has("property");
    return isPlain ? this.constructedBy(callee.value, depth + 1) : undefined;
  }

  /** A module may be compiled, or generated and ignored. */
  private isOnDisk(module: string): boolean {
    const folder = join(this.setting.root, folderOf(module));
    return (
      existsSync(folder) &&
      readdirSync(folder, { withFileTypes: true }).some(({ name }) => name.split(".")[0] === nameOf(module))
    );
  }
}
