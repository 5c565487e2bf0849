import * as z from "zod";
import { currentBranchOf, requireAgentBranch, requireOwnBranch } from "../../forge/checkout/branches.js";
import { findAllowedWorkflow, requireAllowedRun } from "../../forge/workflows/allowed.js";
import { startWithinQuota, withLogLocked } from "../../forge/workflows/quota.js";
import { findRepeatedDispatch, isRepeatedRerun, REPEAT_MINUTES } from "../../forge/workflows/repeats.js";
import { UserError } from "../../model/errors.js";
import { nameOf } from "../../model/paths.js";
import { counted } from "../../model/words.js";
import type { Annotations } from "../served-tool.js";
import { requiredText } from "../tool.js";
import { CANNOT_BE_UNDONE, forgeTool } from "./forge-tool.js";
import { branchName, id, repoChoice } from "./parameters.js";

/** A call that comes much later starts another run, and a workflow may do anything. */
const STARTS_A_RUN: Annotations = { ...CANNOT_BE_UNDONE, idempotentHint: false };

const NAME_AND_VALUE = /^([^=]+)=(.*)$/s;
const inputsByName = z.record(z.string().regex(/^[^=]+$/), z.union([z.string(), z.number(), z.boolean()]));

/** Gemini's function declarations cannot describe an object with free keys, so a list is offered. Both are taken. */
const workflowInputs = z.preprocess(
  (given) => {
    const { data } = inputsByName.safeParse(given);
    return data ? Object.entries(data).map(([name, value]) => `${name}=${value}`) : given;
  },
  z
    .array(
      z.string().refine((entry) => NAME_AND_VALUE.test(entry), "write it as name=value"),
      "pass a list of name=value",
    )
    .refine((entries) => Object.keys(valuesOf(entries)).length === entries.length, "name each input once"),
);

function valuesOf(entries: readonly string[]): Record<string, string> {
  return Object.fromEntries(entries.map((entry) => entry.match(NAME_AND_VALUE)?.slice(1) ?? [entry, ""]));
}

export const triggerWorkflowTool = forgeTool({
  name: "trigger_workflow",
  level: "write",
  description: "Start an allow-listed GitHub Actions workflow on an ai/* branch. Runs count against an hourly quota.",
  schema: z.strictObject({
    workflow_id: z
      .preprocess((given) => (typeof given === "number" ? String(given) : given), requiredText)
      .describe("The workflow's file name, such as ci.yml, or its id"),
    ref: branchName.optional().describe("Default: the current branch"),
    inputs: workflowInputs.optional().describe("Each as name=value"),
    ...repoChoice,
  }),
  annotations: STARTS_A_RUN,
  async run(input, operation) {
    const ref = input.ref ?? (await currentBranchOf(operation.forge.root));
    const repo = operation.repo(input, `:${ref ?? "HEAD"} ${input.workflow_id}`);
    requireAgentBranch(operation, ref, "given to a workflow");
    const workflow = nameOf((await findAllowedWorkflow(operation, repo, input.workflow_id)).path);
    const { github } = operation;
    const inputs = valuesOf(input.inputs ?? []);
    return withLogLocked(operation, async () => {
      const repeat = await findRepeatedDispatch(operation, repo, { workflow, ref, inputs });
      if (repeat) {
        const run = repeat.run_id === undefined ? "" : `, as run ${repeat.run_id} (${repeat.status})`;
        return {
          data: { workflow, ref, started: false, ...repeat },
          lines: [
            `${workflow} was already started on this commit of ${ref} with these inputs${run}; get_ci_status follows it. An equal call starts another run once that has ended and is ${REPEAT_MINUTES} minutes old.`,
          ],
        };
      }
      const route = "POST /repos/{owner}/{repo}/actions/workflows/{workflow_id}/dispatches";
      const left = await startWithinQuota(operation, () =>
        github.request(route, { ...repo, workflow_id: workflow, ref, ...(input.inputs ? { inputs } : {}) }),
      );
      return {
        data: { workflow, ref, started: true, quota_left: left },
        lines: [`Started ${workflow} on ${ref}; get_ci_status follows it. ${counted(left, "run")} left this hour.`],
      };
    });
  },
});

export const rerunFailedTool = forgeTool({
  name: "rerun_failed",
  level: "write",
  description:
    "Run the failed jobs of an allow-listed workflow's run on an ai/* branch again. This counts against the hourly quota.",
  schema: z.strictObject({ run_id: id.describe("From get_ci_status"), ...repoChoice }),
  annotations: STARTS_A_RUN,
  async run({ run_id, ...choice }, operation) {
    const repo = operation.repo(choice, ` run ${run_id}`);
    const { github } = operation;
    const { data: run } = await github.request("GET /repos/{owner}/{repo}/actions/runs/{run_id}", { ...repo, run_id });
    operation.commit = run.head_sha;
    requireAgentBranch(operation, run.head_branch, "run again");
    requireOwnBranch(operation, repo, run.head_repository);
    await requireAllowedRun(operation, repo, run);
    return withLogLocked(operation, async () => {
      const isRepeat = await isRepeatedRerun(operation, repo, run_id, run.run_attempt ?? 1);
      if (isRepeat || run.status !== "completed") {
        const state =
          run.status === "completed" ? `was already run again (${run.conclusion})` : `is already ${run.status}`;
        return { data: { run_id, started: false }, lines: [`Run ${run_id} ${state}; nothing was started.`] };
      }
      if (run.conclusion === "success") throw new UserError(`Run ${run_id} succeeded, and has no failed jobs.`);
      const route = "POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs";
      const left = await startWithinQuota(operation, () => github.request(route, { ...repo, run_id }));
      return {
        data: { run_id, started: true, quota_left: left },
        lines: [`Started the failed jobs of run ${run_id} again. ${counted(left, "run")} left this hour.`],
      };
    });
  },
});
