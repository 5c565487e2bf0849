import type { EdgeFact, SymbolFact } from "../model/facts.js";
import { EDGE_KINDS } from "../model/graph.js";
import { foldersUpFrom } from "../model/paths.js";
import { hashOf } from "../workspace/text.js";
import { type Connection, IN_LIST, jsonList, parseStored } from "./connection.js";
import { FactWriter } from "./fact-writer.js";
import { saveFileNode } from "./file-table.js";

export interface TemplateFile {
  readonly id: number;
  readonly path: string;
  /** Empty if the file is skipped. */
  readonly hash: string;
  readonly family: string | null;
  readonly changedAt: number;
}

export interface TemplateContent {
  readonly language: string;
  readonly lineCount: number;
  readonly symbols: readonly SymbolFact[];
  readonly words: Uint8Array;
  readonly outline: unknown;
  /** Stands for all the rest. */
  readonly digest: string;
}

export interface StoredTemplate<Outline> extends Pick<TemplateContent, "language" | "digest"> {
  readonly changedAt: number;
  readonly outline: Outline;
}

export interface TemplateEdge extends EdgeFact {
  readonly path: string;
}

/** A name that templates know a symbol by, and where code gives it. */
export interface TemplateName {
  readonly symbol: string;
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly isDecorator: boolean;
  readonly isGuess: boolean;
}

const FILE = "SELECT f.id, f.path, f.hash, f.family, f.changed_at AS changedAt FROM files f";

/** Templates are no source files: their nodes and edges are derived, like the links across boundaries. */
export class TemplateTables {
  private readonly facts: FactWriter;

  constructor(private readonly connection: Connection) {
    this.facts = new FactWriter(connection);
  }

  /** Whether the files in the folders of templates are still those that were linked. */
  get areCurrent(): boolean {
    const linked = this.connection.meta("templates");
    return !linked || linked.stamp === this.stampOf(linked.folderEnds);
  }

  /** The text files in any folder whose path has one of some ends. */
  filesUnder(ends: readonly string[]): TemplateFile[] {
    if (ends.length === 0) return [];
    return this.connection.all(
      `${FILE} WHERE skipped IS NULL AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr('/' || f.path, value)) ORDER BY f.path`,
      jsonList(ends.map((end) => `/${end}/`)),
    );
  }

  /** Whether a family has a file anywhere in a folder, or right in one above it other than the root. */
  isAmongCode(folder: string, family: string): boolean {
    const sql = `SELECT 1 FROM files WHERE path >= ? AND path < ? || char(1114111) AND +family = ?
      AND (? OR NOT instr(substr(path, length(?) + 1), '/'))`;
    return foldersUpFrom(folder).some((each) => {
      const [prefix, isOwn] = [each && `${each}/`, each === folder];
      return (isOwn || each !== "") && this.connection.value(sql, prefix, prefix, family, Number(isOwn), prefix) === 1;
    });
  }

  stored<Outline>(): Map<string, StoredTemplate<Outline>> {
    const rows = this.connection.all<StoredTemplate<string> & { path: string }>(
      "SELECT path, language, changed_at AS changedAt, outline, digest FROM templates",
    );
    return new Map(rows.map(({ path, outline, ...row }) => [path, { ...row, outline: parseStored<Outline>(outline) }]));
  }

  /** The files that were stored as templates, are not among these, and have not become source files. */
  formerTemplates(paths: readonly string[]): TemplateFile[] {
    const sql = `${FILE} WHERE f.path IN (SELECT path FROM templates WHERE path NOT ${IN_LIST}) AND f.family IS NULL`;
    return this.connection.all(sql, jsonList(paths));
  }

  /** Makes a former template a plain text again, with this account. */
  release({ id }: TemplateFile, words: Uint8Array | undefined): void {
    this.facts.erase(id);
    if (words) this.facts.saveAccount(id, words);
  }

