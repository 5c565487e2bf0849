// A component's code keeps its lines, but moves within those that it shares with markup.
import type { FileFacts } from "../../../model/facts.js";
import type { LineColumn } from "../../../model/positions.js";
import { identifiersIn, wordPattern } from "../../../model/words.js";
import type { Addendum } from "./addendum.js";

/** Gives the facts the columns of the file's own text, and none where that is not certain. Their lines stay. */
export function onTrueColumns(facts: FileFacts, { text, firstLine, origins }: Addendum, code: string): FileFacts {
  const [written, compiled] = [text.split("\n"), code.split("\n")];
  const isKept = (line: number): boolean => written[line - 1] === compiled[line - 1];
  const placed = ({ line, column }: LineColumn): LineColumn | undefined => {
    const origin = origins[line - firstLine];
    if (origin || isKept(line)) return origin ? { line: origin.line, column: origin.column } : { line, column };
    const found = sameWordIn(written[line - 1] ?? "", compiled[line - 1] ?? "", column);
    return found === undefined ? undefined : { line, column: found };
  };
  const { moduleNames, dependencies } = facts;
  return {
    ...facts,
    symbols: facts.symbols.map(({ extent, ...symbol }) => ({
      ...symbol,
      extent: extent && {
        column: isKept(symbol.line) ? extent.column : 0,
        endColumn: isKept(symbol.endLine) ? extent.endColumn : text.length,
        names: extent.names.flatMap((name) => placed(name) ?? []),
      },
    })),
    edges: facts.edges.map(({ column, ...edge }) => ({
      ...edge,
      column: column === undefined ? undefined : placed({ line: edge.line, column })?.column,
    })),
    moduleNames: moduleNames && {
      ...moduleNames,
      imported: moduleNames.imported.filter(({ line }) => line < firstLine && isKept(line)),
      exported: [...moduleNames.exported, { name: "default", target: facts.path }],
    },
    dependencies: dependencies && {
      ...dependencies,
      uses: dependencies.uses.map((use) => ({ ...use, place: use.place && placed(use.place) })),
    },
  };
}

/** Code is copied in its order, so if both lines hold a word equally often, each of its places has one twin. */
function sameWordIn(written: string, compiled: string, column: number): number | undefined {
  const pattern = new RegExp(wordPattern(identifiersIn(compiled.slice(column))[0] ?? ""), "g");
  const [inText = [], inCode = []] = [written, compiled].map((line) =>
    Array.from(line.matchAll(pattern), ({ index }) => index),
  );
  return inText.length === inCode.length ? inText[inCode.indexOf(column)] : undefined;
}
