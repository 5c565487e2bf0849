import * as z from "zod";
import { orNote } from "../../forge/client.js";
import { readActionsRuns, readStatuses, stateOf, workflowRunsOf } from "../../forge/github/ci.js";
import { downloadJobLog, failedStep, type JobLog, type JobStep, parseJobLog } from "../../forge/github/job-logs.js";
import type { Operation } from "../../forge/operation.js";
import type { Repo } from "../../forge/scope.js";
import { UsageError, UserError } from "../../model/errors.js";
import { excerpt, forgeHeading, heading, leading, numberedWindow } from "../reply.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { chosenRef, commitChoice, redactedLine } from "./ci-status.js";
import { forgeTool, READS_GITHUB, type View } from "./forge-tool.js";
import { id, repoChoice } from "./parameters.js";

interface Job {
  readonly id: number | bigint;
  readonly run_id: number | bigint;
  readonly name: string;
  readonly status: string;
  readonly conclusion: string | null;
  readonly steps?: readonly JobStep[];
}

const MAX_LOGS = 5;
const MAX_LINE = 600;
const TELLING = /##\[error\]|error\b|\bfail(ed|ure)?\b|\bpanic|exception\b|traceback|\bassert|\bnot ok\b|[✗✕×]/i;

const schema = z.strictObject({
  run_id: id.optional().describe("From get_ci_status; default: the failed runs of ref"),
  job_id: id.optional().describe("One job only"),
  offset: z.int().min(1, "starts at 1").optional().describe("With job_id: read its log in order, from this line"),
  ...commitChoice,
  ...repoChoice,
});

export const getRunLogsTool = forgeTool({
  name: "get_run_logs",
  level: "read",
  description: "Read the logs of a GitHub Actions run, with the failing step first and secrets redacted.",
  schema,
  annotations: READS_GITHUB,
  async run(input, operation) {
    const repo = operation.repo(input);
    if (input.offset !== undefined && input.job_id === undefined) throw new UsageError("offset needs a job_id.");
    const jobs = await chosenJobs(operation, repo, input);
    const failed = jobs.filter(hasFailed);
    const ended = jobs.filter(({ status, conclusion }) => status === "completed" && conclusion !== "skipped");
    const read = (failed.length > 0 ? failed : ended).slice(0, MAX_LOGS);
    const failures: string[] = [];
    const logs = await Promise.all(
      read.map(async (job) => {
        const text = await orNote(
          failures,
          `The log of job ${job.id}`,
          downloadJobLog(operation, repo, Number(job.id)),
        );
        return text === undefined
          ? []
          : [{ job, log: parseJobLog(text, failedStep(job.steps), operation.forge.conceal) }];
      }),
    ).then((found) => found.flat());
    const [first] = logs;
    if (!first && failures.length > 0) throw new UserError(`${failures[0]} GitHub keeps a log for a limited time.`);
    operation.notes.push(...failures);
    if (read.length === 0) operation.notes.push("A job has no log until it has ended.");
    return first && input.offset !== undefined
      ? inOrder(first.job, first.log, input.offset)
      : failuresFirst(jobs, logs);
  },
});

function hasFailed({ status, conclusion }: Job): boolean {
  return stateOf(status, conclusion) === "failure";
}

/** Failed jobs come first, and before those that were only cancelled along with them. */
async function chosenJobs(operation: Operation, repo: Repo, input: z.output<typeof schema>): Promise<Job[]> {
  const { github } = operation;
  const { job_id } = input;
  if (job_id !== undefined)
    return [(await github.request("GET /repos/{owner}/{repo}/actions/jobs/{job_id}", { ...repo, job_id })).data];
  const runIds = input.run_id === undefined ? await runsOf(operation, repo, input) : [input.run_id];
  const route = "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs";
  const jobs: Job[] = [];
  for (const run_id of runIds) jobs.push(...(await github.paginate(route, { ...repo, run_id, per_page: 100 })));
  const rank = (job: Job): number => (hasFailed(job) ? Number(job.conclusion === "cancelled") : 2);
  return jobs.sort((one, other) => rank(one) - rank(other));
}

async function runsOf(operation: Operation, repo: Repo, input: z.output<typeof schema>): Promise<number[]> {
  const ref = await chosenRef(operation, repo, input);
  const sha = /^[0-9a-f]{40}$/.test(ref) ? ref : (await readStatuses(operation.github, repo, ref)).sha;
  const runs = sha ? workflowRunsOf(await readActionsRuns(operation.github, repo, sha)) : [];
  if (runs.length === 0) throw new UserError(`${ref} has no GitHub Actions run. get_ci_status shows its other checks.`);
  const failed = runs.filter(({ state }) => state === "failure");
  return (failed.length > 0 ? failed : runs).map(({ run_id }) => run_id);
}

