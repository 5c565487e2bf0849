import { tooDeepAt } from "../../model/nesting.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import { type Grammar, loadGrammar, type SyntaxRules } from "../../syntax/grammar.js";
import { type Parse, parse } from "../../syntax/parse.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";
import { hashOf } from "../../workspace/text.js";
import type { SourceTexts } from "../hosting/source-texts.js";

/** Sites are kept from the first pass over a project up to this many, and past it are parsed again. */
const MAX_KEPT_SITES = 300_000;
const UNKNOWN_SITE_COUNT = 2000;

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
  private readonly grammars = new Map<SyntaxRules, Grammar>();
  private readonly files = new Map<string, ParsedFile>();
  private readonly sites = new Map<string, Parse>();
  private keptSites = 0;
  private readonly keysByPath = new Map<string, readonly string[]>();
  private readonly pathsByKey = new Map<string, Set<string>>();
  private readonly unindexed = new Set<string>();

  constructor(
    private readonly dialect: FileRules,
    private readonly texts: SourceTexts,
  ) {}

  /** `keys` are those that the index has for the file's present text. */
  noteChanged(path: string, keys: readonly string[] | undefined): void {
    this.files.delete(path);
    this.dropSites(path);
    this.index(path, keys ?? []);
    if (!keys && this.texts.has(path)) this.unindexed.add(path);
    else this.unindexed.delete(path);
  }

  /** Must come before any file is read. Grammars load asynchronously, and resolving does not. */
  async loadGrammars(paths: Iterable<string>): Promise<void> {
    for (const path of paths) {
      const rules = this.dialect.syntaxOf(path);
      if (!this.grammars.has(rules)) this.grammars.set(rules, await loadGrammar(rules));
    }
  }

  get unindexedCount(): number {
    return this.unindexed.size;
  }

  /** Indexes one more changed file, and says whether there was one. */
  indexNext(): boolean {
    const [path] = this.unindexed;
    if (path === undefined) return false;
    this.unindexed.delete(path);
    this.index(path, [...this.providedBy(this.file(path)).keys()]);
    return true;
  }

  has(path: string): boolean {
    return this.texts.has(path);
  }

  file(path: string): ParsedFile {
    return this.files.get(path) ?? this.parse(path).file;
  }

  /** Parses a text that is not the file's present one, and keeps nothing of it. */
  withText(path: string, text: string): ParsedFile {
    return parse(this.grammars.get(this.dialect.syntaxOf(path)) as Grammar, path, text, false).file;
  }

  takeSites(path: string): Parse {
    const parsed = this.sites.get(path) ?? this.parse(path);
    this.dropSites(path);
    return parsed;
  }

  /** One that must be parsed again first counts as large. */
  siteCount(path: string): number {
    return this.sites.get(path)?.sites.length ?? UNKNOWN_SITE_COUNT;
  }

  pathsProviding(key: string): string[] {
    return [...(this.pathsByKey.get(key) ?? [])].sort();
  }

  isProvided(key: string): boolean {
    return this.pathsByKey.has(key);
  }

  providedBy(file: ParsedFile): Map<string, string> {
    const folder = folderOf(file.path);
    const places = [fileKey(file.path), folderKey(folder), ...foldersUpFrom(folder).map(treeKey)];
    const extended = file.extensions.flatMap(({ type }) => ("name" in type ? [extensionKey(type.name)] : []));
    const names = new Map<string, string>();
    for (const { name, id, kind, arity } of file.declarations) {
      names.set(name, `${names.get(name) ?? ""} ${id} ${kind} ${arity}`);
    }
    return new Map([
      [surfaceKey(file.path), file.surface],
      ...[...places, ...extended].map((key) => [key, ""] as const),
      ...[...names].map(([name, all]) => [nameKey(name), hashOf(all).slice(0, 8)] as const),
      ...(this.dialect.provides?.(file) ?? []),
    ]);
  }

  private parse(path: string): Parse {
    const grammar = this.grammars.get(this.dialect.syntaxOf(path)) as Grammar;
    let parsed: Parse;
    try {
      parsed = parse(grammar, path, this.texts.read(path));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.texts.refuse(path, tooDeepAt(1));
      parsed = parse(grammar, path, "");
    }
    this.files.set(path, parsed.file);
    if (this.keptSites < MAX_KEPT_SITES) {
      this.sites.set(path, parsed);
      this.keptSites += parsed.sites.length;
    }
    return parsed;
  }

  private dropSites(path: string): void {
    this.keptSites -= this.sites.get(path)?.sites.length ?? 0;
    this.sites.delete(path);
  }

  private index(path: string, keys: readonly string[]): void {
    for (const key of this.keysByPath.get(path) ?? []) {
      const paths = this.pathsByKey.get(key);
      if (paths?.delete(path) && paths.size === 0) this.pathsByKey.delete(key);
    }
    this.keysByPath.set(path, keys);
    for (const key of keys) this.pathsByKey.set(key, (this.pathsByKey.get(key) ?? new Set()).add(path));
  }
}
