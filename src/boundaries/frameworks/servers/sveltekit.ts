import { type Framework, UPPER_VERB } from "../framework.js";

export const sveltekit: Framework = {
  name: "SvelteKit",
  family: "typescript",
  role: "server",
  cue: /\bexport\b/,
  files: [[/(?:^|\/)src\/routes(?<path>(?:\/[^/]+)*)\/\+server\.[jt]s$/, new RegExp(`^(${UPPER_VERB}|fallback)$`)]],
  rules: [],
};
