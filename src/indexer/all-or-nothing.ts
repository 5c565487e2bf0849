/** Like `Promise.all`, but a failure waits for the rest, so that no work outlives the writer's lock. */
export async function allOrNothing(work: readonly Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work)) if (outcome.status === "rejected") throw outcome.reason;
}
