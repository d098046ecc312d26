// Turns a scene, or the part of it that is in view, into SVG. drawing.css has the styles.
import { svg } from '../../ui/dom.js';
import { counted } from '../../ui/text.js';
import { HEAT_CLASSES, type Heat } from './heat.js';
import type { Item } from './hierarchy.js';
import { HEADER, type Point, type Rectangle } from './layout-types.js';
import {
  ADVANCE,
  boxOf,
  labelOf,
  subtitleOf,
  titleOf,
  TUCKED,
  tuckedTitleOf,
  tuckedWidthOf,
  type Box,
  type Edge,
  type Scene,
} from './scene.js';

/** With more boxes than this in view, their text is too small to read, and plain shapes keep panning smooth. */
const MAX_DETAILED_BOXES = 350;
const MAX_DETAILED_EDGES = 700;

export interface Marks {
  selected: Item | undefined;
  heat: Heat;
}

export const kindClass = (item: Item): string => item.node?.kind ?? 'scope';

const overlaps = (a: Rectangle, b: Rectangle): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

const at = (x: number, y: number): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** Each stretch starts and ends upright. */
const curve = (points: Point[]): string =>
  points
    .map(({ x, y }, i) => {
      const last = points[i - 1];
      return last
        ? `C${at(last.x, (last.y + y) / 2)} ${at(x, (last.y + y) / 2)} ${at(x, y)}`
        : `M${at(x, y)}`;
    })
    .join('');

function drawEdge(edge: Edge, trace: string): SVGElement {
  const { points, label, tensors } = edge;
  const end = points.at(-1) as Point;
  const back = end.y > edge.to.y + 1 ? 6 : -6;
  const classes = `edge ${trace} ${tensors.size ? '' : 'control'} ${edge.isLoose ? 'loose' : ''}`;
  return svg(
    'g',
    { class: classes },
    svg('path', { class: 'line', d: curve([...points.slice(0, -1), { x: end.x, y: end.y + back * 0.8 }]) }),
    svg('path', { class: 'arrow', d: `M${at(end.x, end.y)}l-3.5 ${back}h7z` }),
    label && svg('rect', { class: 'halo', x: label.x - 4, y: label.y - 6, width: 8, height: 12 }),
    label && svg('text', { x: label.x, y: label.y + 3.5 }, labelOf(edge)),
  );
}

const toggle = (y: number, isOpen: boolean): SVGElement =>
  svg(
    'g',
    { class: 'toggle', 'data-toggle': '', transform: `translate(15 ${y})` },
    svg('rect', { x: -13, y: -13, width: 26, height: 26 }),
    svg('path', { d: isOpen ? 'M-4 -2l4 4l4 -4' : 'M-2 -4l4 4l-4 4' }),
  );

function group(
  { item, x, y }: Point & { item: Item },
  classes: string,
  ...parts: (SVGElement | false)[]
): SVGElement {
  const tip = item.node
    ? `${item.node.name} (${item.node.type})`
    : `${item.label}: ${counted(item.nodeCount, 'node')}`;
  return svg(
    'g',
    { class: classes, 'data-id': item.id, transform: `translate(${at(x, y)})` },
    svg('title', {}, tip),
    ...parts,
  );
}

const drawFrame = (box: Box): SVGElement =>
  svg('rect', { class: 'frame', x: box.x, y: box.y, width: box.width, height: box.height, rx: 10 });

const drawHeader = (box: Box): SVGElement =>
  group(
    box,
    'header',
    svg('rect', { 'data-toggle': '', width: box.width, height: HEADER }),
    toggle(HEADER / 2 + 2, true),
    svg('text', { class: 'title', x: 26, y: HEADER / 2 + 6, 'data-toggle': '' }, titleOf(box.item)),
  );

/** Boxes are not laid out again for costs, so a long one is set more tightly. */
const squeezed = (text: string, room: number): Record<string, string | number> =>
  text.length * 10 * ADVANCE > room ? { textLength: room, lengthAdjust: 'spacingAndGlyphs' } : {};

