import { type Conventions, type Reflection, SLASH_COMMENT } from "../conventions.js";
import { api } from "./public-api.js";

export const BUILD_FILES = /\.(csproj|props|targets|projitems)$|(^|\/)packages\.config$/i;

const anyOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`);
/** The attributes of xUnit, NUnit and MSTest that make a test, and those derived from them, such as `[SkippableFact]`. */
const TEST =
  /[[,.]\s*(\w*(Fact|Theory)|Test|TestCase(Source)?|\w*TestMethod|TestFixture|TestClass)(Attribute)?\s*[\](,]/;
/** What runs once for all tests of a namespace or a project. */
const SHARED_SET_UP = /\b(SetUpFixture|Assembly(Initialize|Cleanup)|ModuleInitializer)(Attribute)?\b/;

/** Code that gives objects to a serializer, a mapper or a database, or returns them from an endpoint. */
const GIVING_AWAY =
  /Serializ|Json|\bDataContract|\bDbSet<|\bEntity(Type\w*)?<|\bMap\w*[<(]|\b(Query|Adapt|ProjectTo|Configure|IOptions)\w*<|\.(Bind|Publish|Send)\w*\(|\[(Http|From)[A-Z]|ActionResult|Results\b|\bOk\(/;

const reflection: Reflection = {
  isProperty: ({ kind, signature }) =>
    kind === "enum_member" ||
    (kind === "field" && !/^(private|protected|internal) |\b(static|const|event) /.test(signature)),
  isKeptForLibraries: () => true,
  services: /\[ApiController\b/,
  givesAway: ({ kind }, text) => kind === "field" && GIVING_AWAY.test(text),
};

export const conventions: Conventions = {
  api,
  text: { comment: SLASH_COMMENT },
  tests: {
    paths: /\wTests?\.cs$|(^|\/)[\w.]+\.(\w*Tests?|Specs?|Facts)(\.[\w.]+)?\//,
    collected: /(Tests?|Tester|Specs?|Facts|Fixture|Should|Scenarios)$/,
    isRunnable: (path, text) => (/test|spec|fact/i.test(path) && TEST.test(text())) || undefined,
    fixtureOf: (_, decorators) => ({
      runsUnasked: false,
      runsForNeighbours: decorators.some((each) => SHARED_SET_UP.test(each)),
      name: undefined,
    }),
  },
  project: {
    manifests: [],
    settings:
      /\.(csproj|slnx?|shproj|projitems|runsettings)$|^Directory\.\w+\.(props|targets)$|^(global\.json|packages\.config|[Nn]u[Gg]et\.[Cc]onfig)$/,
  },
  modules: {
    runsOnLoading: false,
    needsImports: false,
    isPartial: ({ signature }) => /^[\w ]*\bpartial /.test(signature),
  },
  calls: {
    hasImplicitSelf: true,
    reflection,
    findsSubclasses: { lister: "Assembl" },
    isFrameworkHook: ({ kind, name }) => kind === "class" && /^(Program|Startup)$/.test(name),
    implicitMethods: anyOf(`Main GetEnumerator GetAsyncEnumerator MoveNext MoveNextAsync Dispose DisposeAsync GetAwaiter
      GetResult OnCompleted UnsafeOnCompleted Deconstruct PrintMembers GetPinnableReference Slice`),
    // Of the base library, of serializers, and of ASP.NET Core's start-up classes, middleware and binding.
    hooks:
      anyOf(String.raw`ToString Equals GetHashCode CompareTo Clone GetObjectData GetBaseException ShouldSerialize\w+
      Configure ConfigureServices ConfigureContainer Invoke InvokeAsync BindAsync TryParse CreateHostBuilder
      CreateWebHostBuilder (Page|Application|Session)_\w+`),
    inertBases: anyOf("IDisposable IAsyncDisposable IEquatable IComparable ICloneable IEnumerable object"),
    describingDecorators:
      /^\[(Obsolete|Pure|MethodImpl|SuppressMessage|Debugger\w+|ExcludeFromCodeCoverage|EditorBrowsable|MemberNotNull(When)?|DoesNotReturn|Flags)(\(.*\))?\]$/,
  },
};
