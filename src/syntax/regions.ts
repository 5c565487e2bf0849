import type { Declaration, Scope } from "./parsed-file.js";

/** An offset past any text. Unlike infinity it is a small integer, which V8 stores with no box. */
export const END_OF_FILE = 2 ** 30 - 1;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A stretch of a file in which one scope is in force, and sites belong to one symbol. */
export interface Region extends Span {
  readonly scope: Scope;
  readonly owner: Declaration | undefined;
  /** Whether the names in it are no uses of anything. */
  readonly isIgnored: boolean;
}

interface Nested extends Region {
  readonly children: Nested[];
}

/** Nested regions. They must be added in the order of the text, outer ones first. */
export class Regions {
  private readonly root: Nested;
  /** The last answer, and the offsets that have it too. Offsets mostly come in the order of the text. */
  private last: Nested;
  private lastStart = 0;
  private lastEnd = 0;

  constructor(scope: Scope) {
    this.root = { start: 0, end: END_OF_FILE, scope, owner: undefined, isIgnored: false, children: [] };
    this.last = this.root;
  }

  at(offset: number): Region {
    return offset >= this.lastStart && offset < this.lastEnd ? this.last : this.find(offset);
  }

  /** Adds a region that differs from the one around it in what is given. */
  add({ start, end }: Span, change: Partial<Omit<Region, keyof Span>>): void {
    const outer = this.find(start);
    const { scope = outer.scope, owner = outer.owner, isIgnored = outer.isIgnored } = change;
    outer.children.push({ start, end, scope, owner, isIgnored, children: [] });
    this.lastEnd = 0;
  }

  private find(offset: number): Nested {
    let region = this.root;
    let start = 0;
    let end = END_OF_FILE;
    for (;;) {
      const { children } = region;
      let before: Nested | undefined;
      for (let low = 0, high = children.length; low < high; ) {
        const middle = (low + high) >> 1;
        const child = children[middle] as Nested;
        if (child.start <= offset) {
          before = child;
          low = middle + 1;
        } else {
          end = Math.min(end, child.start);
          high = middle;
        }
      }
      if (before === undefined) break;
      start = Math.max(start, before.start);
      if (offset >= before.end) {
        start = Math.max(start, before.end);
        break;
      }
      end = Math.min(end, before.end);
      region = before;
    }
    this.last = region;
    this.lastStart = start;
    this.lastEnd = end;
    return region;
  }
}
