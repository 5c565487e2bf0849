import { SLASH_COMMENT } from "../conventions.js";
import { parsedSupport } from "../parsed/support.js";

export const csharpSupport = parsedSupport({
  id: "csharp",
  extensions: { ".cs": "csharp" },
  conventions: {
    text: { comment: SLASH_COMMENT },
    tests: { paths: /\wTests?\.cs$/, declaration: /\[(Fact|Theory|Test\w*)\b/ },
    project: { manifests: [], settings: /\.(csproj|sln)$/ },
    modules: { runsOnLoading: false, needsImports: false },
    calls: { describingDecorators: /^\[(Obsolete|Pure|MethodImpl|SuppressMessage|Debugger\w+)(\(.*\))?\]$/ },
  },
  flow: () => import("./flow/reader.js"),
  load: () => import("./dialect.js"),
});
