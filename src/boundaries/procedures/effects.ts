// The procedures that a call, or a whole file, offers and invokes.
import type { Evaluator } from "../evaluate/evaluator.js";
import type { FrameworkObject } from "../evaluate/values.js";
import type { Framework } from "../frameworks/framework.js";
import type { Effects } from "../scan/effects/effects.js";
import type { MatchedCall } from "../scan/matched-call.js";
import { serverFunctionsIn } from "./directives.js";
import { type ProcedureFact, protocolOf } from "./facts.js";
import { addDefinitions, addDocumentRuns, addNamedRuns } from "./operations.js";
import { pageFactsOf } from "./pages.js";
import { addFields, exportedResolversIn, resolverMethodsIn } from "./resolvers.js";
import { addEntries, addInvocations } from "./routers.js";

export function addProcedures(effects: Effects, matched: MatchedCall, subject: FrameworkObject | undefined): void {
  const { offers, invokes } = matched.match.rule;
  if (offers === "document") addDefinitions(effects, matched);
  else if (offers && !("entries" in offers)) addFields(effects, matched, offers);
  else if (offers && subject) addEntries(effects, matched, offers.entries, subject);
  if (invokes === "document") addDocumentRuns(effects, matched, subject);
  else if (invokes && "operation" in invokes) addNamedRuns(effects, matched, invokes.operation);
  else if (invokes) addInvocations(effects, matched, invokes, subject);
}

export function fileProceduresOf(
  evaluator: Evaluator,
  frameworks: readonly Framework[],
  file: string,
): ProcedureFact[] {
  const { inputs } = evaluator;
  return frameworks.flatMap((framework): ProcedureFact[] => {
    const { paths, cue, directives, pages, resolverMethods, exportsResolvers } = framework;
    if (!(directives || pages || resolverMethods || exportsResolvers) || paths?.test(file) === false) return [];
    if (![cue].flat().every((pattern) => pattern.test(inputs.text(file)))) return [];
    const source = { file, at: 0, isAssumed: false, protocol: protocolOf(framework) };
    return evaluator.thoroughly(() => [
      ...(directives ? serverFunctionsIn(evaluator, source, directives) : []),
      ...(pages ? pageFactsOf(evaluator, source, pages) : []),
      ...(resolverMethods ? resolverMethodsIn(inputs, source, resolverMethods) : []),
      ...(exportsResolvers ? exportedResolversIn(evaluator, source) : []),
    ]);
  });
}
