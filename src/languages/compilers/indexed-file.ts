// What a SCIP index says of one file, as the indexer hands it to an analyzer. Offsets are those of the file's present text.
import type { SourcePosition } from "../../lsp/engine.js";
import type { Fault } from "../../model/facts.js";
import type { WrittenName } from "../../model/scip/symbols.js";

export interface IndexedSymbol extends WrittenName {
  /** The source that declared it when the index was made. Without one it is a dependency's, or in a file that was left out. */
  readonly path: string | undefined;
  readonly hasChanged: boolean;
  /** Where its name stands, unless that file has changed since, or is of another family. */
  readonly place: SourcePosition | undefined;
  /** For one with no `path`: whether a source that the index does not describe is named like its type. */
  readonly mayBeOurs: boolean;
}

export interface IndexedUse {
  readonly offset: number;
  /** It is 0 for a use that is not written, such as that of an implicit conversion. */
  readonly length: number;
  /** A local, a parameter and a package have none. */
  readonly symbol: IndexedSymbol | undefined;
  /** For a local or a parameter: where it is declared. A grammar may have a symbol there, such as an inner function. */
  readonly local?: SourcePosition | undefined;
  readonly isGuess: boolean;
}

export interface IndexedDefinition {
  readonly offset: number;
  readonly length: number;
  readonly symbol: IndexedSymbol;
  /** One of SCIP's kinds, or 0. */
  readonly kind: number;
  readonly doc: string;
  /** Where its declaration ends, if the index says so. */
  readonly end: number | undefined;
  /** The types that it extends, or the members that it overrides. */
  readonly bases: readonly IndexedSymbol[];
}

/** A member of an anonymous class, which an index takes for a local. */
export interface IndexedOverride {
  readonly offset: number;
  readonly place: SourcePosition;
  readonly bases: readonly IndexedSymbol[];
}

export interface IndexedContent {
  readonly uses: readonly IndexedUse[];
  readonly definitions: readonly IndexedDefinition[];
  readonly localOverrides: readonly IndexedOverride[];
}

/** `index` is the path of the index. */
export type IndexedFile = { readonly index: string } & (
  | (IndexedContent & { readonly isCurrent: true })
  | {
      readonly isCurrent: false;
      /** Unset for a file that the index never had. */
      readonly wasIndexed: boolean;
      /** For name rules that know no other file: by a word of its text, the one symbol that this likely means. */
      readonly meanings: ReadonlyMap<string, IndexedSymbol>;
    }
);

/** A file provides this key, whose digest says whether the index still describes it. */
export const indexedKey = (path: string): string => `indexed ${path}`;

export const outdatedFault = ({ index }: IndexedFile): Fault => ({
  cause: "outdated",
  line: 1,
  message: `changed since ${index} was made, so name rules guess the edges there`,
});
