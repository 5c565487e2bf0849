/** The positions of the highest scores above a floor, best first, without sorting them all. */
export function highest(scores: Float32Array, count: number, floor = Number.NEGATIVE_INFINITY): number[] {
  let kept: number[] = [];
  let bar = floor;
  const prune = (): void => {
    const ordered = Float32Array.from(kept, (at) => scores[at] as number).sort();
    bar = ordered.at(-count) ?? bar;
    const above = kept.filter((at) => (scores[at] as number) > bar);
    kept = [...above, ...kept.filter((at) => scores[at] === bar)].slice(0, count);
  };
  for (let at = 0; at < scores.length; at++) {
    if ((scores[at] as number) > bar && kept.push(at) >= 4 * count) prune();
  }
  prune();
  return kept.sort((a, b) => (scores[b] as number) - (scores[a] as number));
}
