import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { LineColumn } from "../model/positions.js";
import { type Connection, parseStored } from "./connection.js";
import { SqliteError } from "./sqlite-driver.js";

/** An index that `truegraph.json` names. With a `problem`, its documents are those of its last good state, if any. */
export interface StoredIndex {
  readonly path: string;
  readonly stamp: string;
  readonly tool: string;
  readonly version: string;
  readonly problem: string | null;
  /** How many of its documents lie outside the project. */
  readonly outside: number;
}

export interface StoredDocument {
  readonly id: number;
  readonly index: string;
  readonly path: string;
  /** That of the file's present text. */
  readonly hash: string;
  readonly isCurrent: 0 | 1;
}

export interface Definition {
  readonly symbol: string;
  /** The symbol that is written there, such as the property for its getter. */
  readonly writtenAs: string;
  readonly name: string;
  /** Known once the document was found to describe its file. */
  readonly place: LineColumn | undefined;
  /** The symbols that the index says it implements. Some producers say so in both directions. */
  readonly related: readonly string[];
  /** For a type: those that its head names. */
  readonly bases: readonly string[];
}

export interface FoundDefinition extends Definition {
  readonly path: string;
  readonly family: string;
  readonly isCurrent: 0 | 1;
}

export interface DocumentState {
  readonly index: string;
  readonly path: string;
  readonly family: string;
  readonly language: string;
  readonly fault: string | null;
}

type DefinitionRow = Omit<FoundDefinition, "place" | "related" | "bases"> & { readonly details: string };

const DOCUMENT = `SELECT d.id, d.source AS "index", d.path, f.hash, d.hash IS f.hash AS isCurrent
  FROM scip_documents d CROSS JOIN files f ON f.path = d.path`;
const DEFINITION = `SELECT s.symbol, s.written_as AS writtenAs, s.name, s.details, d.path, f.family, d.hash IS f.hash AS isCurrent
  FROM scip_definitions s CROSS JOIN scip_documents d ON d.id = s.document
  CROSS JOIN files f ON f.path = d.path AND f.family IS NOT NULL`;

/** What was read of the SCIP indexes. It is kept, so that one which is damaged or gone costs no edge. */
export class ScipTable {
  constructor(private readonly connection: Connection) {}

  indexes(): StoredIndex[] {
    return this.connection.all("SELECT * FROM scip_indexes ORDER BY path");
  }

  saveIndex({ path, stamp, tool, version, problem, outside }: StoredIndex): void {
    const sql = "INSERT OR REPLACE INTO scip_indexes VALUES (?, ?, ?, ?, ?, ?)";
    this.connection.run(sql, path, stamp, tool, version, problem, outside);
  }

  removeIndex(index: string): void {
    const { connection } = this;
    connection.run(
      "DELETE FROM scip_definitions WHERE document IN (SELECT id FROM scip_documents WHERE source = ?)",
      index,
    );
    connection.run("DELETE FROM scip_documents WHERE source = ?", index);
    connection.run("DELETE FROM scip_indexes WHERE path = ?", index);
  }

  /** `language` is set for a document that declares something in a language that nothing here parses. */
  addDocument(index: string, path: string, body: Uint8Array, language: string | undefined): number | undefined {
    const sql = "INSERT OR IGNORE INTO scip_documents (source, path, language, body) VALUES (?, ?, ?, ?) RETURNING id";
    return this.connection.value(sql, index, path, language ?? null, deflateRawSync(body, { level: 1 }));
  }

  /** `hash` is that of the text which the document was found to describe. */
  describe(document: number, definitions: readonly Definition[], hash?: string): void {
    const { connection } = this;
    connection.run("UPDATE scip_documents SET hash = ? WHERE id = ?", hash ?? null, document);
    connection.run("DELETE FROM scip_definitions WHERE document = ?", document);
    const rows = definitions.flatMap(({ symbol, writtenAs, name, ...details }) => [
      document,
      symbol,
      writtenAs,
      name,
      JSON.stringify(details),
    ]);
    connection.insert("scip_definitions", 5, rows);
  }

  bodyOf(document: number): Uint8Array {
    const packed = this.connection.value<Uint8Array>("SELECT body FROM scip_documents WHERE id = ?", document);
    try {
      return inflateRawSync(packed ?? new Uint8Array());
    } catch {
      throw new SqliteError("a stored document cannot be unpacked", "SQLITE_CORRUPT");
    }
  }

  /** Of several, one that describes the file as it is. */
  documentAt(path: string): StoredDocument | undefined {
    return this.connection.get(`${DOCUMENT} WHERE d.path = ? ORDER BY isCurrent DESC, d.source`, path);
  }

  /** Those of a family's waiting files that no text has yet been found to fit. */
  unconfirmedIn(family: string): StoredDocument[] {
    return this.connection.all(`${DOCUMENT} WHERE d.hash IS NULL AND f.family = ? AND f.dirty > 0`, family);
  }

  /** The languages that only an index gives symbols, each with a path of one of its files. */
  ownLanguages(): { path: string; language: string }[] {
    const sql = "SELECT min(path) AS path, language FROM scip_documents WHERE language IS NOT NULL GROUP BY ";
    return this.connection.all(`${sql} replace(path, rtrim(path, replace(path, '.', '')), '')`);
  }

  families(index: string): string[] {
    const sql =
      "SELECT DISTINCT f.family FROM scip_documents d CROSS JOIN files f ON f.path = d.path WHERE d.source = ? AND f.family IS NOT NULL";
    return this.connection.column(sql, index);
  }

  /** A place counts only while its file is as it was. */
  definitionsOf(symbol: string): FoundDefinition[] {
    return this.connection
      .all<DefinitionRow>(`${DEFINITION} WHERE s.symbol = ? ORDER BY d.path, isCurrent DESC`, symbol)
      .map(unpacked);
  }

  /** The first few of the symbols that are written with a name. */
  symbolsNamed(name: string, most: number): string[] {
    return this.connection.column(
      "SELECT DISTINCT written_as FROM scip_definitions WHERE name = ? ORDER BY 1 LIMIT ?",
      name,
      most,
    );
  }

  sourcesWithoutDocument(): string[] {
    return this.connection.column(
      "SELECT path FROM files WHERE family IS NOT NULL AND path NOT IN (SELECT path FROM scip_documents)",
    );
  }

  states(): DocumentState[] {
    return this.connection.all(
      `SELECT d.source AS "index", d.path, f.family, f.language, iif(d.hash IS f.hash, f.fault_cause, 'outdated') AS fault
       FROM scip_documents d CROSS JOIN files f ON f.path = d.path WHERE f.family IS NOT NULL ORDER BY d.path, d.source`,
    );
  }
}

function unpacked({ details, ...row }: DefinitionRow): FoundDefinition {
  const { place, related, bases } = parseStored<Pick<Definition, "place" | "related" | "bases">>(details);
  return { ...row, place: row.isCurrent ? place : undefined, related, bases };
}
