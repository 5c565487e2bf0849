import { propertyOfGetter, SLASH_COMMENT } from "../conventions.js";
import { parsedSupport } from "../parsed/support.js";

export const jvmSupport = parsedSupport({
  id: "jvm",
  extensions: { ".java": "java", ".kt": "kotlin", ".kts": "kotlin" },
  conventions: {
    text: { comment: SLASH_COMMENT, header: /^package / },
    tests: { paths: /\wTests?\.(java|kt)$/, declaration: /@(Parameterized)?Test\b/ },
    project: { manifests: [], settings: /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/ },
    modules: { runsOnLoading: false, needsImports: false },
    calls: {
      nameInTemplates: propertyOfGetter,
      describingDecorators: /^@(Override|Deprecated|Suppress(Warnings)?|SafeVarargs|Nullable|NonNull|NotNull|Throws)\b/,
    },
  },
  flow: () => import("./flow/reader.js"),
  load: () => import("./dialect.js"),
});
