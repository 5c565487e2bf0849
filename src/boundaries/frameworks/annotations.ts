// For frameworks whose routes, or whose clients' requests, are declared by annotations on classes and methods.
// Their rules only say which object each annotation `makes`. One of the kind `alias`, on an element of the project's own
// annotation, hands that element on as the `attribute` of another `annotation`.

/** An annotation, by the kind of object that it makes. Unknown parts of its settings are holes. */
export interface Mark {
  readonly kind: string;
  readonly settings: Readonly<Record<string, readonly string[] | undefined>>;
  /** The HTTP methods that its setting `method` names. */
  readonly methods: readonly string[];
}

/** A class, or one declaration of a method. */
export interface Marked {
  readonly name: string;
  readonly modifiers: readonly string[];
  /** It is an interface, or lies in one. */
  readonly isInterface: boolean;
  readonly marks: readonly Mark[];
}

/** A class or a method, and then what it inherits from, nearest first. */
export type Lineage = readonly [Marked, ...Marked[]];

export interface MarkedClass {
  readonly lineage: Lineage;
  /** The paths of the dependencies' classes that it descends from. */
  readonly foreignBases: readonly string[];
}

export interface DeclaredPath {
  /** Empty for any. */
  readonly method: string;
  /** What the class gives: a path, or for a client its base URL. */
  readonly prefix: string;
  readonly path: string;
  /** Instead of a path: what fills the parameters of the templates that the framework's shared object is mounted at. */
  readonly values?: Readonly<Record<string, string>>;
}

export interface AnnotationRules {
  /** The routes lie below the prefix at which the framework's shared object is mounted. */
  readonly isMounted?: true;
  /** Whether a class serves routes, or for a client makes requests. */
  counts(type: MarkedClass): boolean;
  /** Those of one of its methods, which may be inherited. */
  pathsOf(type: MarkedClass, method: Lineage): readonly DeclaredPath[];
}

/** The marks of some kinds, from the nearest declaration that has any. */
export function nearestMarks(lineage: readonly Marked[], ...kinds: readonly string[]): readonly Mark[] {
  return (
    lineage.map(({ marks }) => marks.filter(({ kind }) => kinds.includes(kind))).find(({ length }) => length > 0) ?? []
  );
}

/** The values that some marks have for a setting, or else the empty string. */
export function settingOf(marks: readonly Mark[], name: string): readonly string[] {
  const values = marks.flatMap(({ settings }) => settings[name] ?? []);
  return values.length > 0 ? values : [""];
}

/** Each method with each path after each prefix. */
export function combinations(
  methods: readonly string[],
  prefixes: readonly string[],
  paths: readonly string[],
): DeclaredPath[] {
  return (methods.length > 0 ? methods : [""]).flatMap((method) =>
    prefixes.flatMap((prefix) => paths.map((path) => ({ method, prefix, path }))),
  );
}

export const isConcrete = ({ modifiers, isInterface }: Marked): boolean =>
  !isInterface && !modifiers.includes("abstract");

/** A parameter's regular expression, as in `{name:.+}`, fits one segment whatever it says. Only one for digits is kept. */
export const withoutPatterns = (path: string): string =>
  path.replace(/(?<!\$)\{\s*(\w+)\s*:(?!\s*(?:\\d|\[0-9\])\+\s*\})(?:[^{}]|\{[^{}]*\})*\}/g, "{$1}");
