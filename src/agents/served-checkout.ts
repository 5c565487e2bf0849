// An entry names the folder that `init` ran in, and is then committed and read in every other checkout.
import { resolve } from "node:path";
import { checkoutOf, projectInCheckoutOf, realFolder } from "../workspace/checkouts.js";
import { absoluteFoldersUpFrom, type Location, locateProject } from "../workspace/location.js";
import { AGENTS } from "./catalog.js";

/** The project that an agent's server or hook works on. `db` is the index of the named root alone. */
export async function locateForAgent(
  options: Readonly<Partial<Record<"root" | "db" | "workspace", string | undefined>>>,
): Promise<Location> {
  const { root: named, db, workspace } = options;
  if (named === undefined) return locateProject({ db });
  const root = await rootForAgent(named, workspace);
  return locateProject({ root, db: realFolder(root) === realFolder(named) ? db : undefined });
}

/**
 * The project's folder in the checkout that the agent is in, for a server that was started with `--root named`.
 * A root that no entry names was chosen on purpose, and stays.
 */
export async function rootForAgent(named: string, workspace: string | undefined): Promise<string> {
  const project = realFolder(named);
  const fromEnvironment = AGENTS.map(({ folderInEnvironment: name }) => name && process.env[name]);
  // An agent that knows no variables passes `workspace` on as it stands, which is no folder.
  const folders = [workspace, ".", ...fromEnvironment].flatMap((path) => (path && realFolder(resolve(path))) || []);
  for (const folder of folders) {
    const inWorktree = project && projectInCheckoutOf(folder, project);
    if (project !== undefined && (folder === project || inWorktree === project)) return named;
    if (project !== undefined && checkoutOf(folder) === undefined) continue;

    const { hasEntryFor } = await import("./config-entry.js");
    const holder = absoluteFoldersUpFrom(folder).find((each) => hasEntryFor(each, named));
    if (inWorktree !== undefined) return holder !== undefined || hasEntryFor(named, named) ? inWorktree : named;
    // The entry came along with a clone or a move, unless it was written by hand to point at another project.
    if (holder !== undefined && (project === undefined || hasEntryFor(named, named)))
      return projectInCheckoutOf(folder, holder) ?? holder;
  }
  return named;
}
