/**
 * The messages between a host and a helper that reads whole files.
 *
 * To the helper goes a list of strings: their count, and then each one's length and its UTF-8. Both numbers are 32-bit
 * and big-endian. A file goes by a number, and the first string says what the message is.
 *
 *     setup …                   First of all, in the language's own form
 *     files N PATH UNIT …       New or changed files, and what each is compiled with. An empty UNIT deletes one
 *     read N …                  Wants one reading of each, in any order. Nothing else is sent until they are in
 *     texts TEXT …              Answers a `need`
 *
 * From the helper come lines of JSON, which hold nothing but numbers.
 *
 *     {"need":[N,…]}            Asks for texts, while it reads
 *     {"file":N,"uses":[…],"overrides":[…],"reads":[N,…],"syntaxErrorAt":OFFSET}
 *     {"file":N,"failed":1}     The compiler crashed on this file
 *     {}                        It is still at work, which must be said once a minute
 *
 * A use is `OFFSET, FLAGS, N, OFFSET`, and an override `OFFSET, N, OFFSET, N, OFFSET`. See `reading.ts`.
 */
import type { SourcePosition } from "../../lsp/engine.js";
import type { Override, Reading, Use } from "./reading.js";

const FLAG = { calls: 1, isGuess: 2, isDirect: 4, handsOn: 8, keeps: 16 };
/** In place of a target's file: -1, -2 and so on. */
const NO_FILE = ["outside", "local", "unknown", "missing"] as const;

export interface FileReply {
  readonly file: number;
  readonly uses?: readonly number[];
  readonly overrides?: readonly number[];
  readonly reads?: readonly number[];
  readonly syntaxErrorAt?: number;
  readonly failed?: 1;
}

export type HelperMessage = Partial<FileReply> & { readonly need?: readonly number[] };

export function encodeMessage(strings: readonly string[]): Buffer {
  const buffer = Buffer.allocUnsafe(strings.reduce((size, each) => size + 4 + Buffer.byteLength(each), 4));
  let at = buffer.writeInt32BE(strings.length);
  for (const each of strings) {
    const length = buffer.write(each, at + 4);
    at = buffer.writeInt32BE(length, at) + length;
  }
  return buffer;
}

export interface NumberedFiles {
  pathOf(file: number): string;
  placeOf(file: number, offset: number): SourcePosition;
}

export function decodeReading(reply: FileReply, files: NumberedFiles): Reading {
  const { uses: packedUses = [], overrides: packedOverrides = [], reads = [], syntaxErrorAt, failed } = reply;
  const uses: Use[] = [];
  for (let at = 0; at < packedUses.length; at += 4) {
    const [offset = 0, flags = 0, file = 0, start = 0] = packedUses.slice(at, at + 4);
    uses.push({
      offset,
      kind: flags & FLAG.calls ? "calls" : "references",
      target: NO_FILE[-1 - file] ?? files.placeOf(file, start),
      isGuess: (flags & FLAG.isGuess) > 0,
      isDirect: (flags & FLAG.isDirect) > 0,
      handsOn: flags & (FLAG.handsOn | FLAG.keeps) ? (flags & FLAG.handsOn) > 0 : undefined,
    });
  }
  const overrides: Override[] = [];
  for (let at = 0; at < packedOverrides.length; at += 5) {
    const [offset = 0, file = 0, start = 0, baseFile = 0, baseStart = 0] = packedOverrides.slice(at, at + 5);
    overrides.push({ offset, from: files.placeOf(file, start), to: files.placeOf(baseFile, baseStart) });
  }
  const failure = failed && "the compiler crashed on this file";
  return { uses, overrides, reads: reads.map((file) => files.pathOf(file)), syntaxErrorAt, failure };
}
