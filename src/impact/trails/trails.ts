// Every step that a walk took, kept as a graph. A walk finds what is affected; this finds for which tests, and why.
import { getOrCreate } from "../../model/collections.js";
import type { NodeRow } from "../../store/graph-reader.js";

/** How something depends on what the step comes from. */
export type Way =
  | "use"
  | "dispatch"
  | "import"
  | "mention"
  | "fixture"
  | "mock"
  | "request"
  | "program"
  | "example"
  | "folder"
  | "namesake";

/** Why something is affected. */
export interface Cause {
  /** The changed symbol or file. */
  readonly origin: string;
  readonly depth: number;
  readonly inferred: boolean;
  /** Where its last step starts. The change itself has no such place. */
  readonly from?: Point;
  readonly way?: Way;
  /** Whether that one step is a guess. */
  readonly isGuess?: boolean;
  /** That step is only for the tests that run this point. */
  readonly needs?: Point;
}

/** A place on the trails: a node, the loading of a file, a test file, or a junction that many steps share. */
export interface Point {
  /** The symbol or file that it stands for, if any. */
  readonly row: NodeRow | undefined;
  /** The depth at which the walk first came to it. */
  readonly depth: number;
  readonly steps: Step[];
}

export interface Step {
  readonly to: Point;
  readonly cause: Cause;
}

/** One way from a change to a point. */
export interface Trail extends Pick<Cause, "origin" | "depth" | "inferred" | "way"> {
  /** Whether it rests on where the test lies or what it is called, and on nothing that the test does. */
  readonly isBlanket: boolean;
  readonly point: Point;
  readonly before: Trail | undefined;
}

export const further = (cause: Cause, isGuess = false): Cause => ({
  ...cause,
  depth: cause.depth + 1,
  inferred: cause.inferred || isGuess,
  isGuess: cause.isGuess || isGuess,
});

export const guessed = (cause: Cause, way: Way): Cause => ({ ...further(cause, true), way });

export const newPoint = (depth = 0, row?: NodeRow): Point => ({ row, depth, steps: [] });

/** For a walk that only finds who runs something. It is too deep for the rules that hold only beside a change. */
export const asideFrom = (from: Point): Cause => ({ origin: "", depth: 2, inferred: true, from });

export class Trails {
  readonly start = newPoint();
  /** By path. */
  readonly tests = new Map<string, Point>();
  /** In the order in which the walk came to them. */
  readonly points: Point[] = [];
  private readonly junctions = new Map<string, Point>();

  /** Takes a step to a new point, and gives the cause for the steps that go on from there. */
  open(row: NodeRow | undefined, cause: Cause): Cause & { readonly from: Point } {
    const { origin, depth, inferred } = cause;
    const point = newPoint(depth, row);
    this.points.push(point);
    this.step(cause, point);
    return { origin, depth, inferred, from: point };
  }

  step(cause: Cause, to: Point): void {
    (cause.from ?? this.start).steps.push({ to, cause });
  }

  /** For work whose outcome is the same for every cause. It is done for the first, and the others join its steps. */
  once(key: string, cause: Cause, work: (cause: Cause) => void): void {
    const known = this.junctions.get(key);
    if (known) this.step(cause, known);
    else {
      const onward = this.open(undefined, cause);
      this.junctions.set(key, onward.from);
      work(onward);
    }
  }

  select(path: string, cause: Cause): void {
    this.step(
      cause,
      getOrCreate(this.tests, path, () => newPoint(cause.depth)),
    );
  }
}
