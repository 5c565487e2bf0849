// Chooses how to lay a diagram out in the room that it has. Text is never scaled: what does not fit is scrolled.
import { inLayers, type Layering, SPACING } from "./layers.js";
import { type Box, type Direction, type Layout, MARGIN, type Plan, type Shape } from "./model.js";
import { stackOf } from "./stack.js";

interface Room {
  readonly width: number;
  readonly height: number;
}

const NARROW = 660;
const COLUMNS = 3;
const CARD_WIDTHS = { free: [270, 240, 215, 195, 175], downwards: [440, 360, 300, 250, 215, 180] };
const MAX_COLUMN_WIDTH = 320;
const USUAL_HEIGHT = 72;
/** Scrolling sideways is so many times worse than scrolling down. */
const SIDEWAYS = 6;
const LINK_LENGTH_PER_PIXEL = 20;
const CORNERS = ["UL", "UR", "DL", "DR"] as const;
const GAP = 12;

export function fit(shape: Shape, room: Room): Plan {
  if (room.width < NARROW) return stackOf(shape, room.width);
  const { arrangement } = shape;
  const layOut = (layering: Layering, heightOf: (key: string) => number): Layout =>
    arrangement === "free" ? withLooseCardsBelow(shape, layering, room, heightOf) : inLayers(shape, layering, heightOf);
  const best = (trials: readonly Layering[]): Layering =>
    trials
      .map((layering) => ({
        layering,
        cost:
          costOf(
            layOut(layering, () => USUAL_HEIGHT),
            room,
          ) - layering.cardWidth,
      }))
      .reduce((least, trial) => (trial.cost < least.cost ? trial : least)).layering;
  const choose = (): Layering => {
    // These cards keep their width when a further column opens.
    if (arrangement === "columns") {
      const gaps = 2 * MARGIN + (COLUMNS - 1) * SPACING.LR.ranksep;
      return { direction: "LR", cardWidth: Math.min(MAX_COLUMN_WIDTH, Math.floor((room.width - gaps) / COLUMNS)) };
    }
    const directions: Direction[] = arrangement === "free" ? ["TB", "LR"] : ["TB"];
    const rough = best(
      directions.flatMap((direction) => CARD_WIDTHS[arrangement].map((cardWidth) => ({ direction, cardWidth }))),
    );
    return arrangement === "free" ? best([rough, ...CORNERS.map((align) => ({ ...rough, align }))]) : rough;
  };
  const layering = choose();
  return { cardWidth: layering.cardWidth, layOut: (heightOf) => layOut(layering, heightOf) };
}

/** In pixels: what must be scrolled, and some of the length of the links. */
function costOf({ width, height, overhang = 0, boxes, lines }: Layout, room: Room): number {
  const length = lines.reduce((sum, [{ from, to }]) => {
    const [source, target] = [boxes.get(from), boxes.get(to)] as [Box, Box];
    return sum + Math.hypot(source.x - target.x, source.y - target.y);
  }, 0);
  const [wider, higher] = [Math.max(0, width + 2 * overhang - room.width), Math.max(0, height - room.height)];
  return SIDEWAYS * wider + higher + length / LINK_LENGTH_PER_PIXEL;
}

/** dagre would put all the cards that have no link in one long layer. They fill rows under the others instead. */
function withLooseCardsBelow(shape: Shape, layering: Layering, room: Room, heightOf: (key: string) => number): Layout {
  const { cardWidth } = layering;
  const ends = new Set(shape.links.flatMap(({ from, to }) => [from, to]));
  const linked = inLayers({ ...shape, keys: shape.keys.filter((key) => ends.has(key)) }, layering, heightOf);
  const loose = shape.keys.filter((key) => !ends.has(key));
  const perRow = Math.min(loose.length, Math.floor((room.width - 2 * MARGIN + GAP) / (cardWidth + GAP)));
  const rowWidth = (cards: number): number => cards * (cardWidth + GAP) - GAP;
  const width = Math.max(linked.width, 2 * MARGIN + rowWidth(perRow));
  const boxes = new Map(linked.boxes);
  let y = Math.max(linked.height, MARGIN);
  for (let first = 0; first < loose.length; first += perRow) {
    const row = loose.slice(first, first + perRow);
    // All is centred on the linked cards, so a wider row starts to the left of them.
    const left = (linked.width - rowWidth(row.length)) / 2;
    for (const [at, key] of row.entries())
      boxes.set(key, { x: left + at * (cardWidth + GAP), y, width: cardWidth, height: heightOf(key) });
    y += Math.max(...row.map(heightOf)) + GAP;
  }
  return { ...linked, boxes, height: y, overhang: (width - linked.width) / 2 };
}
