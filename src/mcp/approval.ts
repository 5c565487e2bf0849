import { randomUUID } from "node:crypto";
import {
  type CallToolResult,
  type ElicitRequestFormParams,
  type InputRequiredResult,
  inputRequired,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Approval, Approver, Question } from "../tools/served-tool.js";
import type { ClientFacts } from "./client-facts.js";

const PATIENCE_MS = 10 * 60_000;

/**
 * The subjects of the questions that are out, by ticket. A ticket is good once, which a signed state would not be.
 * They belong to the process, as over HTTP the answer reaches another server object than the one that asked.
 */
const openQuestions = new Map<string, string>();

const answerSchema = z.object({
  action: z.enum(["accept", "decline", "cancel"]),
  content: z.record(z.string(), z.unknown()).nullish(),
});

/** Runs a tool, puts its question to a person if it has one, and runs it again with the answer. */
export async function runWithApproval(
  { isStateless, capabilities }: ClientFacts,
  { mcpReq }: ServerContext,
  run: (person: Approver) => Promise<CallToolResult>,
): Promise<CallToolResult | InputRequiredResult> {
  const ticket = isStateless ? mcpReq.requestState<string>() : undefined;
  if (ticket !== undefined) {
    const subject = openQuestions.get(ticket);
    openQuestions.delete(ticket);
    return run(answering(subject, mcpReq.inputResponses?.approval));
  }

  const elicitation = capabilities?.elicitation;
  // A client that names no mode has forms.
  if (!elicitation || (elicitation.url && !elicitation.form)) return run(decided(() => "cannot_ask"));

  const questions: Question[] = [];
  const result = await run({ verdictOn: () => undefined, ask: (question) => void questions.push(question) });
  const [question] = questions;
  if (!question) return result;
  if (isStateless) {
    const inputRequests = { approval: inputRequired.elicit(formFor(question)) };
    return inputRequired({ inputRequests, requestState: issueTicket(question) });
  }
  // The SDK could do this round for us, but would then answer a failed one itself, and the tool could not record it.
  const answer = await mcpReq
    .send({ method: "elicitation/create", params: formFor(question) }, { timeout: PATIENCE_MS, signal: mcpReq.signal })
    .catch(() => undefined);
  return run(answering(question.subject, answer));
}

function issueTicket({ subject }: Question): string {
  const ticket = randomUUID();
  openQuestions.set(ticket, subject);
  setTimeout(() => openQuestions.delete(ticket), PATIENCE_MS).unref();
  return ticket;
}

/** The box must be ticked, since some clients accept a form with no fields without showing it. */
function formFor({ message }: Question): ElicitRequestFormParams {
  return {
    message,
    requestedSchema: {
      type: "object",
      properties: { approve: { type: "boolean", title: "Approve", description: "Allow this, once" } },
      required: ["approve"],
    },
  };
}

function decided(verdictOn: (subject: string) => Approval): Approver {
  return { verdictOn, ask: () => {} };
}

function answering(asked: string | undefined, response: unknown): Approver {
  const answer = answerSchema.safeParse(response).data;
  return decided((subject) => {
    if (!answer) return "unanswered";
    if (answer.action === "cancel") return "cancelled";
    if (answer.action === "decline" || answer.content?.approve !== true) return "declined";
    return subject === asked ? "approved" : "outdated";
  });
}
