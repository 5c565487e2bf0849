import { createWriteStream, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { constants } from "node:os";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { codeOf, UserError } from "../model/errors.js";

/** Streams to a file, or without one to stdout. An earlier file stays whole until the new one is. */
export async function writeOutput(file: string | undefined, pieces: Iterable<string | Uint8Array>): Promise<void> {
  try {
    if (file === undefined) await pipeline(Readable.from(pieces), process.stdout, { end: false });
    else await writeFile(file, pieces);
  } catch (error) {
    // A reader such as `head` may leave early.
    if (codeOf(error) === "EPIPE") return;
    const isOfWriting = error instanceof Error && "syscall" in error && file !== undefined;
    throw isOfWriting ? new UserError(`${file} cannot be written (${codeOf(error)}).`) : error;
  }
}

async function writeFile(file: string, pieces: Iterable<string | Uint8Array>): Promise<void> {
  const earlier = statSync(file, { throwIfNoEntry: false });
  // A pipe or a device cannot be replaced.
  if (earlier && !earlier.isFile()) return pipeline(Readable.from(pieces), createWriteStream(file));
  const target = earlier ? realpathSync(file) : file;
  const partial = `${target}.${process.pid}.part`;
  const giveUp = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.exit(128 + constants.signals[signal]);
  };
  process.on("SIGINT", giveUp).on("SIGTERM", giveUp);
  try {
    await pipeline(Readable.from(pieces), createWriteStream(partial, { flags: "wx", mode: earlier?.mode }));
    renameSync(partial, target);
  } finally {
    process.off("SIGINT", giveUp).off("SIGTERM", giveUp);
    rmSync(partial, { force: true });
  }
}
