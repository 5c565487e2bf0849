// How far the vectors are, as any process can tell from the files beside the index.
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf, unlessRefused } from "../model/errors.js";
import { counted } from "../model/words.js";
import type { Connection } from "../store/connection.js";
import { PassageTable } from "../store/passage-table.js";
import { VectorFile } from "../store/vector-file.js";
import { WriterLock } from "../store/writer-lock.js";
import { readTextIfPossible } from "../workspace/text.js";
import { isOnDisk, type ModelChoice } from "./model-choice.js";

export interface EmbeddingState {
  readonly state: "off" | "unavailable" | "pending" | "computing" | "ready";
  readonly reason: string;
  readonly model?: string;
  /** How many of the graph's passages have a vector, and how many there are. */
  readonly vectors?: number;
  readonly total?: number;
}

/** A model that failed is left alone for this long, except by `reindex`. */
export const RETRY_AFTER_MS = 60_000;

const failureFileOf = ({ vectorFile }: ModelChoice): string => `${vectorFile}-failure`;

/** Not recursive: an index that was removed must stay removed. */
export function prepareVectorFolder({ vectorFile }: ModelChoice): void {
  try {
    mkdirSync(dirname(vectorFile));
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
}

export function recordFailure(model: ModelChoice, message: string): void {
  // The index may be gone or the disk full. The commands that meet that say so.
  unlessRefused(() => writeFileSync(failureFileOf(model), message));
}

export function clearFailure(model: ModelChoice): void {
  rmSync(failureFileOf(model), { force: true });
}

export function failureOf(model: ModelChoice): string | undefined {
  return readTextIfPossible(failureFileOf(model));
}

export function hasJustFailed(model: ModelChoice): boolean {
  const failedAt = statSync(failureFileOf(model), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - failedAt < RETRY_AFTER_MS;
}

export function isBeingComputed({ vectorFile }: ModelChoice): boolean {
  if (!existsSync(dirname(vectorFile))) return false;
  const lock = WriterLock.tryAcquire(vectorFile);
  lock?.release();
  return lock === undefined;
}

export function isComplete(model: ModelChoice, vectors: VectorFile | undefined, index: Connection): boolean {
  const { version } = new PassageTable(index);
  return isOnDisk(model) && (vectors?.unlessDamaged(() => vectors.covers(version), false) ?? false);
}

export function whyUnavailable({ name }: ModelChoice, failure: string): string {
  return `the model ${name} cannot be used: ${failure}`;
}

export function embeddingState(model: ModelChoice | undefined, index: Connection): EmbeddingState {
  if (!model) return { state: "off", reason: "TRUEGRAPH_EMBEDDINGS switches them off" };
  const file = VectorFile.open(model.vectorFile);
  try {
    const passages = new PassageTable(index).all();
    const total = passages.length;
    const vectors = file?.unlessDamaged(() => total - file.absentAmong(passages).length, 0) ?? 0;
    const known = { model: model.name, vectors, total };
    const failure = failureOf(model);
    if (failure !== undefined) {
      const wayOut = "truegraph reindex tries again, and TRUEGRAPH_MODEL can name a folder that holds a model";
      return { state: "unavailable", reason: `${whyUnavailable(model, failure)}; ${wayOut}`, ...known };
    }
    if (vectors === total && isOnDisk(model))
      return { state: "ready", reason: `${counted(total, "vector")} from ${model.name}`, ...known };
    const reason = isOnDisk(model)
      ? `${vectors} of ${total} vectors from ${model.name}`
      : `${model.name} is not downloaded yet`;
    return isBeingComputed(model)
      ? { state: "computing", reason, ...known }
      : { state: "pending", reason: `${reason}; the next sync or query goes on with it`, ...known };
  } finally {
    file?.connection.close();
  }
}
