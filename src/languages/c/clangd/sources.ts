// The sources as clangd reads them. Each `#include` is rewritten to name its file outright, on the same line.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MirroredSources } from "../../../lsp/engine.js";
import { Mirror } from "../../../lsp/mirror.js";
import { append, getOrCreate } from "../../../model/collections.js";
import { folderOf, joinPaths, nameOf } from "../../../model/paths.js";
import { hashOf } from "../../../workspace/text.js";
import type { FileChange } from "../../parsed/running-engine.js";
import { isAbsolute } from "../build/folders.js";
import type { BuildSettings } from "../build/settings.js";
import { type Include, IncludePaths, tailOf } from "../include-paths.js";
import { standInFor } from "./stand-ins.js";

const INCLUDE = /^[ \t]*#[ \t]*(?:include|import)[ \t]*(["<])([^">\n]+)[">]/gm;
const ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
/** With this, clangd would take the file's symbols for the standard library's. */
const SYSTEM_HEADER = /^[ \t]*#[ \t]*pragma[ \t]+(?:GCC|clang)[ \t]+system_header\b/gm;
const EXPORT_MARK = /(?<=^[ \t]*|\b(?:class|struct|extern) )[A-Z][A-Z\d_]*_(?:EXPORT|API)\b(?= +\w)/gm;
const DEFINED_MARK = /(?<=#[ \t]*define[ \t]+)\w+_(?:EXPORT|API)\b/g;

export interface Source {
  readonly path: string;
  /** The project's files that it may include, in any branch of an `#if`, with the offsets of their directives. */
  readonly includes: readonly { readonly path: string; readonly offset: number }[];
  readonly specifiers: readonly string[];
  /** Macros such as `MILL_EXPORT`, which a build usually defines in a header that it makes. */
  readonly usedMarks: readonly string[];
  readonly definedMarks: readonly string[];
  readonly overloadsArrow: boolean;
  /** How many lines its copy has before the first of its own. */
  readonly addedLines: number;
  readonly hash: string;
}

/** A file whose text stands in a document must not be included again. A guard sees to that, but no `#pragma once`. */
export const guardOf = (path: string): string => `TRUEGRAPH_${hashOf(path).replace(/\W/g, "")}`;

export class Sources {
  readonly mirror: Mirror;
  private readonly files = new Map<string, Source>();
  private readonly stale: Set<string>;
  private readonly wrappers = new Map<string, string>();
  private paths: IncludePaths | undefined;
  private includers: Map<string, string[]> | undefined;

  constructor(
    readonly texts: MirroredSources,
    private readonly root: string,
    private readonly folder: string,
    private readonly settings: BuildSettings,
  ) {
    this.stale = new Set(texts.paths());
    this.mirror = new Mirror(join(folder, "src"), this.stale);
    mkdirSync(join(folder, "foreign"), { recursive: true });
  }

  follow(path: string, change: FileChange): void {
    this.includers = undefined;
    this.stale.add(path);
    if (change === "edited") return;
    this.paths = undefined;
    for (const other of this.files.values())
      if (other.specifiers.some((each) => nameOf(tailOf(each)) === nameOf(path))) this.stale.add(other.path);
    if (change === "created") return;
    this.stale.delete(path);
    this.files.delete(path);
    this.mirror.remove(path);
  }

  /** Must come before any question. */
  catchUp(): void {
    for (const path of this.stale) this.copy(path);
    this.stale.clear();
  }

  get(path: string): Source | undefined {
    return this.files.get(path);
  }

  includersOf(path: string): readonly string[] {
    if (!this.includers) {
      this.includers = new Map();
      for (const from of [...this.files.keys()].sort())
        for (const include of this.get(from)?.includes ?? []) append(this.includers, include.path, from);
    }
    return this.includers.get(path) ?? [];
  }

  /** These files, and all that they may include. */
  closureOf(paths: readonly string[]): Source[] {
    const seen = new Set(paths);
    for (const path of seen) for (const include of this.get(path)?.includes ?? []) seen.add(include.path);
    return [...seen].flatMap((path) => this.get(path) ?? []);
  }

  /** A file's text up to an offset, rewritten. */
  textOf(path: string, end?: number): string {
    return this.texts
      .read(path)
      .slice(0, end)
      .replace(SYSTEM_HEADER, "")
      .replace(INCLUDE, (_, opening: string, specifier: string) => {
        const file = this.fileFor(path, { specifier, isAngled: opening === "<" });
        return file === undefined ? "" : `#include "${file}"`;
      });
  }

  /** A directive for a preamble. Its text changes whenever a file of the project that it includes does. */
  lastingInclude(from: string, specifier: string): string {
    const include = { specifier, isAngled: true };
    const hashes = this.closureOf(this.filesOf(from, include)).map(({ hash }) => hash);
    return `#include "${this.fileFor(from, include)}" // ${hashOf(hashes.join())}\n`;
  }

  private copy(path: string): void {
    const text = this.texts.read(path);
    const directives = [...text.matchAll(INCLUDE)].map(({ 1: opening, 2: specifier = "", index }) => ({
      specifier,
      isAngled: opening === "<",
      offset: index,
    }));
    const isOnce = ONCE.test(text);
    const copy = isOnce ? `#ifndef ${guardOf(path)}\n${this.textOf(path)}\n\n#endif\n` : this.textOf(path);
    const marks = (pattern: RegExp): string[] =>
      /_(EXPORT|API)\b/.test(text) ? [...new Set(text.match(pattern))] : [];
    const hash = hashOf(copy);
    if (this.get(path)?.hash !== hash) this.mirror.write(path, copy);
    this.files.set(path, {
      path,
      includes: directives.flatMap((each) => this.filesOf(path, each).map((to) => ({ path: to, offset: each.offset }))),
      specifiers: directives.map(({ specifier }) => specifier),
      usedMarks: marks(EXPORT_MARK),
      definedMarks: marks(DEFINED_MARK),
      overloadsArrow: /\boperator\s*->/.test(text),
      addedLines: Number(isOnce),
      hash,
    });
  }

  private filesOf(from: string, include: Include): string[] {
    this.paths ??= new IncludePaths(this.texts.paths(), this.settings);
    return this.paths.filesOf(from, include);
  }

  /** Nothing for a path that leaves the project. */
  private fileFor(from: string, include: Include): string | undefined {
    const { specifier, isAngled } = include;
    const [only, ...others] = this.filesOf(from, include);
    const beside = joinPaths(folderOf(from), specifier);
    const { hasDatabase, generated, fragments } = this.settings;
    const likely =
      only === undefined || others.length > 0
        ? undefined
        : fragments.includes(only)
          ? join(this.root, only)
          : this.mirror.fileOf(only);
    // The build's own flags may lead to a namesake: the system's `<getopt.h>`, or a `config.h` that it made.
    const mayHaveRival = isAngled
      ? hasDatabase
      : only !== beside && generated.some((path) => nameOf(path) === nameOf(beside));
    if (likely !== undefined && !mayHaveRival) return likely;
    if (isAbsolute(specifier) || beside.startsWith("..")) return likely;
    // A header that is not found is a fatal error, after which no template is instantiated. So it is only tried.
    const tries = [
      ...(isAngled ? [] : [`"${join(this.root, beside)}"`]),
      `<${specifier}>`,
      ...(likely ? [`"${likely}"`] : []),
    ];
    const branches = tries.map((each) => `#elif __has_include(${each})\n#include ${each}\n`).join("");
    return getOrCreate(this.wrappers, branches, () => {
      const file = join(this.folder, "foreign", `${hashOf(branches).replace(/\W/g, "")}.h`);
      writeFileSync(file, `#if 0\n${branches}#else\n${standInFor(specifier)}\n#endif\n`);
      return file;
    });
  }
}
