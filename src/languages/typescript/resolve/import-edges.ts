import type { EdgeFact, ImportFact } from "../../../model/facts.js";
import type { ModuleAnswer, ModuleResolution } from "../projects/module-resolution.js";
import { platformOf, variantsFor } from "../projects/platforms.js";
import type { PatternSite } from "../syntax/sites.js";

/** A file's `imports` edges, and a fact for each further file that one import loads: by a pattern, or for a platform. */
export class ImportEdges {
  readonly imports: ImportFact[] = [];
  readonly edges: EdgeFact[] = [];

  constructor(
    private readonly path: string,
    private readonly modules: ModuleResolution,
  ) {}

  /** Adds the edges of a written import. */
  addWritten({ specifier, mode, line, answer }: ImportFact, { guessed }: Partial<ModuleAnswer> = {}): void {
    if (answer.outcome !== "file") return;
    const all = this.modules.variantsOf(answer.target);
    const isChosen = all.length > 0 && !platformOf(specifier) && !all.includes(this.path);
    const isProved = !isChosen || !platformOf(answer.target) || this.modules.choosesPlatform(this.path);
    for (const target of isChosen ? variantsFor(this.path, all) : [answer.target])
      this.addEdge(target, line, !guessed && isProved && target === answer.target);
    this.addFacts(specifier, mode, line, all);
  }

  /** Gives the files that it loads. */
  addPattern({ load: { pattern } }: PatternSite, line: number): readonly string[] {
    const specifier = JSON.stringify(pattern);
    const entry = { path: this.path, specifier, mode: "pattern" };
    const targets = this.modules.furtherFilesOf(entry);
    for (const target of targets) this.addEdge(target, line, pattern.is !== "computed");
    this.addFacts(specifier, "pattern", line, targets);
    // The place after the last has an answer as soon as one more file fits.
    this.imports.push({ specifier, mode: `pattern ${targets.length}`, line, answer: { outcome: "unknown" } });
    return targets;
  }

  private addEdge(to: string, line: number, isExact: boolean): void {
    this.edges.push({ kind: "imports", from: this.path, to, line, resolution: isExact ? "exact" : "inferred" });
  }

  private addFacts(specifier: string, mode: string, line: number, targets: readonly string[]): void {
    targets.forEach((target, at) => {
      this.imports.push({ specifier, mode: `${mode} ${at}`, line, answer: { outcome: "file", target } });
    });
  }
}
