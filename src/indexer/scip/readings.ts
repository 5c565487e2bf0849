// Turns the stored documents into what analyzers are told of their files.

import type {
  IndexedContent,
  IndexedDefinition,
  IndexedFile,
  IndexedSymbol,
  IndexedUse,
} from "../../languages/compilers/indexed-file.js";
import type { LanguageSupport } from "../../languages/language.js";
import type { SourcePosition } from "../../lsp/engine.js";
import { groupBy, memoized } from "../../model/collections.js";
import { folderOf, foldersUpFrom, isWithin, nameOf, withoutExtension } from "../../model/paths.js";
import { decodeDocument } from "../../model/scip/decode.js";
import type { Document } from "../../model/scip/messages.js";
import { writtenNameOf } from "../../model/scip/symbols.js";
import { cleanDoc } from "../../model/signatures.js";
import { identifiersIn } from "../../model/words.js";
import type { Connection } from "../../store/connection.js";
import { ScipTable, type StoredDocument } from "../../store/scip-table.js";
import { readIndexedText, readProjectFile } from "../../workspace/text.js";
import { definitionsIn, ownerOf } from "./definitions.js";
import { takesIndexes } from "./imports.js";
import { type Placed, placeDocument } from "./placing.js";

const KEPT_SYMBOLS = 50_000;
/** More than a name's overloads, as a rule. */
const MOST_NAMESAKES = 12;
/** Older producers put the signature before the documentation. */
const SIGNATURE_BLOCK = /^```[\s\S]*?```\s*(-{3,}\s*)?/;

/** It holds for one state of the files. */
export class ScipReadings {
  private readonly definitionsOf = memoized((symbol: string) => this.table.definitionsOf(symbol), KEPT_SYMBOLS);
  private readonly namesakesOf = memoized(
    (name: string) => this.table.symbolsNamed(name, MOST_NAMESAKES),
    KEPT_SYMBOLS,
  );
  private otherSources: ReadonlySet<string> | undefined;

  /** A host may leave some files of a batch for the next. */
  private lastBatch = new Map<string, IndexedFile | undefined>();

  private constructor(
    private readonly root: string,
    private readonly table: ScipTable,
    private readonly support: LanguageSupport,
  ) {}

  /** Nothing if no index bears on the family. */
  static open(root: string, index: Connection, support: LanguageSupport): ScipReadings | undefined {
    const table = new ScipTable(index);
    if (table.indexes().length === 0 || !takesIndexes(index, support)) return undefined;
    const unconfirmed = table.unconfirmedIn(support.id);
    if (unconfirmed.length > 0) index.write(() => confirm(root, table, unconfirmed));
    return new ScipReadings(root, table, support);
  }

  of(paths: readonly string[]): Map<string, IndexedFile> {
    const { lastBatch } = this;
    this.lastBatch = new Map(paths.map((path) => [path, lastBatch.get(path) ?? this.fileAt(path)]));
    return new Map([...this.lastBatch].flatMap(([path, file]) => (file ? [[path, file]] : [])));
  }

  private fileAt(path: string): IndexedFile | undefined {
    const stored = this.table.documentAt(path);
    const document = stored && decodeDocument(this.table.bodyOf(stored.id));
    const text = stored?.isCurrent ? readIndexedText(this.root, path, stored.hash) : undefined;
    const placed = document && text !== undefined ? placeDocument(document, text) : undefined;
    const index = stored?.index ?? "";
    if (document && placed) return { index, isCurrent: true, ...this.read(path, document, placed, text ?? "") };
    const { hasNoGrammar } = this.support;
    if (!stored && !hasNoGrammar) return undefined;
    const meanings = hasNoGrammar ? this.meaningsIn(path, document) : new Map();
    return { index, isCurrent: false, wasIndexed: stored !== undefined, meanings };
  }

