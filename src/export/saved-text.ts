import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError, unlessRefused } from "../model/errors.js";
import type { LineColumn } from "../model/positions.js";
import type { Range } from "../model/scip/messages.js";
import { decodeText, decodeUnmasked, hashOf } from "../workspace/text.js";

/** What may stand between a site's start and its name, as in `$total`, `:total`, `r#type` and `\Shop\Cart`. */
const BEFORE_NAME = /(?:[\p{L}\p{N}_]*\\)+|r#|[$:@`]/uy;
const IN_WORD = /[\p{ID_Continue}$]/u;
const QUOTES = /["'`<]/;

/** Turns the index's places into ranges of a file as it is saved. It gives none that does not hold what it should. */
export class SavedText {
  /** For a file whose bytes a reader of UTF-8 would see otherwise, the text that the ranges are about. */
  readonly embedded: string;
  private readonly lines: readonly string[];
  /** A byte order mark takes one column of the first line. */
  private readonly mark: number;

  constructor(root: string, { path, hash }: { readonly path: string; readonly hash: string }) {
    const bytes = unlessRefused(() => readFileSync(join(root, path))) ?? Buffer.alloc(0);
    const text = decodeText(bytes);
    if (hashOf(text) !== hash) throw new UserError(`${path} changed during the export. Run it again.`);
    const saved = bytes.toString();
    const hasMark = saved.startsWith("\uFEFF");
    const isPlain = isUtf8(bytes) && saved.slice(Number(hasMark)).replaceAll("\r\n", "\n") === decodeUnmasked(bytes);
    this.embedded = isPlain ? "" : text;
    this.mark = Number(isPlain && hasMark);
    this.lines = text.split("\n");
  }

  /** Some languages take a name in any case. */
  nameAt({ line, column }: LineColumn, spellings: readonly string[]): Range | undefined {
    const text = this.lines[line - 1] ?? "";
    BEFORE_NAME.lastIndex = column;
    for (const start of [column, column + (BEFORE_NAME.exec(text)?.[0].length ?? 0)]) {
      const name = spellings.find((each) => {
        const end = start + each.length;
        return (
          each !== "" &&
          text.slice(start, end).toLowerCase() === each.toLowerCase() &&
          !cutsWord(text, start) &&
          !cutsWord(text, end)
        );
      });
      if (name !== undefined) return this.between({ line, column: start }, { line, column: start + name.length });
    }
    return undefined;
  }

  /** A module is named by a word, or by all that stands between quotes. */
  moduleAt(place: LineColumn): Range | undefined {
    const text = this.lines[place.line - 1] ?? "";
    const pattern = QUOTES.test(text[place.column - 1] ?? "") ? /^[^"'`>]*/ : /^[\p{ID_Continue}$]*/u;
    return this.nameAt(place, text.slice(place.column).match(pattern) ?? []);
  }

  /** Where `receiver` stands, if the name at a place is its member, as in `receiver.name` and `receiver::name`. */
  receiverBefore({ line, column }: LineColumn, receiver: string): LineColumn | undefined {
    const text = this.lines[line - 1] ?? "";
    const dot = [".", "?.", "::"].find((each) => text.endsWith(receiver + each, column));
    return dot === undefined ? undefined : { line, column: column - dot.length - receiver.length };
  }

  /** A column past its line's end stands for that end. */
  between(start: LineColumn, end: LineColumn): Range {
    const columnOf = ({ line, column }: LineColumn): number =>
      Math.min(column, this.lines[line - 1]?.length ?? 0) + (line === 1 ? this.mark : 0);
    return [start.line - 1, columnOf(start), end.line - 1, columnOf(end)];
  }
}

/** PHP's `$total` is a sign and a word. */
const cutsWord = (text: string, at: number): boolean =>
  IN_WORD.test(text[at] ?? "") && IN_WORD.test(text[at - 1] ?? "") && text[at - 1] !== "$";
