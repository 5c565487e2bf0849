import { posix } from "node:path";
import { parseXml, type XmlElement, XmlError } from "@rgrove/parse-xml";
import picomatch from "picomatch";
import { getOrCreate, groupBy } from "../../../model/collections.js";
import { childOf, foldersUpFrom, nameOf } from "../../../model/paths.js";
import { readProjectFile } from "../../../workspace/text.js";
import { UNKNOWN, withSlashes } from "./properties.js";

/** Build files see the repository at this path, so that they mean the same in every checkout. */
const TOP = "/(repository)";

export const fullPathOf = (path: string): string => posix.join(TOP, path);

/** The project path that a build file's path means from a folder. Nothing for one that is unknown or leads outside. */
export function pathFrom(folder: string, written: string): string | undefined {
  const full = `${posix.resolve(fullPathOf(folder), withSlashes(written.trim()))}/`;
  return full.startsWith(`${TOP}/`) && !written.includes(UNKNOWN) ? full.slice(TOP.length + 1, -1) : undefined;
}

/** MSBuild has only `*`, `**` and `?`. Most projects are written where case does not count. */
export function matcherOf(pattern: string): (path: string) => boolean {
  const lower = pattern.toLowerCase();
  const wild = lower.search(/[*?]/);
  if (wild < 0) return (path) => path.toLowerCase() === lower;
  const start = lower.slice(0, lower.lastIndexOf("/", wild) + 1);
  const isMatch = picomatch(lower.slice(start.length).replace(/[^\w*?/. -]/g, "\\$&"), { dot: true });
  return (path) =>
    path.slice(0, start.length).toLowerCase() === start && isMatch(path.slice(start.length).toLowerCase());
}

/** A repository's MSBuild files, as data. */
export class BuildFiles {
  readonly paths: readonly string[];
  readonly warnings: string[] = [];
  private readonly byPath: ReadonlyMap<string, string>;
  private readonly byName: ReadonlyMap<string, readonly string[]>;
  private readonly parsed = new Map<string, XmlElement | undefined>();

  constructor(
    private readonly root: string,
    paths: Iterable<string>,
  ) {
    this.paths = [...paths].sort();
    this.byPath = new Map(this.paths.map((path) => [path.toLowerCase(), path]));
    this.byName = groupBy(this.paths, (path) => nameOf(path).toLowerCase());
  }

  at(path: string | undefined): string | undefined {
    return path === undefined ? undefined : this.byPath.get(path.toLowerCase());
  }

  above(folder: string, name: string): string | undefined {
    return foldersUpFrom(folder)
      .map((each) => this.at(childOf(each, name)))
      .find(Boolean);
  }

  /** A path that starts with `$(SolutionDir)`, or with another unknown folder, means the one file that ends as it does. */
  matching(folder: string, written: string): readonly string[] {
    const path = pathFrom(folder, written);
    if (path !== undefined)
      return /[*?]/.test(path) ? this.paths.filter(matcherOf(path)) : [this.at(path) ?? []].flat();
    const tail = withSlashes(written.slice(written.lastIndexOf(UNKNOWN) + 1)).toLowerCase();
    const ending = posix.join("/", tail);
    const found = this.byName.get(nameOf(tail))?.filter((each) => `/${each.toLowerCase()}`.endsWith(ending)) ?? [];
    return found.length === 1 && written.includes(UNKNOWN) ? found : [];
  }

  /** Nothing for a file that is no XML, of which it warns. */
  read(path: string): XmlElement | undefined {
    return getOrCreate(this.parsed, path, () => {
      try {
        return parseXml(readProjectFile(this.root, path).trimStart()).root ?? undefined;
      } catch (error) {
        if (!(error instanceof XmlError || error instanceof RangeError)) throw error;
        const reason = error.message.replace(/ \(line .*/s, "");
        this.warnings.push(
          `${path}:${error instanceof XmlError ? error.line : 1}: ${reason}; its settings are not used`,
        );
        return undefined;
      }
    });
  }
}
