import { type Framework, VERB } from "../framework.js";

const ENDING = `(?:\\.${VERB})?\\.[jt]s$`;

export const nuxt: Framework = {
  name: "Nuxt",
  family: "typescript",
  role: "server",
  cue: /\b(define\w*Handler|eventHandler)\b|\bexport default \w+(<.*>)?\((async )?\(?event\b/,
  files: [
    [new RegExp(`(?:^|/)server(?<path>/api/.+?)${ENDING}`), /^default$/],
    [new RegExp(`(?:^|/)server/routes(?<path>/.+?)${ENDING}`), /^default$/],
  ],
  rules: [],
};
