import type { SyntaxRules } from "../../syntax/grammar.js";
import { blank } from "../../syntax/source-text.js";

const DIRECTIVE = /^[ \t]*#[ \t]*(if|ifn?def|elif|elseif|else|endif)\b.*/gm;

/** Grammars take `#if` only between whole statements. Elsewhere the code parses with all branches, or with the first. */
export const withoutConditionals: NonNullable<SyntaxRules["rewrite"]> = (root, text, parses) => {
  if (!root.hasError || text.search(DIRECTIVE) < 0) return text;
  const allBranches = text.replace(DIRECTIVE, blank);
  if (parses(allBranches)) return allBranches;
  const isLater: boolean[] = [];
  const lines = text.split("\n").map((line) => {
    const [, word] = new RegExp(DIRECTIVE).exec(line) ?? [];
    if (word === "endif") isLater.pop();
    else if (word?.startsWith("if")) isLater.push(false);
    else if (word) isLater.splice(-1, 1, true);
    return word || isLater.includes(true) ? blank(line) : line;
  });
  return parses(lines.join("\n")) ? lines.join("\n") : text;
};
