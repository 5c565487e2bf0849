import { SLASH_COMMENT } from "../conventions.js";
import { parsedSupport } from "../parsed/support.js";

export const cSupport = parsedSupport({
  id: "c",
  extensions: {
    ".c": "c",
    ".h": "c",
    ".cc": "cpp",
    ".cpp": "cpp",
    ".cxx": "cpp",
    ".hh": "cpp",
    ".hpp": "cpp",
    ".hxx": "cpp",
  },
  conventions: {
    text: { comment: SLASH_COMMENT },
    tests: { declaration: /^TEST(_\w+)?\(/m },
    project: { manifests: [], settings: /^(CMakeLists\.txt|meson\.build)$/ },
    modules: { runsOnLoading: false, needsImports: false },
    calls: { describingDecorators: /^\[\[(nodiscard|deprecated|maybe_unused|noreturn)\b/ },
  },
  flow: "none",
  load: () => import("./dialect.js"),
});