function factsOf(job: Job): { job_id: number; run_id: number; name: string; conclusion: string; failed_step?: string } {
  const step = failedStep(job.steps);
  return {
    job_id: Number(job.id),
    run_id: Number(job.run_id),
    name: redactedLine(job.name),
    conclusion: job.conclusion ?? job.status,
    ...(step ? { failed_step: redactedLine(step.name) } : {}),
  };
}

function headingOf(job: Job): string {
  const { job_id, run_id, name, conclusion, failed_step } = factsOf(job);
  const step = failed_step === undefined ? "" : ` in step "${failed_step}"`;
  return `job "${name}" (job_id ${job_id}, run_id ${run_id}): ${conclusion}${step}`;
}

function inOrder(job: Job, { lines }: JobLog, offset: number): View {
  return (room) => {
    const shown = numberedWindow(lines, offset, lines.length, room);
    const truncated = shown.length < lines.length;
    return {
      data: { ...factsOf(job), log: shown.join("\n"), total_lines: lines.length, truncated, ...untrustedFields("log") },
      lines: [
        forgeHeading("lines", shown.length, lines.length, offset),
        ...untrustedBlock("CI log", [headingOf(job), ...shown]),
      ],
    };
  };
}

function failuresFirst(jobs: readonly Job[], logs: readonly { job: Job; log: JobLog }[]): View {
  const parts = logs.map(({ job, log: { lines, failing } }) => {
    const all = [...lines.keys()];
    const step = all.slice(failing.start, failing.end);
    const rest = [...all.slice(0, failing.start), ...all.slice(failing.end)];
    const telling = step.filter((at) => TELLING.test(lines[at]?.slice(0, MAX_LINE) ?? ""));
    return { job, lines, step: step.toReversed(), rest: rest.toReversed(), telling };
  });
  const unread = jobs.filter((job) => !logs.some((entry) => entry.job === job));
  return (room) => {
    const shown = parts.map(({ job, lines, step, rest, telling }) => {
      const take = (numbers: readonly number[], share: number): number[] =>
        leading(numbers, room * share, (at) => Math.min(lines[at]?.length ?? 0, MAX_LINE) + 1);
      // A step says what it runs at its start, and how it failed at its end; the first errors may be far from both.
      const ofStep = [...new Set([...step.slice(-1), ...take(telling, 1 / 3), ...take(step, 1)])];
      const ofRest = take(rest, 1 / 6);
      const isCut = ofStep.length + ofRest.length < lines.length;
      return { job, log: withGaps(lines, ofStep, step), rest: withGaps(lines, ofRest, rest), isCut };
    });
    const others = leading(unread, room / 4, (job) => headingOf(job).length);
    const lines = [
      ...shown.flatMap(({ job, log }) => [headingOf(job), log]),
      ...shown.flatMap(({ job, rest }) => (rest ? [`other steps of job_id ${job.id}:`, rest] : [])),
      ...(others.length > 0 ? [heading("other jobs", others.length, unread.length), ...others.map(headingOf)] : []),
    ];
    const truncated = shown.some(({ isCut }) => isCut) || others.length < unread.length;
    return {
      data: {
        jobs: [
          ...shown.map(({ job, log, rest }) => ({ ...factsOf(job), log, other_steps: rest })),
          ...others.map(factsOf),
        ],
        jobs_total: jobs.length,
        truncated,
        ...untrustedFields("jobs"),
      },
      lines: [
        `${jobs.filter(hasFailed).length} of ${jobs.length} jobs failed.`,
        ...untrustedBlock("CI log", lines),
        ...(truncated ? ["truncated: job_id with offset reads a whole log."] : []),
      ],
    };
  };
}

/** The chosen lines in their order, saying where some of `among` are left out before them. */
function withGaps(lines: readonly string[], chosen: readonly number[], among: readonly number[]): string {
  let next = among.at(-1) ?? 0;
  return chosen
    .toSorted((one, other) => one - other)
    .flatMap((at) => {
      const gap = at > next ? [`[… lines ${next + 1} to ${at}]`] : [];
      next = at + 1;
      return [...gap, excerpt(lines[at] ?? "", MAX_LINE)];
    })
    .join("\n");
}
