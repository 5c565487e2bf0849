import { isCancel, multiselect } from "@clack/prompts";
import { AGENTS, type Agent } from "../agents/catalog.js";
import { SetupError } from "../agents/setup-error.js";

/** Asks which agents to configure. It draws on stderr, because stdout is for results. */
export async function askForAgents(detected: readonly Agent[], ticked: readonly string[]): Promise<readonly string[]> {
  const answer = await multiselect<string>({
    message: "Which agents should use truegraph?",
    options: AGENTS.map((agent) => {
      const notes = [
        ...(detected.includes(agent) ? ["detected"] : []),
        ...(agent.scope === "global" ? ["edits its global config"] : []),
      ];
      return { value: agent.id, label: notes.length === 0 ? agent.title : `${agent.title} (${notes.join("; ")})` };
    }),
    initialValues: ticked,
    required: false,
    output: process.stderr,
  });
  if (isCancel(answer)) throw new SetupError("Cancelled: no agent was configured. Pass --no-agent to only index.");
  return answer;
}
