import { parsedSupport } from "../parsed/support.js";
import type { DIALECTS } from "./dialects.js";

const EXTENSIONS: Record<keyof typeof DIALECTS, Record<string, string>> = {
  jvm: { ".java": "java", ".kt": "kotlin", ".kts": "kotlin" },
  csharp: { ".cs": "csharp" },
  c: { ".c": "c", ".h": "c", ".cc": "cpp", ".cpp": "cpp", ".cxx": "cpp", ".hh": "cpp", ".hpp": "cpp", ".hxx": "cpp" },
  ruby: { ".rb": "ruby", ".rake": "ruby" },
  swift: { ".swift": "swift" },
};

/** The families that have no engine, and so are always degraded. */
export const unaidedSupports = Object.entries(EXTENSIONS).map(([id, extensions]) =>
  parsedSupport({
    id,
    extensions,
    load: async () => ({ dialect: (await import("./dialects.js")).DIALECTS[id as keyof typeof DIALECTS] }),
  }),
);
