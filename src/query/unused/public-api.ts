// Whether a symbol is open to code that the index cannot see. Its language decides, from what is gathered here.
import type { Declared } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { getOrCreate, memoized } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { closure } from "../dispatch.js";
import { PackageFolders } from "./package-folders.js";

export class PublicApi {
  private readonly tests = new Map<string, (symbol: Declared) => boolean>();
  private readonly packages: PackageFolders;
  private readonly passersOf = memoized((path: string): string[] => {
    const { graph, dependents } = this.context;
    const next = (paths: readonly string[]): string[] => [
      ...paths.flatMap((each) => dependents.wildcardImportersOf(each)),
      ...[...graph.byRefs(dependents.reexportersOf(refsOf(paths))).values()].map((row) => row.path),
    ];
    const refsOf = (paths: readonly string[]): number[] => graph.byIds(paths).map(({ ref }) => ref);
    const pathsOf = (refs: Iterable<number>): string[] => [...graph.byRefs(refs).values()].map((row) => row.path);
    return pathsOf(closure(refsOf([path]), (refs) => refsOf(next(pathsOf(refs)))));
  });

  constructor(private readonly context: QueryContext) {
    this.packages = new PackageFolders(context);
  }

  has(row: NodeRow, owner: NodeRow | undefined): boolean {
    const { context } = this;
    const { api, text } = conventionsOf(row);
    if (!api) return true;
    const fileLines = context.linesOf(row.path);
    let start = row.line - 1;
    while (text.comment.test(fileLines[start - 1] ?? "")) start--;
    const source = fileLines.slice(start, row.endLine).join("\n");
    const isExported = context.accounts.isExported(owner ?? row);
    // `export * from "../core/cart"` makes it part of another package too.
    return [row.path, ...this.passersOf(row.path)].some((path) => {
      const manifest = this.packages.manifestOf(path, api);
      const folder = folderOf(manifest ?? "");
      const file = path.slice(folder.length && folder.length + 1);
      const isOpen = getOrCreate(this.tests, `${row.family} ${manifest}`, () =>
        api.openIn(this.packages.packageOf(manifest)),
      );
      return isOpen({ ...row, owner, source, fileLines, isExported, file });
    });
  }
}
