// Who worked on which files and lines.
import { folderOf, foldersUpFrom } from "../model/paths.js";
import { cutOffCommits, findCommits, logOf } from "./history.js";
import type { Period } from "./period.js";
import type { Repository } from "./repository.js";
import { withoutFilters } from "./working-tree.js";

export interface Person {
  readonly name: string;
  readonly email: string;
}

export interface Contribution extends Person {
  readonly date: string;
  /** The files that the commit touched among those asked about, by their newest names. */
  readonly files: readonly string[];
}

const BOT =
  /\[bot\]|(^|[\s._-])bot($|@)|^(dependabot|renovate|greenkeeper|github[- ]actions?|semantic-release|pre-commit-ci|mergify|allcontributors|imgbot|bors|copybara|weblate|crowdin)\b|^actions?@github\.com$/i;

export const isBot = ({ name, email }: Person): boolean => BOT.test(name) || BOT.test(email);

/** Addresses differ in case from one machine to the next. */
export const identityOf = ({ name, email }: Person): string => (email || name).toLowerCase();

/** The name of a person's account on GitHub, where their address shows it. */
export const loginOf = ({ email }: Person): string | undefined =>
  email.match(/^(?:\d+\+)?(.+)@users\.noreply\.github\.com$/i)?.[1];

/**
 * The commits of a period that touched some files or folders, newest first and without merges. `paths` maps each path
 * that is asked about to the name under which it counts. Git follows the renames of one file only, so this reads the
 * renames of all and follows them itself.
 */
export async function contributionsTo(
  repository: Repository,
  tip: string,
  paths: ReadonlyMap<string, string>,
  { since, until }: Period,
): Promise<Contribution[]> {
  const { prefix } = repository;
  // A rename after the period's end still says what a file was called in it.
  const filter = { revisions: [tip], period: { since, until: undefined }, flags: ["--no-merges", "--date-order"] };
  const [hashes, cutOff] = await Promise.all([findCommits(repository, filter), cutOffCommits(repository)]);
  const flags = ["--format=%x00%aN%x00%aE%x00%cI", "--name-status", "-M"];
  const output = await logOf(
    repository,
    hashes.filter((hash) => !cutOff.has(hash)),
    flags,
  );
  const names = new Map([...paths].map(([path, name]) => [prefix + repository.toOwn(path), name]));
  const countsAs = (path: string): string | undefined => {
    const own = path.startsWith(prefix) ? repository.toProject(path.slice(prefix.length)) : undefined;
    const isInFolder = own && foldersUpFrom(folderOf(own)).some((folder) => paths.has(folder));
    return names.get(path) ?? (isInFolder ? own : undefined);
  };
  const fields = output.split("\0").slice(0, -1).reverse();
  const next = (): string => fields.pop() ?? "";
  const contributions: Contribution[] = [];
  while (fields.length > 0) {
    const [, name, email, date] = [next(), next(), next(), next()];
    const files = new Set<string>();
    const renames: { previous: string; path: string; file: string }[] = [];
    while (fields.at(-1)) {
      const previous = next().trimStart().startsWith("R") ? next() : undefined;
      const path = next();
      const file = countsAs(path) ?? (previous && countsAs(previous));
      if (!file) continue;
      files.add(file);
      if (previous) renames.push({ previous, path, file });
    }
    // Whatever had the path before a rename brought this file there was another file.
    for (const { path } of renames) names.delete(path);
    for (const { previous, file } of renames) names.set(previous, file);
    if (files.size > 0 && !(until && new Date(date) > until))
      contributions.push({ name, email, date, files: [...files] });
  }
  return contributions;
}

/** The authors of the commits that a tip adds to a target. */
export async function authorsBetween(repository: Repository, target: string, tip: string): Promise<Person[]> {
  const output = await repository.text(["log", "--no-merges", "--format=%aN <%aE>", tip, `^${target}`, "--"]);
  return peopleIn(output);
}

/** Whoever would be the author of a commit made now. */
export async function currentUser(repository: Repository): Promise<Person[]> {
  const { stdout } = await repository.run(["var", "GIT_AUTHOR_IDENT"], { config: { "user.useConfigOnly": "true" } });
  const input = stdout.toString().replace(/>[^>]*$/, ">\n");
  return input ? peopleIn(await repository.text(["check-mailmap", "--stdin"], { input })) : [];
}

function peopleIn(lines: string): Person[] {
  return [...new Set(lines.split("\n"))].flatMap((line) => {
    const [, name, email = ""] = line.match(/^(.*?) ?<(.*)>$/) ?? [];
    return name === undefined ? [] : [{ name, email }];
  });
}

/** Who last wrote each line in some ranges of the working tree's files. Lines of unknown origin have no entry. */
export async function blameRanges(
  repository: Repository,
  ranges: ReadonlyMap<string, readonly (readonly [first: number, last: number])[]>,
): Promise<Map<string, Map<number, Person>>> {
  const [config, cutOff] = await Promise.all([withoutFilters(repository), cutOffCommits(repository)]);
  const blamed = new Map<string, Map<number, Person>>();
  for (const [path, spans] of ranges) {
    const limits = spans.map((span) => `-L${span.join(",")}`);
    // Git refuses a file that it does not track, and nobody has written that yet.
    const { stdout } = await repository.run(
      ["blame", "--line-porcelain", "-w", ...limits, ...repository.pathspec(path)],
      { config },
    );
    const entries = stdout.toString().matchAll(/^([0-9a-f]{40,}) \d+ (\d+).*\nauthor (.*)\nauthor-mail <(.*)>$/gm);
    const lines = [...entries].flatMap(([, hash = "", line, name = "", email = ""]) =>
      /^0+$/.test(hash) || cutOff.has(hash) ? [] : [[Number(line), { name, email }] as const],
    );
    blamed.set(path, new Map(lines));
  }
  return blamed;
}
