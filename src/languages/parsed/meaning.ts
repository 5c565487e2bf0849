import { type DependencyName, nameIn } from "../../model/dependencies.js";
import { folderOf, foldersUpFrom, isWithin } from "../../model/paths.js";
import type { Declaration, Typed } from "../../syntax/parsed-file.js";

/** What an expression stands for. It is `sure` if the language's own rules gave it, so that no engine need be asked. */
export type Meaning = {
  readonly sure: boolean;
} /** With `areAll`, each of them can be meant at run time or on some platform. Otherwise just one is. */ & (
  | {
      readonly is: "declared";
      readonly declarations: readonly [Declaration, ...Declaration[]];
      readonly areAll: boolean;
    }
  | { readonly is: "either"; readonly options: readonly Meaning[] }
  /** With `skipsOwn` it is `super`, whose members are the bases' alone. */
  | { readonly is: "instance"; readonly of: Declaration; readonly skipsOwn?: boolean | undefined }
  | { readonly is: "many"; readonly of: Meaning; readonly isPointer: boolean }
  | { readonly is: "module"; readonly key: string }
  | { readonly is: "local"; readonly holds: Typed }
  /** Something of the language or a dependency. What a call of it returns may still be the project's. */
  | { readonly is: "outside"; readonly by: Outsider; readonly origins: readonly DependencyName[] }
  | { readonly is: "unknown" }
);

/** Why it is known to be outside, if not by its name. */
type Outsider = "its type" | "its owner's type" | undefined;

const NONE: readonly never[] = [];
const outside = (by: Outsider, origins: readonly DependencyName[], sure: boolean): Meaning => ({
  is: "outside",
  by,
  origins,
  sure,
});

export const OUTSIDE = outside(undefined, NONE, true);
/** `request` in `request: http.Request`: its members are a dependency's, though their values may be the project's. */
export const FOREIGN_VALUE = outside("its type", NONE, true);
export const FOREIGN_MEMBER = outside("its owner's type", NONE, true);
export const PROBABLY_OUTSIDE = outside(undefined, NONE, false);
export const NOT_KNOWN: Meaning = { is: "unknown", sure: false };

/** What an import of a dependency gives. */
export const outsideAt = (origin: DependencyName): Meaning => outside(undefined, [origin], true);
/** What it is in a dependency. There are several after `try: import ujson as json` with a fallback. */
export const originsOf = (meaning: Meaning): readonly DependencyName[] =>
  meaning.is === "outside" ? meaning.origins : NONE;

export function withOrigins(meaning: Meaning, origins: readonly DependencyName[]): Meaning {
  if (meaning.is !== "outside" || origins.length === 0) return meaning;
  return outside(meaning.by, distinctBy(origins, "path"), meaning.sure);
}

export const originsOfMember = (receiver: Meaning, name: string): DependencyName[] =>
  originsOf(receiver).map((origin) => nameIn(origin, name));

export const moduleAt = (key: string): Meaning => ({ is: "module", key, sure: true });

export function just(declaration: Declaration): Meaning {
  return { is: "declared", declarations: [declaration], areAll: false, sure: true };
}

export function declared(found: readonly Declaration[], sure = true): Meaning | undefined {
  return among(found, false, sure);
}

export function allOf(found: readonly Declaration[], sure = true): Meaning | undefined {
  return among(found, true, sure);
}

function among(found: readonly Declaration[], areAll: boolean, sure: boolean): Meaning | undefined {
  if (found.length === 0) return undefined;
  const declarations = distinctBy(found, "id") as [Declaration, ...Declaration[]];
  return { is: "declared", declarations, areAll, sure: sure && declarations.length === 1 };
}

/** One item for each value of a field. Nearly every list here has a single item, and is given back as it is. */
export function distinctBy<Item>(items: readonly Item[], field: keyof Item): readonly Item[] {
  return items.length < 2 ? items : [...new Map(items.map((each) => [each[field], each])).values()];
}

export const declarationsOf = (meaning: Meaning): readonly Declaration[] =>
  meaning.is === "declared" ? meaning.declarations : NONE;

/** Keeps a meaning as it is if `sure` is true, and otherwise marks it as not sure. */
export function doubting(meaning: Meaning, sure: boolean): Meaning {
  if (sure || !meaning.sure) return meaning;
  // The common kinds are written out, since V8 is slow to spread objects of many shapes.
  switch (meaning.is) {
    case "declared":
      return { is: "declared", declarations: meaning.declarations, areAll: meaning.areAll, sure };
    case "instance":
      return { is: "instance", of: meaning.of, skipsOwn: meaning.skipsOwn, sure };
    case "outside":
      return outside(meaning.by, meaning.origins, sure);
    default:
      return { ...meaning, sure };
  }
}

export function onlyDeclarationOf(meaning: Meaning): Declaration | undefined {
  return meaning.is === "declared" && meaning.declarations.length === 1 ? meaning.declarations[0] : undefined;
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Of some namesakes, those in the file itself, or else those that share the most folders with it. */
export function nearestTo<Item extends { readonly path: string }>(path: string, declarations: readonly Item[]): Item[] {
  for (const place of declarations.length > 1 ? [path, ...foldersUpFrom(folderOf(path))] : []) {
    const near = declarations.filter((each) => isWithin(place, each.path));
    if (near.length > 0) return near;
  }
  return [...declarations];
}

/** True for one function with a variant for each platform. False for methods of one name from several traits. */
export function isOneThing(declarations: readonly Declaration[]): boolean {
  return (
    new Set(declarations.map(({ qualifiedName }) => qualifiedName)).size === 1 &&
    !declarations.some(({ extension }) => extension?.bases.length)
  );
}
