import type { FileFacts, SymbolFact } from "../model/facts.js";
import { EDGE_KINDS } from "../model/graph.js";
import { passagesOf } from "../model/passages.js";
import type { Connection } from "./connection.js";
import { saveDependencyFacts } from "./dependency-table.js";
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
    const { path, symbols, edges, imports, unresolved, aliases, dynamicUses = [] } = facts;
    const { connection } = this;
    this.eraseSites(file);
    if (facts.words) this.saveAccount(file, facts.words);
    const gone = new Set(connection.column<string>("SELECT key FROM nodes WHERE file = ? AND kind <> 'file'", file));
    const hasNewSymbols = gone.size !== symbols.length || symbols.some(({ id }) => !gone.has(id));
    const passages = source && (source.isNew || hasNewSymbols) ? passagesOf(path, source.lines(), symbols) : [];
    const [ofFile, ...ofSymbols] = passages;
    symbols.forEach((symbol, at) => {
      const id = this.saveSymbol(file, symbol, ofSymbols[at]?.hash ?? null);
      if (!gone.delete(symbol.id)) this.unindexedNames.set(id, nameWordsText(symbol.name, symbol.qualifiedName));
    });
    for (const key of gone) this.retire(this.nodeId(key));
    if (ofFile) connection.run("UPDATE nodes SET passage = ? WHERE key = ?", ofFile.hash, path);
    for (const { id, terms } of passages)
      this.unindexedTerms.set(this.nodeId(id), termTokens(terms, id === path ? "file" : "symbol"));
    if (facts.dependencies) saveDependencyFacts(connection, file, facts.dependencies, (key) => this.nodeId(key));
    for (const { name, target } of aliases) connection.run("INSERT INTO aliases VALUES (?, ?, ?)", file, name, target);
    edges.forEach(({ kind, from, to, line, resolution, direct, handsOn }, ordinal) => {
      connection.run(
        "INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        file,
        ordinal,
        EDGE_KINDS.indexOf(kind),
        this.nodeId(from),
        this.nodeId(to),
        line,
        resolution === "inferred" ? 1 : 0,
        direct ? 1 : 0,
        handsOn ? 1 : 0,
      );
    });
    imports.forEach(({ specifier, mode, line, answer, isWildcard }, ordinal) => {
      const target = answer.outcome === "file" ? answer.target : null;
      connection.run(
        "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        file,
        ordinal,
        specifier,
        mode,
        line,
        answer.outcome,
        target,
        isWildcard ? 1 : 0,
      );
    });
    connection.run(
      "UPDATE files SET import_lines = ?, exported = ? WHERE id = ?",
      JSON.stringify(facts.importLines ?? []),
      JSON.stringify(facts.exported ?? []),
      file,
    );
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
    dynamicUses.forEach(({ from, line, reaches, target = null, prefix, isCall }, ordinal) => {
      const values = [this.nodeId(from), line, reaches, target, prefix, isCall ? 1 : 0];
      connection.run("INSERT INTO dynamic_uses VALUES (?, ?, ?, ?, ?, ?, ?, ?)", file, ordinal, ...values);
    });
  }

  saveAccount(file: number, words: Uint8Array): void {
    this.connection.run("INSERT OR REPLACE INTO accounts VALUES (?, ?)", file, words);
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

  /** Deletes the placeholder nodes, those of symbols that are gone, once no edge refers to them. */
  sweep(): void {
    this.connection.run(
      `DELETE FROM nodes WHERE file IS NULL AND NOT EXISTS (SELECT 1 FROM edges WHERE target = nodes.id)
         AND NOT EXISTS (SELECT 1 FROM edges WHERE source = nodes.id)`,
    );
  }

  private eraseSites(file: number): void {
    const tables = ["edges", "imports", "unresolved", "aliases", "dynamic_uses", "accounts"];
    for (const table of [...tables, "dependency_uses", "outside_words"])
      this.connection.run(`DELETE FROM ${table} WHERE file = ?`, file);
  }

  /** A symbol that stays keeps its row, and with it the edges that other files have to it. */
  private saveSymbol(file: number, symbol: SymbolFact, passage: number | null): number {
    const { id: key, name, qualifiedName, kind, owner, line, endLine, signature, doc } = symbol;
    const ownerId = owner === undefined ? null : this.nodeId(owner);
    const decorators = symbol.decorators?.length ? JSON.stringify(symbol.decorators) : null;
    const values = [file, name, qualifiedName, kind, ownerId, line, endLine, signature, doc, decorators, passage];
    const id = this.storedId(key);
    if (id === undefined)
      return this.insertNode(key, "INSERT INTO nodes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values);
    this.connection.run(
      `UPDATE nodes SET file = ?, name = ?, qualified_name = ?, kind = ?, owner = ?, line = ?, end_line = ?,
         signature = ?, doc = ?, decorators = ?, passage = coalesce(?, passage) WHERE id = ?`,
      ...values,
      id,
    );
    return id;
  }

  private retire(id: number): void {
    this.unindexedNames.set(id, undefined);
    this.unindexedTerms.set(id, undefined);
    this.connection.run("UPDATE nodes SET file = NULL, name = NULL, owner = NULL, passage = NULL WHERE id = ?", id);
  }

  private nodeId(key: string): number {
    return this.storedId(key) ?? this.insertNode(key, "INSERT INTO nodes (key) VALUES (?)", []);
  }

  private storedId(key: string): number | undefined {
    let id = this.nodeIds.get(key);
    if (id !== undefined) return id;
    id = this.connection.value<number>("SELECT id FROM nodes WHERE key = ?", key);
    if (id !== undefined) this.nodeIds.set(key, id);
    return id;
  }

  private insertNode(key: string, sql: string, values: readonly (string | number | null)[]): number {
    const id = Number(this.connection.run(sql, key, ...values).lastInsertRowid);
    this.nodeIds.set(key, id);
    return id;
  }
}
