import { type ChangedFile, readSides } from "../../git/differences.js";
import { Outliner } from "../../languages/outliner.js";
import { mayBeSource, supportFor } from "../../languages/registry.js";
import { wordPattern } from "../../model/words.js";
import { reasonToSkipText } from "../../workspace/files/skip-reasons.js";
import type { FileChange, SymbolChange } from "./changes.js";
import { compareOutsideSymbols, type Dissection, dissect, type SymbolText } from "./source-comparison.js";

interface Sides {
  readonly before: Dissection;
  readonly after: Dissection;
  readonly family: string;
}

/** A symbol that went and one that came are the same if they alone share one of these, tried in order. */
const LIKENESSES: readonly ((symbol: SymbolText, file: string) => string)[] = [
  ({ kind, name, body }, file) => [file, kind, name, body].join("\0"),
  ({ kind, name, body }, file) => [file, kind, body.replace(wordPattern(name), "")].join("\0"),
  ({ kind, name, body }, file) => [file, kind, body.split(wordPattern(name)).join("")].join("\0"),
  ({ kind, qualifiedName, body }) => [kind, qualifiedName, body].join("\0"),
];

/** Says which symbols each changed file gained, lost, renamed or altered. It needs no index. */
export async function describeChanges(root: string, files: readonly ChangedFile[]): Promise<FileChange[]> {
  const sides = await dissectSources(root, files);
  const went = new Map<SymbolText, string>();
  const came = new Map<SymbolText, string>();
  const changes: SymbolChange[] = [];
  const record = (symbol: SymbolText, change: SymbolChange["change"], previous?: SymbolText): void =>
    void changes.push({ ...symbol, change, ...(previous ? { previous } : {}) });
  for (const [file, { before, after }] of sides) {
    for (const [id, symbol] of before.symbols) if (!after.symbols.has(id)) went.set(symbol, file.path);
    for (const [id, symbol] of after.symbols) {
      const previous = before.symbols.get(id);
      if (!previous) came.set(symbol, file.path);
      else if (previous.id !== symbol.id) record(symbol, "renamed", previous);
      else if (previous.body !== symbol.body) record(symbol, "modified");
    }
  }
  for (const likeness of LIKENESSES) {
    const [gone, come] = [uniqueBy(went, likeness), uniqueBy(came, likeness)];
    for (const [key, symbol] of come) {
      const previous = gone.get(key);
      if (!symbol || !previous) continue;
      record(symbol, "renamed", previous);
      went.delete(previous);
      came.delete(symbol);
    }
  }
  for (const symbol of came.keys()) record(symbol, "added");
  for (const symbol of went.keys()) record(symbol, "deleted");
  changes.sort((a, b) => a.line - b.line);
  return files.map((file) => {
    const { path, previousPath, status } = file;
    const parsed = sides.get(file);
    return {
      path,
      previousPath,
      status,
      family: parsed?.family ?? supportFor(path)?.id,
      symbols: parsed ? changes.filter((symbol) => symbol.path === path || symbol.path === previousPath) : [],
      outer: parsed && compareOutsideSymbols(parsed.before, parsed.after, parsed.family),
    };
  });
}

async function dissectSources(root: string, files: readonly ChangedFile[]): Promise<Map<ChangedFile, Sides>> {
  const sources = files.filter(
    ({ path, previousPath = path, before, after, repository: { rule } }) =>
      mayBeSource(path) && (before ?? after) && !rule.reasonToWithhold(path) && !rule.reasonToWithhold(previousPath),
  );
  const texts = await readSides(sources);
  return Outliner.during(root, async (outliner) => {
    const sides = new Map<ChangedFile, Sides>();
    for (const [file, both] of texts) {
      const family = supportFor(file.path, both.after || both.before)?.id;
      if (!family) continue;
      const read = async (path: string, text: string): Promise<Dissection | undefined> => {
        const outline = reasonToSkipText(path, text, true) ? undefined : await outliner.outline(path, text);
        return outline && dissect(path, text, outline, family);
      };
      const before = await read(file.previousPath ?? file.path, both.before);
      const after = await read(file.path, both.after);
      if (before && after) sides.set(file, { before, after, family });
    }
    return sides;
  });
}

/** A key that several symbols share has no value. */
function uniqueBy(
  symbols: ReadonlyMap<SymbolText, string>,
  keyOf: (symbol: SymbolText, file: string) => string,
): Map<string, SymbolText | undefined> {
  const found = new Map<string, SymbolText | undefined>();
  for (const [symbol, file] of symbols) {
    const key = keyOf(symbol, file);
    found.set(key, found.has(key) ? undefined : symbol);
  }
  return found;
}
