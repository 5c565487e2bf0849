import type { FileFacts, SymbolFact } from "../model/facts.js";
import { EDGE_BITS, NUMBERS_OF_AN_EDGE, type PackedEdges, packEdges, type SentFacts } from "../model/packed-edges.js";
import { type Connection, IN_LIST, jsonList } from "./connection.js";
import { saveDependencyFacts } from "./dependency-table.js";
import { History } from "./history.js";
import { NodeIds } from "./node-ids.js";
import { savePositions } from "./position-table.js";
import type { Parameter } from "./sqlite-driver.js";
import { removeNameWords } from "./text/name-words.js";
import { termPostings } from "./text/term-index.js";

export interface Replacement {
  readonly file: number;
  readonly facts: SentFacts;
  /** Whether the facts are of another text than the stored ones. */
  readonly isNewText: boolean;
}

const TABLES_OF_SITES =
  "imports unresolved aliases dynamic_uses accounts dependency_uses outside_words positions".split(" ");
const EDGE_COLUMNS = "file, ordinal, kind, source, target, line, inferred, direct, hands_on";

/** Replaces what files contribute to the graph. Their words follow later; see `WordWriter`. */
export class FactWriter {
  private readonly retired = new Set<number>();

  constructor(private readonly connection: Connection) {}

  replace(file: number, facts: FileFacts): void {
    this.replaceAll([{ file, facts, isNewText: false }]);
  }

  replaceAll(replacements: readonly Replacement[]): void {
    const edges = replacements.map((each) => ({ each, ...(each.facts.packedEdges ?? packEdges(each.facts.edges)) }));
    const ids = new NodeIds(this.connection, keysIn(replacements, edges));
    // A ripple leaves most files' edges as they are, and reading them costs far less than rewriting their indexes.
    const rewritten = edges
      .map((packed) => ({ ...packed.each, rows: edgeRowsOf(packed.each.file, packed, ids) }))
      .filter(({ file, isNewText, rows }) => isNewText || this.storedEdgesOf(file) !== rows.join());
    new History(this.connection).rememberFiles(rewritten.map(({ file }) => file));
    this.eraseSites(replacements.map(({ file }) => file));
    this.saveNodes(replacements, ids);
    for (const { file, rows } of rewritten) {
      this.connection.run("DELETE FROM edges WHERE file = ?", file);
      this.connection.insert(`edges (${EDGE_COLUMNS})`, 9, rows);
    }
    this.saveOtherSites(replacements, ids);
    saveDependencyFacts(this.connection, replacements, ids);
    savePositions(this.connection, edges, ids);
    for (const { file, facts } of replacements) if (facts.words) this.saveAccount(file, facts.words);
  }

  saveAccount(file: number, words: Uint8Array): void {
    this.connection.run("INSERT OR REPLACE INTO accounts VALUES (?, ?)", file, words);
  }

  erase(file: number): void {
    this.eraseSites([file]);
    this.connection.run("DELETE FROM edges WHERE file = ?", file);
    for (const id of this.connection.column<number>("SELECT id FROM nodes WHERE file = ?", file)) this.retire(id);
  }

  /** Must end the transaction. */
  flush(): void {
    const retired = [...this.retired];
    if (retired.length === 0) return;
    this.retired.clear();
    removeNameWords(this.connection, retired);
    termPostings(this.connection).remove(retired);
  }

  /** Deletes the placeholder nodes, those of symbols that are gone, once no edge refers to them. */
  sweep(): void {
    this.connection.run(
      `DELETE FROM nodes WHERE file IS NULL AND NOT EXISTS (SELECT 1 FROM edges WHERE target = nodes.id)
         AND NOT EXISTS (SELECT 1 FROM edges WHERE source = nodes.id)`,
    );
  }

  private eraseSites(files: readonly number[]): void {
    const list = jsonList(files);
    for (const table of TABLES_OF_SITES) this.connection.run(`DELETE FROM ${table} WHERE file ${IN_LIST}`, list);
  }

