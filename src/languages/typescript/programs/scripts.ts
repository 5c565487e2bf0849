import type { API } from "typescript/sync";
import { append, getOrCreate } from "../../../model/collections.js";
import { type FileFacts, takesWholeKey } from "../../../model/facts.js";
import { compareText } from "../../../model/graph.js";
import { isWithin, withPlainCharacters } from "../../../model/paths.js";
import { hashOf } from "../../../workspace/text.js";
import type { SourceTexts } from "../../hosting/source-texts.js";
import type { Script } from "../components/addendum.js";
import { scriptOf } from "../components/script.js";
import { Additions, type Framework, type Offered, type SourceFile } from "../frameworks/framework.js";
import { FRAMEWORKS } from "../frameworks/registry.js";
import type { RepositoryLayout } from "../projects/repository.js";
import { treeOf } from "../syntax/tree.js";

type Offers = readonly (readonly [key: string, offer: Offered<object>])[];

interface Completed {
  /** Unset if nothing was added. */
  readonly script: Script | undefined;
  readonly keys: ReadonlySet<string>;
  readonly imports: readonly string[];
  readonly wholeModules: readonly string[];
}

const UNTOUCHED: Completed = { script: undefined, keys: new Set(), imports: [], wholeModules: [] };

/** What the compiler is given for each file, with what its frameworks add. That can change with another file's text. */
export class Scripts {
  private readonly completed = new Map<string, Completed>();
  private readonly offers = new Map(FRAMEWORKS.map((framework) => [framework, new Map<string, Offers>()]));
  /** By a framework's name and a folder. */
  private readonly catalogs = new Map<string, Map<string, Offered<object>[]>>();

  constructor(
    private readonly api: API,
    private readonly texts: SourceTexts,
    private readonly repository: () => RepositoryLayout,
  ) {}

  has(path: string): boolean {
    return this.texts.has(path);
  }

  /** A file that is not indexed is given as empty, since nothing would tell us when it changes. */
  of(path: string): Script {
    return this.completedAt(path).script ?? scriptOf(path, this.has(path) ? this.texts.read(path) : "");
  }

  /** Gives the other files whose scripts have changed with these. */
  noteChanged(paths: readonly string[], isNewLayout: boolean): string[] {
    const keys = new Set<string>();
    for (const path of paths) this.completed.delete(path);
    for (const [framework, known] of this.offers) {
      if (isNewLayout) known.clear();
      for (const path of paths.filter((each) => known.has(each))) {
        const before = known.get(path) ?? [];
        known.delete(path);
        const after = this.offersOf(framework, path);
        if (JSON.stringify(before) !== JSON.stringify(after)) for (const [key] of [...before, ...after]) keys.add(key);
      }
    }
    if (keys.size === 0 && !isNewLayout) return [];
    this.catalogs.clear();
    const stale = [...this.completed].filter(([, each]) => isNewLayout || [...keys].some((key) => each.keys.has(key)));
    for (const [path] of stale) this.completed.delete(path);
    const summaryOf = (each?: Completed): string => JSON.stringify([each?.script?.code, each?.script?.addendum]);
    return stale.flatMap(([path, before]) => (summaryOf(before) === summaryOf(this.completedAt(path)) ? [] : path));
  }

  /** Adds what a file offers and what it looked up. */
  withKeys(facts: FileFacts): FileFacts {
    const { keys, imports, wholeModules } = this.completedAt(facts.path);
    const provides = new Map(facts.keys?.provides);
    for (const [key, offer] of FRAMEWORKS.flatMap((framework) => this.offersOf(framework, facts.path)))
      provides.set(key, hashOf(JSON.stringify([provides.get(key), offer])));
    const lookedUp = [...keys, ...wholeModules.map(takesWholeKey)].map((key) => [key, false] as const);
    return {
      ...facts,
      surface: imports.length > 0 ? hashOf(JSON.stringify([facts.surface, imports])) : facts.surface,
      keys: { provides, dependsOn: new Map([...lookedUp, ...(facts.keys?.dependsOn ?? [])]) },
    };
  }

  private completedAt(path: string): Completed {
    return getOrCreate(this.completed, path, () => this.read(path, (file) => this.complete(file)) ?? UNTOUCHED);
  }

  private complete(file: SourceFile): Completed {
    const keys = new Set<string>();
    const additions = new Additions(file);
    for (const framework of FRAMEWORKS) {
      // They will be asked for, and the file is at hand now.
      this.offersOf(framework, file.path, file);
      const find = (own: string, folder = ""): readonly Offered<object>[] => {
        const key = `${framework.name} ${own}`;
        keys.add(key);
        return this.catalogOf(framework, folder).get(key) ?? [];
      };
      framework.complete(file, find, additions);
    }
    const script = additions.finish();
    if (!script && keys.size === 0) return UNTOUCHED;
    const imports = additions.imports.flatMap(({ code, bindsName }) => (bindsName ? code : []));
    return { script, keys, imports, wholeModules: [...additions.modules.keys()] };
  }

  private catalogOf(framework: Framework<object>, folder: string): ReadonlyMap<string, Offered<object>[]> {
    return getOrCreate(this.catalogs, `${framework.name} ${folder}`, () => {
      const catalog = new Map<string, Offered<object>[]>();
      const paths = [...this.repository().projectOf.keys()].filter((path) => isWithin(folder, path));
      for (const path of paths.sort(compareText))
        for (const [key, offer] of this.offersOf(framework, path)) append(catalog, key, offer);
      return catalog;
    });
  }

  private offersOf(framework: Framework<object>, path: string, atHand?: SourceFile): Offers {
    return getOrCreate(this.offers.get(framework) ?? new Map<string, Offers>(), path, () =>
      (atHand ? framework.offersOf(atHand) : (this.read(path, (file) => framework.offersOf(file)) ?? [])).map(
        ([key, offer]) => [`${framework.name} ${key}`, { ...offer, path }] as const,
      ),
    );
  }

  /** Gives nothing for a file that is gone, or nested too deeply for the stack. */
  private read<Result>(path: string, use: (file: SourceFile) => Result): Result | undefined {
    if (!this.has(path)) return undefined;
    let text: string | undefined;
    let script: Script | undefined;
    let parsed: ReturnType<API["createSourceFile"]> | undefined;
    const file: SourceFile = {
      path,
      repository: this.repository(),
      text: () => (text ??= this.texts.read(path)),
      script: () => (script ??= scriptOf(path, file.text())),
      syntax: () => {
        parsed ??= this.api.createSourceFile(withPlainCharacters(path) + file.script().suffix, file.script().code);
        return treeOf(parsed.sourceFile);
      },
    };
    try {
      return use(file);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    } finally {
      parsed?.dispose();
    }
  }
}
