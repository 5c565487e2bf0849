import type { ImportFact } from "../../../model/facts.js";
import { platformOf, variantsFor } from "../projects/platforms.js";
import type { Questions } from "../resolve/questions.js";
import { merge, NOTHING, type TargetFinder, type Targets } from "../resolve/targets.js";
import type { Declared } from "../syntax/outline.js";
import type { NameUse } from "../syntax/sites.js";

/** The compiler follows an import to one platform's file. This adds what the other platforms' files have in its place. */
export class PlatformVariants {
  /** The files that imports ask for with their platform, as `./button.ios` does. */
  private readonly named: ReadonlySet<string>;
  private readonly imported: ReadonlyMap<string, string>;

  constructor(
    private readonly path: string,
    imports: readonly ImportFact[],
    private readonly questions: Questions,
    private readonly finder: TargetFinder,
  ) {
    this.imported = new Map(
      (questions.modules.hasVariants ? imports : []).flatMap(({ specifier, answer }) =>
        answer.outcome === "file" ? [[specifier, answer.target]] : [],
      ),
    );
    this.named = new Set([...this.imported].flatMap(([specifier, target]) => (platformOf(specifier) ? target : [])));
  }

  /** Splits what a site reaches into what the compiler's answer proves, and what rests on the platform. */
  split(site: NameUse, found: Targets): { proved: Targets; guessed: Targets } {
    const { modules } = this.questions;
    if (!modules.hasVariants) return { proved: found, guessed: NOTHING };
    const { imported } = site.binding ?? {};
    const module = imported && !site.receiver ? this.imported.get(imported.specifier) : undefined;
    const name = imported?.name;
    const isDirect = module !== undefined && name !== undefined && this.variantsOf(module).length > 0;
    const varied = found.targets.filter(({ path }) => this.variantsOf(path).length > 0);
    if (!isDirect && varied.length === 0) return { proved: found, guessed: NOTHING };
    const guessed = isDirect
      ? this.variantsOf(module).map((path) => this.exported(path, name, site))
      : varied.flatMap((target) => this.variantsOf(target.path).map((path) => this.counterpart(target, path, site)));
    const holds = (path: string): boolean =>
      this.variantsOf(path).length === 0 ||
      (this.variantsOf(path).includes(path) && (!platformOf(path) || modules.choosesPlatform(this.path)));
    const proved = found.targets.filter(({ path }) => holds(isDirect ? module : path));
    const all = merge(guessed);
    return {
      proved: proved.length === found.targets.length ? found : { ...NOTHING, targets: proved },
      guessed: {
        ...all,
        targets: all.targets.filter(({ id }) => !proved.some((each) => each.id === id)),
        inferred: true,
      },
    };
  }

  private variantsOf(module: string): readonly string[] {
    const all = this.questions.modules.variantsOf(module);
    return this.named.has(module) || all.includes(this.path) ? [] : variantsFor(this.path, all);
  }

  private exported(path: string, name: string, { kind, meaning }: NameUse): Targets {
    const symbol = this.questions.exportOf(path, name);
    return symbol ? this.finder.ofSymbol(symbol, meaning, kind === "references" ? "first" : "final") : NOTHING;
  }

  /** It has the same name, or both are default exports. */
  private counterpart(target: Declared, path: string, site: NameUse): Targets {
    if (!this.questions.has(path)) return NOTHING;
    if (this.exported(target.path, "default", site).targets.some(({ id }) => id === target.id))
      return this.exported(path, "default", site);
    const id = path + target.id.slice(target.path.length);
    const [index] = [...this.questions.outlineOf(path).declared].find(([, each]) => each.id === id) ?? [];
    return index === undefined
      ? this.exported(path, target.name, site)
      : this.finder.ofWritten(this.questions.nodeAt({ path, index }), "final");
  }
}
