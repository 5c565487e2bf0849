// The strings of a source file that look like routes.

/** A bracket in a string could otherwise keep a statement open to the end of the file. */
const MAX_LINES = 20;
const LITERALS: readonly RegExp[] = [
  // Go's patterns can start with a method.
  /(["'`])(?:[A-Z]+ +)?(?<route>\/[\w\-.:{<][^\s"'`]*)\1/g,
  /\b(?:get|post|put|patch|delete|all|any|route|handle\w*)\((["'`])(?:[A-Z]+ +)?(?<route>\/?)\1/gi,
  // NestJS, Laravel and Django need no leading slash.
  /(?:@(?:Controller|Get|Post|Put|Patch|Delete|All)|Route::\w+|(?<![\w.])(?:re_)?path)\(r?(["'])\^?(?<route>[^\s"']*)\1/g,
];

/** Each route, with the text of the statements that hold it. `lines` are without comments. */
export function routeLiterals(lines: readonly string[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const [at, line] of lines.entries())
    for (const match of LITERALS.flatMap((pattern) => [...line.matchAll(pattern)])) {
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
