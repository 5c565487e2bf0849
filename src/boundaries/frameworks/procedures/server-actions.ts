import type { Framework } from "../framework.js";

export const serverActions: Framework = {
  name: "Server actions",
  family: "typescript",
  role: "action",
  cue: /["']use server["']/,
  directives: { server: "use server", client: "use client" },
  rules: [],
};
