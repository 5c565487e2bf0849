import { type FileFacts, type FileOutline, NO_ENGINE } from "../../model/facts.js";
import { Account } from "../../model/occurrences/account.js";
import { commentsAndStringsIn } from "../../model/plain-code.js";
import type { Analysis, BatchPlan, Layout as ProjectLayout } from "../analysis.js";
import { type IndexedFile, type IndexedSymbol, indexedKey, outdatedFault } from "../compilers/indexed-file.js";
import { type Analyzer, KnownView, type ViewChange } from "../hosting/protocol.js";
import { SourceTexts } from "../hosting/source-texts.js";
import { oneProject } from "../parsed/one-project.js";
import { aliasesAmong, declarationsByIndex, edgesByIndex, importLinesOf } from "./index-facts.js";
import { type Declared, Layout } from "./layout.js";
import { declarationsByRules, edgesByRules } from "./name-rules.js";

const UNDESCRIBED: IndexedFile = { index: "", isCurrent: false, wasIndexed: false, meanings: new Map() };
const PARAMETERS = /^[^\s([]+\s*(\[.*?\]|<.*?>)?\(\s*(?!implicit\b|using\b)[^\s)]/;

/** Takes a file's symbols and edges from its index, and guesses them where that does not describe the file. */
export class GrammarlessAnalyzer implements Analyzer {
  private readonly view = new KnownView();
  private readonly texts: SourceTexts;

  constructor(root: string) {
    this.texts = new SourceTexts(root, this.view.sources);
  }

  apply(change: ViewChange): void {
    this.view.apply(change);
  }

  layout(): ProjectLayout {
    return { projects: oneProject(this.view, ""), inputs: {}, warnings: [], engine: NO_ENGINE };
  }

  resolveImports(): undefined {
    return undefined;
  }

  analyze(paths: readonly string[], { indexed }: BatchPlan): Analysis {
    const files = paths.map((path) => this.factsOf(path, indexed?.get(path) ?? UNDESCRIBED));
    return { files, reach: undefined, drifted: this.texts.takeDrifted() };
  }

  outline(path: string, text = this.texts.read(path)): FileOutline {
    const layout = new Layout(path, text);
    return { symbols: layout.symbolsOf(declarationsByRules(layout)), importLines: importLinesOf(layout) };
  }

  private factsOf(path: string, indexed: IndexedFile): FileFacts {
    const layout = new Layout(path, this.texts.read(path));
    const declarations = indexed.isCurrent
      ? declarationsByIndex(layout, indexed.definitions)
      : declarationsByRules(layout);
    const edges = indexed.isCurrent
      ? edgesByIndex(layout, indexed, declarations, (symbol) => this.takesArguments(symbol))
      : edgesByRules(layout, declarations, indexed.meanings);
    const { uses = [], definitions = [] } = indexed.isCurrent ? indexed : {};
    const others = [...uses.map(({ symbol }) => symbol), ...definitions.flatMap(({ bases }) => bases)];
    const noEngine = { cause: "no engine", line: 1, message: "no SCIP index describes some of these files" } as const;
    return {
      path,
      // Other files depend on it only through its key.
      surface: "",
      global: false,
      symbols: layout.symbolsOf(declarations),
      edges,
      imports: [],
      importLines: importLinesOf(layout),
      unresolved: [],
      aliases: aliasesAmong(layout, uses),
      words: this.accountOf(layout, declarations, indexed).pack(),
      fault:
        this.texts.refusalOf(path) ??
        (indexed.isCurrent ? undefined : indexed.wasIndexed ? outdatedFault(indexed) : noEngine),
      keys: {
        provides: new Map([[indexedKey(path), String(indexed.isCurrent)]]),
        dependsOn: new Map(others.flatMap((symbol) => (symbol?.path ? [[indexedKey(symbol.path), false]] : []))),
      },
    };
  }

  private accountOf(layout: Layout, declarations: readonly Declared[], indexed: IndexedFile): Account {
    const account = new Account(layout.text, "unread");
    for (const { start, end, isComment } of commentsAndStringsIn(layout.text))
      account.mark(start, end, isComment ? "prose" : "string");
    for (const { offset, names } of declarations)
      account.mark(offset, offset + (names.at(-1)?.length ?? 0), "explained");
    if (!indexed.isCurrent) return account;
    const importLines = new Set(importLinesOf(layout));
    for (const line of importLines) {
      const { start, end } = layout.spanOfLines(line, line);
      account.mark(start, end, "explained");
    }
    for (const { offset, length, symbol, isGuess } of indexed.uses) {
      // A symbol of another family may have another id than its names make, so its use stays a mention until an edge shows.
      const isOpen = isGuess || symbol?.mayBeOurs || (symbol?.path !== undefined && !this.texts.has(symbol.path));
      const isImport = symbol?.path !== undefined && importLines.has(layout.placeAt(offset).line);
      account.mark(offset, offset + length, isImport ? "import" : isOpen ? "unread" : "explained");
    }
    return account;
  }

  /** Of another family, or of a file that has changed, nothing is known. */
  private takesArguments({ place }: IndexedSymbol): boolean {
    if (!place?.path || !this.texts.has(place.path)) return false;
    const lines = this.texts
      .read(place.path)
      .split("\n", place.line + 2)
      .slice(place.line);
    return PARAMETERS.test(lines.join(" ").slice(place.character));
  }
}
