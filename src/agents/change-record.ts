import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";

const FORMAT_VERSION = 1;
const RECORD_FOLDER = ".truegraph";
const RECORD_FILE = "agents.json";
const offset = z.int().nonnegative();

const changeSchema = z.object({
  createdFile: z.boolean(),
  createdFolders: z.int().min(0).max(64),
  createdServersKey: z.boolean().optional(),
  /** The keys that were made for a hook, such as `hooks.Stop`. */
  createdKeys: z.array(z.string()).optional(),
  /** How the entry of the same name was started before, if there was one. */
  replacedLaunch: z.record(z.string(), z.unknown()).optional(),
  /** The way back to the earlier bytes, good for as long as the file has this hash. */
  exact: z
    .object({ hash: z.string(), undo: z.array(z.object({ start: offset, end: offset, text: z.string() })).readonly() })
    .optional(),
});
const recordSchema = z.object({ version: z.literal(FORMAT_VERSION), changes: z.record(z.string(), changeSchema) });

export type RecordedChange = Readonly<z.infer<typeof changeSchema>>;

/**
 * What `init` did to each file, kept for `remove`. Changes are only ever looked up for the catalog's files, so a
 * record that came with a repository cannot point `remove` at any other.
 */
export class ChangeRecord {
  /** Says so when a record was there but could not be used. */
  readonly warning: string | undefined;
  readonly #folder: string;
  readonly #path: string;
  #changes: ReadonlyMap<string, RecordedChange> = new Map();

  constructor(readonly root: string) {
    this.#folder = join(root, RECORD_FOLDER);
    this.#path = join(this.#folder, RECORD_FILE);
    if (!existsSync(this.#path)) return;
    try {
      const { changes } = recordSchema.parse(JSON.parse(readFileSync(this.#path, "utf8")));
      this.#changes = new Map(Object.entries(changes));
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const cause = error instanceof z.ZodError ? `it is not in format ${FORMAT_VERSION}` : error.message;
      this.warning = `Ignored ${RECORD_FOLDER}/${RECORD_FILE} (${cause}): earlier edits are undone by their content alone.`;
    }
  }

  get(key: string): RecordedChange | undefined {
    return this.#changes.get(key);
  }

  /** Stores a change, or forgets it when there is none. */
  save(key: string, change: RecordedChange | undefined): void {
    if (change === this.get(key)) return;
    const changes = new Map(this.#changes);
    if (change === undefined) changes.delete(key);
    else changes.set(key, change);
    if (changes.size === 0) this.#discard();
    else this.#write(changes);
    this.#changes = changes;
  }

  #discard(): void {
    if (!existsSync(this.#path)) return;
    rmSync(this.#path);
    // With the index kept elsewhere, the folder was made for this record alone.
    if (readdirSync(this.#folder).every((name) => name === ".gitignore")) rmSync(this.#folder, { recursive: true });
  }

  #write(changes: ReadonlyMap<string, RecordedChange>): void {
    mkdirSync(this.#folder, { recursive: true });
    const ignoreFile = join(this.#folder, ".gitignore");
    if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, "*\n");
    const content = { version: FORMAT_VERSION, changes: Object.fromEntries(changes) };
    // The arguments of a replaced entry are the user's, and may be private.
    writeFileAtomic.sync(this.#path, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 });
  }
}
