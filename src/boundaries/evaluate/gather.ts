/**
 * `flatMap`, for lists that nobody changes. Most expressions have one value, and then nothing need be copied. V8's own
 * `flatMap` takes several times as long even for more.
 */
export function gather<Item, Result>(
  items: readonly Item[],
  resultsOf: (item: Item) => readonly Result[],
): readonly Result[] {
  if (items.length === 1) return resultsOf(items[0] as Item);
  const results: Result[] = [];
  for (const item of items) for (const result of resultsOf(item)) results.push(result);
  return results;
}
