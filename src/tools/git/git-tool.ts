import * as z from "zod";
import { Repository } from "../../git/repository.js";
import { clip } from "../../model/words.js";
import { parseArguments } from "../arguments.js";
import type { Answer, Format } from "../runner.js";
import { type Call, READ_ONLY, type ServedTool } from "../served-tool.js";
import { text } from "../tool.js";
import { printable } from "../untrusted.js";

export const MAX_REPLY_LENGTH = 16_000;
export const SHALLOW = "This clone is shallow, so older history is missing; git fetch --unshallow gets it.";

/** What a git tool has to work with. */
export interface Workplace extends Pick<Call, "graph" | "signal"> {
  readonly repository: Repository;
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

export interface GitTool<Input, Reply extends Ending> {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodType<Input> & Pick<z.ZodObject, "shape">;
  /** Whether its JSON is held to the length of a text reply, and not just to its counts. */
  readonly fitsJson?: boolean;
  find(workplace: Workplace, input: Input): Promise<Findings<Reply>>;
  /** The lines of the text reply, without its ending. */
  render(reply: Reply, input: Input): string[];
}

export const revision = text.optional();
export const moment = text.optional().describe("A date such as 2024-01-31, or an age such as 30d");
export const count = (fallback: number, most = 1000): z.ZodDefault<z.ZodInt> =>
  z.int().min(1, `use 1 to ${most}`).max(most, `use 1 to ${most}, and offset for the rest`).default(fallback);

/** Also takes one text for a list of one. */
export const textList = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(text).max(1000));

export function ending(truncated: boolean, notes: readonly (string | false | undefined)[]): Ending {
  const note = clip(notes.filter(Boolean).join(" "), 2000);
  return { truncated, ...(note ? { note } : {}) };
}

/** For a name or a path from the repository, which must not start a line of its own. */
export const inline = (value: string, length = 300): string => clip(printable(value).replaceAll("\n", "\\n"), length);

export function served<Input, Reply extends Ending>(tool: GitTool<Input, Reply>, root: string): ServedTool {
  const { name, description, schema } = tool;
  return {
    name,
    description,
    schema,
    annotations: READ_ONLY,
    async call(given, { format, graph, signal }) {
      const input = parseArguments(tool, given);
      const repository = await Repository.open(root, signal);
      return answer(tool, input, await tool.find({ repository, graph, signal }, input), format);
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
    return format === "json"
      ? JSON.stringify(reply)
      : [...tool.render(reply, input), ...renderEnding(reply)].join("\n");
  };
  const whole = write(size);
  if (whole.length <= MAX_REPLY_LENGTH || (format === "json" && !tool.fitsJson)) return { output: whole, found: true };
  let [fits, overflows] = [0, size];
  while (overflows - fits > 1) {
    const middle = (fits + overflows) >> 1;
    if (write(middle).length <= MAX_REPLY_LENGTH) fits = middle;
    else overflows = middle;
  }
  return { output: write(fits), found: true };
}

function renderEnding(reply: Ending): string[] {
  const status = Object.entries(reply).filter(([key]) => /^(resolver_status|indexing|truncated)$/.test(key));
  return [
    ...(reply.note ? [`note: ${inline(reply.note, 2000)}`] : []),
    status.map((pair) => pair.join(": ")).join(", "),
  ];
}
