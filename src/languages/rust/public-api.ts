import { joinPaths } from "../../model/paths.js";
import { type ApiConventions, valueAt } from "../conventions.js";

const PUBLIC = /^\s*pub\s(?!\()/m;

export const api: ApiConventions = {
  manifest: /^Cargo\.toml$/,
  openIn({ manifest, content, files }) {
    const isLibrary = !manifest || files.includes("src/lib.rs") || valueAt(content, "lib") !== undefined;
    return ({ source, file }) =>
      /\bextern\b/.test(source) ||
      (PUBLIC.test(source) && isLibrary && !/^(src\/(bin\/|main\.rs)|examples\/)/.test(file));
  },
  importPathsIn({ content }) {
    const root = joinPaths(String(valueAt(content, "lib", "path") ?? "src/lib.rs"));
    return (file) => (file === root ? [""] : []);
  },
  withoutPackageName: (path) => path.replace(/^[^/]*\/?/, ""),
  isVisible: ({ signature }, owner) => PUBLIC.test(signature) || owner?.kind === "enum" || owner?.kind === "trait",
};
