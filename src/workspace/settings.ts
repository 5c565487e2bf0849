import { existsSync } from "node:fs";
import { join } from "node:path";
import { childOf } from "../model/paths.js";
import type { Settings } from "./settings-schema.js";
import { readText } from "./text.js";

export const SETTINGS_FILE = "truegraph.json";
export const USUAL_MAX_FILE_SIZE: number = 2 * 1024 * 1024;

const DEFAULT_SETTINGS: Settings = {
  include: [],
  exclude: [],
  maxFileSize: USUAL_MAX_FILE_SIZE,
  scip: [],
  check: { allowDegraded: [], allowUnresolvedImports: [] },
};

/** Those of the root, or of a repository in a folder of it. */
export async function loadSettings(root: string, folder = ""): Promise<Settings> {
  const file = join(root, folder, SETTINGS_FILE);
  if (!existsSync(file)) return DEFAULT_SETTINGS;
  // The validator costs more to load than a whole idle sync, and most projects have no settings.
  const { parseSettings } = await import("./settings-schema.js");
  return parseSettings(readText(file), DEFAULT_SETTINGS, childOf(folder, SETTINGS_FILE));
}
