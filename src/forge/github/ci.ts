import type { GitHub } from "../client.js";
import type { Repo } from "../scope.js";
import { type ActionsRun, type CheckRun, currentChecks, currentRuns } from "./superseded.js";

export type CheckState = "failure" | "pending" | "success" | "skipped";

export interface CiCheck {
  readonly name: string;
  readonly state: CheckState;
  /** GitHub's own word, such as `timed_out` or `queued`. */
  readonly conclusion: string;
  readonly summary: string | undefined;
  readonly url: string | undefined;
}

export interface CiPart {
  readonly sha: string | undefined;
  readonly checks: readonly CiCheck[];
}

export const CHECK_STATES: readonly CheckState[] = ["failure", "pending", "success", "skipped"];
const PER_PAGE = 100;

/** A conclusion that we do not know is no success. */
export function stateOf(status: string | null, conclusion: string | null): CheckState {
  if (status !== "completed") return "pending";
  if (conclusion === "success") return "success";
  return conclusion === "skipped" || conclusion === "neutral" ? "skipped" : "failure";
}

export function isNotGreen({ state }: Pick<CiCheck, "state">): boolean {
  return state === "failure" || state === "pending";
}

/** The worst state among the checks. Checks that were all skipped have shown nothing, so they are no success. */
export function overallState(checks: readonly Pick<CiCheck, "state">[]): CheckState | "none" {
  return CHECK_STATES.find((state) => checks.some((check) => check.state === state)) ?? "none";
}

export function readCheckRuns(github: GitHub, repo: Repo, ref: string): Promise<CheckRun[]> {
  return github.paginate("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", { ...repo, ref, per_page: PER_PAGE });
}

/** The check runs that no later one has superseded. */
export function checksOf(checkRuns: readonly CheckRun[], runs: readonly ActionsRun[]): CiCheck[] {
  return currentChecks(checkRuns, runs).map((run) => ({
    name: run.name,
    state: stateOf(run.status, run.conclusion),
    conclusion: run.conclusion ?? run.status,
    summary: run.output?.title ?? undefined,
    url: run.html_url ?? undefined,
  }));
}

/**
 * The latest status of each context. The paging plugin does not unwrap this reply, so its pages are counted off. Its
 * own `state` is of no use, being `pending` for a commit that has no statuses.
 */
export async function readStatuses(github: GitHub, repo: Repo, ref: string): Promise<CiPart> {
  const checks: CiCheck[] = [];
  for (let page = 1; ; page++) {
    const route = "GET /repos/{owner}/{repo}/commits/{ref}/status";
    const { data } = await github.request(route, { ...repo, ref, per_page: PER_PAGE, page });
    for (const { context, state, description, target_url } of data.statuses) {
      checks.push({
        name: context,
        state: state === "pending" ? state : stateOf("completed", state),
        conclusion: state,
        summary: description ?? undefined,
        url: target_url ?? undefined,
      });
    }
    if (data.statuses.length === 0 || !(checks.length < data.total_count)) return { sha: data.sha, checks };
  }
}

export interface WorkflowRun {
  readonly run_id: number;
  readonly name: string;
  readonly state: CheckState;
  readonly conclusion: string;
}

export function readActionsRuns(github: GitHub, repo: Repo, sha: string): Promise<ActionsRun[]> {
  return github.paginate("GET /repos/{owner}/{repo}/actions/runs", { ...repo, head_sha: sha, per_page: PER_PAGE });
}

/** The workflow runs that no later one has superseded, oldest first. */
export function workflowRunsOf(runs: readonly ActionsRun[]): WorkflowRun[] {
  return currentRuns(runs)
    .sort((one, other) => Number(one.id) - Number(other.id))
    .map((run) => ({
      run_id: Number(run.id),
      name: run.name ?? run.path,
      state: stateOf(run.status, run.conclusion),
      conclusion: run.conclusion ?? run.status ?? "unknown",
    }));
}

/** The runs that checks may not yet stand for: those that are queued or under way, wait for consent, or could not start. */
export function unfinishedRuns(runs: readonly WorkflowRun[]): WorkflowRun[] {
  return runs.filter(
    ({ state, conclusion }) =>
      state === "pending" || conclusion === "action_required" || conclusion === "startup_failure",
  );
}
