import { openForge } from "../../forge/forge.js";
import type { ServedTool, ToolsetOptions } from "../served-tool.js";
import { createTagTool, deleteBranchTool, mergePrTool } from "./approved-tools.js";
import { commitTool, createBranchTool, pushTool } from "./branch-tools.js";
import { getCiStatusTool } from "./ci-status.js";
import { type ForgeTool, servedTools } from "./forge-tool.js";
import { addLabelsTool, commentTool, getIssueTool } from "./issue-tools.js";
import { createPullRequestTool, markReadyTool } from "./pull-request-tools.js";
import { getFileTool, listReposTool, searchCodeTool } from "./repo-tools.js";
import { getPullRequestTool } from "./review.js";
import { recommendReviewersTool } from "./reviewers.js";
import { getRunLogsTool } from "./run-logs.js";
import { rerunFailedTool, triggerWorkflowTool } from "./workflow-tools.js";

const TOOLS: readonly ForgeTool[] = [
  listReposTool,
  searchCodeTool,
  getFileTool,
  getIssueTool,
  getPullRequestTool,
  getCiStatusTool,
  getRunLogsTool,
  createBranchTool,
  createPullRequestTool,
  commitTool,
  pushTool,
  commentTool,
  addLabelsTool,
  markReadyTool,
  triggerWorkflowTool,
  rerunFailedTool,
  mergePrTool,
  deleteBranchTool,
  createTagTool,
];

export async function forgeToolset({ location, policy, names }: ToolsetOptions): Promise<ServedTool[]> {
  const tools = names?.includes("git") ? [...TOOLS, recommendReviewersTool] : TOOLS;
  return servedTools(await openForge(location.root, policy), tools);
}
