import * as z from "zod";
import { type Branch, defaultBranch, listBranches } from "../../git/branches.js";
import { clip } from "../../model/words.js";
import { hasMore, pageOf } from "../../query/replies.js";
import { heading } from "../reply.js";
import { limit, offset } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { type Ending, ending, type GitTool, inline } from "./git-tool.js";

const schema = z.strictObject({
  include_remote: z.boolean().default(true).describe("List remote branches"),
  limit: limit(100),
  offset,
});

interface Branches extends Ending {
  /** Null when HEAD is detached. */
  readonly current: string | null;
  readonly detached: boolean;
  readonly head: string | null;
  readonly default_branch: string | null;
  readonly branches: readonly Branch[];
  readonly branches_total: number;
  readonly untrusted: string;
}

export const branchesTool: GitTool<z.infer<typeof schema>, Branches> = {
  name: "git_branches",
  description:
    "Local and remote branches, the most recent first, with their last commits and upstreams. Fetches nothing.",
  schema,
  async find({ repository }, input) {
    const [listed, current, usual] = await Promise.all([
      listBranches(repository),
      repository.currentBranch(),
      defaultBranch(repository),
    ]);
    const all = listed.filter(({ remote }) => input.include_remote || !remote);
    const page = pageOf(all, input).map((branch) => ({ ...branch, subject: clip(branch.subject, 200) }));
    return {
      size: page.length,
      showing: (shown) => ({
        current: current ?? null,
        detached: current === undefined,
        head: repository.head ?? null,
        default_branch: usual ?? null,
        branches: page.slice(0, shown),
        branches_total: all.length,
        ...untrustedFields("name", "subject"),
        ...ending(hasMore(all.length, { offset: input.offset, limit: shown }), [
          !repository.head && "The current branch has no commits yet.",
        ]),
      }),
    };
  },
  render: ({ current, head, default_branch, branches, branches_total }, input) => [
    current === null ? `HEAD is detached at ${head?.slice(0, 10)}` : `current: ${inline(current)}`,
    ...(default_branch ? [`default: ${inline(default_branch)}`] : []),
    heading("branches", branches.length, branches_total, input),
    ...(branches.length > 0 ? untrustedBlock("branch names and commit messages", branches.map(branchLine)) : []),
  ],
};

function branchLine(branch: Branch): string {
  const { name, current, remote, hash, date, subject, upstream, upstream_gone, ahead, behind } = branch;
  const marks = [
    remote && "remote",
    upstream && `tracks ${upstream}`,
    upstream_gone && "gone",
    ahead && `ahead ${ahead}`,
    behind && `behind ${behind}`,
  ].filter(Boolean);
  const marked = marks.length > 0 ? ` [${marks.join(", ")}]` : "";
  return `${current ? "*" : " "} ${inline(name)} ${hash.slice(0, 10)} ${date.slice(0, 10)}${marked} ${inline(subject, 80)}`;
}
