import { type Dirent, readdirSync, statSync } from "node:fs";
import { stampAt } from "../../../workspace/stamps.js";

/** On any system, since a database may have been made on another. */
export const isAbsolute = (path: string): boolean => /^([A-Za-z]:)?[\\/]/.test(path);

export const isFile = (path: string): boolean => /^\d/.test(stampAt(path)) && statSync(path).isFile();

/** A folder that is missing or closed holds nothing that a compiler could read either. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
