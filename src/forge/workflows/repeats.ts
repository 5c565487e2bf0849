// GitHub takes no key by which it could know a repeated request for a run, and does not show a run's inputs. So the
// audit log says what was asked for, and GitHub's list of runs says what came of it.
import { hash } from "node:crypto";
import { nameOf } from "../../model/paths.js";
import type { RunRequest } from "../audit-log.js";
import { unlessMissing } from "../client.js";
import { readActionsRuns } from "../github/ci.js";
import type { Operation } from "../operation.js";
import { fullNameOf, type Repo } from "../scope.js";
import { workflowPathOf } from "./allowed.js";

export interface Dispatch {
  /** The file's name. */
  readonly workflow: string;
  readonly ref: string;
  readonly inputs: Readonly<Record<string, string>>;
}

/** An earlier call has done the work. */
export interface Repeat {
  /** Missing while GitHub does not list the run. */
  readonly run_id?: number;
  readonly status?: string;
}

interface EarlierCall extends RunRequest {
  readonly time: number;
  /** False if its reply was lost, until a repeat has reported its run. */
  readonly isConfirmed: boolean;
}

/** For so long, an equal call is a repeat even if its run has ended. */
export const REPEAT_MINUTES = 10;
/** A run that GitHub does not list after this long was never started. */
const LISTING_MS = 2 * 60_000;

const digest = (value: unknown): string => hash("sha256", JSON.stringify(value)).slice(0, 32);
const isRecent = ({ time }: EarlierCall): boolean => Date.now() - time < REPEAT_MINUTES * 60_000;

/** Looks for the run of an earlier call with the same workflow, branch, commit and inputs. */
export async function findRepeatedDispatch(
  operation: Operation,
  repo: Repo,
  { workflow, ref, inputs }: Dispatch,
): Promise<Repeat | undefined> {
  const { github } = operation;
  const head = github.request("GET /repos/{owner}/{repo}/git/ref/{ref}", { ...repo, ref: `heads/${ref}` });
  const sha = (await unlessMissing(head))?.data.object.sha;
  operation.commit = sha ?? null;
  const runs = ((sha && (await unlessMissing(readActionsRuns(github, repo, sha)))) || [])
    .filter((run) => run.event === "workflow_dispatch" && run.head_branch === ref)
    .filter((run) => nameOf(workflowPathOf(run)) === workflow)
    .sort((one, other) => Number(one.id) - Number(other.id));
  const request = {
    subject: subjectOf(operation, repo, [workflow, ref, sha]),
    inputs: digest(Object.entries(inputs).sort()),
    after: Number(runs.at(-1)?.id ?? 0),
  };
  const calls = await earlierCalls(operation, request);
  const earlier = calls.findLast((call) => call.inputs === request.inputs);
  if (!earlier) return undefined;

  // Calls with other inputs have runs in this list too, in the order in which they were made.
  const others = calls.filter((call) => call !== earlier && call.isConfirmed && call.after >= earlier.after);
  const since = runs.filter(({ id }) => id > earlier.after);
  const run = since.length > others.length ? since[others.filter(({ time }) => time < earlier.time).length] : undefined;
  if (run) {
    const isRepeat = isRecent(earlier) || run.status !== "completed";
    return isRepeat ? { run_id: Number(run.id), status: run.conclusion ?? run.status ?? "unknown" } : undefined;
  }
  if (earlier.isConfirmed) return isRecent(earlier) ? {} : undefined;
  operation.require(
    "no_run_in_doubt",
    Date.now() > earlier.time + LISTING_MS,
    `The reply to an equal call was lost, and GitHub may yet list its run. Repeat this after ${new Date(earlier.time + LISTING_MS).toISOString()}: it then finds that run, or starts one.`,
  );
  return undefined;
}

/** Whether a rerun whose reply was lost has taken place. That is said once, as a flaky job may need another. */
export async function isRepeatedRerun(
  operation: Operation,
  repo: Repo,
  runId: number,
  attempt: number,
): Promise<boolean> {
  const request = { subject: subjectOf(operation, repo, [runId]), inputs: "", after: attempt };
  const earlier = (await earlierCalls(operation, request)).at(-1);
  return earlier !== undefined && !earlier.isConfirmed && isRecent(earlier) && attempt > earlier.after;
}

function subjectOf({ forge, name }: Operation, repo: Repo, parts: readonly unknown[]): string {
  return digest([forge.access.apiUrl, fullNameOf(repo).toLowerCase(), name, ...parts]);
}

/** Notes the request for this call's own lines, and gives the calls on its subject that GitHub did not turn down. */
async function earlierCalls(operation: Operation, request: RunRequest): Promise<EarlierCall[]> {
  operation.runRequest = request;
  const calls = new Map<string, EarlierCall>();
  for await (const { run_request, result, http_status, call_id = "", time = "" } of operation.forge.log.entries()) {
    if (run_request?.subject !== request.subject) continue;
    if (result === "started") calls.set(call_id, { ...run_request, time: Date.parse(time), isConfirmed: false });
    else if (result === "failed" && (http_status ?? 500) < 500) calls.delete(call_id);
    else if (result === "done" || result === "unchanged") {
      const [id, call] = [...calls].findLast(([, { inputs }]) => inputs === run_request.inputs) ?? [];
      if (id !== undefined && call) calls.set(id, { ...call, isConfirmed: true });
    }
  }
  return [...calls.values()];
}
