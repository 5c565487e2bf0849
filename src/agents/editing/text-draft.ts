/** Replaces the characters from `start` up to `end`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A text under edit, which knows the way back. The way back holds only the characters that were taken out. */
export class TextDraft {
  #text: string;
  readonly #undo: Splice[] = [];

  constructor(text: string) {
    this.#text = text;
  }

  get text(): string {
    return this.#text;
  }

  /** The splices that, applied in this order, give back the first text. */
  get undo(): readonly Splice[] {
    return this.#undo;
  }

  get lineEnding(): string {
    return /\r?\n/.exec(this.#text)?.[0] ?? "\n";
  }

  splice(start: number, end: number, text: string): void {
    this.#undo.unshift({ start, end: start + text.length, text: this.#text.slice(start, end) });
    this.#text = this.#text.slice(0, start) + text + this.#text.slice(end);
  }

  /** Adds lines at the end after a blank one. A missing last line ending stays missing, so that removal is exact. */
  appendParagraph(lines: readonly string[]): void {
    const { text, lineEnding } = this;
    const paragraph = lines.join(lineEnding);
    if (text === "") this.splice(0, 0, paragraph + lineEnding);
    else if (text.endsWith("\n")) this.splice(text.length, text.length, lineEnding + paragraph + lineEnding);
    else this.splice(text.length, text.length, lineEnding + lineEnding + paragraph);
  }

  /** Removes the whole lines that a range touches, and the blank line that set them apart. */
  removeParagraph(start: number, end: number): void {
    const from = lineStart(this.#text, start);
    const to = lineEnd(this.#text, end);
    if (from === 0) this.splice(0, to + matchLength(/^(\r?\n){1,2}/, this.#text.slice(to)), "");
    else this.splice(from - matchLength(/(\r?\n){1,2}$/, this.#text.slice(0, from)), to, "");
  }
}

export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf("\n") + 1;
}

export function lineEnd(text: string, offset: number): number {
  return offset + matchLength(/^[^\r\n]*/, text.slice(offset));
}

export function lineNumber(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function matchLength(pattern: RegExp, text: string): number {
  return pattern.exec(text)?.[0].length ?? 0;
}
