import * as z from "zod";
import { agentBranchName, switchToAgentBranch } from "../../forge/checkout/branches.js";
import { commitPaths } from "../../forge/checkout/commit.js";
import { pushBranch } from "../../forge/checkout/push.js";
import { Repository } from "../../git/repository.js";
import { heading, leading } from "../reply.js";
import { requiredText } from "../tool.js";
import { ADDS_LOCALLY, ADDS_TO_GITHUB, forgeTool } from "./forge-tool.js";
import { branchName, listOf, repoChoice, requiredBody } from "./parameters.js";

// These open the repository without the call's signal: git must not be stopped halfway through a write.

export const createBranchTool = forgeTool({
  name: "create_branch",
  level: "branch",
  description:
    "Create a local branch named ai/<slug> and switch to it, keeping uncommitted work. If it exists, only switch to it.",
  schema: z.strictObject({
    name: requiredText.describe("A few words, such as 'fix tax rounding'"),
    base: requiredText.optional().describe("A branch, tag or commit to start from; default: HEAD"),
  }),
  annotations: ADDS_LOCALLY,
  async run({ name, base }, operation) {
    const branch = agentBranchName(name);
    operation.target = branch;
    const state = await switchToAgentBranch(operation, await Repository.open(operation.forge.root), branch, base);
    const at = state.commit ? ` at ${state.commit}` : "";
    return {
      data: state,
      lines: [
        state.created ? `Created ${branch}${at}, and switched to it.` : `On ${branch}${at}, which already existed.`,
      ],
    };
  },
});

export const commitTool = forgeTool({
  name: "commit",
  level: "write",
  description:
    "Commit the named paths, as they are on disk, to the current ai/* branch. Other changes, staged or not, stay as they are. A trailer marks the commit as AI-assisted. No hook runs.",
  schema: z.strictObject({
    message: requiredBody,
    paths: listOf(1000)
      .refine((paths) => paths.length > 0, "name at least one")
      .describe("Changed, new or deleted files, from the project's root; no globs"),
  }),
  annotations: ADDS_LOCALLY,
  async run({ paths, message }, operation) {
    const made = await commitPaths(operation, await Repository.open(operation.forge.root), paths, message);
    return (room) => {
      const files = leading(made.files, room / 2, ({ length }) => length);
      return {
        data: { ...made, files, files_total: made.files.length },
        lines: made.created
          ? [`Committed ${made.commit} on ${made.branch}.`, heading("files", files.length, made.files.length), ...files]
          : [`Already committed as ${made.commit} on ${made.branch}; nothing has changed since.`],
      };
    };
  },
});

export const pushTool = forgeTool({
  name: "push",
  level: "write",
  description: "Push one ai/* branch to the branch of the same name on origin. Never forced.",
  schema: z.strictObject({ branch: branchName.optional().describe("Default: the current branch"), ...repoChoice }),
  annotations: ADDS_TO_GITHUB,
  async run(input, operation) {
    const push = await pushBranch(operation, await Repository.open(operation.forge.root), input, input.branch);
    const what = `${push.branch} at ${push.commit}`;
    return {
      data: push,
      lines: [push.pushed ? `Pushed ${what} to ${push.destination}.` : `${push.destination} already has ${what}.`],
    };
  },
});
