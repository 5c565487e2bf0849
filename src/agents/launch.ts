import { homedir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { expandHome, loadPolicy } from "../forge/policy.js";
import { projectPathOf } from "../workspace/location.js";
import type { Agent } from "./catalog.js";
import type { Table } from "./editing/config-syntax.js";
import { followLinks } from "./editing/text-file.js";
import { parseServeCommand } from "./serve-command.js";
import { SetupError } from "./setup-error.js";

/** How the server is to be started. */
export interface LaunchOptions {
  /** The project's absolute root. */
  readonly root: string;
  /** The absolute path of `dist/cli.js`. */
  readonly cliPath: string;
  readonly portable: boolean;
  /** Absolute, and only when the user passed `--db`. */
  readonly db?: string | undefined;
  /** Undefined keeps the existing entry's value, and an empty string drops it. */
  readonly toolsets?: string | undefined;
  /** Like `toolsets`. A relative path is taken from the working folder, and `~/` from the home folder. */
  readonly policy?: string | undefined;
}

/** A variable other than the workspace's is the user's own, for the agent to expand. */
const VARIABLE = /^[${]/;

/** The fields of an entry that start the server, with what the user chose in the `existing` entry carried over. */
export function buildLaunch(agent: Agent, options: LaunchOptions, existing: Table | undefined): Table {
  const earlier = parseServeCommand(existing);
  const earlierPolicy = earlier?.flags.get("policy");
  const policy =
    options.policy === undefined
      ? earlierPolicy && absolutePath(agent, options.root, earlierPolicy)
      : options.policy && resolve(expandHome(options.policy));
  const toolsets = options.toolsets ?? earlier?.flags.get("toolsets");
  // An entry that keeps both may be a teammate's, whose policy this machine has yet to get.
  if ((options.toolsets ?? options.policy) !== undefined && !VARIABLE.test(policy ?? ""))
    checkPolicy(options.root, toolsets, policy);
  // A global entry has nothing but a path to tell its project by.
  const avoidsMachinePaths = options.portable && agent.scope === "project";
  const spell = (flag: string, path: string | undefined): string | undefined =>
    path && avoidsMachinePaths ? portablePath(agent, options.root, flag, path) : path;
  const flags = {
    "--root": avoidsMachinePaths ? agent.workspaceVariable : options.root,
    // Editors may start a server in any folder, so they have to say which checkout is open.
    "--workspace": avoidsMachinePaths ? undefined : agent.workspaceVariable,
    "--db": spell("--db", options.db),
    "--toolsets": toolsets,
    "--policy": spell("--policy", policy),
  };
  const [command, ...args] = [
    ...(options.portable ? ["truegraph"] : [process.execPath, ...(earlier?.nodeFlags ?? []), options.cliPath]),
    "serve",
    ...Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, value] : [])),
    ...(earlier?.otherArguments ?? []),
  ];
  return {
    ...(agent.entryType === undefined ? {} : { type: agent.entryType }),
    ...(agent.commandIsArray ? { command: [command, ...args] } : { command, args }),
  };
}

/** Fails as `serve` would, since few agents show why a server did not start. Only forge reads a policy. */
export function checkPolicy(root: string, toolsets: string | undefined, policy: string | undefined): void {
  if (toolsets?.split(/[\s,]+/).includes("forge")) loadPolicy(root, policy);
}

function portablePath(agent: Agent, root: string, flag: string, path: string): string {
  if (!isAbsolute(path)) return path;
  const inside = projectPathOf(root, path);
  if (inside !== undefined)
    return agent.workspaceVariable === undefined ? inside : `${agent.workspaceVariable}/${inside}`;
  if (flag !== "--policy") {
    throw new SetupError(
      `${flag} ${path} is outside the project, so a portable entry cannot name it. Move it inside, or drop --portable.`,
    );
  }
  // Forge wants its policy outside the project, and expands the ~ itself.
  const atHome = projectPathOf(homedir(), path) ?? projectPathOf(followLinks(homedir()), path);
  if (atHome !== undefined) return `~/${atHome}`;
  throw new SetupError(
    `${flag} ${path} is outside the project and the home folder, so a portable entry cannot name it. Move it under the home folder, or drop --portable.`,
  );
}

function absolutePath(agent: Agent, root: string, path: string): string {
  const variable = agent.workspaceVariable;
  if (variable !== undefined && path.startsWith(`${variable}/`)) return resolve(root, path.slice(variable.length + 1));
  return VARIABLE.test(path) || path.startsWith("~/") ? path : resolve(root, path);
}
