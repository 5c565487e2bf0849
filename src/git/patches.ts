import { SECRET } from "../workspace/skip-reasons.js";
import { type ChangedFile, type Comparison, readSides, runDiff } from "./differences.js";
import { holdsPrivateKey, PathRule } from "./path-rule.js";
import type { Repository } from "./repository.js";

export type Patch = { readonly hunks: string } | { readonly withheld: string };

const MAX_BYTES = 16 * 1024 * 1024;
/** More changed lines than these would crowd the other files out of what is read. */
const MAX_LINES = 50_000;

/** The hunks of some changed files, or why they are not shown. A binary file and a mere rename have no entry. */
export async function readPatches(
  repository: Repository,
  comparison: Comparison,
  files: readonly ChangedFile[],
): Promise<Map<ChangedFile, Patch>> {
  const rule = new PathRule(repository.root);
  const patches = new Map<ChangedFile, Patch>();
  const sizeOf = ({ lines }: ChangedFile): number => (lines ? lines.added + lines.removed : 0);
  for (const file of files) {
    const withheld = namesOf(file).flatMap((path) => rule.reasonToWithhold(path) ?? [])[0];
    if (withheld) patches.set(file, { withheld });
  }
  const open = files.filter((file) => !patches.has(file) && sizeOf(file) > 0);
  const sides = await readSides(repository, open);
  const shown = open.filter((file) => {
    const texts = sides.get(file);
    const isSecret = texts && [texts.before, texts.after].some((text) => holdsPrivateKey(file.path, text));
    patches.set(file, { withheld: isSecret ? SECRET : "is too large" });
    return texts && !isSecret && sizeOf(file) <= MAX_LINES;
  });
  if (shown.length === 0) return patches;
  const { stdout } = await runDiff(repository, comparison, ["-p"], shown.flatMap(namesOf), MAX_BYTES);
  const hunksByHeader = new Map<string, string>();
  // Only `\n` ends a line of a patch. A file that became a link has two sections under one header.
  for (const section of `\n${stdout.toString()}`.split("\ndiff --git ").slice(1)) {
    const header = section.slice(0, section.indexOf("\n"));
    const start = section.indexOf("\n@@ ");
    if (start >= 0) hunksByHeader.set(header, (hunksByHeader.get(header) ?? "") + section.slice(start));
  }
  for (const file of shown) {
    const hunks = hunksByHeader.get(`${quoted(`a/${file.previousPath ?? file.path}`)} ${quoted(`b/${file.path}`)}`);
    if (hunks) patches.set(file, { hunks: hunks.replace(/^\n|\r?\n$|\r(?=\n|$)/g, "") });
  }
  return patches;
}

const namesOf = ({ path, previousPath }: ChangedFile): string[] => (previousPath ? [path, previousPath] : [path]);

const quoted = (path: string): string => (/["\\\t\n\r]/.test(path) ? JSON.stringify(path) : path);
