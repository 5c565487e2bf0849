/** Each signal's worth with vectors, and without. A point is about a factor of e in the odds of being the answer. */
export type Weights<Signal extends string> = Readonly<Record<Signal, readonly [withVectors: number, without: number]>>;

export function weightedSum<Signal extends string>(
  weights: Weights<Signal>,
  signals: Readonly<Record<NoInfer<Signal>, number>>,
  hasVectors: boolean,
): number {
  let sum = 0;
  for (const name in weights) sum += weights[name][hasVectors ? 0 : 1] * signals[name];
  return sum;
}

/** 0 for a count of 1, a half for 10, and 1 from 100 on. */
export const magnitudeOf = (count: number): number => Math.min(1, Math.log10(count) / 2);
