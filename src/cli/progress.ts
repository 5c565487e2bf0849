import type { Progress } from "../indexer/indexer.js";

const QUIET_START_MS = 400;
const INTERVAL_MS = { terminal: 100, log: 2000 };

/** Reports on stderr: one line that is rewritten on a terminal, and a line now and then in a log. */
export class ProgressLine {
  private nextAt: number;
  private isDrawn = false;

  constructor(immediately: boolean) {
    this.nextAt = performance.now() + (immediately ? 0 : QUIET_START_MS);
  }

  show(progress: Progress): void {
    this.say(
      progress.stage === "waiting"
        ? "Waiting for another truegraph process to finish indexing"
        : `${progress.stage === "reading" ? "Reading" : "Resolving"} files: ${progress.done}/${progress.total}`,
    );
  }

  say(text: string): void {
    if (performance.now() < this.nextAt) return;
    const { stderr } = process;
    this.nextAt = performance.now() + (stderr.isTTY ? INTERVAL_MS.terminal : INTERVAL_MS.log);
    this.clear();
    stderr.write(stderr.isTTY ? text : `${text}\n`);
    this.isDrawn = stderr.isTTY;
  }

  clear(): void {
    if (!this.isDrawn) return;
    process.stderr.clearLine(0);
    process.stderr.cursorTo(0);
    this.isDrawn = false;
  }
}
