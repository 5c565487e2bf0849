import type { ServedTool, ToolsetOptions } from "../served-tool.js";
import { branchesTool } from "./branches.js";
import { commitDetailTool } from "./commit-detail.js";
import { diffTool } from "./diff.js";
import { type Ending, type GitInput, type GitTool, served } from "./git-tool.js";
import { impactTool } from "./impact.js";
import { logTool } from "./log.js";
import { reviewersTool } from "./reviewers.js";
import { searchTool } from "./search.js";
import { statsTool } from "./stats.js";
import { structureTool } from "./structure.js";

export const GIT_TOOLS: readonly GitTool<GitInput, Ending>[] = [
  structureTool,
  searchTool,
  logTool,
  commitDetailTool,
  branchesTool,
  diffTool,
  statsTool,
  impactTool,
  reviewersTool,
];

export function gitToolset({ location }: ToolsetOptions): ServedTool[] {
  return GIT_TOOLS.map((tool) => served(tool, location.root));
}
