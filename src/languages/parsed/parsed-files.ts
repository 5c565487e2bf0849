import { append, getOrCreate, groupBy } from "../../model/collections.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import type { SyntaxRules } from "../../syntax/grammar.js";
import type { Parse } from "../../syntax/parse.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";
import { hashOf } from "../../workspace/text.js";
import type { SourceTexts } from "../hosting/source-texts.js";
import { FileParser } from "./file-parser.js";

export const fileKey = (path: string): string => `file ${path}`;
export const surfaceKey = (path: string): string => `surface ${path}`;
/** Provided by the files right in a folder. */
export const folderKey = (folder: string): string => `in ${folder}`;
/** Provided by the files at any depth below a folder. */
export const treeKey = (folder: string): string => `under ${folder}`;
export const nameKey = (name: string): string => `name ${name}`;
/** Provided by a file that adds to a type of this name from outside its body. */
export const extensionKey = (type: string): string => `extends ${type}`;

/** How a language reads one file by itself. */
export interface FileRules {
  syntaxOf(path: string): SyntaxRules;
  /** Further keys for a file to provide, with their digests. They may depend on nothing but the file. */
  provides?(file: ParsedFile): Iterable<readonly [key: string, digest: string]>;
}

/** A family's files, parsed when they are first needed, and an index of the keys that each provides. */
export class ParsedFiles {
  readonly parser: FileParser;
  private readonly files = new Map<string, ParsedFile>();
  private readonly keysByPath = new Map<string, readonly string[]>();
  private readonly pathsByKey = new Map<string, string[]>();
  private readonly sortedPaths = new Map<string, readonly string[]>();

  constructor(
    private readonly dialect: FileRules,
    private readonly texts: SourceTexts,
  ) {
    this.parser = new FileParser((path) => dialect.syntaxOf(path), texts);
  }

  /** `keys` are those that the index has for the file's present text. */
  noteChanged(path: string, keys: readonly string[] | undefined): void {
    this.files.delete(path);
    this.parser.forget(path);
    this.index(path, keys ?? []);
    if (!keys && this.texts.has(path)) this.parser.enqueue(path);
  }

  /** Indexes one more changed file, and says whether there was one. */
  indexNext(): boolean {
    const file = this.parser.readNext();
    if (!file) return false;
    this.files.set(file.path, file);
    this.index(file.path, [...this.keysOf(file).keys()]);
    return true;
  }

  has(path: string): boolean {
    return this.texts.has(path);
  }

  file(path: string): ParsedFile {
    return getOrCreate(this.files, path, () => this.parser.read(path));
  }

  takeSites(path: string): Parse {
    const parsed = this.parser.take(path);
    this.files.set(path, parsed.file);
    return parsed;
  }

  pathsProviding(key: string): readonly string[] {
    const paths = this.pathsByKey.get(key);
    return paths ? getOrCreate(this.sortedPaths, key, () => paths.toSorted()) : [];
  }

  isProvided(key: string): boolean {
    return this.pathsByKey.has(key);
  }

  providedBy({ file, surface }: Parse): Map<string, string> {
    const keys = this.keysOf(file).set(surfaceKey(file.path), surface);
    for (const [name, namesakes] of groupBy(file.declarations, (each) => each.name)) {
      const all = namesakes.map(({ id, kind, arity }) => ` ${id} ${kind} ${arity}`).join("");
      keys.set(nameKey(name), hashOf(all).slice(0, 8));
    }
    return keys;
  }

  /** Without the digests of its names and its surface, which only the index needs. */
  private keysOf(file: ParsedFile): Map<string, string> {
    const folder = folderOf(file.path);
    const places = [fileKey(file.path), folderKey(folder), ...foldersUpFrom(folder).map(treeKey)];
    const extended = file.extensions.flatMap(({ type }) => ("name" in type ? [extensionKey(type.name)] : []));
    const keys = new Map([surfaceKey(file.path), ...places, ...extended].map((key) => [key, ""]));
    for (const { name } of file.declarations) keys.set(nameKey(name), "");
    for (const [key, digest] of this.dialect.provides?.(file) ?? []) keys.set(key, digest);
    return keys;
  }

  private index(path: string, keys: readonly string[]): void {
    for (const key of this.keysByPath.get(path) ?? []) {
      const paths = this.pathsByKey.get(key) as string[];
      paths.splice(paths.indexOf(path), 1);
      if (paths.length === 0) this.pathsByKey.delete(key);
      this.sortedPaths.delete(key);
    }
    this.keysByPath.set(path, keys);
    for (const key of keys) {
      append(this.pathsByKey, key, path);
      this.sortedPaths.delete(key);
    }
  }
}
