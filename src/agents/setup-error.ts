import { UserError } from "../model/errors.js";

/** A fault that the user can mend. Its message gives the cause and the way out. */
export class SetupError extends UserError {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
}

/** Words a fault met in one file. Anything but bad input or a refusal by the system is a bug, and is thrown on. */
export function describeFailure(file: string, error: unknown): string {
  if (error instanceof UserError) {
    const line = error instanceof SetupError && error.line !== undefined ? `:${error.line}` : "";
    return `${file}${line}: left untouched: ${error.message}`;
  }
  if (error instanceof Error && systemErrorCode(error) !== undefined) {
    return `${file}: ${error.message}. Check the path and its permissions, then run the command again.`;
  }
  throw error;
}
