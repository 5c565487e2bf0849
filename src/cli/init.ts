import { fileURLToPath } from "node:url";
import { shellCommand } from "../agents/guidance/shell-command.js";
import { checkPolicy } from "../agents/launch.js";
import { QueryContext } from "../query/context.js";
import { centralSymbols } from "../query/overview/centrality.js";
import type { Connection } from "../store/connection.js";
import type { Location } from "../workspace/location.js";
import { type AgentSetupOptions, chooseAgents, printConfig, setUpAgents } from "./agent-setup.js";
import { embedInBackground } from "./embedding.js";
import { readIndex, updateIndex } from "./indexing.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";
import { describeBuild, summarize } from "./summary.js";

export interface InitOptions {
  readonly db?: string;
  /** False after `--no-agent`. */
  readonly agent?: readonly string[] | false;
  readonly skills: boolean;
  readonly yes?: boolean;
  readonly portable?: boolean;
  readonly printConfig?: boolean;
  readonly toolsets?: string;
  readonly policy?: string;
}

export async function init(location: Location, options: InitOptions): Promise<ExitStatus> {
  const setup: AgentSetupOptions = {
    root: location.root,
    db: options.db === undefined ? undefined : location.db,
    // The build puts all its files in one folder.
    cliPath: fileURLToPath(new URL("./cli.js", import.meta.url)),
    agents: options.agent || [],
    yes: options.yes ?? false,
    skills: options.skills,
    portable: options.portable ?? false,
    toolsets: options.toolsets,
    policy: options.policy,
  };
  checkPolicy(setup.root, setup.toolsets, setup.policy);
  if (options.printConfig) {
    print(await printConfig(setup));
    return EXIT.done;
  }
  // The question comes first, so that the person can walk away while the index is built.
  const chosen = options.agent === false ? undefined : await chooseAgents(setup);
  const started = performance.now();
  await updateIndex(location, { retryFailures: true, announce: true });
  const agents = chosen && (await setUpAgents(setup, chosen));
  // What was just written is part of the project too.
  if (agents) await updateIndex(location, {});
  const built = await readIndex(location, (index) => ({
    summary: summarize(index),
    question: questionToTry(location, index, shellCommand({ ...setup, portable: false }).start),
  }));
  if (built) print(describeBuild(built.summary, started));
  if (await embedInBackground(location))
    print("  Search by meaning is being prepared in the background; truegraph status shows how far it is.");
  if (agents?.lines.length) print(agents.lines);
  for (const failure of agents?.failures ?? []) log(failure);
  if (built) print(built.question);
  return agents?.failures.length ? EXIT.failed : EXIT.done;
}

function questionToTry({ root }: Location, index: Connection, command: string): string[] {
  const context = new QueryContext(root, index);
  const central = centralSymbols(context, "")
    .slice(0, 30)
    .map(({ row }) => row)
    .filter(({ kind }) => kind === "function" || kind === "method");
  const unique = central.find(({ name }) => context.graph.named(name).length === 1);
  const example = unique ?? central[0];
  if (!example)
    return ["", 'Try asking your agent: "How is this project laid out?"', `Or from the shell: ${command} info .`];
  const argument = unique ? example.qualifiedName : example.id;
  const quoted = /^[\w./#-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
  return [
    "",
    `Try asking your agent: "Who calls ${example.qualifiedName}, and what breaks if I change it?"`,
    `Or from the shell: ${command} relations ${quoted}`,
  ];
}
