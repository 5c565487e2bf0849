import { folderOf } from "../../model/paths.js";
import type { ApiConventions } from "../conventions.js";

export const api: ApiConventions = {
  manifest: /^go\.mod$/,
  importPathsIn: (_, module) => (file, name) =>
    name === "main" || /(^|\/)internal\//.test(file) ? [] : [[module, folderOf(file)].filter(Boolean).join("/")],
  isVisible: ({ name }) => /^\p{Lu}/u.test(name),
  openIn:
    () =>
    ({ name, source, fileLines, file }) => {
      // The linker, cgo or assembly may be its user.
      if (/^\s*\/\/(go:|export )/m.test(source) || fileLines.some((line) => line.startsWith("//go:linkname")))
        return true;
      const isImportable = !/(^|\/)internal\//.test(file) && !fileLines.some((line) => /^package main\b/.test(line));
      return /^\p{Lu}/u.test(name) && (isImportable || fileLines.includes('import "C"'));
    },
};
