// Turns what a query finds into a reply of the right size: one, one with source, or one for each of several requests.
import { memoized } from "../model/collections.js";
import { UserError } from "../model/errors.js";
import { shownPath } from "../model/paths.js";
import { clip } from "../model/words.js";
import type { QueryContext } from "../query/context.js";
import type { Status } from "../query/replies.js";
import { sourcesFor } from "../query/source/excerpts.js";
import { fairLength, largestFit, MAX_REPLY_LENGTH, renderStatus } from "./reply.js";
import type { Query, SharedInput, Tool } from "./tool.js";

export type Format = "text" | "json";

export interface Answer {
  readonly output: string;
  /** False if nothing has the name that was asked for. */
  readonly found: boolean;
}

type Reply = object & Status;

export interface Asking {
  readonly tool: Tool;
  readonly query: Query<SharedInput, object>;
  readonly context: QueryContext;
  readonly format: Format;
  ask(input: SharedInput): Reply;
}

/** A reply as text. */
interface Written {
  readonly reply: Reply;
  readonly body: string;
  readonly status: string;
}

/** The shell adds a line break. */
const ROOM = MAX_REPLY_LENGTH - 1;
/** What the lists must leave for source, if that is asked for. */
const SOURCE_ROOM = MAX_REPLY_LENGTH / 2;
/** What the last line of several replies takes. */
const STATUS_ROOM = 70;

const isFound = (reply: object): boolean => !("not_found" in reply || "error" in reply);
const lengthOf = ({ body, status }: Written): number => body.length + status.length;

export function answerTo(input: SharedInput, asking: Asking): Answer {
  const parts = asking.tool.partsOf?.(input);
  if (parts) return answerEach(parts, asking);
  if (input.source) return answerWithSource(input, asking);
  if (asking.format === "json") return asJson(asking.ask(widest(input)));
  const { reply, body, status } = fitter(input, asking, renderStatus)(ROOM);
  return { output: body + status, found: isFound(reply) };
}

const asJson = (reply: object, found = isFound(reply)): Answer => ({ output: JSON.stringify(reply), found });

/** An exhaustive search lists every file, whatever the limit. */
function widest(input: SharedInput): SharedInput {
  return "exhaustive" in input && input.exhaustive ? { ...input, limit: Number.MAX_SAFE_INTEGER } : input;
}

/** Writes the longest text that fits some room. */
function fitter(
  input: SharedInput,
  { tool, ask }: Asking,
  ending: (reply: Reply) => string[],
): (room: number) => Written {
  const textAt = memoized((limit: number) => {
    const reply = ask({ ...input, limit });
    const lines = tool.render(reply, input);
    return { reply, limit, lineCount: lines.length, body: lines.join("\n"), status: ["", ...ending(reply)].join("\n") };
  });
  const whole = textAt(widest(input).limit);
  // Each entry takes a line, so a limit above the number of lines changes nothing.
  const most = Math.min(whole.limit, whole.lineCount);
  const limited = (limit: number): Written => (limit === most ? whole : textAt(Math.max(1, limit)));
  return (room) => {
    const { reply, body, status } = limited(largestFit(most, (limit) => lengthOf(limited(limit)), room));
    const kept = status && clip(status, room / 2);
    return { reply, body: clip(body, room - kept.length), status: kept };
  };
}

/** JSON has as much source as the text would. */
function answerWithSource(input: SharedInput, asking: Asking): Answer {
  const { query, context, format } = asking;
  const fit = fitter(input, asking, renderStatus);
  const whole = fit(format === "json" ? Number.POSITIVE_INFINITY : ROOM);
  const wantedIn = memoized((reply: Reply) => query.wantedIn?.(context, reply, input) ?? []);
  const written = format === "json" || wantedIn(whole.reply).length === 0 ? whole : fit(ROOM - SOURCE_ROOM);
  const { reply, body, status } = written;
  const wanted = wantedIn(reply);
  const title = "\nsource:";
  const sources = sourcesFor(context, wanted, Math.max(SOURCE_ROOM, ROOM - lengthOf(written)) - title.length);
  if (format === "json") {
    const withSource = (_: string, value: object): object =>
      sources.has(value) ? { ...value, source: sources.get(value) } : value;
    return { output: JSON.stringify(reply, withSource), found: isFound(reply) };
  }
  const blocks = wanted.flatMap(({ entry, node }) =>
    sources.has(entry) ? `\n${shownPath(node.id)}\n${sources.get(entry)}` : [],
  );
  return { output: body + (blocks.length > 0 ? title : "") + blocks.join("") + status, found: isFound(reply) };
}

/** The short replies stay whole, and the long ones share the rest of the room evenly. */
function answerEach(parts: ReadonlyMap<string, SharedInput>, asking: Asking): Answer {
  const notes = ({ note }: Reply): string[] => (note ? [`note: ${note}`] : []);
  if (asking.format === "json") {
    const results = [...parts].map(([target, part]) => ({ target, ...orRefusal(() => asking.ask(part)) }));
    return asJson({ results, ...statusOf(results) }, results.some(isFound));
  }
  const fitters = [...parts].map(([target, part]) => {
    const fit = orRefusal(() => fitter(part, asking, notes));
    return (room: number): { reply: object; text: string } => {
      const title = `== ${clip(shownPath(target), 200)}\n`;
      if ("error" in fit) return { reply: fit, text: clip(title + fit.error, room) };
      const { reply, body, status } = fit(room - title.length);
      return { reply, text: title + body + status };
    };
  });
  const room = ROOM - STATUS_ROOM - parts.size;
  const share = fairLength(
    fitters.map((fit) => fit(Number.POSITIVE_INFINITY).text),
    room,
  );
  const written = fitters.map((fit) => fit(share));
  const replies = written.map(({ reply }) => reply);
  const lines = [...written.map(({ text }) => text), ...renderStatus(statusOf(replies))];
  return { output: lines.join("\n"), found: replies.some(isFound) };
}

/** One target that may not be shown, such as a file of secrets, does not fail the others. */
function orRefusal<Result>(work: () => Result): Result | { readonly node: null; readonly error: string } {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return { node: null, error: error.message };
    throw error;
  }
}

function statusOf(replies: readonly object[]): Status {
  const all: readonly Partial<Status>[] = replies;
  return {
    resolver_status: all.some(({ resolver_status }) => resolver_status === "degraded") ? "degraded" : "ok",
    indexing: all.some(({ indexing }) => indexing),
    truncated: all.some(({ truncated }) => truncated),
  };
}
