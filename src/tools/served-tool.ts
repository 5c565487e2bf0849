import type { Location } from "../workspace/location.js";
import type { ToolDefinition } from "./arguments.js";
import type { Answer, Format, ToolRunner } from "./runner.js";

export interface Annotations {
  readonly readOnlyHint: boolean;
  readonly destructiveHint?: boolean;
  readonly idempotentHint: boolean;
  readonly openWorldHint: boolean;
}

/** Something that only a person may allow. */
export interface Question {
  /** Equal for two questions only if a yes to one is a yes to the other. */
  readonly subject: string;
  readonly message: string;
}

/** `outdated` means that the answer was to another question, or had already been used. */
export type Approval = "approved" | "declined" | "cancelled" | "unanswered" | "outdated" | "cannot_ask";

/** The way to the person behind a client. */
export interface Approver {
  /** Nothing if the person has not been asked yet. */
  verdictOn(subject: string): Approval | undefined;
  /**
   * The tool must stop after this, with any error. The question is then put, and the tool is called again from its
   * start, so that all it checked is checked once more after the answer.
   */
  ask(question: Question): void;
}

/** What a tool knows of the call that it answers. */
export interface Call {
  readonly format: Format;
  readonly signal?: AbortSignal;
  /** The client's name and version, as it gave them. The shell has none. */
  readonly client?: string;
  readonly connectionId?: string;
  /** Given to a tool that `asksPerson`. */
  readonly person?: Approver;
  /** The graph, which is opened only for a tool that asks. `root` names another worktree. */
  graph(root?: string): Promise<ToolRunner>;
}

/** A tool as a server or the shell sees it, whichever toolset it is from. */
export interface ServedTool extends ToolDefinition {
  readonly annotations: Annotations;
  /** Asks the clients that defer tools to show this one from the start. */
  readonly alwaysLoad?: boolean;
  /** Is not listed, and is called only so that it can refuse and keep a record of that. */
  readonly withheld?: boolean;
  readonly asksPerson?: boolean;
  /** Checks the arguments itself, and throws an error that says what to change. */
  call(given: unknown, call: Call): Promise<Answer>;
}

export const READ_ONLY: Annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

export interface ToolsetOptions {
  readonly location: Location;
  /** The file given with `--policy`, as it was given. */
  readonly policy?: string | undefined;
  /** All the toolsets that are served. */
  readonly names?: readonly string[];
}
