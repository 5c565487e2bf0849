// Where declarations start and end in code that nothing parses, going by its indentation.
import { partitionPoint } from "../../model/collections.js";
import type { SymbolFact } from "../../model/facts.js";
import { type SymbolKind, symbolId } from "../../model/graph.js";
import { codeOnly } from "../../model/plain-code.js";
import type { LineColumn } from "../../model/positions.js";
import { tidySignature } from "../../model/signatures.js";
import { lineColumnFinder } from "../../workspace/text.js";

/** One declaration, from its name to its end. Overloads, and a class with its companion, are several with one id. */
export interface Declared {
  readonly names: readonly string[];
  readonly kind: SymbolKind;
  readonly offset: number;
  readonly end: number;
  readonly doc: string;
}

const CLOSES = /^(?:[)\]{}]|end\b|extends\b|with\b)/;

export class Layout {
  /** The text without its comments and strings. */
  readonly code: string;
  readonly placeAt: (offset: number) => LineColumn;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.code = codeOnly(text);
    this.placeAt = lineColumnFinder(text);
  }

  spanOfLines(first: number, last: number): { start: number; end: number } {
    const startOf = (line: number): number => partitionPoint(this.text.length, (at) => this.placeAt(at).line < line);
    return { start: startOf(first), end: Math.max(startOf(first), startOf(last + 1) - 1) };
  }

  /** A declaration goes on over the lines that are indented further than its own, and those that close it. */
  endOfDeclarationAt(offset: number): number {
    const { code } = this;
    const start = offset - this.placeAt(offset).column;
    const lines = /^([ \t]*)(.*)$/gm;
    lines.lastIndex = start;
    const [first = "", indent = ""] = lines.exec(code) ?? [];
    const closer = this.closerAround(offset, start + first.length);
    if (closer !== undefined) return closer;
    let end = start + first.trimEnd().length;
    for (let line = lines.exec(code); line; line = lines.exec(code)) {
      const [whole, own = "", rest = ""] = line;
      if (whole === "") lines.lastIndex++;
      if (rest.trim() === "") continue;
      if (own.length < indent.length || (own.length === indent.length && !CLOSES.test(rest))) break;
      end = line.index + whole.trimEnd().length;
    }
    return end;
  }

  symbolsOf(declarations: readonly Declared[]): SymbolFact[] {
    const symbols = new Map<string, SymbolFact>();
    for (const { names, kind, offset, end, doc } of declarations) {
      const [id, name, last] = [this.idOf(names), this.placeAt(offset), this.placeAt(end)];
      const first = symbols.get(id);
      const start = offset - name.column + this.code.slice(offset - name.column).search(/\S/);
      const owner = this.idOf(names.slice(0, -1));
      symbols.set(id, {
        id,
        name: names.at(-1) ?? "",
        qualifiedName: names.join("."),
        kind,
        owner: symbols.has(owner) ? owner : undefined,
        line: name.line,
        signature: this.headOf(start, offset, end),
        ...first,
        endLine: Math.max(last.line, first?.endLine ?? 0),
        doc: first?.doc || doc,
        extent: {
          column: first?.extent?.column ?? this.placeAt(start).column,
          endColumn: last.column,
          names: [...(first?.extent?.names ?? []), name],
        },
      });
    }
    return [...symbols.values()];
  }

  /** Makes what gives the id of the innermost declaration around an offset, or else the file's. */
  ownersAmong(declarations: readonly Declared[]): (offset: number) => string {
    return (at) => {
      const around = declarations.findLast(({ offset, end }) => offset <= at && at <= end);
      return around ? this.idOf(around.names) : this.path;
    };
  }

  idOf(names: readonly string[], path = this.path): string {
    return symbolId(path, names.join("."));
  }

  /** One that stands within brackets, as a constructor's field does, ends at their comma or their end. */
  private closerAround(offset: number, lineEnd: number): number | undefined {
    const { code } = this;
    const isInList = /\([^()]*$/.test(code.slice(offset - this.placeAt(offset).column, offset));
    for (let at = offset, depth = 0; at < lineEnd; at++) {
      const character = code[at] as string;
      if ("([{".includes(character)) depth++;
      else if (")]}".includes(character) && depth-- === 0) return at;
      else if (depth === 0 && (character === ";" || (character === "," && isInList))) return at;
    }
    return undefined;
  }

  /** Up to its body or its value. */
  private headOf(start: number, name: number, end: number): string {
    let at = name;
    for (let depth = 0; at < end; at++) {
      const character = this.code[at] as string;
      if ("([".includes(character)) depth++;
      else if (")]".includes(character)) depth--;
      else if (
        depth <= 0 &&
        at > name &&
        /[{\n]|=/.test(character) &&
        !/^[^\w\s]+$/.test(this.code.slice(name, at + 1))
      )
        break;
    }
    // What stands in brackets has its type's keywords before it.
    const opened = this.code.slice(start, name).search(/[^(,{;]*$/);
    return tidySignature(this.text.slice(start + opened, at));
  }
}
