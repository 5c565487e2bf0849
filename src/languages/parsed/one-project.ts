import { hashOf } from "../../workspace/text.js";
import type { ProjectPlan, WorkspaceView } from "../analysis.js";

/**
 * For a family whose engine loads the whole repository at once. A change in `basis` has every file resolved again. So
 * does one in the `stamps` of what is installed, unless the index comes from another checkout.
 */
export function oneProject(
  { sources }: Pick<WorkspaceView, "sources">,
  basis: unknown,
  stamps?: unknown,
): ProjectPlan[] {
  return [projectOf(".", [...sources.keys()].sort(), basis, stamps)];
}

export function projectOf(key: string, files: readonly string[], basis: unknown, stamps?: unknown): ProjectPlan {
  const [fingerprint = "", portableFingerprint] = [[basis, stamps], basis].map((each) => hashOf(JSON.stringify(each)));
  return { key, fingerprint, portableFingerprint, files };
}
