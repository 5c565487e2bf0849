import type { ServedTool, ToolsetOptions } from "./served-tool.js";

type Toolset = (options: ToolsetOptions) => Promise<readonly ServedTool[]>;

/** Each is loaded only when it is asked for, so the default tools start no slower for it. */
const TOOLSETS: ReadonlyMap<string, Toolset> = new Map<string, Toolset>([
  ["git", async (options) => (await import("./git/toolset.js")).gitToolset(options)],
  ["forge", async (options) => (await import("./forge/toolset.js")).forgeToolset(options)],
]);

/** The tools of a comma-separated list of toolsets. Where two have a tool of one name, the later in TOOLSETS wins. */
export async function loadToolsets(
  list: string,
  options: ToolsetOptions,
  log: (message: string) => void,
): Promise<ServedTool[]> {
  const names = list.split(/[\s,]+/).filter(Boolean);
  // A config may be shared with a newer version, and the other tools are still worth serving.
  for (const name of names.filter((name) => !TOOLSETS.has(name)))
    log(`There is no toolset "${name}", so it is ignored. The toolsets are: ${[...TOOLSETS.keys()].join(", ")}.`);
  const loaded = await Promise.all(
    [...TOOLSETS].flatMap(([name, load]) => (names.includes(name) ? load({ ...options, names }) : [])),
  );
  return [...new Map(loaded.flat().map((tool) => [tool.name, tool])).values()];
}
