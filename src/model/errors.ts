import { clip } from "./words.js";

/** A failure that the user can mend. Its message names the input, the cause and the way out, and needs no stack. */
export class UserError extends Error {}

/** Arguments that can never work, as opposed to a request that failed. */
export class UsageError extends UserError {}

export function messageOf(error: unknown): string {
  if (codeOf(error) === "ENAMETOOLONG" && !(error instanceof UserError)) {
    const { path = "" } = error as { path?: string };
    return `The path ${clip(path, 120)} is longer than the system allows. Use a shorter one.`;
  }
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Gives nothing if the system refuses the work, as with ENOENT or SQLITE_BUSY. An error without a code is a bug. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (codeOf(error) === "") throw error;
    return undefined;
  }
}

/** A schema's complaints on one line: `limit: use 1 to 1000; query: must not be empty`. */
export function describeIssues(issues: readonly { path: readonly PropertyKey[]; message: string }[]): string {
  return issues.map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message)).join("; ");
}
