import type { Operation } from "../../forge/operation.js";
import type { Approval, Call } from "../served-tool.js";
import { printable } from "../untrusted.js";

/** Ends the run in which a question is put. It is no refusal, and no client sees it. */
export class QuestionPending extends Error {}

const REASONS: Readonly<Record<Exclude<Approval, "approved">, string>> = {
  cannot_ask:
    "This needs a person's approval, and this client cannot ask for it (it has no MCP elicitation). Have a person do it on GitHub.",
  declined: "The person declined to approve it.",
  cancelled: "The person cancelled the request for approval.",
  unanswered: "The request for approval got no answer.",
  outdated:
    "The approval does not hold: the commit or the request has changed since the person was asked, or it has expired or been used. Call again to ask anew.",
};

/**
 * Goes on only if a person has approved this operation on this target and commit. `terms` are whatever else the
 * approval must be bound to.
 */
export async function requireApproval(
  operation: Operation,
  call: Call,
  question: readonly string[],
  terms: readonly unknown[] = [],
): Promise<void> {
  const { forge, name, target, commit } = operation;
  const message = forge.conceal(printable(question.join("\n")));
  const subject = JSON.stringify([name, target, commit, ...terms]);
  const verdict = call.person ? call.person.verdictOn(subject) : "cannot_ask";
  if (verdict === undefined) {
    await operation.recordQuestion(message);
    call.person?.ask({ subject, message });
    throw new QuestionPending("A person is being asked.");
  }
  operation.require("person_approved", verdict === "approved", verdict === "approved" ? "" : REASONS[verdict]);
}
