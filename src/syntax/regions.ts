import { partitionPoint } from "../model/collections.js";
import type { Declaration, Scope } from "./parsed-file.js";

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

  constructor(scope: Scope) {
    this.root = { start: 0, end: Number.POSITIVE_INFINITY, scope, owner: undefined, isIgnored: false, children: [] };
  }

  at(offset: number): Region {
    return this.nestedAt(offset);
  }

  /** Adds a region that differs from the one around it in what is given. */
  add({ start, end }: Span, change: Partial<Omit<Region, keyof Span>>): void {
    const outer = this.nestedAt(start);
    outer.children.push({ ...outer, ...change, start, end, children: [] });
  }

  private nestedAt(offset: number): Nested {
    for (let region = this.root; ; ) {
      const { children } = region;
      const child = children[partitionPoint(children.length, (at) => (children[at] as Nested).start <= offset) - 1];
      if (!child || offset >= child.end) return region;
      region = child;
    }
  }
}
