import { type ApiConventions, type Package, valueAt } from "../conventions.js";

const isPublished = ({ content }: Package): boolean =>
  valueAt(content, "name") !== undefined && valueAt(content, "type") !== "project";

export const api: ApiConventions = {
  manifest: /^composer\.json$/,
  importPathsIn: (home) => (_, namespace) => (namespace && isPublished(home) ? [namespace.replaceAll("\\", "/")] : []),
  openIn(home) {
    const [{ content }, isLibrary] = [home, isPublished(home)];
    // PHP's frameworks find classes by their folders, and methods by names that they put together.
    const hasPackages = Object.keys(valueAt(content, "require") ?? {}).some((name) => name.includes("/"));
    return ({ kind, signature }) =>
      kind === "method" && /\bprivate\b/.test(signature) ? false : isLibrary || (hasPackages && kind !== "function");
  },
};
