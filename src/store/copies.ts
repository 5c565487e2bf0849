// What a new checkout takes from another's index, besides the graph itself.
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import type { Connection } from "./connection.js";
import { draftOf, removeDatabase, vectorDatabasesOf, vectorFolderOf } from "./index-file.js";
import { Database } from "./sqlite.js";

/** Each source file with its size, which begins its stamp, or -1 if it is not resolved. */
export function resolvedSizesIn(index: Connection): [path: string, size: number][] {
  return index.jsonRows(
    `SELECT json_group_array(json_array(path, iif(dirty = 1, -1, CAST(stamp AS INTEGER))))
     FROM files WHERE family IS NOT NULL`,
  );
}

/** Vectors go by content, so they hold in any checkout. Only the holder of the writer's lock may call this. */
export async function copyVectors(fromDb: string, toDb: string): Promise<void> {
  for (const file of vectorDatabasesOf(fromDb).filter((each) => each.endsWith(".db"))) {
    const target = join(vectorFolderOf(toDb), basename(file));
    if (existsSync(target)) continue;
    mkdirSync(vectorFolderOf(toDb), { recursive: true });
    const [source, draft] = [new Database(file, "write"), `${draftOf(target)}-copy`];
    try {
      await source.copyInto(draft);
      renameSync(draft, target);
    } finally {
      source.close();
      removeDatabase(draft);
    }
  }
}
