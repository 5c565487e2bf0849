import type { Progress } from "../indexer/update.js";

const QUIET_START_MS = 400;
const INTERVAL_MS = { terminal: 100, log: 2000 };
export const STAGES: Readonly<Record<Progress["stage"], string>> = {
  waiting: "Waiting for another truegraph process to finish indexing",
  reading: "Reading files",
  parsing: "Parsing files",
  resolving: "Resolving files",
  linking: "Linking clients to handlers",
};

/** Reports on stderr: one line that is rewritten on a terminal, and a line now and then in a log. */
export class ProgressLine {
  private nextAt: number;
  private clock: NodeJS.Timeout | undefined;
  private isDrawn = false;

  constructor(immediately: boolean) {
    this.nextAt = performance.now() + (immediately ? 0 : QUIET_START_MS);
  }

  show(progress: Progress): void {
    const text =
      "done" in progress ? `${STAGES[progress.stage]}: ${progress.done}/${progress.total}` : STAGES[progress.stage];
    this.say(text);
    // An engine says nothing while it loads a large project, and the time shows that the command is still at work.
    clearInterval(this.clock);
    this.clock = setInterval(
      () => this.say(`${text} (${Math.round(performance.now() / 1000)} s)`),
      INTERVAL_MS.log,
    ).unref();
  }

  end(): void {
    clearInterval(this.clock);
    this.clear();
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
