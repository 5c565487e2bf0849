import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { gradeAnswer } from "../answers/grading.js";
import { QUESTION_KINDS } from "../answers/questions.js";
import { mean } from "../support/figures.js";
import { withServer } from "./server.js";

/** Asks every question in each of a toolset's ways, and keeps for each kind the way with the best F1. */
export function measureAnswers(place, toolset, { outline, questions }) {
  return withServer(place, async (ask) => {
    const answer = async (way, question) => {
      const { text, entries } = await ask(way, question.asked);
      // Where the copy happens to lie is no fault of a tool that gives absolute paths.
      const reply = text.replaceAll(`${place.root}/`, "");
      const tokens = countTokens(reply, { disallowedSpecial: new Set() });
      return { asked: question.asked, reply, tokens, ...gradeAnswer(outline, question, entries) };
    };
    const kinds = {};
    const kept = [];
    for (const kind of QUESTION_KINDS) {
      const ofKind = questions.filter(({ asked }) => asked.kind === kind);
      if (ofKind.length === 0) continue;
      const tried = [];
      for (const way of toolset[kind]) {
        const answers = [];
        for (const question of ofKind) answers.push(await answer(way, question));
        tried.push({ tool: way.label, answers, ...summarise(answers) });
      }
      const [{ answers, ...best }] = tried.sort(
        (first, second) => second.f1 - first.f1 || first.tokens - second.tokens,
      );
      kinds[kind] = best;
      kept.push(...answers);
    }
    if (kept.length === 0) throw new Error("the oracle gave no question");
    return { ...summarise(kept), kinds, imperfect: kept.filter(({ f1 }) => f1 < 1) };
  });
}

function summarise(answers) {
  const meanOf = (field) => {
    const values = answers.map((answer) => answer[field]).filter((value) => value !== undefined);
    return values.length > 0 ? mean(values) : undefined;
  };
  const [f1, f1OutsideTests, tokens] = ["f1", "f1OutsideTests", "tokens"].map(meanOf);
  return { questions: answers.length, f1, f1OutsideTests, tokens };
}
