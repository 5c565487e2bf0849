// Keeps the host and the compiler busy at the same time. While the compiler answers about one file, the host works
// out and sends the facts of the file before it, and reads the tree of the file after it.
import type { FileFacts } from "../../../model/facts.js";
import type { Questions } from "./questions.js";
import { Reading } from "./reading.js";

/** One file in one state of one program. */
export interface Job {
  readonly path: string;
  readonly questions: Questions;
  /** The file that the same program will be asked about next. */
  readonly following: string | undefined;
  steps(): Generator<Reading, FileFacts, void>;
}

interface Started {
  readonly job: Job;
  readonly steps: ReturnType<Job["steps"]>;
}

export class Pipeline {
  private started: Started | undefined;
  private changes = 0;

  noteChange(): void {
    this.changes++;
    this.started = undefined;
  }

  /** `next` gives the job that will most likely be run after this one. */
  run(job: Job, next: () => Job | undefined): FileFacts {
    const ahead = this.started;
    this.started = undefined;
    const { steps } = ahead?.job.path === job.path && ahead.job.questions === job.questions ? ahead : this.start(job);
    steps.next();
    early(() => {
      const coming = next();
      this.started = coming && this.start(coming);
    });
    return steps.next().value as FileFacts;
  }

  private start(job: Job): Started {
    const { questions, following } = job;
    const { changes } = this;
    const readFollowing = early(() => (following === undefined ? undefined : Reading.ahead(following, questions)));
    const steps = job.steps();
    const reading = steps.next().value as Reading;
    // After a change, reading an old tree would put its outline in the place of the new one.
    questions.checker.post(() => {
      if (changes === this.changes) early(() => [reading.symbols(), reading.surface(), readFollowing?.()]);
    });
    return { job, steps };
  }
}

/** For work that is done ahead. Whoever needs it does it again, and meets its error where that belongs. */
function early<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
