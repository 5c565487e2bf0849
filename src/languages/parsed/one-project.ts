import { hashOf } from "../../workspace/text.js";
import type { ProjectPlan, WorkspaceView } from "../analysis.js";

/**
 * For a family whose engine loads the whole repository at once. A change in `basis` has every file resolved again. So
 * does one in the `stamps` of what is installed, unless the index comes from another checkout.
 */
export function oneProject({ sources }: WorkspaceView, basis: unknown, stamps?: unknown): ProjectPlan[] {
  const [fingerprint = "", portableFingerprint] = [[basis, stamps], basis].map((each) => hashOf(JSON.stringify(each)));
  return [{ key: ".", fingerprint, portableFingerprint, files: [...sources.keys()].sort() }];
}
