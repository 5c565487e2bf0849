// What the graph said before its latest changes. `check` asks where a name led before an edit, and working that out again
// takes a cold engine. A *state* is an epoch in which every file was current and linked.
import { EDGE_KINDS, type EdgeKind } from "../model/graph.js";
import { type Connection, IN_LIST, jsonList, parseStored } from "./connection.js";
import { LinkReader } from "./link-reader.js";
import { SiteReader, type SiteRow } from "./site-reader.js";

/** The oldest states are forgotten beyond this. A file takes some 10 kB each time that it changes. */
const MAX_BYTES = 16_000_000;
/** Stands for the state in which the index is now. */
export const PRESENT = Number.MAX_SAFE_INTEGER;

/** A file's text in one state. One that was not there has no hash, and one whose facts were not final an empty one. */
export interface FileVersion {
  readonly path: string;
  readonly state: number;
  readonly hash: string | null;
}

export interface FileSites {
  readonly edges: readonly (readonly [line: number, kind: EdgeKind, target: string, inferred: 0 | 1])[];
  readonly imports: readonly (readonly [specifier: string, target: string | null])[];
  readonly aliases: readonly (readonly [name: string, target: string])[];
  /** Its account, packed. */
  readonly words: Uint8Array | null;
}

export interface Links {
  /** Those across boundaries, and those from and to templates. */
  readonly edges: readonly SiteRow[];
  readonly served: readonly string[];
  /** Each as its method and its address. */
  readonly unlinked: readonly string[];
}

const NO_LINKS: Links = { edges: [], served: [], unlinked: [] };
const SITES = `json_object(
    'edges', (SELECT json_group_array(json_array(e.line, '${JSON.stringify(EDGE_KINDS)}' ->> e.kind, t.key, e.inferred))
      FROM edges e CROSS JOIN nodes t ON t.id = e.target WHERE e.file = f.id AND e.ordinal >= 0),
    'imports', (SELECT json_group_array(json_array(specifier, target)) FROM imports WHERE file = f.id),
    'aliases', (SELECT json_group_array(json_array(name, target)) FROM aliases WHERE file = f.id)
  ) AS sites, (SELECT words FROM accounts WHERE file = f.id) AS words`;

export class History {
  constructor(private readonly connection: Connection) {}

  /** Call it before the text or the facts of files change. Of several changes after one state, the first counts. */
  rememberFiles(files: readonly number[]): void {
    const state = this.stateBeingLeft();
    if (state === undefined || files.length === 0) return;
    this.connection.run(
      `INSERT OR IGNORE INTO former_files
       SELECT ?, f.path, iif(f.fault_cause IN ('draft', 'engine'), '', f.hash), ${SITES} FROM files f WHERE f.id ${IN_LIST}`,
      state,
      jsonList(files),
    );
  }

  /** Call it before a new file is stored. */
  rememberAbsence(path: string): void {
    const state = this.stateBeingLeft();
    if (state !== undefined)
      this.connection.run("INSERT OR IGNORE INTO former_files (state, path) VALUES (?, ?)", state, path);
  }

  /** Call it once links have been derived anew. They hold until the next call. */
  rememberLinks(state: number): void {
    const reader = new LinkReader(this.connection);
    const links: Links = {
      edges: new SiteReader(this.connection).derived(),
      served: reader.servedLabels(),
      unlinked: reader.unlinked().map(({ method, address }) => `${method} ${address}`),
    };
    this.connection.run("INSERT OR REPLACE INTO former_links VALUES (?, ?)", state, JSON.stringify(links));
  }

  forgetOldest(): void {
    const { connection } = this;
    const last = connection.value<number | null>(
      `SELECT max(state) FROM (
         SELECT state, sum(size) OVER (ORDER BY state DESC) AS total FROM (
           SELECT state, octet_length(path) + coalesce(octet_length(sites), 0) + coalesce(octet_length(words), 0) AS size
           FROM former_files UNION ALL SELECT state, octet_length(links) FROM former_links
       )) WHERE total > ${MAX_BYTES}`,
    );
    if (typeof last !== "number") return;
    connection.run("DELETE FROM former_files WHERE state <= ?", last);
    // The links of the last forgotten state may hold for later ones.
    connection.run(
      "DELETE FROM former_links WHERE state < (SELECT max(state) FROM former_links WHERE state <= ?)",
      last,
    );
  }

  /** For each state that can be read, the latest first: the files that changed right after it. */
  versions(): FileVersion[] {
    return this.connection.all("SELECT path, state, hash FROM former_files ORDER BY state DESC");
  }

  sitesAt(state: number, path: string): FileSites | undefined {
    type Row = { sites: string | null; words: Uint8Array | null };
    const former = "SELECT sites, words FROM former_files WHERE state >= ? AND path = ? ORDER BY state LIMIT 1";
    const row =
      this.connection.get<Row>(former, state, path) ??
      this.connection.get<Row>(`SELECT ${SITES} FROM files f WHERE f.path = ?`, path);
    return row?.sites ? { ...parseStored<FileSites>(row.sites), words: row.words } : undefined;
  }

  linksAt(state: number): Links {
    const sql = "SELECT links FROM former_links WHERE state <= ? ORDER BY state DESC LIMIT 1";
    const json = this.connection.value<string>(sql, state);
    return json === undefined ? NO_LINKS : parseStored(json);
  }

  /** None in a first build, and none while no file has changed. */
  private stateBeingLeft(): number | undefined {
    const state = this.connection.meta("linkedEpoch");
    return state === undefined || state === this.connection.meta("epoch") ? undefined : state;
  }
}
