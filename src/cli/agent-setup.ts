import { AGENTS, agentsById, detectAgents } from "../agents/catalog.js";
import { shellCommand } from "../agents/guidance/shell-command.js";
import { AGENT_IDS } from "../agents/ids.js";
import { type InstallOptions, installAgents, previewEntries } from "../agents/install.js";

import type { AgentReport } from "../agents/report.js";
import { uninstallAgents } from "../agents/uninstall.js";

export type { AgentReport };

export interface AgentSetupOptions extends InstallOptions {
  /** The ids given with `--agent`. */
  readonly agents: readonly string[];
  readonly yes: boolean;
}

/** The agents that were named, else the detected ones, confirmed on a terminal. Rejects if the user cancels. */
export async function chooseAgents(options: AgentSetupOptions): Promise<readonly string[]> {
  const ids = namedOrDetectedIds(options);
  if (options.agents.length > 0 || options.yes || !process.stdin.isTTY || !process.stderr.isTTY) return ids;
  const { askForAgents } = await import("./agent-checklist.js");
  return askForAgents(detectAgents(options.root), ids);
}

export async function setUpAgents(options: AgentSetupOptions, chosen: readonly string[]): Promise<AgentReport> {
  if (chosen.length > 0) return installAgents(agentsById(chosen), options);
  return {
    lines: [
      `No agent was configured. Run "${shellCommand(options).start} init --agent ID", where ID is one of: ${AGENT_IDS.join(", ")}.`,
    ],
    failures: [],
  };
}

/** The entries as `init` would write them, without a final line break. It never prompts and writes nothing. */
export async function printConfig(options: AgentSetupOptions): Promise<string> {
  const ids = namedOrDetectedIds(options);
  // Claude Code's form is the one that most other clients read too.
  return previewEntries(agentsById(ids.length > 0 ? ids : ["claude_code"]), options);
}

/** Undoes `init` for the named agents, or for all when none is named. */
export async function removeAgents(root: string, agents: readonly string[]): Promise<AgentReport> {
  return uninstallAgents(agents.length === 0 ? AGENTS : agentsById(agents), root);
}

function namedOrDetectedIds(options: AgentSetupOptions): readonly string[] {
  const agents =
    options.agents.length > 0
      ? agentsById(options.agents)
      : detectAgents(options.root).filter((agent) => agent.scope === "project");
  return agents.map((agent) => agent.id);
}
