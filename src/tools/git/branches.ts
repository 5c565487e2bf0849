import * as z from "zod";
import { type Branch, defaultBranch, listBranches } from "../../git/branches.js";
import { labelOf, originOf } from "../../git/repositories.js";
import type { Repository } from "../../git/repository.js";
import { clip } from "../../model/words.js";
import { hasMore, pageOf } from "../../query/replies.js";
import { heading } from "../reply.js";
import { limit, offset } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { type Ending, ending, type GitTool, inline, noteOnUnborn, repositoryFolder } from "./git-tool.js";

const schema = z.strictObject({
  include_remote: z.boolean().default(true).describe("List remote branches"),
  limit: limit(100),
  offset,
  repository: repositoryFolder,
});

interface Checkout {
  /** Null when HEAD is detached. */
  readonly current: string | null;
  readonly detached: boolean;
  readonly head: string | null;
  readonly default_branch: string | null;
}

const SEVERAL: Checkout = { current: null, detached: false, head: null, default_branch: null };

type ListedBranch = Branch & { readonly repository?: string };

interface Branches extends Ending, Checkout {
  readonly repositories?: readonly (Checkout & { readonly repository: string })[];
  readonly branches: readonly ListedBranch[];
  readonly branches_total: number;
  readonly untrusted: string;
}

export const branchesTool: GitTool<z.infer<typeof schema>, Branches> = {
  name: "git_branches",
  description:
    "Local and remote branches, the most recent first, with their last commits and upstreams. Fetches nothing.",
  schema,
  async find({ repositories }, input) {
    const [listed, checkouts] = await Promise.all([
      repositories.flatMap(async (each) =>
        (await listBranches(each)).map((branch) => ({ ...originOf(each), ...branch })),
      ),
      repositories.map(async (each) => [labelOf(each), await checkoutOf(each)] as const),
    ]);
    const all = listed
      .filter(({ remote }) => input.include_remote || !remote)
      .sort((a, b) => Number(b.current) - Number(a.current) || Number(a.remote) - Number(b.remote));
    const named = checkouts.map(([repository, checkout]) => ({ repository, ...checkout }));
    const page = pageOf(all, input).map((branch) => ({ ...branch, subject: clip(branch.subject, 200) }));
    return {
      size: page.length,
      showing: (shown) => ({
        ...((checkouts.length === 1 && checkouts[0]?.[1]) || SEVERAL),
        ...(repositories.areNamed ? { repositories: named } : {}),
        branches: page.slice(0, shown),
        branches_total: all.length,
        ...untrustedFields("name", "subject"),
        ...ending(hasMore(all.length, { offset: input.offset, limit: shown }), [noteOnUnborn(repositories)]),
      }),
    };
  },
  render: ({ repositories, branches, branches_total, ...checkout }, input) => [
    ...(repositories?.map((each) => `${inline(each.repository)}: ${checkoutLines(each).join(", ")}`) ??
      checkoutLines(checkout)),
    heading("branches", branches.length, branches_total, input),
    ...(branches.length > 0 ? untrustedBlock("branch names and commit messages", branches.map(branchLine)) : []),
  ],
};

async function checkoutOf(repository: Repository): Promise<Checkout> {
  const [current = null, usual = null] = await Promise.all([repository.currentBranch(), defaultBranch(repository)]);
  return { current, detached: current === null, head: repository.head ?? null, default_branch: usual };
}

const checkoutLines = ({ current, head, default_branch }: Checkout): string[] => [
  current === null ? `HEAD is detached at ${head?.slice(0, 10)}` : `current: ${inline(current)}`,
  ...(default_branch ? [`default: ${inline(default_branch)}`] : []),
];

function branchLine(branch: ListedBranch): string {
  const { name, current, remote, hash, date, subject, upstream, upstream_gone, ahead, behind } = branch;
  const marks = [
    remote && "remote",
    upstream && `tracks ${upstream}`,
    upstream_gone && "gone",
    ahead && `ahead ${ahead}`,
    behind && `behind ${behind}`,
  ].filter(Boolean);
  const marked = marks.length > 0 ? ` [${marks.join(", ")}]` : "";
  const origin = branch.repository ? `${inline(branch.repository)} ` : "";
  return `${current ? "*" : " "} ${origin}${inline(name)} ${hash.slice(0, 10)} ${date.slice(0, 10)}${marked} ${inline(subject, 80)}`;
}
