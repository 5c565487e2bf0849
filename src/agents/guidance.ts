import type { Agent } from "./catalog.js";
import { InstructionBlock } from "./instruction-block.js";
import { Skill } from "./skill.js";

export type Guidance = Skill | InstructionBlock;

/** The skills and instruction blocks that these agents read, each once. */
export function guidanceFor(agents: readonly Agent[]): readonly Guidance[] {
  const all = [
    ...agents.flatMap((agent) => (agent.skillFile === undefined ? [] : [new Skill(agent.skillFile)])),
    ...agents.flatMap((agent) => agent.instructionFiles.map((place) => new InstructionBlock(place))),
  ];
  return [...new Map(all.map((guidance) => [guidance.place.path, guidance])).values()];
}
