import type { Dialect } from "../parsed/dialect.js";
import { oneProject } from "../parsed/one-project.js";
import { keysOf } from "./full-names.js";
import { type Customs, SyntaxOnlyNames } from "./names.js";

/** The dialect of a language that has no engine, and so is always degraded. */
export function syntaxOnly(syntaxOf: Dialect["syntaxOf"], customs: Customs, Names = SyntaxOnlyNames): Dialect {
  return {
    syntaxOf,
    provides: (file) => keysOf(file).map((key) => [key, ""]),
    engines: [],
    survey: (_, view) => ({
      projects: oneProject(view, null),
      rules: (resolver) => new Names(resolver, customs),
    }),
  };
}

/** Method names that most standard libraries use. */
export const COMMON_NAMES = `add all any append apply at begin call cancel clear clone close compare contains copy count create data delete
  each empty end equals error filter find first flush format get insert isEmpty join keys last length lock log map max min name
  next of open parse pop print push put read remove replace reset resume run send set size sort split start stop swap
  toString trim unlock update value values wait write`;
