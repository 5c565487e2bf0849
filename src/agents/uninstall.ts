import { type Addition, type RemoveOutcome, removeAddition } from "./addition.js";
import { AGENTS, type Agent } from "./catalog.js";
import { ChangeRecord } from "./change-record.js";
import { possibleEntries } from "./config-entry.js";
import { guidanceFor } from "./guidance.js";
import { locate } from "./places.js";
import { type AgentReport, ReportBuilder } from "./report.js";
import { Skill } from "./skill.js";
import { followLinks, readTextFile } from "./text-file.js";

const OUTCOME_WORDS: Readonly<Record<Exclude<RemoveOutcome, "absent">, string>> = {
  deleted: "deleted",
  cleaned: "removed truegraph from",
  restored: "put the earlier entry back in",
};

/** Takes out these agents' entries, and the guidance that no other configured agent reads. */
export function uninstallAgents(agents: readonly Agent[], root: string): AgentReport {
  const record = new ChangeRecord(root);
  const report = new ReportBuilder(root);
  const remove = (label: string, addition: Addition, path: string): void => {
    const outcome = removeAddition(record, addition);
    if (outcome !== "absent") report.lines.push(`${label}: ${OUTCOME_WORDS[outcome]} ${path}`);
  };

  for (const entry of agents.flatMap((agent) => possibleEntries(agent, root))) {
    report.attempt(entry.place, (path) => remove(entry.agent.title, entry, path));
  }

  const filesInUse = findGuidanceInUse(agents, root);
  for (const guidance of guidanceFor(agents)) {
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

/** The real paths of the guidance that other configured agents read, since one file often has two names. */
function findGuidanceInUse(leaving: readonly Agent[], root: string): ReadonlySet<string> {
  // A fault in the files of an agent that stays is not this command's failure. It counts as a reason to keep things.
  const probe = new ReportBuilder(root);
  const staying = AGENTS.filter(
    (agent) =>
      !leaving.includes(agent) &&
      possibleEntries(agent, root).some(
        (entry) =>
          probe.attempt(entry.place, () => entry.isPresent(readTextFile(locate(entry.place, root)).text)) ?? true,
      ),
  );
  return new Set(
    guidanceFor(staying).flatMap(({ place }) => probe.attempt(place, () => followLinks(locate(place, root))) ?? []),
  );
}
