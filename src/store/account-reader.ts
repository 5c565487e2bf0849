import type { FileRole } from "../model/graph.js";
import { type Connection, IN_LIST } from "./connection.js";
import { possibleHoldersOf } from "./text/text-grams.js";

export interface AccountRow {
  readonly id: number;
  readonly path: string;
  readonly role: FileRole;
  readonly family: string | null;
  readonly hasFault: 0 | 1;
  /** Its unexplained words, packed. There are none until its present text has been read. */
  readonly words: Uint8Array | null;
}

const ACCOUNT = `SELECT f.id, f.path, f.role, f.family, f.fault_cause IS NOT NULL AS hasFault,
  iif(iif(f.family IS NULL, f.lacks_grams, f.dirty = 1), NULL, a.words) AS words
  FROM files f LEFT JOIN accounts a ON a.file = f.id WHERE f.skipped IS NULL`;

/** Reads what is left unexplained in files. */
export class AccountReader {
  constructor(private readonly connection: Connection) {}

  all(): AccountRow[] {
    return this.connection.all(ACCOUNT);
  }

  of(path: string): AccountRow | undefined {
    return this.connection.get(`${ACCOUNT} AND f.path = ?`, path);
  }

  thatMayHold(word: string): AccountRow[] {
    const files = possibleHoldersOf(this.connection, word);
    return files ? this.connection.all(`${ACCOUNT} AND f.id ${IN_LIST}`, JSON.stringify(files)) : this.all();
  }

  /** The lines with an edge to one of some nodes, each as its file's row and its number. */
  linesUsing(refs: readonly number[]): [file: number, line: number][] {
    const sql = `SELECT json_group_array(json_array(file, line)) FROM edges WHERE target ${IN_LIST}`;
    return JSON.parse(this.connection.value<string>(sql, JSON.stringify(refs)) ?? "[]");
  }

  /** The other names that imports and exports give a symbol, each with a file that uses it. */
  aliasesOf(id: string): { name: string; file: number }[] {
    return this.connection.all("SELECT name, file FROM aliases WHERE target = ? ORDER BY name", id);
  }

  /** The names that templates know a symbol by, each with the place where it is given. */
  templateNamesOf(id: string): { name: string; path: string; line: number; isDecorator: 0 | 1 }[] {
    const sql = "SELECT name, path, line, is_decorator AS isDecorator FROM template_names WHERE node = ?";
    return this.connection.all(sql, id);
  }

  /** The lines on which a symbol is used as a value, by which it can be called elsewhere than in templates. */
  handOvers(refs: readonly number[]): { path: string; line: number }[] {
    return this.connection.all(
      `SELECT f.path, e.line FROM edges e INDEXED BY edges_by_target CROSS JOIN files f ON f.id = e.file
       WHERE e.target ${IN_LIST} AND e.hands_on AND NOT EXISTS (
         SELECT 1 FROM nodes n CROSS JOIN template_names t ON t.node = n.key
         WHERE n.id = e.target AND t.path = f.path AND t.line = e.line AND NOT t.is_guess
       ) ORDER BY f.role <> 'main', f.path, e.line`,
      JSON.stringify(refs),
    );
  }

  isExported({ path, id }: { readonly path: string; readonly id: string }): boolean {
    return (
      this.connection.value(
        "SELECT 1 FROM files f, json_each(f.exported) e WHERE f.path = ? AND e.value = ?",
        path,
        id,
      ) === 1
    );
  }

  importsPackages(family: string): boolean {
    const sql = `SELECT 1 FROM imports i CROSS JOIN files f ON f.id = i.file WHERE i.target IS NULL AND f.family = ? LIMIT 1`;
    return this.connection.value(sql, family) === 1;
  }
}
