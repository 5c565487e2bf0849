import { isBlankOrComment } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { append, getOrCreate, groupBy, memoized } from "../../model/collections.js";
import type { Occurrence } from "../../model/occurrences/kinds.js";
import { hashOfWord, type PackedWords } from "../../model/occurrences/packing.js";
import type { QueryContext } from "../../query/context.js";
import { keyWordOf, wordsOf } from "../../query/mentions.js";
import type { AccountRow } from "../../store/account-reader.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow } from "../../store/graph-reader.js";

export interface Mention {
  readonly file: FileRow;
  readonly line: number;
  /** Whether the line only imports or exports names. */
  readonly isImport: boolean;
}

/** A word that the account of its file leaves unexplained. */
export interface Written extends Occurrence {
  readonly file: AccountRow;
}

/** Up to this many names, asking the text index for each is cheaper than going through every file's account. */
const FEW_NAMES = 8;

/** The lines of the project's files, each read once for one answer. */
export class Sources {
  /** The symbol or the file with an id. */
  readonly node = memoized((id: string) => this.context.graph.byId(id));
  private readonly whole = new Map<string, string[]>();
  private readonly symbols = memoized((path: string) => this.context.graph.symbolsIn(path));
  private readonly holders = memoized((literal: string) => this.context.catalog.filesThatMayHold(literal));
  private readonly texts = new Map<string, string>();
  private readonly importLines = new Map<string, ReadonlySet<number>>();
  private readonly written = new Map<string, readonly Written[]>();
  private readonly words = new Map<number, PackedWords>();
  private accounts: readonly AccountRow[] | undefined;

  constructor(private readonly context: QueryContext) {}

  lines(path: string): readonly string[] {
    return getOrCreate(this.whole, path, () => this.text(path).split("\n"));
  }

  line(path: string, line: number): string {
    return this.lines(path)[line - 1] ?? "";
  }

  text(path: string): string {
    return getOrCreate(this.texts, path, () => this.context.textOf(path));
  }

  /** The source of a symbol. */
  of({ path, line, endLine }: NodeRow): string {
    return this.lines(path)
      .slice(line - 1, endLine)
      .join("\n");
  }

  /** The innermost symbol around a line, or else its file. */
  around(path: string, line: number): NodeRow | undefined {
    const holding = this.symbols(path).filter((row) => row.line <= line && line <= row.endLine);
    return holding.find((row) => row.line === holding.at(-1)?.line) ?? this.node(path);
  }

  isImportLine(path: string, line: number): boolean {
    const lines = getOrCreate(this.importLines, path, () => new Set(this.context.dependents.importLinesOf(path)));
    return lines.has(line);
  }

  /** Where each of some names is written and not explained. One that is nowhere has no entry. */
  unexplained(names: Iterable<string>): Map<string, readonly Written[]> {
    const asked = [...names];
    // A walk meets a name such as `handle` at every level, and every file may hold it.
    const fresh = asked.filter((name) => !this.written.has(name));
    const found = this.findUnexplained(fresh);
    for (const name of fresh) this.written.set(name, found.get(name) ?? []);
    const entries = asked.map((name) => [name, this.written.get(name) ?? []] as const);
    return new Map(entries.filter(([, places]) => places.length > 0));
  }

  private findUnexplained(names: readonly string[]): Map<string, Written[]> {
    const { context } = this;
    const keyed = names.flatMap((name) => [keyWordOf(name) ?? []].flat().map((word) => ({ name, word })));
    const byHash = groupBy(keyed, ({ word }) => hashOfWord(word));
    if (keyed.length > FEW_NAMES) this.accounts ??= context.accounts.all();
    const files =
      (keyed.length > 0 ? this.accounts : undefined) ??
      new Map(keyed.flatMap(({ word }) => context.accounts.thatMayHold(word)).map((file) => [file.id, file])).values();
    const hashes = new Set(byHash.keys());
    const found = new Map<string, Written[]>();
    for (const file of files) {
      for (const [hash, occurrences] of getOrCreate(this.words, file.id, () => wordsOf(context, file)).among(hashes))
        for (const { name } of byHash.get(hash) ?? [])
          for (const occurrence of occurrences) append(found, name, { file, ...occurrence });
    }
    return found;
  }

  /** The lines that match a pattern, without comments. `literal` is a text that every file with a match holds. */
  mentions(literal: string, pattern: RegExp, isWanted: (file: FileRow) => boolean): Mention[] {
    return this.holders(literal)
      .filter((file) => isWanted(file) && (pattern.ignoreCase || this.text(file.path).includes(literal)))
      .flatMap((file) => this.mentionsIn(file, pattern));
  }

  /** The source files of tests and of their helpers that hold a text, in any case. */
  testFilesHolding(literal: string): string[] {
    return this.holders(literal).flatMap(({ path, family, role }) =>
      family && role === "test" && this.text(path).toLowerCase().includes(literal) ? path : [],
    );
  }

  mentionsIn(file: FileRow, pattern: RegExp): Mention[] {
    const conventions = conventionsOf(file);
    const found: Mention[] = [];
    this.lines(file.path).forEach((text, at) => {
      if (pattern.test(text) && !isBlankOrComment(text, conventions))
        found.push({ file, line: at + 1, isImport: this.isImportLine(file.path, at + 1) });
    });
    return found;
  }
}