  save({ id, path, changedAt }: TemplateFile, content: TemplateContent): void {
    const { language, lineCount, symbols, words, outline, digest } = content;
    const nothing = {
      surface: "",
      global: false,
      edges: [],
      imports: [],
      unresolved: [],
      aliases: [],
      fault: undefined,
    };
    saveFileNode(this.connection, id, path, lineCount);
    this.facts.replace(id, { ...nothing, path, symbols, words });
    const row = [path, language, changedAt, JSON.stringify(outline), digest];
    this.connection.run("INSERT OR REPLACE INTO templates VALUES (?, ?, ?, ?, ?)", ...row);
  }

  /** Must end the transaction in which templates were saved or released. */
  finish(
    paths: readonly string[],
    edges: readonly TemplateEdge[],
    names: readonly TemplateName[],
    folderEnds: readonly string[],
  ): void {
    const { connection } = this;
    this.facts.flush();
    if (folderEnds.length === 0 && !connection.meta("templates")) return;
    connection.run(`DELETE FROM templates WHERE path NOT ${IN_LIST}`, jsonList(paths));
    this.replaceEdges(edges);
    connection.run("DELETE FROM template_names");
    for (const { symbol, name, file, line, isDecorator, isGuess } of names) {
      const row = [symbol, name, file, line, Number(isDecorator), Number(isGuess)];
      connection.run("INSERT OR IGNORE INTO template_names VALUES (?, ?, ?, ?, ?, ?)", ...row);
    }
    connection.setMeta(
      "templates",
      folderEnds.length > 0 ? { folderEnds, stamp: this.stampOf(folderEnds) } : undefined,
    );
  }

  /** Writes only what differs. An edge that is found both as certain and as a guess is certain. */
  private replaceEdges(edges: readonly TemplateEdge[]): void {
    const { connection } = this;
    const rowOf = (
      { path, kind, from, to, line, direct = false, handsOn = false }: TemplateEdge,
      isGuess: boolean,
    ): string =>
      JSON.stringify([path, EDGE_KINDS.indexOf(kind), from, to, line, ...[isGuess, direct, handsOn].map(Number)]);
    const wanted = new Set(edges.map((edge) => rowOf(edge, edge.resolution === "inferred")));
    for (const edge of edges) if (edge.resolution === "exact") wanted.delete(rowOf(edge, true));
    const stored = connection.all<{ file: number; ordinal: number; row: string }>(
      `SELECT e.file, e.ordinal, json_array(f.path, e.kind, s.key, t.key, e.line, e.inferred, e.direct, e.hands_on) AS row
       FROM files f CROSS JOIN edges e ON e.file = f.id AND e.ordinal < 0 CROSS JOIN nodes s ON s.id = e.source
       CROSS JOIN nodes t ON t.id = e.target WHERE e.label IS NULL`,
    );
    for (const { file, ordinal, row } of stored)
      if (!wanted.delete(row)) connection.run("DELETE FROM edges WHERE file = ? AND ordinal = ?", file, ordinal);
    for (const row of wanted) {
      connection.run(
        `INSERT INTO edges (file, ordinal, kind, source, target, line, inferred, direct, hands_on)
         SELECT f.id, min(0, coalesce((SELECT min(ordinal) FROM edges WHERE file = f.id), 0)) - 1,
           r ->> 1, s.id, t.id, r ->> 4, r ->> 5, r ->> 6, r ->> 7
         FROM (SELECT ? AS r) CROSS JOIN files f ON f.path = r ->> 0 CROSS JOIN nodes s ON s.key = r ->> 2
         CROSS JOIN nodes t ON t.key = r ->> 3`,
        row,
      );
    }
  }

  /** A layout's generation changes as source files come and go, and with them what `isAmongCode` says. */
  private stampOf(ends: readonly string[]): string {
    const layouts = this.connection.column("SELECT value ->> 'generation' FROM meta WHERE key GLOB 'layout:*'");
    return hashOf(JSON.stringify([layouts, this.filesUnder(ends)]));
  }
}
