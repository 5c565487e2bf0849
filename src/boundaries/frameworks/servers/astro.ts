import { type Framework, UPPER_VERB } from "../framework.js";

export const astro: Framework = {
  name: "Astro",
  family: "typescript",
  role: "server",
  cue: /\b(GET|POST|PUT|PATCH|DELETE|ALL)\b/,
  files: [[/(?:^|\/)src\/pages(?<path>\/.+)\.[jt]s$/, new RegExp(`^(${UPPER_VERB}|ALL)$`)]],
  rules: [],
};
