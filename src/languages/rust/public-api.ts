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
};
