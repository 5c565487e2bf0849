import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { purgeIndex } from "../store/purge.js";
import { INDEX_FOLDER, type Location } from "../workspace/location.js";
import { removeAgents } from "./agent-setup.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";

export async function remove(
  location: Location,
  options: { readonly agent?: readonly string[]; readonly purgeDb?: boolean },
): Promise<ExitStatus> {
  const { lines, failures } = await removeAgents(location.root, options.agent ?? []);
  if (lines.length > 0) print(lines);
  for (const failure of failures) log(failure);
  if (options.purgeDb) {
    print((await purgeIndex(location.db)) ? `Deleted the index at ${location.db}.` : "There was no index to delete.");
    const folder = join(location.root, INDEX_FOLDER);
    if (existsSync(folder) && readdirSync(folder).every((name) => name === ".gitignore"))
      rmSync(folder, { recursive: true });
  } else if (existsSync(location.db)) {
    print("The index was kept; --purge-db deletes it.");
  }
  return failures.length > 0 ? EXIT.failed : EXIT.done;
}
