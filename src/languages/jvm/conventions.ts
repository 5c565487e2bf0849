import { type Conventions, type Described, propertyOfGetter, SLASH_COMMENT } from "../conventions.js";
import { accessorsOf, reflection } from "./beans.js";
import { api } from "./public-api.js";

export const BUILD_FILES =
  /(^|\/)(pom\.xml|(build|settings)\.gradle(\.kts)?|gradle\.properties|[^/]+\.versions\.toml)$/;

/** JUnit's and TestNG's, and those of the libraries that run on JUnit. */
const TEST = /@(\w+\.)*(\w*Test|TestFactory|TestTemplate|Theory|Property|RunWith|Suite)\b|\bextends TestCase\b/;

const IN_TESTS = /(^|\/)(tests?|src\/(\w+Test|it))\//;
const NAMED_AS_TEST = /(^|\/)Test\w*\.java$|(Tests?|TestCase|IT|ITCase)\.java$/;

/** An abstract class runs as its subclasses, which need no test of their own. */
function isRunnable(path: string, textOf: () => string): boolean | undefined {
  if (!IN_TESTS.test(path) || !path.endsWith(".java")) return undefined;
  const text = textOf();
  const hasNested = /@(Nested|RunWith)\b/.test(text);
  if (/^(public )?(abstract class|@?interface) /m.test(text) && !/^(public |final )*class /m.test(text))
    return hasNested;
  const bases = text.match(/^(?:public |final )*class \w+[^{]*?\b((?:extends|implements)\b[^{]*)/m)?.[1];
  const inherits = bases !== undefined && (NAMED_AS_TEST.test(path) || /Test|IT\b|Contract|Spec\b/.test(bases));
  return TEST.test(text) || inherits || /\wTests?\.java$/.test(path);
}

/** An override of one need not say `operator` again. */
const OPERATOR =
  /^(invoke|get|set|iterator|next|hasNext|compareTo|contains|component\d+|[gs]etValue|(plus|minus|times|div|rem)(Assign)?|range(To|Until)|inc|dec|not|unary(Plus|Minus))$/;

/** Kotlin calls an operator without its name, takes a data class apart by position, and pairs `expect` with `actual`. */
function hasUnwrittenUses({ path, kind, name, signature }: Described): boolean {
  if (!/\.kts?$/i.test(path)) return false;
  const head = signature.replace(/\(.*/, "");
  if (/\b(operator|expect|actual)\b/.test(head) || (/\boverride\b/.test(head) && OPERATOR.test(name))) return true;
  return kind === "field" || kind === "constructor" || (kind === "function" && name === "main");
}

export const conventions: Conventions = {
  api,
  text: { comment: SLASH_COMMENT, header: /^package / },
  tests: {
    paths: /\wTests?\.(java|kt)$|(^|\/)src\/(\w+Test|testFixtures|it)\//,
    collected: /^test/,
    declaration: TEST,
    isRunnable,
  },
  project: {
    manifests: [],
    settings: /^(pom\.xml|(build|settings)\.gradle(\.kts)?|gradle\.properties|.+\.versions\.toml|lombok\.config)$/,
  },
  modules: { runsOnLoading: false, needsImports: false },
  calls: {
    implicitMethods: /^((pre|agent)?main|finalize|(read|write)Object|readObjectNoData|readResolve|writeReplace)$/,
    hooks: /^(toString|equals|hashCode|clone)$/,
    hasUnwrittenUses,
    inertBases: /^(Serializable|Cloneable|RandomAccess|Object)$/,
    hasImplicitSelf: true,
    reflection,
    accessorsOf,
    nameInTemplates: propertyOfGetter,
    describingDecorators:
      /^@(Override|Deprecated|Suppress(Warnings)?|SafeVarargs|FunctionalInterface|Nullable|NonNull|Nonnull|NotNull|Throws|SneakyThrows|VisibleForTesting|Slf4j|Log4j2|(No|All|Required)ArgsConstructor)\b/,
  },
};
