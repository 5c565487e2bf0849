import type { GitHub } from "../client.js";
import type { Repo } from "../scope.js";
import type { Review } from "./pull-requests.js";

export interface Comment {
  readonly author: string;
  readonly created_at: string;
  /** The line of the diff, or the verdict, that it goes with. */
  readonly about?: string;
  readonly body: string;
  readonly url: string;
}

export interface Issue {
  readonly number: number;
  readonly is_pull_request: boolean;
  readonly state: string;
  readonly title: string;
  readonly author: string;
  readonly labels: readonly string[];
  readonly assignees: readonly string[];
  readonly body: string;
  readonly url: string;
}

/** A deleted account is null, and GitHub shows it under this name. */
export function loginOf(user: { readonly login: string } | null | undefined): string {
  return user?.login ?? "ghost";
}

export async function readIssue(github: GitHub, repo: Repo, number: number): Promise<Issue> {
  const route = "GET /repos/{owner}/{repo}/issues/{issue_number}";
  const { data } = await github.request(route, { ...repo, issue_number: number });
  return {
    number: data.number,
    is_pull_request: data.pull_request !== undefined,
    state: data.state,
    title: data.title,
    author: loginOf(data.user),
    labels: (data.labels ?? []).map((label) => (typeof label === "string" ? label : (label.name ?? ""))),
    assignees: (data.assignees ?? []).map(loginOf),
    body: data.body ?? "",
    url: data.html_url,
  };
}

export async function readComments(github: GitHub, repo: Repo, number: number): Promise<Comment[]> {
  const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments";
  const comments = await github.paginate(route, { ...repo, issue_number: number, per_page: 100 });
  return comments.map(({ user, created_at, body = "", html_url }) => ({
    author: loginOf(user),
    created_at,
    body,
    url: html_url,
  }));
}

export async function readLineComments(github: GitHub, repo: Repo, number: number): Promise<Comment[]> {
  const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments";
  const comments = await github.paginate(route, { ...repo, pull_number: number, per_page: 100 });
  return comments.map(({ user, created_at, path, line, original_line, body, html_url }) => ({
    author: loginOf(user),
    created_at,
    about: line ? `${path}:${line}` : original_line ? `${path}:${original_line}, outdated` : path,
    body,
    url: html_url,
  }));
}

export function commentsOfReviews(reviews: readonly Review[]): Comment[] {
  return reviews
    .filter(({ body, state }) => body && state !== "PENDING")
    .map(({ user, submitted_at = "", state, body, html_url }) => ({
      author: loginOf(user),
      created_at: submitted_at,
      about: `review: ${state.toLowerCase()}`,
      body,
      url: html_url,
    }));
}
