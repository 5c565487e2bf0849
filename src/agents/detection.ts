import { existsSync } from "node:fs";
import { AGENTS, type Agent } from "./catalog.js";
import { locate } from "./places.js";

/** The agents that have left a trace in the project or in the user's home folder. */
export function detectAgents(root: string): readonly Agent[] {
  return AGENTS.filter((agent) => agent.signs.some((sign) => existsSync(locate(sign, root))));
}
