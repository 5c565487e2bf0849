import { applyAddition } from "./addition.js";
import type { Agent } from "./catalog.js";
import { ChangeRecord } from "./change-record.js";
import { entryToWrite } from "./config-entry.js";
import { readTextFile } from "./editing/text-file.js";
import { installGuidance } from "./guidance/guidance.js";
import { shellCommand } from "./guidance/shell-command.js";
import { buildLaunch, type LaunchOptions } from "./launch.js";
import { locate } from "./places.js";
import { type AgentReport, describeOutcome, ReportBuilder } from "./report.js";
import { SetupError } from "./setup-error.js";
import { StopHook } from "./stop-hook.js";

export interface InstallOptions extends LaunchOptions {
  readonly skills: boolean;
  readonly hooks?: boolean | undefined;
}

/** Writes each agent's entry, and then the guidance and the hooks of those agents whose entry is in place. */
export function installAgents(agents: readonly Agent[], options: InstallOptions): AgentReport {
  const { root } = options;
  const record = new ChangeRecord(root);
  const report = new ReportBuilder(root);
  if (record.warning !== undefined) report.lines.push(record.warning);

  const configured: Agent[] = [];
  for (const agent of agents) {
    const entry = report.attempt(agent.config, () => entryToWrite(agent, root));
    if (entry === undefined) continue;
    report.attempt(entry.place, (path) => {
      const outcome = applyAddition(record, entry, (draft) =>
        entry.write(draft, (existing) => buildLaunch(agent, options, existing)),
      );
      const name = agent.scope === "global" ? `, entry ${entry.name}` : "";
      const nextStep = outcome !== "unchanged" && agent.nextStep !== undefined ? ` (${agent.nextStep})` : "";
      report.lines.push(`${agent.title}: ${describeOutcome(outcome, path)}${name}${nextStep}`);
      configured.push(agent);
    });
  }

  if (options.skills && configured.length > 0) installGuidance(configured, shellCommand(options), record, report);
  for (const agent of configured) installHook(agent, options, record, report);
  return report.finish();
}

/** A hook that is there follows truegraph when that moves, also without being asked for again. */
function installHook(agent: Agent, options: InstallOptions, record: ChangeRecord, report: ReportBuilder): void {
  const hook = StopHook.of(agent);
  if (hook === undefined) {
    if (options.hooks) report.lines.push(`${agent.title}: it has no hook that can keep it from stopping`);
    return;
  }
  if (!options.hooks && !hook.isInstalled(options.root)) return;
  report.attempt(hook.place, (path) => {
    const outcome = applyAddition(record, hook, (draft) => hook.write(draft, options));
    const nextStep = outcome !== "unchanged" && hook.protocol.nextStep ? ` (${hook.protocol.nextStep})` : "";
    report.lines.push(`${agent.title}'s hook: ${describeOutcome(outcome, path)}${nextStep}`);
  });
}

/** One agent's entry comes bare, so that it can be piped into a file. Several each get a heading. */
export function previewEntries(agents: readonly Agent[], options: LaunchOptions): string {
  const report = new ReportBuilder(options.root);
  const previews = agents.map((agent) => {
    const entry = report.attempt(agent.config, () => entryToWrite(agent, options.root));
    if (entry === undefined) return undefined;
    return report.attempt(entry.place, (path) => {
      const { text } = readTextFile(locate(entry.place, options.root));
      const preview = entry.preview(text, (existing) => buildLaunch(agent, options, existing));
      return agents.length === 1 ? preview : `# ${agent.title}: ${path}\n${preview}`;
    });
  });
  if (report.failures.length > 0) throw new SetupError(report.failures.join("\n"));
  return previews.join("\n").trimEnd();
}
