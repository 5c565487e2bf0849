import type { TextDraft } from "./text-draft.js";

export type KeyPath = readonly string[];
export type Table = Readonly<Record<string, unknown>>;

/** Reads and edits one config format. An edit moves no character outside the key that it is about. */
export interface ConfigSyntax {
  /** What the format calls a set of keys, with its article. */
  readonly tableNoun: string;
  /** The value at `path`, or undefined. Throws a `SetupError` when the text does not parse. */
  read(text: string, path: KeyPath): unknown;
  lineOf(text: string, path: KeyPath): number | undefined;
  /** Sets a value, adding the tables above it that are missing. */
  set(draft: TextDraft, path: KeyPath, value: unknown): void;
  remove(draft: TextDraft, path: KeyPath): void;
  /** Removes a table that holds nothing, not even a comment. */
  removeIfEmpty(draft: TextDraft, path: KeyPath): void;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function nestUnder(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}
