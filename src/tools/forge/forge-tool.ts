import type { Forge } from "../../forge/forge.js";
import { Operation, Refusal } from "../../forge/operation.js";
import { allowsLevel, type Level } from "../../forge/policy.js";
import { messageOf, UserError } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { parseArguments, type ToolDefinition } from "../arguments.js";
import { largestFit, MAX_REPLY_LENGTH, oneLine } from "../reply.js";
import type { Annotations, Call, ServedTool } from "../served-tool.js";
import { printable } from "../untrusted.js";
import { QuestionPending } from "./approval.js";
import { respelled } from "./parameters.js";

export interface Reply {
  readonly data: object;
  readonly lines: readonly string[];
}

/** A reply in which each part takes at most about `room` characters. */
export type View = (room: number) => Reply;

export interface ForgeTool<Input = unknown> extends ToolDefinition<Input> {
  readonly level: Level;
  readonly annotations: Annotations;
  run(input: Input, operation: Operation, call: Call): Promise<Reply | View>;
}

/** Infers a tool's input from its schema. */
export function forgeTool<Input>(tool: ForgeTool<Input>): ForgeTool {
  return tool;
}

export const READS_GITHUB: Annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: true };
export const ADDS_TO_GITHUB: Annotations = { ...READS_GITHUB, readOnlyHint: false, destructiveHint: false };
export const ADDS_LOCALLY: Annotations = { ...ADDS_TO_GITHUB, openWorldHint: false };
export const CANNOT_BE_UNDONE: Annotations = { ...ADDS_TO_GITHUB, destructiveHint: true };

const MAX_NOTE_LENGTH = 1500;
const MAX_ERROR_LENGTH = 4000;

/** Puts tools behind what they all share: the level, the audit log, the bound on a reply and the hiding of the token. */
export function servedTools(forge: Forge, tools: readonly ForgeTool[]): ServedTool[] {
  // Writes take turns, or a retry that overtook its first try would not find the first one's work.
  let lastWrite: Promise<unknown> = Promise.resolve();
  const inTurn = (work: () => Promise<string>): Promise<string> => {
    const turn = lastWrite.then(work, work);
    lastWrite = turn;
    return turn;
  };
  return tools.map((tool) => ({
    ...tool,
    withheld: !allowsLevel(forge.policy, tool.level),
    asksPerson: tool.level === "merge",
    call: async (given, call) => {
      const work = (): Promise<string> => perform(forge, tool, given, call);
      return { output: await (tool.annotations.readOnlyHint ? work() : inTurn(work)), found: true };
    },
  }));
}

async function perform(forge: Forge, tool: ForgeTool, given: unknown, call: Call): Promise<string> {
  const writes = !tool.annotations.readOnlyHint;
  const operation = new Operation(forge, tool.name, {
    client: oneLine(printable(call.client ?? "unknown client"), 100),
    connectionId: call.connectionId ?? "none",
    signal: call.signal,
  });
  try {
    operation.require(
      "level",
      allowsLevel(forge.policy, tool.level),
      `${tool.name} needs the policy level "${tool.level}", and this server's is "${forge.policy.level}". Only a person can raise it.`,
    );
    const reply = await tool.run(parseArguments(tool, respelled(given, tool.schema)), operation, call);
    if (writes) await operation.recordSuccess();
    return render(typeof reply === "function" ? reply : () => reply, operation, call);
  } catch (error) {
    if (error instanceof QuestionPending) throw error;
    if (writes || error instanceof Refusal) await operation.recordRefusal(error);
    throw new UserError(
      clip(forge.conceal(printable([messageOf(error), ...operation.notes].join(" "))), MAX_ERROR_LENGTH),
    );
  }
}

/** JSON holds what the text would, so it is bounded too. */
function render(view: View, { forge, notes }: Operation, { format }: Call): string {
  const note = oneLine(printable([...new Set(notes)].join(" ")), MAX_NOTE_LENGTH);
  const footer = note ? `\nnote: ${note}` : "";
  // Some parts take only a fraction of the room, and may yet be all there is to show.
  const most = 8 * (MAX_REPLY_LENGTH - footer.length);
  const { data, lines } = view(largestFit(most, (room) => view(room).lines.join("\n").length + footer.length));
  if (format === "text") return clip(forge.conceal(lines.join("\n") + footer), MAX_REPLY_LENGTH);
  return JSON.stringify({ ...data, ...(note ? { note } : {}) }, (_, value: unknown) =>
    typeof value === "string" ? forge.conceal(value) : value,
  );
}
