import type { AddOutcome } from "./addition.js";
import { type AgentPath, displayPath } from "./places.js";
import { describeFailure } from "./setup-error.js";

export interface AgentReport {
  /** The summary, for stdout. */
  readonly lines: readonly string[];
  /** Each names a file, the cause and the way out. */
  readonly failures: readonly string[];
}

export function describeOutcome(outcome: AddOutcome, path: string): string {
  return outcome === "unchanged" ? `${path} is up to date` : `${outcome} ${path}`;
}

/** Collects what happened to each file, so that one bad file never stops the others. */
export class ReportBuilder implements AgentReport {
  readonly lines: string[] = [];
  readonly failures: string[] = [];

  constructor(private readonly root: string) {}

  /** Runs work on one file. Gives its result, or undefined after noting why it failed. */
  attempt<Result>(place: AgentPath, work: (shownPath: string) => Result): Result | undefined {
    const shownPath = displayPath(place, this.root);
    try {
      return work(shownPath);
    } catch (error) {
      const failure = describeFailure(shownPath, error);
      if (!this.failures.includes(failure)) this.failures.push(failure);
      return undefined;
    }
  }

  finish(): AgentReport {
    return { lines: this.lines, failures: this.failures };
  }
}
