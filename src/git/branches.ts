import type { Repository } from "./repository.js";

/** Public JSON. `ahead` and `behind` are counted against `upstream`. */
export interface Branch {
  readonly name: string;
  readonly current: boolean;
  readonly remote: boolean;
  readonly hash: string;
  readonly date: string;
  readonly subject: string;
  readonly upstream?: string;
  readonly upstream_gone?: true;
  readonly ahead?: number;
  readonly behind?: number;
}

const FIELDS = [
  "refname",
  "symref",
  "HEAD",
  "objectname",
  "committerdate:iso-strict",
  "upstream:short",
  "upstream:track",
  "subject",
];
const USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];

/** The current branch, the other local ones, then the remote ones; the most recent first. */
export async function listBranches(repository: Repository): Promise<Branch[]> {
  const format = `--format=${FIELDS.map((field) => `%(${field})`).join("%00")}`;
  const output = await repository.text(["for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes"]);
  const branches = output.split("\n").flatMap((line): Branch[] => {
    const [ref = "", symbolic, mark, hash = "", date = "", upstream, track = "", subject = ""] = line.split("\0");
    if (ref === "" || symbolic) return [];
    const count = (side: string): number => Number(track.match(`${side} (\\d+)`)?.[1] ?? 0);
    const distance =
      track === "[gone]" ? { upstream_gone: true as const } : { ahead: count("ahead"), behind: count("behind") };
    const name = ref.replace(/^refs\/\w+\//, "");
    const branch = { name, current: mark === "*", remote: ref.startsWith("refs/remotes/"), hash, date, subject };
    return [upstream ? { ...branch, upstream, ...distance } : branch];
  });
  return branches.sort((a, b) => Number(b.current) - Number(a.current) || Number(a.remote) - Number(b.remote));
}

/** The branch that changes are usually merged into: the one that origin names, or else one with a customary name. */
export async function defaultBranch(repository: Repository): Promise<string | undefined> {
  const [named, branches] = await Promise.all([
    repository.valueIfAny(["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]),
    repository.text(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads", "refs/remotes/origin"]),
  ]);
  const ofOrigin = named?.replace("refs/remotes/origin/", "");
  const existing = new Set(branches.split("\n"));
  return [...(ofOrigin ? [ofOrigin] : []), ...USUAL_DEFAULTS]
    .flatMap((name) => [name, `origin/${name}`])
    .find((name) => existing.has(name));
}
