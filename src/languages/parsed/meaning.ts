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
      readonly areAll?: boolean;
    }
  | { readonly is: "either"; readonly options: readonly Meaning[] }
  /** With `skipsOwn` it is `super`, whose members are the bases' alone. */
  | { readonly is: "instance"; readonly of: Declaration; readonly skipsOwn?: boolean }
  | { readonly is: "many"; readonly of: Meaning; readonly isPointer: boolean }
  | { readonly is: "module"; readonly key: string }
  | { readonly is: "local"; readonly holds: Typed }
  /** Something of the language or a dependency. What a call of it returns may still be the project's. */
  | {
      readonly is: "outside";
      readonly by?: "its type" | "its owner's type";
      readonly origins?: readonly DependencyName[];
    }
  | { readonly is: "unknown" }
);

export const OUTSIDE: Meaning = { is: "outside", sure: true };
/** `request` in `request: http.Request`: its members are a dependency's, though their values may be the project's. */
export const FOREIGN_VALUE: Meaning = { is: "outside", by: "its type", sure: true };
export const FOREIGN_MEMBER: Meaning = { is: "outside", by: "its owner's type", sure: true };
export const PROBABLY_OUTSIDE: Meaning = { is: "outside", sure: false };
export const NOT_KNOWN: Meaning = { is: "unknown", sure: false };

/** What an import of a dependency gives. */
export const outsideAt = (origin: DependencyName): Meaning => ({ is: "outside", origins: [origin], sure: true });
/** What it is in a dependency. There are several after `try: import ujson as json` with a fallback. */
export const originsOf = (meaning: Meaning): readonly DependencyName[] =>
  (meaning.is === "outside" && meaning.origins) || [];

export function withOrigins(meaning: Meaning, origins: readonly DependencyName[]): Meaning {
  if (meaning.is !== "outside" || origins.length === 0) return meaning;
  return { ...meaning, origins: [...new Map(origins.map((each) => [each.path, each])).values()] };
}

export const originsOfMember = (receiver: Meaning, name: string): DependencyName[] =>
  originsOf(receiver).map((origin) => nameIn(origin, name));

export const moduleAt = (key: string): Meaning => ({ is: "module", key, sure: true });

export function declared(found: readonly Declaration[], sure = true): Meaning | undefined {
  const [first, ...rest] = new Map(found.map((declaration) => [declaration.id, declaration])).values();
  return first && { is: "declared", declarations: [first, ...rest], sure: sure && rest.length === 0 };
}

export function allOf(found: readonly Declaration[], sure = true): Meaning | undefined {
  const meaning = declared(found, sure);
  return meaning?.is === "declared" ? { ...meaning, areAll: true } : undefined;
}

export const declarationsOf = (meaning: Meaning): readonly Declaration[] =>
  meaning.is === "declared" ? meaning.declarations : [];

/** Keeps a meaning as it is if `sure` is true, and otherwise marks it as not sure. */
export function doubting(meaning: Meaning, sure: boolean): Meaning {
  return sure || !meaning.sure ? meaning : { ...meaning, sure };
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
