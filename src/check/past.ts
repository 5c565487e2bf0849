// Where names led before the edit. The index mostly remembers that. If not, the earlier texts are resolved again.
import { rewind } from "../indexer/rewind.js";
import { supportFor } from "../languages/registry.js";
import { groupBy, memoized } from "../model/collections.js";
import type { EdgeKind } from "../model/graph.js";
import type { OccurrenceKind } from "../model/occurrences/kinds.js";
import { hashOfWord, PackedWords } from "../model/occurrences/packing.js";
import { keyWordOf } from "../query/mentions.js";
import type { Connection } from "../store/connection.js";
import { FileTable } from "../store/file-table.js";
import { type FileSites, History, type Links, PRESENT } from "../store/history.js";
import { hashOf } from "../workspace/text.js";
import type { EditedFile } from "./edit.js";
import type { Problem } from "./problem.js";
import type { Scene } from "./scene.js";
import { calledName } from "./uses/names.js";

export interface FormerEdge {
  readonly line: number;
  readonly kind: EdgeKind;
  readonly target: string;
  readonly inferred: 0 | 1;
}

export interface Wanted {
  /** The files whose sites are asked about, by their present paths. */
  readonly paths: readonly string[];
  readonly links: boolean;
}

/** Files go by the paths that they have now, and lines by the numbers that they had then. */
export class Past {
  private readonly sitesIn = memoized((path: string): FileSites | undefined => {
    const formerPath = this.scene.edit.previousPathOf(path);
    return formerPath === undefined ? undefined : this.history.sitesAt(this.state, formerPath);
  });

  constructor(
    private readonly scene: Scene,
    private readonly history: History,
    private readonly state: number,
  ) {}

  get links(): Links {
    return this.history.linksAt(this.state);
  }

  edgesAt(path: string, lines: readonly number[]): FormerEdge[] {
    return (this.sitesIn(path)?.edges ?? []).flatMap(([line, kind, target, inferred]) =>
      lines.includes(line) && kind !== "imports" ? { line, kind, target, inferred } : [],
    );
  }

  /** Whether a problem's line, which the edit has left as it was, surely led to its cause or to an overload of that. */
  confirms({ file_path: path, line, cause }: Problem): boolean {
    const meant = this.scene.node(cause);
    return this.edgesAt(path, this.scene.formerLinesAt({ path, line })).some(({ target, inferred }) => {
      const symbol = inferred ? undefined : this.scene.formerSymbol(target);
      return symbol && meant && symbol.path === meant.path && calledName(symbol) === calledName(meant);
    });
  }

  importsIn(path: string): FileSites["imports"] {
    return this.sitesIn(path)?.imports ?? [];
  }

  /** Whether a file knew a symbol by another name than its own. */
  hadAlias(path: string, name: string, target: string): boolean {
    return this.sitesIn(path)?.aliases.some(([alias, id]) => alias === name && id === target) ?? false;
  }

  /** The lines on which nothing explained a name. */
  openLinesIn(path: string, name: string, kind: OccurrenceKind): number[] {
    const words = this.sitesIn(path)?.words;
    const all = words ? new PackedWords(words).of(hashOfWord(keyWordOf(name) ?? name)) : [];
    return all.flatMap((each) => (each.kind === kind ? each.line : []));
  }
}

export async function withPast<Result>(
  scene: Scene,
  index: Connection,
  wanted: Wanted,
  read: (past: Past) => Result,
): Promise<Result> {
  // Names are resolved within a family, so only links need the past of the others.
  const families = new Set(wanted.paths.map((path) => supportFor(path)?.id));
  const bearing = scene.edit.files.filter(
    ({ path, previousPath = path ?? "", before }) => wanted.links || families.has(supportFor(previousPath, before)?.id),
  );
  const history = new History(index);
  const state = rememberedState(scene, index, bearing, wanted);
  if (state !== undefined) return read(new Past(scene, history, state));
  const rewinding = { texts: textsBefore(bearing), wanted: wanted.paths, wantsLinks: wanted.links };
  return rewind(scene.root, index, rewinding, (copy) => read(new Past(scene, new History(copy), PRESENT)));
}

/** By path. A file that was not there has none. */
function textsBefore(files: readonly EditedFile[]): Map<string, string | undefined> {
  return new Map([
    ...files.flatMap(({ path }) => (path === undefined ? [] : [[path, undefined] as const])),
    ...files.flatMap(({ previousPath, before }) =>
      previousPath === undefined ? [] : [[previousPath, before] as const],
    ),
  ]);
}

/**
 * The state that differs from the base in the fewest files, and in none that matters. A note or a config that was
 * never committed is in every state, so a perfect match is too much to ask.
 */
function rememberedState(
  scene: Scene,
  index: Connection,
  bearing: readonly EditedFile[],
  wanted: Wanted,
): number | undefined {
  const [files, texts] = [new FileTable(index), textsBefore(scene.edit.files)];
  const hashAtBase = memoized((path: string): string | null => {
    const text = texts.get(path);
    if (text !== undefined) return hashOf(text);
    return texts.has(path) ? null : (files.at(path)?.hash ?? null);
  });
  const needed = [
    ...bearing.flatMap(({ path, previousPath }) =>
      previousPath !== undefined && (path !== previousPath || scene.node(path)) ? previousPath : [],
    ),
    ...wanted.paths.flatMap((path) => scene.edit.previousPathOf(path) ?? []),
  ];
  const differing = new Set(texts.keys());
  let best: { state: number; distance: number } | undefined;
  for (const [state, versions] of groupBy(new History(index).versions(), ({ state }) => state)) {
    for (const { path, hash } of versions) {
      if (hash === hashAtBase(path)) differing.delete(path);
      else differing.add(path);
    }
    const isNearer = !best || differing.size < best.distance;
    if (isNearer && !needed.some((path) => differing.has(path))) best = { state, distance: differing.size };
  }
  return best?.state;
}
