// Which of the project's files an `#include` means.
import { groupBy } from "../../model/collections.js";
import { folderOf, isWithin, joinPaths, nameOf } from "../../model/paths.js";
import { nearestTo } from "../parsed/meaning.js";
import type { BuildSettings } from "./build/settings.js";

export interface Include {
  readonly specifier: string;
  readonly isAngled: boolean;
}

const SYSTEM_FOLDER = /^(sys|linux|arpa|net|netinet|asm|bits|machine)\//;

export const isHeader = (path: string): boolean => !/\.(c|cc|cpp|cxx)$/i.test(path);

/** `mill/sack.h` for `..\mill\sack.h`: how the path of any file that it can mean ends. */
export const tailOf = (specifier: string): string =>
  joinPaths(specifier.replaceAll("\\", "/")).replace(/^(\.\.\/)+/, "");

export class IncludePaths {
  private readonly byName: ReadonlyMap<string, readonly string[]>;

  constructor(
    sources: Iterable<string>,
    readonly settings: BuildSettings,
  ) {
    this.byName = groupBy([...sources, ...settings.fragments].sort(), nameOf);
  }

  /** None for a header of the system, a dependency or the build. Several if the flags of the compiled file decide. */
  filesOf(from: string, { specifier, isAngled }: Include): string[] {
    const { hasDatabase, includeFolders, generated } = this.settings;
    const [written, tail] = [specifier.replaceAll("\\", "/"), tailOf(specifier)];
    const endsAlike = (path: string): boolean => `/${path}`.endsWith(`/${tail}`);
    const all = (this.byName.get(nameOf(tail)) ?? []).filter(endsAlike);
    const beside = joinPaths(folderOf(from), written);
    if (!isAngled && all.includes(beside)) return [beside];
    const others = all.filter((path) => path !== from);
    if (others.length === 0) return [];
    const among = (folders: Iterable<string>): string[] => {
      const places = new Set([...folders].map((folder) => joinPaths(folder, written)));
      return others.filter((path) => places.has(path));
    };
    const declared = among(includeFolders);
    if (hasDatabase && (declared.length > 0 || generated.some(endsAlike))) return declared;
    // A build file may name a folder of stand-ins for the system's headers, for a platform that lacks them.
    const isSystems = isAngled && C_HEADER.test(tail) && !others.some((path) => mayBeAngled(path, tail, from));
    if (isSystems) return [];
    const own = among(this.settings.flagsOf(from).includeFolders);
    const likely = [own, declared].find(({ length }) => length > 0);
    const plausible = likely ?? others.filter((path) => !isAngled || mayBeAngled(path, tail, from));
    const nearest = nearestTo(
      from,
      plausible.map((path) => ({ path })),
    );
    return nearest.length === 1 ? nearest.map(({ path }) => path) : [];
  }
}

/** `<mill/sack.h>` and `<mill.h>` are often the project's. `<time.h>` is not `util/time.h`. */
function mayBeAngled(path: string, tail: string, from: string): boolean {
  const folder = path.slice(0, Math.max(0, path.length - tail.length - 1));
  if (/(^|\/)(include|inc)$/i.test(folder)) return true;
  return tail.includes("/") ? !SYSTEM_FOLDER.test(tail) : isWithin(folder, from) && !C_HEADER.test(tail);
}

const C_HEADER =
  /^(assert|ctype|dirent|endian|err|errno|error|fcntl|float|getopt|limits|locale|math|memory|poll|regex|sched|search|semaphore|signal|std\w+|strings?|syslog|termios|threads|time|unistd|wchar)\.h$/;
