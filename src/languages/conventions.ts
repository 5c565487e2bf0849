// What queries know of a language: its customs, as small data and pure functions. They need no engine and no parser.
import type { SymbolFact } from "../model/facts.js";
import type { SymbolKind } from "../model/graph.js";

export interface Conventions {
  readonly text: TextConventions;
  readonly tests: TestConventions;
  readonly project: ProjectConventions;
  readonly modules: ModuleConventions;
  readonly calls: CallConventions;
  /** Without these, none of its symbols is ever listed as unused. */
  readonly api?: ApiConventions;
}

/** A symbol, as far as a convention looks at it. */
export interface Described {
  readonly id: string;
  readonly path: string;
  readonly name: string;
  readonly kind: SymbolKind | "file";
  readonly signature: string;
}

/** One version of a source file. */
export interface Version {
  readonly lines: readonly string[];
  readonly symbols: readonly SymbolFact[];
}

/** What tells the changes that matter from those that do not. */
export interface TextConventions {
  /** A line that is only a comment. */
  readonly comment: RegExp;
  /** A comment that a tool obeys, such as `//go:build`. It counts as code. */
  readonly directive?: RegExp;
  /** A string at the start of a file that only documents it. */
  readonly docstring?: RegExp;
  /** A line that only opens a block of declarations, such as `const (`. */
  readonly blockOpener?: RegExp;
  /** A line outside any symbol that bears only on its own file's symbols, such as `impl Cart {`. */
  readonly header?: RegExp;
  /** By line: what decides a symbol's value besides its own text, as its position does for `iota`. */
  impliedValues?(lines: readonly string[]): ReadonlyMap<number, string>;
}

export interface TestConventions {
  /** The paths of its tests, besides the forms that all languages use, such as `cart.test.ts`. */
  readonly paths?: RegExp;
  /** The names of the functions and classes that a runner finds in a test file. */
  readonly collected?: RegExp;
  /** Text that declares a test. */
  readonly declaration?: RegExp;
  /** Whether a test runner can be given a file. Where this gives nothing, the file's name and text decide. */
  isRunnable?(path: string, text: () => string): boolean | undefined;
  /** For tests that live in ordinary files: a text that each such file holds, and what confirms it. */
  readonly inline?: { readonly literal: string; readonly pattern: RegExp };
  /** Whether a symbol of such a file is one of its tests. Without this, all are. */
  isInlineTest?(symbol: Described, source: string): boolean;
  /** The qualified names of all that belongs to such tests, helpers too. */
  readonly inlineScope?: RegExp;
  /** A file that applies to every test in its folder, though none imports it. */
  readonly sharedSetUp?: RegExp;
  /** How a test runner uses a symbol of a test file that no code names. */
  fixtureOf?(symbol: Described, decorators: readonly string[]): Fixture;
  /** If a runner loads this file in place of another module: who gets it. */
  mockAt?(path: string): Mock | undefined;
  /** What a test writes to start the program in a file, besides that file's name. Such a test holds the `literal`. */
  startedAs?(path: string): { readonly literal: string; readonly pattern: RegExp }[];
  /** Whether a framework reads this setting for every test, though no code names it. */
  appliesToAll?(symbol: Described): boolean;
  /** Set if the examples in doc comments run as tests. */
  readonly examples?: Examples;
}

export interface Examples {
  /** The numbers of their lines, in a source file or in a document. */
  linesIn(lines: readonly string[], isDocument: boolean): number[];
  /** The documents that a source file takes in as doc comments, by their paths from its folder. */
  documentsIn(text: string): string[];
}

export interface Fixture {
  /** Whether it runs for all tests that load its file. */
  readonly runsUnasked: boolean;
  /** Whether it runs for the tests in the files around it, though none loads its own. */
  readonly runsForNeighbours?: boolean;
  /** The parameter name by which tests ask for it. */
  readonly name: string | undefined;
}

