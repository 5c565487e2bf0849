// The strings of a source file that look like routes.
import { FRAMEWORKS } from "../../boundaries/frameworks/registry.js";

/** A bracket in a string could otherwise keep a statement open to the end of the file. */
const MAX_LINES = 20;
const LITERALS: readonly RegExp[] = [
  // A route can start with its method, as in "GET /cart".
  /(["'`])(?:[A-Z]+ +)?(?<route>\/[\w\-.:{<][^\s"'`]*)\1/g,
  /\b(?:get|post|put|patch|delete|all|any|route|handle\w*)\((["'`])(?:[A-Z]+ +)?(?<route>\/?)\1/gi,
];

/** Each route, with the text of the statements that hold it. `lines` are without comments. */
export function routeLiterals(lines: readonly string[], family: string): Map<string, string> {
  const slashless = FRAMEWORKS.flatMap(({ family: own, beforeRoute }) =>
    beforeRoute && own === family
      ? new RegExp(`(?:${beforeRoute.source})(?<quote>["'])\\^?(?<route>[^\\s"']*)\\k<quote>`, "g")
      : [],
  );
  const patterns = [...LITERALS, ...slashless];
  const found = new Map<string, string>();
  for (const [at, line] of lines.entries())
    for (const match of patterns.flatMap((pattern) => [...line.matchAll(pattern)])) {
      const route = (match.groups?.route ?? "").replace(/^\/?/, "/");
      found.set(route, (found.get(route) ?? "") + statementAround(lines, at));
    }
  return found;
}

/** A line with the call that it is an argument of and the rest of its chain, but without the body of a function. */
function statementAround(lines: readonly string[], at: number): string {
  const lineAt = (index: number): string => lines[index]?.trim() ?? "";
  const first = /^(\w+ *[=:] *)?r?["'`]/.test(lineAt(at)) && /[({]$/.test(lineAt(at - 1)) ? at - 1 : at;
  const isOpen = (text: string): boolean => text.split(/[({[]/).length > text.split(/[)}\]]/).length;
  let text = lineAt(first);
  for (let next = first + 1; next < lines.length; next++) {
    const opensBody = /(\)|=>|\|) *\{$/.test(lineAt(next - 1));
    const goesOn = isOpen(text) || /^(\.|->)/.test(lineAt(next));
    if (next > at && (opensBody || !goesOn || next > at + MAX_LINES)) break;
    text += lineAt(next);
  }
  return text;
}
