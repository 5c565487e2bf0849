import { clip } from "../../model/words.js";
import type { Guard } from "../operation.js";
import { redactSecrets } from "../redaction.js";
import { type CiCheck, isNotGreen, unfinishedRuns, type WorkflowRun } from "./ci.js";
import type { PullRequest, Verdicts } from "./pull-requests.js";

export interface MergeEvidence {
  readonly verdicts: Verdicts;
  /** Those who approved the head and have a part in the repository. */
  readonly approvers: readonly string[];
  readonly checks: readonly CiCheck[];
  readonly runs: readonly WorkflowRun[];
}

/** What must hold before a person is asked about a merge, and again after the answer. */
export function mergeGuards(pull: PullRequest, { verdicts, approvers, checks, runs }: MergeEvidence): Guard[] {
  const names = (list: readonly string[]): string => clip(list.join(", "), 300);
  const notGreen = [...checks.filter(isNotGreen), ...unfinishedRuns(runs)];
  const stale = verdicts.approved_earlier_commit;
  return [
    { name: "not_draft", passed: !pull.draft, otherwise: "The pull request is a draft; mark_ready ends that." },
    {
      name: "no_conflict",
      passed: pull.mergeable === true && pull.mergeable_state !== "dirty",
      otherwise:
        pull.mergeable === null
          ? "GitHub has not yet worked out whether it is mergeable; try again shortly."
          : `It conflicts with ${pull.base.ref}; resolve the conflicts and push.`,
    },
    {
      name: "approving_review",
      passed: verdicts.approved_by.length > 0,
      otherwise: `Its head has no approving review${stale.length > 0 ? `: ${names(stale)} approved an earlier commit` : ""}.`,
    },
    {
      name: "approver_belongs",
      passed: approvers.length > 0 || verdicts.approved_by.length === 0,
      otherwise: `Only ${names(verdicts.approved_by)} approved it, who cannot write to the repository.`,
    },
    {
      name: "no_changes_requested",
      passed: verdicts.changes_requested_by.length === 0,
      otherwise: `A review by ${names(verdicts.changes_requested_by)} has requested changes.`,
    },
    {
      name: "has_check",
      passed: checks.some(({ state }) => state !== "skipped"),
      otherwise: "No check has run on its head, and a merge needs at least one.",
    },
    {
      name: "checks_green",
      passed: notGreen.length === 0,
      otherwise: `Not all checks are green: ${names(notGreen.map(({ name, conclusion }) => `${JSON.stringify(redactSecrets(name))} (${conclusion})`))}.`,
    },
  ];
}
