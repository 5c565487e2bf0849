// Puts together what clangd parses for one file: its language, its flags, and for a header what comes before it.
import { join } from "node:path";
import { topicOf } from "../../../model/paths.js";
import { countLines } from "../../../workspace/text.js";
import type { Flags } from "../build/flags.js";
import { isAbsolute } from "../build/folders.js";
import type { BuildSettings } from "../build/settings.js";
import { isHeader } from "../include-paths.js";
import type { Input } from "./server.js";
import { guardOf, type Sources } from "./sources.js";

const STANDARD_HEADERS = `algorithm array atomic chrono cmath condition_variable cstdint cstdio cstdlib cstring deque
  filesystem fstream functional iomanip iostream limits list locale map memory mutex numeric optional queue random set sstream
  stack stdexcept string string_view thread tuple unordered_map unordered_set utility variant vector`.split(/\s+/);
const STANDARD_PREAMBLE = STANDARD_HEADERS.map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`);
/** They take longer to parse than most tests that use them. The first includes the second. */
const FRAMEWORKS = ["gmock/gmock.h", "gtest/gtest.h"];
/** Spell checking would lead a name that is not declared to one that is alike. */
const ALWAYS = ["-w", "-fno-spell-checking", "-ferror-limit=0"];
const CPLUSPLUS = /^[ \t]*(template\s*<|namespace\b[\w: ]*(\{|$)|class \w+|(public|private):)/m;

export interface Unit extends Input {
  readonly isCpp: boolean;
  readonly overloadsArrow: boolean;
  /** The files whose texts it holds, and the line of the document on which each starts. The last is the one to read. */
  readonly parts: readonly { readonly path: string; readonly line: number }[];
}

export class Units {
  constructor(
    private readonly sources: Sources,
    private readonly root: string,
    private readonly settings: BuildSettings,
  ) {}

  /** A way by which a file is included, from a source file down to it. `cart.h` prefers `cart.c`. */
  chainTo(path: string): string[] {
    const chain = [path];
    for (let at = path; isHeader(at); ) {
      const includers = this.sources.includersOf(at).filter((each) => !chain.includes(each));
      const rankOf = (each: string): number => Number(topicOf(each) !== topicOf(at)) * 2 + Number(isHeader(each));
      const [best] = includers.sort((a, b) => rankOf(a) - rankOf(b));
      if (best === undefined) break;
      chain.unshift(best);
      at = best;
    }
    return chain;
  }

  /** The way by which a file first includes another. On a later way, the guard of that one would hide it. */
  private firstWay(from: string, to: string, seen = new Set<string>()): string[] | undefined {
    if (from === to) return [to];
    if (seen.has(from)) return undefined;
    seen.add(from);
    for (const { path } of this.sources.get(from)?.includes ?? []) {
      const way = this.firstWay(path, to, seen);
      if (way) return [from, ...way];
    }
    return undefined;
  }

  /** With `isInPlace`, the last file comes after all that the first has before it, as it does in a build. */
  unitOf(chain: readonly string[], isInPlace: boolean): Unit {
    const { sources } = this;
    const own = chain.at(-1) as string;
    const paths = (isInPlace && this.firstWay(chain[0] as string, own)) || [own];
    const closure = sources.closureOf(paths);
    const flags = this.settings.flagsOf(chain[0] as string);
    const isCpp = this.isCpp(chain);
    const isStandard = (name: string): boolean => STANDARD_HEADERS.includes(name);
    const standard = isCpp && closure.some((each) => each.specifiers.some(isStandard)) ? STANDARD_PREAMBLE : [];
    // A header may be one of the framework's own, and would then be hidden by its guard.
    const framework = isHeader(own)
      ? undefined
      : FRAMEWORKS.find((name) => sources.get(own)?.specifiers.includes(name));
    const preamble = [...standard, ...(framework ? [sources.lastingInclude(own, framework)] : [])].join("");
    const defined = new Set(closure.flatMap(({ definedMarks }) => definedMarks));
    const marks = new Set(closure.flatMap(({ usedMarks }) => usedMarks).filter((mark) => !defined.has(mark)));
    // Defines that are no concern of the standard headers stand in the text, so that more files can share a preamble.
    let text = [...[...marks].map((mark) => `-D${mark}=`), ...flags.defines.filter((each) => !isReserved(each))]
      .map(asDirective)
      .join("");
    const parts = paths.map((path, at) => {
      const end = sources.get(path)?.includes.find((include) => include.path === paths[at + 1])?.offset;
      text += `#define ${guardOf(path)}\n`;
      const line = countLines(`${preamble};\n${text}`);
      text += `${sources.textOf(path, end)}\n`;
      return { path, line };
    });
    const overloadsArrow = closure.some((each) => each.overloadsArrow);
    return { flags: this.argumentsOf(flags, isCpp), preamble, text, isCpp, overloadsArrow, parts };
  }

  private isCpp(chain: readonly string[]): boolean {
    if (chain.some((path) => !/\.[ch]$/.test(path))) return true;
    const [top, path] = [chain[0] as string, chain.at(-1) as string];
    if (!isHeader(path)) return false;
    const text = this.sources.textOf(path);
    return isHeader(top) ? !/\b(restrict|_Bool)\b/.test(text) : CPLUSPLUS.test(text) && !text.includes("__cplusplus");
  }

  private argumentsOf({ includeFolders, defines, standard }: Flags, isCpp: boolean): string[] {
    const stated = standard?.includes("++") === isCpp ? standard.replace(/\+\+2[3-9]/, "++2b") : undefined;
    const own = includeFolders.filter((folder) => !isAbsolute(folder));
    // Folders that are only guessed must hide no header of the system.
    const option = this.settings.hasDatabase ? "-I" : "-idirafter";
    return [
      isCpp ? "-xc++" : "-xc",
      `-std=${stated?.replace(/(?<!\+)23/, "2x") ?? (isCpp ? "gnu++20" : "gnu17")}`,
      ...ALWAYS,
      ...(this.settings.hasDatabase ? [] : ["-D_GNU_SOURCE"]),
      ...defines.filter(isReserved),
      ...own.map((folder) => `${option}${this.sources.mirror.fileOf(folder)}`),
      // What a build makes is not in the mirror.
      ...own.map((folder) => `${option}${join(this.root, folder)}`),
      ...includeFolders.filter(isAbsolute).map((folder) => `-isystem${folder}`),
    ];
  }
}

const isReserved = (define: string): boolean => define[2] === "_";

function asDirective(define: string): string {
  const [, name, value = "1"] = /^-[DU]([^=]*)(?:=(.*))?$/.exec(define) ?? [];
  return define.startsWith("-U") ? `#undef ${name}\n` : `#define ${name} ${value.replace(/\\+$/, "")}\n`;
}
