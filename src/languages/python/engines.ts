import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { EngineSetup } from "../../lsp/engine.js";
import { withPlainCharacters } from "../../model/paths.js";
import type { Environment } from "./environments.js";

const require = createRequire(import.meta.url);
const HEADS = /(?:^|\n)([ \t]*)(@|class[^\S\n]|(?:async[^\S\n]+)?def[^\S\n])/g;
const PYTHON_VERSION = "3.14";
/** With nothing on its PATH an engine finds no interpreter to run, and no packages that differ between machines. */
const ENV = { PATH: "", SYSTEMROOT: process.env.SYSTEMROOT };

const TYPESHED = join(require.resolve("pyright/package.json"), "../dist/typeshed-fallback");
const modulesIn = (folder: string): string[] =>
  readdirSync(join(TYPESHED, folder)).map((name) => name.replace(/\.pyi$/, ""));
let stubbedPackages: ReadonlySet<string> | undefined;

export const STANDARD_LIBRARY: ReadonlySet<string> = new Set(modulesIn("stdlib"));
export const PYRIGHT = {
  program: fileURLToPath(new URL("./pyright.js", import.meta.url)),
  version: (require("pyright/package.json") as { version: string }).version,
};

export interface EngineReach {
  /** Whether it infers what a function without annotations takes and returns. */
  readonly infers: boolean;
  /** Whether it may find a package that is not the project's. */
  finds(top: string): boolean;
}

export function reachOf(engine: string, environment: Environment | undefined): EngineReach {
  const isPyright = engine === "pyright";
  // pyright brings stubs for some packages that are not installed.
  if (isPyright) stubbedPackages ??= new Set(modulesIn("stubs").flatMap((name) => modulesIn(`stubs/${name}`)));
  const stubbed = isPyright ? stubbedPackages : undefined;
  return {
    infers: isPyright,
    finds: (top) => environment?.installs.length !== 0 || STANDARD_LIBRARY.has(top) || stubbed?.has(top) === true,
  };
}

/**
 * To an engine, a class under a decorator that returns `Any` or a mere `type` has no members. So `@register("a")` becomes
 * the statement `+register("a")`, in which every name keeps its place and its meaning.
 */
export function withoutClassDecorators(text: string): string {
  const signs: number[] = [];
  // From the bottom up: the indentation of the class whose decorators may come next.
  let margin: string | undefined;
  for (const { 0: head, 1: indent, 2: word, index } of [...text.matchAll(HEADS)].reverse()) {
    if (word !== "@") margin = word?.startsWith("class") ? indent : undefined;
    else if (indent === margin) signs.push(index + head.length - 1);
  }
  const ends = [...signs.reverse(), text.length];
  return ends.map((end, at) => text.slice((ends[at - 1] ?? -1) + 1, end)).join("+");
}

export function setUpEngine(engine: string, program: string, environment: Environment | undefined): EngineSetup {
  const { roots = [], installs = [] } = environment ?? {};
  const relative = roots.map((folder) => withPlainCharacters(folder) || ".");
  return {
    languageId: "python",
    launch(mirror) {
      const { folder } = mirror;
      if (engine === "pyright") {
        const config = {
          extraPaths: [...relative, ...installs],
          pythonVersion: PYTHON_VERSION,
          pythonPlatform: "Linux",
          include: [],
        };
        mirror.write("pyrightconfig.json", JSON.stringify(config));
        return { command: process.execPath, args: [program, "--stdio"], env: ENV, folder };
      }
      // Its search goes through the extra paths before the roots, so the project's own must lead there too.
      const settings = {
        "extra-paths": [...relative, ...installs],
        root: relative,
        "python-version": PYTHON_VERSION,
        "python-platform": "linux",
      };
      const lines = Object.entries(settings).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
      mirror.write("ty.toml", ["[environment]", ...lines].join("\n"));
      return { command: program, args: ["server"], env: ENV, folder, settings: { ty: { diagnosticMode: "off" } } };
    },
  };
}
