import { isRemark, withoutLinking } from "../../model/linking-statements.js";
import type { QueryContext } from "../../query/context.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow } from "../../store/graph-reader.js";

export interface Mention {
  readonly file: FileRow;
  readonly line: number;
  /** Whether the line only imports or exports names. */
  readonly isLinking: boolean;
}

/** The lines of the project's files, each read once for one answer. */
export class Sources {
  private readonly whole = new Map<string, string[]>();
  private readonly unlinked = new Map<string, string[]>();

  constructor(private readonly context: QueryContext) {}

  lines(path: string): readonly string[] {
    const lines = this.whole.get(path) ?? this.context.textOf(path).split("\n");
    this.whole.set(path, lines);
    return lines;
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

  isLinking(path: string, family: string, line: number): boolean {
    const lines = this.unlinked.get(path) ?? withoutLinking(this.text(path), family).split("\n");
    this.unlinked.set(path, lines);
    return isRemark(lines[line - 1] ?? "", family);
  }

  /** The lines that match a pattern, without comments. `literal` is a text that every match holds. */
  mentions(literal: string, pattern: RegExp, isWanted: (file: FileRow) => boolean): Mention[] {
    return this.context.catalog
      .filesThatMayHold(literal)
      .filter(isWanted)
      .flatMap((file) => this.mentionsIn(file, pattern));
  }

  mentionsIn(file: FileRow, pattern: RegExp): Mention[] {
    const family = file.family ?? "";
    return this.lines(file.path).flatMap((text, at) =>
      pattern.test(text) && !isRemark(text, family)
        ? { file, line: at + 1, isLinking: this.isLinking(file.path, family, at + 1) }
        : [],
    );
  }
}
