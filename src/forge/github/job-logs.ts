import { stripVTControlCharacters } from "node:util";
import { messageOf, UserError } from "../../model/errors.js";
import { linesOf } from "../../workspace/text.js";
import { REQUEST_TIMEOUT_MS } from "../client.js";
import type { Operation } from "../operation.js";
import { redactSecrets } from "../redaction.js";
import type { Repo } from "../scope.js";
import { stateOf } from "./ci.js";

export interface JobStep {
  readonly name: string;
  readonly status: string;
  readonly conclusion: string | null;
  readonly started_at?: string | null;
  readonly completed_at?: string | null;
}

export interface JobLog {
  /** Redacted, and without time stamps and colours. */
  readonly lines: readonly string[];
  /** The lines of the step that failed, counted from 0 and without `end`. All lines, if the log does not tell. */
  readonly failing: { readonly start: number; readonly end: number };
}

const MAX_BYTES = 16 * 1024 * 1024;
const TIME_STAMP = /^\uFEFF?(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d+)?Z ?/;
const STEP_START = /^##\[group\]Run |^Post job cleanup/;
const ERROR = /^##\[error\]/;

/** GitHub answers with a short-lived address on another service, which is fetched without the token. */
export async function downloadJobLog(operation: Operation, repo: Repo, jobId: number): Promise<string> {
  const response = await operation.github.request("GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs", {
    ...repo,
    job_id: jobId,
    request: { redirect: "manual" },
  });
  const { location } = response.headers;
  if (!location) throw new UserError("GitHub gave no address for the log. Try again when the job has ended.");
  const chunks: Uint8Array[] = [];
  let size = 0;
  let isCut = false;
  try {
    const address = new URL(location, operation.forge.access.apiUrl);
    const download = await fetch(address, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    if (!download.ok) throw new Error(`status ${download.status}`);
    for await (const chunk of download.body ?? []) {
      chunks.push(chunk);
      // A failure is told near a log's end.
      for (size += chunk.length; size > MAX_BYTES; isCut = true) size -= chunks.shift()?.length ?? size;
    }
  } catch (error) {
    throw new UserError(`The download failed (${messageOf(error)}). Try again.`);
  }
  const text = Buffer.concat(chunks).toString();
  if (!isCut) return text;
  operation.notes.push(`Only the last ${MAX_BYTES >> 20} MB of job ${jobId}'s log were read.`);
  return text.slice(text.indexOf("\n") + 1);
}

export function failedStep(steps: readonly JobStep[] = []): JobStep | undefined {
  return steps.find(({ status, conclusion }) => stateOf(status, conclusion) === "failure");
}

export function parseJobLog(text: string, step: JobStep | undefined, conceal: (text: string) => string): JobLog {
  const raw = linesOf(text.replace(/\r\n?/g, "\n"));
  // Colours go first, since one in the middle of a secret would hide it from the patterns.
  const plain = raw.map((line) => stripVTControlCharacters(line.replace(TIME_STAMP, "")));
  const lines = redactSecrets(conceal(plain.join("\n"))).split("\n");
  const times = raw.map((line) => Date.parse(`${line.match(TIME_STAMP)?.[1]}Z`));
  return { lines, failing: failingLines(lines, times, step) };
}

/**
 * A log does not name its steps. Their times are whole seconds, and so take in some of their neighbours; the runner's
 * own marks then give the exact bounds. The times tell the failure from an error that an earlier step let pass.
 */
function failingLines(
  lines: readonly string[],
  times: readonly number[],
  step: JobStep | undefined,
): JobLog["failing"] {
  const from = Date.parse(step?.started_at ?? "");
  const until = Date.parse(step?.completed_at ?? "");
  const all = [...lines.keys()];
  const during = all.filter((at) => (times[at] ?? Number.NaN) >= from && (times[at] ?? Number.NaN) < until + 1000);
  const isError = (at: number): boolean => ERROR.test(lines[at] ?? "");
  const isNamed = (at: number): boolean => !!step && lines[at] === `##[group]${step.name}`;
  const inside = during.findLast(isError) ?? all.findLast(isError) ?? all.find(isNamed);
  if (inside === undefined) return { start: during[0] ?? 0, end: (during.at(-1) ?? lines.length - 1) + 1 };
  const start = lines.findLastIndex((line, at) => at <= inside && STEP_START.test(line));
  const next = lines.findIndex((line, at) => at > inside && STEP_START.test(line));
  return { start: start >= 0 ? start : Math.min(during[0] ?? 0, inside), end: next >= 0 ? next : lines.length };
}
