// The two ends of a change, in one repository or in each of several.
import type { Comparison } from "../../git/differences.js";
import { labelOf } from "../../git/repositories.js";
import type { Repository } from "../../git/repository.js";
import { inline } from "./git-tool.js";

/** A null base is the empty tree, and a null head is the working tree. */
interface Range {
  readonly base: string | null;
  readonly head: string | null;
}

/** Public JSON. With several repositories, each has its own range and the outer one is null. */
export interface Ends extends Range {
  readonly repositories?: readonly (Range & { readonly repository: string })[];
}

export function endsOf(comparisons: readonly (Comparison & { readonly repository: Repository })[]): Ends {
  const ranges = comparisons.map(({ repository, base = null, head = null }) => ({
    repository: labelOf(repository),
    base,
    head,
  }));
  const only = ranges.length === 1 ? ranges[0] : undefined;
  const isNamed = comparisons.some(({ repository }) => repository.folder !== "");
  return { base: only?.base ?? null, head: only?.head ?? null, ...(isNamed ? { repositories: ranges } : {}) };
}

export function describeEnds({ repositories, ...range }: Ends): string {
  const describe = ({ base, head }: Range): string =>
    `from ${base?.slice(0, 10) ?? "nothing"} to ${head?.slice(0, 10) ?? "the working tree"}`;
  if (!repositories) return describe(range);
  if (repositories.length > 4) return `in ${repositories.length} repositories, each from its own base`;
  return repositories.map((each) => `in ${inline(each.repository)} ${describe(each)}`).join(", ");
}
