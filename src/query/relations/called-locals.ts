// A nested function may call a value that the function around it holds, as `save` in `const { save } = useSave("/x")`.
// That call has no edge: the edges are on the line that made the value. Both places are found by their look alone.
import { isBlankOrComment } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { groupBy } from "../../model/collections.js";
import { escapeRegExp, holdsWord } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import type { RelatedNode } from "../replies.js";
import { describe } from "./related-nodes.js";
import { walkRelation } from "./walk.js";

export interface CalledLocal {
  readonly name: string;
  /** Where it, or a method of it, is called. */
  readonly lines: readonly number[];
  /** The id of the function that holds it. */
  readonly held_by: string;
  /** The line that makes it, with what that calls here and across a boundary. A parameter has none. */
  readonly made_at?: { readonly line: number; readonly text: string; readonly callees: readonly RelatedNode[] };
}

const FUNCTIONS = /^(function|method|constructor)$/;
/** `save(` or `saver.run(`, with the first name and the last member. */
const CALL = /(?<![\w$.])([A-Za-z_$][\w$]*)(?:!?\??\.([\w$]+))*!?(?:\?\.)?(?:<[^<>()]*>)?\(/g;
/** A pattern or some names, maybe a type, and the `=` after them. */
const BINDING =
  /(\{[^{}]*\}|\[[^[\]]*\]|(?<![\w$.])[\w$]+(?:, *[\w$]+)*)(?:: *[\w$.<>[\]| ]+)? +:?=\s|(?<=\b(?:const|let|var) *)(\{[^{}]*\}|\[[^[\]]*\]|[\w$]+)=/g;
const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;

export function calledLocalsOf(context: QueryContext, row: NodeRow): CalledLocal[] {
  const { graph } = context;
  const holders: NodeRow[] = [];
  for (let at = graph.ownerOf(row); at; at = graph.ownerOf(at)) if (FUNCTIONS.test(at.kind)) holders.push(at);
  if (holders.length === 0 || !FUNCTIONS.test(row.kind)) return [];
  const code = codeOf(row, context.linesOf(row.path));
  const symbols = graph.symbolsIn(row.path);
  const own = code.slice(row.line - 1, row.endLine);
  const known = edgesFrom(context, [row.ref], "callees");
  const calls = own.flatMap((text, at) =>
    [...text.matchAll(CALL)].flatMap(([, name = "", member = name]) => {
      const line = row.line + at;
      return known.some((each) => each.name === member && each.lines.includes(line)) ? [] : { name, line };
    }),
  );
  const found = [...groupBy(calls, ({ name }) => name)].flatMap(([name, sites]): CalledLocal | [] => {
    if (name === row.name || takes(row, name) || bindingLines(own, name).length > 0) return [];
    const lines = [...new Set(sites.map(({ line }) => line))];
    for (const holder of holders) {
      const others = symbols.filter(({ owner, kind }) => owner === holder.ref && FUNCTIONS.test(kind));
      const line = bindingLines(code.slice(holder.line - 1, holder.endLine), name)
        .map((at) => holder.line + at)
        .find((at) => !others.some((each) => each.line < at && at <= each.endLine));
      const local = { name, lines, held_by: holder.id };
      if (takes(holder, name)) return local;
      if (line === undefined) continue;
      const last = lastLineOf(code, line);
      const isWithin = (at: number): boolean => line <= at && at <= last;
      const sources = [holder.ref, ...symbols.flatMap((each) => (isWithin(each.line) ? each.ref : []))];
      const callees = (["callees", "remote"] as const)
        .flatMap((relation) => edgesFrom(context, sources, relation))
        .flatMap((node) => {
          const [lines, line_texts] = [
            node.lines.filter(isWithin),
            node.line_texts.filter((_, at) => isWithin(node.lines[at] ?? 0)),
          ];
          return lines.length > 0 && node.side !== "client" ? { ...node, lines, line_texts } : [];
        });
      return { ...local, made_at: { line, text: context.lineText(row.path, line, "="), callees } };
    }
    return [];
  });
  const crosses = ({ made_at }: CalledLocal): number => Number(made_at?.callees.some(({ side }) => side) ?? false);
  return found.sort((a, b) => crosses(b) - crosses(a));
}

/** The lines on which a function calls one of its own parameters or variables, as `each` in `for (const each of all) each()`. */
export function callsOfOwnValues(context: QueryContext, row: NodeRow): { name: string; line: number }[] {
  const own = codeOf(row, context.linesOf(row.path).slice(row.line - 1, row.endLine));
  // Neither the results of `count() (int64, error)` nor the arguments of `dict[int, str]` are parameters.
  const head = { ...row, signature: row.signature.replace(/(?<=\)) \([^()]*\)$|(?<=\w)\[[^[\]]*\]/g, "") };
  const uncalled = own.map((text) => text.replace(CALL, "("));
  const isLooped = (name: string): boolean =>
    uncalled.some((text) => /\bfor(each)?\b/.test(text) && holdsWord(text, name));
  return own.flatMap((text, at) =>
    [...text.matchAll(CALL)].flatMap(([, name = "", member]) => {
      if (member !== undefined || name === row.name) return [];
      return takes(head, name) || bindingLines(uncalled, name).length > 0 || isLooped(name)
        ? { name, line: row.line + at }
        : [];
    }),
  );
}

/** Lines without their comments and strings. */
function codeOf(row: NodeRow, lines: readonly string[]): string[] {
  const conventions = conventionsOf(row);
  return lines.map((text) => (isBlankOrComment(text, conventions) ? "" : text.replace(STRING, '""')));
}

function edgesFrom(context: QueryContext, refs: readonly number[], relation: "callees" | "remote"): RelatedNode[] {
  return describe(context, walkRelation(context.graph, relation, refs, [], 1), "");
}

const takes = ({ signature }: NodeRow, name: string): boolean =>
  new RegExp(`[({,]\\s*${escapeRegExp(name)}\\s*[,:=})? ]`).test(signature);

/** The indexes of the lines with the `=` that gives a name its value. In `{ save: store }`, that name is `store`. */
function bindingLines(lines: readonly string[], name: string): number[] {
  const text = lines.join("\n");
  const bound = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$]| *:)`);
  return [...text.matchAll(BINDING)].flatMap(({ 0: whole, 1: spaced, 2: tight, index }) =>
    bound.test(spaced ?? tight ?? "") ? text.slice(0, index + whole.trimEnd().length).split("\n").length - 1 : [],
  );
}

/** Where the value that is assigned on a line ends. */
function lastLineOf(code: readonly string[], line: number): number {
  let depth = 0;
  for (let at = line; at <= code.length; at++) {
    const text = code[at - 1] ?? "";
    for (const [bracket] of text.slice(at === line ? text.indexOf("=") : 0).matchAll(/[()[\]{}]/g))
      depth += "([{".includes(bracket) ? 1 : -1;
    if (depth <= 0 && !/=\s*$/.test(text)) return at;
  }
  return line;
}
