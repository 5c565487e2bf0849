import { append, getOrCreate } from "../../model/collections.js";
import type { Declaration, ParsedFile } from "../../syntax/parsed-file.js";

/** Makes a look-up of a file's declarations by some keys. A generated file has thousands, and is asked as often. */
export function indexedBy<Key>(
  keysOf: (declaration: Declaration) => readonly Key[],
): (file: ParsedFile | undefined, key: Key) => readonly Declaration[] {
  const indexes = new WeakMap<ParsedFile, Map<Key, Declaration[]>>();
  const indexOf = (file: ParsedFile): Map<Key, Declaration[]> => {
    const index = new Map<Key, Declaration[]>();
    for (const declaration of file.declarations)
      for (const key of new Set(keysOf(declaration))) append(index, key, declaration);
    return index;
  };
  return (file, key) => (file && getOrCreate(indexes, file, () => indexOf(file)).get(key)) ?? [];
}
