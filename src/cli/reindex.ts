import { openTree } from "../indexer/changes.js";
import { checkProblems } from "../indexer/health.js";
import { assertIndexesCanBeRead } from "../indexer/scip/imports.js";
import { UserError } from "../model/errors.js";
import { counted } from "../model/words.js";
import type { Location } from "../workspace/location.js";
import { describeEmbeddings, embedNow } from "./embedding.js";
import { readIndex, updateIndex } from "./indexing.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";
import { describeBuild, describeProblem, summarize } from "./summary.js";

export async function reindex(
  location: Location,
  options: { readonly check?: boolean; readonly embeddings: boolean; readonly json?: boolean },
): Promise<ExitStatus> {
  const started = performance.now();
  const tree = await openTree(location);
  if (tree.scipIndexes.length > 0)
    await readIndex(location, (index) => assertIndexesCanBeRead(location.root, index, tree.scipIndexes));
  const { resolved, linkingMs, problems: unread } = await updateIndex(location, { discard: true });
  const result = await readIndex(location, (index) => ({
    summary: summarize(index),
    problems: options.check ? checkProblems(index, tree) : [],
  }));
  if (!result) throw new UserError(`${location.db} was removed as soon as it was built. Run the command again.`);
  const { summary, problems } = result;
  const embeddings = options.embeddings && !options.check ? await embedNow(location) : undefined;
  if (options.json) {
    const check = options.check ? { check: { passed: problems.length + unread.length === 0, problems } } : {};
    print(
      JSON.stringify({
        ...summary,
        resolved_files: resolved,
        duration_ms: Math.round(performance.now() - started),
        linking_ms: Math.round(linkingMs),
        embeddings,
        ...check,
      }),
    );
  } else {
    print(describeBuild(summary, started));
    if (embeddings && embeddings.state !== "off") print(`  ${describeEmbeddings(embeddings)}`);
    if (problems.length > 0) {
      print([
        ...problems.map(describeProblem),
        `Check failed: ${counted(problems.length, "problem")}. Mend them, or let them pass with "exclude" or "check" in truegraph.json.`,
      ]);
    } else if (options.check && unread.length === 0) print("Check passed.");
  }
  for (const problem of unread) log(problem);
  return problems.length + unread.length > 0 ? EXIT.failed : EXIT.done;
}
