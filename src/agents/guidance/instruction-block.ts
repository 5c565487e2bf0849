import type { Addition, PriorContent } from "../addition.js";
import { lineNumber, type TextDraft } from "../editing/text-draft.js";
import type { AgentPath } from "../places.js";
import { SetupError } from "../setup-error.js";
import { adviceForOtherMachines, codeSpan, type ShellCommand } from "./shell-command.js";

const START_MARKER = "<!-- truegraph:start -->";
const END_MARKER = "<!-- truegraph:end -->";
const MARKER_LINE = new RegExp(`^(?:${START_MARKER}|${END_MARKER})(?=[ \\t]*$)`, "gm");

const POINTER_LINE = /^Also read and follow @.*/gm;

function blockLines(command: ShellCommand, pointers: readonly string[]): string[] {
  return [
    START_MARKER,
    "## Code navigation",
    "",
    "Prefer the truegraph MCP tools, or their shell forms, to grep for questions about the code.",
    "",
    `- \`search\` (${codeSpan(command, "search Q")}): find code by name, by what it does, or by literal text.`,
    `- \`relations\` (${codeSpan(command, "relations S")}): callers, callees, implementors, references and the impact of a change. With \`to\` (\`--to T\`), the paths of calls from S to T.`,
    `- \`info\` (${codeSpan(command, "info T")}): a symbol's source, a file's outline or a folder's map. It takes several at once.`,
    "",
    "`source` (`--source`) adds the code to a reply of `search` or `relations`.",
    `After edits, ${codeSpan(command, "check")} lists what they broke, and ${codeSpan(command, "impact --tests")} the tests to run. ${codeSpan(command, "unused")} lists dead code.`,
    "",
    ...adviceForOtherMachines(command),
    "Replies list a file path, then `#Owner.name` lines. Join the two for an id to pass back: `src/cart.ts#Cart.total`.",
    "In a git worktree that the session did not start in, pass its folder to the tools as `root`.",
    ...pointers.flatMap((pointer) => ["", pointer]),
    END_MARKER,
  ];
}

/** The fenced block in an instruction file, for the subagents that never see a server's instructions. */
export class InstructionBlock implements Addition {
  static readonly PART = "instructions";
  readonly part = InstructionBlock.PART;

  constructor(readonly place: AgentPath) {}

  isPresent(text: string): boolean {
    return findBlock(text) !== undefined;
  }

  describeOrigin(text: string): PriorContent | undefined {
    return this.isPresent(text) ? undefined : {};
  }

  /** The block points to each of the `hidden` files in the form that Claude Code imports. */
  write(draft: TextDraft, command: ShellCommand, hidden: readonly string[]): void {
    const range = findBlock(draft.text);
    // Only the machine that made the file knows what it hid, so a teammate's `init` keeps the pointers.
    const earlier = (range && draft.text.slice(...range).match(POINTER_LINE)) ?? [];
    const lines = blockLines(command, [
      ...new Set([...earlier, ...hidden.map((path) => `Also read and follow @${path}`)]),
    ]);
    if (range === undefined) draft.appendParagraph(lines);
    else draft.splice(...range, lines.join(draft.lineEnding));
  }

  erase(draft: TextDraft): void {
    const range = findBlock(draft.text);
    if (range !== undefined) draft.removeParagraph(...range);
  }
}

export function isOnlyBlock(text: string): boolean {
  const content = text.trim();
  return content.startsWith(START_MARKER) && content.endsWith(END_MARKER);
}

function findBlock(text: string): readonly [start: number, end: number] | undefined {
  const [first, second, third] = text.matchAll(MARKER_LINE);
  if (first === undefined) return undefined;
  if (first[0] === START_MARKER && second?.[0] === END_MARKER && third === undefined) {
    return [first.index, second.index + END_MARKER.length];
  }
  // Guessing where the block ends could delete the user's text.
  throw new SetupError(
    `it must hold one ${START_MARKER} followed by one ${END_MARKER}. Mend or delete the markers, then run the command again.`,
    lineNumber(text, (third ?? first).index),
  );
}
