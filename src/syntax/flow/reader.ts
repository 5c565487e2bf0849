import type { NodeReaders } from "./builder.js";

/** What a library function gives, where the evaluator can work that out. */
export type LibraryFunction =
  | "firstArgument" // String(x), and URL(x, base)
  | "secondArgument" // flag.String("name", x, "usage")
  | "defaultArgument" // Field(x) or Field(default=x)
  | "environmentVariable" // getenv("NAME", fallback)
  | "resolvedUrl" // urljoin(base, path)
  | "urlText" // URI.create(x), and new Uri(base, path)
  | "firstAsText" // UriComponentsBuilder.fromPath(x), which stands for its text from then on
  | "format" // string.Format("{0}/x", a)
  | "joinedPath" // path.join(a, b)
  | "printf" // sprintf("%s/x", a)
  | "tableValues" // Object.values(table)
  | "tableEntries" // Object.entries(table)
  | "namedArguments" // dict(a=x)
  | "mergedTables" // array_merge(a, b)
  | "calledArgument" // useMemo(() => x)
  | "urlEntry" // stringifyUrl({ url, query })
  | "lowerFirst" // lowerFirst("ApiKey")
  | "plural" // pluralize("order")
  | "memberOfObject" // getattr(client, method)
  | "routeByName" // reverse("shop:cart")
  | "signalCell" // signal(x)
  | "valueCell" // ref(x)
  | "statePair" // useState(x)
  | "firstOfPair" // useAtom(atom)
  | "refCell" // useRef(x)
  | "sharedCell" // createContext(x)
  | "instanceOfType"; // inject(Type)

/** The same for a method, which is known by its name alone. */
export type LibraryMethod =
  | "receiver" // x.trim()
  | "sameText" // url.build(), on a text alone
  | "longerText" // url.append(a), on a text alone
  | "longerPath" // url.pathSegment(a, b), on a text alone
  | "replacement" // x.replace("a", "b")
  | "split" // x.split("?")
  | "slice" // x.slice(1)
  | "lowerCase" // x.toLowerCase()
  | "upperCase" // x.toUpperCase()
  | "callback" // promise.then((x) => y)
  | "renamedReceiver" // View.as_view("name")
  | "boundFunction" // f.bind(this)
  | "receiverOrFallback" // x.unwrap_or(y)
  | "resolvedUrl" // base.ResolveReference(path)
  | "joinedPath" // base.JoinPath(a, b)
  | "format" // "{}/x".format(a)
  | "printf" // "%s/x" % a
  | "concatenation" // a.concat(b)
  | "joinedList"; // list.join("/") or "/".join(list)

/** How a language's files are read into flows, and what the evaluator must know to follow their values. */
export interface FlowReader {
  /** The names of its tree-sitter grammars. The first is used, unless `scriptIn` names another. */
  readonly grammars: readonly string[];
  readonly nodes: NodeReaders;
  /** The code in a file that also holds something else. */
  scriptIn?(path: string, text: string): { readonly code: string; readonly grammar: string };
  /** An imported module as rules spell it: `axum::routing` is `axum.routing`. */
  rulePathOf?(module: string): string;
  /** The dotted name by which code can load a file: `shop/urls.py` is `shop.urls`. */
  moduleNameOf?(path: string): string;
  /** An import is looked up in the `exports` of its target's flow. */
  readonly hasExports?: true;
  /** A qualified import names a symbol and no file, so it can be the project's although it leads to no file. */
  isQualifiedName?(module: string): boolean;
  /** Reading a member may run a method. */
  readonly hasGetters?: true;
  /** A static method of the project may be called as if it were a member of its first argument. */
  readonly hasExtensions?: true;
  /** The method through which an object serves as a handler. */
  readonly handlerMethod?: string;
  /** The path of the table that holds the environment variables, such as `process.env`. */
  readonly environment?: RegExp;
  /** The paths of the global object and of its members, such as `window.api`. */
  readonly globalObject?: RegExp;
  /** Patterns for the functions' whole paths. */
  /** The members of a text, a URL or a cell that are as good as the whole, such as `href`. */
  readonly sameMembers?: RegExp;
  /** The members of a request's context in which middleware leaves values, such as `locals`. */
  readonly requestState?: RegExp;
  /** The members of a dependency whose own members every component gets, such as `prototype` of `Vue`. */
  readonly componentMembers?: RegExp;
  readonly functions: Readonly<Partial<Record<LibraryFunction, RegExp>>>;
  readonly methods: Readonly<Partial<Record<LibraryMethod, RegExp>>>;
}