export interface Mock {
  /** Importers of this package get the mock without asking. */
  readonly packageName: string;
  /** Every file that asks for it holds this text. */
  readonly literal: string;
  isAskedForIn(path: string, text: string): boolean;
  /** A line that has every module mocked. */
  readonly automatic: { readonly literal: string; readonly pattern: RegExp };
  /** The paths that the mocked module may have. */
  readonly originals: readonly string[];
}

export interface ProjectConventions {
  /** The names of the files that make a folder a package. */
  readonly manifests: readonly string[];
  /** Set if its builds write no folder, so that `build` or `target` is an ordinary name. */
  readonly hasNoOutputFolder?: boolean;
  /** The names of the files that decide how it is built or tested. */
  readonly settings?: RegExp;
  /** How the names of its linters', formatters' and publishers' files start. No test depends on those. */
  readonly toolFiles?: RegExp;
  /** Where programs usually start, by the path from a manifest's folder. */
  readonly entryFiles?: readonly (readonly [path: RegExp, reason: string])[];
  /** The entry points that a manifest declares. `content` is its parsed JSON or TOML. */
  declaredEntries?(manifest: string, content: unknown): DeclaredEntry[];
  /** Where a manifest keeps command lines by name, each as a path of keys. */
  readonly scripts?: readonly (readonly string[])[];
  /** Whether a method called `main` starts a program, as a function of that name does. */
  readonly hasNoMainMethods?: boolean;
}

export interface DeclaredEntry {
  readonly reason: string;
  /** The paths that it may mean, from the manifest's folder and without extensions, the likeliest first. */
  readonly stems: readonly string[];
  readonly symbol?: string | undefined;
  /** For one that is installed as a command: its name, and what the manifest says that it runs. */
  readonly command?: { readonly name: string; readonly target: string };
}

export interface ModuleConventions {
  /** Whether loading a file runs its top level. */
  readonly runsOnLoading: boolean;
  /** The files whose top level runs for each instance of a component, and not as they load. */
  readonly componentFiles?: RegExp;
  /** Whether a file must import another to name what it declares. */
  readonly needsImports: boolean;
  /** Whether a function is declared in one file and defined in another. Its body then `overrides` its prototype. */
  readonly definesApart?: boolean;
  /** Whether a file's importers alone are listed as its dependents. */
  readonly importersAreAllDependents?: boolean;
  /** Whether this line is run only when its file is the program, and not when it is imported. */
  isOnlyForProgram?(lines: readonly string[], line: number): boolean;
  /** If loading a file loads others with it, as a package's are: which, among those in and below its folder. */
  loadedWith?(path: string): ((other: string) => boolean) | undefined;
  /** Where every import can be imported again: whether a text takes a name that the file at `path` only imported. */
  takesImportedName?(text: string, path: string, name: string): boolean;
  /** The names that a wildcard import no longer takes from a file, because of a list such as `__all__`. */
  unlistedNames?(before: Version, after: Version): string[];
  /** Whether a line imports straight from the file at `path`, and not through one that passes its names on. */
  importsDirectly?(line: string, path: string): boolean;
  /** A line that loads a module whose name it does not show in full. Its file holds one of the `literals`. */
  readonly computedLoad?: { readonly literals: readonly string[]; readonly pattern: RegExp };
  /** Whether it may be one of several parts of a type or a method. The main part and each other refer to one another. */
  isPartial?(symbol: Described): boolean;
  /** Whether interfaces of one name add up. */
  readonly mergesInterfaces?: boolean;
  /** The keyword that gives the names of a type's members as a type. */
  readonly keysOfType?: string;
  /** The name of an export that has none of its own. */
  readonly defaultExport?: string;
  /** Where no statement exports: whether a top-level symbol is meant for other files. */
  isExported?(symbol: Described): boolean;
  /** Whether a framework or a tool takes this export from its file, because of where that lies. */
  loadedByFrameworks?(symbol: Described): boolean;
  /** Files that hold only types. */
  readonly declarationFiles?: RegExp;
  /** The declaration file that importers see in place of this one. */
  declarationFileOf?(path: string): string;
  /** The declaration files that importers of a package may see in place of its code. */
  typingsOf?(manifest: string, content: unknown): string[];
  /** A directive that reads the file which it names, such as `go:embed`. */
  readonly embedding?: string;
}

