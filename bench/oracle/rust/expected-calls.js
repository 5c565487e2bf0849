/**
 * The call edges that the graph's contract demands, according to rust-analyzer when it is asked about every site.
 *
 * - A site is a call or a macro invocation, also inside a macro's arguments, on the line of the callee's name.
 *   Calling a tuple struct or a variant is a call. Struct literals, patterns and attributes are not.
 * - Its target is whatever the engine says, even an item that a macro declares. The engine leads `x.into()`,
 *   `x.parse()` and `x.to_string()` on to the `from`, `from_str` and `fmt` behind them.
 * - A parameter or a plain local is no target; a local that holds a closure is an optional one.
 * - All features and `cfg(test)` are on. Build scripts, procedural macros and downloaded dependencies are absent,
 *   so sites in a file that only a procedural macro makes a module are unanswered.
 */
import { lineOf } from "../lsp/syntax-trees.js";
import { findCallSites } from "./call-sites.js";
import { resolveTargets } from "./call-targets.js";
import { withRustAnalyzer } from "./engine.js";

export { engineVersion, isSourcePath } from "./engine.js";

export const SHARED_FOLDERS = ["lsp"];

export const findExpectedCalls = (root, listedFiles = []) => withRustAnalyzer(root, listedFiles, answerSites);

async function answerSites(client, sources) {
  const sitesByFile = {};
  for (const source of sources.values()) {
    const sites = findCallSites(source.tree).map(async ({ anchor, name }) => ({
      line: lineOf(anchor),
      name: name?.text,
      ...(name ? await resolveTargets(client, sources, source, name) : { answered: false, targets: [] }),
    }));
    sitesByFile[source.file] = await Promise.all(sites);
  }
  return sitesByFile;
}
