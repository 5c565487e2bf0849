import { applyAddition, removeAddition } from "../addition.js";
import { AGENTS, type Agent } from "../catalog.js";
import type { ChangeRecord } from "../change-record.js";
import { isConfigured } from "../config-entry.js";
import { followLinks, readTextFile } from "../editing/text-file.js";
import { type AgentPath, locate } from "../places.js";
import { describeOutcome, ReportBuilder } from "../report.js";
import { InstructionBlock } from "./instruction-block.js";
import { filesStillHidden, wouldHide } from "./instruction-files.js";
import type { ShellCommand } from "./shell-command.js";
import { Skill } from "./skill.js";

export type Guidance = Skill | InstructionBlock;

/** Every skill and instruction block that these agents may have, each once. */
export function possibleGuidance(agents: readonly Agent[]): readonly Guidance[] {
  return guidanceIn(agents, (choices) => choices);
}

/** The real paths of the guidance that these agents rely on, since one file often has two names. */
export function guidanceInUse(agents: readonly Agent[], root: string): ReadonlySet<string> {
  const probe = new ReportBuilder(root);
  const inUse = guidanceIn(agents, (choices) => choices.filter((place) => holdsBlock(place, root)).slice(0, 1));
  return new Set(inUse.flatMap(({ place }) => probe.attempt(place, () => followLinks(locate(place, root))) ?? []));
}

/** Writes the skills, and the instructions into files that hide no others. */
export function installGuidance(
  chosen: readonly Agent[],
  command: ShellCommand,
  record: ChangeRecord,
  report: ReportBuilder,
): void {
  const { root } = record;
  const deleted = deleteHidingFiles(record, report);
  const bereft = AGENTS.filter(
    (agent) => agent.instructionFiles.flat().some(({ path }) => deleted.includes(path)) && isConfigured(agent, root),
  );
  const candidates = new Set([...chosen, ...bereft].flatMap((agent) => agent.instructionFiles.flat()));
  const harmless = [...candidates].filter((place) => report.attempt(place, () => !wouldHide(record, place)));
  const isHarmless = (place: AgentPath): boolean => harmless.includes(place);
  const guidance = guidanceIn([...chosen, ...bereft], (choices) =>
    choices.filter(isHarmless).filter((place, at) => at === 0 || holdsBlock(place, root)),
  );

  for (const { title, instructionFiles } of chosen) {
    const choices = instructionFiles.flat();
    if (choices[0] !== undefined && !choices.some(isHarmless))
      report.lines.push(
        `${title}: has only the skill, since a new ${choices[0].path} would hide your instructions from agents`,
      );
  }

  const visitedFiles = new Set<string>();
  for (const each of guidance) {
    report.attempt(each.place, (path) => {
      const { realPath, text } = readTextFile(locate(each.place, root));
      if (visitedFiles.has(realPath)) return;
      visitedFiles.add(realPath);
      if (each instanceof Skill && each.isUsersOwn(text)) {
        report.lines.push(`Skill: kept your own ${path}; delete it to get the current one`);
        return;
      }
      const outcome = applyAddition(record, each, (draft) =>
        each instanceof Skill
          ? each.write(draft, command)
          : each.write(draft, command, filesStillHidden(record, each.place)),
      );
      report.lines.push(`${each instanceof Skill ? "Skill" : "Instructions"}: ${describeOutcome(outcome, path)}`);
    });
  }
}

/** Deletes the files that hold just the block and hide other instructions, whichever agent they were made for. */
function deleteHidingFiles(record: ChangeRecord, report: ReportBuilder): string[] {
  const blocks = possibleGuidance(AGENTS).filter((each) => each instanceof InstructionBlock);
  return blocks.flatMap(
    (block) =>
      report.attempt(block.place, (path) => {
        if (!holdsBlock(block.place, record.root) || !wouldHide(record, block.place)) return [];
        removeAddition(record, block);
        report.lines.push(
          `Instructions: deleted ${path}, which held only truegraph's and can hide your own from agents`,
        );
        return [path];
      }) ?? [],
  );
}

function guidanceIn(
  agents: readonly Agent[],
  pick: (choices: readonly AgentPath[]) => readonly AgentPath[],
): Guidance[] {
  const all = [
    ...agents.flatMap((agent) => (agent.skillFile === undefined ? [] : [new Skill(agent.skillFile)])),
    ...agents.flatMap((agent) => agent.instructionFiles.flatMap(pick)).map((place) => new InstructionBlock(place)),
  ];
  return [...new Map(all.map((guidance) => [guidance.place.path, guidance])).values()];
}

/** A fault in the file is reported when it is to be changed, and not here. */
function holdsBlock(place: AgentPath, root: string): boolean {
  const isPresent = (): boolean => new InstructionBlock(place).isPresent(readTextFile(locate(place, root)).text);
  return new ReportBuilder(root).attempt(place, isPresent) ?? false;
}
