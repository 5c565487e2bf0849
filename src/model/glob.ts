import { expand } from "brace-expansion";
import { UsageError } from "./errors.js";
import { escapeRegExp } from "./words.js";

const MAX_ALTERNATIVES = 256;
/** A run of stars, with its slash if it is a whole part; a class; an escaped character; any other. */
const TOKENS = /(?<=^|\/)\*\*+\/|\*+|\[[!^]?\]?[^\]]*\]|\\?./gsu;

/**
 * Matches a glob whose `*` crosses folders. The usual libraries turn `*?*?*?Z` into a regular expression that
 * backtracks for hours. Here each star takes the shortest run that fits and never gives it back.
 */
export function globMatcher(glob: string): (text: string) => boolean {
  const alternatives = expand(glob.replaceAll("\\", "\\\\"), { max: MAX_ALTERNATIVES + 1 });
  if (alternatives.length > MAX_ALTERNATIVES)
    throw new UsageError(`The braces of a glob may give at most ${MAX_ALTERNATIVES} alternatives. Use a * instead.`);
  const patterns = alternatives.map(patternOf);
  return (text) => patterns.some((pattern) => pattern.test(text));
}

function patternOf(glob: string): RegExp {
  const runs = [""];
  for (const token of glob.replace(/\/\*\*$/, "/*").match(TOKENS) ?? []) {
    if (token.startsWith("*")) runs.push(token.endsWith("/") ? "(?<![^/])" : "");
    else runs[runs.length - 1] += token === "?" ? "[^/]" : token.startsWith("[") ? classOf(token) : literal(token);
  }
  const [first, ...rest] = runs;
  // A lookahead is not entered again, and the reference to its group steps over what it matched.
  const stars = rest.map((run, at) => (at === rest.length - 1 ? `.*${run}` : `(?=(?<s${at}>.*?${run}))\\k<s${at}>`));
  return new RegExp(`^${first}${stars.join("")}$`, "su");
}

const literal = (token: string): string => escapeRegExp(token.replace(/^\\(?=.)/s, ""));

/** `[id]` is one of two letters, or else a route's folder of that very name. */
function classOf(token: string): string {
  const [, negation = "", members = ""] = token.match(/^\[([!^]?)(.+)\]$/s) ?? [];
  const parts = [...members.matchAll(/(.)(?:-(.))?/gsu)].map(([, from = "", to = from]) =>
    from <= to ? [from, to].map((end) => `\\u{${end.codePointAt(0)?.toString(16)}}`).join("-") : "",
  );
  return `(?:${escapeRegExp(token)}|[${negation && "^/"}${parts.join("")}])`;
}