function drawNode(box: Box, classes: string, cost: string | undefined): SVGElement {
  const { item, width, height } = box;
  const kind = kindClass(item);
  const isFolded = item.children.length > 0;
  const rx = kind === 'placeholder' ? height / 2 : kind === 'constant' || kind === 'variable' ? 2 : 9;
  const x = width / 2 + (isFolded ? 9 : 0);
  return group(
    box,
    `node ${kind} ${classes} ${item.node?.problem ? 'broken' : ''}`,
    isFolded && svg('rect', { class: 'body', x: 3, y: 3, width, height, rx }),
    svg('rect', { class: 'body', width, height, rx }),
    kind === 'variable' && svg('path', { class: 'bars', d: `M4 0v${height}M${width - 4} 0v${height}` }),
    svg('text', { class: 'title', x, y: 17 }, titleOf(item)),
    svg(
      'text',
      { class: 'subtitle', x, y: 30, ...(cost && squeezed(cost, width - (isFolded ? 34 : 10))) },
      cost ?? subtitleOf(item),
    ),
    isFolded && toggle(height / 2, false),
  );
}

function drawTucked(host: Box, item: Item, index: number, classes: string): SVGElement {
  const [width, { height, step, gap }] = [tuckedWidthOf(item), TUCKED];
  const offset = (index - (host.item.tucked.length - 1) / 2) * step;
  return group(
    { item, x: host.x - gap - width, y: host.y + (host.height - height) / 2 + offset },
    `node constant tucked ${classes}`,
    svg('path', { class: 'bars', d: `M${width} ${height / 2}l${gap} ${-offset / 2}` }),
    svg('rect', { class: 'body', width, height, rx: 2 }),
    svg('text', { class: 'subtitle', x: width / 2, y: 11.5 }, tuckedTitleOf(item)),
  );
}

const outline = (boxes: Box[]): string =>
  boxes.map(({ x, y, width, height }) => `M${at(x, y)}h${width}v${height}h${-width}z`).join('');

/** Without `region`, everything is drawn in detail. */
export function drawScene(scene: Scene, { selected, heat }: Marks, region?: Rectangle): SVGElement {
  const chosen = boxOf(scene.boxes, selected);
  const isTucked = chosen?.item === selected?.host;
  const traces = new Map<Box | Edge | undefined, string>([[chosen, isTucked ? 'consumer' : 'selected']]);
  for (const edge of isTucked ? [] : scene.edges) {
    if (edge.to === chosen) traces.set(edge, 'input').set(edge.from, 'input');
    if (edge.from === chosen) traces.set(edge, 'consumer').set(edge.to, 'consumer');
  }

  const boxes = [...scene.boxes.values()].filter((box) => !region || overlaps(box, region));
  const edges = scene.edges.filter(
    (edge) => (!edge.isQuiet || traces.has(edge)) && (!region || overlaps(edge.bounds, region)),
  );
  const [scopes, nodes] = [boxes.filter((box) => box.isOpen), boxes.filter((box) => !box.isOpen)];
  const tintOf = heat.scale([...scene.boxes.values()].flatMap((box) => (box.isOpen ? [] : box.item)));
  const drawing = svg('g', { class: heat.isEmpty ? 'drawing' : 'drawing profiled' });
  if (region && boxes.length > MAX_DETAILED_BOXES) {
    drawing.append(
      svg('path', { class: 'frame', d: outline(scopes) }),
      svg('path', { class: 'sketch', d: outline(nodes) }),
      ...HEAT_CLASSES.map((tint) =>
        svg('path', {
          class: `sketch ${tint}`,
          d: outline(nodes.filter(({ item }) => tintOf(item) === tint)),
        }),
      ),
      svg('path', { class: 'sketch selected', d: outline(chosen ? [chosen] : []) }),
    );
    return drawing;
  }

  for (const scope of scopes) drawing.append(drawFrame(scope));
  const importance = (edge: Edge): number => (traces.has(edge) ? 2 : edge.isLoose ? 0 : 1);
  edges.sort((a, b) => importance(a) - importance(b));
  for (const edge of region ? edges.slice(-MAX_DETAILED_EDGES) : edges)
    drawing.append(drawEdge(edge, traces.get(edge) ?? ''));
  for (const scope of scopes) drawing.append(drawHeader(scope));
  for (const box of nodes) {
    drawing.append(drawNode(box, `${traces.get(box) ?? ''} ${tintOf(box.item)}`, heat.brief(box.item)));
    box.item.tucked.forEach((item, i) => {
      const trace = item === selected ? 'selected' : box.item === selected ? 'input' : '';
      drawing.append(drawTucked(box, item, i, trace));
    });
  }
  return drawing;
}
