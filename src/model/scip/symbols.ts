// A SCIP symbol is a scheme, a package's manager, name and version, and a descriptor for each name on the way to it:
//
//   truegraph npm cart 1.2.0 src/`cart.ts`/Cart#total().
import { memoized } from "../collections.js";

const SUFFIXES = { namespace: "/", type: "#", term: ".", macro: "!", meta: ":" } as const;

export interface Descriptor {
  readonly name: string;
  readonly is: keyof typeof SUFFIXES | "method" | "parameter";
  /** What tells a method from its namesakes. */
  readonly disambiguator?: string;
}

export interface SymbolPackage {
  readonly manager: string;
  readonly name: string;
  readonly version: string | undefined;
}

const KEPT_SYMBOLS = 20_000;
const SCHEME = "truegraph";
const HEAD = /^(?:(?:[^ ]| {2})+ ){4}/;
const NAME = "[\\w+$-]+|`(?:[^`]|``)*`";
const DESCRIPTOR = new RegExp(`(${NAME})(?:\\([^)]*\\)\\.|([/#.!:]))|[([](${NAME})[)\\]]`, "gy");
const BY_SUFFIX = new Map(Object.entries(SUFFIXES).map(([is, suffix]) => [suffix as string, is as Descriptor["is"]]));

export const isSimpleName = (name: string): boolean => /^[\w+$-]+$/.test(name);
export const isLocalSymbol = (symbol: string): boolean => symbol.startsWith("local ");

export function formatSymbol(home: SymbolPackage | undefined, descriptors: readonly Descriptor[]): string {
  const parts = [home?.manager, home?.name, home?.version].map((part) => part?.trim().replaceAll(" ", "  ") || ".");
  return `${SCHEME} ${parts.join(" ")} ${descriptors.map(formatDescriptor).join("")}`;
}

function formatDescriptor({ name, is, disambiguator = "" }: Descriptor): string {
  const written = isSimpleName(name) ? name : `\`${name.replaceAll("`", "``") || " "}\``;
  if (is === "parameter") return `(${written})`;
  return written + (is === "method" ? `(${disambiguator}).` : SUFFIXES[is]);
}

/** There are none for a local symbol, or one that breaks the grammar. A type's parameter counts as a parameter. */
export function descriptorsOf(symbol: string): Descriptor[] {
  const rest = isLocalSymbol(symbol) ? "" : symbol.slice(symbol.match(HEAD)?.[0].length ?? symbol.length);
  const matches = [...rest.matchAll(DESCRIPTOR)];
  if (matches.reduce((length, [text]) => length + text.length, 0) !== rest.length) return [];
  return matches.map(([, named, suffix = "", parameter = ""]) => ({
    name: (named ?? parameter).replace(/^`(.*)`$/s, "$1").replaceAll("``", "`"),
    is: named === undefined ? "parameter" : (BY_SUFFIX.get(suffix) ?? "method"),
  }));
}

const CONSTRUCTOR = /^(<init>|<constructor>|\.c?ctor)$/;

/** A symbol as its source names it. */
export interface WrittenName {
  /** Those of its packages, folders and file. */
  readonly namespaces: readonly string[];
  /** From its outermost type inwards. A constructor has those of its class. */
  readonly names: readonly string[];
  readonly is: Descriptor["is"] | "constructor";
}

/** Nothing for a local, a parameter or a namespace, which are no symbols of the graph. */
export const writtenNameOf = memoized((symbol: string): WrittenName | undefined => {
  const descriptors = descriptorsOf(symbol);
  const last = descriptors.at(-1);
  if (!last || last.is === "namespace" || descriptors.some(({ is }) => is === "parameter")) return undefined;
  const namesOf = (some: readonly Descriptor[]): string[] => some.map(({ name }) => plainName(name));
  return {
    namespaces: namesOf(descriptors.filter(({ is }) => is === "namespace")),
    names: namesOf(descriptors.filter(({ is, name }) => is !== "namespace" && !CONSTRUCTOR.test(name))),
    is: CONSTRUCTOR.test(last.name) ? "constructor" : last.is,
  };
}, KEPT_SYMBOLS);

/** Producers mark accessors and the static side of a class: `<get>size`, `size_=`, `size=` and `<Class:Cart>`. */
export const plainName = (name: string): string =>
  name.replace(/^<[gs]et>|(?<=\w)_?=$/g, "").replace(/^<Class:(.*)>$/, "$1");
