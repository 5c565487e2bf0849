import { type ApiConventions, valueAt } from "../conventions.js";

export const api: ApiConventions = {
  manifest: /^composer\.json$/,
  openIn({ content }) {
    const isLibrary = valueAt(content, "name") !== undefined && valueAt(content, "type") !== "project";
    // PHP's frameworks find classes by their folders, and methods by names that they put together.
    const hasPackages = Object.keys(valueAt(content, "require") ?? {}).some((name) => name.includes("/"));
    return ({ kind, signature }) =>
      kind === "method" && /\bprivate\b/.test(signature) ? false : isLibrary || (hasPackages && kind !== "function");
  },
};
