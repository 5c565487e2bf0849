import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** A path with forward slashes, below a folder that is only known at run time. */
export interface AgentPath {
  /** `appData` is the platform's folder for application settings; `dotConfig` is the same, but `~/.config` on macOS. */
  readonly base: "project" | "home" | "appData" | "dotConfig" | "localAppData" | "codexHome";
  readonly path: string;
}

export function locate(place: AgentPath, root: string): string {
  return join(baseFolder(place.base, root), place.path);
}

/** How reports name a file: from the root when it is in the project, else in full. */
export function displayPath(place: AgentPath, root: string): string {
  return place.base === "project" ? place.path : locate(place, root);
}

function baseFolder(base: AgentPath["base"], root: string): string {
  if (base === "project") return root;
  if (base === "home") return homedir();
  if (base === "codexHome") return process.env.CODEX_HOME || join(homedir(), ".codex");
  if (base === "localAppData") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "win32") return process.env.APPDATA || join(homedir(), "AppData", "Roaming");
  if (process.platform === "darwin" && base === "appData") return join(homedir(), "Library", "Application Support");
  // The XDG specification says to ignore a relative value.
  const configHome = process.env.XDG_CONFIG_HOME;
  return configHome !== undefined && isAbsolute(configHome) ? configHome : join(homedir(), ".config");
}
