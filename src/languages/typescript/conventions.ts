import { symbolId } from "../../model/graph.js";
import { folderOf, joinPaths, nameOf, withoutExtension } from "../../model/paths.js";
import { type Conventions, type DeclaredEntry, SLASH_COMMENT, stringsIn, valueAt } from "../conventions.js";
import { mockAt } from "./manual-mocks.js";
import { api } from "./public-api.js";

const DECLARATION_FILES = /\.d\.[cm]?ts$/;

/** The routers of Next.js, Nuxt, Astro, SvelteKit and Remix, serverless hosts, migrations, stories and tools' settings. */
const LOADED_BY_PATH = [
  /(^|\/)app\/(.*\/)?(page|layout|route|template|default|loading|error|global-error|not-found|sitemap|robots|manifest|\w+-image|icon)\.\w+$/,
  /^((apps|packages)\/[^/]+\/)?(src\/)?(middleware|proxy|instrumentation|hooks\.\w+|gatsby-\w+|worker|_worker)\.\w+$/,
  /(^|\/)\+[\w.@]+$|(^|\/)app\/(routes\/|root\.|entry\.)|(^|\/)pages\/(api\/|.*\.astro$)|(^|\/)server\/(api|routes|middleware|plugins)\//,
  /(^|\/)(\w*migrations|seeds|seeders|netlify\/\w*functions|__mocks__)\/|\.(stories|config|setup)\.\w+$|(^|\/)(gulpfile|\.?\w+rc)\.\w+$/i,
];

/** The files whose exports Next.js, SvelteKit, Astro and the like take for the handlers of HTTP methods. */
const ROUTE_FILE = /(^|\/)(route|\+server)\.\w+$|\+api\.\w+$|(^|\/)(pages|routes|api)\//;
const HTTP_METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL)$/;

export const conventions: Conventions = {
  api,
  text: { comment: SLASH_COMMENT, directive: /^\s*\/\/\/ *<|@(jsx|(vitest|jest)-environment)/ },
  tests: {
    paths: /(^|\/)(test_[^/]*|tests?)\.[cm]?[jt]s$/,
    // A script that asserts needs no framework.
    declaration: /^\s*(await |Deno\.)?(describe|suite|it|test)(\.\w+)*[(`]|\bassert[.(]/m,
    inline: { literal: "import.meta.vitest", pattern: /^if \(import\.meta\.vitest/m },
    mockAt,
  },
  project: {
    manifests: ["package.json"],
    settings:
      /^(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|deno\.(jsonc?|lock)|[jt]sconfig.*\.json|\.(npmrc|nvmrc|node-version|babelrc.*|swcrc|mocharc.*)|(vite|vitest|jest|babel|playwright|cypress|karma|ava)\.([\w-]+\.)*(conf|config|workspace)(\.[\w-]+)+)$/,
    toolFiles: /^(\.(prettier|eslint|npmignore)|biome\.json)/,
    entryFiles: [[/^(src\/)?(index|main|server|app|cli)\.[cm]?[jt]sx?$/, "main module"]],
    declaredEntries,
    scripts: [["scripts"]],
    hasNoMainMethods: true,
  },
  modules: {
    runsOnLoading: true,
    componentFiles: /\.(vue|svelte|astro)$/,
    needsImports: true,
    importersAreAllDependents: true,
    // A template that starts with a relative path is a glob, whose files are imports.
    computedLoad: {
      literals: ["import(", "require("],
      pattern: /(?<![\w.])(import|require)\((?!\s*(["'][^"']*["']\s*[,)]|`\.|$))/,
    },
    mergesInterfaces: true,
    keysOfType: "keyof",
    defaultExport: "default",
    loadedByFrameworks: ({ path }) => LOADED_BY_PATH.some((pattern) => pattern.test(path)),
    declarationFiles: DECLARATION_FILES,
    declarationFileOf,
    typingsOf,
  },
  calls: {
    implicitMethods: /^(\[Symbol\..*|toString|toJSON|valueOf|then|next)$/,
    describingDecorators: /^@override$/,
    isStructural: ({ kind }) => kind === "interface" || kind === "type",
    hasBorrowedName: ({ id, path, name }) =>
      HTTP_METHOD.test(name) && id === symbolId(path, name) && ROUTE_FILE.test(path),
    namesGivenBy: (decorators) =>
      [...decorators.join().matchAll(/\b(?:selector|name): *["'`]([^"'`]+)/g)].flatMap(
        ([, names = ""]) => names.match(/[\w-]+/g) ?? [],
      ),
    memberGetters: ["spyOn"],
    unnamedConstruction: [{ literal: "awilix", pattern: /"awilix":/ }],
    isProperty: ({ signature }) => /^(\w+ )*[gs]et [^(<]/.test(signature),
    inertBases: /^(\w*Error|Object)$/,
  },
};

function declaredEntries(manifest: string, content: unknown): DeclaredEntry[] {
  const { name, bin, exports, module, main, scripts } = (content ?? {}) as Record<string, unknown>;
  const title = typeof name === "string" ? name : nameOf(folderOf(manifest));
  const started = stringsIn(valueAt(scripts, "start")).flatMap(([, command]) =>
    command.split(/\s+/).filter((word) => /\.[cm]?[jt]s$/.test(word)),
  );
  const exported = valueAt(exports, ".") ?? (JSON.stringify(exports ?? "").startsWith('{"./') ? [] : exports);
  const entry = (reason: string, target: string): DeclaredEntry => {
    // A manifest names what the build makes, such as dist/esm/index.js for src/index.ts.
    const parts = withoutExtension(joinPaths(target)).split("/");
    const tails = [0, 1, 2].map((dropped) => parts.slice(dropped).join("/")).filter(Boolean);
    return { reason, stems: tails.flatMap((stem) => [stem, `src/${stem}`]) };
  };
  return [
    ...stringsIn(bin, title).map(([name, target]) => ({
      ...entry(`command ${name}`, target),
      command: { name, target },
    })),
    ...started.map((target) => entry("start script", target)),
    ...stringsIn([exported, module, main]).map(([, target]) => entry(`package ${title}`, target)),
  ];
}

function declarationFileOf(path: string): string {
  return path.replace(/\.([cm]?)jsx?$/, ".d.$1ts");
}

/** Those that a `package.json` names, with or without their extension, and those beside its entries. */
function typingsOf(manifest: string, content: unknown): string[] {
  const named = stringsIn(["types", "typings", "exports", "main"].map((key) => valueAt(content, key)));
  return [".", ...named.map(([, target]) => target)]
    .flatMap((target) => [declarationFileOf(target), `${target}.d.ts`, `${target}/index.d.ts`])
    .filter((target) => DECLARATION_FILES.test(target))
    .map((target) => joinPaths(folderOf(manifest), target));
}
