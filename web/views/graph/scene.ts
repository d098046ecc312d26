// The boxes and edges that a set of unfolded scopes shows, and where they go.
import { nodeNameOf, outputIndexOf, type OutputDescription } from '../../model/graph.js';
import { clamp, counted, shapeLabel, shortened } from '../../ui/text.js';
import { ancestors, type Hierarchy, type Item } from './hierarchy.js';
import { requestLayout } from './layout-client.js';
import {
  OUTSIDE,
  type Level,
  type PlacedLevel,
  type Point,
  type Rectangle,
  type Route,
  type Size,
} from './layout-types.js';
import { shiftedRoute } from './packing.js';

export interface Box extends Rectangle {
  item: Item;
  isOpen: boolean;
}

export interface Edge {
  from: Box;
  to: Box;
  /** Those that it carries, by name. A control edge has none. */
  tensors: Map<string, OutputDescription | undefined>;
  /** It is drawn only while one of its ends is selected. */
  isQuiet: boolean;
  /** It was given no route, and goes straight to its end. */
  isLoose: boolean;
  points: Point[];
  label: Point | null;
  bounds: Rectangle;
}

export interface Scene extends Size {
  /** A scope comes before what it holds. */
  boxes: Map<Item, Box>;
  edges: Edge[];
}

/** The advance of a monospace character, as a share of the font's size. */
export const ADVANCE = 0.61;
const NODE_HEIGHT = 38;
export const TUCKED = { height: 16, step: 19, gap: 12 };
/** Housekeeping with more edges than this would tangle the model. */
const MAX_HOUSEKEEPING_EDGES = 2;
const MAX_LABELLED_FAN = 2;

export const titleOf = (item: Item): string => shortened(item.label, 26);
export const subtitleOf = (item: Item): string =>
  shortened(item.node?.type ?? counted(item.nodeCount, 'node'), 28);
export const tuckedTitleOf = (item: Item): string => shortened(item.label, 11);
export const tuckedWidthOf = (item: Item): number => tuckedTitleOf(item).length * 10 * ADVANCE + 10;

export function labelOf({ tensors }: Edge): string {
  if (tensors.size > 1) return counted(tensors.size, 'tensor');
  const [output] = tensors.values();
  return output && output.dtype !== 'unknown'
    ? `${output.dtype} ${output.shape ? shapeLabel(output.shape) : '?'}`
    : '';
}

function bodyWidth(item: Item): number {
  const text = Math.max(titleOf(item).length * 12, subtitleOf(item).length * 10) * ADVANCE;
  return Math.ceil(Math.max(64, text + (item.children.length ? 46 : 26)) / 8) * 8;
}

/** Tucked constants stand on the left. The same room is kept on the right, so that edges meet the body's middle. */
function footprint({ item, width, height }: Box): Size {
  const side = Math.max(0, ...item.tucked.map((each) => tuckedWidthOf(each) + TUCKED.gap));
  return { width: width + 2 * side, height: Math.max(height, item.tucked.length * TUCKED.step) };
}

/** The box that an item is drawn as, or folded into. */
export function boxOf(boxes: Map<Item, Box>, item: Item | undefined): Box | undefined {
  let shown = item?.host ?? item ?? null;
  while (shown && !boxes.has(shown)) shown = shown.parent;
  return shown ? boxes.get(shown) : undefined;
}

function findEdges({ nodes, items }: Hierarchy, boxes: Map<Item, Box>): Edge[] {
  const edges: Edge[] = [];
  const arriving = new Map<Box, Map<Box, Edge>>();
  for (const node of nodes) {
    const to = boxOf(boxes, items.get(node.name)) as Box;
    const known = arriving.get(to) ?? new Map<Box, Edge>();
    arriving.set(to, known);
    [...node.inputs, ...node.controlInputs].forEach((name, i) => {
      const source = items.get(nodeNameOf(name));
      const from = boxOf(boxes, source);
      if (!from || from === to) return;
      let edge = known.get(from);
      if (!edge) {
        edge = {
          from,
          to,
          tensors: new Map(),
          isQuiet: false,
          isLoose: false,
          points: [],
          label: null,
          bounds: to,
        };
        known.set(from, edge);
        edges.push(edge);
      }
      if (i < node.inputs.length) edge.tensors.set(name, source?.node?.outputs[outputIndexOf(name)]);
    });
  }

  // Of the many edges into housekeeping, the one from the latest node stays, and hangs it below the model.
  const order = new Map(nodes.map((node, i) => [boxOf(boxes, items.get(node.name)), i]));
  for (const [{ item }, known] of arriving) {
    if (!item.isHousekeeping || known.size <= MAX_HOUSEKEEPING_EDGES) continue;
    const latestFirst = [...known.values()].sort(
      (a, b) => (order.get(b.from) ?? 0) - (order.get(a.from) ?? 0),
    );
    for (const edge of latestFirst.slice(1)) edge.isQuiet = true;
  }
  return edges;
}

/** A tensor that fans out to many boxes is labelled once, since each label takes the width of a box. */
function labelledEdges(edges: Edge[]): Set<Edge> {
  const fans = new Map<string, Edge[]>();
  for (const edge of edges.filter(({ isQuiet }) => !isQuiet)) {
    const key = [...edge.tensors.keys()].join();
    if (!fans.get(key)?.push(edge)) fans.set(key, [edge]);
  }
  return new Set(
    [...fans.values()].flatMap((fan) => (fan.length > MAX_LABELLED_FAN ? fan.slice(0, 1) : fan)),
  );
}

