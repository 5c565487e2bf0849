// A commit keeps every run that it ever had. GitHub's `filter=latest` looks only within one check suite, and each
// workflow run has a suite of its own, so which results still count is worked out here.
import type { Endpoints } from "@octokit/types";

export type CheckRun =
  Endpoints["GET /repos/{owner}/{repo}/commits/{ref}/check-runs"]["response"]["data"]["check_runs"][number];
export type ActionsRun =
  Endpoints["GET /repos/{owner}/{repo}/actions/runs"]["response"]["data"]["workflow_runs"][number];

interface Attempt {
  /** Equal for attempts at the same thing. */
  readonly subject: string;
  readonly time: number;
  /** Decides between equal times. */
  readonly id: number;
  readonly conclusion: string | null;
}

/** What has not started yet is the latest. */
const timeOf = (time: string | null | undefined): number => (time ? Date.parse(time) : Infinity);

/** A skipped attempt has tried nothing, so it hides no earlier result. */
function supersedes(later: Attempt, earlier: Attempt): boolean {
  return (
    later.subject === earlier.subject &&
    (later.time === earlier.time ? later.id > earlier.id : later.time > earlier.time) &&
    (later.conclusion !== "skipped" || earlier.conclusion === "skipped")
  );
}

function latestOf<Item>(items: readonly Item[], attemptOf: (item: Item) => Attempt): Item[] {
  const attempts = items.map((item) => ({ item, ...attemptOf(item) }));
  return attempts.filter((one) => !attempts.some((other) => supersedes(other, one))).map(({ item }) => item);
}

/** A workflow does other work for another event or branch. A rerun keeps its run's id, and has a new start. */
function attemptOfRun(run: ActionsRun): Attempt {
  return {
    subject: JSON.stringify([run.workflow_id, run.path, run.event, run.head_repository?.full_name, run.head_branch]),
    time: timeOf(run.run_started_at),
    id: Number(run.id),
    conclusion: run.conclusion,
  };
}

export function currentRuns(runs: readonly ActionsRun[]): ActionsRun[] {
  return latestOf(runs, attemptOfRun);
}

/** A check gives way to a later one of its name from the same app and, in GitHub Actions, the same workflow. */
export function currentChecks(checks: readonly CheckRun[], runs: readonly ActionsRun[]): CheckRun[] {
  const runOf = ({ check_suite }: CheckRun): ActionsRun | undefined =>
    check_suite ? runs.find((run) => run.check_suite_id === check_suite.id) : undefined;
  const attemptOfCheck = (check: CheckRun): Attempt => {
    const { app, check_suite, name, conclusion } = check;
    const time = timeOf(check.started_at ?? check.completed_at);
    const run = runOf(check);
    if (!run) {
      // All workflows are one app, so only the suite tells apart those whose runs are not known.
      const source = [app?.id, app?.slug === "github-actions" ? check_suite?.id : null];
      return { subject: JSON.stringify([source, name]), time, id: Number(check.id), conclusion };
    }
    // Jobs date from the start of their run, so two of one name in one attempt both count.
    const whole = attemptOfRun(run);
    return {
      subject: JSON.stringify([whole.subject, name]),
      time: Math.min(time, whole.time),
      id: whole.id,
      conclusion,
    };
  };

  // A later run may have no job of the name: not yet, or because a matrix was cancelled before it was expanded.
  const current = currentRuns(runs);
  const isTakenOver = (check: CheckRun): boolean => {
    const run = runOf(check);
    const next = run && current.find((other) => supersedes(attemptOfRun(other), attemptOfRun(run)));
    if (!next) return false;
    return next.status !== "completed" || (next.conclusion === "success" && check.conclusion === "cancelled");
  };
  return latestOf(checks, attemptOfCheck).filter((check) => !isTakenOver(check));
}
