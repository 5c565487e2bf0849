import { type Dirent, readdirSync } from "node:fs";

/** On any system, since a database may have been made on another. */
export const isAbsolute = (path: string): boolean => /^([A-Za-z]:)?[\\/]/.test(path);

/** A folder that is missing or closed holds nothing that a compiler could read either. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
