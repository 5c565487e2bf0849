// The grammar leaves the inside of a macro or an attribute as bare tokens, so uses there are told by their shape.

import {
  type Expression,
  type Flags,
  isNamed,
  NO_FLAGS,
  type Scope,
  type Site,
  type Space,
  UNKNOWN,
} from "../../syntax/parsed-file.js";
import type { Node } from "../../syntax/tree/tree.js";
import { wordSet } from "../parsed/meaning.js";

type TokenUse = Omit<Site, "from">;

/** Standard macros whose arguments are plain expressions. */
const TRANSPARENT = /^(std::)?((debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format(_args)?|panic|vec|dbg)$/;
const MAY_BIND = /\||=>|\b(let|for)\b/;
const NOT_EVALUATED = /^(stringify|cfg|cfg_attr|doc|allow|warn|deny|expect|repr|quote|quote_spanned|parse_quote)$/;
/** Inside tokens the grammar takes some names for keywords, and some keywords for names. */
const NAMES = wordSet("identifier default union gen crate super self");
const KEYWORDS = wordSet("in else move ref dyn _");
const DECLARING = wordSet("fn struct enum const static type trait mod let ' $");

const isGroup = (token: Node | undefined): boolean =>
  token?.type === "token_tree" || token?.type === "token_repetition";
export const tokensOf = (group: Node): Node[] =>
  group.children.filter((token): token is Node => token !== null && !token.isExtra);

export function sitesIn(group: Node, scope: Scope): TokenUse[] {
  const name = group.parent?.firstNamedChild?.text ?? "";
  if (group.parent?.type === "macro_rule") return read(group, scope, ["guess"]);
  if (NOT_EVALUATED.test(name)) return [];
  if (group.parent?.type === "attribute") {
    const uses = read(group, scope, ["guess"]);
    // A derive macro implements the trait of its own name, by convention alone.
    if (name === "derive")
      return uses.flatMap(({ expression, ...use }) =>
        /^[a-z]/.test(expression.name)
          ? []
          : [{ ...use, kind: "implements", expression: { ...expression, space: "type" } }],
      );
    const values = [...group.text.matchAll(/=[^,]*/g)].map(({ index, 0: text }) => [index, index + text.length]);
    return uses.filter(({ expression: { offset } }) =>
      values.some(([start = 0, end = 0]) => offset - group.startIndex > start && offset - group.startIndex < end),
    );
  }
  return read(group, scope, TRANSPARENT.test(name) && !MAY_BIND.test(group.text) ? [] : ["doubtful"]);
}

function read(group: Node, scope: Scope, marks: readonly string[]): TokenUse[] {
  const tokens = tokensOf(group);
  const types = tokens.map(({ type }) => type);
  const flagged = (...more: string[]): Flags => new Set([...marks, ...more]);
  const uses: TokenUse[] = [];
  /** What the tokens so far add up to. */
  let last: Expression = UNKNOWN;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Node;
    const [before, type = ""] = [types[at - 1] ?? "", types[at]];
    if (isGroup(token)) {
      const isSkipped = before === "#" || (before === "!" && NOT_EVALUATED.test(tokens[at - 2]?.text ?? ""));
      const isOther = before === "!" && NAMES.has(types[at - 2] ?? "") && !TRANSPARENT.test(tokens[at - 2]?.text ?? "");
      if (!isSkipped) uses.push(...read(token, scope, isOther && marks.length === 0 ? ["doubtful"] : marks));
      last = isNamed(last) && last.space === "function" ? { is: "call", inner: last, flags: NO_FLAGS } : UNKNOWN;
      continue;
    }
    if (type === "string_literal") uses.push(...constantsIn(token, scope, flagged("guess")));
    const text = type === "metavariable" ? token.text.replace(/^\$crate$/, "crate") : token.text;
    if (!(NAMES.has(type) || text === "crate") || KEYWORDS.has(text) || DECLARING.has(before)) {
      if (type !== "." && type !== "::") last = UNKNOWN;
      continue;
    }
    const next = afterTurbofish(types, at + 1);
    const [after, isDotted] = [types[next], before === "."];
    const isMacro = after === "!" && isGroup(tokens[next + 1]);
    const isCall = after === "token_tree" && tokens[next]?.firstChild?.type === "(";
    const space: Space = isMacro ? "macro" : isCall ? "function" : after === "::" ? "type" : "value";
    const naming = { name: text, space, scope, offset: token.startIndex };
    if (isDotted || (before === "::" && (last.is !== "unknown" || /^>|metavariable/.test(types[at - 2] ?? ""))))
      last = { is: "member", receiver: last, ...naming, flags: isDotted ? flagged("dot") : flagged() };
    else if (text === "self" && after !== "::") last = { is: "self", scope };
    else last = { is: "name", ...naming, flags: before === "::" ? flagged("absolute") : flagged() };
    const isLabel = !isDotted && (after === ":" || after === "=");
    if (isNamed(last) && !isLabel && (isCall || !/^(crate|super|self|Self)$/.test(text))) {
      const { row, column } = token.startPosition;
      const isImplemented = after === "for" && types.slice(0, at).includes("impl");
      const kind =
        isMacro || (isCall && !isPattern(group, types, next)) ? "calls" : isImplemented ? "implements" : "references";
      // A capitalised name on its own is as often a type as a value.
      const isEither = space === "value" && !isDotted && /^[A-Z].*[a-z]/.test(text);
      uses.push({ kind, expression: isEither ? { ...last, space: "type" } : last, line: row + 1, column });
    }
  }
  return uses;
}

/** A format string can name a constant, as in `"{WIDTH}"`. */
function constantsIn({ text, startIndex, startPosition }: Node, scope: Scope, flags: Flags): TokenUse[] {
  return [...text.matchAll(/(?<=(?<!\{)\{)[A-Z][A-Z\d_]*(?=[:}])/g)].map(({ 0: name, index }) => ({
    kind: "references",
    expression: { is: "name", name, space: "value", scope, offset: startIndex + index, flags },
    line: startPosition.row + text.slice(0, index).split("\n").length,
    column: 0,
  }));
}

function afterTurbofish(types: readonly string[], start: number): number {
  if (types[start] !== "::" || !types[start + 1]?.startsWith("<")) return start;
  for (let [at, depth] = [start + 1, 0]; at < types.length; at++) {
    const [brackets = ""] = types[at]?.match(/^(<+|>+)$/) ?? [];
    depth += brackets.startsWith("<") ? brackets.length : -brackets.length;
    if (depth <= 0) return at + 1;
  }
  return start;
}

/** `Some(x)` is no call before `=>` or `=`, nor as the second argument of `matches!`. */
function isPattern(group: Node, types: readonly string[], at: number): boolean {
  if (types[at + 1] === "=>" || types[at + 1] === "=") return true;
  const before = types.slice(0, at);
  const isMatches = /matches$/.test(group.previousSibling?.previousSibling?.text ?? "");
  return isMatches && before.includes(",") && !before.includes("if");
}
