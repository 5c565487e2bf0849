import type { Endpoints } from "@octokit/types";
import { UsageError } from "../../model/errors.js";
import { globMatcher } from "../../model/glob.js";
import { hasSecretName, maskExcerpt } from "../../workspace/credentials.js";
import type { Operation } from "../operation.js";
import { fullNameOf, isFullName } from "../scope.js";
import { type ListedRepo, reachableRepos } from "./repo-list.js";

export interface CodeQuery {
  readonly query: string;
  readonly repos?: readonly string[] | undefined;
  readonly language?: string | undefined;
  readonly path_prefix?: string | undefined;
}

export interface CodeMatch {
  readonly repo: string;
  readonly path: string;
  readonly permalink: string;
  readonly fragment: string;
}

type Item = Endpoints["GET /search/code"]["response"]["data"]["items"][number];

const WIDENING = /(?<![\w.])(?:repo|org|user|owner|enterprise):[^\s:]/i;
const OWN_REPO = /(?<=^|\s)repo:(\S+)/gi;
const NARROWING = /^-?(?:in|language|path|filename|extension|size):[\w./*,<>=+#-]+$/;
/** More qualifiers than this make too long a URL, and whole owners are searched instead. */
const MAX_NAMED_REPOS = 50;
/** To make up for matches that are dropped. GitHub allows only ten code searches a minute. */
const SPARE_PAGES = 2;

/** The first `wanted` matches in the allowed repositories, and how many there are. */
export async function searchCode(
  operation: Operation,
  { query, repos, language, path_prefix }: CodeQuery,
  wanted: number,
): Promise<{ matches: CodeMatch[]; total: number }> {
  const { scope } = operation.forge;
  const asked = [...(repos ?? []), ...[...query.matchAll(OWN_REPO)].map(([, name = ""]) => name)].map((repo) =>
    /[*?{[]/.test(repo) ? repo : fullNameOf(operation.repo({ repo })),
  );
  const words = query.replace(OWN_REPO, " ");
  const globs = asked.length > 0 ? asked : scope.globs;
  operation.target = globs.join(",");
  operation.require(
    "repo_allowed",
    globs.length > 0 && asked.every((glob) => scope.allowsOwnerOf(glob)),
    `That is outside the policy's repos. ${scope.describe()}`,
  );
  operation.require(
    "query_within_repos",
    !WIDENING.test(words),
    "A qualifier such as org: or user: could widen the search past the policy's repos. Use the repos parameter, or put a space after the colon.",
  );
  const terms = termsOf(words);
  if (terms.length === 0) throw new UsageError("query needs a word to look for.");

  const narrowing = asked.map((glob) => globMatcher(glob.toLowerCase()));
  const isWanted = (repo: string): boolean =>
    scope.allows(repo) && (asked.length === 0 || narrowing.some((matches) => matches(repo.toLowerCase())));
  const places = await placesFor(operation, globs, isWanted);
  operation.require("repo_allowed", places.length > 0, `No repository of the token's matches. ${scope.describe()}`);
  const prefix = path_prefix?.replace(/^\.?\/+/, "") ?? "";
  const q = [
    ...terms,
    ...places,
    ...(language ? [`language:${quoted(language)}`] : []),
    ...(prefix ? [`path:${quoted(prefix.replace(/\/+$/, ""))}`] : []),
  ].join(" ");

  const matches: CodeMatch[] = [];
  let dropped = 0;
  let total = 0;
  let pagesLeft = Math.ceil(wanted / 100) + SPARE_PAGES;
  const parameters = { q, per_page: Math.min(100, wanted), mediaType: { format: "text-match" } };
  for await (const { data } of operation.github.paginate.iterator("GET /search/code", parameters)) {
    // Whatever the query came to mean, nothing from another repository is shown.
    const kept = data.filter(
      ({ repository, path }) => isWanted(repository.full_name) && path.startsWith(prefix) && !hasSecretName(path),
    );
    matches.push(...kept.map(matchOf));
    dropped += data.length - kept.length;
    total = data.total_count - dropped;
    if (data.incomplete_results) operation.notes.push("GitHub's search ran out of time, so matches may be missing.");
    if (matches.length >= wanted || --pagesLeft === 0) break;
  }
  return { matches: matches.slice(0, wanted), total };
}

/** Operators and stray quotes become plain text, so that they cannot reach the qualifiers that follow. */
function termsOf(words: string): string[] {
  const terms = words.match(/"[^"]*"|[^\s"]+/g) ?? [];
  return terms.map((term) => (NARROWING.test(term) ? term : quoted(term))).filter((term) => term !== '""');
}

function quoted(text: string): string {
  const bare = text.replace(/["\\\s]+/g, " ").trim();
  return /^[^\s():]+$/.test(bare) && !/^(AND|OR|NOT)$|^-/.test(bare) ? bare : `"${bare}"`;
}

async function placesFor(
  operation: Operation,
  globs: readonly string[],
  isWanted: (repo: string) => boolean,
): Promise<string[]> {
  const reachable: ListedRepo[] = globs.every(isFullName) ? [] : await reachableRepos(operation);
  const matched = reachable.filter(({ full_name }) => isWanted(full_name));
  const found = matched.map(({ full_name, owner }) =>
    matched.length > MAX_NAMED_REPOS
      ? `${owner.type === "Organization" ? "org" : "user"}:${owner.login}`
      : `repo:${full_name}`,
  );
  return [...new Set([...globs.filter(isFullName).map((name) => `repo:${name}`), ...found])];
}

/** A match's `html_url` names the commit that was indexed, and so stays true when the branch moves. */
function matchOf({ repository, path, html_url, text_matches = [] }: Item): CodeMatch {
  const fragment = text_matches.flatMap((match) => (match.property === "path" ? [] : (match.fragment ?? [])));
  return { repo: repository.full_name, path, permalink: html_url, fragment: fragment.map(maskExcerpt).join("\n…\n") };
}
