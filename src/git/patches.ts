import { isKeyFile, isMasked, SECRET } from "../workspace/credentials.js";
import { type ChangedFile, type Comparison, readSides, runDiff, type Texts } from "./differences.js";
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
  const patches = new Map<ChangedFile, Patch>();
  const sizeOf = ({ lines }: ChangedFile): number => (lines ? lines.added + lines.removed : 0);
  for (const file of files) {
    const withheld = namesOf(file).flatMap((path) => repository.rule.reasonToWithhold(path) ?? [])[0];
    if (withheld) patches.set(file, { withheld });
  }
  const open = files.filter((file) => !patches.has(file) && sizeOf(file) > 0);
  const sides = await readSides(open);
  const shown = open.filter((file) => {
    const texts = sides.get(file);
    const isSecret = texts && [texts.before, texts.after].some((text) => isKeyFile(file.path, text));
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
    const [from, to] = [file.previousPath ?? file.path, file.path].map((path) => repository.toOwn(path));
    const hunks = hunksByHeader.get(`${quoted(`a/${from}`)} ${quoted(`b/${to}`)}`);
    const texts = sides.get(file);
    if (hunks && texts) patches.set(file, { hunks: asDecoded(hunks.replace(/^\n|\r?\n$|\r(?=\n|$)/g, ""), texts) });
  }
  return patches;
}

/** Git's lines are the file's bytes. Where decoding masked a credential or read another encoding, ours replace them. */
function asDecoded(hunks: string, { before, after }: Texts): string {
  if (!isMasked(before) && !isMasked(after) && !hunks.includes("\uFFFD")) return hunks;
  const [oldLines, newLines] = [before.split("\n"), after.split("\n")];
  let [oldAt, newAt] = [0, 0];
  const decode = (line: string): string => {
    const header = line.match(/^@@ -(\d+)\S* \+(\d+)\S* @@/);
    if (header) [oldAt, newAt] = [Number(header[1]) - 1, Number(header[2]) - 1];
    if (line.startsWith("-")) return `-${oldLines[oldAt++] ?? ""}`;
    if (line.startsWith(" ")) oldAt++;
    // What follows a hunk's header is a line of the file too.
    return /^[+ ]/.test(line) ? line.charAt(0) + (newLines[newAt++] ?? "") : (header?.[0] ?? line);
  };
  return hunks.split("\n").map(decode).join("\n");
}

const namesOf = ({ path, previousPath }: ChangedFile): string[] => (previousPath ? [path, previousPath] : [path]);

const quoted = (path: string): string => (/["\\\t\n\r]/.test(path) ? JSON.stringify(path) : path);
