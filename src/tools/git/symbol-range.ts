import { readBlobs } from "../../git/differences.js";
import type { Repository } from "../../git/repository.js";
import { Outliner } from "../../languages/outliner.js";
import { UserError } from "../../model/errors.js";
import { type LookupResult, lookUp } from "../../query/lookup.js";
import type { Node } from "../../query/replies.js";
import { readProjectFile } from "../../workspace/text.js";
import { inline, type Workplace } from "./git-tool.js";

const SHOWN = 15;

type Lines = readonly [first: number, last: number];

export interface SymbolRange {
  readonly id: string;
  readonly path: string;
  /** Its lines in a commit; the whole file for a file, and nothing for a symbol that the commit does not have. */
  linesAt(repository: Repository, commit: string): Promise<Lines | "all" | undefined>;
}

/** Finds a symbol as the graph names it, and then where it is in a commit: edits on disk may have moved it. */
export async function findSymbolRange(
  { graph, signal }: Workplace,
  symbol: string,
  file: string | undefined,
): Promise<SymbolRange> {
  const { found, indexing } = await (await graph()).read(
    Promise.resolve(),
    (context, _, freshness) => ({ found: lookUp(context, symbol, file, false), indexing: freshness.indexing }),
    signal,
  );
  if (found.type === "several" || found.type === "none")
    throw notOneSymbol(symbol, found, indexing, {
      several: ", or add path",
      none: "For code that is gone, pass its path or a keyword.",
    });
  if (found.type !== "symbol") {
    const path = found.type === "file" ? found.file.path : found.prefix;
    return { id: path, path, linesAt: async () => "all" };
  }
  const { id, path, line, endLine } = found.row;
  return {
    id,
    path,
    async linesAt(repository, commit) {
      const [committed] = (await readBlobs(repository, [`${commit}:./${repository.toOwn(path)}`])).values();
      if (committed === undefined) return undefined;
      if (!indexing && committed === readProjectFile(repository.root, path)) return [line, endLine];
      const outline = await Outliner.during(repository.root, (outliner) => outliner.outline(path, committed));
      const before = outline?.symbols.find((each) => each.id === id);
      return before && [before.line, before.endLine];
    },
  };
}

/** `advice` is what else to do about an ambiguous name, and about one that nothing comes near. */
export function notOneSymbol(
  symbol: string,
  found: Extract<LookupResult, { type: "several" | "none" }>,
  indexing: boolean,
  advice: { readonly several?: string; readonly none: string },
): UserError {
  const listed = (nodes: readonly Node[]): string =>
    nodes
      .slice(0, SHOWN)
      .map(({ id }) => `\n ${inline(id)}`)
      .join("") + (nodes.length > SHOWN ? `\n and ${nodes.length - SHOWN} more` : "");
  if (found.type === "several")
    return new UserError(
      `"${inline(symbol)}" is ambiguous. Pass one of these candidates${advice.several ?? ""}:${listed(found.candidates)}`,
    );
  const hint = found.suggestions.length > 0 ? `Nearest:${listed(found.suggestions)}` : advice.none;
  return new UserError(
    `Nothing is named "${inline(symbol)}"${indexing ? " so far, but indexing is not done" : ""}. ${hint}`,
  );
}
