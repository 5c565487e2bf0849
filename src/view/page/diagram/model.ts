import type { ComponentChildren } from "preact";

export interface Card {
  readonly key: string;
  readonly content: ComponentChildren;
  readonly look?: "subject" | "selected" | "faint" | "caption" | undefined;
}

export interface Link {
  readonly from: string;
  readonly to: string;
  readonly inferred?: boolean | undefined;
  readonly crosses?: boolean | undefined;
  /** `hidden` only holds a card in its place. */
  readonly look?: "faint" | "hidden" | undefined;
  /** Where its arrowheads are, if not at its end alone. */
  readonly heads?: "start" | "both" | undefined;
  /** From 0 to 1. */
  readonly strength?: number;
  readonly title?: string;
}

/** `columns` run from left to right, and keep their cards in order. `free` is whatever fits best. */
export type Arrangement = "columns" | "downwards" | "free";
export type Direction = "LR" | "TB";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly isStacked?: boolean;
  readonly width: number;
  readonly height: number;
  /** How far some cards stand out on both sides. */
  readonly overhang?: number;
  readonly boxes: ReadonlyMap<string, Box>;
  /** Each link with its SVG path. */
  readonly lines: readonly (readonly [Link, string])[];
}

export interface Shape {
  readonly keys: readonly string[];
  readonly captions: readonly string[];
  readonly links: readonly Link[];
  readonly arrangement: Arrangement;
}

/** A way to lay a shape out, once the heights of its cards at this width are known. */
export interface Plan {
  readonly cardWidth: number;
  layOut(heightOf: (key: string) => number): Layout;
}

export const MARGIN = 20;
/** A line ends this far from its card, and the arrowhead spans the rest. */
const HEAD = 9;

export const gapsOf = ({ heads }: Link): [start: number, end: number] => [
  heads ? HEAD : 0,
  heads === "start" ? 0 : HEAD,
];
