import type { Connection } from "../connection.js";
import { backlogLevel, dirtyCount } from "./backlog.js";

export interface IndexProgress {
  /** Changes when answers may have: with each edit, at each stage of its update, and at the end. */
  readonly version: string;
  /** Absent once the index is current. */
  readonly work?: { readonly files: number; readonly waiting: number };
}

/** Reads what is stored, so it holds whichever process is the writer. */
export function progressOf(index: Connection): IndexProgress {
  return index.read(() => {
    const level = backlogLevel(index);
    if (level === "none") return { version: index.state };
    const files = index.value<number>("SELECT count(*) FROM files WHERE family IS NOT NULL") ?? 0;
    return { version: `${index.meta("epoch")} ${level}`, work: { files, waiting: dirtyCount(index) } };
  });
}
