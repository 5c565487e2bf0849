import type { Ignore } from "ignore";
import { globMatcher } from "../../model/glob.js";
import { folderOf, isWithin } from "../../model/paths.js";
import type { Settings } from "../settings-schema.js";
import { gitPatterns } from "./ignore-rules.js";

/** What one `truegraph.json` says of the files below its folder. Its methods take paths from the root. */
export class Selection {
  private readonly exclude: Ignore | undefined;
  private readonly include: Ignore | undefined;
  /** The parts of each `include` pattern. */
  private readonly included: readonly (readonly string[])[];

  constructor(
    readonly folder: string,
    readonly settings: Settings,
  ) {
    const anchored = (patterns: readonly string[]): Ignore | undefined =>
      patterns.length === 0 ? undefined : gitPatterns(patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1/")));
    this.exclude = anchored(settings.exclude);
    this.include = anchored(settings.include);
    this.included = settings.include.map((pattern) => pattern.replace(/^\.?\/|(\/\*\*)?\/?$/g, "").split("/"));
  }

  /** A path as its patterns see it. */
  own(path: string): string {
    return path.slice(this.folder.length && this.folder.length + 1);
  }

  excludes(path: string, isFolder: boolean): boolean {
    return this.exclude?.ignores(this.own(path) + (isFolder ? "/" : "")) ?? false;
  }

  includes(file: string): boolean {
    return this.include?.ignores(this.own(file)) ?? true;
  }

  /** The pattern `services/api-?/src` leads through `services` and `services/api-1`. */
  leadsThrough(folder: string): boolean {
    const names = this.own(folder).split("/");
    const fits = (part: string | undefined, name: string): boolean =>
      part !== undefined && part !== "**" && globMatcher(part)(name);
    return this.included.some((parts) => names.every((name, at) => fits(parts[at], name)));
  }

  /** Whether a pattern spells out this folder, or something in it. */
  namesOutright(folder: string): boolean {
    return this.included.some((parts) => isWithin(this.own(folder), parts.join("/")));
  }

  namesParentOf(folder: string): boolean {
    return this.included.some((parts) => parts.join("/") === folderOf(this.own(folder)));
  }
}
