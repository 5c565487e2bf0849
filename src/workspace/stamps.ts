import { type Stats, statSync } from "node:fs";
import { codeOf } from "../model/errors.js";

/** Equal stamps mean equal content. The change time is in it because tools restore modification times. */
export function stampOf(stats: Stats): string {
  return `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}`;
}

/** A file written within one tick of the file system's clock can change again and keep its stamp. */
export function isTooRecentToTrust(stats: Stats): boolean {
  const tickMs = stats.ctimeMs % 1000 === 0 ? 2000 : 20;
  return Math.abs(Date.now() - stats.ctimeMs) < tickMs;
}

/** The stamp of whatever is at an absolute path; absence and errors are states like any other. */
export function stampAt(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? stampOf(stats) : "absent";
  } catch (error) {
    return codeOf(error);
  }
}

export function hasChanged(stamps: Readonly<Record<string, string>>): boolean {
  return Object.entries(stamps).some(([path, stamp]) => stampAt(path) !== stamp);
}
