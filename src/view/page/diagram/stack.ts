// For a narrow window: the cards one below the other, in the order of their layers, with the links in lanes beside them.
import { curveBasis, line } from "d3-shape";
import { groupBy } from "../../../model/collections.js";
import { inLayers } from "./layers.js";
import { type Box, gapsOf, type Link, MARGIN, type Plan, type Shape } from "./model.js";

const GAP = { cards: 8, layers: 22 };
const LANE = 9;
const MAX_LANES = 8;
const STUB = 28;
const CORNER = 7;

export function stackOf(shape: Shape, room: number): Plan {
  const ends = new Set(shape.links.flatMap(({ from, to }) => [from, to]));
  const order = [...inLayers(shape, { direction: "LR", cardWidth: 1 }, () => 1).boxes].sort(
    ([first, a], [second, b]) => Number(ends.has(second)) - Number(ends.has(first)) || a.x - b.x || a.y - b.y,
  );
  const rows = new Map(order.map(([key], row) => [key, row]));
  const links = shape.links.filter(({ from, to, look }) => look !== "hidden" && rows.has(from) && rows.has(to));
  const lanes = lanesOf(links, rows);
  const laneCount = Math.max(0, ...lanes.values());
  const lane = LANE * Math.min(1, MAX_LANES / Math.max(1, laneCount));
  const x = MARGIN + (links.length > 0 ? STUB + lane * laneCount : 0);
  const cardWidth = room - x - MARGIN;
  const draw = line().curve(curveBasis);
  return {
    cardWidth,
    layOut(heightOf) {
      const boxes = new Map<string, Box>();
      let bottom = 0;
      for (const [row, [key, layered]] of order.entries()) {
        const y = bottom + (order[row - 1]?.[1].x === layered.x ? GAP.cards : GAP.layers);
        boxes.set(key, { x, y, width: cardWidth, height: heightOf(key) });
        bottom = y + heightOf(key);
      }
      const lines = links.map((link): [Link, string] => {
        const [source, target] = [boxes.get(link.from), boxes.get(link.to)] as [Box, Box];
        const [start, end] = [source.y + source.height * 0.68, target.y + target.height * 0.32];
        const [left, bend] = [x - STUB - lane * (lanes.get(link) ?? 0), CORNER * Math.sign(end - start)];
        const [tail, head] = gapsOf(link);
        const corners: [number, number][] = [
          [x - tail, start],
          [left + CORNER, start],
          [left, start],
          [left, start + bend],
          [left, end - bend],
          [left, end],
          [left + CORNER, end],
          [x - head, end],
        ];
        return [link, draw(corners) ?? ""];
      });
      return { isStacked: true, width: room, height: bottom + MARGIN, boxes, lines };
    },
  };
}

/** Like links into one card, or out of one, share a lane. Each such bundle takes the innermost lane that is free. */
function lanesOf(links: readonly Link[], rows: ReadonlyMap<string, number>): Map<Link, number> {
  const [into, outOf] = [groupBy(links, ({ to }) => to), groupBy(links, ({ from }) => from)];
  const bundles = groupBy(links, ({ from, to, inferred, crosses }) => {
    const hub = (into.get(to)?.length ?? 0) >= (outOf.get(from)?.length ?? 0) ? `into ${to}` : `out of ${from}`;
    return `${Boolean(inferred)} ${Boolean(crosses)} ${hub}`;
  });
  const spans = [...bundles.values()].map((bundle) => {
    const ends = bundle.flatMap(({ from, to }) => [(rows.get(from) ?? 0) + 0.5, rows.get(to) ?? 0]);
    return { bundle, top: Math.min(...ends), bottom: Math.max(...ends), lane: -1 };
  });
  for (const span of spans.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
    const taken = spans.filter(({ top, bottom }) => top <= span.bottom && span.top <= bottom).map(({ lane }) => lane);
    while (taken.includes(span.lane)) span.lane++;
  }
  return new Map(spans.flatMap(({ bundle, lane }) => bundle.map((link) => [link, lane] as const)));
}
