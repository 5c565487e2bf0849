import * as z from "zod";
import { statsAt, trackedFiles, untrackedFiles } from "../../git/working-tree.js";
import { UserError } from "../../model/errors.js";
import { compareText } from "../../model/graph.js";
import { counted } from "../../model/words.js";
import { hasSecretName } from "../../workspace/credentials.js";
import { text } from "../tool.js";
import { type Ending, ending, type GitTool, inline, repositoryFolder } from "./git-tool.js";

const MAX_ENTRIES = 500;

const schema = z.strictObject({
  sub_dir: text.optional().describe("The folder to start from; default: the root"),
  max_depth: z.int().min(1, "use 1 or more").default(2).describe("Levels to show"),
  file_type: text.optional().describe("Extensions to keep, such as ts or .py,.pyi"),
  repository: repositoryFolder,
});

interface FolderTree extends Ending {
  readonly sub_dir: string;
  /** Paths from the root. A folder's ends in a slash. */
  readonly entries: readonly string[];
  readonly entries_total: number;
  /** How many files each of those folders holds, at any depth. */
  readonly folder_files: Readonly<Record<string, number>>;
  readonly files_total: number;
}

export const structureTool: GitTool<z.infer<typeof schema>, FolderTree> = {
  name: "git_structure",
  description: "The tree of files and folders that git tracks or would track, with each folder's number of files.",
  schema,
  fitsJson: true,
  async find({ repositories }, { sub_dir = "", max_depth, file_type = "" }) {
    const { root, rule } = repositories;
    const folder = rule.admit(sub_dir);
    if (!statsAt(root, folder)?.isDirectory())
      throw new UserError(
        `${inline(sub_dir)} is not a folder of the project. Leave sub_dir out to see those there are.`,
      );
    const endings = (file_type.toLowerCase().match(/[^\s,*]+/g) ?? []).map((type) => type.replace(/^\.?/, "."));
    const holders = repositories.at(folder);
    const [tracked, untracked] = await Promise.all([
      holders.flatMap((repository) => trackedFiles(repository, folder)),
      holders.flatMap((repository) => untrackedFiles(repository, folder)),
    ]);
    const isOfType = (path: string): boolean =>
      endings.length === 0 || endings.some((type) => path.toLowerCase().endsWith(type));
    const files = tracked.concat(untracked).filter((path) => isOfType(path) && !hasSecretName(path));
    // Git still lists a file that was deleted, or added despite an ignore rule. To look at all would take too long.
    const isShown = (entry: string): boolean => {
      const path = entry.replace(/\/$/, "");
      return !rule.reasonToWithhold(path, path !== entry) && statsAt(root, path) !== undefined;
    };
    const prefix = folder && `${folder}/`;
    const { levels, sizes } = levelsOf(files, prefix.length, max_depth);
    // The top levels come first, so that a cut loses detail and not the outline.
    const kept: string[] = [];
    let total = levels.reduce((sum, level) => sum + level.length, 0);
    for (const level of levels) {
      if (kept.length === MAX_ENTRIES) break;
      for (const path of level.sort((a, b) => Number(sizes.has(b)) - Number(sizes.has(a)) || compareText(a, b))) {
        if (kept.length === MAX_ENTRIES) break;
        if (isShown(path)) kept.push(path);
        else total--;
      }
    }
    return {
      size: kept.length,
      showing(count) {
        const entries = kept.slice(0, count).sort(compareText);
        const isCut = entries.length < total;
        return {
          sub_dir: folder || ".",
          entries,
          entries_total: total,
          folder_files: Object.fromEntries(
            entries.flatMap((path) => (sizes.has(path) ? [[path, sizes.get(path) ?? 0]] : [])),
          ),
          files_total: files.length,
          ...ending(isCut, [
            isCut &&
              `${entries.length} of ${total} entries are shown. Narrow it with sub_dir, file_type or a lower max_depth.`,
            files.length === 0 && (file_type ? "No file here has that type." : "There are no files here."),
          ]),
        };
      },
    };
  },
  render({ sub_dir, entries, folder_files, files_total }) {
    const start = sub_dir === "." ? 0 : sub_dir.length + 1;
    return [
      `${inline(sub_dir)}/ (${counted(files_total, "file")})`,
      ...entries.map((path) => {
        const names = path.slice(start).match(/[^/]+\/?/g) ?? [];
        const size = path.endsWith("/") ? ` (${folder_files[path]})` : "";
        return `${" ".repeat(names.length)}${inline(names.at(-1) ?? "")}${size}`;
      }),
    ];
  },
};

/** The entries at each depth below the first `start` characters, and the number of files in each folder among them. */
function levelsOf(
  files: readonly string[],
  start: number,
  maxDepth: number,
): { levels: string[][]; sizes: Map<string, number> } {
  const levels: string[][] = [];
  const sizes = new Map<string, number>();
  for (const path of files) {
    for (let [depth, at] = [0, start]; depth < maxDepth && at < path.length; depth++) {
      at = path.indexOf("/", at) + 1 || path.length;
      const entry = path.slice(0, at);
      const size = sizes.get(entry) ?? 0;
      levels[depth] ??= [];
      if (size === 0) levels[depth]?.push(entry);
      if (entry.endsWith("/")) sizes.set(entry, size + 1);
    }
  }
  return { levels, sizes };
}
