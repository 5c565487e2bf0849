import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { AGENT_IDS } from "../agents/ids.js";
import { codeOf, messageOf, UsageError, UserError } from "../model/errors.js";
import { type Location, locateProject } from "../workspace/location.js";
import { VERSION } from "../workspace/runtime/version.js";
import { EXIT, type ExitStatus, log } from "./output.js";
import { wholeNumber } from "./whole-number.js";

type Run<Options> = (location: Location, options: Options, argument: string, ...more: string[]) => Promise<ExitStatus>;

/** Each command's code is loaded when it runs: `serve` and `sync` are judged by how fast they start. */
export async function runCommandLine(argv: readonly string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.done;
  const program = new Command("truegraph")
    .description("A compiler-exact code graph for coding agents")
    .version(VERSION)
    .exitOverride()
    .configureHelp({ subcommandTerm: (each) => `${each.name()} ${each.usage()}` })
    .showHelpAfterError("(add --help for usage)");

  const declare = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option("--root <dir>", "the project's folder (default: the nearest with .truegraph or .git)")
      .option("--db <file>", "the index (default: ROOT/.truegraph/graph.db)");

  function command<Options>(usage: string, description: string, load: () => Promise<Run<Options>>): Command {
    const added = declare(usage, description);
    return added.action(async () => {
      const location = locateProject(added.opts());
      status = await (await load())(location, added.opts() as Options, added.args[0] ?? "", ...added.args.slice(1));
    });
  }

  const tool = (name: string, argument: string, description: string): Command =>
    command(`${name} <${argument}>`, description, async () =>
      (await import("./query.js")).toolCommand(name, argument.replace("...", "")),
    )
      .option("--limit <n>", "entries or lines to show", wholeNumber)
      .option("--offset <n>", "the first entry or line to show, from 1", wholeNumber)
      .option("--json", "print JSON");

  command("init", "Index the project and configure agents", async () => (await import("./init.js")).init)
    .addOption(agentOption("an agent to configure"))
    .option("--no-agent", "configure no agent")
    .option("--no-skills", "install no skill and no AGENTS.md block")
    .option("--hooks", "have the agents run check before they stop")
    .option("-y, --yes", "configure the detected agents without asking")
    .option("--install-engines", "download the faster engines of the project's languages without asking")
    .option("--portable", "write a bare `truegraph` command, for a config that is committed")
    .option("--print-config", "print the agents' entries and change nothing")
    .option("--toolsets <list>", "toolsets for the entry to pass to serve")
    .option("--policy <file>", "a policy file for the entry to pass to serve");
  declare("serve", "Serve MCP over stdio or HTTP")
    .action(async (options) => {
      status = await (await import("./serve.js")).serve(options);
    })
    .option("--workspace <dir>", "the folder that the agent has open (default: the working folder)")
    .option("--no-watch", "sweep the disk before each query instead of watching it")
    .addOption(new Option("--format <format>", "the form of replies").choices(["text", "json"]).default("text"))
    .option("--toolsets <list>", "extra toolsets, comma-separated: git, forge")
    .option("--http <port>", "serve Streamable HTTP on this port, or on ADDRESS:PORT; 0 takes a free one")
    .option("--host <address>", "the address for --http; any but 127.0.0.1 needs TRUEGRAPH_HTTP_TOKEN")
    .option("--allowed-hosts <list>", "further host names that HTTP clients may use, comma-separated")
    .option("--policy <file>", "a policy file for the toolsets that take one");
  command(
    "status",
    "Show the state of the engines and the index",
    async () => (await import("./status.js")).status,
  ).option("--json", "print JSON");
  command("reindex", "Rebuild the index from nothing", async () => (await import("./reindex.js")).reindex)
    .option("--check", "exit with 1 if anything could not be analysed or resolved")
    .option("--no-embeddings", "compute no embeddings")
    .option("--json", "print JSON");
  command("sync", "Bring the index up to date with the disk", async () => (await import("./sync.js")).sync)
    .option("--json", "print JSON")
    .addOption(new Option("--in-background").hideHelp());
  command("remove", "Undo what init wrote", async () => (await import("./remove.js")).remove)
    .addOption(agentOption("an agent to remove (default: all)"))
    .option("--purge-db", "delete the index too");
  tool("search", "query", "Find code by name, by what it does, or by literal text")
    .option("--path-glob <glob>", "only these paths, such as 'src/*' or '!tests/*'")
    .option("--source", "add the code of the best results")
    .option("--exhaustive", "list every matching file");
  tool("relations", "symbol", "Show callers, callees, implementors, references and impact")
    .option("--to <symbol>", "show the paths of calls from the symbol to this one")
    .option("--source", "add the code of the best results")
    .option("--file <path>", "pick among namesakes")
    .option("--depth <n>", "levels to follow, 1 to 5", wholeNumber)
    .option("--kinds <list>", "lists to show, comma-separated", (list: string, before: string[] = []) => [
      ...before,
      ...list.split(/\s*,\s*/),
    ])
    .option("--path-glob <glob>", "only these paths")
    .option("--query <words>", "what to rank long lists by");
  tool("info", "target...", "Show a symbol's source, a file's outline or a folder's map")
    .option("--file <path>", "pick among namesakes")
    .option("--mode <mode>", "outline or source")
    .option("--source", "the same as --mode source");
  declare("check", "List what the changes since a commit broke")
    .action(async (options) => {
      status = options.hook
        ? await (await import("./stop-hook.js")).runStopHook(options)
        : await (await import("./check.js")).check(locateProject(options), options);
    })
    .option("--base <rev>", "the commit to compare with (default: HEAD)")
    .option("--repository <folder>", "in a root with several repositories, only the changes in this one")
    .option("--hook <agent>", "answer as that agent's stop hook, which init --hooks installs")
    .option("--json", "print JSON");
  command("unused", "List the symbols that are certain to be unused", async () => (await import("./unused.js")).unused)
    .option("--path-glob <glob>", "only these paths")
    .option("--json", "print JSON");
  command("view", "Serve the graph as a page for a browser", async () => (await import("./view.js")).view).option(
    "--port <n>",
    "the port on 127.0.0.1 (default: a free one)",
    wholeNumber,
  );
  command(
    "export",
    "Print the stored graph as JSON Lines, or as a SCIP index",
    async () => (await import("./export.js")).exportGraph,
  )
    .addOption(new Option("--format <format>", "what to write").choices(["jsonl", "scip"]).default("jsonl"))
    .option("--output <file>", "write to this file, and not to stdout")
    .option("--dependencies", "also print what is used of dependencies; a SCIP index always has that");
  // Even to declare the git tools' commands loads their code, so the commands above do without.
  if (argv[2] !== "--version" && !program.commands.some((known) => known.name() === argv[2]))
    (await import("./git-commands.js")).addGitCommands(command);

  // A reader such as `head` may leave early, and that is no failure.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (codeOf(error) !== "EPIPE") throw error;
    });
  }
  try {
    await program.parseAsync([...argv]);
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    const isExpected = error instanceof UserError || codeOf(error) !== "";
    log(isExpected || !(error instanceof Error) ? messageOf(error) : (error.stack ?? error.message));
    return error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}

function agentOption(description: string): Option {
  const ids: readonly string[] = AGENT_IDS;
  return new Option("--agent <id>", `${description}; repeatable: ${ids.join(", ")}`).argParser(
    (id: string, before: unknown) => {
      if (!ids.includes(id)) throw new InvalidArgumentError(`The agents are ${ids.join(", ")}.`);
      return [...(Array.isArray(before) ? before : []), id];
    },
  );
}
