// The paths of routes and requests as lists of segments, whichever framework's way they are written in.

/** Marks for the parameters in a segment: `:id` is ANY, `<int:id>` DIGITS, `:id?` OPTIONAL, and `*path` REST. */
export const ANY = "⟦⟧";
const DIGITS = "⟦0⟧";
const UUID = "⟦-⟧";
export const OPTIONAL = "⟦?⟧";
export const REST = "⟦*⟧";

const NESTED = "(?:[^{}]|\\{[^{}]*\\})*";
const PARAMETERS = new RegExp(
  [
    "⟦[^⟧]*⟧",
    "\\((?:[^()]|\\([^()]*\\))*\\)[*+?]?",
    `\\{${NESTED}\\}\\*?`,
    "<[^<>]*>",
    "\\[\\[?(?:\\.\\.\\.[\\w-]*|[\\w-]+)(?:=\\w+)?\\]\\]?",
    `(?<=^|[/.-]):\\w+(?:\\([^()]*\\)|\\{${NESTED}\\})?[?*+]?`,
    "\\*\\w*",
  ].join("|"),
  "g",
);

function markFor(parameter: string): string {
  if (parameter === "{$}") return "";
  if (/^\*|^\[+\.\.\.|^\{\/?\*|\.\.[.>]|[:<]path[:}]|\.[*+]|^[:{].*[*+]$/.test(parameter)) return REST;
  if (/^<uuid:|[:=][ug]uid[}\]]/.test(parameter)) return UUID;
  if (/\?\}?$|^\{\w+(:\w+)*=/.test(parameter)) return OPTIONAL;
  return /\bint\b|:long\b|\\d|\[0-9\]/.test(parameter) && !/[a-z]-[a-z]|\\w/i.test(parameter) ? DIGITS : ANY;
}

export function segmentsOf(path: string): string[] {
  // A star between two segments stands for one.
  return path
    .replace(/\/\*(?=\/[^/])/g, `/${ANY}`)
    .replace(PARAMETERS, markFor)
    .replace(/\/\?\$?$|(?<!⟦)\?.*$|\$$|\\(?=\W)/g, "")
    .split("/")
    .filter(Boolean);
}

export const isLiteral = (segment: string): boolean => !segment.includes("⟦");

/** Whether a route's segment matches a request's. An unknown part of a request matches `:id`, but not `orders`. */
export function takes(served: string, asked: string): boolean {
  if (isLiteral(served)) return served === asked;
  if (served === ANY || asked === ANY) return [ANY, DIGITS, UUID, OPTIONAL].includes(served);
  return patternOf(served).test(asked.replace(/⟦[^⟧]*⟧/g, "0"));
}

export function patternOf(segment: string): RegExp {
  const source = segment.split(/(⟦[^⟧]*⟧)/).map((part) => {
    if (part === DIGITS) return "\\d+";
    if (part === UUID) return "[\\da-fA-F-]+";
    return part.startsWith("⟦") ? ".*" : part.replace(/[^\w]/g, "\\$&");
  });
  // Holes side by side would only make the match backtrack.
  return new RegExp(
    `^${source
      .filter(Boolean)
      .join("")
      .replace(/(\.\*)+/g, ".*")}$`,
  );
}
