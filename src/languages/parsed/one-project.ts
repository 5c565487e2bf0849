import { hashOf } from "../../workspace/text.js";
import type { ProjectPlan, WorkspaceView } from "../analysis.js";

/** For a family whose engine loads the whole repository at once. A change in `basis` has every file resolved again. */
export function oneProject({ sources }: WorkspaceView, basis: unknown): ProjectPlan[] {
  return [{ key: ".", fingerprint: hashOf(JSON.stringify(basis)), files: [...sources.keys()].sort() }];
}
