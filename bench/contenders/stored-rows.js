import Database from "better-sqlite3";

/** Neither peer exports its graph, so it is read from their SQLite files. */
export function storedRows(file, query, ...parameters) {
  const database = new Database(file, { readonly: true });
  try {
    return database.prepare(query).all(...parameters);
  } finally {
    database.close();
  }
}
