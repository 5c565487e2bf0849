import { type ChangedFile, readSides } from "../git/differences.js";
import { describeChanges } from "../impact/compare/changed-symbols.js";
import type { FileChange, OuterChange, SymbolChange } from "../impact/compare/changes.js";
import { isBlankOrComment } from "../languages/conventions.js";
import { conventionsAt } from "../languages/registry.js";
import { groupBy } from "../model/collections.js";
import type { SymbolFact } from "../model/facts.js";
import { nameOf } from "../model/paths.js";

export interface EditedFile {
  /** A file that is new has no `previousPath`, and one that is gone has no `path`. */
  readonly path: string | undefined;
  readonly previousPath: string | undefined;
  readonly before: string;
  readonly after: string;
  /** The trimmed lines that only one side has, without comments. */
  readonly added: ReadonlySet<string>;
  readonly removed: ReadonlySet<string>;
  readonly outer: OuterChange | undefined;
}

export type PlacedSymbol = SymbolFact & { readonly path: string };

/** A symbol that is no longer there under its id. */
export interface Departure extends PlacedSymbol {
  /** What it was renamed or moved to. */
  readonly successor: PlacedSymbol | undefined;
}

/** The working tree's difference from a commit. */
export class Edit {
  readonly departures: ReadonlyMap<string, Departure>;
  private readonly byPath: ReadonlyMap<string | undefined, EditedFile>;
  private readonly byPreviousPath: ReadonlyMap<string | undefined, EditedFile>;

  private constructor(
    readonly files: readonly EditedFile[],
    readonly symbols: readonly SymbolChange[],
  ) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
    this.byPreviousPath = new Map(files.map((file) => [file.previousPath, file]));
    this.departures = new Map(
      symbols.flatMap((symbol): [string, Departure][] => {
        if (symbol.previous) return [[symbol.previous.id, { ...symbol.previous, successor: symbol }]];
        return symbol.change === "deleted" ? [[symbol.id, { ...symbol, successor: undefined }]] : [];
      }),
    );
  }

  static async read(root: string, changed: readonly ChangedFile[]): Promise<Edit> {
    const shown = changed.filter(({ path, repository }) => !repository.rule.reasonToWithhold(path));
    const files = [...groupBy(shown, ({ repository }) => repository).values()].flatMap(withMoves);
    const [sides, changes] = await Promise.all([readSides(files), describeChanges(root, files)]);
    const edited = files.flatMap((file, at): EditedFile | [] => {
      const texts = sides.get(file);
      if (!texts) return [];
      const { path, previousPath = path, status } = file;
      const [before, after] = [codeLinesOf(path, texts.before), codeLinesOf(path, texts.after)];
      return {
        ...texts,
        path: status === "deleted" ? undefined : path,
        previousPath: status === "added" ? undefined : previousPath,
        added: new Set([...after].filter((line) => !before.has(line))),
        removed: new Set([...before].filter((line) => !after.has(line))),
        outer: (changes[at] as FileChange).outer,
      };
    });
    return new Edit(edited, [...new Set(changes.flatMap(({ symbols }) => symbols))]);
  }

  at(path: string): EditedFile | undefined {
    return this.byPath.get(path);
  }

  formerlyAt(path: string): EditedFile | undefined {
    return this.byPreviousPath.get(path);
  }

  /** Where a file was before. A new one was nowhere. */
  previousPathOf(path: string): string | undefined {
    return this.byPath.has(path) ? this.at(path)?.previousPath : path;
  }

  /** The files that were deleted or moved, by where they were. */
  get vacated(): string[] {
    return this.files.flatMap(({ path, previousPath }) => (previousPath === path ? [] : (previousPath ?? [])));
  }

  isNewLine(path: string, text: string): boolean {
    return this.at(path)?.added.has(text.trim()) ?? false;
  }
}

function codeLinesOf(path: string, text: string): Set<string> {
  const conventions = conventionsAt(path);
  return new Set(text.split("\n").flatMap((line) => (isBlankOrComment(line, conventions) ? [] : line.trim())));
}

/** Git sees no move to a file that is not tracked yet. One that went and one that came are paired by their name. */
function withMoves(files: readonly ChangedFile[]): ChangedFile[] {
  const onlyOne = (status: ChangedFile["status"], name: string): ChangedFile | undefined => {
    const [first, second] = files.filter((file) => file.status === status && nameOf(file.path) === name);
    return second ? undefined : first;
  };
  const moves = new Map<ChangedFile, ChangedFile | undefined>();
  for (const { path } of files.filter(({ status }) => status === "deleted")) {
    const [from, to] = [onlyOne("deleted", nameOf(path)), onlyOne("added", nameOf(path))];
    if (from && to)
      moves.set(from, undefined).set(to, { ...to, status: "renamed", previousPath: path, before: from.before });
  }
  return files.flatMap((file) => (moves.has(file) ? (moves.get(file) ?? []) : file));
}
