import { isBlankOrComment } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { getOrCreate } from "../../model/collections.js";
import type { QueryContext } from "../../query/context.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow } from "../../store/graph-reader.js";

export interface Mention {
  readonly file: FileRow;
  readonly line: number;
  /** Whether the line only imports or exports names. */
  readonly isImport: boolean;
}

/** The lines of the project's files, each read once for one answer. */
export class Sources {
  private readonly whole = new Map<string, string[]>();
  private readonly importLines = new Map<string, ReadonlySet<number>>();

  constructor(private readonly context: QueryContext) {}

  lines(path: string): readonly string[] {
    return getOrCreate(this.whole, path, () => this.context.textOf(path).split("\n"));
  }

  text(path: string): string {
    return this.lines(path).join("\n");
  }

  /** The source of a symbol. */
  of({ path, line, endLine }: NodeRow): string {
    return this.lines(path)
      .slice(line - 1, endLine)
      .join("\n");
  }

  isImportLine(path: string, line: number): boolean {
    const lines = getOrCreate(this.importLines, path, () => new Set(this.context.dependents.importLinesOf(path)));
    return lines.has(line);
  }

  /** The lines that match a pattern, without comments. `literal` is a text that every match holds. */
  mentions(literal: string, pattern: RegExp, isWanted: (file: FileRow) => boolean): Mention[] {
    return this.context.catalog
      .filesThatMayHold(literal)
      .filter(isWanted)
      .flatMap((file) => this.mentionsIn(file, pattern));
  }

  mentionsIn(file: FileRow, pattern: RegExp): Mention[] {
    const conventions = conventionsOf(file);
    return this.lines(file.path).flatMap((text, at) =>
      pattern.test(text) && !isBlankOrComment(text, conventions)
        ? { file, line: at + 1, isImport: this.isImportLine(file.path, at + 1) }
        : [],
    );
  }
}
