import { existsSync } from "node:fs";
import { join } from "node:path";
import { allChangedFiles, type ChangedFile, type Comparison } from "./differences.js";
import type { Repository } from "./repository.js";

const SUBMODULE_MODE = "160000 ";

/** Puts the files that changed inside each checked-out submodule in place of the submodule, committed there or not. */
export async function withSubmoduleFiles(
  repository: Repository,
  { base, head }: Comparison,
  files: readonly ChangedFile[],
): Promise<readonly ChangedFile[]> {
  if (!existsSync(join(repository.top, ".gitmodules"))) return files;
  const entries = await repository.fields(["ls-files", "-z", "--stage"]);
  const folders = entries.flatMap((entry) => (entry.startsWith(SUBMODULE_MODE) ? entry.replace(/^[^\t]*\t/, "") : []));
  let all = files;
  for (const folder of new Set(folders)) {
    const inner = await repository.submoduleAt(repository.toProject(folder));
    if (!inner) continue;
    const [from, to] = await Promise.all(
      [base, head].map(
        (commit) => commit && repository.valueIfAny(["rev-parse", "--verify", "-q", `${commit}:./${folder}`]),
      ),
    );
    const isHeld = async (commit: string | undefined): Promise<boolean> =>
      !commit || (await inner.valueIfAny(["cat-file", "-t", commit])) === "commit";
    if ((head && !to) || !(await isHeld(from)) || !(await isHeld(to))) continue;
    const comparison = { base: from, head: to };
    const changed = await withSubmoduleFiles(inner, comparison, await allChangedFiles(inner, comparison));
    all = [...all.filter(({ path }) => path !== inner.folder), ...changed];
  }
  return all;
}
