// Lays a document over a file's text, and so finds whether it was made from that text. An index seldom holds the text, and
// times mean nothing after a clone. But it says which name stands at each of its ranges, and nearly any edit that matters
// moves or replaces one of those, or adds code after the last.
import { getOrCreate, groupBy, memoized } from "../../model/collections.js";
import { codeOnly } from "../../model/plain-code.js";
import { type Document, ENCODINGS, type Occurrence, ROLES } from "../../model/scip/messages.js";
import { descriptorsOf, isLocalSymbol, plainName } from "../../model/scip/symbols.js";
import { holdsWord } from "../../model/words.js";

/** What any index has an occurrence for. */
const DECLARATION = /\b(?:def|fun|func|fn|class|object|module|trait) +\w/;
/** What one that lists locals has an occurrence for too: a variable, a call, or the receiver of a member. */
const USE =
  /\b(?:val|var|let) +\w|(?<![\w.@$:])(?!(?:this|self|super|if|for|while|switch|when|catch|return|yield|end|get|set|init)\b)[a-z_]\w*[(.]/i;
/** Keywords at which producers put symbols that are not named there. */
const KEYWORD = /^(this|self|super|it|new|init|field|constructor|companion|object|get|set)\b/i;
const LEAST_SHARE_OF_LOCALS = 0.1;
const IN_WORD = /[\p{L}\p{N}_]/u;

export interface Placed {
  readonly symbol: string;
  readonly isDefinition: boolean;
  readonly line: number;
  readonly column: number;
  readonly offset: number;
  /** The text in its range. */
  readonly written: string;
  /** Whether that is its symbol's own name. */
  readonly isNamed: boolean;
  /** The offset at which its declaration ends, if the index says so. */
  readonly end: number | undefined;
}

const nameOfSymbol = memoized((symbol: string): string => plainName(descriptorsOf(symbol).at(-1)?.name ?? ""), 20_000);

/** Gives the occurrences in the order of the text, or nothing if the file has changed. */
export function placeDocument(document: Document, text: string): Placed[] | undefined {
  if (document.text !== "" && document.text !== text) return undefined;
  const lines = text.split("\n");
  const { utf8, utf16, utf32, unspecified } = ENCODINGS;
  for (const encoding of document.encoding === unspecified ? [utf16, utf8, utf32] : [document.encoding]) {
    // The text has lost any byte order mark, which some producers count as a column.
    for (const mark of [0, encoding === utf8 ? 3 : 1]) {
      const placed = placeAll(document.occurrences, lines, (line, column) =>
        unitsBefore(lines[line] ?? "", column - (line === 0 ? mark : 0), encoding),
      );
      if (placed && (document.text !== "" || (holdsNames(placed, lines) && !hasCodeAfter(placed, text)))) return placed;
    }
  }
  return undefined;
}

function placeAll(
  occurrences: readonly Occurrence[],
  lines: readonly string[],
  columnOf: (line: number, column: number) => number,
): Placed[] | undefined {
  const starts = [0];
  for (const { length } of lines.slice(0, -1)) starts.push((starts.at(-1) as number) + length + 1);
  const placed: Placed[] = [];
  for (const { range, symbol, roles, enclosing } of occurrences) {
    const [line, , endLine] = range;
    if (starts[endLine] === undefined || starts[line] === undefined) return undefined;
    // A range over several lines is no name.
    if (symbol === "" || endLine !== line) continue;
    const [text, name] = [lines[line] as string, nameOfSymbol(symbol)];
    const [column = 0, endColumn = 0] = [range[1], range[3]].map((each) => Math.max(0, columnOf(line, each)));
    // What is cut short by the end of its line still counts with its whole length.
    const written = text.slice(column, endColumn).padEnd(Math.min(endColumn - column, name.length));
    const isQuoted = written !== "" && text.startsWith(`\`${name}\``, column);
    const isBare = written.replace(/^:| ?=$/g, "") === name && !cutsWord(text, column) && !cutsWord(text, endColumn);
    const isNamed = name !== "" && (isQuoted || isBare);
    const end = enclosing && (starts[enclosing[2]] ?? (starts.at(-1) as number)) + columnOf(enclosing[2], enclosing[3]);
    const isDefinition = (roles & ROLES.definition) !== 0;
    placed.push({
      symbol,
      isDefinition,
      line: line + 1,
      column,
      offset: starts[line] + column,
      written,
      isNamed,
      end,
    });
  }
  return placed.sort((a, b) => a.offset - b.offset);
}

/** Turns a column in any encoding into one in UTF-16. */
function unitsBefore(line: string, column: number, encoding: number): number {
  if (encoding === ENCODINGS.utf16 || Buffer.byteLength(line) === line.length) return column;
  let [units, counted] = [0, 0];
  for (const character of line) {
    if (counted >= column) return units;
    counted += encoding === ENCODINGS.utf8 ? Buffer.byteLength(character) : 1;
    units += character.length;
  }
  return units + column - counted;
}

/**
 * Producers also put symbols at operators, aliases and whole expressions, so a range may hold other text than a name.
 * But one that is just as long as the name once held it.
 */
function holdsNames(placed: readonly Placed[], lines: readonly string[]): boolean {
  const renamings = lines.filter((line) => /\b(import|as|alias)\b/.test(line));
  const locals = new Map<string, string>();
  const mayHold = ({ symbol, written, line, column }: Placed): boolean => {
    const text = lines[line - 1] as string;
    const isWhole = !cutsWord(text, column) && !cutsWord(text, column + written.length);
    if (written === "" || KEYWORD.test(written)) return true;
    if (isLocalSymbol(symbol)) {
      // A local has no name in the index, but is the same text wherever it is as long.
      const first = getOrCreate(locals, `${symbol} ${written.length}`, () => written);
      return written.startsWith("`") || (isWhole && first === written && written.trim() !== "");
    }
    const name = nameOfSymbol(symbol);
    if (written.length !== name.length || !/^[\p{L}_$]/u.test(name)) return true;
    const names = descriptorsOf(symbol).map((each) => plainName(each.name).toLowerCase());
    const isAlias = (each: string): boolean =>
      /^\w+$/.test(written) && holdsWord(each, name) && holdsWord(each, written);
    return isWhole && (names.includes(written.toLowerCase()) || renamings.some(isAlias));
  };
  const together = [...groupBy(placed, ({ offset }) => offset).values()];
  return together.every((all) => all.some(({ isNamed }) => isNamed) || all.every(mayHold));
}

const cutsWord = (text: string, at: number): boolean =>
  IN_WORD.test(text[at - 1] ?? "") && IN_WORD.test(text[at] ?? "");

function hasCodeAfter(placed: readonly Placed[], text: string): boolean {
  const last = placed.at(-1);
  const start = last ? text.indexOf("\n", last.offset) : 0;
  const rest = start < 0 ? "" : codeOnly(text).slice(start);
  const locals = placed.filter(({ symbol }) => isLocalSymbol(symbol) || symbol.endsWith(")"));
  const listsLocals = locals.length > placed.length * LEAST_SHARE_OF_LOCALS;
  return DECLARATION.test(rest) || (listsLocals && USE.test(rest));
}
