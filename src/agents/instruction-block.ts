import type { Addition, Origin } from "./addition.js";
import type { Place } from "./places.js";
import { SetupError } from "./setup-error.js";
import { lineNumber, type TextDraft } from "./text-draft.js";

const START_MARKER = "<!-- truegraph:start -->";
const END_MARKER = "<!-- truegraph:end -->";
const MARKER_LINE = new RegExp(`^(?:${START_MARKER}|${END_MARKER})(?=[ \\t]*$)`, "gm");

const BLOCK = [
  START_MARKER,
  "## Code navigation",
  "",
  "Prefer the truegraph MCP tools, or their shell forms, to grep for questions about the code.",
  "",
  "- `search` (`truegraph search Q`): find names and literal text.",
  "- `relations` (`truegraph relations S`): callers, callees, implementors, references and the impact of a change.",
  "- `info` (`truegraph info T`): a symbol's source, a file's outline or a folder's map.",
  "",
  "Replies list a file path, then `#Owner.name` lines. Join the two for an id to pass back: `src/cart.ts#Cart.total`.",
  END_MARKER,
];

/** The fenced block in `AGENTS.md` or `CLAUDE.md`, for the subagents that never see a server's instructions. */
export class InstructionBlock implements Addition {
  readonly part = "instructions";

  constructor(readonly place: Place) {}

  isPresent(text: string): boolean {
    return findBlock(text) !== undefined;
  }

  describeOrigin(text: string): Origin | undefined {
    return this.isPresent(text) ? undefined : {};
  }

  write(draft: TextDraft): void {
    const range = findBlock(draft.text);
    if (range === undefined) draft.appendParagraph(BLOCK);
    else draft.splice(...range, BLOCK.join(draft.lineEnding));
  }

  erase(draft: TextDraft): void {
    const range = findBlock(draft.text);
    if (range !== undefined) draft.removeParagraph(...range);
  }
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
