import { setTimeout as sleep } from "node:timers/promises";
import { Octokit } from "@octokit/core";
import { type PaginateInterface, paginateRest } from "@octokit/plugin-paginate-rest";
import { RequestError } from "@octokit/request-error";
import pRetry from "p-retry";
import { messageOf, UserError } from "../model/errors.js";
import { clip } from "../model/words.js";
import { VERSION } from "../workspace/runtime/version.js";
import type { Access } from "./access.js";
import { concealing } from "./redaction.js";

export type GitHub = Octokit & { readonly paginate: PaginateInterface };

/** GitHub refused a request, or could not be reached. */
export class GitHubError extends UserError {
  constructor(
    message: string,
    /** Not called `status`, because the paging plugin takes an error whose status is 409 for an empty list. */
    readonly httpStatus: number | undefined,
    /** How long a rate limit asks us to wait. */
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

export interface Listener {
  readonly signal?: AbortSignal | undefined;
  onRequestId(id: string | undefined): void;
}

export const REQUEST_TIMEOUT_MS = 30_000;
/** Clients give a tool about a minute, so a longer wait is left to the caller. */
const MAX_WAIT_MS = 15_000;
const UNSTATED_WAIT_MS = 60_000;
const CLOCK_MARGIN_MS = 1000;

const ADVICE: Readonly<Record<number, string>> = {
  401: "GITHUB_TOKEN is wrong or has expired; a person must renew it and restart the server.",
  403: "The token may lack a permission for this.",
  404: "It does not exist, or the token cannot see it.",
};

const Client = Octokit.plugin(paginateRest);

/** A client for one tool call. */
export function connectToGitHub(access: Access, { signal, onRequestId }: Listener): GitHub {
  if (!access.token)
    throw new UserError("GITHUB_TOKEN is not set. Put it in the server's environment, and restart the server.");
  const github = new Client({
    auth: access.token,
    baseUrl: access.apiUrl,
    userAgent: `truegraph/${VERSION}`,
    request: { fetch: (url: string, init: RequestInit) => fetchWithin(access, url, init, signal) },
  });
  github.hook.wrap("request", (request, options) => {
    options.headers["x-github-api-version"] = "2022-11-28";
    const isRead = options.method === "GET";
    const { pathname } = new URL(github.request.endpoint.parse(options).url);
    const attempt = async (): Promise<Awaited<ReturnType<typeof request>>> => {
      try {
        const response = await request(options);
        onRequestId(response.headers["x-github-request-id"]?.toString());
        if (response.status >= 300 && options.request.redirect !== "manual") throw moved(response.status);
        return response;
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        onRequestId(error.response?.headers["x-github-request-id"]?.toString());
        throw explained(error, `${options.method} ${pathname}`, access, isRead);
      }
    };
    return pRetry(attempt, {
      retries: 2,
      minTimeout: 250,
      // A write that met a server's error may have been done, so only one that a rate limit turned away is repeated.
      shouldRetry: async ({ error }) => {
        if (!(error instanceof GitHubError) || signal?.aborted) return false;
        if (error.waitMs === undefined) return isRead && (error.httpStatus ?? 500) >= 500;
        return error.waitMs <= MAX_WAIT_MS && sleep(error.waitMs, true, { signal });
      },
    });
  });
  return github;
}

/** Gives nothing where GitHub has no such thing. */
export async function unlessMissing<Found>(request: Promise<Found>): Promise<Found | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof GitHubError && error.httpStatus === 404) return undefined;
    throw error;
  }
}

/** For a part of a reply that the rest can do without: its failure becomes a note. Never for a guard. */
export async function orNote<Part>(notes: string[], what: string, part: Promise<Part>): Promise<Part | undefined> {
  try {
    return await part;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    notes.push(`${what} could not be read: ${clip(messageOf(error), 300)}`);
    return undefined;
  }
}

async function fetchWithin(access: Access, url: string, init: RequestInit, signal?: AbortSignal): Promise<Response> {
  // The address of a next page comes from the reply.
  if (new URL(url).origin !== new URL(access.apiUrl).origin)
    throw new Error(`it pointed to ${new URL(url).host}, which is not given the token`);
  const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const response = await fetch(url, {
    ...init,
    // A write is not abandoned halfway.
    signal: signal && init.method === "GET" ? AbortSignal.any([signal, timeout]) : timeout,
    // A repository or an issue that has moved may now be in a place that the policy never allowed.
    redirect: "manual",
  });
  // Octokit takes a body that breaks off for an empty one, and a guard would then miss a page of failing checks.
  const text = await response.clone().text();
  // The token is hidden before any text is cut to size, since half of it would no longer be found.
  const concealed = concealing(access.token)(text);
  return concealed === text ? response : new Response(concealed, response);
}

function moved(status: number): GitHubError {
  return new GitHubError(
    "That has moved on GitHub, and a redirect is not followed. Use its new name, in origin and in the policy too.",
    status,
  );
}

function explained(error: RequestError, request: string, access: Access, isRead: boolean): GitHubError {
  const { response, status } = error;
  const said = clip(error.message.replace(/ - https?:\S+$/, "").replace(/\s+/g, " "), 500).replace(/\.$/, "");
  const doubt = isRead ? "Try again later." : "It may have been done all the same: look before you repeat it.";
  if (!response)
    return new GitHubError(`GitHub at ${access.apiUrl} could not be reached: ${said}. ${doubt}`, undefined);
  const waitMs = rateLimitWait(error);
  const advice =
    waitMs === undefined
      ? (ADVICE[status] ?? (status >= 500 ? doubt : ""))
      : `That is a rate limit: try again in ${Math.ceil(waitMs / 1000)} s, after ${new Date(Date.now() + waitMs).toISOString()}.`;
  return new GitHubError(`GitHub answered ${request} with ${status}: ${said}. ${advice}`.trim(), status, waitMs);
}

/** The order is that of GitHub's documentation: retry-after, then the reset time, else a minute. */
function rateLimitWait({ status, message, response }: RequestError): number | undefined {
  if (!response || (status !== 403 && status !== 429)) return undefined;
  const retryAfter = Number(response.headers["retry-after"]);
  const reset = Number(response.headers["x-ratelimit-reset"]);
  if (retryAfter >= 0) return retryAfter * 1000;
  if (response.headers["x-ratelimit-remaining"] === "0" && reset > 0)
    return Math.max(0, reset * 1000 - Date.now()) + CLOCK_MARGIN_MS;
  return status === 429 || /rate limit/i.test(message) ? UNSTATED_WAIT_MS : undefined;
}
