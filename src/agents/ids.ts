/** The values that `--agent` takes. This file imports nothing, so that the command line can load it at start-up. */
export const AGENT_IDS = [
  "claude_code",
  "cursor",
  "vscode",
  "codex",
  "gemini",
  "opencode",
  "windsurf",
  "claude_desktop",
] as const;

export type AgentId = (typeof AGENT_IDS)[number];
