import { TEMPLATE_ENGINES } from "../frameworks/templates/index.js";

/** Whether a file may render templates, or give them names. */
export function concernsTemplates(family: string, text: string, isTest: boolean): boolean {
  return TEMPLATE_ENGINES.some(
    ({ family: own, cue, cueInTests = [] }) =>
      own === family && [cue, isTest ? cueInTests : []].flat().every((pattern) => pattern.test(text)),
  );
}
