/**
 * The oracle: the call edges that the graph's contract demands, according to the TypeScript 5 checker. It shares no
 * code with the indexer, and never sees which symbols the indexer found.
 *
 * - A file is checked in the nearest config that includes it, following references. A file that none includes gets
 *   the nearest config's options. Modules resolve as in a bundler, and workspace packages lead to their sources.
 * - A site is a call, `new`, `super(...)`, JSX element, tagged template or decorator, on the line of the callee's name.
 * - Its targets are the value declarations that the name stands for: every member of a union, the class for a
 *   construction, and one target for overloads or an accessor pair. `f.call()` names `call`, so it does not call `f`.
 * - Imports, re-exports, CommonJS exports, `const a = b.c`, `const { c } = b`, `{ c }` and `{ k: c }` are followed,
 *   whatever casts or annotations they carry, and so is a `let` that is never assigned. `var`, fields and bindings with
 *   defaults are not. An alias that reaches no symbol in the repository gives the last module-level variable on the
 *   way, if there is one.
 * - declarations.js says which declarations are symbols, and ../score.js how edges are counted.
 */
import ts from "typescript5";
import { findCallSites } from "./call-sites.js";
import { createTargetResolver, lineOf } from "./call-targets.js";
import { checkedFiles } from "./checked-files.js";

export { isSourcePath } from "./source-paths.js";

export const engineVersion = () => ts.version;

export function findExpectedCalls(root, listedFiles = []) {
  const sitesByFile = {};
  for (const { file, sourceFile, checker } of checkedFiles(root, listedFiles)) {
    const resolveTargets = createTargetResolver(root, checker);
    sitesByFile[file] = (sourceFile ? findCallSites(sourceFile) : []).map(({ anchor, name }) => ({
      line: lineOf(anchor),
      name: name?.text,
      ...resolveTargets(name),
    }));
  }
  return sitesByFile;
}
