import type { Fault } from "../model/facts.js";
import type { FileRole } from "../model/graph.js";
import { type Reach, reachIn, type SiblingLink } from "../model/siblings.js";
import { type Connection, IN_LIST, jsonList } from "./connection.js";
import { possibleHoldersOf } from "./text/text-grams.js";

export interface FileRow {
  readonly path: string;
  readonly role: FileRole;
  readonly language: string | null;
  readonly family: string | null;
  readonly skipped: string | null;
}

export interface FaultRow extends Fault {
  readonly path: string;
  readonly language: string;
  readonly family: string;
}

export interface LanguageRow {
  readonly language: string;
  readonly family: string;
  readonly files: number;
}

const FILE = "SELECT path, role, language, family, skipped FROM files";
const FAULT =
  "SELECT path, language, family, fault_cause AS cause, fault_line AS line, fault_message AS message FROM files";

/** Reads what the index knows about files, and about itself. */
export class Catalog {
  constructor(private readonly connection: Connection) {}

  file(path: string): FileRow | undefined {
    return this.connection.get(`${FILE} WHERE path = ?`, path);
  }

  /** The readable files under a prefix, which is empty or ends in a slash, with how many symbols each has. */
  filesUnder(prefix: string): (FileRow & { readonly symbols: number })[] {
    return this.connection.jsonRows(
      `SELECT json_group_array(json_object('path', path, 'role', role, 'language', language, 'family', family, 'skipped', NULL,
         'symbols', (SELECT count(*) FROM nodes WHERE file = f.id AND kind <> 'file')))
       FROM (SELECT * FROM files WHERE path >= ? AND path < ? || char(1114111) AND skipped IS NULL ORDER BY path) f`,
      prefix,
      prefix,
    );
  }

  pathsRightIn(folder: string): string[] {
    const prefix = folder && `${folder}/`;
    const sql =
      "SELECT path FROM files WHERE path > ? AND path < ? || char(1114111) AND NOT instr(substr(path, length(?) + 1), '/')";
    return this.connection.column(sql, prefix, prefix, prefix);
  }

  hasFilesUnder(prefix: string): boolean {
    const sql = "SELECT 1 FROM files WHERE path > ? AND path < ? || char(1114111) AND skipped IS NULL";
    return this.connection.value(sql, prefix, prefix) === 1;
  }

  /** The readable files whose path ends with these whole segments. */
  filesEndingWith(tail: string): FileRow[] {
    return this.connection.all(
      `${FILE} WHERE substr('/' || path, -length(?)) = ? AND skipped IS NULL ORDER BY path`,
      `/${tail}`,
      `/${tail}`,
    );
  }

  /** Every file that holds the text, whatever its case, and some that do not. */
  filesThatMayHold(text: string): FileRow[] {
    return this.holding(text, "skipped IS NULL");
  }

  /** Likewise, among the files that were not analysed in full. */
  faultyFilesThatMayHold(text: string): FileRow[] {
    return this.holding(text, "fault_cause IS NOT NULL");
  }

  skipped(): { path: string; reason: string }[] {
    return this.connection.all(
      "SELECT path, skipped AS reason FROM files INDEXED BY files_skipped WHERE skipped IS NOT NULL ORDER BY path",
    );
  }

  faultsOf(cause: Fault["cause"]): FaultRow[] {
    return this.connection.all(`${FAULT} INDEXED BY files_faulty WHERE fault_cause = ? ORDER BY path`, cause);
  }

  faultsIn(paths: readonly string[]): FaultRow[] {
    const sql = `${FAULT} WHERE path IN (SELECT value FROM json_each(?)) AND fault_cause IS NOT NULL ORDER BY path`;
    return this.connection.all(sql, JSON.stringify(paths));
  }

  /** Why each family's engine cannot be used, if it cannot. */
  outages(): Map<string, string> {
    const rows = this.connection.all<{ family: string; message: string }>(
      "SELECT substr(key, 8) AS family, value ->> '$' AS message FROM meta WHERE key GLOB 'outage:*'",
    );
    return new Map(rows.map(({ family, message }) => [family, message]));
  }

  /** Why SCIP indexes cannot be read. With `paths`, only if one of those files has no engine or rests on an index. */
  scipProblems(paths?: readonly string[]): string[] {
    const problems = this.connection.column<string>(
      "SELECT problem FROM scip_indexes WHERE problem IS NOT NULL ORDER BY path",
    );
    const sql = `SELECT 1 FROM files WHERE path ${IN_LIST} AND (fault_cause = 'no engine' OR path IN (SELECT path FROM scip_documents))`;
    return problems.length === 0 || !paths || this.connection.value(sql, jsonList(paths)) ? problems : [];
  }

  missingImports(): { path: string; line: number; specifier: string }[] {
    return this.connection.all(
      `SELECT f.path, i.line, i.specifier FROM imports i JOIN files f ON f.id = i.file
       WHERE i.outcome = 'missing' ORDER BY f.path, i.line`,
    );
  }

  languages(): LanguageRow[] {
    return this.connection.all(
      "SELECT language, family, count(*) AS files FROM files WHERE family IS NOT NULL GROUP BY language ORDER BY files DESC, language",
    );
  }

  pathsOf(language: string): string[] {
    return this.connection.column("SELECT path FROM files WHERE language = ? ORDER BY path", language);
  }

  /** The folders of the repositories below the root. */
  repositories(): readonly string[] {
    return this.connection.meta("repositories") ?? [];
  }

  reach(): Reach {
    return reachIn(this.repositories(), [...this.siblingLinks().values()].flat());
  }

  /** By family, the packages that the repositories under the root require of each other. */
  siblingLinks(): Map<string, readonly SiblingLink[]> {
    const families = this.connection.column<string>(
      "SELECT substr(key, 10) FROM meta WHERE key GLOB 'siblings:*' ORDER BY key",
    );
    return new Map(families.map((family) => [family, this.connection.meta(`siblings:${family}`) ?? []]));
  }

  size(): { files: number; symbols: number; edges: number; unresolved_calls: number } {
    const count = (from: string): number => this.connection.value(`SELECT count(*) FROM ${from}`) ?? 0;
    return {
      files: count("files WHERE family IS NOT NULL"),
      symbols: count("nodes WHERE file IS NOT NULL AND kind <> 'file'"),
      edges: count("edges"),
      unresolved_calls: count("unresolved WHERE NOT is_read"),
    };
  }

  private holding(text: string, condition: string): FileRow[] {
    const files = possibleHoldersOf(this.connection, text);
    if (!files) return this.connection.all(`${FILE} WHERE ${condition}`);
    return this.connection.all(`${FILE} WHERE id ${IN_LIST} AND ${condition}`, jsonList(files));
  }
}
