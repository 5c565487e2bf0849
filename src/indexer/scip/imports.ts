// Takes in the indexes that the settings name, whenever one is new, changed or no longer named.

import { extname, join } from "node:path";
import type { LanguageSupport } from "../../languages/language.js";
import { LANGUAGE_SUPPORTS, languageOf } from "../../languages/registry.js";
import { UserError } from "../../model/errors.js";
import { encodeDocumentAlone } from "../../model/scip/encode.js";
import type { Document } from "../../model/scip/messages.js";
import type { Connection } from "../../store/connection.js";
import { FileTable } from "../../store/file-table.js";
import { ScipTable, type StoredIndex } from "../../store/scip-table.js";
import { Backlog } from "../../store/work/backlog.js";
import { maskCredentials } from "../../workspace/credentials.js";
import { stampAt } from "../../workspace/stamps.js";
import { decodeText } from "../../workspace/text.js";
import { advanceEpoch } from "../invalidation.js";
import { definitionsIn } from "./definitions.js";
import { readIndexFile } from "./index-file.js";
import { ownLanguagesIn } from "./own-languages.js";

/** Whether an index has anything to add to what a family's engine says. */
export const takesIndexes = (index: Connection, { id, languagesWithoutEngine }: LanguageSupport): boolean =>
  languagesWithoutEngine !== undefined || new Backlog(index, id).layout?.engine?.problem !== undefined;

/** They are told by their stamps, since the watcher hears nothing of a folder that git ignores. */
export function outdatedIndexes(root: string, index: Connection, named: readonly string[]): string[] {
  const stored = new Map(new ScipTable(index).indexes().map(({ path, stamp }) => [path, stamp]));
  const all = [...new Set([...named, ...stored.keys()])];
  return all.filter((path) => !named.includes(path) || stored.get(path) !== stampAt(join(root, path)));
}

/** Gives the files that have become sources, or ceased to be, and must be read again. */
export function importIndexes(root: string, index: Connection, named: readonly string[]): string[] {
  const outdated = outdatedIndexes(root, index, named);
  if (outdated.length === 0) return [];
  return index.write(() => {
    const [table, files, before] = [new ScipTable(index), new FileTable(index), ownLanguagesIn(index)];
    const families = new Set<string>();
    for (const path of outdated) {
      const described = table.families(path);
      if (!named.includes(path)) table.removeIndex(path);
      else if (!importOne(root, index, path)) continue;
      for (const family of [...described, ...table.families(path)]) families.add(family);
    }
    advanceEpoch(index);
    for (const support of LANGUAGE_SUPPORTS.filter((each) => families.has(each.id) && takesIndexes(index, each))) {
      const backlog = new Backlog(index, support.id);
      for (const { path } of backlog.sources()) backlog.markSeed(path);
    }
    const now = ownLanguagesIn(index);
    const moved = files.all().filter(({ path }) => before(path) !== now(path));
    for (const { path } of moved) files.distrust(path);
    return moved.map(({ path }) => path);
  });
}

/** Says whether it could. If not, what was read of it before stays. */
function importOne(root: string, index: Connection, path: string): boolean {
  const table = new ScipTable(index);
  const stamp = stampAt(join(root, path));
  try {
    index.write(() => {
      table.removeIndex(path);
      let outside = 0;
      const { tool, version } = readIndexFile(root, path, ({ path: file, document }) => {
        if (file === undefined) outside++;
        else storeDocument(table, path, { ...document, path: file });
      });
      table.saveIndex({ path, stamp, tool, version, outside, problem: null });
    });
    return true;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const known: Partial<StoredIndex> = table.indexes().find((each) => each.path === path) ?? {};
    table.saveIndex({ tool: "", version: "", outside: 0, ...known, path, stamp, problem: error.message });
    return false;
  }
}

function storeDocument(table: ScipTable, index: string, document: Document): void {
  const { path, text, symbols } = document;
  const [definitions, extension] = [definitionsIn(document), extname(path).slice(1).toLowerCase()];
  const isOwn = definitions.length > 0 && extension !== "" && languageOf(path) === undefined;
  const language = document.language.toLowerCase().match(/^[a-z][\w+#-]{0,30}$/)?.[0] ?? extension;
  // Like any text that the index holds, these have their credentials masked.
  const kept = {
    ...document,
    text: decodeText(Buffer.from(text)),
    symbols: symbols.map((each) => ({
      ...each,
      signature: "",
      documentation: each.documentation.map(maskCredentials),
    })),
  };
  const id = table.addDocument(index, path, encodeDocumentAlone(kept), isOwn ? language : undefined);
  if (id !== undefined) table.describe(id, definitions);
}

/** A rebuild starts from nothing, and so must not begin while an index that the graph rests on cannot be read again. */
export function assertIndexesCanBeRead(root: string, index: Connection, named: readonly string[]): void {
  const table = new ScipTable(index);
  for (const path of named) if (table.families(path).length > 0) readIndexFile(root, path, () => {});
}
