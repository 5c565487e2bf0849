import { constants, createReadStream, existsSync, statSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { messageOf, UserError } from "../model/errors.js";

export interface Check {
  readonly name: string;
  readonly passed: boolean;
}

/** What a call that starts a workflow run asked for, by which a repeat of it is known. */
export interface RunRequest {
  /** A hash of the repository and the workflow, branch and commit, or of the run that is to run again. */
  readonly subject: string;
  /** A hash, since an input may be a secret. */
  readonly inputs: string;
  /** The subject's latest run id, or latest attempt, before the request. */
  readonly after: number;
}

/** One line of the log. This is stored data: a field may be added, but none may change its meaning. */
export interface AuditEntry {
  readonly version: 1;
  readonly time: string;
  readonly principal: string;
  readonly client: string;
  readonly connection_id: string;
  readonly call_id: string;
  readonly operation: string;
  readonly target: string | null;
  readonly commit: string | null;
  readonly checks: readonly Check[];
  readonly decision: "allowed" | "refused" | "pending";
  readonly result: "asked" | "started" | "done" | "failed" | "unchanged" | "refused";
  readonly detail: string | null;
  readonly request_id: string | null;
  /** GitHub's answer to a write that failed, if there was one. */
  readonly http_status?: number | undefined;
  readonly run_request?: RunRequest | undefined;
}

export class AuditFailure extends UserError {}

const NO_FILE = "it is not a regular file";
/** Without O_NONBLOCK, a pipe in the log's place would hold every write for ever. */
const APPENDING = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK;

export class AuditLog {
  constructor(
    readonly file: string,
    private readonly conceal: (text: string) => string,
  ) {}

  /** Resolves once the line is on the disk. The file is opened anew each time, so that it can be rotated. */
  async append(entry: AuditEntry): Promise<void> {
    const line = JSON.stringify(entry, (_, value: unknown) =>
      typeof value === "string" ? this.conceal(value) : value,
    );
    try {
      await mkdir(dirname(this.file), { recursive: true, mode: 0o700 });
      const handle = await open(this.file, APPENDING, 0o600);
      try {
        const stats = await handle.stat();
        if (!stats.isFile()) throw new Error(NO_FILE);
        // A crash may have left half a line, which must not swallow this one.
        const { buffer: last } = await handle.read(Buffer.from("\n"), 0, 1, Math.max(0, stats.size - 1));
        await handle.appendFile(`${last.toString() === "\n" ? "" : "\n"}${line}\n`);
        await handle.datasync();
      } finally {
        await handle.close();
      }
    } catch (error) {
      throw this.failure(error);
    }
  }

  /** Every line that holds a JSON object. Lines of other versions may lack any field. */
  async *entries(): AsyncGenerator<Partial<AuditEntry>> {
    if (!existsSync(this.file)) return;
    try {
      if (!statSync(this.file).isFile()) throw new Error(NO_FILE);
      for await (const line of createInterface({ input: createReadStream(this.file), crlfDelay: Infinity })) {
        const entry = parseEntry(line.trim());
        if (entry) yield entry;
      }
    } catch (error) {
      throw this.failure(error);
    }
  }

  failure(cause: unknown): AuditFailure {
    return new AuditFailure(
      `The audit log ${this.file} cannot be written (${messageOf(cause)}). A person must mend that, or set audit_log in the policy.`,
    );
  }
}

/** Half a line belongs to a write that never began, since the line comes first. */
function parseEntry(line: string): Partial<AuditEntry> | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
