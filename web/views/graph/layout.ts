// Lays out each unfolded scope by itself with dagre, innermost first. Small problems are quick, and can be cached.
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import {
  HEADER,
  OUTSIDE,
  type Level,
  type Link,
  type PlacedLevel,
  type Route,
  type Size,
} from './layout-types.js';
import { placeInPieces } from './packing.js';

const PADDING = 14;
const LABEL_HEIGHT = 12;
/** Dagre makes a hidden node wherever a link crosses a rank, and slows down sharply with their number. */
const MAX_CROSSED_RANKS = 700;
const MAX_CACHED = 500;

const cache = new Map<string, PlacedLevel>();

interface Arc {
  from: string;
  to: string;
  link?: Link;
}

/** Links from and to the outside meet at two nodes without size, which have to stay above and below all others. */
function arcsOf(count: number, links: Link[]): Arc[] {
  const arcs = links.map((link): Arc => ({
    from: link.from === OUTSIDE ? 'top' : String(link.from),
    to: link.to === OUTSIDE ? 'bottom' : String(link.to),
    link,
  }));
  const [starts, ends] = [new Set(arcs.map((arc) => arc.from)), new Set(arcs.map((arc) => arc.to))];
  for (const box of Array.from({ length: count }, (_, i) => String(i))) {
    if (starts.has('top') && !ends.has(box)) arcs.push({ from: 'top', to: box });
    if (ends.has('bottom') && !starts.has(box)) arcs.push({ from: box, to: 'bottom' });
  }
  return arcs;
}

/** Leaves out the longest arcs, if there are too many. Ranks are estimated from the order that the links come in. */
function affordable(arcs: Arc[]): Arc[] {
  const ranks = new Map<string, number>();
  const rank = (box: string): number => ranks.get(box) ?? 0;
  for (const { from, to, link } of arcs) if (link) ranks.set(to, Math.max(rank(to), rank(from) + 1));
  const latest = new Map<string, number>();
  for (const { from, to, link } of arcs) {
    if (link && from !== 'top' && !ranks.has(from))
      latest.set(from, Math.min(latest.get(from) ?? Infinity, rank(to) - 1));
  }
  for (const [source, at] of latest) ranks.set(source, at);
  const span = (arc: Arc): number => Math.abs(rank(arc.to) - rank(arc.from));
  let crossed = 0;
  const kept = new Set(
    arcs.toSorted((a, b) => span(a) - span(b)).filter((arc) => (crossed += span(arc)) <= MAX_CROSSED_RANKS),
  );
  return arcs.filter((arc) => kept.has(arc));
}

function place(sizes: Size[], { links, minWidth, isRoot }: Level): PlacedLevel {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: 20, edgesep: 12, ranksep: 30 });
  const boxes = sizes.map((size): NodeLabel => ({ ...size }));
  boxes.forEach((box, i) => graph.setNode(String(i), box));
  const edges = new Map<Link | undefined, EdgeLabel>();
  affordable(arcsOf(sizes.length, links)).forEach(({ from, to, link }, i) => {
    for (const end of [from, to]) if (!graph.hasNode(end)) graph.setNode(end, { width: 0, height: 0 });
    const width = link?.labelWidth ?? 0;
    const edge: EdgeLabel = { weight: link ? 4 : 1, width, height: width ? LABEL_HEIGHT : 0, labelpos: 'c' };
    graph.setEdge(from, to, edge, String(i));
    edges.set(link, edge);
  });
  layout(graph);

  const rankReach = new Map<number, number>();
  for (const { y = 0, height } of boxes) rankReach.set(y, Math.max(rankReach.get(y) ?? 0, height / 2));
  for (const { y } of edges.values()) if (y !== undefined) rankReach.set(y, LABEL_HEIGHT / 2);
  const bends = links.map((link) => edges.get(link)?.points?.slice(1, -1));
  const extents = [
    ...boxes,
    ...links.flatMap((link, i) =>
      (bends[i] ?? []).map((bend) => ({ ...bend, width: link.labelWidth, height: 0 })),
    ),
  ];
  const left = Math.min(...extents.map(({ x = 0, width }) => x - width / 2));
  const right = Math.max(...extents.map(({ x = 0, width }) => x + width / 2));
  const top = Math.min(...boxes.map(({ y = 0, height }) => y - height / 2));
  const bottom = Math.max(...boxes.map(({ y = 0, height }) => y + height / 2));
  const width = Math.max(minWidth, right - left + 2 * PADDING);
  const above = isRoot ? PADDING : HEADER + PADDING;
  const [dx, dy] = [(width - left - right) / 2, above - top];

  const routes = links.map((link, i): Route | null => {
    const points = bends[i];
    if (!points) return null;
    const [from, to] = [boxes[link.from]?.y ?? -Infinity, boxes[link.to]?.y ?? Infinity];
    const way = from < to ? 1 : -1;
    const reach = (y: number): number => way * (rankReach.get(y) ?? 0);
    const { x, y } = edges.get(link) as EdgeLabel;
    return {
      // A link runs straight for the whole height of a rank, and so clears that rank's tallest box.
      bends: points.flatMap((bend) =>
        [...new Set([bend.y - reach(bend.y), bend.y + reach(bend.y)])].map((at) => ({
          x: bend.x + dx,
          y: at + dy,
        })),
      ),
      leaves: from + reach(from) + dy,
      arrives: to - reach(to) + dy,
      label: x === undefined || y === undefined ? null : { x: x + dx, y: y + dy },
    };
  });
  const centres = boxes.map(({ x = 0, y = 0 }) => ({ x: x + dx, y: y + dy }));
  return { width, height: bottom - top + above + PADDING, centres, routes };
}

/** A level's own levels come before it. `pause` is awaited between levels. */
export async function placeLevels(levels: Level[], pause?: () => Promise<void>): Promise<PlacedLevel[]> {
  const placed: PlacedLevel[] = [];
  for (const level of levels) {
    const sizes = level.boxes.map((box) => {
      const { width, height } = typeof box === 'number' ? (placed[box] as Size) : box;
      return { width, height };
    });
    const key = JSON.stringify({ ...level, boxes: sizes });
    if (!cache.has(key)) {
      if (cache.size === MAX_CACHED) cache.clear();
      await pause?.();
      cache.set(key, level.isRoot ? placeInPieces(sizes, level, place) : place(sizes, level));
    }
    placed.push(cache.get(key) as PlacedLevel);
  }
  return placed;
}
