// Fills in MSBuild's `$(…)`. The few functions that it knows are pure, and any other gives an unknown value.
import { posix } from "node:path";
import { canUse, frameworkNamed } from "./frameworks.js";

/** Stands in a text for a part whose value is not known. */
export const UNKNOWN = "\uFFFD";
/** A property that doubles itself on each line would fill the memory. */
const MAX_LENGTH = 100_000;
const MAX_NESTING = 20;

export interface Context {
  property(name: string): string;
  /** The full path of the nearest build file of a name, in a folder or above it. */
  fileAbove(folder: string, name: string): string | undefined;
  /** Nothing for what the index does not follow. */
  exists(path: string): boolean | undefined;
}

type Call = (args: readonly string[], context: Context) => string | boolean | undefined;

const fullPath: Call = (parts, context) =>
  posix.resolve(context.property("MSBuildProjectDirectory"), ...parts.map(withSlashes));

const FUNCTIONS = new Map<string, Call>(
  Object.entries({
    getpathoffileabove: ([name = "", folder], context) =>
      context.fileAbove(folder ?? context.property("MSBuildThisFileDirectory"), name),
    getdirectorynameoffileabove: ([folder = "", name = ""], context) =>
      context.fileAbove(folder, name)?.replace(/\/[^/]*$/, ""),
    normalizepath: fullPath,
    getfullpath: fullPath,
    normalizedirectory: (parts, context) => `${fullPath(parts, context)}/`,
    combine: (parts) => parts.join("/"),
    ensuretrailingslash: ([path = ""]) => path.replace(/(?<=[^\\/])$/, "/"),
    valueordefault: ([value, otherwise]) => value || otherwise,
    gettargetframeworkidentifier: ([name = ""]) => frameworkNamed(name)?.identifier,
    gettargetplatformidentifier: ([name = ""]) => frameworkNamed(name)?.platform,
    istargetframeworkcompatible(names) {
      const [own, other] = names.map(frameworkNamed);
      return own && other && canUse(own, other);
    },
    // The methods of a string, which is their first argument.
    contains: ([text = "", part = ""]) => text.includes(part),
    startswith: ([text = "", part = ""]) => text.startsWith(part),
    endswith: ([text = "", part = ""]) => text.endsWith(part),
    replace: ([text = "", part = "", other = ""]) =>
      text.length * other.length > MAX_LENGTH ? undefined : text.split(part).join(other),
    tolower: ([text]) => text?.toLowerCase(),
    tolowerinvariant: ([text]) => text?.toLowerCase(),
    toupper: ([text]) => text?.toUpperCase(),
    toupperinvariant: ([text]) => text?.toUpperCase(),
  } satisfies Record<string, Call>),
);

export const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/** Where the bracket that opens at `start` closes, or else the text's end. */
export function closingOf(text: string, start: number): number {
  for (let [at, depth] = [start, 0]; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) return at;
  }
  return text.length;
}

export function expand(text: string, context: Context, depth = 0): string {
  let [expanded, at] = ["", 0];
  for (let start = text.indexOf("$("); start >= 0; start = text.indexOf("$(", at)) {
    const end = closingOf(text, start + 1);
    if (expanded.length > MAX_LENGTH || depth > MAX_NESTING) return UNKNOWN;
    expanded += text.slice(at, start) + evaluate(text.slice(start + 2, end).trim(), context, depth + 1);
    at = end + 1;
  }
  return expanded + text.slice(at);
}

/** For `Name`, `Name.Contains('a')` and `[MSBuild]::NormalizePath(a, b)`. */
function evaluate(expression: string, context: Context, depth: number): string {
  const name = expression.match(/^[\w-]+/)?.[0];
  let value = name && context.property(name);
  for (let rest = expression.slice(name?.length); rest !== ""; ) {
    const [head, called = ""] = rest.match(/^(?:\[[\w.]+\]::|\.)(\w+)\s*\(/) ?? [];
    if (!head) return UNKNOWN;
    const end = closingOf(rest, head.length - 1);
    const written = argumentsIn(rest.slice(head.length, end)).map((each) => expand(each, context, depth));
    const args = value === undefined ? written : [value, ...written];
    if (args.some((each) => each.includes(UNKNOWN))) return UNKNOWN;
    value = String(FUNCTIONS.get(called.toLowerCase())?.(args, context) ?? UNKNOWN);
    rest = rest.slice(end + 1);
  }
  return value ?? UNKNOWN;
}

function argumentsIn(list: string): string[] {
  const args = [""];
  for (let at = 0; at < list.length; at++) {
    const end = list.startsWith("$(", at) ? closingOf(list, at + 1) : at;
    if (list[at] === ",") args.push("");
    else args[args.length - 1] += list.slice(at, end + 1);
    at = end;
  }
  return list.trim() === "" ? [] : args.map((each) => each.trim().replace(/^(['"`])(.*)\1$/s, "$2"));
}