  private read(path: string, document: Document, placed: readonly Placed[], text: string): IndexedContent {
    const symbolOf = memoized((symbol: string) => this.resolve(symbol, path));
    const symbolsOf = (symbols: readonly string[]): IndexedSymbol[] => symbols.flatMap((each) => symbolOf(each) ?? []);
    const informations = new Map(document.symbols.map((each) => [each.symbol, each]));
    const placeOf = ({ line, column }: Placed): SourcePosition => ({ path, line: line - 1, character: column });
    const locals = placed.filter(({ symbol, isDefinition }) => isDefinition && !symbolOf(symbol));
    const localPlaces = new Map(locals.toReversed().map((each) => [each.symbol, placeOf(each)]));
    // A change there may have changed the types of what it gives, and with them which namesake a member is.
    const restsOnChange = placed.some(({ symbol }) => symbolOf(symbol)?.hasChanged);
    const uses = placed.flatMap((each): IndexedUse | [] => {
      const { offset, written, isDefinition } = each;
      const meant = isDefinition ? each.symbol : meantBy(each, text);
      const symbol = symbolOf(meant);
      if (isDefinition && symbol) return [];
      const isGuess =
        !!symbol &&
        (this.isUnsure(meant, symbol) || (restsOnChange && text[offset - 1] === "." && this.hasRival(meant, symbol)));
      return {
        offset,
        length: written.length,
        symbol,
        local: isDefinition ? undefined : localPlaces.get(meant),
        isGuess,
      };
    });
    const definitions = placed.flatMap((each): IndexedDefinition | [] => {
      const symbol = each.isDefinition && each.isNamed ? symbolOf(each.symbol) : undefined;
      if (!symbol) return [];
      const { kind = 0, documentation = [] } = informations.get(each.symbol) ?? {};
      const doc = cleanDoc(documentation.join("\n\n").replace(SIGNATURE_BLOCK, ""));
      const { offset, written, end } = each;
      return { offset, length: written.length, symbol, kind, doc, end, bases: symbolsOf(this.basesOf(each.symbol)) };
    });
    const localOverrides = locals.flatMap((each) => {
      const related =
        informations.get(each.symbol)?.relationships.filter(({ isImplementation }) => isImplementation) ?? [];
      const bases = symbolsOf(related.map(({ symbol }) => symbol)).filter(({ is }) => is !== "type");
      return bases.length > 0 ? { offset: each.offset, place: placeOf(each), bases } : [];
    });
    return { uses, definitions, localOverrides };
  }

  /** A method that several files define is there once for each platform or module. */
  private isUnsure(symbol: string, { hasChanged, is }: IndexedSymbol): boolean {
    return hasChanged || (is === "method" && new Set(this.definitionsOf(symbol).map(({ path }) => path)).size > 1);
  }

  private hasRival(symbol: string, { names }: IndexedSymbol): boolean {
    return this.namesakesOf(names.at(-1) ?? "").some((each) => ownerOf(each) !== ownerOf(symbol));
  }

  /** Of several definitions, as of a class that is reopened, the nearest is taken. */
  private resolve(symbol: string, user: string): IndexedSymbol | undefined {
    const all = this.definitionsOf(symbol);
    const nearest = (folder: string): typeof all => all.filter(({ path }) => isWithin(folder, path));
    const [found] = all.length > 1 ? [user, ...foldersUpFrom(folderOf(user))].flatMap(nearest) : all;
    const own = writtenNameOf(symbol);
    if (!own) return undefined;
    const unplaced = { ...own, path: found?.path, hasChanged: false, place: undefined, mayBeOurs: false };
    if (!found) return { ...unplaced, mayBeOurs: this.mayBeOurs(own.names) };
    // Each family is updated by itself, so nothing may rest on the state of another's files.
    if (found.family !== this.support.id) return unplaced;
    const { path, place, writtenAs, isCurrent } = found;
    const { names = own.names, is = own.is } = writtenNameOf(writtenAs) ?? {};
    return {
      ...unplaced,
      names,
      // A method that stands at a type's name makes one, and one that stands at a property's reads it.
      is: own.is !== "method" ? own.is : is === "type" ? "constructor" : is,
      hasChanged: !isCurrent,
      place: place && { path, line: place.line - 1, character: place.column },
    };
  }

