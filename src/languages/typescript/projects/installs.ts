import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { absoluteFoldersUpFrom, projectPathOf } from "../../../workspace/location.js";
import { stampAt } from "../../../workspace/stamps.js";
import { hashOf } from "../../../workspace/text.js";

/** Files that package managers rewrite on every install, relative to the folder that holds `node_modules`. */
const INSTALL_RECORDS = [
  "node_modules/.package-lock.json",
  "node_modules/.modules.yaml",
  "node_modules/.pnpm/lock.yaml",
  "node_modules/.yarn-state.yml",
  "node_modules/.yarn-integrity",
  "bun.lock",
  "bun.lockb",
];

export interface Installs {
  /** Changes when dependencies are installed, removed or upgraded. */
  readonly fingerprint: string;
  /** Is the same wherever the same ones are installed. */
  readonly portableFingerprint: string;
  readonly inputs: Record<string, string>;
}

/** Takes stock of the installed dependencies, without reading them. */
export function surveyInstalls(root: string, packageFolders: readonly string[]): Installs {
  const inputs: Record<string, string> = {};
  const contents: string[] = [];
  const stamps: string[] = [];
  for (const folder of new Set([...absoluteFoldersUpFrom(root), ...packageFolders.map((at) => join(root, at))])) {
    const modules = join(folder, "node_modules");
    inputs[modules] = stampAt(modules);
    if (!statSync(modules, { throwIfNoEntry: false })?.isDirectory()) continue;
    // Tools keep their caches in dot folders here, and those must not look like an install.
    contents.push(
      projectPathOf(root, folder) ?? "",
      ...readdirSync(modules)
        .filter((name) => !name.startsWith("."))
        .sort(),
    );
    for (const record of INSTALL_RECORDS.map((name) => join(folder, name)).filter((file) => existsSync(file))) {
      inputs[record] = stampAt(record);
      stamps.push(inputs[record]);
      // pnpm notes the time in this one.
      if (!record.endsWith(".modules.yaml")) contents.push(hash("sha1", readFileSync(record)));
    }
  }
  const portableFingerprint = hashOf(contents.join("\n"));
  return { fingerprint: hashOf([portableFingerprint, ...stamps].join("\n")), portableFingerprint, inputs };
}
