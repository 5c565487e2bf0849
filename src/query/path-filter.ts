import { globMatcher } from "../model/glob.js";
import { isWithin } from "../model/paths.js";

export type PathFilter = (path: string) => boolean;

/** `*` crosses folders, a leading `!` negates, and a plain path stands for all that is under it. */
export function pathFilter(glob: string | undefined): PathFilter {
  if (!glob) return () => true;
  const isNegated = glob.startsWith("!");
  const pattern = glob.slice(isNegated ? 1 : 0).replace(/^\.\//, "");
  const matches = globMatcher(pattern || "*");
  return (path) => (matches(path) || isWithin(pattern.replace(/\/$/, ""), path)) !== isNegated;
}
