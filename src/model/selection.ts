const BINS = 1024;

/** The positions of the `count` highest scores above `floor`, best first. A histogram spares sorting them all. */
export function highest(scores: Float32Array, count: number, floor = Number.NEGATIVE_INFINITY): number[] {
  let least = Number.POSITIVE_INFINITY;
  let most = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] as number;
    if (score < least) least = score;
    if (score > most) most = score;
  }
  const scale = (BINS - 1) / (most - least || 1);
  const bins = new Int32Array(BINS);
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] as number;
    if (score <= floor) continue;
    const bin = ((score - least) * scale) | 0;
    bins[bin] = (bins[bin] as number) + 1;
  }
  let lowest = BINS;
  for (let taken = 0; taken < count && lowest > 0; ) taken += bins[--lowest] as number;
  const kept: number[] = [];
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] as number;
    if ((score - least) * scale >= lowest && score > floor) kept.push(at);
  }
  return kept.sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, count);
}
