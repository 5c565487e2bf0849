// MSBuild's conditions, in a logic of three values: what rests on an unknown value is `undefined`.
import { type Context, closingOf, expand, UNKNOWN } from "./properties.js";

type Truth = boolean | undefined;

const MAX_TOKENS = 500;
const COMPARISONS = new Map<string | undefined, (order: number) => boolean>([
  ["==", (order) => order === 0],
  ["!=", (order) => order !== 0],
  ["<", (order) => order < 0],
  ["<=", (order) => order <= 0],
  [">", (order) => order > 0],
  [">=", (order) => order >= 0],
]);

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
const either = (a: Truth, b: Truth): Truth => a || b || (a === b ? a : undefined);

export function holds(condition: string, context: Context): Truth {
  const tokens = tokensIn(condition);
  if (tokens.length === 0) return true;
  if (tokens.length > MAX_TOKENS) return undefined;
  const takes = (word: string): boolean => tokens[0]?.toLowerCase() === word && tokens.shift() !== undefined;
  const value = (): string => expand((tokens.shift() ?? UNKNOWN).replace(/^'|'$/g, ""), context);
  const any = (): Truth => {
    const first = all();
    return takes("or") ? either(first, any()) : first;
  };
  const all = (): Truth => {
    const first = single();
    return takes("and") ? not(either(not(first), not(all()))) : first;
  };
  const closed = (truth: Truth): Truth => (takes(")") ? truth : undefined);
  const single = (): Truth => {
    if (takes("!")) return not(single());
    if (takes("(")) return closed(any());
    const left = value().toLowerCase();
    if (takes("(")) {
      const path = value();
      return closed(left === "exists" ? context.exists(path) : undefined);
    }
    const compare = COMPARISONS.get(tokens[0]);
    if (!compare) return /^(true|on|yes)$/.test(left) || (left.includes(UNKNOWN) ? undefined : false);
    tokens.shift();
    const right = value().toLowerCase();
    if ((left + right).includes(UNKNOWN)) return undefined;
    return compare(left === right ? 0 : Number.parseFloat(left) - Number.parseFloat(right) || Number.NaN);
  };
  const truth = any();
  return tokens.length > 0 ? undefined : truth;
}

/** A quoted text may hold a `$(…)` with quotes of its own. */
function tokensIn(condition: string): string[] {
  const tokens: string[] = [];
  for (let rest = condition.trim(); rest !== ""; ) {
    let end = rest.match(/^([=!<>]=|[!<>()])/)?.[0].length ?? 0;
    if (end === 0) {
      const isQuoted = rest.startsWith("'");
      const stop = isQuoted ? /'/ : /[\s=!<>()]/;
      do end = rest.startsWith("$(", end) ? closingOf(rest, end + 1) + 1 : end + 1;
      while (end < rest.length && !stop.test(rest.charAt(end)));
      if (isQuoted) end++;
    }
    tokens.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return tokens;
}
