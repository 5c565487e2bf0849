// A test can start a program and import nothing of it: by its file, by a command or a script of a manifest, or through
// a launcher.
import { stringsIn, valueAt } from "../../languages/conventions.js";
import { conventionsOf, LANGUAGE_SUPPORTS, MANIFESTS, settingsFamilyOf } from "../../languages/registry.js";
import { memoized } from "../../model/collections.js";
import { childOf, folderOf, foldersUpFrom, nameOf, topicOf, withoutExtension } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import { contentOf } from "../../query/overview/entry-points.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { type Cause, guessed } from "../trails/trails.js";
import type { Readers } from "./mentions/readers.js";
import type { Walking } from "./walk.js";

const EXTENSIONS = LANGUAGE_SUPPORTS.flatMap(({ extensions }) =>
  Object.keys(extensions).map((each) => each.slice(1)),
).join("|");
const LAUNCHER = /(^|\/)(s?bin|exe|scripts?)\/[^/.]+(\.(ba)?sh)?$/;
/** In a launcher, the path of what a build makes. */
const BUILT = /\b(dist|build|out)\//;

interface Command {
  readonly name: string;
  /** What the manifest says that it runs. */
  readonly target: string;
  /** Its source files, and the function there that it calls. */
  readonly paths: readonly string[];
  readonly symbol: string | undefined;
}

interface Package {
  readonly commands: readonly Command[];
  readonly scripts: readonly (readonly [name: string, line: string])[];
}

export class Programs {
  private readonly packagesIn = memoized((folder: string) =>
    [...MANIFESTS.keys()].flatMap((name) => this.read(childOf(folder, name)) ?? []),
  );

  constructor(
    private readonly walking: Walking,
    private readonly readers: Readers,
  ) {}

  /** Whether a manifest makes a command of this file or function. */
  isCommand({ path, kind, name }: NodeRow): boolean {
    return this.packagesAbove(path).some(({ commands }) =>
      commands.some(({ paths, symbol }) => paths.includes(path) && (kind === "file" || symbol === name)),
    );
  }

  reachStarters(program: Pick<FileRow, "path" | "role" | "family">, cause: Cause): void {
    this.walking.walk.trails.once(`program ${program.path}`, cause, (onward) => this.findStarters(program, onward));
  }

  private findStarters(program: Pick<FileRow, "path" | "role" | "family">, cause: Cause): void {
    const { path, role, family } = program;
    const { sources, walk } = this.walking;
    const guess = guessed(cause, "program");
    const byFile = fileSpelling(path);
    const spellings = [byFile, ...(conventionsOf(program).tests.startedAs?.(path) ?? [])];
    const mayStart = (file: FileRow): boolean =>
      file.role === "test" || LAUNCHER.test(file.path) || (role === "test" && !!settingsFamilyOf(file.path));
    const all = [...spellings, ...this.commandSpellings(path, spellings)];
    for (const mention of all.flatMap(({ literal, pattern }) => sources.mentions(literal, pattern, mayStart))) {
      const { file, isImport } = mention;
      if (file.role === "test" && file.family) {
        if (!isImport && !this.readers.meansAnother(path, mention)) walk.reachMention(mention, guess);
      } else if (LAUNCHER.test(file.path)) this.reachStarters(file, guess);
      // A test runner's settings name the files that it loads first.
      else if (role === "test" && settingsFamilyOf(file.path))
        walk.selectFolder(folderOf(file.path), family ?? undefined, guess);
    }
  }

  /** The commands that run a file, the scripts that run it or one of those, and so on. */
  private commandSpellings(path: string, own: readonly Spelling[]): Spelling[] {
    const packages = this.packagesAbove(path);
    const found = packages
      .flatMap(({ commands }) => commands.filter(({ paths }) => paths.includes(path)))
      .flatMap(({ name, target }) => [commandSpelling(name), ...(target.includes("/") ? [fileSpelling(target)] : [])]);
    const scripts = new Set(packages.flatMap((each) => each.scripts));
    const known = [...own, ...found];
    for (const { pattern } of known) {
      for (const script of scripts) {
        if (!pattern.test(`"${script[1]}"`)) continue;
        scripts.delete(script);
        known.push(scriptSpelling(script[0]));
      }
    }
    return known.slice(own.length);
  }

  private packagesAbove(path: string): Package[] {
    return foldersUpFrom(folderOf(path)).flatMap(this.packagesIn);
  }

  private read(manifest: string): Package | undefined {
    const { context } = this.walking;
    const project = MANIFESTS.get(nameOf(manifest));
    if (!(project?.declaredEntries ?? project?.scripts) || !context.catalog.file(manifest)) return undefined;
    const content = contentOf(context, manifest);
    const folder = folderOf(manifest);
    const entries = (project.declaredEntries?.(manifest, content) ?? []).flatMap(({ command, ...entry }) =>
      command ? { ...command, ...entry } : [],
    );
    const files = entries.length > 0 ? context.catalog.filesUnder(folder && `${folder}/`) : [];
    const inside = ({ path }: FileRow): string => (folder === "" ? path : path.slice(folder.length + 1));
    const commands = entries.map(({ name, target, stems, symbol }) => {
      const named = files.filter((file) => stems.includes(withoutExtension(inside(file))));
      // A bundle bears any name, and is made from one of the files where programs usually start.
      const isBuilt = named.every(({ path }) => BUILT.test(this.walking.sources.text(path)));
      const usual = files.filter((file) => isBuilt && project.entryFiles?.some(([paths]) => paths.test(inside(file))));
      const sources = [...named, ...usual];
      return { name, target, symbol, paths: sources.map(({ path }) => path) };
    });
    return { commands, scripts: (project.scripts ?? []).flatMap((keys) => scriptsIn(valueAt(content, ...keys))) };
  }
}

/** A pattern, with a text that all its matches hold. */
interface Spelling {
  readonly literal: string;
  readonly pattern: RegExp;
}

const scriptsIn = (table: unknown): [name: string, line: string][] =>
  Object.entries(table ?? {}).flatMap(([name, value]) =>
    stringsIn(value).map(([, line]): [string, string] => [name, line]),
  );

/** A file's extension may be that of the built file. */
function fileSpelling(path: string): Spelling {
  const stem = withoutExtension(nameOf(path));
  const isScript = new RegExp(`\\.(${EXTENSIONS})$`).test(path);
  if (!isScript) return { literal: stem, pattern: new RegExp(`["'/]${escapeRegExp(nameOf(path))}["'\\s]`) };
  const literal = `${topicOf(path) === stem ? stem : childOf(nameOf(folderOf(path)), stem)}.`;
  return { literal, pattern: new RegExp(`(?<![\\w.-])${escapeRegExp(literal)}(${EXTENSIONS})\\b`) };
}

/** `spawn("shop")`, `exec("npx shop list")`, `".bin/shop"` and `manifest.bin.shop`. */
const commandSpelling = (name: string): Spelling => ({
  literal: name,
  pattern: new RegExp(
    `(["'\`]|bin[/.]|\\b(npx|bunx|exec|run|yarn|pnpm) +(-\\S+ +)*)${escapeRegExp(name)}(["'\`\\s,)]|$)`,
  ),
});

/** `exec("npm run seed")` and `spawn("yarn", ["seed"])`. */
const scriptSpelling = (name: string): Spelling => ({
  literal: name,
  pattern: new RegExp(
    `\\b(run|run-script|npm|yarn|pnpm|bun|composer|poe|pdm)["'\`,[ ]+(-\\S+ +)*["'\`]?${escapeRegExp(name)}["'\`\\s]`,
  ),
});
