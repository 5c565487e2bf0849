// Lays cards out in layers with dagre, and joins them with curves that bend only between the layers.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import { curveBumpX, curveBumpY, line } from "d3-shape";
import { groupBy } from "../../../model/collections.js";
import { type Box, type Direction, gapsOf, type Layout, type Link, MARGIN, type Shape } from "./model.js";

/** A place `along` the direction of the links, and `across` it. */
type Spot = [along: number, across: number];

export const SPACING = { LR: { ranksep: 52, nodesep: 8, edgesep: 6 }, TB: { ranksep: 42, nodesep: 16, edgesep: 14 } };
const PORT_SPACING = { LR: 12, TB: 22 };
const CORNER = 9;

export interface Layering {
  readonly direction: Direction;
  readonly cardWidth: number;
  /** The corner towards which cards line up. Without one, they are centred among their neighbours. */
  readonly align?: NonNullable<GraphLabel["align"]>;
}

export function inLayers(shape: Shape, layering: Layering, heightOf: (key: string) => number): Layout {
  const { direction, cardWidth: width, align } = layering;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({
    rankdir: direction,
    align,
    marginx: MARGIN,
    marginy: MARGIN,
    acyclicer: "greedy",
    ...SPACING[direction],
  });
  // dagre keeps its nodes in plain objects, where a name such as `constructor` would go astray.
  const names = new Map(shape.keys.map((key, at) => [key, `n${at}`]));
  const nameOf = (key: string): string => names.get(key) ?? "";
  for (const key of shape.keys) graph.setNode(nameOf(key), { width, height: heightOf(key) });
  const links = shape.links.filter(({ from, to }) => from !== to && names.has(from) && names.has(to));
  const edges = links.map(({ from, to }, at) => {
    const edge = { v: nameOf(from), w: nameOf(to), name: `e${at}` };
    graph.setEdge(edge, {});
    return edge;
  });
  layout(graph, shape.arrangement === "columns" ? { customOrder: orderAsGiven } : {});

  const boxes = new Map(
    shape.keys.map((key): [string, Box] => {
      const { x = 0, y = 0, height } = graph.node(nameOf(key));
      return [key, { x: x - width / 2, y: y - height / 2, width, height }];
    }),
  );
  for (const key of shape.captions) boxes.set(key, aboveNextCard(boxes.get(key) as Box, [...boxes.values()]));
  // Every second point of dagre's lies in a layer that the link passes.
  const passes = edges.map((edge) =>
    (graph.edge(edge).points ?? [])
      .slice(1, -1)
      .filter((_, at) => at % 2 === 1)
      .map(({ x, y }): Spot => (direction === "LR" ? [x, y] : [y, x])),
  );
  const size = graph.graph();
  return {
    width: Math.max(0, size.width ?? 0),
    height: Math.max(0, size.height ?? 0),
    boxes,
    lines: curvesOf(links, passes, boxes, direction),
  };
}

/** Orders each layer by the numbers in its nodes' names. The points that dagre adds for an edge go by its two ends. */
function orderAsGiven(graph: Graph<GraphLabel, NodeLabel, EdgeLabel>): void {
  const numberIn = (name: string): number => Number(name.slice(1));
  const nodes = graph.nodes().map((name) => {
    const label = graph.node(name);
    const { v, w } = label.edgeObj ?? { v: name, w: name };
    return { label, first: numberIn(v), second: numberIn(w) };
  });
  for (const layer of groupBy(nodes, ({ label }) => label.rank).values())
    for (const [order, { label }] of layer.sort((a, b) => a.first - b.first || a.second - b.second).entries())
      label.order = order;
}

function aboveNextCard(caption: Box, boxes: readonly Box[]): Box {
  const tops = boxes.flatMap(({ x, y }) => (x === caption.x && y > caption.y ? y : []));
  return tops.length === 0 ? caption : { ...caption, y: Math.min(...tops) - caption.height - SPACING.LR.nodesep };
}

function curvesOf(
  links: readonly Link[],
  passes: readonly Spot[][],
  boxes: ReadonlyMap<string, Box>,
  direction: Direction,
): [Link, string][] {
  const turn = (x: number, y: number): Spot => (direction === "LR" ? [x, y] : [y, x]);
  const measure = (key: string): { centre: Spot; size: Spot } => {
    const { x, y, width, height } = boxes.get(key) as Box;
    return { centre: turn(x + width / 2, y + height / 2), size: turn(width, height) };
  };
  const cards = [...boxes.keys()].map(measure);
  const depthAt = (along: number): number =>
    Math.max(0, ...cards.flatMap(({ centre, size }) => (Math.abs(centre[0] - along) < 1 ? size[0] : [])));

  const routes = links.flatMap((link, at) => {
    if (link.look === "hidden") return [];
    const [source, target, between = []] = [measure(link.from), measure(link.to), passes[at]];
    const sign = Math.sign(target.centre[0] - source.centre[0]);
    const start = { side: `${sign} ${link.from}`, ...source, towards: (between[0] ?? target.centre)[1], shift: 0 };
    const end = { side: `${-sign} ${link.to}`, ...target, towards: (between.at(-1) ?? source.centre)[1], shift: 0 };
    return { link, sign, between, start, end };
  });
  // The links at one side of a card fan out, so that each has an arrowhead of its own.
  const ports = routes.flatMap(({ start, end }) => [start, end]);
  for (const fan of groupBy(ports, ({ side }) => side).values()) {
    const spacing = Math.min(PORT_SPACING[direction], (fan[0].size[1] - 2 * CORNER) / Math.max(1, fan.length - 1));
    for (const [at, port] of fan.sort((a, b) => a.towards - b.towards).entries())
      port.shift = (at - (fan.length - 1) / 2) * spacing;
  }

  const draw = line().curve(direction === "LR" ? curveBumpX : curveBumpY);
  return routes.map(({ link, sign, between, start, end }) => {
    const from = ([along, across]: Spot, distance: number, shift = 0): Spot => [
      along + sign * distance,
      across + shift,
    ];
    const [tail, head] = gapsOf(link);
    const spots = [
      from(start.centre, start.size[0] / 2 + tail, start.shift),
      from(start.centre, depthAt(start.centre[0]) / 2 + tail + 1, start.shift),
      ...between.flatMap((spot) => [from(spot, -depthAt(spot[0]) / 2), from(spot, depthAt(spot[0]) / 2)]),
      from(end.centre, -depthAt(end.centre[0]) / 2 - head - 1, end.shift),
      from(end.centre, -end.size[0] / 2 - head, end.shift),
    ];
    return [link, draw(spots.map((spot) => turn(...spot))) ?? ""];
  });
}
