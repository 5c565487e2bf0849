import type { Surface, SymbolFact } from "../../../model/facts.js";
import { lineColumnFinder } from "../../../workspace/text.js";
import { templateStartIn } from "../components/addendum.js";
import type { SyntaxFile } from "../syntax/nodes.js";
import type { FullOutline } from "../syntax/outline.js";
import type { PlaceAt } from "../syntax/places.js";
import { type FileSites, sitesOf } from "../syntax/sites.js";
import { surfaceOf } from "../syntax/surface.js";
import type { Questions } from "./questions.js";

/** Runs `ask`, and does `chore` while the compiler answers. */
export type Meanwhile = <Answer>(ask: () => Answer, chore: () => void) => Answer;

const AHEAD = new WeakMap<SyntaxFile, Reading>();

/** What a file's tree tells without the compiler, and so can be worked out while the compiler is busy. */
export class Reading {
  readonly file: SyntaxFile;
  readonly full: FullOutline;
  readonly sites: FileSites;
  readonly placeAt: PlaceAt;
  private knownSymbols: SymbolFact[] | undefined;
  private knownSurface: Surface | undefined;

  private constructor(
    private readonly path: string,
    questions: Questions,
  ) {
    this.file = questions.syntaxOf(path);
    this.full = questions.fullOutlineOf(path);
    this.sites = sitesOf(this.file, path, this.full);
    this.placeAt = lineColumnFinder(this.file.text);
  }

  /** Fetches a file's tree, and gives the chore of reading it. */
  static ahead(path: string, questions: Questions): () => void {
    const file = questions.syntaxOf(path);
    return () => AHEAD.set(file, AHEAD.get(file) ?? new Reading(path, questions));
  }

  /** A reading serves one analysis, which marks its account of the words. */
  static take(path: string, questions: Questions): Reading {
    const file = questions.syntaxOf(path);
    const reading = AHEAD.get(file) ?? new Reading(path, questions);
    AHEAD.delete(file);
    return reading;
  }

  symbols(): SymbolFact[] {
    this.knownSymbols ??= this.full.symbols(this.placeAt);
    return this.knownSymbols;
  }

  surface(): Surface {
    this.knownSurface ??= surfaceOf(this.file, this.path, this.full.outline, templateStartIn(this.file.text));
    return this.knownSurface;
  }
}
