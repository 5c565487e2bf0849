import type { Connection } from "./connection.js";

/** Reads the candidates for `unused`. */
export class UnusedReader {
  constructor(private readonly connection: Connection) {}

  /** The symbols of main code into whose lines no edge leads from outside those lines. */
  unreferenced(kinds: readonly string[]): number[] {
    return this.connection.column(
      `SELECT n.id FROM files f CROSS JOIN nodes n ON n.file = f.id
       WHERE f.role = 'main' AND f.fault_cause IS NULL AND n.kind IN (SELECT value FROM json_each(?))
         AND NOT EXISTS (
           SELECT 1 FROM nodes m CROSS JOIN edges e ON e.target = m.id
           WHERE m.file = n.file AND m.line BETWEEN n.line AND n.end_line AND m.end_line <= n.end_line AND m.kind <> 'file'
             AND (e.file <> n.file OR e.line NOT BETWEEN n.line AND n.end_line))`,
      JSON.stringify(kinds),
    );
  }

  /** Whether a string or a computed path may load a file, and then take any of its names. */
  isLoadedByGuess(path: string): boolean {
    const sql = "SELECT 1 FROM nodes n CROSS JOIN edges e ON e.target = n.id WHERE n.key = ? AND e.inferred";
    return this.connection.value(sql, path) === 1;
  }
}
