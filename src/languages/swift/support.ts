import { SLASH_COMMENT } from "../conventions.js";
import { parsedSupport } from "../parsed/support.js";

export const swiftSupport = parsedSupport({
  id: "swift",
  extensions: { ".swift": "swift" },
  conventions: {
    text: { comment: SLASH_COMMENT },
    tests: { paths: /\wTests?\.swift$/, declaration: /\bfunc test|@Test\b/ },
    project: { manifests: [], settings: /^Package\.(swift|resolved)$/ },
    modules: { runsOnLoading: false, needsImports: false },
    calls: {
      hasUnwrittenUses: () => true,
      describingDecorators: /^@(available|discardableResult|inlinable|inline|usableFromInline|MainActor)\b/,
    },
  },
  flow: "none",
  load: () => import("./dialect.js"),
});
