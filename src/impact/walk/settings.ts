// A framework loads the settings of an application, and hands them out as one object that no edge leads through.
import { conventionsOf } from "../../languages/registry.js";
import { folderOf } from "../../model/paths.js";
import { further } from "../trails/trails.js";
import type { Readers } from "./mentions/readers.js";
import type { AffectedNode, Walking } from "./walk.js";

/** Reaches the code that writes `settings.PAGE_SIZE` or, for a setting that the framework reads, all tests around it. */
export function reachReadersOfSetting(walking: Walking, readers: Readers, { row, cause }: AffectedNode): void {
  const { sources, walk } = walking;
  const { kind, path, name, family } = row;
  const { tests, modules } = conventionsOf(row);
  const guess = further(cause, true);
  if (tests.appliesToAll?.(row)) readers.selectNearestTests(folderOf(path), family, guess);
  if (kind !== "variable" || !/settings/.test(path) || !modules.loadedByFrameworks?.(row)) return;
  const read = new RegExp(`settings(\\.|, *["'])${name}\\b`);
  const mentions = sources.mentions(name, read, (file) => file.family === family && file.path !== path);
  for (const mention of mentions) walk.reachMention(mention, guess);
  const isOwn = mentions.some(({ file }) => file.role !== "test");
  if (!isOwn && !cause.inferred) readers.selectNearestTests(folderOf(path), family, guess);
}
