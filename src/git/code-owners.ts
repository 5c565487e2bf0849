import { tally } from "../model/collections.js";
import { folderOf } from "../model/paths.js";
import { gitPatterns } from "../workspace/files/ignore-rules.js";
import { linesOf, readProjectFile } from "../workspace/text.js";
import { readBlobs } from "./differences.js";
import type { Repository } from "./repository.js";

/** From the repository's top, in the order in which hosts look. */
const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

/** How many of some files each owner has, by the CODEOWNERS of a commit, or else of the working tree. */
export async function countOwnedFiles(
  repository: Repository,
  commit: string | undefined,
  paths: readonly string[],
): Promise<Map<string, number>> {
  const blobs =
    commit &&
    (await readBlobs(
      repository,
      PLACES.map((place) => `${commit}:${place}`),
    ));
  const texts = blobs ? [...blobs.values()] : PLACES.map((place) => readProjectFile(repository.top, place));
  const rules = linesOf(texts.find(Boolean) ?? "").flatMap(parseRule);
  const ownersOf = (path: string): string[] => [
    ...new Set(rules.findLast(({ matches }) => matches(repository.prefix + repository.toOwn(path)))?.owners),
  ];
  return tally(paths.flatMap(ownersOf));
}

function parseRule(line: string): { matches(path: string): boolean; readonly owners: readonly string[] }[] {
  const [pattern, ...rest] = line.replace(/(^|\s)#.*/, "").match(/(\\.|\S)+/g) ?? [];
  // Brackets open one of GitLab's sections.
  if (pattern === undefined || /^(\^?\[|!)/.test(pattern)) return [];
  const patterns = gitPatterns(pattern);
  // Unlike in .gitignore, `docs/*` does not reach into the folders in docs.
  const isBelow = (path: string): boolean =>
    /[^*]\/\*$/.test(pattern) && folderOf(path) !== "" && patterns.ignores(folderOf(path));
  const owners = rest.filter((owner) => owner.includes("@"));
  return [{ matches: (path) => patterns.ignores(path) && !isBelow(path), owners }];
}
