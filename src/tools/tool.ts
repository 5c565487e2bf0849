import * as z from "zod";
import type { QueryContext } from "../query/context.js";
import type { Subject } from "../query/needs.js";
import type { Finding, Paging, Status } from "../query/replies.js";
import type { Wanted } from "../query/source/excerpts.js";
import type { ToolDefinition } from "./arguments.js";

export interface Query<Input, Body> {
  /** The text whose vector `ask` wants, if any. It is embedded first, since `ask` cannot wait. */
  phraseOf?(context: QueryContext, input: Input): string | undefined;
  ask(context: QueryContext, input: Input): Finding<Body>;
  /** The nodes of a reply that `source` shows, the best first. */
  wantedIn?(context: QueryContext, reply: Body, input: Input): Wanted[];
}

/** What the runner reads of the three tools' input. */
export interface SharedInput extends Paging {
  readonly root?: string | undefined;
  readonly source?: boolean | undefined;
}

/** A tool, defined once for MCP and the shell. Its query code loads on first use, to keep a server's start quick. */
export interface Tool<Input extends SharedInput = SharedInput, Body extends object = object>
  extends ToolDefinition<Input> {
  load(): Promise<Query<Input, Body>>;
  /** The one name that a request is about, if the files that hold it are enough for a first answer. */
  subjectOf(input: Input): Subject | undefined;
  /** If a request is about a list: one request for each of its entries, which get a reply each. */
  partsOf?(input: Input): ReadonlyMap<string, Input> | undefined;
  /** The lines of the text reply, without the status. */
  render(reply: Body & Status, input: Input): string[];
}

const MAX_TEXT = 2000;

export const text = z.string().max(MAX_TEXT, `use at most ${MAX_TEXT} characters`);
export const requiredText = text.refine((value) => value.trim() !== "", "must not be empty");
export const offset = z.int().min(1, "starts at 1").default(1);
export const pathGlob = text.optional().describe("e.g. src/*, *.ts, !tests/*");

export const source = z.boolean().optional().describe("Add the best results' code");
export const root = text.optional().describe("Another git worktree's folder");

export function limit(fallback: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1, "use 1 to 1000").max(1000, "use 1 to 1000, and offset for the rest").default(fallback);
}
