import { existsSync } from "node:fs";
import { AGENT_IDS, type AgentId } from "./ids.js";
import type { AgentPath } from "./places.js";
import { locate } from "./places.js";
import { SetupError } from "./setup-error.js";

/** Instruction files that an agent reads only while another is missing. */
export interface Fallback {
  readonly without: string;
  readonly reads: readonly string[];
  /** A list of further names, in TOML. */
  readonly setting?: { readonly configs: readonly AgentPath[]; readonly key: string };
  /** It looks for them in the folders above the project too. */
  readonly alsoAbove?: true;
  /** It looks in the folders below as well, where a file may come at any time. */
  readonly atAnyDepth?: true;
}

export interface Agent {
  readonly id: AgentId;
  readonly title: string;
  /** A global config serves every project, so it holds one entry for each and is written only on request. */
  readonly scope: "project" | "global";
  readonly config: AgentPath;
  /** Other names of the config, used in its stead when they exist. */
  readonly otherConfigs?: readonly AgentPath[];
  /** Where a packaged Windows build keeps its config. It reads `config` only while this file is missing. */
  readonly packagedConfig?: AgentPath;
  readonly syntax: "json" | "toml";
  readonly serversKey: string;
  readonly entryType?: string;
  /** The program and its arguments share one `command` array. */
  readonly commandIsArray?: true;
  /** What the agent replaces with the project's root in an entry's arguments. */
  readonly workspaceVariable?: string;
  /** The environment variable in which the agent gives a server its project's folder. */
  readonly folderInEnvironment?: string;
  readonly skillFile?: AgentPath;
  /** The instructions go into one file of each list: the first that hides no other from any agent. */
  readonly instructionFiles: readonly (readonly AgentPath[])[];
  readonly fallback?: Fallback;
  /** Any one of these shows that the agent is in use. */
  readonly signs: readonly AgentPath[];
  /** What the user must still do before the agent starts the server. */
  readonly nextStep?: string;
}

const project = (path: string): AgentPath => ({ base: "project", path });
const home = (path: string): AgentPath => ({ base: "home", path });
const appData = (path: string): AgentPath => ({ base: "appData", path });
const claudePackage = (path: string): AgentPath => ({
  base: "localAppData",
  path: `Packages/Claude_pzs8sxrjxfjjc/${path}`,
});
const codexHome = (path: string): AgentPath => ({ base: "codexHome", path });
const dotConfig = (path: string): AgentPath => ({ base: "dotConfig", path });

// biome-ignore lint/suspicious/noTemplateCurlyInString: The agent expands this, not JavaScript.
const WORKSPACE_FOLDER = "${workspaceFolder}";
const SHARED_SKILL = project(".agents/skills/truegraph/SKILL.md");
const AGENTS_MD = project("AGENTS.md");
const CLAUDE_MD = project("CLAUDE.md");

const CATALOG: Readonly<Record<AgentId, Omit<Agent, "id">>> = {
  claude_code: {
    title: "Claude Code",
    scope: "project",
    config: project(".mcp.json"),
    syntax: "json",
    serversKey: "mcpServers",
    entryType: "stdio",
    folderInEnvironment: "CLAUDE_PROJECT_DIR",
    skillFile: project(".claude/skills/truegraph/SKILL.md"),
    instructionFiles: [[AGENTS_MD], [CLAUDE_MD, project(".claude/rules/truegraph.md")]],
    fallback: { without: "CLAUDE.md", reads: ["AGENTS.md", ".claude/AGENTS.md"], alsoAbove: true, atAnyDepth: true },
    signs: [project(".mcp.json"), project(".claude"), CLAUDE_MD, home(".claude"), home(".claude.json")],
    nextStep: "approve the server when Claude Code asks",
  },
  cursor: {
    title: "Cursor",
    scope: "project",
    config: project(".cursor/mcp.json"),
    syntax: "json",
    serversKey: "mcpServers",
    entryType: "stdio",
    workspaceVariable: WORKSPACE_FOLDER,
    skillFile: SHARED_SKILL,
    instructionFiles: [[AGENTS_MD, CLAUDE_MD]],
    signs: [project(".cursor"), project(".cursorrules"), home(".cursor")],
    nextStep: "switch the server on in Cursor's MCP settings",
  },
  vscode: {
    title: "VS Code",
    scope: "project",
    config: project(".vscode/mcp.json"),
    syntax: "json",
    serversKey: "servers",
    entryType: "stdio",
    workspaceVariable: WORKSPACE_FOLDER,
    skillFile: SHARED_SKILL,
    instructionFiles: [[AGENTS_MD, CLAUDE_MD]],
    signs: [project(".vscode"), project(".github/copilot-instructions.md"), appData("Code/User/mcp.json")],
  },
  codex: {
    title: "Codex",
    scope: "project",
    config: project(".codex/config.toml"),
    syntax: "toml",
    serversKey: "mcp_servers",
    skillFile: SHARED_SKILL,
    instructionFiles: [[AGENTS_MD]],
    fallback: {
      without: "AGENTS.md",
      reads: [],
      setting: {
        configs: [project(".codex/config.toml"), codexHome("config.toml")],
        key: "project_doc_fallback_filenames",
      },
    },
    signs: [project(".codex"), home(".codex")],
    nextStep: "Codex reads it once you trust the project",
  },
  gemini: {
    title: "Gemini CLI",
    scope: "project",
    config: project(".gemini/settings.json"),
    syntax: "json",
    serversKey: "mcpServers",
    skillFile: SHARED_SKILL,
    instructionFiles: [[AGENTS_MD]],
    signs: [project(".gemini"), project("GEMINI.md"), home(".gemini")],
  },
  opencode: {
    title: "OpenCode",
    scope: "project",
    config: project("opencode.json"),
    otherConfigs: [project("opencode.jsonc")],
    syntax: "json",
    serversKey: "mcp",
    entryType: "local",
    commandIsArray: true,
    skillFile: SHARED_SKILL,
    instructionFiles: [[AGENTS_MD, CLAUDE_MD]],
    fallback: { without: "AGENTS.md", reads: ["CLAUDE.md", "CONTEXT.md"], alsoAbove: true },
    signs: [project("opencode.json"), project("opencode.jsonc"), project(".opencode"), dotConfig("opencode")],
  },
  windsurf: {
    title: "Windsurf",
    scope: "global",
    config: home(".codeium/windsurf/mcp_config.json"),
    // Windsurf's successor, Devin Desktop, keeps the same file in another folder.
    otherConfigs: [dotConfig("devin/mcp_config.json")],
    syntax: "json",
    serversKey: "mcpServers",
    skillFile: SHARED_SKILL,
    instructionFiles: [[AGENTS_MD]],
    signs: [project(".windsurf"), home(".codeium/windsurf"), dotConfig("devin")],
    nextStep: "refresh Windsurf's MCP servers",
  },
  claude_desktop: {
    title: "Claude Desktop",
    scope: "global",
    config: appData("Claude/claude_desktop_config.json"),
    packagedConfig: claudePackage("LocalCache/Roaming/Claude/claude_desktop_config.json"),
    syntax: "json",
    serversKey: "mcpServers",
    // It opens no project folder, so it would never read a skill or instructions there.
    instructionFiles: [],
    signs: [appData("Claude"), claudePackage("LocalCache")],
    nextStep: "restart Claude Desktop",
  },
};

export const AGENTS: readonly Agent[] = AGENT_IDS.map((id) => ({ id, ...CATALOG[id] }));

/** The named agents, each once and in the catalog's order. */
export function agentsById(ids: readonly string[]): readonly Agent[] {
  const unknown = ids.find((id) => !AGENTS.some((agent) => agent.id === id));
  if (unknown !== undefined) throw new SetupError(`Unknown agent "${unknown}". Use one of: ${AGENT_IDS.join(", ")}.`);
  return AGENTS.filter((agent) => ids.includes(agent.id));
}

/** The agents that have left a trace in the project or in the user's home folder. */
export function detectAgents(root: string): readonly Agent[] {
  return AGENTS.filter((agent) => agent.signs.some((sign) => existsSync(locate(sign, root))));
}
