import { DatabaseSync } from "@photostructure/sqlite";

/** Neither peer exports its graph, so it is read from their SQLite files. */
export function storedRows(file, query, ...parameters) {
  const database = new DatabaseSync(file, { readOnly: true });
  try {
    return database.prepare(query).all(...parameters);
  } finally {
    database.close();
  }
}
