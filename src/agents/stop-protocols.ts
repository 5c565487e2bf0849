// How each agent runs a command when it is about to stop, and how that command sends it back to work.
import type { Table } from "./editing/config-syntax.js";
import type { AgentId } from "./ids.js";

export interface StopProtocol {
  /** From the project's root. Its `hooks` hold a list for each event. */
  readonly file: string;
  readonly event: string;
  /** What else the file must say. */
  readonly header?: Table;
  /** The item of that list which runs a command. */
  entry(command: string): Table;
  /** The reply that keeps the agent at work. */
  objection(reason: string): Table;
  /** What the user must still do before the agent runs the hook. */
  readonly nextStep?: string;
}

/** A first check may have to build the index. An agent that runs out of patience just stops. */
const TIMEOUT_SECONDS = 120;

const grouped =
  (timeout: number) =>
  (command: string): Table => ({ hooks: [{ type: "command", command, timeout }] });
const block = (reason: string): Table => ({ decision: "block", reason });

export const STOP_PROTOCOLS: Readonly<Partial<Record<AgentId, StopProtocol>>> = {
  claude_code: { file: ".claude/settings.json", event: "Stop", entry: grouped(TIMEOUT_SECONDS), objection: block },
  cursor: {
    file: ".cursor/hooks.json",
    event: "stop",
    header: { version: 1 },
    entry: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
    objection: (reason) => ({ followup_message: reason }),
  },
  vscode: {
    file: ".github/hooks/truegraph.json",
    event: "Stop",
    entry: (command) => ({ type: "command", command, timeout: TIMEOUT_SECONDS }),
    objection: (reason) => ({ hookSpecificOutput: { hookEventName: "Stop", ...block(reason) } }),
  },
  codex: {
    file: ".codex/hooks.json",
    event: "Stop",
    entry: grouped(TIMEOUT_SECONDS),
    objection: block,
    nextStep: "review and trust it with /hooks",
  },
  gemini: {
    file: ".gemini/settings.json",
    event: "AfterAgent",
    entry: grouped(TIMEOUT_SECONDS * 1000),
    objection: (reason) => ({ decision: "deny", reason }),
  },
};

/**
 * Whether an agent may be sent back: not if a hook has done so already in this turn, and not if the user stopped it.
 * Some agents also run the hooks of others, so the words of all of them count.
 */
export function maySendBack({
  stop_hook_active: isSentBack,
  loop_count: loops = 0,
  status = "completed",
}: Table): boolean {
  return isSentBack !== true && loops === 0 && status === "completed";
}
