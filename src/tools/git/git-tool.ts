import * as z from "zod";
import type { Repositories } from "../../git/repositories.js";
import { findRepositories } from "../../impact/project/find-repositories.js";
import { clip } from "../../model/words.js";
import { parseArguments, type ToolDefinition } from "../arguments.js";
import { largestFit, MAX_NOTE_LENGTH, renderStatus } from "../reply.js";
import type { Answer, Format } from "../runner.js";
import { type Call, READ_ONLY, type ServedTool } from "../served-tool.js";
import { text } from "../tool.js";
import { printable } from "../untrusted.js";

export const SHALLOW = "This clone is shallow, so older history is missing; git fetch --unshallow gets it.";

export const noteOnShallow = (all: Repositories): string | undefined => all.note(({ isShallow }) => isShallow, SHALLOW);
export const noteOnUnborn = (all: Repositories): string | undefined =>
  all.note(({ head }) => head === undefined, "The current branch has no commits yet.");

/** What a git tool has to work with. */
export interface Workplace extends Pick<Call, "graph" | "signal"> {
  readonly repositories: Repositories;
}

/** What every git tool takes. */
export interface GitInput {
  readonly repository?: string | undefined;
}

export interface Ending {
  readonly truncated: boolean;
  readonly note?: string;
}

/** All that was found. A reply shows as much of it as fits, with the true totals. */
export interface Findings<Reply extends Ending> {
  /** The most entries that a reply could show in any of its lists. */
  readonly size: number;
  showing(count: number): Reply;
}

export interface GitTool<Input, Reply extends Ending> extends ToolDefinition<Input> {
  /** Whether repositories that were cloned into the root's own count too. */
  readonly withClones?: boolean;
  /** Whether its JSON is held to the length of a text reply, and not just to its counts. */
  readonly fitsJson?: boolean;
  find(workplace: Workplace, input: Input): Promise<Findings<Reply>>;
  /** The lines of the text reply, without its ending. */
  render(reply: Reply, input: Input): string[];
}

export const repositoryFolder = text.optional().describe("If the root holds several repositories: only this one");
export const revision = text.optional();
export const moment = text.optional().describe("A date such as 2024-01-31, or an age such as 30d");

/** Also takes one text for a list of one. */
export const textList = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(text).max(1000));

export function ending(truncated: boolean, notes: readonly (string | false | undefined)[]): Ending {
  const note = clip(notes.filter(Boolean).join(" "), MAX_NOTE_LENGTH);
  return { truncated, ...(note ? { note } : {}) };
}

/** For a name or a path from the repository, which must not start a line of its own. */
export const inline = (value: string, length = 300): string => clip(printable(value).replaceAll("\n", "\\n"), length);

export function served<Input extends GitInput, Reply extends Ending>(
  tool: GitTool<Input, Reply>,
  root: string,
): ServedTool {
  return {
    ...tool,
    annotations: READ_ONLY,
    async call(given, { format, graph, signal }) {
      const input = parseArguments(tool, given);
      const { withClones } = tool;
      const repositories = await findRepositories(root, { only: input.repository, withClones, signal });
      return answer(tool, input, await tool.find({ repositories, graph, signal }, input), format);
    },
  };
}

export function answer<Input, Reply extends Ending>(
  tool: Pick<GitTool<Input, Reply>, "render" | "fitsJson">,
  input: Input,
  { size, showing }: Findings<Reply>,
  format: Format,
): Answer {
  const write = (shown: number): string => {
    const reply = showing(shown);
    if (format === "json") return JSON.stringify(reply);
    const note = inline(reply.note ?? "", MAX_NOTE_LENGTH);
    return [...tool.render(reply, input), ...renderStatus({ ...reply, note })].join("\n");
  };
  const isBounded = format === "text" || tool.fitsJson;
  return { output: write(isBounded ? largestFit(size, (shown) => write(shown).length) : size), found: true };
}
