import { fileURLToPath } from "node:url";
import { shellCommand } from "../agents/guidance/shell-command.js";
import { checkPolicy } from "../agents/launch.js";
import type { UpdateReport } from "../indexer/update.js";
import { QueryContext } from "../query/context.js";
import { centralSymbols } from "../query/overview/centrality.js";
import type { Connection } from "../store/connection.js";
import type { Location } from "../workspace/location.js";
import { loadSettings } from "../workspace/settings.js";
import { type AgentSetupOptions, chooseAgents, printConfig, setUpAgents } from "./agent-setup.js";
import { embedInBackground } from "./embedding.js";
import { offerEngines } from "./engine-offers.js";
import { untilEnter } from "./enter-key.js";
import { readIndex, updateInBackground, updateIndex } from "./indexing.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";
import { describeBuild, summarize } from "./summary.js";

export interface InitOptions {
  readonly db?: string;
  /** False after `--no-agent`. */
  readonly agent?: readonly string[] | false;
  readonly skills: boolean;
  readonly hooks?: boolean;
  readonly yes?: boolean;
  readonly installEngines?: boolean;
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
    hooks: options.hooks,
    portable: options.portable ?? false,
    toolsets: options.toolsets,
    policy: options.policy,
  };
  checkPolicy(setup.root, setup.toolsets, setup.policy);
  if (options.printConfig) {
    print(await printConfig(setup));
    return EXIT.done;
  }
  // A mistake in the settings stops the command before it has written anything.
  await loadSettings(location.root);
  const chosen = options.agent === false ? undefined : await chooseAgents(setup);
  const hasEngines = await offerEngines(location, options);
  const agents = chosen && (await setUpAgents(setup, chosen));
  if (agents?.lines.length) print(agents.lines);
  for (const failure of agents?.failures ?? []) log(failure);
  await buildIndex(location, shellCommand({ ...setup, portable: false }).start);
  return agents?.failures.length || !hasEngines ? EXIT.failed : EXIT.done;
}

/** A person may leave the index to the background. A script waits for it. */
async function buildIndex(location: Location, command: string): Promise<void> {
  const started = performance.now();
  const build = (signal?: AbortSignal): Promise<UpdateReport> =>
    updateIndex(location, { retryFailures: true, announce: true, signal });
  const isAttended = process.stdin.isTTY && process.stderr.isTTY;
  const { finished } = await (isAttended
    ? untilEnter("Indexing. Press Enter to leave it to the background.", build)
    : build());
  if (!finished) {
    updateInBackground(location);
    print(`Indexing goes on in the background. Your agent can ask already, and ${command} status shows how far it is.`);
    return;
  }
  const built = await readIndex(location, (index) => ({
    summary: summarize(index),
    question: questionToTry(location, index, command),
  }));
  if (built) print(describeBuild(built.summary, started));
  if (await embedInBackground(location))
    print("  Search by meaning is being prepared in the background; truegraph status shows how far it is.");
  if (built) print(built.question);
}

function questionToTry({ root }: Location, index: Connection, command: string): string[] {
  const context = new QueryContext(root, index);
  const central = centralSymbols(context, "")
    .slice(0, 30)
    .flatMap(({ id }) => context.graph.byId(id) ?? [])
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
