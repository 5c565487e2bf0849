import { isBlankOrComment } from "../languages/conventions.js";
import { conventionsAt } from "../languages/registry.js";
import { memoized } from "../model/collections.js";
import { hashOfWord, type PackedWords } from "../model/occurrences/packing.js";
import { QueryContext } from "../query/context.js";
import { occurrencesOf, type Unexplained, wordsOf } from "../query/mentions.js";
import type { Connection } from "../store/connection.js";
import type { FileLine, NodeRow } from "../store/graph-reader.js";
import { SiteReader, type SiteRow } from "../store/site-reader.js";
import type { Departure, Edit } from "./edit.js";
import type { FileSyntax, Syntaxes } from "./syntax.js";

/** The project as it is now, with its edges line by line, and the edit that led to it. */
export class Scene extends QueryContext {
  readonly sites: SiteReader;
  readonly edgesIn = memoized((path: string): readonly SiteRow[] => this.sites.in(path));
  readonly node = memoized((id: string): NodeRow | undefined => this.graph.byId(id));
  readonly symbolsIn = memoized((path: string): readonly NodeRow[] => this.graph.symbolsIn(path));
  readonly occurrencesOf = memoized((name: string): readonly Unexplained[] => occurrencesOf(this, name));
  private readonly wordsIn = memoized((path: string): PackedWords | undefined => {
    const account = this.accounts.of(path);
    return account && wordsOf(this, account);
  });
  readonly syntaxOf = memoized((path: string): FileSyntax | undefined => this.syntaxes.of(path, this.textOf(path)));
  /** By the path that the file had then. */
  readonly formerLinesOf = memoized(
    (path: string): readonly string[] => this.edit.formerlyAt(path)?.before.split("\n") ?? this.linesOf(path),
  );

  constructor(
    root: string,
    connection: Connection,
    readonly edit: Edit,
    readonly syntaxes: Syntaxes,
  ) {
    super(root, connection);
    this.sites = new SiteReader(connection);
  }

  edgesAt(path: string, line: number): SiteRow[] {
    return this.edgesIn(path).filter((edge) => edge.line === line);
  }

  /** What an id stood for before the edit. */
  formerSymbol(id: string): Departure | NodeRow | undefined {
    return this.edit.departures.get(id) ?? this.node(id);
  }

  /** By the path that the file has now. A new file has none. */
  formerSyntaxOf(path: string): FileSyntax | undefined {
    const file = this.edit.at(path);
    if (!file) return this.syntaxOf(path);
    return file.previousPath === undefined ? undefined : this.syntaxes.of(file.previousPath, file.before);
  }

  /** The source files that the edit wrote, and that are indexed. */
  get editedSources(): string[] {
    return this.edit.files.flatMap(({ path }) =>
      path !== undefined && this.node(path) && this.syntaxOf(path) ? path : [],
    );
  }

  /** Where a line of the past is now, going by its text. One that was edited is nowhere. */
  placesOfFormer({ path: formerPath, line }: FileLine): FileLine[] {
    const file = this.edit.formerlyAt(formerPath);
    if (!file) return [{ path: formerPath, line }];
    const [{ path }, text] = [file, this.formerLinesOf(formerPath)[line - 1]?.trim()];
    return path === undefined
      ? []
      : this.linesOf(path).flatMap((each, at) => (each.trim() === text ? { path, line: at + 1 } : []));
  }

  /** The other way round: the numbers that a line's text had. */
  formerLinesAt(place: FileLine): number[] {
    const file = this.edit.at(place.path);
    if (!file) return [place.line];
    const [{ previousPath }, text] = [file, this.textAt(place).trim()];
    return previousPath === undefined
      ? []
      : this.formerLinesOf(previousPath).flatMap((each, at) => (each.trim() === text ? at + 1 : []));
  }

  textAt({ path, line }: FileLine): string {
    return this.linesOf(path)[line - 1] ?? "";
  }

  /** Nothing for a comment. */
  codeAt(place: FileLine): string {
    return isBlankOrComment(this.textAt(place), conventionsAt(place.path)) ? "" : this.textAt(place);
  }

  /** The lines of a file on which a bare name leads nowhere. */
  openLinesIn(path: string, name: string): number[] {
    const found = this.wordsIn(path)?.of(hashOfWord(name)) ?? [];
    return found.flatMap(({ line, kind }) => (kind === "name" ? line : []));
  }

  isKept(place: FileLine): boolean {
    return !this.edit.isNewLine(place.path, this.textAt(place));
  }

  /** Whether a test or a comment says that a line is meant to fail. */
  expectsError({ path, line }: FileLine): boolean {
    const around = this.linesOf(path).slice(Math.max(0, line - 4), line + 2);
    return this.syntaxes.readerOf(path)?.expectedError?.test(around.join("\n")) ?? false;
  }
}
