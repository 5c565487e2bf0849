import type { ServedTool } from "../served-tool.js";
import type { ToolsetOptions } from "../toolsets.js";

export function gitToolset(_options: ToolsetOptions): ServedTool[] {
  return [];
}
