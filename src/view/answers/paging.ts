import { increment } from "../../model/collections.js";

/** A part of a list. Pages count from 1. */
export interface Page<Item> {
  readonly items: readonly Item[];
  readonly page: number;
  readonly size: number;
  readonly total: number;
}

/** A list may have shrunk since its address was made, so a page past the end is the last one. */
export function pageAt<Item>(all: readonly Item[], wanted: number, size: number): Page<Item> {
  const page = Math.max(1, Math.min(wanted, Math.ceil(all.length / size)));
  return { items: all.slice((page - 1) * size, page * size), page, size, total: all.length };
}

/** The first of each kind, then the second of each, and so on, so that no kind is missing from the first page. */
export function inTurns<Item>(items: readonly Item[], kindOf: (item: Item) => string): Item[] {
  const counts = new Map<string, number>();
  return items
    .map((item) => ({ item, turn: increment(counts, kindOf(item)) }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}
