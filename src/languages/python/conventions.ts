import { nameOf, topicOf } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import {
  type Conventions,
  type DeclaredEntry,
  HASH_COMMENT,
  stringsIn,
  type Version,
  valueAt,
} from "../conventions.js";
import { api } from "./public-api.js";

/** Each makes its folder that of a distribution or a program. */
export const PROJECT_CONFIGS = /(^|\/)(pyproject\.toml|setup\.cfg|(\.?pytest|tox)\.ini|requirements\.txt|Pipfile)$/;
export const REQUIREMENT_FILES = /(^|\/)([\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/;
export const LOCK_FILES = /(^|\/)(uv|poetry|pdm)\.lock$/;
export const VIRTUAL_ENVIRONMENTS = [".venv", "venv"];

const CONFTEST = /(^|\/)conftest\.py$/;
const IMPLICIT = /^__\w+__$/;
/** By their files' paths, the names that Django, Alembic, servers and other tools look up. */
const LOADED_BY_PATH: readonly (readonly [paths: RegExp, names: RegExp])[] = [
  [/\/management\/commands\/[^/]+$/, /^Command$/],
  [
    /(^|\/)(migrations|alembic|versions)\//,
    /^(Migration|upgrade|downgrade|(down_)?revision|branch_labels|depends_on)$/,
  ],
  [/(^|\/)apps\.py$/, /Config$/],
  [/(^|\/)urls(\.py$|\/)/, /^(urlpatterns|app_name|handler\d+)$/],
  [/(^|\/)(\w*settings|config)(\.py$|\/)/, /^[A-Z][A-Z\d_]+$/],
  [/(^|\/)([aw]sgi|conf|gunicorn[\w.]*|noxfile|fabfile|locustfile)\.py$/, /^/],
  [/\/templatetags\//, /^register$/],
];
/** The decorators of the standard library and of Django that keep a function to themselves. */
const MERE_WRAPPERS = [
  "(static|class|abstract)method|(cached_)?property|setter|deleter|overload|override|final|dataclass|total_ordering|unique",
  "runtime_checkable|(async)?contextmanager|(lru_)?cache|wraps",
  "(login|permission|staff_member)_required|csrf_(exempt|protect)|require_(GET|POST|safe|http_methods)|never_cache",
  "cache_(control|page)|atomic|method_decorator|stringfilter",
];
/** The settings that Django reads for any request or test, also where the project reads them too. */
const READ_BY_DJANGO =
  /^(MIDDLEWARE|AUTH(ENTICATION_BACKENDS|_USER_MODEL)|TEMPLATES|REST_FRAMEWORK|DATABASE(S|_ROUTERS)|CACHES|STORAGES|LOGGING|PASSWORD_HASHERS|EMAIL_BACKEND|SESSION_ENGINE|TEST_RUNNER|TIME_ZONE|USE_TZ|LANGUAGE_CODE|LOG(IN|OUT)_\w*URL|(STATIC|MEDIA)_(URL|ROOT)|(SESSION|CSRF)_COOKIE_\w+|SECRET_KEY|ALLOWED_HOSTS)$/;
const isPackage = (path: string): boolean => nameOf(path) === "__init__.py";

export const conventions: Conventions = {
  api,
  text: {
    comment: HASH_COMMENT,
    docstring: /^[ru]?("""|''')[\s\S]*?\1/i,
    blockOpener: /^\s*if (\w+\.)?TYPE_CHECKING:$/,
  },
  tests: {
    paths: /(^|\/)(test_[^/]*|tests?)\.py$/,
    declaration: /^\s*(async )?def test|^class \w+\(.*TestCase/m,
    // A `test.py` often holds only the base class of a project's tests.
    isRunnable: (path, text) =>
      CONFTEST.test(path) || (nameOf(path) === "test.py" && /^class /m.test(text()) && !/\bdef test/.test(text()))
        ? false
        : undefined,
    collected: /^(test|Test|(setUp|tearDown|setup|teardown)\w*$|pytest_|load_tests$)/,
    sharedSetUp: CONFTEST,
    startedAs: (path) => [
      { literal: topicOf(path), pattern: new RegExp(`-m["', ]+([\\w.]+\\.)?${escapeRegExp(topicOf(path))}["' ]`) },
    ],
    appliesToAll: ({ path, name }) => READ_BY_DJANGO.test(name) && /settings/.test(path),
    // Pytest hands a fixture to whatever has a parameter of its name, and runs hooks and automatic fixtures unasked.
    fixtureOf({ name, kind }, written) {
      const decorators = written.join("\n");
      const isFixture = kind !== "class" && /fixture\b/.test(decorators);
      return {
        runsUnasked: /^pytest(_|mark$)|^collect_ignore/.test(name) || /\bautouse *= *True/.test(decorators),
        name: isFixture ? (decorators.match(/\bname *= *["'](\w+)/)?.[1] ?? name) : undefined,
      };
    },
  },
  project: {
    manifests: ["pyproject.toml", "setup.py"],
    settings:
      /^(pyproject\.toml|setup\.(py|cfg)|(tox|pytest)\.ini|(requirements|constraints).*\.(txt|in)|(uv|poetry|pdm|Pipfile)\.lock|Pipfile|\.python-version)$/,
    entryFiles: [
      [/(^|\/)__main__\.py$/, "python -m"],
      [/^(src\/)?\w+\/__init__\.py$/, "package root"],
      [/^(\w+\/){0,2}(manage|wsgi|asgi|main)\.py$|^(app|server|run)\.py$/, "application"],
    ],
    declaredEntries,
    scripts: [
      ["tool", "pdm", "scripts"],
      ["tool", "poe", "tasks"],
    ],
  },
  modules: {
    runsOnLoading: true,
    needsImports: true,
    isOnlyForProgram: (lines, line) =>
      lines.findLast((text, at) => at < line && /^\S/.test(text))?.startsWith("if __name__ ==") ?? false,
    // A package is loaded before any module in it.
    loadedWith: (path) => (isPackage(path) ? () => true : undefined),
    // `cart.total` or `from cart import total`. A package is there to pass names on.
    takesImportedName: (text, path, name) =>
      isPackage(path) ||
      new RegExp(`\\b${escapeRegExp(topicOf(path))}(\\.| +import +(\\([^)]*|.*)\\b)${escapeRegExp(name)}\\b`).test(
        text,
      ),
    unlistedNames,
    importsDirectly: (line, path) =>
      new RegExp(`^\\s*from +[\\w.]*\\b${escapeRegExp(topicOf(path))} +import\\b`).test(line),
    computedLoad: {
      literals: ["importlib", "__import__", "import_module", "import_string", "runpy"],
      pattern:
        /\b(import_module|__import__|import_string|run_module|run_path|spec_from_file_location)\((?!["'][\w.]+["'](\)|, *package))/,
    },
    isExported: ({ name }) => !name.startsWith("_"),
    loadedByFrameworks: ({ path, name }) =>
      LOADED_BY_PATH.some(([paths, names]) => paths.test(path) && names.test(name)),
    declarationFiles: /\.pyi$/,
  },
  calls: {
    implicitFunctions: IMPLICIT,
    implicitMethods: IMPLICIT,
    isStructural: ({ kind, signature }) => kind === "type" || /^class .*\bProtocol\b[^(]*\)$/.test(signature),
    derivedClass: /^class \w+(\[.*\])?\((?!object\)|\))/,
    // The first is that of `patch.object`.
    memberGetters: ["object", "getattr", "setattr"],
    constructsSubclasses: true,
    unnamedConstruction: [
      { literal: "__subclasses__", pattern: /\.__subclasses__\(/ },
      { literal: "globals()", pattern: /\bglobals\(\)(\[.*\](?! *=)|\.(get|items|values)\()/ },
      { literal: "getmembers", pattern: /\bgetmembers\(/ },
      { literal: "pickle", pattern: /\bpickle\.load\(/ },
    ],
    findsSubclasses: {
      hook: "__init_subclass__",
      signature: /\bmetaclass=(?!(abc\.)?ABCMeta)/,
      lister: "__subclasses__",
    },
    setsFieldsOnce: true,
    // Those of Django and its REST framework.
    requestHooks: [
      [/^(perform_)?create$/, ["POST"]],
      [/^(perform_)?update$/, ["PUT", "PATCH"]],
      [/^perform_destroy$/, ["DELETE"]],
      [/^(validate|clean)(_\w+)?$|^(to_internal_value|save|form_(in)?valid)$/, ["POST", "PUT", "PATCH"]],
      [
        /^get_(queryset|object|permissions|context_data|success_url|(serializer|form)(_\w+)?)$|^(filter|paginate)_queryset$/,
        ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
      ],
    ],
    isProperty: (_, decorators) => decorators.some((decorator) => /property\b/.test(decorator)),
    describingDecorators: new RegExp(`^@(\\w+\\.)*(${MERE_WRAPPERS.join("|")})(\\(.*\\))?$`),
    registersOnLoading: true,
    inertBases:
      /^(object|ABC|Generic|Protocol|NamedTuple|TypedDict|\w*(Error|Exception|Warning)|(Int|Str)?(Enum|Flag)|str|int)$/,
  },
};

function unlistedNames(before: Version, after: Version): string[] {
  const [oldList, newList] = [namesInAll(before), namesInAll(after)];
  if (!oldList && !newList) return [];
  const kept = new Set(newList ?? publicNames(after));
  return [...new Set(oldList ?? publicNames(before))].filter((name) => !kept.has(name));
}

function namesInAll({ symbols, lines }: Version): string[] | undefined {
  const list = symbols.find(({ qualifiedName }) => qualifiedName === "__all__");
  if (!list) return undefined;
  const entries = lines.slice(list.line - 1, list.endLine).join("\n");
  return entries.replace(/#.*/g, "").match(/(?<=["'])\w+(?=["'])/g) ?? [];
}

const publicNames = ({ symbols }: Version): string[] =>
  symbols.flatMap(({ name, owner }) => (owner === undefined && !name.startsWith("_") ? name : []));

function declaredEntries(_: string, content: unknown): DeclaredEntry[] {
  const scripts = [valueAt(content, "project", "scripts"), valueAt(content, "tool", "poetry", "scripts")];
  return stringsIn(scripts).map(([command, target]) => {
    const [module = "", symbol] = target.split(":");
    const stem = module.replaceAll(".", "/");
    return {
      reason: `command ${command}`,
      stems: [stem, `src/${stem}`, `${stem}/__init__`, `src/${stem}/__init__`],
      symbol,
      command: { name: command, target },
    };
  });
}
