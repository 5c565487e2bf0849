// A signal ends a server. A handler lets it close in good order, but runs only when the thread is free. So while a
// tool is at work there is none, and the system ends the process at once, whatever the tool is stuck in.
import { setImmediate as nextTurn } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

let handler: (() => void) | undefined;
let calls = 0;

function listen(): void {
  if (!handler) return;
  for (const signal of SIGNALS) {
    process.off(signal, handler);
    if (calls === 0) process.once(signal, handler);
  }
}

export function whenSignalled(): Promise<void> {
  return new Promise((resolve) => {
    handler = resolve;
    listen();
  });
}

export async function endingOnSignal<Result>(work: () => Promise<Result>): Promise<Result> {
  // The first process of a container gets no signal that it does not handle.
  if (process.pid === 1) return work();
  // A signal that has been caught would go with its handler. It is delivered within a whole turn of the event loop.
  await nextTurn();
  await nextTurn();
  if (calls++ === 0) listen();
  try {
    return await work();
  } finally {
    if (--calls === 0) listen();
  }
}