/** How serializers, mappers and templates reach the members of objects. */
export interface Reflection {
  isProperty(member: Described): boolean;
  /** Whether such a member is there for a library if no code uses it. */
  isKeptForLibraries(member: Described): boolean;
  /** The decorators of classes that do work, and are no data. */
  readonly services: RegExp;
  /** Whether a class's decorators, or the text of a symbol that uses the class, let a library at this member. */
  givesAway(member: Described, text: string): boolean;
}

export interface CallConventions {
  readonly reflection?: Reflection;
  /** The names of the methods that a generator may make of a field, and that lead to it. */
  accessorsOf?(symbol: Described): string[];
  /** The names that decorators give a class in templates, as `@Component({ selector: "app-cart" })` does. */
  namesGivenBy?(decorators: readonly string[]): string[];
  /** The functions that the language calls without naming them. */
  readonly implicitFunctions?: RegExp;
  /** Likewise the methods, which operators, loops and conversions call. */
  readonly implicitMethods?: RegExp;
  /** Whether code may use a symbol in ways that even a SCIP index does not list, as by an operator or by `send`. */
  hasUnwrittenUses?(symbol: Described): boolean;
  /** The functions that run when their file is loaded. */
  readonly onLoading?: RegExp;
  /** The methods that the standard library looks for on any value. */
  readonly hooks?: RegExp;
  /** The other name by which a template reads a method, as `cart.total` does `getTotal`. */
  nameInTemplates?(symbol: Described): string | undefined;
  /** Whether a framework calls this function by a name that it puts together. */
  isFrameworkHook?(symbol: Described): boolean;
  /** The methods of a view or a serializer that a framework's own handler calls, each with the HTTP methods that do. */
  readonly requestHooks?: readonly (readonly [names: RegExp, methods: readonly string[]])[];
  /** Whether a framework dictates its name, and text that holds the word means something else, as `"POST"` does. */
  hasBorrowedName?(symbol: Described): boolean;
  /** Whether a class can stand for this type without saying so, and with no edge to show it. */
  isStructural?(type: Pick<Described, "kind" | "signature">): boolean;
  /** The signature of a class that has a base, where no `extends` or `implements` says so. */
  readonly derivedClass?: RegExp;
  /** The functions that take an object and a member's name, as `getattr(cart, "total")` does. */
  readonly memberGetters?: readonly string[];
  /** Whether a type's methods can be declared in the files beside it. */
  readonly hasMethodsBesideTypes?: boolean;
  /** Whether a base class can construct its subclass without naming it, as `cls()` and `new static` do. */
  readonly constructsSubclasses?: boolean;
  /** Whether conversions, members and containers construct objects with no site that names their class. */
  readonly constructsImplicitly?: boolean;
  /** Whether a method can name its type's members without a receiver. */
  readonly hasImplicitSelf?: boolean;
  /**
   * The lines that make an object of a class which they do not name, such as `new $class`, each with a text that its file
   * holds. In a manifest, those that install a container. Without this, any test may have an object of any class.
   */
  readonly unnamedConstruction?: readonly { readonly literal: string; readonly pattern: RegExp }[];
  /** How a class learns of its subclasses: by a method of its own, by what its signature says, or by a member that lists them. */
  readonly findsSubclasses?: { readonly hook?: string; readonly signature?: RegExp; readonly lister: string };
  /** Whether the values in a class's body are worked out when the class is declared, and not for each object. */
  readonly setsFieldsOnce?: boolean;
  /** Whether a method is run by reading it, as a getter is. */
  isProperty?(method: Described, decorators: readonly string[]): boolean;
  /** The names of the bases outside the project that call nothing of their subclasses, and find none by themselves. */
  readonly inertBases?: RegExp;
  /** The decorators, annotations or attributes that only describe a symbol. Any other may hand it to a framework. */
  readonly describingDecorators?: RegExp;
  /** Whether a decorator on a function often hands it to a framework as its file loads. */
  readonly registersOnLoading?: boolean;
  /** Where the owner's bases do not tell: whether a method may serve an interface from outside the project. */
  servesForeignType?(method: Described, owner: Described | undefined): boolean;
  /** Whether such a method is used so even when the project calls it too. */
  readonly alwaysServesForeignTypes?: boolean;
  /** Whether a type that loses this method may no longer fit where it is used. */
  isContract?(method: Pick<Described, "id" | "path">): boolean;
  /** How many lines after a constant repeat its expression without writing it. */
  repeatingLines?(
    symbol: Described & { readonly line: number; readonly endLine: number },
    lines: readonly string[],
  ): number;
}

