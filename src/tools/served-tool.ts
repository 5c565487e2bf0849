import type * as z from "zod";
import type { Answer, Format, ToolRunner } from "./runner.js";

export interface Annotations {
  readonly readOnlyHint: boolean;
  readonly destructiveHint?: boolean;
  readonly idempotentHint: boolean;
  readonly openWorldHint: boolean;
}

/** What a tool knows of the call that it answers. */
export interface Call {
  readonly format: Format;
  readonly signal?: AbortSignal;
  /** The graph, which is opened only for a tool that asks. */
  graph(): Promise<ToolRunner>;
}

/** A tool as a server or the shell sees it, whichever toolset it is from. */
export interface ServedTool {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodType & Pick<z.ZodObject, "shape">;
  readonly annotations: Annotations;
  /** Asks the clients that defer tools to show this one from the start. */
  readonly alwaysLoad?: boolean;
  /** Checks the arguments itself, and throws an error that says what to change. */
  call(given: unknown, call: Call): Promise<Answer>;
}

export const READ_ONLY: Annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };
