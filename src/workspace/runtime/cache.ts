import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** A place in the user's cache, which all projects share. */
export const inCache = (...parts: string[]): string =>
  resolve(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "truegraph", ...parts);