/** What tells the symbols that only this repository can use from those that are open to others. */
export interface ApiConventions {
  /** The names of the files that say what a package is. */
  readonly manifest: RegExp;
  /** Makes the test of whether another project, a host or a framework may use a symbol of this package. */
  openIn(home: Package): (symbol: Declared) => boolean;
  /**
   * Makes what gives the paths by which other packages import a file of this one, such as `django/db`. With the names in
   * the file after them, they are the paths of the dependency that those packages see.
   */
  importPathsIn?(home: Package, name: string): (file: string, namespace: string | undefined) => string[];
  /** Where a path starts with a name that each importer may choose for the package: the rest of it. */
  withoutPackageName?(path: string): string;
  /** Whether other packages can name a symbol of a module that they import. By default, all but a `private` one. */
  isVisible?(symbol: Described, owner: Described | undefined): boolean;
}

/** The files below one manifest, or those that have none. */
export interface Package {
  readonly manifest: string | undefined;
  readonly text: string;
  /** Its parsed JSON or TOML. */
  readonly content: unknown;
  /** Its files, from the manifest's folder. */
  readonly files: readonly string[];
  textOf(file: string): string;
}

export interface Declared extends Described {
  readonly line: number;
  readonly owner: Described | undefined;
  /** Its lines, after the comments that stand right above them. */
  readonly source: string;
  readonly fileLines: readonly string[];
  /** Whether a statement exports it, or its owner. */
  readonly isExported: boolean;
  /** From the manifest's folder: its file, or one that passes on all of that file's names. Each is asked about. */
  readonly file: string;
}

const TEST_PATHS = [
  /(^|\/)(tests?|(\w*\.)?\w*Tests|testdata|__tests?__|__tests_\w+__|__mocks__|specs?|e2e|cypress|(__)?fixtures(__)?)\//,
  /[._-](test|spec|e2e|cy|unittest)(-d)?\.\w+$/,
  /(^|\/)(tests?|conftest|test_[^/]*)\.\w+$/,
];

export const isTestPath = (path: string, { tests }: Conventions): boolean =>
  [...TEST_PATHS, tests.paths].some((pattern) => pattern?.test(path));

export const SLASH_COMMENT = /^\s*(\/\/|\/\*(?!.*\*\/\s*\S)|\*(\s|\/\s*$|$))/;
export const HASH_COMMENT = /^\s*#(?!!)/;

export const isBlankOrComment = (line: string, { text }: Conventions): boolean =>
  line.trim() === "" || (text.comment.test(line) && !text.directive?.test(line));

/** `total` for the method `getTotal`, and `empty` for `isEmpty`. */
export function propertyOfGetter({ kind, name }: Described): string | undefined {
  const [, first, rest] = (kind === "method" && name.match(/^(?:get|is|has)([A-Z])(\w*)$/)) || [];
  return first && first.toLowerCase() + rest;
}

export const namesBase = (signature: string, { calls }: Conventions): boolean =>
  (calls.derivedClass ?? /\b(extends|implements)\b/).test(signature);

/** What a manifest holds at a path of keys, whatever shape it turns out to have. */
export const valueAt = (content: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], content);

/** The strings in a manifest's value of any shape, each with the key that holds it. */
export function stringsIn(value: unknown, key = ""): [key: string, text: string][] {
  if (typeof value === "string") return [[key, value]];
  return typeof value === "object" && value
    ? Object.entries(value).flatMap(([inner, held]) => stringsIn(held, inner))
    : [];
}
