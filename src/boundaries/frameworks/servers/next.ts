import type { Framework } from "../framework.js";

export const next: Framework = {
  name: "Next.js",
  family: "typescript",
  role: "server",
  cue: /\bexport\b/,
  files: [
    [/^(?:.*?\/)?app((?:\/(?!_)[^/]+)*)\/route\.[jt]sx?$/, /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/],
    [/(?:^|\/)pages(\/api\/.+)\.[jt]sx?$/, /^default$/],
  ],
  rules: [],
};
