import { HASH_COMMENT } from "../conventions.js";
import { parsedSupport } from "../parsed/support.js";

export const rubySupport = parsedSupport({
  id: "ruby",
  extensions: { ".rb": "ruby", ".rake": "ruby" },
  conventions: {
    text: { comment: HASH_COMMENT },
    tests: { paths: /(^|\/)(test_[^/]*|tests?)\.rb$/ },
    project: { manifests: [], settings: /^(Gemfile(\.lock)?|\.rspec|.*\.gemspec)$/ },
    modules: { runsOnLoading: true, needsImports: false },
    calls: { hasUnwrittenUses: () => true },
  },
  flow: "none",
  load: () => import("./dialect.js"),
});
