import { getOrCreate } from "../../model/collections.js";
import { packageNamed } from "../../model/dependencies.js";
import type { EdgeFact, ImportAnswer } from "../../model/facts.js";
import { folderOf, nameOf } from "../../model/paths.js";
import {
  type Declaration,
  declarationsIn,
  type Import,
  isNamed,
  type MemberExpression,
  type NameExpression,
  type ParsedFile,
  type Site,
  TYPE_KINDS,
} from "../../syntax/parsed-file.js";
import type { Siblings } from "../packages/siblings.js";
import {
  allOf,
  declarationsOf,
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
import type { NameRules } from "../parsed/name-rules.js";
import { folderKey } from "../parsed/parsed-files.js";
import type { Resolver } from "../parsed/resolver.js";
import { foldersNamed, type GoModule, moduleAround } from "./modules.js";
import { likelyNamesOf } from "./package-names.js";
import { type FolderIndex, isTest, type Package, Packages } from "./packages.js";
import { satisfactionEdges } from "./satisfaction.js";

const COMMON_NAMES = wordSet(`
  Add Addr After Before Bytes Close Context Cookie Copy Decode Del Delete Do Done Encode Equal Err Error Errorf Exec
  Execute Fatal Fatalf Field Flush Format Get Has Header Int Interface IsDir IsZero Kind Len Less Load Lock Log Logf
  Lookup Match Name New Next Open Parse Print Printf Println Put Query Read Reset Run Scan Seek Serve ServeHTTP Set
  Shutdown Size Start Stat Stop Store String Swap Type Unlock Unwrap Value Values Wait Write WriteHeader WriteString`);

/** Ends the key of a package for the tests in its own folder. The key is otherwise that folder. */
const WITH_TESTS = "\0";

export class GoNames implements NameRules {
  readonly commonNames = COMMON_NAMES;
  readonly trustsTypes = true;
  private readonly packages: Packages;
  private readonly imports = new Map<Import, Meaning>();
  private readonly answers = new Map<Import, ImportAnswer[]>();

  constructor(
    private readonly resolver: Resolver,
    private readonly modules: readonly GoModule[],
    indexes: Map<string, FolderIndex>,
    private readonly siblings: Siblings,
  ) {
    this.packages = new Packages(resolver, indexes);
  }

  imported(entry: Import): Meaning {
    return getOrCreate(this.imports, entry, () => this.findImported(entry));
  }

  private findImported({ path, scope }: Import): Meaning {
    const packageIn = (folder: string): Meaning =>
      moduleAt(isTest(scope.path) && folderOf(scope.path) === folder ? folder + WITH_TESTS : folder);
    const has = (folder: string): boolean => this.resolver.reader.pathsProviding(folderKey(folder)).length > 0;
    const found = foldersNamed(this.modules, path, scope.path).find(has);
    if (found !== undefined) return packageIn(found);
    if (moduleAround(this.modules, scope.path) || !/^[^/]*\./.test(path)) return outsideAt(packageNamed(path));
    // Without a go.mod, only the end of the path can say that it names a folder here.
    const guess = path
      .split("/")
      .map((_, at, segments) => segments.slice(at).join("/"))
      .find(has);
    return guess === undefined ? outsideAt(packageNamed(path)) : doubting(packageIn(guess), false);
  }

  importAnswers(entry: Import): ImportAnswer[] {
    return getOrCreate(this.answers, entry, () => {
      const meaning = this.imported(entry);
      const files =
        meaning.is === "module" ? this.packageAt(meaning.key).files.filter(({ path }) => !isTest(path)) : [];
      return files.length > 0
        ? files.map(({ path }) => ({ outcome: "file", target: path }))
        : [{ outcome: "external" }];
    });
  }

  /** An import without a name of its own goes by the one that the package declares. */
  global(expression: NameExpression): Meaning {
    return this.resolver.once(`${expression.scope.path}\0${expression.name}`, () =>
      this.inPackageOrImports(expression),
    );
  }

  private inPackageOrImports({ name, scope }: NameExpression): Meaning {
    const file = this.resolver.reader.file(scope.path) as ParsedFile;
    const own = allOf(this.packages.around(file).topLevel(name));
    if (own) return own;
    const unaliased = file.imports.filter(({ flags }) => flags.has("bindsNothing") && !flags.has("unnamed"));
    for (const entry of unaliased) {
      const meaning = this.imported(entry);
      if (meaning.is === "module" && this.packageAt(meaning.key).files[0]?.namespace === name) return meaning;
    }
    const entry =
      unaliased.find(({ path }) => nameOf(path) === name) ??
      unaliased.find(({ path }) => likelyNamesOf(path).includes(name));
    const meaning = entry && this.imported(entry);
    return meaning?.is === "outside" ? meaning : OUTSIDE;
  }

  inModule(key: string, name: string): Meaning {
    return allOf(this.packageAt(key).topLevel(name)) ?? NOT_KNOWN;
  }

  member(receiver: Meaning, member: MemberExpression): Meaning | undefined {
    const asName = (): Meaning => this.resolver.meaningOf({ ...member, is: "name" });
    if (member.flags.has("indexKey")) return asName();
    // A dependency's type may be a map, as in `http.Header{ContentType: …}`. Only the engine can tell.
    const mayBeIndex = member.flags.has("key") && receiver.is === "outside";
    return mayBeIndex && declarationsOf(asName()).some(({ kind }) => kind === "variable") ? NOT_KNOWN : undefined;
  }

  /** The shallowest member wins. An embedded type is itself a field, and one of a dependency may hide anything. */
  inherited(type: Declaration, name: string): Meaning {
    const ownMembers = (of: Declaration): Declaration[] => [
      ...declarationsIn(of.inner, name),
      ...this.packages.methodsOf(of).filter((each) => each.name === name),
    ];
    const seen = new Set([type.id]);
    let sure = true;
    for (let level = [type]; level.length > 0; ) {
      const embedded = level.flatMap(({ bases }) => bases).map((base) => base.type);
      const found = allOf(level.flatMap(ownMembers));
      const field = embedded.find((each) => isNamed(each) && each.name === name);
      if (found || field) return doubting(found ?? this.resolver.meaningOf(field ?? { is: "unknown" }), sure);
      const types = embedded.map((each) => onlyDeclarationOf(this.resolver.typeNamedBy(each)));
      level = types.filter((each): each is Declaration => each !== undefined && !seen.has(each.id));
      for (const each of level) seen.add(each.id);
      if (types.includes(undefined)) sure = false;
    }
    return sure ? NOT_KNOWN : PROBABLY_OUTSIDE;
  }

  /** A conversion is no call, and neither is `table[i](x)` a call of the table. */
  useKind({ kind }: Declaration, site: Site): Site["kind"] {
    const isTable = site.expression.flags.has("indexed") && (kind === "variable" || kind === "field");
    return site.kind === "calls" && (isTable || TYPE_KINDS.has(kind)) ? "references" : site.kind;
  }

  inheritanceEdges(file: ParsedFile): EdgeFact[] {
    return satisfactionEdges(file, this.resolver, this.packages, (path) =>
      this.siblings.areSeenTogether(file.path, path),
    );
  }

  dependOnContext(file: ParsedFile): void {
    this.packages.around(file);
  }

  private packageAt(key: string): Package {
    const seesTests = key.endsWith(WITH_TESTS);
    return this.packages.importedFrom(seesTests ? key.slice(0, -1) : key, seesTests);
  }
}
