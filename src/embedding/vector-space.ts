import { highest } from "../model/selection.js";
import type { SignPage, VectorFile } from "../store/vector-file.js";
import { cosine, meanOf, scoreSigns, signTable } from "./vectors.js";

export interface Nearness {
  readonly plain: number;
  readonly distinct: number;
}

interface Mean {
  readonly center: Int8Array;
  readonly length: number;
  readonly lastId: number | undefined;
}

const MAX_SMALL_PAGES = 64;
const SAMPLED = 400;

/** Reads vectors for queries. It keeps their signs in memory, which is 48 bytes for each with the default model. */
export class VectorSpace {
  private pages: SignPage[] = [];
  private mean: Mean | undefined;

  constructor(readonly file: VectorFile) {}

  vectorsOf(passages: readonly (number | null)[]): Map<number | null, Int8Array> {
    const found = this.file.unlessDamaged(() => this.file.vectorsOf(passages.filter((hash) => hash !== null)), []);
    return new Map(found.map(({ passage, vector }) => [passage, vector]));
  }

  /** The cosine between a vector and each of the passages that have one. */
  similarities(to: Int8Array, passages: readonly (number | null)[]): Map<number | null, number> {
    return new Map([...this.vectorsOf(passages)].map(([passage, vector]) => [passage, cosine(to, vector)]));
  }

  /**
   * Like `similarities`, with a second figure: the cosine once what all of the project's vectors share is taken away.
   * In a logging library every passage is near a question about logs, and that nearness tells none of them apart.
   */
  contrasts(to: Int8Array, passages: readonly (number | null)[]): Map<number | null, Nearness> {
    const { center, length } = this.common();
    const toCenter = length * cosine(to, center);
    const distanceOf = (along: number): number => Math.sqrt(Math.max(1e-6, 1 - 2 * along + length * length));
    return new Map(
      [...this.vectorsOf(passages)].map(([passage, vector]) => {
        const [plain, along] = [cosine(to, vector), length * cosine(vector, center)];
        const distinct = (plain - toCenter - along + length * length) / (distanceOf(toCenter) * distanceOf(along));
        return [passage, { plain, distinct }];
      }),
    );
  }

  /** Scores every passage roughly, and gives a way to take any number of the nearest. Some have left the graph. */
  scan(query: Int8Array): (count: number) => number[] {
    this.file.unlessDamaged(() => this.readNewSigns(), undefined);
    const table = signTable(query);
    const starts: number[] = [];
    const scores = new Float32Array(this.pages.reduce((sum, { passages }) => sum + passages.length, 0));
    let start = 0;
    for (const { passages, bits } of this.pages) {
      starts.push(start);
      scoreSigns(table, bits, scores.subarray(start, start + passages.length));
      start += passages.length;
    }
    return (count) =>
      highest(scores, count).map((at) => {
        const page = starts.findLastIndex((first) => first <= at);
        return this.pages[page]?.passages[at - (starts[page] ?? 0)] ?? 0;
      });
  }

  /** The mean of the unit vectors, from a sample. It is taken again whenever vectors have been added. */
  private common(): Mean {
    const lastId = this.pages.at(-1)?.lastId;
    if (this.mean && this.mean.lastId === lastId) return this.mean;
    const sample = this.file.unlessDamaged(() => this.file.sample(SAMPLED), []);
    const center = meanOf(sample) ?? new Int8Array();
    // The mean of a few vectors is mostly those vectors, so it counts for less.
    const length = sample.reduce((sum, vector) => sum + cosine(vector, center), 0) / (sample.length + 20);
    this.mean = { center, length, lastId };
    return this.mean;
  }

  private readNewSigns(): void {
    // Each edit adds a page. Reading all anew joins them, and drops what has been deleted.
    if (this.pages.filter(({ passages }) => passages.length < 1000).length > MAX_SMALL_PAGES) this.pages = [];
    for (;;) {
      const page = this.file.signsAfter(this.pages.at(-1)?.lastId ?? 0);
      if (!page) return;
      this.pages.push(page);
    }
  }
}
