import * as z from "zod";
import { branchTip, currentBranchOf, readDefaultBranch } from "../../forge/checkout/branches.js";
import { orNote } from "../../forge/client.js";
import {
  CHECK_STATES,
  type CheckState,
  type CiCheck,
  checksOf,
  isNotGreen,
  overallState,
  readActionsRuns,
  readCheckRuns,
  readStatuses,
  unfinishedRuns,
  type WorkflowRun,
  workflowRunsOf,
} from "../../forge/github/ci.js";
import { readPullRequest } from "../../forge/github/pull-requests.js";
import type { Operation } from "../../forge/operation.js";
import { redactSecrets } from "../../forge/redaction.js";
import { fullNameOf, isSameRepo, type Repo } from "../../forge/scope.js";
import { Repository } from "../../git/repository.js";
import { UsageError, UserError } from "../../model/errors.js";
import { heading, leading, oneLine } from "../reply.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { forgeTool, READS_GITHUB, type Reply } from "./forge-tool.js";
import { id, refName, repoChoice } from "./parameters.js";

export interface CiStatus {
  readonly sha: string | undefined;
  /** `unknown` if a source could not be read and nothing is known to have failed. */
  readonly state: CheckState | "none" | "unknown";
  /** The worst first. */
  readonly checks: readonly CiCheck[];
  readonly runs: readonly WorkflowRun[];
}

export const commitChoice = {
  ref: refName.optional().describe("A branch, tag or commit; default: the current branch"),
  pull_number: id.optional().describe("Instead of ref: this pull request's head"),
};

/** For what CI calls things: a step with no name goes by its command, and a job by the values of its matrix. */
export const redactedLine = (text: string): string => oneLine(redactSecrets(text));

export async function chosenRef(
  operation: Operation,
  repo: Repo,
  { ref, pull_number }: { ref?: string | undefined; pull_number?: number | undefined },
): Promise<string> {
  if (ref !== undefined && pull_number !== undefined) throw new UsageError("Pass one of ref and pull_number.");
  if (pull_number !== undefined) return (await readPullRequest(operation.github, repo, pull_number)).head.sha;
  if (ref !== undefined) return ref;
  const isHome = isSameRepo(fullNameOf(repo), operation.forge.scope.home);
  const current = isHome ? await currentBranchOf(operation.forge.root) : undefined;
  return current ?? readDefaultBranch(operation.github, repo);
}

export async function readCiStatus(operation: Operation, repo: Repo, ref: string): Promise<CiStatus> {
  const { github, notes } = operation;
  const failures: string[] = [];
  const [checkRuns, statuses] = await Promise.all([
    orNote(failures, "The check runs", readCheckRuns(github, repo, ref)),
    orNote(failures, "The commit statuses", readStatuses(github, repo, ref)),
  ]);
  if (!checkRuns && !statuses) throw new UserError(`${failures[0]} Is ${ref} pushed?`);
  notes.push(...failures);
  const sha = checkRuns?.[0]?.head_sha ?? statuses?.sha;
  const found = (sha && (await orNote(notes, "The workflow runs", readActionsRuns(github, repo, sha)))) || [];
  const runs = workflowRunsOf(found).map((run) => ({ ...run, name: redactedLine(run.name) }));
  const worstFirst = <Item extends { state: CheckState }>(items: readonly Item[]): Item[] =>
    items.toSorted((one, other) => CHECK_STATES.indexOf(one.state) - CHECK_STATES.indexOf(other.state));
  const checks = worstFirst([...checksOf(checkRuns ?? [], found), ...(statuses?.checks ?? [])]).map((check) => ({
    ...check,
    name: redactedLine(check.name),
    summary: check.summary && redactedLine(check.summary),
  }));
  const known = overallState([...checks, ...unfinishedRuns(runs)]);
  if (runs.some(isNotGreen) && !checks.some(isNotGreen))
    notes.push("A workflow run that has not succeeded is not among these checks.");
  return { sha, state: failures.length > 0 && known !== "failure" ? "unknown" : known, checks, runs: worstFirst(runs) };
}

export function ciView({ sha, state, checks: all, runs: allRuns }: CiStatus, room: number): Reply {
  const checkLine = ({ conclusion, name, summary, state, url }: CiCheck): string =>
    [conclusion, name, summary && `- ${summary}`, state === "failure" && url].filter(Boolean).join(" ");
  const runLine = ({ conclusion, run_id, name }: WorkflowRun): string => `${conclusion} run_id ${run_id} ${name}`;
  // The name of a check that passed tells little, so it has less of a claim on the room.
  const checks = leading(all, room, (check) => checkLine(check).length * (check.state === "failure" ? 1 : 4));
  const runs = leading(allRuns, room / 2, (run) => runLine(run).length);
  const counts = Object.fromEntries(
    CHECK_STATES.map((counted) => [counted, all.filter((check) => check.state === counted).length]),
  );
  const tally = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [`${count} ${name}`] : []));
  const lists = [
    ...(all.length > 0 ? [heading("checks", checks.length, all.length), ...checks.map(checkLine)] : []),
    ...(runs.length > 0 ? [heading("workflow runs", runs.length, allRuns.length), ...runs.map(runLine)] : []),
  ];
  return {
    data: { sha, state, counts, checks, checks_total: all.length, runs, truncated: checks.length < all.length },
    lines: [
      `CI: ${state} (${tally.join(", ") || "no check has reported"})`,
      ...(lists.length > 0 ? untrustedBlock("checks", lists) : []),
    ],
  };
}

export const getCiStatusTool = forgeTool({
  name: "get_ci_status",
  level: "read",
  description:
    "Show the CI of a branch, commit or pull request: its check runs and commit statuses, failures first, and the ids of its workflow runs.",
  schema: z.strictObject({ ...commitChoice, ...repoChoice }),
  annotations: READS_GITHUB,
  async run(input, operation) {
    const repo = operation.repo(input);
    const ref = await chosenRef(operation, repo, input);
    const status = await readCiStatus(operation, repo, ref);
    const checkout = isSameRepo(fullNameOf(repo), operation.forge.scope.home)
      ? await Repository.find(operation.forge.root)
      : undefined;
    const local = checkout && (await branchTip(checkout, ref));
    if (local && status.sha && local !== status.sha)
      operation.notes.push(`The local ${ref} is at ${local}, which is not the commit that this is about.`);
    return (room) => {
      const { data, lines } = ciView(status, room);
      return {
        data: { repo: fullNameOf(repo), ref, ...data, ...untrustedFields("checks", "runs") },
        lines: [`${fullNameOf(repo)} ${ref}${status.sha && status.sha !== ref ? ` at ${status.sha}` : ""}`, ...lines],
      };
    };
  },
});
