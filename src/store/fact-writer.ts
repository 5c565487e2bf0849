import type { FileFacts, SymbolFact } from "../model/facts.js";
import { EDGE_KINDS } from "../model/graph.js";
import { passagesOf } from "../model/passages.js";
import type { Connection } from "./connection.js";
import { nameWordsText, replaceFullText } from "./full-text.js";
import { termTokens } from "./term-index.js";

/** Replaces what a file contributes to the graph. It remembers node ids, so it serves one transaction. */
export class FactWriter {
  private readonly nodeIds = new Map<string, number>();
  private readonly unindexedNames = new Map<number, string | undefined>();
  private readonly unindexedTerms = new Map<number, string | undefined>();

  constructor(private readonly connection: Connection) {}

  /** `source` is read only if the text or the symbols are new. */
  replace(file: number, facts: FileFacts, source?: { readonly isNew: boolean; lines(): string[] }): void {
    const { symbols, edges, imports, unresolved, aliases } = facts;
    const { connection } = this;
    this.eraseSites(file);
    const hasNewSymbols = this.replaceSymbols(file, symbols);
    if (source && (source.isNew || hasNewSymbols)) this.replacePassages(facts, source.lines());
    for (const { name, target } of aliases) connection.run("INSERT INTO aliases VALUES (?, ?, ?)", file, name, target);
    edges.forEach(({ kind, from, to, line, resolution, direct }, ordinal) => {
      connection.run(
        "INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        file,
        ordinal,
        EDGE_KINDS.indexOf(kind),
        this.nodeId(from),
        this.nodeId(to),
        line,
        resolution === "inferred" ? 1 : 0,
        direct ? 1 : 0,
      );
    });
    imports.forEach(({ specifier, mode, line, answer }, ordinal) => {
      const target = answer.outcome === "file" ? answer.target : null;
      connection.run(
        "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?)",
        file,
        ordinal,
        specifier,
        mode,
        line,
        answer.outcome,
        target,
      );
    });
    unresolved.forEach(({ from, name, line, member, isRead }, ordinal) => {
      connection.run(
        "INSERT INTO unresolved VALUES (?, ?, ?, ?, ?, ?, ?)",
        file,
        ordinal,
        this.nodeId(from),
        name,
        line,
        member ? 1 : 0,
        isRead ? 1 : 0,
      );
    });
  }

  erase(file: number): void {
    this.eraseSites(file);
    for (const id of this.connection.column<number>("SELECT id FROM nodes WHERE file = ?", file)) this.retire(id);
  }

  /** Must end the transaction. */
  flush(): void {
    replaceFullText(this.connection, "name_words", this.unindexedNames);
    replaceFullText(this.connection, "node_terms", this.unindexedTerms);
  }

  /** Drops the place-holders that no edge needs any more. */
  sweep(): void {
    this.connection.run(
      `DELETE FROM nodes WHERE file IS NULL AND NOT EXISTS (SELECT 1 FROM edges WHERE target = nodes.id)
         AND NOT EXISTS (SELECT 1 FROM edges WHERE source = nodes.id)`,
    );
  }

  private eraseSites(file: number): void {
    for (const table of ["edges", "imports", "unresolved", "aliases"])
      this.connection.run(`DELETE FROM ${table} WHERE file = ?`, file);
  }

  /** A symbol that stays keeps its row, and with it the edges that other files have to it. Says if any came or went. */
  private replaceSymbols(file: number, symbols: readonly SymbolFact[]): boolean {
    const { connection } = this;
    const changesBefore = this.unindexedNames.size;
    const gone = new Set(connection.column<number>("SELECT id FROM nodes WHERE file = ? AND kind <> 'file'", file));
    for (const { id: key, name, qualifiedName, kind, owner, line, endLine, signature, doc } of symbols) {
      const id = this.nodeId(key);
      connection.run(
        `UPDATE nodes SET file = ?, name = ?, qualified_name = ?, kind = ?, owner = ?, line = ?, end_line = ?,
           signature = ?, doc = ? WHERE id = ?`,
        file,
        name,
        qualifiedName,
        kind,
        owner === undefined ? null : this.nodeId(owner),
        line,
        endLine,
        signature,
        doc,
        id,
      );
      if (!gone.delete(id)) this.unindexedNames.set(id, nameWordsText(name, qualifiedName));
    }
    for (const id of gone) this.retire(id);
    return this.unindexedNames.size > changesBefore;
  }

  private replacePassages({ path, symbols }: FileFacts, lines: readonly string[]): void {
    for (const { id: key, terms, hash } of passagesOf(path, lines, symbols)) {
      const id = this.nodeId(key);
      this.connection.run("UPDATE nodes SET passage = ? WHERE id = ? AND passage IS NOT ?", hash, id, hash);
      this.unindexedTerms.set(id, termTokens(terms, key === path ? "file" : "symbol"));
    }
  }

  private retire(id: number): void {
    this.unindexedNames.set(id, undefined);
    this.unindexedTerms.set(id, undefined);
    this.connection.run("UPDATE nodes SET file = NULL, name = NULL, owner = NULL, passage = NULL WHERE id = ?", id);
  }

  private nodeId(key: string): number {
    const id =
      this.nodeIds.get(key) ??
      this.connection.value<number>("SELECT id FROM nodes WHERE key = ?", key) ??
      Number(this.connection.run("INSERT INTO nodes (key) VALUES (?)", key).lastInsertRowid);
    this.nodeIds.set(key, id);
    return id;
  }
}
