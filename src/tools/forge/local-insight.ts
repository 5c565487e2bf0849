// What this checkout's history and graph can add to a pull request.

import { orNote } from "../../forge/client.js";
import type { PullRequest } from "../../forge/github/pull-requests.js";
import type { Operation } from "../../forge/operation.js";
import { Repositories } from "../../git/repositories.js";
import { Repository } from "../../git/repository.js";
import { findCommit } from "../../git/revisions.js";
import { findImpact, impactFindings, renderImpact } from "../git/impact.js";
import { recommendReviewers, renderReviewers } from "../git/reviewers.js";
import type { Call } from "../served-tool.js";
import { untrustedBlock } from "../untrusted.js";
import type { View } from "./forge-tool.js";

const MAX_IMPACT_ENTRIES = 100;
/** About what one entry in each of the impact's lists takes. */
const ROOM_PER_ENTRY = 100;

/** The two ends of a pull request as commits of this checkout. Nothing is fetched; a note says what is missing. */
export async function localRange(
  { notes }: Operation,
  repository: Repository,
  pull: PullRequest,
): Promise<{ base: string; head: string } | undefined> {
  const head = await findCommit(repository, pull.head.sha);
  if (!head) return undefined;
  const base = await findCommit(repository, pull.base.sha);
  if (base) return { base, head };
  const older =
    (await findCommit(repository, `refs/remotes/origin/${pull.base.ref}`)) ??
    (await findCommit(repository, `refs/heads/${pull.base.ref}`));
  if (older)
    notes.push(`This checkout lacks the latest of ${pull.base.ref}, so other people's changes may be counted.`);
  return older ? { base: older, head } : undefined;
}

export const notHere = (pull: PullRequest): string =>
  `Its head or its base is not in this checkout (git fetch origin ${pull.base.ref} pull/${pull.number}/head gets them)`;

export async function readLocalInsight(operation: Operation, call: Call, pull: PullRequest): Promise<View> {
  const { notes } = operation;
  const repository = await Repository.find(operation.forge.root, call.signal);
  const range = repository && (await localRange(operation, repository, pull));
  if (!repository || !range) {
    notes.push(`${notHere(pull)}, so impact and reviewers are left out.`);
    return () => ({ data: {}, lines: [] });
  }
  const workplace = { ...call, repositories: new Repositories(repository.root, [repository]) };
  const [impact, reviewers] = await Promise.all([
    orNote(notes, "The impact", findImpact(workplace, range)),
    orNote(notes, "The reviewers", recommendReviewers(workplace, { ...range, exclude: [pull.user?.login ?? ""] })),
  ]);
  const findings = impact && impactFindings(impact, { offset: 1, limit: MAX_IMPACT_ENTRIES });
  const noteLine = ({ note }: { readonly note?: string }): string[] => (note ? [`note: ${note}`] : []);
  return (room) => {
    const shown = findings?.showing(Math.min(findings.size, Math.ceil(room / ROOM_PER_ENTRY)));
    // The diff already lists the files, and this tool's offset does not page these lists.
    const lines = shown ? renderImpact({ ...shown, changed_files: [] }) : [];
    return {
      data: { impact: shown, recommended_reviewers: reviewers, truncated: shown?.truncated },
      lines: [
        ...(shown
          ? [
              `impact (resolver_status: ${shown.resolver_status}, indexing: ${shown.indexing}):`,
              ...untrustedBlock("names in the code", lines),
              ...noteLine(shown),
            ]
          : []),
        ...(reviewers ? renderReviewers(reviewers).map((line, at) => (at === 0 ? `recommended ${line}` : line)) : []),
        ...(reviewers ? noteLine(reviewers) : []),
      ],
    };
  };
}
