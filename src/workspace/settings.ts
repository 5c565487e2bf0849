import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "./settings-schema.js";
import { readText } from "./text.js";

export const SETTINGS_FILE = "truegraph.json";

const DEFAULT_SETTINGS: Settings = {
  include: [],
  exclude: [],
  maxFileSize: 2 * 1024 * 1024,
  check: { allowDegraded: [], allowUnresolvedImports: [] },
};

export async function loadSettings(root: string): Promise<Settings> {
  const file = join(root, SETTINGS_FILE);
  if (!existsSync(file)) return DEFAULT_SETTINGS;
  // The validator costs more to load than a whole idle sync, and most projects have no settings.
  const { parseSettings } = await import("./settings-schema.js");
  return parseSettings(readText(file), DEFAULT_SETTINGS);
}
