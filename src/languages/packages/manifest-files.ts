import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { parseDocument } from "yaml";
import { memoized } from "../../model/collections.js";
import { unlessRefused } from "../../model/errors.js";
import { stampAt } from "../../workspace/stamps.js";
import { readTextIfPossible } from "../../workspace/text.js";

/** A project's files for a reader of manifests. One that is absent or damaged says nothing. */
export class ManifestFiles {
  /** The stamps of all that was read, by absolute path. */
  readonly inputs: Record<string, string> = {};
  private readonly paths: ReadonlySet<string>;

  constructor(
    readonly root: string,
    paths: Iterable<string>,
  ) {
    this.paths = new Set(paths);
  }

  has(path: string): boolean {
    return this.paths.has(path);
  }

  readonly matching = memoized((pattern: RegExp): readonly string[] =>
    [...this.paths].filter((path) => pattern.test(path)).sort(),
  );

  /** These also read what is not indexed, such as the records of an install. */
  readonly text = memoized((path: string): string => readTextIfPossible(this.stamped(path)) ?? "");

  readonly json = memoized((path: string): unknown => parseJson(this.text(path)));

  readonly yaml = memoized((path: string): unknown => {
    const document = parseDocument(this.text(path));
    return document.errors.length === 0 ? document.toJS() : null;
  });

  readonly toml = memoized((path: string): unknown => {
    try {
      return getStaticTOMLValue(parseTOML(this.text(path), { tomlVersion: "1.1" }));
    } catch (error) {
      if (error instanceof ParseError) return undefined;
      throw error;
    }
  });

  readonly namesIn = memoized(
    (folder: string): string[] => unlessRefused(() => readdirSync(this.stamped(folder)).sort()) ?? [],
  );

  private stamped(path: string): string {
    const file = join(this.root, path);
    this.inputs[file] ??= stampAt(file);
    return file;
  }
}
