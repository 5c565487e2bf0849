import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import pRetry from "p-retry";
import { WriterLock } from "../../store/writer-lock.js";
import type { AuditLog } from "../audit-log.js";
import type { Operation } from "../operation.js";

const HOUR_MS = 3_600_000;
const COUNTED = new Set<unknown>(["trigger_workflow", "rerun_failed"]);

/** Servers that share an audit log take turns, so that two cannot both have the last run, or start the same one. */
export async function withLogLocked<Result>({ forge }: Operation, work: () => Promise<Result>): Promise<Result> {
  const lock = await lockLog(forge.log);
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** Starts a workflow run if the hour's quota has room. Its only state is the audit log, which the caller has locked. */
export async function startWithinQuota(operation: Operation, start: () => Promise<unknown>): Promise<number> {
  const { log, policy } = operation.forge;
  const limit = policy.workflows.max_per_hour;
  const starts = await recentStarts(log);
  const freed = starts.at(-limit);
  const wayOut =
    limit > 0 && freed ? `Try again after ${new Date(freed + HOUR_MS).toISOString()}.` : "A person can raise it.";
  operation.require(
    "hourly_quota",
    starts.length < limit,
    `The hourly quota of ${limit} workflow runs (workflows.max_per_hour) is used up. ${wayOut}`,
  );
  await operation.write(start);
  return limit - starts.length - 1;
}

async function recentStarts(log: AuditLog): Promise<number[]> {
  const since = Date.now() - HOUR_MS;
  const starts: number[] = [];
  for await (const { operation, result, time = "" } of log.entries())
    if (COUNTED.has(operation) && result === "started" && Date.parse(time) > since) starts.push(Date.parse(time));
  return starts.sort((one, other) => one - other);
}

class LogIsBusy extends Error {}

async function lockLog(log: AuditLog): Promise<WriterLock> {
  const acquire = (): WriterLock => {
    mkdirSync(dirname(log.file), { recursive: true, mode: 0o700 });
    const lock = WriterLock.tryAcquire(log.file);
    if (!lock) throw new LogIsBusy("another server holds its lock");
    return lock;
  };
  try {
    const shouldRetry = ({ error }: { error: Error }): boolean => error instanceof LogIsBusy;
    return await pRetry(acquire, { retries: 300, factor: 1, minTimeout: 100, shouldRetry });
  } catch (error) {
    throw log.failure(error);
  }
}