  /** A symbol that stays keeps its row, and with it the edges that other files have to it. */
  private saveNodes(replacements: readonly Replacement[], ids: NodeIds): void {
    const { connection } = this;
    const made: Parameter[] = [];
    const kept: Parameter[][] = [];
    for (const { file, facts, isNewText } of replacements) {
      const sql = "SELECT json_group_array(id) FROM nodes WHERE file = ? AND kind <> 'file'";
      const gone = new Set(connection.jsonRows<number>(sql, file));
      let isNew = isNewText;
      for (const symbol of facts.symbols) {
        const id = ids.of(symbol.id);
        if (!gone.delete(id)) isNew = true;
        if (ids.unmade.delete(id)) made.push(id, symbol.id, file, ...columnsOf(symbol, ids), null);
        else kept.push([file, ...columnsOf(symbol, ids), id]);
      }
      for (const id of gone) this.retire(id);
      connection.run(
        "UPDATE files SET import_lines = ?, exported = ?, lacks_words = lacks_words + ? WHERE id = ?",
        JSON.stringify(facts.importLines ?? []),
        JSON.stringify(facts.exported ?? []),
        isNew || gone.size > 0 ? 1 : 0,
        file,
      );
    }
    connection.insert("nodes", 13, made);
    connection.insert("nodes (id, key)", 2, [...ids.unmade].flat());
    for (const values of kept) {
      connection.run(
        `UPDATE nodes SET file = ?, name = ?, qualified_name = ?, kind = ?, owner = ?, line = ?, end_line = ?,
           signature = ?, doc = ?, decorators = ? WHERE id = ?
           AND (file, name, qualified_name, kind, owner, line, end_line, signature, doc, decorators, id)
             IS NOT (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...values,
        ...values,
      );
    }
  }

  private storedEdgesOf(file: number): string | undefined {
    const sql = `SELECT coalesce(group_concat(concat_ws(',', ${EDGE_COLUMNS})), '') FROM edges WHERE file = ? AND ordinal >= 0`;
    return this.connection.value(sql, file);
  }

  private saveOtherSites(replacements: readonly Replacement[], ids: NodeIds): void {
    const [aliases, imports, unresolved, dynamic]: [Parameter[], Parameter[], Parameter[], Parameter[]] = [
      [],
      [],
      [],
      [],
    ];
    for (const { file, facts } of replacements) {
      for (const { name, target } of facts.aliases) aliases.push(file, name, target);
      facts.imports.forEach(({ specifier, mode, line, answer, isWildcard }, ordinal) => {
        const target = answer.outcome === "file" ? answer.target : null;
        imports.push(file, ordinal, specifier, mode, line, answer.outcome, target, isWildcard ? 1 : 0);
      });
      facts.unresolved.forEach(({ from, name, line, member, isRead }, ordinal) => {
        unresolved.push(file, ordinal, ids.of(from), name, line, member ? 1 : 0, isRead ? 1 : 0);
      });
      facts.dynamicUses?.forEach(({ from, line, reaches, target = null, prefix, isCall }, ordinal) => {
        dynamic.push(file, ordinal, ids.of(from), line, reaches, target, prefix, isCall ? 1 : 0);
      });
    }
    this.connection.insert("aliases", 3, aliases);
    this.connection.insert("imports", 8, imports);
    this.connection.insert("unresolved", 7, unresolved);
    this.connection.insert("dynamic_uses", 8, dynamic);
  }

  private retire(id: number): void {
    this.retired.add(id);
    this.connection.run("UPDATE nodes SET file = NULL, name = NULL, owner = NULL, passage = NULL WHERE id = ?", id);
  }
}

function edgeRowsOf(file: number, { ids: keys, numbers }: PackedEdges, ids: NodeIds): number[] {
  const refs = keys.map((key) => ids.of(key));
  const rows: number[] = [];
  for (let at = 0; at < numbers.length; at += NUMBERS_OF_AN_EDGE) {
    const bits = numbers[at + 3] as number;
    rows.push(
      file,
      at / NUMBERS_OF_AN_EDGE,
      bits & EDGE_BITS.kind,
      refs[numbers[at] as number] as number,
      refs[numbers[at + 1] as number] as number,
      numbers[at + 2] as number,
      bits & EDGE_BITS.inferred ? 1 : 0,
      bits & EDGE_BITS.direct ? 1 : 0,
      bits & EDGE_BITS.handsOn ? 1 : 0,
    );
  }
  return rows;
}

/** The files' own symbols come first, so that the new ones of each file get rows side by side. */
function keysIn(replacements: readonly Replacement[], edges: readonly PackedEdges[]): Set<string> {
  const keys = new Set<string>();
  for (const { facts } of replacements) for (const { id } of facts.symbols) keys.add(id);
  for (const { facts } of replacements) {
    for (const { owner } of facts.symbols) if (owner !== undefined) keys.add(owner);
    for (const sites of [facts.unresolved, facts.dynamicUses, facts.dependencies?.uses])
      for (const { from } of sites ?? []) keys.add(from);
  }
  for (const { ids } of edges) for (const id of ids) keys.add(id);
  return keys;
}

function columnsOf(symbol: SymbolFact, ids: NodeIds): Parameter[] {
  const { name, qualifiedName, kind, owner, line, endLine, signature, doc } = symbol;
  const decorators = symbol.decorators?.length ? JSON.stringify(symbol.decorators) : null;
  return [
    name,
    qualifiedName,
    kind,
    owner === undefined ? null : ids.of(owner),
    line,
    endLine,
    signature,
    doc,
    decorators,
  ];
}
