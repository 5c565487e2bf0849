// The procedures that a call, or a whole file, offers and invokes.
import type { Evaluator } from "../evaluate/evaluator.js";
import type { FrameworkObject } from "../evaluate/values.js";
import type { Framework } from "../frameworks/framework.js";
import type { Effects } from "../scan/effects.js";
import type { MatchedCall } from "../scan/matched-call.js";
import type { ProcedureFact } from "./facts.js";
import { addEntries, addInvocations } from "./routers.js";

export function addProcedures(effects: Effects, matched: MatchedCall, subject: FrameworkObject | undefined): void {
  const { offers, invokes } = matched.match.rule;
  if (offers && subject) addEntries(effects, matched, offers.entries, subject);
  if (invokes) addInvocations(effects, matched, invokes, subject);
}

export function fileProceduresOf(
  _evaluator: Evaluator,
  _frameworks: readonly Framework[],
  _path: string,
): ProcedureFact[] {
  return [];
}
