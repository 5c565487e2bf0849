import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { projectPathOf } from "../workspace/location.js";
import type { ChangeRecord, RecordedChange } from "./change-record.js";
import { TextDraft } from "./editing/text-draft.js";
import {
  countMissingFolders,
  followLinks,
  readTextFile,
  removeEmptyFolders,
  type TextFile,
  writeTextFile,
} from "./editing/text-file.js";
import { type AgentPath, locate } from "./places.js";

/** What a text held before an addition, as far as `remove` needs to know. */
export type PriorContent = Pick<RecordedChange, "createdServersKey" | "createdKeys" | "replacedLaunch"> & {
  /** All of the text is truegraph's, as a global config is when another project's `init` made it. */
  readonly holdsOnlyOurs?: boolean;
};

/** Something that `init` puts into one file: an entry, a hook, the skill or the instructions. Its methods do no I/O. */
export interface Addition {
  readonly place: AgentPath;
  /** Tells apart the additions that share a file. */
  readonly part: string;
  isPresent(text: string): boolean;
  /** Undefined when the text already holds what an earlier `init` left, which is nothing to go back to. */
  describeOrigin(text: string): PriorContent | undefined;
  /** Takes the addition out of a text that may have been edited since. */
  erase(draft: TextDraft, change: RecordedChange | undefined): void;
}

export type AddOutcome = "created" | "updated" | "unchanged";
export type RemoveOutcome = "deleted" | "cleaned" | "restored" | "absent";

export function applyAddition(record: ChangeRecord, addition: Addition, write: (draft: TextDraft) => void): AddOutcome {
  const file = readTextFile(locate(addition.place, record.root));
  const draft = new TextDraft(file.text);
  write(draft);
  if (draft.text === file.text) return "unchanged";

  const key = recordKey(record, file.realPath, addition.part);
  const earlier = record.get(key);
  // The record goes first, so that a kill between the two writes cannot lose a replaced entry.
  record.save(key, describeChange(addition, file, draft, earlier));
  try {
    writeTextFile(file, draft.text);
  } catch (error) {
    record.save(key, earlier);
    throw error;
  }
  return file.exists ? "updated" : "created";
}

export function removeAddition(record: ChangeRecord, addition: Addition): RemoveOutcome {
  const file = readTextFile(locate(addition.place, record.root));
  const key = recordKey(record, file.realPath, addition.part);
  const change = record.get(key);
  const draft = new TextDraft(file.text);
  if (change?.exact?.hash === hashText(file.text)) {
    for (const { start, end, text } of change.exact.undo) draft.splice(start, end, text);
  } else if (addition.isPresent(file.text)) {
    addition.erase(draft, change);
  }

  let outcome: RemoveOutcome;
  if (draft.text === file.text) {
    outcome = "absent";
  } else if (isLeftOver(draft.text, change)) {
    rmSync(file.realPath);
    outcome = "deleted";
  } else {
    writeTextFile(file, draft.text);
    outcome = change?.replacedLaunch === undefined ? "cleaned" : "restored";
  }
  const guessedFolders = outcome === "deleted" ? countOwnFolders(addition.place) : 0;
  removeEmptyFolders(file.realPath, change?.createdFolders ?? guessedFolders);
  record.save(key, undefined);
  return outcome;
}

export function recordedChange(record: ChangeRecord, path: string, part: string): RecordedChange | undefined {
  return record.get(recordKey(record, followLinks(path), part));
}

export function hashText(text: string): string {
  return hash("sha256", text);
}

function describeChange(
  addition: Addition,
  file: TextFile,
  draft: TextDraft,
  earlier: RecordedChange | undefined,
): RecordedChange | undefined {
  const after = hashText(draft.text);
  if (earlier !== undefined && addition.isPresent(file.text)) {
    const { exact } = earlier;
    const isUntouched = exact !== undefined && exact.hash === hashText(file.text);
    return { ...earlier, exact: isUntouched ? { hash: after, undo: [...draft.undo, ...exact.undo] } : undefined };
  }
  const origin = addition.describeOrigin(file.text);
  if (origin === undefined) return undefined;
  const { holdsOnlyOurs = false, ...facts } = origin;
  const earlierFolders = earlier?.createdFolders ?? (holdsOnlyOurs ? countOwnFolders(addition.place) : 0);
  return {
    ...facts,
    createdFile: !file.exists || (earlier?.createdFile ?? holdsOnlyOurs),
    createdFolders: Math.max(countMissingFolders(file.realPath), earlierFolders),
    exact: { hash: after, undo: draft.undo },
  };
}

/** Whether only the shell of a file that `init` made remains. With no record, it must be exactly that shell. */
function isLeftOver(text: string, change: RecordedChange | undefined): boolean {
  if (change === undefined) return text === "" || text === "{}\n";
  return change.createdFile && ["", "{}"].includes(text.replace(/\s/g, ""));
}

function countOwnFolders(place: AgentPath): number {
  return place.path.split("/").length - 1;
}

/** Real paths make two links to one file share a change, and relative ones let the project move. */
function recordKey(record: ChangeRecord, realPath: string, part: string): string {
  return `${projectPathOf(followLinks(record.root), realPath) ?? realPath}#${part}`;
}
