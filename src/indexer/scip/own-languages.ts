import { extname } from "node:path";
import type { Connection } from "../../store/connection.js";
import { ScipTable } from "../../store/scip-table.js";

export type OwnLanguageOf = (path: string) => string | undefined;

/**
 * Makes what gives the language of a file that nothing here parses. It has one, and so is a source, once an index declares
 * something in a file with its extension.
 */
export function ownLanguagesIn(index: Connection): OwnLanguageOf {
  const extensionOf = (path: string): string => extname(path).toLowerCase();
  const languages = new Map(
    new ScipTable(index).ownLanguages().map(({ path, language }) => [extensionOf(path), language]),
  );
  return (path) => languages.get(extensionOf(path));
}
