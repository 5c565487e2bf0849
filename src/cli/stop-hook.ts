import { text } from "node:stream/consumers";
import { isTable } from "../agents/editing/config-syntax.js";
import type { AgentId } from "../agents/ids.js";
import { locateForAgent } from "../agents/served-checkout.js";
import { maySendBack, STOP_PROTOCOLS } from "../agents/stop-protocols.js";
import { messageOf } from "../model/errors.js";
import { counted } from "../model/words.js";
import { type CheckOptions, findProblems, linesFor } from "./check.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";

const MAX_SHOWN = 30;

export interface HookOptions extends CheckOptions {
  readonly hook: AgentId;
  readonly root?: string;
  readonly db?: string;
}

/** Agents take some exit statuses for an objection, so a check that fails must still end well, and object to nothing. */
export async function runStopHook(options: HookOptions): Promise<ExitStatus> {
  const reply = await objectionOf(options).catch((error: unknown) =>
    log(`The changes were not checked: ${messageOf(error)}`),
  );
  print(JSON.stringify(reply ?? {}));
  return EXIT.done;
}

async function objectionOf({ hook, root, db, ...options }: HookOptions): Promise<object | undefined> {
  const protocol = STOP_PROTOCOLS[hook];
  if (!protocol) throw new Error(`--hook takes one of ${Object.keys(STOP_PROTOCOLS).join(", ")}.`);
  // Some shells put a byte order mark before the event, which `trim` takes for a space.
  const event: unknown = JSON.parse((process.stdin.isTTY ? "" : await text(process.stdin)).trim() || "{}");
  if (!isTable(event) || !maySendBack(event)) return undefined;
  const workspace = typeof event.cwd === "string" ? event.cwd : undefined;
  const { problems } = await findProblems(await locateForAgent({ root, db, workspace }), options);
  if (problems.length === 0) return undefined;
  const more = problems.length - MAX_SHOWN;
  return protocol.objection(
    [
      `truegraph check found ${counted(problems.length, "place")} that the uncommitted changes broke:`,
      ...linesFor(problems.slice(0, MAX_SHOWN)),
      ...(more > 0 ? [`… and ${more} more, which truegraph check lists.`] : []),
      "Fix them before you stop. If one is intended, or comes from a change that is not yours, tell the user instead.",
    ].join("\n"),
  );
}
