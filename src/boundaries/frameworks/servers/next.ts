import type { Framework } from "../framework.js";

export const next: Framework = {
  name: "Next.js",
  family: "typescript",
  role: "server",
  cue: /\bexport\b/,
  files: [
    [/^(?:.*?\/)?app(?<path>(?:\/(?!_)[^/]+)*)\/route\.[jt]sx?$/, /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/],
    [/(?:^|\/)pages(?<path>\/api\/.+)\.[jt]sx?$/, /^default$/],
  ],
  rules: [],
};