/** One scope's share of an edge. */
interface Leg {
  scope: Item;
  link: number;
}

function boundsOf(points: Point[]): Rectangle {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** Where an edge meets a box: on the side that faces `towards`, and leaning that way so that edges fan out. */
function port(box: Box, towards: Point): Point {
  const [middle, room] = [box.x + box.width / 2, box.width / 2 - 18];
  return {
    x: middle + clamp((towards.x - middle) / 4, -room, room),
    y: box.y + (towards.y > box.y ? box.height : 0),
  };
}

const centreOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** Joins an edge's routes, which are in the scene's coordinates, from its source out and then in to its target. */
function join(edge: Edge, routes: Route[]): Point[] {
  const start = port(edge.from, routes[0]?.bends[0] ?? centreOf(edge.to));
  const end = port(edge.to, routes.at(-1)?.bends.at(-1) ?? centreOf(edge.from));
  const points = [start];
  // With no route, an edge swings out to the side, so that it does not seem to end at the boxes between.
  const distance = Math.abs(end.y - start.y);
  if (!routes.length && distance > 3 * NODE_HEIGHT)
    points.push({ x: Math.max(start.x, end.x) + Math.min(distance / 2, 180), y: (start.y + end.y) / 2 });
  routes.forEach(({ leaves, bends, arrives }, i) => {
    if (Number.isFinite(leaves)) points.push({ x: (points.at(-1) as Point).x, y: leaves });
    points.push(...bends);
    if (Number.isFinite(arrives)) points.push({ x: (routes[i + 1]?.bends[0] ?? end).x, y: arrives });
  });
  return [...points, end].filter((point, i, all) => Math.abs(point.y - (all[i - 1]?.y ?? Infinity)) > 0.5);
}

export async function buildScene(hierarchy: Hierarchy, isUnfolded: (item: Item) => boolean): Promise<Scene> {
  const { root } = hierarchy;
  const boxes = new Map<Item, Box>();
  if (!root.children.length) return { boxes, edges: [], width: 0, height: 0 };
  const levels: Level[] = [];
  const levelIndex = new Map<Item, number>();
  const childIndex = new Map<Item | undefined, number>();

  const addLevel = (scope: Item): number => {
    const contents = scope.children.map((item, i) => {
      const box = { item, isOpen: isUnfolded(item), x: 0, y: 0, width: bodyWidth(item), height: NODE_HEIGHT };
      boxes.set(item, box);
      childIndex.set(item, i);
      return box.isOpen ? addLevel(item) : footprint(box);
    });
    levelIndex.set(scope, levels.length);
    return (
      levels.push({ boxes: contents, links: [], minWidth: bodyWidth(scope), isRoot: scope === root }) - 1
    );
  };
  addLevel(root);

  const addLeg = (from: Item | undefined, to: Item | undefined, labelWidth = 0): Leg => {
    const scope = (from ?? to)?.parent as Item;
    const { links } = levels[levelIndex.get(scope) as number] as Level;
    const link = { from: childIndex.get(from) ?? OUTSIDE, to: childIndex.get(to) ?? OUTSIDE, labelWidth };
    return { scope, link: links.push(link) - 1 };
  };
  const edges = findEdges(hierarchy, boxes);
  const labelled = labelledEdges(edges);
  const legs = edges.map((edge) => {
    if (edge.isQuiet) return [];
    const [out, into] = [edge.from, edge.to].map(({ item }) => [item, ...ancestors(item)]) as [
      Item[],
      Item[],
    ];
    while (out.at(-1) === into.at(-1)) for (const path of [out, into]) path.pop();
    const label = labelled.has(edge) ? labelOf(edge) : '';
    const between = addLeg(out.pop(), into.pop(), Math.ceil(label.length * 10 * ADVANCE));
    return [
      ...out.map((item) => addLeg(item, undefined)),
      between,
      ...into.reverse().map((item) => addLeg(undefined, item)),
    ];
  });

  const placed = await requestLayout(levels);
  const placedOf = (scope: Item): PlacedLevel => placed[levelIndex.get(scope) as number] as PlacedLevel;
  const cornerOf = (scope: Item): Point => boxes.get(scope) ?? { x: 0, y: 0 };
  for (const [item, box] of boxes) {
    const scope = item.parent as Item;
    const [corner, centre] = [
      cornerOf(scope),
      placedOf(scope).centres[childIndex.get(item) as number] as Point,
    ];
    const { width, height } = box.isOpen ? placedOf(item) : box;
    Object.assign(box, {
      width,
      height,
      x: corner.x + centre.x - width / 2,
      y: corner.y + centre.y - height / 2,
    });
  }
  edges.forEach((edge, i) => {
    const routes = (legs[i] as Leg[]).flatMap(({ scope, link }) => {
      const route = placedOf(scope).routes[link];
      edge.isLoose ||= !route;
      return route ? shiftedRoute(route, cornerOf(scope)) : [];
    });
    // Routes enter an unfolded scope at its top and leave at its bottom, so an edge that climbs would double back.
    edge.isLoose ||= routes.length > 1 && routes.some(({ leaves, arrives }) => leaves > arrives);
    edge.points = join(edge, edge.isLoose ? [] : routes);
    edge.label = edge.isLoose ? null : (routes.find((route) => route.label)?.label ?? null);
    edge.bounds = boundsOf(edge.points);
  });
  const { width, height } = placedOf(root);
  return { boxes, edges, width, height };
}
