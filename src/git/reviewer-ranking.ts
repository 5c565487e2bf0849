import { groupBy } from "../model/collections.js";
import { compareText } from "../model/graph.js";
import { type Contribution, identityOf, loginOf, type Person } from "./authorship.js";

export const COMMIT_WEIGHT = 0.6;
export const FILE_WEIGHT = 0.4;

/** Public JSON. */
export interface Reviewer extends Person {
  readonly login?: string;
  readonly score: number;
  readonly commits: number;
  readonly commit_share: number;
  readonly files_touched: number;
  /** Against the candidate who touched the most. */
  readonly file_share: number;
  readonly last_commit_date: string;
  /** How many of the files CODEOWNERS gives to them. */
  readonly owned_files: number;
  /** How many of the affected callers they wrote lines of. */
  readonly callers_authored: number;
}

export interface TieBreakers {
  /** By owner, as CODEOWNERS writes them. */
  readonly ownedFiles: ReadonlyMap<string, number>;
  /** By identity. */
  readonly callers: ReadonlyMap<string, number>;
}

const rounded = (value: number): number => Number(value.toFixed(3));

/** Whether a name, an address or an account such as `@name` stands for a person. */
export function standsFor(label: string, person: Person): boolean {
  const wanted = label.trim().replace(/^@/, "").toLowerCase();
  return wanted !== "" && [person.name, person.email, loginOf(person)].some((each) => each?.toLowerCase() === wanted);
}

/** The best first. The further signals break ties, and leave the score as it is. */
export function rankReviewers(
  contributions: readonly Contribution[],
  { ownedFiles, callers }: TieBreakers,
): Reviewer[] {
  const people = [...groupBy(contributions, identityOf)].map(([identity, own]) => ({
    identity,
    latest: own.reduce((newest, each) => (Date.parse(each.date) > Date.parse(newest.date) ? each : newest)),
    commits: own.length,
    files: new Set(own.flatMap(({ files }) => files)),
  }));
  const mostFiles = Math.max(...people.map(({ files }) => files.size));
  return people
    .map(({ identity, latest, commits, files }): Reviewer => {
      const [commitShare, fileShare] = [commits / contributions.length, files.size / mostFiles];
      const login = loginOf(latest);
      const owned = [...ownedFiles].filter(([owner]) => standsFor(owner, latest)).map(([, count]) => count);
      return {
        name: latest.name,
        email: latest.email,
        ...(login ? { login } : {}),
        score: rounded(COMMIT_WEIGHT * commitShare + FILE_WEIGHT * fileShare),
        commits,
        commit_share: rounded(commitShare),
        files_touched: files.size,
        file_share: rounded(fileShare),
        last_commit_date: latest.date,
        owned_files: Math.max(0, ...owned),
        callers_authored: callers.get(identity) ?? 0,
      };
    })
    .sort(
      (a, b) =>
        b.score - a.score ||
        b.owned_files - a.owned_files ||
        b.callers_authored - a.callers_authored ||
        Date.parse(b.last_commit_date) - Date.parse(a.last_commit_date) ||
        compareText(a.name, b.name),
    );
}