  /** A file's top-level functions may be in a class that is named for it, as `CartKt` is for `Cart.kt`. */
  private mayBeOurs([type = ""]: readonly string[]): boolean {
    this.otherSources ??= new Set(this.table.sourcesWithoutDocument().map((path) => withoutExtension(nameOf(path))));
    return this.otherSources.has(type) || this.otherSources.has(type.replace(/\p{Lu}\p{Ll}*$/u, ""));
  }

  /** Where two symbols are said to implement each other, the heads of their types tell which is the base. */
  private basesOf(symbol: string): string[] {
    const [{ related = [], bases = [] } = {}] = this.definitionsOf(symbol);
    const typeOf = (each: string): string => (each.endsWith("#") ? each : ownerOf(each));
    const isBase = (other: string): boolean =>
      this.isBelow(typeOf(symbol), typeOf(other)) ||
      !this.definitionsOf(other).some((each) => each.related.includes(symbol));
    const all = [...new Set([...bases, ...related.filter(isBase)])];
    // Some list every ancestor.
    const isFurther = (base: string): boolean =>
      all.some((other) => other !== base && this.isBelow(typeOf(other), typeOf(base)));
    return all.filter((base) => bases.includes(base) || !isFurther(base));
  }

  private isBelow(heir: string, base: string): boolean {
    const above = new Set(this.definitionsOf(heir).flatMap(({ bases }) => bases));
    for (const type of above)
      for (const { bases } of this.definitionsOf(type)) for (const each of bases) above.add(each);
    return above.has(base);
  }

  /** A word means what it meant throughout the file before, or else the project's only symbol of that name. */
  private meaningsIn(path: string, before: Document | undefined): Map<string, IndexedSymbol> {
    const used = [...new Set(before?.occurrences.map(({ symbol }) => symbol))].flatMap(
      (symbol) => this.resolve(symbol, path) ?? [],
    );
    const byName = groupBy(used, ({ names }) => names.at(-1));
    const meanings = new Map<string, IndexedSymbol>();
    for (const word of new Set(identifiersIn(readProjectFile(this.root, path)))) {
      const candidates =
        byName.get(word) ?? this.namesakesOf(word).flatMap((symbol) => this.resolve(symbol, path) ?? []);
      const [only, rival] = new Map(candidates.map((each) => [`${each.path} ${each.names}`, each])).values();
      if (only?.path !== undefined && !rival) meanings.set(word, only);
    }
    return meanings;
  }
}

/** Notes the text of each file that its document fits. From then on, any other text is a change. */
function confirm(root: string, table: ScipTable, documents: readonly StoredDocument[]): void {
  for (const { id, path, hash } of documents) {
    const [document, text] = [decodeDocument(table.bodyOf(id)), readIndexedText(root, path, hash)];
    const placed = text === undefined ? undefined : placeDocument(document, text);
    if (placed) table.describe(id, definitionsIn(document, { placed, text: text ?? "" }), hash);
  }
}

/** Gives no symbol for `this` and for a label, as in `return@save`, at which producers put the symbol around them. */
function meantBy({ symbol, written, isNamed, offset }: Placed, text: string): string {
  const own = writtenNameOf(symbol);
  if (/\w@$/.test(text.slice(Math.max(0, offset - 2), offset))) return "";
  if (isNamed || own?.is === "constructor") return symbol;
  if (/^(this|self|super|it|field)$/.test(written)) return "";
  // A class's name stands for its companion, as in `Cart.empty()`.
  return own?.is === "type" && own.names.at(-2) === written ? ownerOf(symbol) : symbol;
}
