import { type Addition, type RemoveOutcome, recordedChange, removeAddition } from "./addition.js";
import { AGENTS, type Agent } from "./catalog.js";
import { ChangeRecord } from "./change-record.js";
import { isConfigured, possibleEntries } from "./config-entry.js";
import { readTextFile } from "./editing/text-file.js";
import { guidanceInUse, possibleGuidance } from "./guidance/guidance.js";
import { Skill } from "./guidance/skill.js";
import { locate } from "./places.js";
import { type AgentReport, ReportBuilder } from "./report.js";
import { StopHook } from "./stop-hook.js";

const OUTCOME_WORDS: Readonly<Record<Exclude<RemoveOutcome, "absent">, string>> = {
  deleted: "deleted",
  cleaned: "removed truegraph from",
  restored: "put the earlier entry back in",
};

/** Takes out these agents' hooks and entries, and the guidance that no other configured agent reads. */
export function uninstallAgents(agents: readonly Agent[], root: string): AgentReport {
  const record = new ChangeRecord(root);
  const report = new ReportBuilder(root);
  const remove = (label: string, addition: Addition, path: string): void => {
    const outcome = removeAddition(record, addition);
    if (outcome !== "absent") report.lines.push(`${label}: ${OUTCOME_WORDS[outcome]} ${path}`);
  };

  // A hook was added after the entry and the skill, which may share its file or its folder, and so goes first.
  for (const hook of agents.flatMap((agent) => StopHook.of(agent) ?? [])) {
    const isKnown = hook.isInstalled(root) || recordedChange(record, locate(hook.place, root), hook.part) !== undefined;
    if (isKnown) report.attempt(hook.place, (path) => remove(`${hook.agent.title}'s hook`, hook, path));
  }
  for (const entry of agents.flatMap((agent) => possibleEntries(agent, root))) {
    report.attempt(entry.place, (path) => remove(entry.agent.title, entry, path));
  }

  const staying = AGENTS.filter((agent) => !agents.includes(agent) && isConfigured(agent, root));
  const filesInUse = guidanceInUse(staying, root);
  // Last in, first out: a folder goes with the file that it was made for.
  for (const guidance of possibleGuidance(agents).toReversed()) {
    report.attempt(guidance.place, (path) => {
      const { realPath, text } = readTextFile(locate(guidance.place, root));
      if (filesInUse.has(realPath)) return;
      if (guidance instanceof Skill && guidance.isUsersOwn(text)) report.lines.push(`Skill: kept your own ${path}`);
      remove(guidance instanceof Skill ? "Skill" : "Instructions", guidance, path);
    });
  }

  if (report.lines.length === 0 && report.failures.length === 0) report.lines.push("No agent setup to remove.");
  if (record.warning !== undefined) report.lines.unshift(record.warning);
  return report.finish();
}
