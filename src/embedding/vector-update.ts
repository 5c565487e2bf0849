import { setImmediate as nextTurn } from "node:timers/promises";
import { passagesOf } from "../model/passages.js";
import type { Connection } from "../store/connection.js";
import { type FilePassages, type GraphVersion, PassageTable } from "../store/passage-table.js";
import type { StoredVector, VectorFile } from "../store/vector-file.js";
import { readProjectFile } from "../workspace/text.js";
import type { Encoder } from "./encoder.js";
import { quantize } from "./vectors.js";

const SAVE_EVERY_MS = 250;
/** Vectors that no node needs are kept up to this many, for undone edits and other branches. */
const SPARE_VECTORS = 5000;

/** Computes the vectors that one settled state of the graph lacks. Its caller holds the vector file's lock. */
export class VectorUpdate {
  readonly total: number;
  private readonly graph: PassageTable;
  private readonly version: GraphVersion;
  private readonly files: readonly FilePassages[];
  private readonly missing: Set<number>;

  constructor(
    private readonly root: string,
    index: Connection,
    private readonly vectors: VectorFile,
  ) {
    this.graph = new PassageTable(index);
    this.version = this.graph.version;
    this.files = this.graph.since(vectors.connection.meta("covers"));
    this.missing = new Set(vectors.absentAmong(this.files.flatMap(({ hashes }) => hashes)));
    this.total = this.missing.size;
  }

  /** Stops early when the graph has work to do, which goes first. What was done by then is kept. */
  async run(encode: Encoder): Promise<void> {
    const { graph, vectors, missing, total } = this;
    const { connection } = vectors;
    const unsaved: StoredVector[] = [];
    let savedAt = performance.now();
    const save = (): void =>
      connection.write(() => {
        vectors.add(unsaved.splice(0));
        connection.setMeta("progress", { done: total - missing.size, total });
        savedAt = performance.now();
      });
    save();
    for (const { path, table, hashes } of this.files) {
      if (!hashes.some((hash) => missing.has(hash))) continue;
      // A file that has changed since it was analysed gives other hashes, and comes up again in a later version.
      for (const { text, hash } of passagesOf(path, readProjectFile(this.root, path), graph.symbolsIn(path, table))) {
        if (!missing.delete(hash)) continue;
        unsaved.push({ passage: hash, vector: quantize(await encode(text())) });
        await nextTurn();
        if (performance.now() - savedAt < SAVE_EVERY_MS) continue;
        save();
        if (!graph.isSettled || !connection.isCurrent()) return;
      }
    }
    save();
    connection.write(() => {
      connection.setMeta("covers", this.version);
      connection.setMeta("progress", undefined);
      if (vectors.size > 1.5 * graph.size + SPARE_VECTORS && graph.isSettled) vectors.keepOnly(graph.all());
    });
  }
}
